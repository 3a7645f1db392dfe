/* The built-in shapes, with masks, tunnels and doors. */
#include "trial.h"

enum { LONGEST_SIDE = 1 << 18 };

static mc_tiling any_tiling(size_t rows, size_t cols)
{
    mc_tiling t = {.kind = one_in(3) ? MC_SQUARES : (mc_tiling_kind)choose(MC_RINGS + 1)};
    int64_t cells = (int64_t)(rows * cols / 10 + 1);
    t.cols = MC_MIN((int64_t)cols / 3 + 1, LONGEST_SIDE);
    t.rows = MC_MIN(cells / t.cols + 1, LONGEST_SIDE);
    t.floors = 1;
    if (t.kind == MC_TRIANGLES) /* a single column is in pieces */
        t.cols = MC_MAX(t.cols, 2);
    if (t.kind == MC_RINGS)
        for (t.rows = 1, t.cols = 2; 4 * t.rows * t.rows < cells;)
            t.rows++;
    if (t.kind == MC_SQUARES && one_in(2)) {
        t.floors = MC_MAX(t.rows, t.cols) < LONGEST_SIDE / 8 ? 1 + (int64_t)choose(4) : 1;
        t.wraps_down = t.rows >= 3 && one_in(2);
        t.wraps_across = t.cols >= 3 && one_in(2);
    }
    return t;
}

typedef struct {
    int32_t *spots;
    uint8_t *is_on_rim;
} places;

static places places_of(const mc_tiling *tiling, size_t cells, bool as_drawn)
{
    places p = {DIRTY_ARRAY(int32_t, 2 * cells), DIRTY_ARRAY(uint8_t, cells)};
    TRY(mc_run_tiling_spots(tiling, as_drawn, p.spots, p.is_on_rim, &control),
        ITEMS(p.spots, 2 * cells), ITEMS(p.is_on_rim, cells));
    mc_point corner = mc_floor_corner(tiling, as_drawn ? tiling->floors - 1 : 0),
             size = mc_tiling_size(tiling);
    for (size_t i = 0; i < cells; i++)
        REQUIRE(p.spots[2 * i] > 0 && p.spots[2 * i] < corner.y + size.y && p.is_on_rim[i] <= 1);
    return p;
}

/* Mending must leave one piece, which try_carving then finds. */
static mc_edges apply_any_mask(mc_tiling *tiling, const mc_edges *all)
{
    mc_grid mask = {.rows = 1 + choose(8)};
    mask.cols = 1 + choose(8);
    mask.squares = any_bits(area_of(&mask));
    const int32_t *spots = places_of(tiling, all->cells, false).spots;
    uint8_t *kept = DIRTY_ARRAY(uint8_t, all->cells);
    TRY(mc_run_covering(spots, all->cells, mc_tiling_size(tiling), &mask, kept, &control),
        ITEMS(kept, all->cells));
    kept[choose(all->cells)] = 1;
    size_t least = (size_t)choose(5), cells = 0;
    TRY(mc_run_mending(all, least, true, kept, &control), ITEMS(kept, all->cells));
    for (size_t cell = 0; cell < all->cells; cell++)
        cells += kept[cell];
    mc_list edges = {NULL, 0};
    TRY(mc_run_keeping(all, kept, &edges, &control), LIST(edges));
    tiling->kept = kept;
    return edges_in(edges, cells);
}

/* Every new edge must be a tunnel. */
static mc_edges weave(const mc_tiling *tiling, const mc_edges *edges, const int32_t *spots)
{
    mc_graph_recipe recipe = any_graph_recipe(edges);
    uint64_t share = any_share();
    mc_list list = {NULL, 0}, tidy = {NULL, 0};
    size_t bad = 0, stray = 0;
    TRY(mc_run_weaving(tiling, edges, &recipe, share, &list, &control), LIST(list));
    mc_edges pairs = edges_in(list, edges->cells);
    TRY(mc_run_tidying(&pairs, &tidy, &bad, &control), LIST(tidy), VALUE(bad));
    mc_edges woven = edges_in(tidy, edges->cells);
    TRY(mc_run_stray(edges, &woven, spots, &stray, &control), VALUE(stray));
    REQUIRE(bad == pairs.count && woven.count == pairs.count && stray == woven.count);
    return woven;
}

static mc_door any_door(const places *p, size_t cells, int64_t avoided)
{
    static const mc_point ways[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}, {0, 0}};
    uint64_t words[2];
    mc_draw_for_ends(choose(256), 0, words, 2);
    mc_end_choice choice = {p->spots, one_in(4) ? NULL : p->is_on_rim, cells, .avoided = avoided};
    choice.place = (mc_place)choose(MC_AT_CENTER + 1);
    choice.share = one_in(2) ? -1 : (int64_t)(words[1] >> 32);
    mc_door door = {.way = ways[choice.place]};
    TRY(mc_run_end_choice(&choice, &door.cell, &control), VALUE(door.cell));
    bool has_any = false;
    for (size_t cell = 0; cell < cells; cell++) {
        bool suits = (int64_t)cell != avoided && (!choice.eligible || choice.eligible[cell]);
        REQUIRE(suits || (int64_t)cell != door.cell);
        has_any |= suits;
    }
    REQUIRE(has_any == (door.cell >= 0));
    return door;
}

void try_tilings(size_t rows, size_t cols)
{
    mc_tiling tiling = any_tiling(rows, cols);
    mc_list list = {NULL, 0};
    TRY(mc_run_tiling_edges(&tiling, &list, &control), LIST(list));
    mc_edges edges = edges_in(list, (size_t)mc_cells_in_tiling(&tiling));
    if (one_in(2))
        edges = apply_any_mask(&tiling, &edges);
    places p = places_of(&tiling, edges.cells, true);
    mc_graph_drawing drawing = {.tiling = &tiling, .spots = p.spots};
    drawing.is_woven = tiling.kind == MC_SQUARES && tiling.floors == 1 && one_in(2);
    if (drawing.is_woven)
        edges = weave(&tiling, &edges, p.spots);
    try_tuning(&edges);
    if (tiling.floors > 1 && !tiling.kept)
        try_stairs(&edges, (size_t)(tiling.rows * tiling.cols));
    drawing.passages = try_carving(tiling.kept || drawing.is_woven ? NULL : &tiling, &edges);
    mc_list route = try_searching(&drawing.passages, p.spots);
    drawing.route = route.numbers;
    drawing.route_length = route.count;
    drawing.doors[0] = any_door(&p, edges.cells, -1);
    drawing.doors[1] = any_door(&p, edges.cells, drawing.doors[0].cell);
    if (one_in(2))
        drawing.doors[0].cell = route.numbers[0];
    try_graph_scene(drawing);
}

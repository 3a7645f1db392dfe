/* The paths of pictures. */
#include "trial.h"

typedef struct {
    size_t paths, points;
    uint64_t length; /* across and down together, so that joining two steps keeps it */
    int64_t area;    /* of paths that are rectangles */
} measures;

/* It also checks that the list is well formed. */
static measures measure(const mc_list *list)
{
    measures m = {.paths = 0};
    for (size_t at = 0, count; at < list->count; at += 1 + 2 * count, m.paths++) {
        m.points += count = (size_t)list->numbers[at];
        REQUIRE(count >= 1 && count <= MC_MOST_PATH_POINTS && at + 1 + 2 * count <= list->count);
        const int32_t *xy = list->numbers + at + 1;
        for (size_t i = 2; i < 2 * count; i++)
            m.length += (uint64_t)llabs((long long)xy[i] - xy[i - 2]);
        if (count == 4)
            m.area += ((int64_t)xy[4] - xy[0]) / MC_SQUARE_SIDE * ((int64_t)xy[5] - xy[1]) /
                      MC_SQUARE_SIDE;
    }
    return m;
}

static void spell(const mc_list *list)
{
    enum { SIZE = 32 * MC_MOST_PATH_POINTS };
    uint8_t *text = DIRTY_ARRAY(uint8_t, SIZE);
    bool is_pdf = one_in(2);
    int64_t unit = one_in(4) ? MC_SQUARE_SIDE : 1;
    size_t at = 0, moves = 0;
    for (size_t length; (length = mc_spell_paths(list, unit, &at, is_pdf, text, SIZE)) > 0;)
        for (size_t i = 0; i < length; i++)
            moves += text[i] == (is_pdf ? 'm' : 'M');
    REQUIRE(at == list->count && moves == measure(list).paths);
}

/* The pen draws the same length, and is lifted no more often. */
static void join(const mc_list *list)
{
    mc_list joined = {NULL, 0};
    TRY(mc_run_path_joining(list, &joined, &control), LIST(joined));
    measures before = measure(list), after = measure(&joined);
    REQUIRE(after.length == before.length && after.paths <= before.paths);
    spell(&joined);
}

static mc_list draw_graph(mc_graph_drawing *drawing, mc_scene_part part)
{
    mc_list list = {NULL, 0};
    TRY(mc_run_graph_drawing(drawing, part, &list, &control), LIST(list));
    return list;
}

void try_graph_scene(mc_graph_drawing drawing)
{
    const mc_tiling *tiling = drawing.tiling;
    mc_list lines = draw_graph(&drawing, MC_DRAW_LINES),
            route = draw_graph(&drawing, MC_DRAW_ROUTE);
    join(&lines);
    spell(&route);
    bool is_round = tiling && tiling->kind == MC_RINGS; /* its route begins at a door */
    REQUIRE(route.count >= 3);
    REQUIRE(is_round || route.numbers[1] == drawing.spots[2 * drawing.route[0] + 1]);
    size_t steps = mc_list_segments(&route, 1, NULL);
    double *ends = DIRTY_ARRAY(double, 4 * steps);
    REQUIRE(mc_list_segments(&route, 1, ends) == steps && ends[1] == route.numbers[1]);
    if (drawing.is_woven) {
        mc_list gaps = draw_graph(&drawing, MC_DRAW_GAPS);
        REQUIRE(measure(&gaps).paths >= 2 * drawing.passages.cells);
    }
    if (!tiling) {
        REQUIRE(measure(&lines).paths == drawing.passages.count);
        return;
    }
    mc_list outside = draw_graph(&drawing, MC_DRAW_OUTSIDE);
    REQUIRE(measure(&outside).paths == mc_cells_in_tiling(tiling) - drawing.passages.cells);
    if (tiling->floors > 1 && !tiling->kept) {
        size_t flights = 0;
        for (const int32_t *pair = drawing.passages.pairs;
             pair < drawing.passages.pairs + 2 * drawing.passages.count; pair += 2)
            flights += pair[1] - pair[0] == tiling->rows * tiling->cols;
        mc_list stairs = draw_graph(&drawing, MC_DRAW_STAIRS);
        REQUIRE(measure(&stairs).paths == 2 * flights);
    }
}

static mc_list draw_grid(const mc_grid_drawing *drawing, mc_scene_part part)
{
    mc_list list = {NULL, 0};
    TRY(mc_run_grid_drawing(drawing, part, &list, &control), LIST(list));
    return list;
}

static int64_t count_walls(const mc_grid *grid, size_t top, size_t left, size_t pitch)
{
    int64_t walls = 0;
    for (size_t row = top; row < grid->rows; row += pitch)
        for (size_t col = left; col < grid->cols; col += pitch)
            walls += grid->squares[row * grid->cols + col];
    return walls;
}

void try_grid_scenes(size_t rows, size_t cols)
{
    enum { LONGEST_SIDE = 2000000 };
    mc_grid grid = any_grid(MC_MIN(rows, LONGEST_SIDE), MC_MIN(cols, LONGEST_SIDE));
    mc_position start = any_open_square(&grid);
    mc_route route = shortest_route(&grid, start, any_open_square(&grid));
    mc_grid_drawing drawing = {in_any_layout(&grid), -1, -1, route.positions,
                               (size_t)route.length, 1};
    mc_list line = draw_grid(&drawing, MC_DRAW_ROUTE), blocks = draw_grid(&drawing, MC_DRAW_BLOCKS);
    REQUIRE(measure(&line).length == (route.length ? route.length - 1 : 0) * MC_SQUARE_SIDE);
    REQUIRE(measure(&blocks).area == count_walls(&grid, 0, 0, 1));

    size_t top = (size_t)choose(2), left = (size_t)choose(2);
    drawing.top = (int64_t)top;
    drawing.left = (int64_t)left;
    mc_list outside = draw_grid(&drawing, MC_DRAW_OUTSIDE);
    REQUIRE(measure(&outside).area == 4 * count_walls(&grid, top, left, 2));
    mc_list walls = draw_grid(&drawing, one_in(4)   ? MC_DRAW_BLOCKS
                                        : one_in(4) ? MC_DRAW_OUTLINES
                                                    : MC_DRAW_LINES);
    join(&walls);
}

/* Other forms of one grid: its graph, its wall rectangles, its distances in bands, and a mask. */
#include "trial.h"

static void list_neighbours(const mc_grid *grid)
{
    uint32_t fits;
    REQUIRE(mc_fit_lattices(grid, &fits, NULL) == MC_OK);
    uint64_t which = choose(4);
    mc_position corner = {which / 2, which % 2};
    bool has_cells = fits >> which & 1 && corner.row < grid->rows && corner.col < grid->cols;
    const mc_position *lattice = has_cells ? &corner : NULL;
    mc_adjacency a = {.node_count = 0};
    TRY(mc_run_adjacency(grid, lattice, &a, &control), RESULT(a.positions, a.node_count, 2),
        RESULT(a.firsts, a.node_count, 1), RESULT(a.neighbours, a.link_count, 1));
    REQUIRE(a.firsts[0] == 0 && (uint64_t)a.firsts[a.node_count] == a.link_count);
    for (size_t node = 0; node < a.node_count; node++) {
        const int32_t *own = a.positions + 2 * node;
        REQUIRE(!grid->squares[offset_of(grid, position_at(own, 0))]);
        for (int32_t link = a.firsts[node]; link < a.firsts[node + 1]; link++) {
            const int32_t *other = a.positions + 2 * (size_t)a.neighbours[link];
            REQUIRE(abs(own[0] - other[0]) + abs(own[1] - other[1]) == (lattice ? 2 : 1));
            const int32_t middle[] = {(own[0] + other[0]) / 2, (own[1] + other[1]) / 2};
            REQUIRE(!grid->squares[offset_of(grid, position_at(middle, 0))]);
        }
    }
    mc_report report;
    REQUIRE(mc_check(grid, &report, NULL) == MC_OK);
    REQUIRE(lattice || a.node_count == report.open);
    REQUIRE(lattice || a.link_count / 2 + report.components == report.open + report.loops);
}

static void cover_walls(const mc_grid *grid)
{
    mc_rectangles cover = {NULL, 0};
    TRY(mc_run_rectangles(grid, &cover, &control), RESULT(cover.numbers, cover.count, 4));
    uint8_t *layers = ARRAY(uint8_t, area_of(grid));
    for (size_t i = 0; i < cover.count; i++) {
        mc_position corner = position_at(cover.numbers, 2 * i),
                    size = position_at(cover.numbers, 2 * i + 1);
        REQUIRE(size.row && size.col);
        for (uint64_t row = corner.row; row < corner.row + size.row; row++)
            for (uint64_t col = corner.col; col < corner.col + size.col; col++)
                layers[offset_of(grid, (mc_position){row, col})]++;
    }
    REQUIRE(!memcmp(layers, grid->squares, area_of(grid)));
}

static void free_map(void *map)
{
    mc_distance_map_free(map);
}

static void map_distances(const mc_grid *grid)
{
    mc_position start = any_open_square(grid);
    mc_distance_map *map = NULL;
    uint64_t farthest = 0;
    mc_squares stored = in_any_layout(grid);
    TRY(mc_distance_map_new(&stored, start, &map, &farthest, &control),
        {.at = &map, .release = free_map}, VALUE(farthest));
    if (!map)
        return;
    const int32_t *expected = distances_from(grid, start);
    REQUIRE(farthest == (uint64_t)mc_largest(expected, area_of(grid)));
    REQUIRE(mc_distance_map_top(map, 0) == 0);
    for (size_t band = 0, top; (top = (size_t)mc_distance_map_top(map, band)) < grid->rows;
         band++) {
        size_t count = (size_t)((mc_distance_map_top(map, band + 1) - top) * grid->cols);
        int32_t *distances = DIRTY_ARRAY(int32_t, count);
        TRY(mc_distance_map_band(map, band, distances, &control), ITEMS(distances, count));
        REQUIRE(!memcmp(distances, expected + top * grid->cols, count * sizeof *distances));
    }
}

static void make_mask(size_t rows, size_t cols)
{
    mc_grid cells = {any_bits(rows * cols), rows, cols};
    size_t width = 2 * cols + 1, size = (2 * rows + 1) * width;
    uint8_t *mask = ARRAY(uint8_t, size);
    TRY(mc_run_mask_making(&cells, mask, &control), ITEMS(mask, size));
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++) {
            const uint8_t *cell = cells.squares + row * cols + col,
                          *own = mask + (2 * row + 1) * width + 2 * col + 1;
            REQUIRE(*own == *cell);
            REQUIRE(own[1] == (col + 1 < cols && *cell && cell[1]));
            REQUIRE(own[width] == (row + 1 < rows && *cell && cell[cols]));
        }
    }
}

/* The public calls, which take only bytes, give the answers to expect. */
static void ask_in_any_layout(const mc_grid *grid)
{
    mc_squares stored = in_any_layout(grid);
    mc_position start = any_open_square(grid), goal = any_open_square(grid);
    struct {
        mc_report report;
        mc_pair pair;
        mc_texture texture;
        uint32_t fits[2];
    } found = {.fits = {0}}, expected = found;
    bool is_small = area_of(grid) < 10000; /* the farthest pair can take many searches */
    TRY(mc_run_check(&stored, &found.report, &control), VALUE(found.report));
    TRY(mc_run_texture(&stored, NULL, &found.texture, &control), VALUE(found.texture));
    TRY(mc_run_lattices(&stored, found.fits, &control), VALUE(found.fits));
    if (is_small)
        TRY(mc_run_farthest_pair(&stored, &found.pair, &control), VALUE(found.pair));
    REQUIRE(!mc_check(grid, &expected.report, NULL) &&
            !mc_fit_lattices(grid, expected.fits, NULL) &&
            !mc_measure_texture(grid, NULL, &expected.texture, NULL) &&
            !(is_small && mc_farthest_pair(grid, &expected.pair, NULL)));
    REQUIRE(!memcmp(&found, &expected, sizeof found));

    int32_t *distances = DIRTY_ARRAY(int32_t, area_of(grid));
    TRY(mc_run_distances(&stored, start, distances, &control), ITEMS(distances, area_of(grid)));
    REQUIRE(!memcmp(distances, distances_from(grid, start), area_of(grid) * sizeof *distances));
    mc_ways route = {NULL, 0};
    TRY(mc_run_route(&stored, start, goal, 0, &route, &control),
        {&route.ways, 1, false, mc_free_result, &route.steps, sizeof route.steps});
    REQUIRE(distances[offset_of(grid, goal)] == (route.ways ? (int32_t)route.steps : -1));
    if (route.ways && is_small) {
        char *ways = ARRAY(char, area_of(grid));
        int64_t steps;
        TRY((steps = mc_solve_small(grid->squares, (size_t)grid->rows, (size_t)grid->cols,
                                    offset_of(grid, start), offset_of(grid, goal), ways,
                                    control.cpu)) < 0
                ? MC_NO_MEMORY
                : MC_OK,
            VALUE(steps));
        REQUIRE(steps == (int64_t)route.steps && !memcmp(ways, route.ways, (size_t)steps));
    }
    REQUIRE(follow_ways(grid, &start, route.ways, (size_t)route.steps) == route.steps);
    REQUIRE(!route.ways || mc_is_same(start, goal));
}

static void copy_a_window(const mc_grid *grid)
{
    mc_squares stored = in_any_layout(grid);
    mc_rect window = {choose(grid->rows), choose(grid->cols), 0, 0};
    window.rows = 1 + choose(grid->rows - window.top);
    window.cols = 1 + choose(grid->cols - window.left);
    mc_squares copy = {NULL, window.rows, window.cols, one_in(2)};
    size_t size = (size_t)copy.rows * mc_stride_of(&copy);
    mc_output out = {DIRTY_ARRAY(uint8_t, size), size, copy.packed};
    TRY(mc_run_copying(&stored, &window, &out, &control), ITEMS(out.bytes, size));
    copy.squares = out.bytes;
    for (uint64_t row = 0; row < copy.rows; row++)
        for (uint64_t col = 0; col < copy.cols; col++)
            REQUIRE(mc_square_at(&copy, row, col) ==
                    mc_square_at(&stored, window.top + row, window.left + col));
}

void try_grids(size_t rows, size_t cols)
{
    mc_grid grid = any_grid(rows, cols);
    list_neighbours(&grid);
    cover_walls(&grid);
    map_distances(&grid);
    ask_in_any_layout(&grid);
    copy_a_window(&grid);
    make_mask((rows + 1) / 2, (cols + 1) / 2);
}

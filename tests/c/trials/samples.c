/* Grids and recipes for the trials, and the answers of the public API about them. */
#include "trial.h"

uint8_t *any_bits(size_t count)
{
    uint8_t *bits = ARRAY(uint8_t, count);
    uint64_t eighths = choose(9);
    for (size_t i = 0; i < count; i++)
        bits[i] = choose(8) < eighths;
    return bits;
}

mc_grid shape_of(const mc_recipe *recipe)
{
    return (mc_grid){NULL, 2 * (recipe->cell_rows + recipe->border) - 1,
                     2 * (recipe->cell_cols + recipe->border) - 1};
}

static mc_recipe any_plain_recipe(size_t rows, size_t cols)
{
    uint32_t algorithms = 0;
    while (mc_algorithm_at(algorithms))
        algorithms++;
    mc_recipe recipe = {.cell_rows = (rows + 1) / 2, .cell_cols = (cols + 1) / 2};
    recipe.border = one_in(2);
    recipe.algorithm = one_in(5) ? 0 : (uint32_t)choose(algorithms);
    if (MC_MAX(rows, cols) > TILE_SQUARES && one_in(3))
        recipe.algorithm = one_in(2) ? TILED : JIGSAW;
    /* Wilson's walks take quadratic time in a long thin maze. */
    if (!strcmp(mc_algorithm_at(recipe.algorithm)->name, "wilson") &&
        MC_MAX(rows, cols) > 200 * MC_MIN(rows, cols))
        recipe.algorithm = 0;
    recipe.seed = choose(1 << 16);
    recipe.index = choose(4);
    recipe.bias = mc_algorithm_at(recipe.algorithm)->takes_bias ? any_share() : 0;
    return recipe;
}

static const uint8_t *any_mask(size_t area)
{
    uint8_t *mask = new_memory(area, 1);
    for (uint64_t holes = choose(area / 8 + 2); holes; holes--)
        mask[choose(area)] = 0;
    return mask;
}

mc_recipe any_recipe(size_t rows, size_t cols)
{
    mc_recipe recipe = any_plain_recipe(rows, cols);
    if (one_in(2))
        return recipe;
    const mc_algorithm *algorithm = mc_algorithm_at(recipe.algorithm);
    mc_grid shape = shape_of(&recipe);
    if (algorithm->takes_mask && one_in(2)) {
        recipe.mask = any_mask(area_of(&shape));
        recipe.allow_pieces = !one_in(4);
    }
    if ((recipe.has_origin = algorithm->takes_origin && one_in(4))) {
        recipe.origin.row = 2 * choose(recipe.cell_rows) + recipe.border;
        recipe.origin.col = 2 * choose(recipe.cell_cols) + recipe.border;
    }
    recipe.room_count = one_in(3) ? choose(3) : 0;
    recipe.loops = one_in(3) ? choose(6) : 0;
    recipe.braid = one_in(3) ? any_share() : 0;
    recipe.entrances = recipe.border ? (mc_ends)choose(MC_ENDS_RANDOM + 1) : MC_ENDS_NONE;
    recipe.allow_pieces &= recipe.entrances != MC_ENDS_RANDOM;
    return recipe;
}

mc_grid built(const mc_recipe *recipe)
{
    mc_grid maze = shape_of(recipe);
    mc_output out = {ARRAY(uint8_t, area_of(&maze)), area_of(&maze), false};
    REQUIRE(mc_generate(recipe, &out, NULL, NULL) == MC_OK);
    maze.squares = out.bytes;
    return maze;
}

mc_grid any_grid(size_t rows, size_t cols)
{
    if (one_in(3)) {
        uint8_t *squares = any_bits(rows * cols);
        squares[choose(rows * cols)] = 0;
        return (mc_grid){squares, rows, cols};
    }
    mc_recipe recipe = any_plain_recipe(rows, cols);
    recipe.braid = one_in(3) ? any_share() : 0;
    if (recipe.border && one_in(2))
        recipe.entrances = one_in(2) ? MC_ENDS_CORNERS : MC_ENDS_FARTHEST;
    return built(&recipe);
}

mc_squares in_any_layout(const mc_grid *grid)
{
    if (one_in(2))
        return *MC_IN_BYTES(grid);
    uint8_t *bits = ARRAY(uint8_t, (size_t)(grid->rows * MC_CEIL_DIV(grid->cols, 8)));
    mc_pack(grid->squares, (size_t)grid->rows, (size_t)grid->cols, bits, MC_CPU_PORTABLE);
    return (mc_squares){bits, grid->rows, grid->cols, true};
}

mc_position any_open_square(const mc_grid *grid)
{
    size_t at = (size_t)choose(area_of(grid));
    while (grid->squares[at])
        at = (at + 1) % area_of(grid);
    return (mc_position){at / grid->cols, at % grid->cols};
}

int32_t *distances_from(const mc_grid *grid, mc_position start)
{
    int32_t *distances = DIRTY_ARRAY(int32_t, area_of(grid));
    REQUIRE(mc_distances(grid, start, distances, NULL) == MC_OK);
    return distances;
}

mc_route shortest_route(const mc_grid *grid, mc_position start, mc_position goal)
{
    mc_route route = {NULL, 0};
    mc_status status = mc_solve(grid, start, goal, &route, NULL);
    REQUIRE(status == MC_OK || (status == MC_NO_ROUTE && !route.length));
    free_later(route.positions, mc_free_result);
    return route;
}

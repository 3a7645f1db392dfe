/* mazecore.h, at sizes that take several blocks, tiles and threads. The golden vectors and
 * searches.c check the answers. */
#include "trial.h"

enum { CELLS = 131, SMALL_CELLS = 11, WIDE_CELLS = 8193 };

static void generate(mc_recipe recipe)
{
    mc_grid shape = shape_of(&recipe);
    mc_output out = {DIRTY_ARRAY(uint8_t, area_of(&shape)), area_of(&shape), false};
    TRY(mc_generate(&recipe, &out, NULL, &control), SAFE_ITEMS(out.bytes, out.size));
}

static void generate_with(uint32_t algorithm)
{
    const mc_algorithm *about = mc_algorithm_at(algorithm);
    mc_recipe recipe = {CELLS, CELLS, .algorithm = algorithm};
    generate(recipe);
    if (!strcmp(about->name, "kruskal") || !strcmp(about->name, "tiled"))
        generate((mc_recipe){2, WIDE_CELLS, .algorithm = algorithm});

    recipe.border = true;
    mc_grid shape = shape_of(&recipe);
    uint8_t *mask = new_memory(area_of(&shape), 1);
    mask[offset_of(&shape, (mc_position){5, 5})] = 0;
    recipe.mask = about->takes_mask ? mask : NULL;
    recipe.room_count = 5;
    recipe.loops = 3;
    recipe.braid = WHOLE_SHARE / 4;
    recipe.entrances = MC_ENDS_FARTHEST;
    generate(recipe);

    recipe.entrances = MC_ENDS_CHOSEN;
    mc_recipe_extras extras = {sizeof extras,
                               {{.place = MC_AT_CENTER}, {.place = MC_AT_LEFT}},
                               shape.rows + 1,
                               shape.cols + 9};
    size_t size = (size_t)(extras.padded_rows * MC_CEIL_DIV(extras.padded_cols, 8));
    mc_output out = {DIRTY_ARRAY(uint8_t, size), size, true};
    TRY(mc_generate_with(&recipe, &extras, &out, NULL, &control), SAFE_ITEMS(out.bytes, size));
}

static void generate_batch(size_t count, mc_ends ends)
{
    mc_recipe recipe = {.cell_rows = SMALL_CELLS, .cell_cols = SMALL_CELLS};
    mc_grid shape = shape_of(&recipe);
    size_t size = count * area_of(&shape);
    mc_output out = {DIRTY_ARRAY(uint8_t, size), size, false};
    mc_batch batch = {.count = count,
                      .starts = DIRTY_ARRAY(int32_t, 2 * count),
                      .goals = DIRTY_ARRAY(int32_t, 2 * count),
                      .ends = ends,
                      .steps = DIRTY_ARRAY(int32_t, count),
                      .routes = DIRTY_ARRAY(uint8_t, size),
                      .distances = DIRTY_ARRAY(int32_t, size)};
    TRY(mc_generate_batch(&recipe, &batch, &out, NULL, &control),
        {.at = out.bytes, .size = size, .is_safe = !ends}, ITEMS(batch.starts, 2 * count),
        ITEMS(batch.goals, 2 * count), ITEMS(batch.steps, count), ITEMS(batch.routes, size),
        ITEMS(batch.distances, size));
}

static mc_status check_in_bands(const mc_grid *grid, mc_report *report)
{
    mc_checker *checker = mc_checker_new(grid->cols);
    mc_status status = checker
                           ? mc_checker_feed(checker, grid->squares, grid->rows, false, &control)
                           : MC_NO_MEMORY;
    if (status == MC_OK)
        mc_checker_finish(checker, report);
    mc_checker_free(checker);
    return status;
}

static void analyse(uint64_t loops)
{
    mc_grid grid = built(&(mc_recipe){CELLS, CELLS, .border = true, .loops = loops});
    const mc_position first = {1, 1}, last = {grid.rows - 2, grid.cols - 2};
    mc_report report = {.open = 0};
    mc_route route = {NULL, 0};
    mc_pair pair = {.steps = 0};
    mc_texture texture = {.turns = 0};
    uint32_t fits = 0;
    int32_t *distances = DIRTY_ARRAY(int32_t, area_of(&grid));
    TRY(mc_check(&grid, &report, &control), SAFE_ITEMS(&report, 1));
    TRY(check_in_bands(&grid, &report), SAFE_ITEMS(&report, 1));
    TRY(mc_solve(&grid, first, last, &route, &control), ROUTE(route));
    TRY(mc_distances(&grid, first, distances, &control), ITEMS(distances, area_of(&grid)));
    TRY(mc_farthest_pair(&grid, &pair, &control), SAFE_ITEMS(&pair, 1));
    TRY(mc_measure_texture(&grid, &first, &texture, &control), SAFE_ITEMS(&texture, 1));
    TRY(mc_fit_lattices(&grid, &fits, &control), SAFE_ITEMS(&fits, 1));
}

void try_public_api(size_t rows, size_t cols)
{
    (void)rows, (void)cols;
    for (uint32_t algorithm = 0; mc_algorithm_at(algorithm); algorithm++)
        generate_with(algorithm);
    generate_batch(300, MC_ENDS_NONE);
    generate_batch(5, MC_ENDS_FARTHEST);
    analyse(0);
    analyse(9);
}

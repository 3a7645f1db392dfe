/* The entry points of binding.h for grids and batches. */
#include "../analyze/analyze.h"
#include "../grid/canvas.h"
#include "../search/search.h"
#include "../tree/tree.h"
#include "api.h"
#include "binding.h"

mc_status mc_run_copying(const mc_squares *grid, const mc_rect *window, const mc_output *output,
                         const mc_control *control)
{
    mc_canvas canvas;
    mc_status status = mc_canvas_of(output, window->rows, window->cols, &canvas);
    if (status != MC_OK)
        return status;
    RUN(1, mc_copy_squares(&job, grid, (mc_position){window->top, window->left}, &canvas));
}

mc_status mc_run_dataset(mc_dataset *dataset, const mc_control *control)
{
    dataset->failed_index = dataset->first;
    if (dataset->recipe && mc_lacks_two_cells(dataset->recipe, dataset->ends))
        return MC_NO_ENDS;
    RUN(dataset->count, mc_make_dataset(&job, dataset));
}

mc_status mc_run_scatter(const mc_dataset *dataset, const mc_control *control)
{
    uint8_t *squares = dataset->fields.grids;
    mc_padding shape = {(size_t)dataset->rows, (size_t)dataset->cols, (size_t)dataset->padded_rows,
                        (size_t)dataset->padded_cols};
    RUN(dataset->rows * dataset->cols,
        mc_scatter(&job, dataset, dataset->first, squares) && mc_pad(&job, squares, shape, 1));
}

mc_status mc_run_gathering(const mc_gathering *gathering, const mc_control *control)
{
    RUN(gathering->count, mc_gather_entries(&job, gathering));
}

mc_status mc_run_unpacking(const mc_unpacking *unpacking, const mc_control *control)
{
    RUN(unpacking->count, mc_unpack_entries(&job, unpacking));
}

mc_status mc_run_picturing(const mc_picturing *picturing, const mc_control *control)
{
    RUN(picturing->grids.count, mc_picture_entries(&job, picturing));
}

mc_status mc_run_scoring(mc_scoring *scoring, const mc_control *control)
{
    RUN(scoring->grids.count, mc_score_entries(&job, scoring));
}

mc_status mc_run_exits(const mc_stack *grids, uint8_t *exits, const mc_control *control)
{
    RUN(grids->count * grids->rows, mc_exits_of_entries(&job, grids, exits));
}

mc_status mc_run_totals(const mc_stack *grids, bool measures, mc_totals *totals,
                        const mc_control *control)
{
    RUN(grids->count, mc_total_entries(&job, grids, measures, totals));
}

mc_status mc_run_adjacency(const mc_grid *grid, const mc_position *lattice, mc_adjacency *adjacency,
                           const mc_control *control)
{
    RUN(grid->rows * grid->cols, mc_find_adjacency(&job, grid, lattice, adjacency));
}

mc_status mc_run_diagonal(const mc_grid *grid, mc_position start, mc_position goal, uint32_t ties,
                          mc_ways *route, const mc_control *control)
{
    RUN(grid->rows * grid->cols, mc_find_diagonal_route(&job, grid, start, goal, ties, route));
}

mc_status mc_run_picking(const mc_grid *grid, uint64_t seed, size_t count, int32_t *starts,
                         int32_t *goals, const mc_control *control)
{
    RUN(1, mc_pick_pairs(&job, grid, seed, count, starts, goals));
}

mc_status mc_run_tracing(const mc_recipe *recipe, const mc_grid *maze, const mc_position *entrances,
                         mc_route *order, const mc_control *control)
{
    RUN(2 * recipe->cell_rows * recipe->cell_cols, mc_trace(&job, recipe, maze, entrances, order));
}

mc_status mc_run_exploring(const mc_grid *grid, mc_method method, mc_position start,
                           mc_position goal, mc_route *order, mc_route *route,
                           const mc_control *control)
{
    RUN(grid->rows * grid->cols,
        mc_explore(&job, grid, method, (mc_pair){start, goal, 0}, order, route));
}

mc_status mc_run_rectangles(const mc_grid *grid, mc_rectangles *rectangles,
                            const mc_control *control)
{
    RUN(2 * grid->rows * grid->cols, mc_cover_walls(&job, grid, rectangles));
}

mc_status mc_run_grid_decoys(const mc_grid *grid, const int32_t *route, size_t count,
                             mc_decoys *decoys, const mc_control *control)
{
    RUN(1, mc_measure_grid_decoys(&job, grid, route, count, decoys));
}

mc_status mc_run_mask_making(const mc_grid *cells, uint8_t *mask, const mc_control *control)
{
    RUN(1, mc_make_mask(&job, cells, mask));
}

void mc_free_result(void *memory)
{
    free(memory);
}

mc_status mc_generate_plain(const mc_recipe *recipe, uint64_t seed, uint64_t index, void *squares,
                            size_t size, mc_cpu cpu)
{
    mc_recipe own = *recipe;
    own.seed = seed;
    own.index = index;
    return mc_generate(&own, &(mc_output){squares, size, false}, NULL, &(mc_control){.cpu = cpu});
}

static void *moved(const void *field, const mc_dataset *model, uint8_t *memory)
{
    return field ? memory + ((const uint8_t *)field - model->fields.grids) : NULL;
}

bool mc_make_small_dataset(const mc_dataset *model, uint64_t seed, uint64_t first, uint8_t *memory,
                           mc_cpu cpu)
{
    mc_dataset dataset = *model;
    mc_recipe recipe = *model->recipe;
    mc_filter filter = model->filter ? *model->filter : (mc_filter){.tried = 0};
    const mc_fields *at = &model->fields;
    dataset.recipe = &recipe;
    dataset.filter = model->filter ? &filter : NULL;
    dataset.seed = recipe.seed = seed;
    dataset.first = recipe.index = first;
    dataset.fields =
        (mc_fields){moved(at->grids, model, memory),     moved(at->rooms, model, memory),
                    moved(at->starts, model, memory),    moved(at->goals, model, memory),
                    moved(at->steps, model, memory),     moved(at->routes, model, memory),
                    moved(at->distances, model, memory), moved(at->policy, model, memory),
                    moved(at->moves, model, memory)};
    dataset.indices = moved(model->indices, model, memory);
    return mc_run_dataset(&dataset, &(mc_control){.cpu = cpu}) == MC_OK &&
           dataset.made == dataset.count;
}

/* The job that made the tree is kept, because it owns the tree's memory. */
struct mc_distance_map {
    mc_call call;
    mc_job job;
    mc_grid_tree planted;
};

mc_status mc_distance_map_new(const mc_squares *grid, mc_position start, mc_distance_map **made,
                              uint64_t *farthest, const mc_control *control)
{
    mc_distance_map *map = mc_zeroed_memory(sizeof *map);
    mc_position square;
    *made = NULL;
    if (!map)
        return MC_NO_MEMORY;
    if (mc_job_begin(&map->job, &map->call, control, grid->rows * grid->cols) &&
        mc_require_open(&map->job, grid, start) &&
        mc_plant_tree(&map->job, grid, start, &map->planted) && map->planted.tree &&
        mc_has_short_distances(&map->planted) &&
        mc_farthest_square(&map->job, &map->planted, &square, farthest)) {
        *made = map;
        return MC_OK;
    }
    mc_status status = map->call.status;
    mc_distance_map_free(map);
    return status;
}

uint64_t mc_distance_map_top(const mc_distance_map *map, size_t band)
{
    return mc_band_top(&map->planted, band);
}

mc_status mc_distance_map_band(const mc_distance_map *map, size_t band, int32_t *distances,
                               const mc_control *control)
{
    mc_call call;
    mc_job job;
    if (mc_job_begin(&job, &call, control, 1))
        mc_distances_in_tree(&job, &map->planted, band, 1, distances);
    return mc_job_end(&job);
}

void mc_distance_map_free(mc_distance_map *map)
{
    if (map)
        mc_rewind(&map->job, NULL);
    free(map);
}

/* The entry points of binding.h that each run one job. */
#include "../analyze/pairs.h"
#include "../grid/canvas.h"
#include "binding.h"
#include "recipe.h"
#include "run.h"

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

mc_status mc_run_queries(const mc_grid *grid, const mc_queries *queries, const mc_control *control)
{
    RUN(queries->count, mc_find_costs(&job, grid, queries));
}

mc_status mc_run_diagonal(const mc_grid *grid, mc_position start, mc_position goal, mc_route *route,
                          const mc_control *control)
{
    RUN(grid->rows * grid->cols, mc_find_diagonal_route(&job, grid, start, goal, route));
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

void mc_free_result(void *memory)
{
    free(memory);
}

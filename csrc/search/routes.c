#include "search.h"

#include "../analyze/check.h"
#include "../tree/tree.h"
#include "flood.h"

bool mc_require_open(mc_job *job, const mc_grid *grid, mc_position at)
{
    return (at.row < grid->rows && at.col < grid->cols &&
            grid->squares[at.row * grid->cols + at.col] != 1) ||
           mc_fail(job, MC_BAD_ARGUMENT);
}

static mc_rect rect_round(const mc_grid *grid, mc_position centre, uint64_t reach)
{
    uint64_t top = centre.row - MC_MIN(centre.row, reach),
             left = centre.col - MC_MIN(centre.col, reach);
    return (mc_rect){top, left, MC_MIN(centre.row + reach + 1, grid->rows) - top,
                     MC_MIN(centre.col + reach + 1, grid->cols) - left};
}

static uint64_t gap(uint64_t a, uint64_t b)
{
    return MC_MAX(a, b) - MC_MIN(a, b);
}

/* A short route should not cost the whole grid, so ever larger rectangles round the goal come
 * first. Together they are a small part of it. */
static bool search_nearby(mc_job *job, const mc_grid *grid, mc_pair ends, mc_route *route,
                          bool *is_settled)
{
    enum { LEAST_REACH = MC_PLOT_ROWS / 8, PART_OF_GRID = 24 };
    uint64_t reach = MC_MAX(gap(ends.start.row, ends.goal.row), gap(ends.start.col, ends.goal.col));
    for (reach += reach / 2 + LEAST_REACH; !*is_settled; reach *= 2) {
        mc_rect within = rect_round(grid, ends.goal, reach);
        if (within.rows * within.cols > grid->rows * grid->cols / PART_OF_GRID)
            break;
        const mc_allocation *mark = job->allocations;
        if (!mc_search_route(job, grid, within, ends, route, is_settled))
            return false;
        mc_rewind(job, mark);
    }
    return true;
}

bool mc_find_route(mc_job *job, const mc_grid *grid, mc_position start, mc_position goal,
                   mc_route *route)
{
    if (MC_MAX(grid->rows, grid->cols) > INT32_MAX)
        return mc_fail(job, MC_TOO_LARGE);
    mc_pair ends = {start, goal, 0};
    bool is_settled = false;
    if (!mc_require_open(job, grid, start) || !mc_require_open(job, grid, goal) ||
        !search_nearby(job, grid, ends, route, &is_settled))
        return false;
    if (is_settled)
        return true;
    mc_grid_tree planted = {.tree = NULL};
    if (!mc_is_same(start, goal) && !mc_plant_tree(job, grid, goal, &planted))
        return false;
    return planted.tree ? mc_route_in_tree(job, &planted, start, route)
                        : mc_search_route(job, grid, (mc_rect){0, 0, grid->rows, grid->cols}, ends,
                                          route, &is_settled);
}

bool mc_find_distances(mc_job *job, const mc_grid *grid, mc_position start, int32_t *distances)
{
    size_t size;
    mc_grid_tree planted;
    if (!mc_multiply_size(grid->rows * grid->cols, sizeof *distances, &size))
        return mc_fail(job, MC_TOO_LARGE);
    if (!mc_require_open(job, grid, start) || !mc_plant_tree(job, grid, start, &planted))
        return false;
    return planted.tree
               ? mc_distances_in_tree(job, &planted, 0, planted.tree->plots.down, distances)
               : mc_search_distances(job, grid, start, distances);
}

/* Leaves `*first` alone if all is wall. */
static bool find_first_open(mc_job *job, const mc_grid *grid, mc_position *first)
{
    const size_t area = (size_t)(grid->rows * grid->cols), step = (size_t)1 << 18;
    for (size_t at = 0; at < area; at += step) {
        const uint8_t *open = memchr(grid->squares + at, 0, MC_MIN(step, area - at));
        if (open) {
            *first = (mc_position){(size_t)(open - grid->squares) / grid->cols,
                                   (size_t)(open - grid->squares) % grid->cols};
            return true;
        }
        if (!mc_poll(job))
            return false;
    }
    return true;
}

/* Sets `*is_found` only if the grid suits the fast path for trees. */
static bool sweep_tree(mc_job *job, const mc_grid *grid, mc_pair *pair, bool *is_found)
{
    enum { LONGEST_AMONG_STUBS = 2 }; /* a component with no passage is one cell and its stubs */
    const mc_allocation *mark = job->allocations;
    mc_grid_tree planted;
    mc_position one = {0, 0}, other;
    uint64_t steps = 0;
    if (!find_first_open(job, grid, &one) || !mc_plant_tree(job, grid, one, &planted))
        return false;
    if (planted.tree && planted.tree->is_whole &&
        !(mc_farthest_square(job, &planted, &one, &steps) && mc_move_source(job, &planted, one)))
        return false;
    if ((*is_found = steps > LONGEST_AMONG_STUBS && planted.tree)) {
        if (!mc_farthest_square(job, &planted, &other, &steps))
            return false;
        *pair = mc_comes_before(one, other) ? (mc_pair){one, other, steps}
                                            : (mc_pair){other, one, steps};
    }
    mc_rewind(job, mark);
    return true;
}

bool mc_sweep_twice(mc_job *job, const mc_grid *grid, mc_pair *pair, bool *is_found)
{
    return sweep_tree(job, grid, pair, is_found) &&
           (*is_found || mc_sweep_components(job, grid, pair, is_found));
}

bool mc_find_farthest_pair(mc_job *job, const mc_grid *grid, mc_pair *pair, bool *is_found)
{
    if (!sweep_tree(job, grid, pair, is_found))
        return false;
    if (*is_found)
        return true;
    const mc_allocation *mark = job->allocations;
    bool was_muted = job->muted;
    mc_report report;
    job->muted = true;
    if (!mc_check_grid(job, grid, &report))
        return false;
    job->muted = was_muted || report.loops;
    if (!mc_sweep_components(job, grid, pair, is_found))
        return false;
    mc_rewind(job, mark);
    uint64_t progress = was_muted ? 0 : 3 * grid->rows * grid->cols / 2;
    if (*is_found && report.loops && !mc_search_diameter(job, grid, progress, pair))
        return false;
    job->muted = was_muted;
    return true;
}

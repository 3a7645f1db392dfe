#include "search.h"

#include "../analyze/check.h"
#include "../tree/tree.h"
#include "bitmap.h"
#include "flood.h"

bool mc_require_open(mc_job *job, const mc_squares *grid, mc_position at)
{
    return (at.row < grid->rows && at.col < grid->cols &&
            mc_square_at(grid, at.row, at.col) != 1) ||
           mc_fail(job, MC_BAD_ARGUMENT);
}

static mc_rect rect_round(const mc_squares *grid, mc_position centre, uint64_t reach)
{
    uint64_t top = centre.row - MC_MIN(centre.row, reach),
             left = (centre.col - MC_MIN(centre.col, reach)) / 8 * 8;
    return (mc_rect){top, left, MC_MIN(centre.row + reach + 1, grid->rows) - top,
                     MC_MIN(centre.col + reach + 1, grid->cols) - left};
}

static uint64_t gap(uint64_t a, uint64_t b)
{
    return MC_MAX(a, b) - MC_MIN(a, b);
}

/* A short route should not cost the whole grid, so ever larger rectangles round the goal come
 * first. Together they are a small part of it. */
static bool search_nearby(mc_job *job, const mc_squares *grid, mc_pair ends, mc_ties ties,
                          mc_ways *route, bool *is_settled)
{
    enum { LEAST_REACH = MC_PLOT_ROWS / 8, PART_OF_GRID = 24 };
    uint64_t reach = MC_MAX(gap(ends.start.row, ends.goal.row), gap(ends.start.col, ends.goal.col));
    for (reach += reach / 2 + LEAST_REACH; !*is_settled; reach *= 2) {
        mc_rect within = rect_round(grid, ends.goal, reach);
        if (within.rows * within.cols > grid->rows * grid->cols / PART_OF_GRID)
            break;
        const mc_allocation *mark = job->allocations;
        if (!mc_search_route(job, grid, within, ends, ties, route, is_settled))
            return false;
        mc_rewind(job, mark);
    }
    return true;
}

static bool read_bitmap(mc_job *job, const mc_squares *grid, mc_position start, mc_position goal,
                        mc_bitmap *bitmap)
{
    if (!MC_ON(job->cpu, mc_read_bitmap)(grid, bitmap))
        return mc_fail(job, MC_BAD_SQUARE);
    /* The grid may have changed since its ends were looked at. */
    return (mc_plane_has(&bitmap->open, bitmap->narrow, start) &&
            mc_plane_has(&bitmap->open, bitmap->narrow, goal)) ||
           mc_fail(job, MC_BAD_ARGUMENT);
}

static bool route_in_bitmap(mc_job *job, const mc_squares *grid, mc_pair ends, mc_ties ties,
                            mc_ways *route)
{
    mc_bitmap bitmap;
    mc_wave wave;
    if (!read_bitmap(job, grid, ends.start, ends.goal, &bitmap))
        return false;
    MC_ON(job->cpu, mc_spread_wave)(&bitmap, ends.goal, &ends.start, &wave);
    int32_t steps = mc_steps_in_wave(&wave, ends.start);
    if (steps < 0)
        return true;
    route->steps = (uint64_t)steps;
    if (!mc_allocate_ways(job, route))
        return false;
    MC_ON(job->cpu, mc_follow_wave)(&wave, ends.start, (size_t)steps, ties, route->ways);
    return true;
}

bool mc_try_route_in_maze(mc_job *job, const mc_squares *grid, mc_pair ends, mc_ties ties,
                          mc_ways *route, bool *is_settled)
{
    const mc_allocation *mark = job->allocations;
    mc_grid_tree planted = {.tree = NULL};
    if (!mc_is_same(ends.start, ends.goal) && !mc_plant_tree(job, grid, ends.goal, &planted))
        return false;
    *is_settled =
        planted.tree || (planted.has_cells && mc_is_cell_or_stub(&planted.maze, ends.start) &&
                         mc_is_cell_or_stub(&planted.maze, ends.goal));
    if (*is_settled)
        return planted.tree ? mc_route_in_tree(job, &planted, ends.start, route)
                            : mc_route_through_cells(job, &planted.maze, ends, ties, route);
    mc_rewind(job, mark);
    return true;
}

bool mc_find_route(mc_job *job, const mc_squares *grid, mc_position start, mc_position goal,
                   mc_ties ties, mc_ways *route)
{
    if (MC_MAX(grid->rows, grid->cols) > INT32_MAX)
        return mc_fail(job, MC_TOO_LARGE);
    mc_pair ends = {start, goal, 0};
    bool is_settled = false;
    if (!mc_require_open(job, grid, start) || !mc_require_open(job, grid, goal))
        return false;
    if (mc_fits_a_bitmap(grid->rows, grid->cols))
        return route_in_bitmap(job, grid, ends, ties, route);
    if (!search_nearby(job, grid, ends, ties, route, &is_settled))
        return false;
    if (is_settled)
        return true;
    return mc_try_route_in_maze(job, grid, ends, ties, route, &is_settled) &&
           (is_settled || mc_search_route(job, grid, (mc_rect){0, 0, grid->rows, grid->cols}, ends,
                                          ties, route, &is_settled));
}

bool mc_list_route(mc_job *job, bool has_finished, mc_position start, mc_ways ways, mc_route *route)
{
    route->length = has_finished && ways.ways ? ways.steps + 1 : 0;
    bool is_listed = has_finished && (!route->length || mc_allocate_route(job, route));
    for (size_t i = 0; is_listed && i < route->length; i++) {
        route->positions[2 * i] = (int32_t)start.row;
        route->positions[2 * i + 1] = (int32_t)start.col;
        start = mc_beside(start, ways.ways[i]); /* there is a spare one after the last */
        is_listed = mc_poll_in_loop(job, i);
    }
    free(ways.ways);
    return is_listed;
}

static bool distances_in_bitmap(mc_job *job, const mc_squares *grid, mc_position start,
                                int32_t *distances)
{
    mc_bitmap bitmap;
    mc_wave wave;
    if (!read_bitmap(job, grid, start, start, &bitmap))
        return false;
    MC_ON(job->cpu, mc_spread_wave)(&bitmap, start, NULL, &wave);
    MC_ON(job->cpu, mc_spell_wave)(&wave, distances);
    return true;
}

bool mc_find_distances(mc_job *job, const mc_squares *grid, mc_position start, int32_t *distances)
{
    size_t size;
    mc_grid_tree planted;
    if (!mc_multiply_size(grid->rows * grid->cols, sizeof *distances, &size))
        return mc_fail(job, MC_TOO_LARGE);
    if (!mc_require_open(job, grid, start))
        return false;
    if (mc_fits_a_bitmap(grid->rows, grid->cols))
        return distances_in_bitmap(job, grid, start, distances);
    if (!mc_plant_tree(job, grid, start, &planted))
        return false;
    if (!planted.tree && planted.has_cells && grid->rows * grid->cols <= INT32_MAX &&
        mc_is_cell_or_stub(&planted.maze, start))
        return mc_distances_through_cells(job, grid, &planted.maze, start, distances);
    return planted.tree && mc_has_short_distances(&planted)
               ? mc_distances_in_tree(job, &planted, 0, planted.tree->plots.down, distances)
               : mc_search_distances(job, grid, start, distances);
}

/* Leaves `*first` alone if all is wall. */
static bool find_first_open(mc_job *job, const mc_squares *grid, mc_position *first)
{
    enum { WORDS = 64 };
    for (uint64_t row = 0; row < grid->rows; row++) {
        for (uint64_t col = 0; col < grid->cols; col += 64 * WORDS) {
            uint64_t open[WORDS];
            size_t count = (size_t)MC_MIN(grid->cols - col, (uint64_t)64 * WORDS);
            if (!mc_read_row(job, mc_byte_at(grid, row, col), count, grid->packed, open))
                return false;
            for (size_t word = 0; 64 * word < count; word++) {
                if (open[word]) {
                    *first = (mc_position){row, col + 64 * word + mc_lowest_one(open[word])};
                    return true;
                }
            }
        }
    }
    return true;
}

/* Sets `*is_found` only if the grid suits the fast path for trees. */
static bool sweep_tree(mc_job *job, const mc_squares *grid, mc_pair *pair, bool *is_found)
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

static bool sweep_components(mc_job *job, const mc_squares *grid, mc_pair *pair, bool *is_found)
{
    mc_bitmap bitmap;
    if (!mc_fits_a_bitmap(grid->rows, grid->cols))
        return mc_sweep_components(job, grid, pair, is_found);
    if (!MC_ON(job->cpu, mc_read_bitmap)(grid, &bitmap))
        return mc_fail(job, MC_BAD_SQUARE);
    *is_found = MC_ON(job->cpu, mc_sweep_bitmap)(&bitmap, pair);
    return mc_poll_after(job, grid->rows * grid->cols);
}

bool mc_sweep_twice(mc_job *job, const mc_squares *grid, mc_pair *pair, bool *is_found)
{
    return sweep_tree(job, grid, pair, is_found) &&
           (*is_found || sweep_components(job, grid, pair, is_found));
}

bool mc_find_farthest_pair(mc_job *job, const mc_squares *grid, mc_pair *pair, bool *is_found)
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
    if (!sweep_components(job, grid, pair, is_found))
        return false;
    mc_rewind(job, mark);
    uint64_t progress = was_muted ? 0 : 3 * grid->rows * grid->cols / 2;
    if (*is_found && report.loops && !mc_search_diameter(job, grid, progress, pair))
        return false;
    job->muted = was_muted;
    return true;
}

/* The grid and the distances may be in the caller's memory, so no step is taken on trust. */
#include "labels.h"

#include "../search/search.h"

typedef struct {
    const mc_grid *grid;
    const mc_sites *sites;
    bool wants_dead_ends;
    const int32_t *distances; /* NULL until one end is known */
    bool takes_lone_cells;
} candidates;

/* A goal has an open neighbour, and a start has a route to the goal. */
MC_INLINE bool qualifies(const candidates *all, size_t row, size_t col)
{
    size_t cols = (size_t)all->grid->cols, at = row * cols + col;
    if (all->distances && !all->wants_dead_ends)
        return all->distances[at] > 0;
    const uint8_t *square = all->grid->squares + at;
    int ways = (row > 0 && !*(square - cols)) + (col > 0 && !square[-1]) +
               (row + 1 < all->grid->rows && !square[cols]) + (col + 1 < cols && !square[1]);
    return (all->distances ? all->distances[at] > 0 : !*square) &
           (all->wants_dead_ends ? ways == 1 : ways + all->takes_lone_cells > 0);
}

/* Counts the sites that qualify, or stops at the one with this rank. */
static bool survey(mc_job *job, const candidates *all, size_t rank, size_t *count,
                   mc_position *found)
{
    const mc_sites sites = *all->sites;
    size_t so_far = 0;
    for (size_t i = 0, row = sites.first; i < sites.rows; i++, row += sites.pitch) {
        for (size_t j = 0, col = sites.first; j < sites.cols; j++, col += sites.pitch) {
            if ((so_far += qualifies(all, row, col)) > rank) {
                *found = (mc_position){row, col};
                return true;
            }
            if (!mc_poll_in_loop(job, j))
                return false;
        }
        if (!mc_poll_after(job, sites.cols))
            return false;
    }
    *count = so_far;
    return true;
}

/* The last site as the goal and the first as the start, or random ones. Sets `*count` to 0 if none
 * qualifies. */
static bool choose_end(mc_job *job, const candidates *all, mc_rng *rng, size_t *count,
                       mc_position *end)
{
    if (!survey(job, all, SIZE_MAX, count, end))
        return false;
    size_t rank = rng ? (size_t)mc_below(rng, *count) : all->distances ? 0 : *count - 1;
    return *count == 0 || survey(job, all, rank, count, end);
}

static size_t offset_of(const mc_grid *grid, mc_position square)
{
    return (size_t)(square.row * grid->cols + square.col);
}

/* A random square of those whose steps are from `least` to `most`. Clears `*suits` if none is. */
static bool draw_by_steps(mc_job *job, const mc_grid *grid, const int32_t *steps, int64_t least,
                          int64_t most, mc_rng *rng, mc_position *square, bool *suits)
{
    size_t area = (size_t)(grid->rows * grid->cols), count = 0, at = 0;
    for (size_t i = 0; i < area; i++) {
        count += (steps[i] >= least) & (steps[i] <= most);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    if (!(*suits = count))
        return true;
    for (size_t left = (size_t)mc_below(rng, count) + 1; at + 1 < area; at++) {
        if (!(left -= (steps[at] >= least) & (steps[at] <= most)))
            break;
        if (!mc_poll_in_loop(job, at))
            return false;
    }
    *square = (mc_position){at / grid->cols, at % grid->cols};
    return true;
}

/* A square that is far enough from either end of the swept pair has others at the wanted length. */
static bool choose_far_goal(mc_job *job, const mc_grid *grid, int64_t length, mc_rng *rng,
                            int32_t *distances, mc_position *goal, bool *suits)
{
    mc_pair far;
    if (!mc_sweep_twice(job, MC_IN_BYTES(grid), &far, suits))
        return false;
    if (!(*suits = *suits && far.steps >= (uint64_t)length))
        return true;
    size_t area = (size_t)(grid->rows * grid->cols);
    int32_t *greater = mc_alloc_sparse(job, area, sizeof *greater);
    if (!greater || !mc_find_distances(job, MC_IN_BYTES(grid), far.start, greater) ||
        !mc_find_distances(job, MC_IN_BYTES(grid), far.goal, distances))
        return false;
    for (size_t i = 0; i < area; i++) {
        greater[i] = MC_MAX(greater[i], distances[i]);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return draw_by_steps(job, grid, greater, length, INT32_MAX, rng, goal, suits);
}

static bool search_at_distance(mc_job *job, const mc_grid *grid, mc_rng key, mc_pair *ends,
                               int32_t *distances)
{
    mc_rng rng = mc_stream(key, MC_FOR_ENDS);
    int64_t length = (int64_t)ends->steps;
    bool suits;
    if (!choose_far_goal(job, grid, length, &rng, distances, &ends->goal, &suits) ||
        (suits &&
         (!mc_find_distances(job, MC_IN_BYTES(grid), ends->goal, distances) ||
          !draw_by_steps(job, grid, distances, length, length, &rng, &ends->start, &suits))))
        return false;
    ends->steps = suits ? ends->steps : MC_NO_STEPS;
    return true;
}

/* The start is drawn as the origin was, and then the goal among the cells that are joined to it. */
static bool choose_from_origin(mc_job *job, const mc_grid *grid, const mc_sites *sites, mc_rng key,
                               int32_t *distances, mc_pair *ends, bool *suits)
{
    candidates all = {grid, sites, .takes_lone_cells = true};
    mc_rng for_origin = mc_stream(key, MC_FOR_ORIGIN), for_goal = mc_stream(key, MC_FOR_ENDS);
    size_t count;
    if (!choose_end(job, &all, &for_origin, &count, &ends->start))
        return false;
    all.distances = distances;
    if (count && (!mc_find_distances(job, MC_IN_BYTES(grid), ends->start, distances) ||
                  !choose_end(job, &all, &for_goal, &count, &ends->goal)))
        return false;
    *suits = count;
    return true;
}

/* Clears `*suits` if the grid has no such ends. */
static bool choose_both(mc_job *job, const mc_grid *grid, const mc_sites *sites, mc_ends kind,
                        mc_rng key, mc_pair *ends, bool *suits)
{
    if (kind == MC_ENDS_CORNERS) {
        *ends = mc_corners_of(sites);
        *suits = !grid->squares[offset_of(grid, ends->start)] &&
                 !grid->squares[offset_of(grid, ends->goal)];
        return true;
    }
    if (!mc_sweep_twice(job, MC_IN_BYTES(grid), ends, suits))
        return false;
    *ends = kind == MC_ENDS_FARTHEST_SHUFFLED ? mc_shuffled(*ends, key) : *ends;
    return true;
}

bool mc_search_ends(mc_job *job, const mc_grid *grid, const mc_sites *sites, mc_ends kind,
                    mc_rng key, mc_pair *ends, int32_t *distances)
{
    if (kind == MC_ENDS_AT_DISTANCE)
        return search_at_distance(job, grid, key, ends, distances);
    candidates all = {grid, sites, kind == MC_ENDS_DEAD_ENDS, NULL, false};
    mc_rng stream = mc_stream(key, MC_FOR_ENDS), *rng = kind == MC_ENDS_CORNERS ? NULL : &stream;
    bool one_by_one = mc_are_chosen_one_by_one(kind, sites);
    bool suits = true;
    size_t count = 1;
    if (one_by_one ? !choose_end(job, &all, rng, &count, &ends->goal)
        : kind == MC_ENDS_FROM_ORIGIN
            ? !choose_from_origin(job, grid, sites, key, distances, ends, &suits)
            : kind && !choose_both(job, grid, sites, kind, key, ends, &suits))
        return false;
    ends->steps = MC_NO_STEPS;
    if (!suits || count == 0)
        return true;
    if (!mc_find_distances(job, MC_IN_BYTES(grid), ends->goal, distances))
        return false;
    all.distances = distances;
    if (one_by_one && !choose_end(job, &all, rng, &count, &ends->start))
        return false;
    int32_t steps = count ? distances[offset_of(grid, ends->start)] : -1;
    ends->steps = steps < 0 ? MC_NO_STEPS : (uint64_t)steps;
    return true;
}

static uint8_t policy_at(const int32_t *distances, size_t rows, size_t cols, size_t row, size_t col)
{
    const int32_t *own = distances + row * cols + col;
    int32_t nearer = *own > 0 ? *own - 1 : INT32_MIN;
    return (uint8_t)((row > 0 && *(own - cols) == nearer) << MC_NORTH |
                     (col + 1 < cols && own[1] == nearer) << MC_EAST |
                     (row + 1 < rows && own[cols] == nearer) << MC_SOUTH |
                     (col > 0 && own[-1] == nearer) << MC_WEST);
}

bool mc_require_one_route(mc_job *job, const mc_grid *grid, const int32_t *distances, mc_pair *ends)
{
    size_t row = (size_t)ends->start.row, col = (size_t)ends->start.col;
    for (size_t left = (size_t)ends->steps; left > 0; left--) {
        unsigned nearer = policy_at(distances, (size_t)grid->rows, (size_t)grid->cols, row, col);
        if (mc_count_ones(nearer) != 1) {
            ends->steps = MC_NO_STEPS;
            break;
        }
        row += mc_rows_toward(mc_preferred(0, nearer));
        col += mc_cols_toward(mc_preferred(0, nearer));
        if (!mc_poll_in_loop(job, left))
            return false;
    }
    return true;
}

/* By the same rule as mc_solve. */
bool mc_descend(mc_job *job, const mc_grid *grid, mc_pair ends, const mc_labels *labels)
{
    const int32_t *distances = labels->distances;
    uint8_t *route = labels->route;
    size_t rows = (size_t)grid->rows, cols = (size_t)grid->cols;
    if (route && !mc_fill(job, route, 0, rows * cols))
        return false;
    if (ends.steps == MC_NO_STEPS || !(route || labels->moves))
        return true;
    mc_move_list moves = {labels->moves, labels->moves_size, 0, 0};
    size_t row = (size_t)ends.start.row, col = (size_t)ends.start.col;
    for (int32_t left = (int32_t)ends.steps;;) {
        size_t at = row * cols + col;
        if (route)
            route[at] = 1;
        if (left-- == 0)
            return true;
        unsigned nearer = policy_at(distances, rows, cols, row, col);
        unsigned way = nearer ? mc_preferred(labels->ties, nearer) : MC_NO_DIRECTION;
        mc_add_move(&moves, way % 4);
        row += mc_rows_toward(way);
        col += mc_cols_toward(way);
        if (!mc_poll_in_loop(job, (size_t)left))
            return false;
    }
}

/* The squares are taken as one long row, and those at the sides are put right afterward. A square
 * stands in for a neighbour that it lacks, since it is never nearer than itself. */
bool mc_write_policy(mc_job *job, size_t rows, size_t cols, const mc_labels *labels)
{
    const int32_t *all = labels->distances;
    size_t area = rows * cols, last_row = area - cols;
    for (size_t first = 1, end; first + 1 < area; first = end) {
        end = MC_MIN(first < cols       ? cols
                     : first < last_row ? last_row
                                        : area,
                     MC_MIN(first + MC_POLL_WORK, area - 1));
        size_t up = first < cols ? 0 : cols, down = first < last_row ? cols : 0;
        MC_ON(job->cpu, mc_policy_of_row)(all + first - up, all + first, all + first + down,
                                          end - first, labels->policy + first);
        if (!mc_poll_after(job, end - first))
            return false;
    }
    for (size_t row = 0; row < rows; row++) {
        labels->policy[row * cols] = policy_at(all, rows, cols, row, 0);
        labels->policy[row * cols + cols - 1] = policy_at(all, rows, cols, row, cols - 1);
        if (!mc_poll_in_loop(job, row))
            return false;
    }
    return true;
}

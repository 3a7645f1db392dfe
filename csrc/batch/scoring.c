#include "scoring.h"

#include "../search/bitmap.h"
#include "../search/search.h"

static mc_position position_in(const int32_t *pairs, size_t entry)
{
    return (mc_position){(uint64_t)pairs[2 * entry], (uint64_t)pairs[2 * entry + 1]};
}

static bool is_cell(const mc_position *lattice, mc_position square)
{
    return !((square.row ^ lattice->row) & 1) && !((square.col ^ lattice->col) & 1);
}

/* Moves an entrance to its cell, and counts that step. False if the end is neither. */
static bool enter(const mc_grid *grid, const mc_position *lattice, mc_position *end, int32_t *steps)
{
    mc_position given = *end;
    int cells = 0;
    for (unsigned way = 0; way < 4; way++) {
        mc_position next = mc_beside(given, way);
        if (is_cell(lattice, next) && next.row < grid->rows && next.col < grid->cols &&
            !grid->squares[next.row * grid->cols + next.col]) {
            *end = next;
            cells++;
        }
    }
    *steps += cells;
    return cells == 1 || is_cell(lattice, given);
}

/* Sets the steps to the goal from two squares, or -1. */
static bool measure(mc_job *job, const mc_grid *grid, mc_position goal, const mc_position from[2],
                    int32_t steps[2])
{
    if (mc_fits_a_bitmap(grid->rows, grid->cols)) {
        mc_bitmap bitmap;
        mc_wave wave;
        if (!MC_ON(job->cpu, mc_read_bitmap)(MC_IN_BYTES(grid), &bitmap))
            return mc_fail(job, MC_BAD_SQUARE);
        MC_ON(job->cpu, mc_spread_wave)(&bitmap, goal, NULL, &wave);
        for (int i = 0; i < 2; i++)
            steps[i] = mc_steps_in_wave(&wave, from[i]);
        return true;
    }
    const mc_allocation *mark = job->allocations;
    int32_t *distances = mc_alloc_sparse(job, (size_t)(grid->rows * grid->cols), sizeof *distances);
    if (!distances || !mc_find_distances(job, MC_IN_BYTES(grid), goal, distances))
        return false;
    for (int i = 0; i < 2; i++)
        steps[i] = distances[from[i].row * grid->cols + from[i].col];
    mc_rewind(job, mark);
    return true;
}

static bool score_one(mc_job *job, const void *context, void *scratch, size_t entry)
{
    (void)scratch;
    mc_scoring *s = *(mc_scoring *const *)context;
    mc_grid grid = {s->grids.squares + entry * s->grids.rows * s->grids.cols, s->grids.rows,
                    s->grids.cols};
    mc_position start = position_in(s->starts, entry), goal = position_in(s->goals, entry);
    int32_t pitch = s->lattice ? 2 : 1, outside = 0;
    if (s->lattice && !(enter(&grid, s->lattice, &start, &outside) &&
                        enter(&grid, s->lattice, &goal, &outside))) {
        mc_crew_lock(job->call->crew);
        s->first_misfit = MC_MIN(s->first_misfit, entry);
        mc_crew_unlock(job->call->crew);
        return true;
    }
    size_t first = !s->limits ? entry * s->size : entry ? (size_t)s->limits[entry - 1] : 0;
    size_t size = s->limits ? (size_t)s->limits[entry] - first : s->size;
    mc_attempt a = {grid.squares, grid.rows, grid.cols, (uint64_t)pitch, start, goal, 0, 0};
    if (!mc_follow_answer(job, s, s->answers + first, size, &a) || !mc_poll_after(job, size / 8))
        return false;
    bool has_arrived = mc_has_arrived(&a);
    int32_t to_goal[2] = {s->fewest ? MC_MAX(s->fewest[entry], outside) - outside : 0, 0};
    if ((has_arrived ? !s->fewest : s->remaining != NULL) &&
        !measure(job, &grid, goal, (mc_position[]){start, a.at}, to_goal))
        return false;
    s->valid[entry] = a.allowed == a.steps;
    s->reached[entry] = has_arrived;
    s->shortest[entry] = has_arrived && a.steps * pitch == to_goal[0];
    s->steps[entry] = a.steps;
    s->fault[entry] = a.allowed == a.steps ? -1 : a.allowed;
    s->ends[2 * entry] = (int32_t)a.at.row;
    s->ends[2 * entry + 1] = (int32_t)a.at.col;
    if (s->remaining)
        s->remaining[entry] = to_goal[1] < 0 ? -1 : to_goal[1] / pitch;
    return true;
}

bool mc_score_entries(mc_job *job, mc_scoring *scoring)
{
    const mc_stack *grids = &scoring->grids;
    return mc_for_each_entry(job, grids->count, 4 * grids->rows * grids->cols, 0, score_one,
                             &scoring);
}

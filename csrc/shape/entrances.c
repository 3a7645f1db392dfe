/* Chooses two gaps in the outer wall. Each is beside a rim cell: one in the first or last row or
 * column. */
#include "shape.h"

/* A bit for each direction in which the cell faces the outer wall. */
static unsigned outer_sides(const mc_plan *plan, size_t cell)
{
    size_t row = cell / plan->cols, col = cell % plan->cols;
    return (unsigned)((row == 0) << MC_NORTH | (col + 1 == plan->cols) << MC_EAST |
                      (row + 1 == plan->rows) << MC_SOUTH | (col == 0) << MC_WEST);
}

/* Of the rim cells joined to `from`: the last in reading order, or the first of the farthest. */
static bool search_rim(mc_job *job, const mc_plan *plan, mc_flood *flood, size_t from, size_t *best)
{
    bool farthest = plan->recipe->entrances == MC_ENDS_FARTHEST;
    size_t cell, best_level = 0;
    *best = from;
    for (mc_flood_from(flood, from); mc_flood_next(flood, &plan->passages, &cell);) {
        bool better = farthest ? flood->level > best_level || cell < *best : cell > *best;
        if (better && outer_sides(plan, cell)) {
            *best = cell;
            best_level = flood->level;
        }
        if (!mc_tick(job, 1))
            return false;
    }
    return true;
}

/* Takes the first of `sides` in the order north, west, east, south, or its reverse. */
static mc_position gap_beside(const mc_plan *plan, size_t cell, unsigned *sides, bool reversed)
{
    static const unsigned order[4] = {MC_NORTH, MC_WEST, MC_EAST, MC_SOUTH};
    unsigned place = reversed ? 3 : 0;
    while (!(*sides >> order[place] & 1))
        place = reversed ? place - 1 : place + 1;
    unsigned side = order[place];
    *sides ^= 1u << side;
    mc_position at = mc_square_of(plan, cell);
    return (mc_position){at.row + (side == MC_SOUTH) - (side == MC_NORTH),
                         at.col + (side == MC_EAST) - (side == MC_WEST)};
}

/* Finds the first piece with two places for a gap, and in it the cells for both. */
static bool choose_cells(mc_job *job, const mc_plan *plan, size_t *start, size_t *goal)
{
    size_t cells = plan->rows * plan->cols;
    mc_flood flood;
    if (!mc_flood_new(job, plan, &flood))
        return false;
    for (size_t first = 0; first < cells; first++) {
        if (!mc_pulse(job, first))
            return false;
        unsigned sides = outer_sides(plan, first);
        if (!sides || flood.seen[first] ||
            !mc_is_present(plan, first / plan->cols, first % plan->cols))
            continue;
        size_t other;
        if (!search_rim(job, plan, &flood, first, &other))
            return false;
        if (other == first && mc_count_ones(sides) < 2)
            continue;
        if (plan->recipe->entrances == MC_ENDS_FARTHEST &&
            !(mc_fill(job, flood.seen, 0, cells) && search_rim(job, plan, &flood, other, &first)))
            return false;
        *start = MC_MIN(first, other);
        *goal = MC_MAX(first, other);
        return true;
    }
    return mc_fail(job, MC_NO_ENTRANCES);
}

bool mc_choose_entrances(mc_job *job, const mc_plan *plan, mc_outcome *outcome)
{
    const mc_block *mark = job->blocks;
    size_t start = 0, goal = plan->rows * plan->cols - 1;
    bool needs_search = plan->recipe->mask || plan->recipe->entrances == MC_ENDS_FARTHEST;
    if (needs_search && !choose_cells(job, plan, &start, &goal))
        return false;
    mc_rewind(job, mark);
    unsigned sides = outer_sides(plan, start);
    outcome->start = gap_beside(plan, start, &sides, false);
    if (goal != start)
        sides = outer_sides(plan, goal);
    outcome->goal = gap_beside(plan, goal, &sides, true);
    return true;
}

/* Opens walls to make loops: a given number of them, or enough to remove dead ends. */
#include "shape.h"

/* The cell's exits that are allowed but closed. Each leads to its own piece, so it adds one loop.
 */
static unsigned walls_of(const mc_plan *plan, size_t row, size_t col)
{
    return mc_allowed_exits(plan, row, col) & ~mc_exits(&plan->passages, row, col);
}

bool mc_add_loops(mc_job *job, const mc_plan *plan, mc_outcome *outcome)
{
    uint64_t walls = 0, wanted = plan->recipe->loops;
    for (size_t row = 0; row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col++) {
            unsigned closed = walls_of(plan, row, col);
            walls += (closed >> MC_EAST & 1) + (closed >> MC_SOUTH & 1);
            if (!mc_tick(job, 1))
                return false;
        }
    }
    if (wanted > walls) {
        outcome->count = walls;
        return mc_fail(job, MC_TOO_MANY_LOOPS);
    }
    /* Each wall opens with probability wanted / walls left, so all sets of walls are as likely. */
    mc_rng rng = mc_stream(plan->key, MC_FOR_LOOPS);
    for (size_t row = 0; wanted && row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col++) {
            unsigned closed = walls_of(plan, row, col);
            for (unsigned direction = MC_EAST; direction <= MC_SOUTH; direction++) {
                if (closed >> direction & 1 && mc_below(&rng, walls--) < wanted) {
                    mc_open(&plan->passages, row, col, direction == MC_SOUTH);
                    wanted--;
                }
            }
            if (!mc_tick(job, 1))
                return false;
        }
    }
    return true;
}

static bool is_dead_end(const mc_plan *plan, size_t row, size_t col)
{
    unsigned exits = mc_exits(&plan->passages, row, col);
    return exits && !(exits & (exits - 1));
}

/* Lists the dead ends if `list` is not NULL. */
static bool count_dead_ends(mc_job *job, const mc_plan *plan, size_t *list, size_t *count)
{
    *count = 0;
    for (size_t row = 0, cell = 0; row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col++, cell++) {
            if (list)
                list[*count] = cell;
            *count += is_dead_end(plan, row, col);
            if (!mc_pulse(job, cell))
                return false;
        }
    }
    return true;
}

/* Opens one wall of a dead end. Returns how many dead ends that removes: at most `wanted`, where
 * there is a choice. */
static unsigned open_dead_end(const mc_plan *plan, mc_rng *rng, size_t cell, uint64_t wanted)
{
    size_t row = cell / plan->cols, col = cell % plan->cols;
    unsigned walls = walls_of(plan, row, col), to_dead_ends = 0;
    if (!walls || !is_dead_end(plan, row, col))
        return 0;
    for (unsigned direction = 0; direction < 4; direction++) {
        size_t neighbour = cell + mc_cell_step(plan->cols, direction);
        if (walls >> direction & 1 &&
            is_dead_end(plan, neighbour / plan->cols, neighbour % plan->cols))
            to_dead_ends |= 1u << direction;
    }
    unsigned preferred = wanted > 1 ? to_dead_ends : walls & ~to_dead_ends;
    unsigned choices = preferred ? preferred : walls;
    for (uint64_t skipped = mc_below(rng, mc_count_ones(choices)); skipped > 0; skipped--)
        choices &= choices - 1;
    unsigned direction = mc_lowest_one(choices);
    mc_open(&plan->passages, row - (direction == MC_NORTH), col - (direction == MC_WEST),
            direction % 2 == 0);
    return 1 + (to_dead_ends >> direction & 1);
}

bool mc_braid(mc_job *job, const mc_plan *plan)
{
    const mc_block *mark = job->blocks;
    size_t count, *dead_ends;
    if (!count_dead_ends(job, plan, NULL, &count) ||
        !(dead_ends = mc_alloc(job, (uint64_t)count + 1, sizeof *dead_ends)) ||
        !count_dead_ends(job, plan, dead_ends, &count))
        return false;
    /* count * share / 2**32, rounded, in two halves so that nothing overflows */
    uint64_t share = plan->recipe->braid, removed = 0;
    uint64_t wanted =
        ((uint64_t)count >> 32) * share + (((uint32_t)count * share + MC_WHOLE_SHARE / 2) >> 32);
    mc_rng rng = mc_stream(plan->key, MC_FOR_BRAID);
    for (size_t i = 0; i < count && removed < wanted; i++) {
        size_t cell = mc_deal(&rng, dead_ends, i, count);
        removed += open_dead_end(plan, &rng, cell, wanted - removed);
        if (!mc_pulse(job, i))
            return false;
    }
    mc_rewind(job, mark);
    return true;
}

/* The two ways to add loops: a number of them, and braid. */
#include "shape.h"

/* ---- Opens a given number of walls. Each is inside one piece, so it adds one loop ---- */

static mc_strip closed_walls(const mc_plan *plan, size_t row, size_t col)
{
    mc_strip allowed = mc_allowed_strip(plan, row, col),
             open = *mc_strip_at(&plan->passages, row, col);
    return (mc_strip){allowed.east & ~open.east, allowed.south & ~open.south};
}

typedef struct {
    mc_rng rng;
    uint64_t walls, wanted; /* both still to come */
} lottery;

/* Each wall opens with probability wanted / walls, so all sets of walls are as likely. */
MC_INLINE uint64_t draw_among(lottery *odds, uint64_t walls)
{
    uint64_t winners = 0;
    for (; walls; walls &= walls - 1) {
        if (MC_UNLIKELY(mc_below(&odds->rng, odds->walls--) < odds->wanted)) {
            winners |= walls & (0 - walls);
            odds->wanted--;
        }
    }
    return winners;
}

/* For 32 cells, each one's east wall and then its south wall. */
static uint64_t in_order(mc_strip walls, int first)
{
    return mc_space_out((uint32_t)(walls.east >> first)) |
           mc_space_out((uint32_t)(walls.south >> first)) << 1;
}

bool mc_add_loops(mc_job *job, const mc_plan *plan, mc_outcome *outcome)
{
    lottery odds = {mc_stream(plan->key, MC_FOR_LOOPS), 0, plan->recipe->loops};
    for (size_t row = 0; row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col += 64) {
            mc_strip closed = closed_walls(plan, row, col);
            odds.walls += mc_count_ones(closed.east) + mc_count_ones(closed.south);
            if (!mc_poll_after(job, 1))
                return false;
        }
    }
    if (odds.wanted > odds.walls) {
        outcome->count = odds.walls;
        return mc_fail(job, MC_TOO_MANY_LOOPS);
    }
    for (size_t row = 0; odds.wanted && row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col += 64) {
            mc_strip closed = closed_walls(plan, row, col),
                     *strip = mc_strip_at(&plan->passages, row, col);
            for (int first = 0; first < 64; first += 32) {
                uint64_t winners = draw_among(&odds, in_order(closed, first));
                if (winners) {
                    strip->east |= mc_even_bits(winners) << first;
                    strip->south |= mc_even_bits(winners >> 1) << first;
                }
            }
            if (!mc_poll_after(job, 64))
                return false;
        }
    }
    return true;
}

/* ---- Opens walls to remove a share of the dead ends ---- */

static bool is_dead_end(const mc_plan *plan, size_t row, size_t col)
{
    unsigned exits = mc_exits(&plan->passages, row, col);
    return exits && !(exits & (exits - 1));
}

/* Lists the dead ends if `list` is not NULL. */
static bool count_dead_ends(mc_job *job, const mc_plan *plan, size_t *list, size_t *count)
{
    *count = 0;
    for (size_t row = 0; row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col += 64) {
            uint64_t ends =
                mc_dead_ends_of(mc_strip_at(&plan->passages, row, col), plan->passages.stride);
            for (; list && ends; ends &= ends - 1)
                list[(*count)++] = row * plan->cols + col + mc_lowest_one(ends);
            *count += mc_count_ones(ends);
            if (!mc_poll_after(job, 16))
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
    unsigned walls = mc_allowed_exits(plan, row, col) & ~mc_exits(&plan->passages, row, col);
    unsigned to_dead_ends = 0;
    if (!walls || !is_dead_end(plan, row, col))
        return 0;
    for (unsigned rest = walls; rest; rest &= rest - 1) {
        unsigned way = mc_lowest_one(rest);
        to_dead_ends |=
            (unsigned)is_dead_end(plan, row + mc_rows_toward(way), col + mc_cols_toward(way))
            << way;
    }
    unsigned preferred = wanted > 1 ? to_dead_ends : walls & ~to_dead_ends;
    unsigned choices = preferred ? preferred : walls;
    for (uint64_t skipped = mc_below(rng, mc_count_ones(choices)); skipped > 0; skipped--)
        choices &= choices - 1;
    unsigned direction = mc_lowest_one(choices);
    mc_open(&plan->passages, row - (direction == MC_NORTH), col - (direction == MC_WEST),
            direction % 2 == 0);
    mc_record_passage(plan->record, cell, direction);
    return 1 + (to_dead_ends >> direction & 1);
}

bool mc_braid(mc_job *job, const mc_plan *plan)
{
    const mc_allocation *mark = job->allocations;
    size_t count, *dead_ends;
    if (!count_dead_ends(job, plan, NULL, &count) ||
        !(dead_ends = mc_alloc(job, count, sizeof *dead_ends)) ||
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
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    mc_rewind(job, mark);
    return true;
}

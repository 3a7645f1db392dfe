/* Opens a given number of walls. Each is inside one piece, so it adds one loop. */
#include "shape.h"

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

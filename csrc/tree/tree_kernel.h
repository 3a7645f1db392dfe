#include "../simd/primitives.h"
#include "plots.h"
#include "tree.h"

_Static_assert(MC_TOURS == 4, "the loops below name each tourist, to keep it in a register");

MC_STEP mc_tourist tour_step(const mc_tour_rules *rules, uint8_t *board, mc_tourist tourist,
                             int32_t *depths)
{
    size_t place = mc_place_of(tourist), rule = (size_t)(tourist & 0x300) + board[place];
    tourist += rules->moves[rule];
    board[place] = rules->marks[rule];
    if (depths)
        depths[place] = (int32_t)mc_depth_of(tourist);
    return mc_keep_scalar(tourist);
}

void MC_KERNEL(mc_tour_for_lows)(const mc_tour_rules *rules, uint8_t *board, mc_tourist *tourists,
                                 size_t count, mc_tourist *lows)
{
    mc_tourist a = tourists[0], b = tourists[1], c = tourists[2], d = tourists[3];
    mc_tourist low_a = lows[0], low_b = lows[1], low_c = lows[2], low_d = lows[3];
    for (; count > 0; count--) {
        a = tour_step(rules, board, a, NULL);
        b = tour_step(rules, board, b, NULL);
        c = tour_step(rules, board, c, NULL);
        d = tour_step(rules, board, d, NULL);
        low_a = mc_keep_scalar(MC_MIN(low_a, a));
        low_b = mc_keep_scalar(MC_MIN(low_b, b));
        low_c = mc_keep_scalar(MC_MIN(low_c, c));
        low_d = mc_keep_scalar(MC_MIN(low_d, d));
    }
    memcpy(tourists, (mc_tourist[]){a, b, c, d}, 4 * sizeof a);
    memcpy(lows, (mc_tourist[]){low_a, low_b, low_c, low_d}, 4 * sizeof a);
}

void MC_KERNEL(mc_tour_for_depths)(const mc_tour_rules *rules, uint8_t *board, mc_tourist *tourists,
                                   size_t count, int32_t *depths)
{
    mc_tourist a = tourists[0], b = tourists[1], c = tourists[2], d = tourists[3];
    for (; depths && count > 0; count--) {
        a = tour_step(rules, board, a, depths);
        b = tour_step(rules, board, b, depths);
        c = tour_step(rules, board, c, depths);
        d = tour_step(rules, board, d, depths);
    }
    memcpy(tourists, (mc_tourist[]){a, b, c, d}, 4 * sizeof a);
}

int32_t MC_KERNEL(mc_copy_depths)(const uint8_t *restrict cells, const int32_t *restrict depths,
                                  size_t count, int32_t *restrict copy)
{
    int32_t largest = -1;
    for (size_t i = 0; i < count; i++) {
        int32_t depth = copy[i] = depths[i] | ((cells[i] / MC_TOURED & 1) - 1);
        largest = MC_MAX(largest, depth);
    }
    return largest;
}

size_t MC_KERNEL(mc_count_surplus)(const mc_passages *part, const uint8_t *board, size_t stride)
{
    size_t surplus = 0;
    for (size_t row = 0; row < part->rows; row++, board += stride) {
        for (size_t col = 0; col < part->cols; col += 64) {
            const mc_strip *strip = mc_strip_at(part, row, col);
            surplus += count_ones(strip->east) + count_ones(strip->south);
            surplus -= count_ones(
                board_bits(board + col, part->cols - col, (int)mc_lowest_one(MC_TOURED)));
        }
    }
    return surplus;
}

/* A passage is one step nearer than its cell if it leads toward the source, else one farther. */
MC_STEP int32_t beside(int32_t cell, int32_t own, int32_t way)
{
    int32_t toward = (cell >> MC_LAST_EXIT_SHIFT & 3) == way,
            is_reached = cell >> way & cell >> 4 & 1;
    return (int32_t)((uint32_t)own + 1 - 2 * (uint32_t)toward) | (is_reached - 1);
}

void MC_KERNEL(mc_spread_steps)(const uint8_t *restrict cells, const int32_t *restrict steps,
                                size_t count, int32_t extra, int32_t *restrict line,
                                int32_t *restrict below)
{
    _Static_assert(MC_TOURED == 1 << 4, "the shifts here find it");
    for (size_t i = 0; i < count; i++) {
        int32_t cell = cells[i], own = (int32_t)(2 * (uint32_t)steps[i] + (uint32_t)extra);
        line[2 * i] = own | ((cell >> 4 & 1) - 1);
        line[2 * i + 1] = beside(cell, own, MC_EAST);
        below[2 * i] = beside(cell, own, MC_SOUTH);
        below[2 * i + 1] = -1;
    }
}

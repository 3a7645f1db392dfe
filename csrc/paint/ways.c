/* A route as the way of each step: finding those, following them, and drawing them at any scale. */
#include "paint.h"

void mc_ways_between(const int32_t *positions, size_t count, uint8_t *ways)
{
    static const uint8_t by_offset[3][3] = {
        {7, MC_NORTH, 4}, {MC_WEST, 8, MC_EAST}, {6, MC_SOUTH, 5}};
    for (size_t i = 0; i + 1 < count; i++, positions += 2) {
        /* They wrap, so the low halves of 64-bit positions will do. */
        uint32_t down = (uint32_t)positions[2] - (uint32_t)positions[0] + 1;
        uint32_t right = (uint32_t)positions[3] - (uint32_t)positions[1] + 1;
        ways[i] = down < 3 && right < 3 ? by_offset[down][right] : 8;
    }
}

static bool is_open(const mc_grid *grid, const uint8_t *squares, uint64_t row, uint64_t col)
{
    return row < grid->rows && col < grid->cols && !squares[row * grid->cols + col];
}

size_t mc_find_bad_position(const mc_grid *first, size_t stride, const int32_t *positions,
                            size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!is_open(first, first->squares + i * stride, (uint64_t)(int64_t)positions[2 * i],
                     (uint64_t)(int64_t)positions[2 * i + 1]))
            return i;
    return count;
}

MC_INLINE mc_position take_way(mc_position at, uint8_t way)
{
    static const int8_t downs[8] = {-1, 0, 1, 0, -1, 1, 1, -1},
                        rights[8] = {0, 1, 0, -1, 1, 1, -1, -1};
    return (mc_position){at.row + (uint64_t)downs[way % 8], at.col + (uint64_t)rights[way % 8]};
}

void mc_take_ways(mc_position *at, const uint8_t *ways, size_t count, void *pairs, bool are_wide)
{
    mc_position square = *at;
    for (size_t i = 0; i < count; i++) {
        square = take_way(square, ways[i]);
        if (pairs && are_wide)
            memcpy((mc_position *)pairs + i, &square, sizeof square);
        else if (pairs)
            memcpy((int32_t *)pairs + 2 * i, (int32_t[]){(int32_t)square.row, (int32_t)square.col},
                   8);
    }
    *at = square;
}

void mc_measure_stretches(mc_position *at, const uint8_t *ways, size_t count, mc_stretch *stretches)
{
    for (size_t first = 0; first < count; first += MC_STRETCH_STEPS) {
        mc_position offset = {0, 0};
        int64_t top = 0, right = 0, bottom = 0, left = 0;
        for (size_t i = first; i < MC_MIN(count, first + MC_STRETCH_STEPS); i++) {
            offset = take_way(offset, ways[i]);
            top = MC_MIN(top, (int64_t)offset.row);
            bottom = MC_MAX(bottom, (int64_t)offset.row);
            left = MC_MIN(left, (int64_t)offset.col);
            right = MC_MAX(right, (int64_t)offset.col);
        }
        *stretches++ =
            (mc_stretch){*at, {(uint16_t)-top, (uint16_t)right, (uint16_t)bottom, (uint16_t)-left}};
        *at = (mc_position){at->row + offset.row, at->col + offset.col};
    }
}

void mc_mark_stretches(const uint8_t *ways, size_t count, const mc_stretch *stretches,
                       const mc_overview *given)
{
    const mc_overview view = *given;
    for (size_t first = 0; first < count; first += MC_STRETCH_STEPS, stretches++) {
        mc_position at = stretches->first;
        const uint16_t *reach = stretches->reach;
        if (at.row + reach[MC_SOUTH] < view.top || at.col + reach[MC_EAST] < view.left ||
            at.row - reach[MC_NORTH] >= view.top + view.rows * view.step ||
            at.col - reach[MC_WEST] >= view.left + view.cols * view.step)
            continue;
        mc_mark_square(&view, at);
        uint64_t extent =
            (uint64_t)MC_MAX(reach[MC_NORTH] + reach[MC_SOUTH], reach[MC_EAST] + reach[MC_WEST]);
        for (size_t i = first; extent >= view.step && i < MC_MIN(count, first + MC_STRETCH_STEPS);
             i++)
            mc_mark_square(&view, at = take_way(at, ways[i]));
    }
}

void mc_mark_positions(const int32_t *positions, size_t count, const mc_overview *view)
{
    for (size_t i = 0; i < count; i++, positions += 2)
        mc_mark_square(view, (mc_position){(uint64_t)positions[0], (uint64_t)positions[1]});
}

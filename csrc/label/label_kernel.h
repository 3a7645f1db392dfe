#include "../simd/primitives.h"
#include "labels.h"

void MC_KERNEL(mc_policy_of_row)(const int32_t *above, const int32_t *row, const int32_t *below,
                                 size_t count, uint8_t *restrict policy)
{
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
        int32_t nearer = row[i] > 0 ? row[i] - 1 : INT32_MIN;
        policy[i] = (uint8_t)((above[i] == nearer) << MC_NORTH | (row[i + 1] == nearer) << MC_EAST |
                              (below[i] == nearer) << MC_SOUTH | (row[i - 1] == nearer) << MC_WEST);
    }
}

/* A cell's parent is the neighbour that the walk left in its direction. */
MC_STEP void adopt_sixteen(const uint8_t *restrict cells, uint32_t first,
                           uint32_t *restrict parents)
{
    MC_KEEP_LOOP
    for (ptrdiff_t i = 0; i < 16; i++) {
        int east = cells[i + 1] >> (4 + MC_WEST) & 1, west = cells[i - 1] >> (4 + MC_EAST) & 1;
        int south = cells[i + MC_LANE_STRIDE] >> (4 + MC_NORTH) & 1,
            north = cells[i - MC_LANE_STRIDE] >> (4 + MC_SOUTH) & 1;
        int offset = (int16_t)(east - west + (south - north) * MC_LANE_STRIDE);
        parents[i] = first + (uint32_t)i + (uint32_t)offset;
    }
}

void MC_KERNEL(mc_adopt_lane)(const mc_grove *grove, size_t maze, const uint8_t *board)
{
    const mc_grove own = *grove;
    uint32_t first = mc_place_in(&own, maze, 0, 0);
    for (size_t row = 0; row < own.area; row += MC_LANE_STRIDE)
        for (size_t at = row; at < row + own.cols; at += 16)
            adopt_sixteen(board + at, first + (uint32_t)at, own.parents + first + at);
}

/* A depth and a place, each of 16 bits, make a key that is largest for the one that is wanted. */
uint32_t MC_KERNEL(mc_find_deepest)(const mc_grove *grove, size_t maze)
{
    const int32_t *depths = grove->depths + maze * grove->area;
    uint32_t keys[8] = {0}, best = 0;
    for (size_t row = 0; row < grove->area; row += grove->stride) {
        for (size_t at = row; at < row + grove->cols; at += 8) {
            MC_KEEP_LOOP
            for (size_t i = 0; i < 8; i++) {
                uint32_t key =
                    (uint32_t)depths[at + i] << 16 | (UINT16_MAX - (uint32_t)at - (uint32_t)i);
                keys[i] = MC_MAX(keys[i], key);
            }
        }
    }
    for (size_t i = 0; i < 8; i++)
        best = MC_MAX(best, keys[i]);
    return UINT16_MAX - (best & UINT16_MAX);
}

/* A cell is twice its depth from the goal, and a passage is the sum of its two cells' depths. */
MC_STEP void spread_row(const mc_strip *strips, const int32_t *restrict depths, size_t beyond,
                        size_t first, size_t count, int32_t extra, int32_t *restrict line)
{
    static const int32_t own_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    for (size_t col = first; col < count; col += 8, depths += 8, line += 16) {
        int32_t open =
            (int32_t)((beyond == 1 ? strips[col / 64].east : strips[col / 64].south) >> col % 64 &
                      0xFF);
        MC_KEEP_LOOP
        for (size_t i = 0; i < 8; i++) {
            int32_t passage =
                (depths[i] + depths[i + beyond] + extra) | -((open & own_bits[i]) == 0);
            line[2 * i] = beyond == 1 ? 2 * depths[i] + extra : passage;
            line[2 * i + 1] = beyond == 1 ? passage : -1;
        }
    }
}

/* A row is written in whole groups of cells, and the next row covers what overran. */
void MC_KERNEL(mc_spread_depths)(const mc_recipe *recipe, const mc_passages *maze,
                                 const int32_t *depths, size_t stride, int32_t *distances)
{
    const mc_passages from = *maze;
    size_t border = recipe->border, count = (from.cols + 7) / 8 * 8;
    size_t rows = (size_t)mc_squares_along(from.rows, border),
           cols = (size_t)mc_squares_along(from.cols, border);
    int32_t extra = recipe->entrances != MC_ENDS_NONE, *end = distances + rows * cols;
    if (border)
        memset(distances, 0xFF, cols * sizeof *distances);
    for (size_t row = 0; row + border < rows; row++) {
        int32_t *line = distances + (row + border) * cols + border;
        size_t whole = (size_t)(end - line) < 2 * count ? count - 8 : count;
        const mc_strip *strips = mc_strip_at(&from, row / 2, 0);
        const int32_t *own = depths + row / 2 * stride;
        *(line - border) = -1;
        if (row % 2)
            spread_row(strips, own, stride, 0, whole, extra, line);
        else
            spread_row(strips, own, 1, 0, whole, extra, line);
        if (whole < count) {
            int32_t last[16];
            spread_row(strips, own + whole, row % 2 ? stride : 1, whole, count, extra, last);
            memcpy(line + 2 * whole, last, (cols - border - 2 * whole) * sizeof *line);
        }
    }
}

/* Routes and other marks on a grid, and the moves along a route. */
#include "../grid/passages.h"
#include "paint.h"

size_t mc_note_route(const mc_grid *grid, const int32_t *positions, size_t count, uint8_t *bits)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t row = (uint64_t)(int64_t)positions[2 * i],
                 col = (uint64_t)(int64_t)positions[2 * i + 1];
        size_t at = (size_t)(row * grid->cols + col);
        if (row >= grid->rows || col >= grid->cols || grid->squares[at])
            return i;
        bits[at / 8] |= (uint8_t)(1 << at % 8);
    }
    return count;
}

void mc_paint_route(const uint8_t *bits, size_t first, size_t count, uint8_t mark, uint8_t *squares)
{
    for (size_t at = first, end = first + count; at < end;) {
        bool is_whole = at % 8 == 0 && end - at >= 64;
        uint64_t word = is_whole ? mc_load_word(bits + at / 8) : bits[at / 8] >> at % 8 & 1;
        for (; word; word &= word - 1)
            squares[at - first + mc_lowest_one(word)] = mark;
        at += is_whole ? 64 : 1;
    }
}

void mc_paint_marked(const uint8_t *restrict route, size_t count, uint8_t mark,
                     uint8_t *restrict squares)
{
    for (size_t i = 0; i < count; i++)
        squares[i] = route[i] ? mark : squares[i];
}

void mc_paint_outside(const mc_grid *grid, mc_position lattice, size_t top, size_t rows,
                      uint8_t mark, uint8_t *band)
{
    size_t cols = (size_t)grid->cols;
    for (size_t row = top; row < top + rows; row++, band += cols) {
        /* A line between cells is beside two lines of them, or one at the grid's edge. */
        size_t is_between = (row + lattice.row) % 2;
        size_t first = row >= is_between ? row - is_between : row + 1;
        size_t last = row + is_between < grid->rows ? row + is_between : first;
        MC_ASSERT(first < grid->rows);
        const uint8_t *above = grid->squares + first * cols, *below = grid->squares + last * cols;
        bool was_solid = true;
        size_t col = (size_t)lattice.col;
        for (; col < cols; col += 2) {
            bool is_solid = above[col] && below[col];
            if (is_solid && was_solid && col > 0 && band[col - 1] == 1)
                band[col - 1] = mark;
            band[col] = is_solid && band[col] == 1 ? mark : band[col];
            was_solid = is_solid;
        }
        if (was_solid && col == cols && band[col - 1] == 1)
            band[col - 1] = mark;
    }
}

void mc_paint_positions(const int32_t *positions, size_t count, size_t cols, uint8_t mark,
                        uint8_t *squares)
{
    for (size_t i = 0; i < count; i++)
        squares[(size_t)positions[2 * i] * cols + (size_t)positions[2 * i + 1]] = mark;
}

int32_t mc_largest(const int32_t *numbers, size_t count)
{
    int32_t largest = INT32_MIN;
    for (size_t i = 0; i < count; i++)
        largest = MC_MAX(largest, numbers[i]);
    return largest;
}

/* The shade is distance * shades / (farthest + 1), rounded down. The half keeps every quotient far
 * enough from a whole number for a double to round it rightly. */
void mc_paint_heat(const int32_t *restrict distances, size_t count, int32_t farthest,
                   uint8_t first_shade, uint8_t *restrict squares)
{
    double shades = 256 - first_shade, part = 1 / (farthest + 1.0);
    for (size_t i = 0; i < count; i++) {
        int32_t is_reached = -(distances[i] >= 0);
        int32_t shade = first_shade + (int32_t)((distances[i] * shades + 0.5) * part);
        squares[i] |= (uint8_t)(shade & is_reached);
    }
}

void mc_copy_rows(const mc_grid *band, size_t stride, uint8_t *squares)
{
    for (size_t row = 0; row < band->rows; row++)
        memcpy(squares + row * stride, band->squares + row * band->cols, (size_t)band->cols);
}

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

size_t mc_follow_ways(const mc_grid *grid, mc_position *at, const uint8_t *ways, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        mc_position next = mc_beside(*at, ways[i]);
        if (ways[i] >= MC_NO_DIRECTION || !is_open(grid, grid->squares, next.row, next.col))
            return i;
        *at = next;
    }
    return count;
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

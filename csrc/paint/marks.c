/* Routes and other marks on a grid. */
#include "../grid/passages.h"
#include "paint.h"

size_t mc_note_route(const mc_squares *grid, const int32_t *positions, size_t count, uint8_t *bits)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t row = (uint64_t)(int64_t)positions[2 * i],
                 col = (uint64_t)(int64_t)positions[2 * i + 1];
        size_t at = (size_t)(row * grid->cols + col);
        if (row >= grid->rows || col >= grid->cols || mc_square_at(grid, row, col))
            return i;
        if (bits)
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

void mc_paint_outside(const mc_squares *grid, mc_position lattice, size_t top, size_t rows,
                      uint8_t mark, uint8_t *band)
{
    size_t cols = (size_t)grid->cols;
    for (size_t row = top; row < top + rows; row++, band += cols) {
        /* A line between cells is beside two lines of them, or one at the grid's edge. */
        size_t is_between = (row + lattice.row) % 2;
        size_t first = row >= is_between ? row - is_between : row + 1;
        size_t last = row + is_between < grid->rows ? row + is_between : first;
        MC_ASSERT(first < grid->rows);
        bool was_solid = true;
        size_t col = (size_t)lattice.col;
        for (; col < cols; col += 2) {
            bool is_solid = mc_square_at(grid, first, col) && mc_square_at(grid, last, col);
            if (is_solid && was_solid && col > 0 && band[col - 1] == 1)
                band[col - 1] = mark;
            band[col] = is_solid && band[col] == 1 ? mark : band[col];
            was_solid = is_solid;
        }
        if (was_solid && col == cols && band[col - 1] == 1)
            band[col - 1] = mark;
    }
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
        squares[i] = (uint8_t)((shade & is_reached) | (squares[i] & ~is_reached));
    }
}

void mc_copy_rows(const mc_grid *band, size_t stride, uint8_t *squares)
{
    for (size_t row = 0; row < band->rows; row++)
        memcpy(squares + row * stride, band->squares + row * band->cols, (size_t)band->cols);
}

void mc_sample_squares(const mc_squares *grid, const mc_overview *view)
{
    uint8_t *pixel = view->pixels;
    for (uint64_t y = 0; y < view->rows; y++) {
        uint64_t below = MC_MIN(view->top + y * view->step + view->step / 2, grid->rows - 1);
        uint64_t above = below - (below > 0);
        for (uint64_t x = 0; x < view->cols; x++) {
            uint64_t right = MC_MIN(view->left + x * view->step + view->step / 2, grid->cols - 1);
            uint64_t left = right - (right > 0);
            int walls = mc_square_at(grid, above, left) + mc_square_at(grid, above, right) +
                        mc_square_at(grid, below, left) + mc_square_at(grid, below, right);
            *pixel++ = walls == 0 ? 0 : walls == 4 ? 1 : view->mark;
        }
    }
}

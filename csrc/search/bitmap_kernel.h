/* `narrow` is a constant in each step here, so a narrow grid's planes stay in registers. */
#include "../simd/primitives.h"
#include "bitmap.h"

enum { MOST_QUADS = MC_BITMAP_SIDE / 4 };

MC_STEP int quads_in(bool narrow)
{
    return narrow ? MC_NARROW_SIDE / 8 : MOST_QUADS;
}

MC_STEP quad quad_of(const mc_plane *plane, int k)
{
    return q_load(plane->wide + 4 * k);
}

MC_STEP void set_quad(mc_plane *plane, int k, quad q)
{
    q_store(plane->wide + 4 * k, q);
}

bool MC_KERNEL(mc_read_bitmap)(const mc_squares *grid, mc_bitmap *bitmap)
{
    size_t rows = (size_t)grid->rows, cols = (size_t)grid->cols, stride = mc_stride_of(grid);
    mc_begin_bitmap(bitmap, rows, cols);
    /* The copy has room for the last row to be read as a whole group. */
    uint8_t squares[MC_BITMAP_SIDE * MC_BITMAP_SIDE + 64], seen = 0;
    if (grid->packed)
        for (size_t row = 0; row < rows; row++)
            MC_CALL(mc_unpack_row)(grid->squares + row * stride, cols, squares + row * cols);
    else
        memcpy(squares, grid->squares, rows * cols);
    memset(squares + rows * cols, 0, 64);
    for (size_t at = 0; at < (rows * cols + 31) / 32 * 32; at++)
        seen |= squares[at];
    for (size_t row = 0; row < rows; row++)
        mc_set_plane_row(&bitmap->open, bitmap->narrow, row,
                         board_bits(squares + row * cols, cols, 0) ^ mc_low_bits(cols));
    return seen <= 1;
}

/* For each square of quad k, what is above it in the plane. */
MC_STEP quad above_in(const quad *plane, int k, bool narrow)
{
    return k ? plane[k - 1] : q_later(plane[quads_in(narrow) - 1], narrow);
}

MC_STEP quad below_in(const quad *plane, int k, bool narrow)
{
    return k + 1 < quads_in(narrow) ? plane[k + 1] : q_earlier(plane[0], narrow);
}

MC_STEP void next_layer(const quad *layer, quad *next, quad *unseen, bool narrow)
{
    for (int k = 0; k < quads_in(narrow); k++) {
        quad beside = q_or(q_or(q_left(layer[k], narrow), q_right(layer[k], narrow)),
                           q_or(above_in(layer, k, narrow), below_in(layer, k, narrow)));
        next[k] = q_and(beside, unseen[k]);
        unseen[k] = q_without(unseen[k], beside);
    }
}

/* Only one digit of a Gray code changes from each number to the next. So each pair of layers flips
 * one plane, for all the squares that are farther still. */
MC_STEP void spread_wave(const mc_bitmap *bitmap, const mc_position *target, mc_wave *wave,
                         bool narrow)
{
    quad even[MOST_QUADS], odd[MOST_QUADS], unseen[MOST_QUADS], any;
    mc_clear_plane(&wave->seen, narrow);
    mc_set_plane_row(&wave->seen, narrow, (size_t)wave->source.row,
                     (uint64_t)1 << wave->source.col);
    for (int k = 0; k < quads_in(narrow); k++)
        unseen[k] = q_without(quad_of(&bitmap->open, k), even[k] = quad_of(&wave->seen, k));
    size_t half = 0, digit_count = 0;
    do {
        mc_plane *digit = &wave->digits[mc_lowest_one(++half)];
        next_layer(even, odd, unseen, narrow);
        if (half >> digit_count)
            mc_clear_plane(&wave->digits[digit_count++], narrow);
        for (int k = 0; k < quads_in(narrow); k++)
            set_quad(digit, k, q_xor(quad_of(digit, k), unseen[k]));
        next_layer(odd, even, unseen, narrow);
        any = even[0];
        for (int k = 1; k < quads_in(narrow); k++)
            any = q_or(any, even[k]);
        for (int k = 0; target && k < quads_in(narrow); k++)
            set_quad(&wave->seen, k, unseen[k]);
    } while (!q_is_zero(any) && (!target || mc_plane_has(&wave->seen, narrow, *target)));

    for (int k = 0; k < quads_in(narrow); k++) {
        set_quad(&wave->seen, k, q_without(quad_of(&bitmap->open, k), unseen[k]));
        for (size_t i = digit_count - 1; i > 0; i--)
            set_quad(&wave->digits[i - 1], k,
                     q_xor(quad_of(&wave->digits[i - 1], k), quad_of(&wave->digits[i], k)));
    }
    wave->digit_count = digit_count;
    wave->most_steps = 2 * half;
}

void MC_KERNEL(mc_spread_wave)(const mc_bitmap *bitmap, mc_position source,
                               const mc_position *target, mc_wave *wave)
{
    wave->bitmap = bitmap;
    wave->source = source;
    if (!bitmap->narrow)
        spread_wave(bitmap, target, wave, false);
    else if (target)
        spread_wave(bitmap, target, wave, true);
    else
        spread_wave(bitmap, NULL, wave, true);
}

/* A square's neighbours are one step nearer or one farther, and those two differ in the lowest
 * digit of half the steps. */
void MC_KERNEL(mc_follow_wave)(const mc_wave *wave, mc_position from, size_t steps, mc_ties ties,
                               uint8_t *ways)
{
    uint64_t with_digit[2][MC_BITMAP_SIDE + 2];
    size_t rows = wave->bitmap->rows, row = (size_t)from.row + 1, col = (size_t)from.col;
    for (size_t i = 0; i < rows; i++) {
        uint64_t seen = mc_plane_row(&wave->seen, wave->bitmap->narrow, i),
                 digit = mc_plane_row(wave->digits, wave->bitmap->narrow, i);
        with_digit[0][i + 1] = seen & ~digit;
        with_digit[1][i + 1] = seen & digit;
    }
    with_digit[0][0] = with_digit[1][0] = with_digit[0][rows + 1] = with_digit[1][rows + 1] = 0;
    /* For each set of directions, the preferred one and what it adds to the row and the column. */
    int8_t downs[16], rights[16];
    for (unsigned set = 0; set < 16; set++) {
        downs[set] = (int8_t)mc_rows_toward(mc_preferred(ties, set));
        rights[set] = (int8_t)mc_cols_toward(mc_preferred(ties, set));
    }
    while (steps-- > 0) {
        const uint64_t *rows_near = with_digit[steps / 2 % 2] + row;
        size_t nearer = (size_t)(((rows_near[-1] >> col & 1) << MC_NORTH |
                                  (*rows_near >> 1 >> col & 1) << MC_EAST) |
                                 ((rows_near[1] >> col & 1) << MC_SOUTH |
                                  (*rows_near << 1 >> col & 1) << MC_WEST));
        MC_ASSERT(nearer);
        *ways++ = (uint8_t)mc_preferred(ties, (unsigned)nearer);
        row += (size_t)downs[nearer];
        col += (size_t)rights[nearer];
    }
}

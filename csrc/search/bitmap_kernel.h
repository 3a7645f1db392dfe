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
    for (int k = 0; k < quads_in(narrow); k++)
        set_quad(&wave->seen, k, q_all(0));
    mc_set_plane_row(&wave->seen, narrow, (size_t)wave->source.row,
                     (uint64_t)1 << wave->source.col);
    for (int k = 0; k < quads_in(narrow); k++)
        unseen[k] = q_without(quad_of(&bitmap->open, k), even[k] = quad_of(&wave->seen, k));
    size_t half = 0, digit_count = 0;
    do {
        mc_plane *digit = &wave->digits[mc_lowest_one(++half)];
        next_layer(even, odd, unseen, narrow);
        bool is_new = half >> digit_count;
        digit_count += is_new;
        for (int k = 0; k < quads_in(narrow); k++)
            set_quad(digit, k, is_new ? unseen[k] : q_xor(quad_of(digit, k), unseen[k]));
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
    size_t downs[16], rights[16];
    for (unsigned set = 0; set < 16; set++) {
        downs[set] = mc_rows_toward(mc_preferred(ties, set));
        rights[set] = mc_cols_toward(mc_preferred(ties, set));
    }
    while (steps-- > 0) {
        const uint64_t *rows_near = with_digit[steps / 2 % 2] + row;
        size_t nearer = (size_t)(((rows_near[-1] >> col & 1) << MC_NORTH |
                                  (*rows_near >> 1 >> col & 1) << MC_EAST) |
                                 ((rows_near[1] >> col & 1) << MC_SOUTH |
                                  (*rows_near << 1 >> col & 1) << MC_WEST));
        MC_ASSERT(nearer);
        *ways++ = (uint8_t)mc_preferred(ties, (unsigned)nearer);
        row += downs[nearer];
        col += rights[nearer];
    }
}

void MC_KERNEL(mc_write_bitmap)(const mc_bitmap *bitmap, uint8_t *squares)
{
    uint8_t all[MC_BITMAP_SIDE * MC_BITMAP_SIDE + 64];
    for (size_t row = 0; row < bitmap->rows; row++)
        for (size_t col = 0; col < bitmap->cols; col += 32)
            bytes_of((uint32_t)(~mc_plane_row(&bitmap->open, bitmap->narrow, row) >> col), 1,
                     all + row * bitmap->cols + col);
    memcpy(squares, all, bitmap->rows * bitmap->cols);
}

/* The squares of a row that are an odd number of steps from the source. */
MC_STEP uint64_t odd_squares(const mc_wave *wave, size_t row)
{
    return (uint64_t)0x5555555555555555 << (1 + row + wave->source.row + wave->source.col) % 2;
}

void MC_KERNEL(mc_spell_wave)(const mc_wave *wave, int32_t *distances)
{
    size_t cols = wave->bitmap->cols;
    bool narrow = wave->bitmap->narrow;
    for (size_t row = 0; row < wave->bitmap->rows; row++) {
        for (size_t col = 0; col < cols; col += 32) {
            uint32_t bits[1 + MC_MOST_DIGITS] = {(uint32_t)odd_squares(wave, row)};
            for (size_t k = 0; k < wave->digit_count; k++)
                bits[k + 1] = (uint32_t)(mc_plane_row(&wave->digits[k], narrow, row) >> col);
            uint8_t nibbles[3][32], unseen[32];
            for (int k = 0; k < 3; k++)
                nibbles_of(bits + 4 * k, nibbles[k]);
            bytes_of((uint32_t)(~mc_plane_row(&wave->seen, narrow, row) >> col), 0xFF, unseen);
            int32_t steps[32];
            for (int k = 0; k < 32; k++)
                steps[k] = (int16_t)(nibbles[0][k] | nibbles[1][k] << 4 | nibbles[2][k] << 8) |
                           (int8_t)unseen[k];
            memcpy(distances + row * cols + col, steps,
                   MC_MIN(cols - col, (size_t)32) * sizeof *steps);
        }
    }
}

/* ---- Choosing ends ---- */

MC_STEP void find_joined(const mc_bitmap *bitmap, const mc_plane *sites, bool dead_ends,
                         mc_plane *joined, bool narrow)
{
    quad open[MOST_QUADS];
    for (int k = 0; k < quads_in(narrow); k++)
        open[k] = quad_of(&bitmap->open, k);
    for (int k = 0; k < quads_in(narrow); k++) {
        quad west = q_left(open[k], narrow), east = q_right(open[k], narrow);
        quad north = above_in(open, k, narrow), south = below_in(open, k, narrow);
        quad level = q_or(west, east), upright = q_or(north, south);
        quad exactly_one =
            q_without(q_xor(level, upright), q_or(q_and(west, east), q_and(north, south)));
        set_quad(joined, k,
                 q_and(q_and(open[k], quad_of(sites, k)),
                       dead_ends ? exactly_one : q_or(level, upright)));
    }
}

void MC_KERNEL(mc_find_joined)(const mc_bitmap *bitmap, const mc_plane *sites, bool dead_ends,
                               mc_plane *joined)
{
    if (bitmap->narrow)
        find_joined(bitmap, sites, dead_ends, joined, true);
    else
        find_joined(bitmap, sites, dead_ends, joined, false);
}

MC_STEP size_t count_in_both(const mc_plane *a, const mc_plane *b, bool narrow)
{
    size_t count = 0;
    for (int k = 0; k < 4 * quads_in(narrow); k++)
        count += count_ones(a->wide[k] & b->wide[k]);
    return count;
}

/* A search by halves has no branch to mispredict. */
MC_STEP unsigned nth_square(uint64_t bits, size_t rank, bool narrow)
{
    unsigned col = 0;
    for (unsigned half = narrow ? 16 : 32; half > 0; half /= 2) {
        unsigned before = count_ones(bits >> col & mc_low_bits(half)),
                 is_later = 0u - (rank >= before);
        rank -= before & is_later;
        col += half & is_later;
    }
    return col;
}

MC_STEP bool take_square(mc_plane *from, const mc_plane *within, mc_rng *rng, bool last,
                         mc_position *square, bool narrow)
{
    size_t count = count_in_both(from, within, narrow);
    if (count == 0)
        return false;
    size_t rank = rng ? (size_t)mc_below(rng, count) : last ? count - 1 : 0, row = 0;
    uint64_t bits;
    for (; rank >=
           count_ones(bits = mc_plane_row(from, narrow, row) & mc_plane_row(within, narrow, row));
         row++)
        rank -= count_ones(bits);
    *square = (mc_position){row, nth_square(bits, rank, narrow)};
    mc_set_plane_row(from, narrow, row,
                     mc_plane_row(from, narrow, row) ^ (uint64_t)1 << square->col);
    return true;
}

bool MC_KERNEL(mc_take_square)(mc_plane *from, const mc_plane *within, bool narrow, mc_rng *rng,
                               bool last, mc_position *square)
{
    return narrow ? take_square(from, within, rng, last, square, true)
                  : take_square(from, within, rng, last, square, false);
}

/* The first of the farthest squares. Each digit, from the highest, keeps those that have it, if any
 * does. */
MC_STEP mc_position farthest_in(const mc_wave *wave)
{
    bool narrow = wave->bitmap->narrow;
    mc_plane best = wave->seen;
    for (size_t i = wave->digit_count; i-- > 0;) {
        quad any = q_and(quad_of(&best, 0), quad_of(&wave->digits[i], 0));
        for (int k = 1; k < quads_in(narrow); k++)
            any = q_or(any, q_and(quad_of(&best, k), quad_of(&wave->digits[i], k)));
        for (int k = 0; !q_is_zero(any) && k < quads_in(narrow); k++)
            set_quad(&best, k, q_and(quad_of(&best, k), quad_of(&wave->digits[i], k)));
    }
    mc_position first_even = wave->source;
    for (size_t row = 0, has_even = false; row < wave->bitmap->rows; row++) {
        uint64_t bits = mc_plane_row(&best, narrow, row);
        if (bits & odd_squares(wave, row))
            return (mc_position){row, mc_lowest_one(bits & odd_squares(wave, row))};
        if (bits && !has_even++)
            first_even = (mc_position){row, mc_lowest_one(bits)};
    }
    return first_even;
}

bool MC_KERNEL(mc_sweep_bitmap)(const mc_bitmap *bitmap, mc_pair *pair)
{
    bool narrow = bitmap->narrow;
    mc_plane left = bitmap->open;
    mc_position first;
    if (!MC_CALL(mc_take_square)(&left, &left, narrow, NULL, false, &first))
        return false;
    /* A square with no neighbour wins only if all are so. */
    *pair = (mc_pair){first, first, 0};
    MC_CALL(mc_find_joined)(bitmap, &bitmap->open, false, &left);
    while (count_in_both(&left, &left, narrow) > pair->steps + 1) {
        mc_wave wave;
        MC_CALL(mc_take_square)(&left, &left, narrow, NULL, false, &first);
        MC_CALL(mc_spread_wave)(bitmap, first, NULL, &wave);
        for (int k = 0; k < quads_in(narrow); k++)
            set_quad(&left, k, q_without(quad_of(&left, k), quad_of(&wave.seen, k)));
        if (count_in_both(&wave.seen, &wave.seen, narrow) <= pair->steps + 1)
            continue;
        mc_position one = farthest_in(&wave);
        MC_CALL(mc_spread_wave)(bitmap, one, NULL, &wave);
        mc_position other = farthest_in(&wave);
        uint64_t steps = (uint64_t)mc_steps_in_wave(&wave, other);
        if (steps > pair->steps)
            *pair = mc_comes_before(one, other) ? (mc_pair){one, other, steps}
                                                : (mc_pair){other, one, steps};
    }
    return true;
}

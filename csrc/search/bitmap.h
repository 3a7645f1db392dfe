/* Breadth-first search on bits, for a grid of up to 64 squares a side.
 *
 * A whole layer is a few shifts of the layer before it. A plane has a bit for each square, in quads
 * that each take every fourth row, or every sixteenth. So a step down is just the next quad, and
 * only the first and the last have to move between lanes. */
#ifndef MC_BITMAP_H
#define MC_BITMAP_H

#include "../base/rng.h"
#include "../grid/reading.h"

enum {
    MC_BITMAP_SIDE = 64,
    MC_NARROW_SIDE = 32,
    MC_MOST_DIGITS = 11 /* no route fills a whole bitmap */
};

typedef union {
    uint32_t narrow[MC_NARROW_SIDE];
    uint64_t wide[MC_BITMAP_SIDE];
} mc_plane;

typedef struct {
    mc_plane open; /* zero beyond the grid */
    size_t rows, cols;
    bool narrow; /* whether both sides fit MC_NARROW_SIDE */
} mc_bitmap;

MC_INLINE bool mc_fits_a_bitmap(uint64_t rows, uint64_t cols)
{
    return MC_MAX(rows, cols) <= MC_BITMAP_SIDE;
}

MC_INLINE uint64_t mc_plane_row(const mc_plane *plane, bool narrow, size_t row)
{
    return narrow ? plane->narrow[row % 4 * 8 + row / 4] : plane->wide[row % 16 * 4 + row / 16];
}

MC_INLINE void mc_set_plane_row(mc_plane *plane, bool narrow, size_t row, uint64_t bits)
{
    if (narrow)
        plane->narrow[row % 4 * 8 + row / 4] = (uint32_t)bits;
    else
        plane->wide[row % 16 * 4 + row / 16] = bits;
}

MC_INLINE bool mc_plane_has(const mc_plane *plane, bool narrow, mc_position square)
{
    return mc_plane_row(plane, narrow, (size_t)square.row) >> square.col & 1;
}

MC_INLINE void mc_clear_plane(mc_plane *plane, bool narrow)
{
    if (narrow)
        memset(plane->narrow, 0, sizeof plane->narrow);
    else
        memset(plane->wide, 0, sizeof plane->wide);
}

/* Leaves it all wall. */
MC_INLINE void mc_begin_bitmap(mc_bitmap *bitmap, size_t rows, size_t cols)
{
    bitmap->rows = rows;
    bitmap->cols = cols;
    mc_clear_plane(&bitmap->open, bitmap->narrow = MC_MAX(rows, cols) <= MC_NARROW_SIDE);
}

/* False if a square is neither 0 nor 1. */
MC_DECLARE_KERNEL(bool, mc_read_bitmap, const mc_squares *grid, mc_bitmap *bitmap);

MC_DECLARE_KERNEL(void, mc_write_bitmap, const mc_bitmap *bitmap, uint8_t *squares);

/* The open squares among `sites` that have an open neighbour, or exactly one. */
MC_DECLARE_KERNEL(void, mc_find_joined, const mc_bitmap *bitmap, const mc_plane *sites,
                  bool dead_ends, mc_plane *joined);

/* Takes one of the squares that are in both planes out of the first. It is a random one in reading
 * order or, with no `rng`, the first or the last. False if there is none. */
MC_DECLARE_KERNEL(bool, mc_take_square, mc_plane *from, const mc_plane *within, bool narrow,
                  mc_rng *rng, bool last, mc_position *square);

/* mc_sweep_twice. False if all is wall. */
MC_DECLARE_KERNEL(bool, mc_sweep_bitmap, const mc_bitmap *bitmap, mc_pair *pair);

/* A finished search. A square's colour on a chessboard says whether its steps are odd. */
typedef struct {
    mc_plane seen;
    mc_plane digits[MC_MOST_DIGITS]; /* of half the steps to each square seen, the lowest first */
    size_t digit_count;
    const mc_bitmap *bitmap;
    mc_position source;
} mc_wave;

/* From an open square. It stops soon after `target` is seen, unless that is NULL. */
MC_DECLARE_KERNEL(void, mc_spread_wave, const mc_bitmap *bitmap, mc_position source,
                  const mc_position *target, mc_wave *wave);

/* To a square of the grid, or -1 if it was not seen. */
MC_INLINE int32_t mc_steps_in_wave(const mc_wave *wave, mc_position square)
{
    bool narrow = wave->bitmap->narrow;
    uint32_t steps = (uint32_t)(square.row + square.col + wave->source.row + wave->source.col) % 2;
    for (size_t k = 0; k < wave->digit_count; k++)
        steps |= (uint32_t)mc_plane_has(&wave->digits[k], narrow, square) << (k + 1);
    return mc_plane_has(&wave->seen, narrow, square) ? (int32_t)steps : -1;
}

/* Writes that for every square. */
MC_DECLARE_KERNEL(void, mc_spell_wave, const mc_wave *wave, int32_t *distances);

/* Writes the way of each of the `steps` from a square to the source. */
MC_DECLARE_KERNEL(void, mc_follow_wave, const mc_wave *wave, mc_position from, size_t steps,
                  mc_ties ties, uint8_t *ways);

#endif

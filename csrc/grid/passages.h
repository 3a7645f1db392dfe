/* A maze as two bits per cell: whether its east and its south passage are open.
 *
 * Every algorithm carves into this private form, and canvas.h renders it. */
#ifndef MC_PASSAGES_H
#define MC_PASSAGES_H

#include "../base/job.h"
#include "../simd/dispatch.h"

/* The numbers are part of the specification. */
typedef enum { MC_NORTH, MC_EAST, MC_SOUTH, MC_WEST, MC_NO_DIRECTION } mc_direction;

/* Which direction a route prefers where several are as good. It has two bits for each set of them,
 * XORed with those for the usual order: north, east, south, west. So 0 is that order. */
typedef uint32_t mc_ties;

#define MC_REVERSED_TIES (UINT32_C(0xFFFFAA50) ^ 0x12131210)

MC_INLINE unsigned mc_preferred(mc_ties ties, unsigned directions)
{
    return (ties ^ 0x12131210) >> 2 * directions & 3;
}

/* 64 cells of a row, the leftmost in the lowest bit. */
typedef struct {
    uint64_t east, south;
} mc_strip;

/* A row of closed strips, and one more strip, come before `strips`. So the strips above and to
 * the left of any other can be used without a test. */
typedef struct {
    mc_strip *strips;
    size_t rows, cols, stride;
} mc_passages;

/* The strips that `rows` x `cols` cells need, those before the first included. */
MC_INLINE uint64_t mc_strips_needed(uint64_t rows, uint64_t cols)
{
    return (rows + 1) * MC_CEIL_DIV(cols, 64) + 1;
}

MC_INLINE mc_passages mc_passages_in(mc_strip *memory, size_t rows, size_t cols)
{
    size_t stride = MC_CEIL_DIV(cols, 64);
    return (mc_passages){memory + stride + 1, rows, cols, stride};
}

/* All closed. */
bool mc_passages_new(mc_job *job, mc_passages *passages, size_t rows, size_t cols);

MC_INLINE mc_strip *mc_strip_at(const mc_passages *passages, size_t row, size_t col)
{
    return passages->strips + row * passages->stride + col / 64;
}

/* The cell's south passage if `south`, else its east one. */
MC_INLINE uint64_t *mc_passage_word(const mc_passages *passages, size_t row, size_t col, bool south)
{
    mc_strip *strip = mc_strip_at(passages, row, col);
    return south ? &strip->south : &strip->east;
}

MC_INLINE bool mc_is_open(const mc_passages *passages, size_t row, size_t col, bool south)
{
    return *mc_passage_word(passages, row, col, south) >> col % 64 & 1;
}

MC_INLINE void mc_open_if(const mc_passages *passages, size_t row, size_t col, bool south,
                          bool condition)
{
    *mc_passage_word(passages, row, col, south) |= (uint64_t)condition << col % 64;
}

MC_INLINE void mc_open(const mc_passages *passages, size_t row, size_t col, bool south)
{
    mc_open_if(passages, row, col, south, true);
}

/* Opens a passage from each of 64 cells in each direction for which its bit is set. */
MC_INLINE void mc_open_exits(mc_strip *strip, size_t stride, uint64_t north, uint64_t east,
                             uint64_t south, uint64_t west)
{
    strip->east |= east | west >> 1;
    strip->south |= south;
    strip[-1].east |= west << 63;
    (strip - stride)->south |= north;
}

/* For each direction, which of a strip's cells have an open passage that way. */
typedef struct {
    uint64_t north, east, south, west;
} mc_strip_exits;

MC_INLINE mc_strip_exits mc_exits_of(const mc_strip *strip, size_t stride)
{
    return (mc_strip_exits){(strip - stride)->south, strip->east, strip->south,
                            strip->east << 1 | strip[-1].east >> 63};
}

MC_INLINE uint64_t mc_cells_with_exits(const mc_strip *strip, size_t stride)
{
    mc_strip_exits exits = mc_exits_of(strip, stride);
    return exits.north | exits.east | exits.south | exits.west;
}

/* The cells of a strip that have exactly one passage. */
MC_INLINE uint64_t mc_dead_ends_of(const mc_strip *strip, size_t stride)
{
    mc_strip_exits ways = mc_exits_of(strip, stride);
    uint64_t odd = ways.north ^ ways.east ^ ways.south ^ ways.west;
    return odd & ~((ways.north & ways.south) | (ways.east & ways.west));
}

/* A bit for each direction in which the cell has an open passage. */
MC_INLINE unsigned mc_exits(const mc_passages *passages, size_t row, size_t col)
{
    mc_strip_exits exits = mc_exits_of(mc_strip_at(passages, row, col), passages->stride);
    unsigned bit = col % 64;
    return (unsigned)((exits.north >> bit & 1) << MC_NORTH | (exits.east >> bit & 1) << MC_EAST |
                      (exits.south >> bit & 1) << MC_SOUTH | (exits.west >> bit & 1) << MC_WEST);
}

/* A bit for each direction in which the cell may have a passage: those that are open in `allowed`
 * or, if that has no strips, all that stay inside the maze. */
MC_INLINE unsigned mc_possible_exits(const mc_passages *maze, const mc_passages *allowed,
                                     size_t row, size_t col)
{
    if (allowed->strips)
        return mc_exits(allowed, row, col);
    return (unsigned)((row > 0) << MC_NORTH | (col + 1 < maze->cols) << MC_EAST |
                      (row + 1 < maze->rows) << MC_SOUTH | (col > 0) << MC_WEST);
}

/* Writes mc_exits for each cell, and zeros from a row's end to the next multiple of 32. */
MC_DECLARE_KERNEL(void, mc_spell_exits, const mc_passages *passages, uint8_t *board, size_t stride);

/* All of them so, in rows `passages->cols` apart, with a row of zeros above and below. */
uint8_t *mc_new_board(mc_job *job, const mc_passages *passages);

/* A rectangle of passages, cut off at their edges. `left` is a multiple of 64. */
MC_INLINE mc_passages mc_passages_part(const mc_passages *all, size_t top, size_t left, size_t rows,
                                       size_t cols)
{
    return (mc_passages){mc_strip_at(all, top, left), MC_MIN(rows, all->rows - top),
                         MC_MIN(cols, all->cols - left), all->stride};
}

/* What a step in a direction adds to a row and to a column, wrapping below zero. */
MC_INLINE size_t mc_rows_toward(unsigned direction)
{
    return (size_t)(direction == MC_SOUTH) - (direction == MC_NORTH);
}

MC_INLINE size_t mc_cols_toward(unsigned direction)
{
    return (size_t)(direction == MC_EAST) - (direction == MC_WEST);
}

MC_INLINE unsigned mc_opposite(unsigned direction)
{
    return direction ^ 2;
}

/* It wraps below zero. MC_NO_DIRECTION stays in place. */
MC_INLINE mc_position mc_beside(mc_position at, unsigned direction)
{
    return (mc_position){at.row + (direction == MC_SOUTH) - (direction == MC_NORTH),
                         at.col + (direction == MC_EAST) - (direction == MC_WEST)};
}

/* For two squares side by side. */
MC_INLINE unsigned mc_way_toward(mc_position from, mc_position to)
{
    if (from.row != to.row)
        return from.row < to.row ? MC_SOUTH : MC_NORTH;
    return from.col < to.col ? MC_EAST : MC_WEST;
}

MC_INLINE bool mc_is_same(mc_position a, mc_position b)
{
    return a.row == b.row && a.col == b.col;
}

/* In reading order. */
MC_INLINE bool mc_comes_before(mc_position a, mc_position b)
{
    return a.row < b.row || (a.row == b.row && a.col < b.col);
}

MC_INLINE uint64_t mc_squares_along(uint64_t cells, bool border)
{
    return 2 * (cells + border) - 1;
}

/* Cells are numbered row by row. */
MC_INLINE mc_position mc_square_of(const mc_recipe *recipe, size_t cell)
{
    size_t cols = (size_t)recipe->cell_cols;
    return (mc_position){2 * (uint64_t)(cell / cols) + recipe->border,
                         2 * (uint64_t)(cell % cols) + recipe->border};
}

#endif

/* A caller's grid in private forms: as bits, as cells and passages, and as nodes. */
#ifndef MC_READING_H
#define MC_READING_H

#include "cells.h"
#include "passages.h"

/* ---- Reading a caller's grid into private bits.
 *
 * A call may read the grid several times, and another thread may change it in between. That can
 * spoil the answer, but no index or size is carried from one reading to the next. */

/* BEGIN CFFI */

/* An mc_grid that may be packed, as an mc_output may be. The spare bits of a row are ignored. */
typedef struct {
    const uint8_t *squares;
    uint64_t rows, cols;
    bool packed;
} mc_squares;

/* A route as the direction of each step from its start. `ways` is NULL if there is no route. */
typedef struct {
    uint8_t *ways;
    uint64_t steps;
} mc_ways;

/* A picture of part of a grid, with a byte for each pixel. A pixel is `step` squares wide, and the
 * first one begins at square (top, left). */
typedef struct {
    uint8_t *pixels;
    uint64_t top, left, rows, cols, step;
    uint8_t mark; /* what a route is drawn in */
} mc_overview;

/* END CFFI */

/* A square outside the picture is ignored. */
MC_INLINE void mc_mark_square(const mc_overview *view, mc_position square)
{
    uint64_t down = square.row - view->top, across = square.col - view->left;
    if (down >= view->rows * view->step || across >= view->cols * view->step)
        return;
    if (view->step > 1 && (down | across | view->step) >> 32)
        view->pixels[down / view->step * view->cols + across / view->step] = view->mark;
    else if (view->step > 1) /* many CPUs divide short numbers far faster */
        view->pixels[(uint32_t)down / (uint32_t)view->step * view->cols +
                     (uint32_t)across / (uint32_t)view->step] = view->mark;
    else
        view->pixels[down * view->cols + across] = view->mark;
}

#define MC_IN_BYTES(grid) (&(mc_squares){(grid)->squares, (grid)->rows, (grid)->cols, false})

MC_INLINE size_t mc_stride_of(const mc_squares *grid)
{
    return (size_t)(grid->packed ? MC_CEIL_DIV(grid->cols, 8) : grid->cols);
}

/* The byte that holds a square. */
MC_INLINE const uint8_t *mc_byte_at(const mc_squares *grid, uint64_t row, uint64_t col)
{
    return grid->squares + (size_t)row * mc_stride_of(grid) +
           (size_t)(grid->packed ? col / 8 : col);
}

MC_INLINE uint8_t mc_square_at(const mc_squares *grid, uint64_t row, uint64_t col)
{
    uint8_t byte = *mc_byte_at(grid, row, col);
    return grid->packed ? byte >> (7 - col % 8) & 1 : byte;
}

/* Sets a bit for each open square. False if a square is neither 0 nor 1. */
MC_DECLARE_KERNEL(bool, mc_read_open, const uint8_t *squares, size_t cols, uint64_t *open);
/* Of up to 64 bytes, which are not 0. */
MC_DECLARE_KERNEL(uint64_t, mc_read_truths, const uint8_t *bytes, size_t count);
MC_DECLARE_KERNEL(void, mc_read_open_packed, const uint8_t *packed, size_t cols, uint64_t *open);

/* Sets a bit in `open` for each open square of a row, and clears the rest of the last word. */
MC_INLINE bool mc_read_row(mc_job *job, const uint8_t *row, size_t cols, bool packed,
                           uint64_t *open)
{
    const size_t step = (size_t)1 << 20;
    for (size_t col = 0; col < cols; col += step) {
        size_t count = MC_MIN(step, cols - col);
        if (packed)
            MC_ON(job->cpu, mc_read_open_packed)(row + col / 8, count, open + col / 64);
        else if (!MC_ON(job->cpu, mc_read_open)(row + col, count, open + col / 64))
            return mc_fail(job, MC_BAD_SQUARE);
        if (!mc_poll_after(job, count / 8 + 4))
            return false;
    }
    return true;
}

/* For `route->length` positions. */
MC_INLINE bool mc_allocate_route(mc_job *job, mc_route *route)
{
    return (route->positions = mc_alloc_result(job, route->length, 2 * sizeof(int32_t))) != NULL;
}

/* For `route->steps` ways. */
MC_INLINE bool mc_allocate_ways(mc_job *job, mc_ways *route)
{
    return (route->ways = mc_alloc_result(job, route->steps + 1, 1)) != NULL;
}

/* ---- A caller's grid as cells and passages, if it is made of them. That halves the work of a
 * search.
 *
 * All its posts must be wall. An open square between two cells must have both of them open, apart
 * from a few stubs, such as the gaps in a border. */

enum { MC_MOST_STUBS = 16 };

typedef struct {
    mc_passages passages;
    /* Cell (r, c) is square (2r, 2c) less this. So cells that are wall may lie outside the grid. */
    mc_position shift;
    size_t stub_count;
    struct mc_stub {
        mc_position square, cell;
    } stubs[MC_MOST_STUBS];
} mc_cell_maze;

/* Clears `*is_made_of_cells` if it is not. `sample` is an open square, near which it looks for the
 * lattice. */
bool mc_read_cell_maze(mc_job *job, const mc_squares *grid, mc_position sample, mc_cell_maze *maze,
                       bool *is_made_of_cells);

MC_INLINE mc_position mc_square_of_cell(const mc_cell_maze *maze, mc_position cell)
{
    return (mc_position){2 * cell.row - maze->shift.row, 2 * cell.col - maze->shift.col};
}

/* The cells at or beside an open square. */
typedef struct {
    mc_position cell;
    unsigned steps; /* from the square to the cell: 0 or 1 */
    unsigned
        way; /* MC_EAST or MC_SOUTH if another cell is as near that way, else MC_NO_DIRECTION */
} mc_anchor;

/* False for a square that is joined to no cell. */
bool mc_anchor_of(const mc_cell_maze *maze, mc_position square, mc_anchor *anchor);

/* ---- A caller's grid as a graph: its open squares, or its open cells, and which of them are
 * joined. */

typedef struct {
    mc_cells nodes;
    mc_passages links;
} mc_node_graph;

/* With a `lattice`, node (r, c) is that many cells from the first. Else it is a square. */
bool mc_read_nodes(mc_job *job, const mc_grid *grid, const mc_position *lattice,
                   mc_node_graph *graph);

/* For each word of a set, how many cells come before it. One more item has the total. */
size_t *mc_rank_words(mc_job *job, const mc_cells *cells);

MC_INLINE size_t mc_rank_of(const mc_cells *cells, const size_t *ranks, size_t row, size_t col)
{
    size_t word = row * cells->stride + col / 64;
    return ranks[word] + mc_count_ones(cells->words[word] & mc_low_bits(col % 64));
}

#endif

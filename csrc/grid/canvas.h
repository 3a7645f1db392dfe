/* Rendering passages as squares, in the caller's buffer.
 *
 * Rendering comes last, once only an interruption can stop the call. A packed canvas is read back
 * to change single bits, but nothing read from it decides where a write goes. */
#ifndef MC_CANVAS_H
#define MC_CANVAS_H

#include "../simd/dispatch.h"
#include "reading.h"

/* Where squares are rendered: a rectangle of the caller's buffer. */
typedef struct {
    uint8_t *bytes;
    size_t rows, cols, stride;
    bool packed;
} mc_canvas;

/* Checks that `output` holds a grid of this size, and describes it. */
mc_status mc_canvas_of(const mc_output *output, uint64_t rows, uint64_t cols, mc_canvas *canvas);

/* A rectangle of a canvas, cut off at its edges. `left` is a multiple of 8. */
mc_canvas mc_canvas_part(const mc_canvas *canvas, size_t top, size_t left, size_t rows,
                         size_t cols);

MC_INLINE void mc_set_square(const mc_canvas *canvas, size_t row, size_t col, bool wall)
{
    uint8_t *line = canvas->bytes + row * canvas->stride;
    if (canvas->packed) {
        unsigned bit = 0x80u >> col % 8;
        line[col / 8] = (uint8_t)(wall ? line[col / 8] | bit : line[col / 8] & ~bit);
    } else {
        line[col] = wall;
    }
}

/* Fills the canvas. Its first square is (top, left), where the first cell is (0, 0). Squares
 * beyond the cells are wall. */
bool mc_render_passages(mc_job *job, const mc_passages *passages, ptrdiff_t top, ptrdiff_t left,
                        const mc_canvas *canvas);

/* Fills the canvas with the squares from `corner` on, all of which are inside the grid. */
bool mc_copy_squares(mc_job *job, const mc_squares *grid, mc_position corner,
                     const mc_canvas *canvas);

/* Widths are in bytes. */
typedef struct {
    size_t rows, width, padded_rows, padded_width;
} mc_padding;

/* Spreads out the rows at the start of `bytes`, and fills in below them and to their right. */
bool mc_pad(mc_job *job, uint8_t *bytes, mc_padding shape, int filling);
/* The same with wall, for two canvases that begin at the same byte. */
bool mc_pad_canvas(mc_job *job, const mc_canvas *canvas, const mc_canvas *padded);

/* mc_render_passages for a small canvas, on this thread. `top` and `left` are at least -1. */
MC_DECLARE_KERNEL(void, mc_render, const mc_passages *passages, ptrdiff_t top, ptrdiff_t left,
                  const mc_canvas *canvas);
MC_DECLARE_KERNEL(void, mc_pack_row, const uint8_t *squares, size_t cols, uint8_t *packed);
MC_DECLARE_KERNEL(void, mc_unpack_row, const uint8_t *packed, size_t cols, uint8_t *squares);

#endif

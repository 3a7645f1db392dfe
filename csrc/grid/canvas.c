#include "canvas.h"

enum { PART_SQUARES = 1 << 22, PART_COLS = 1 << 20 };

mc_status mc_canvas_of(const mc_output *output, uint64_t rows, uint64_t cols, mc_canvas *canvas)
{
    uint64_t stride = output->packed ? MC_CEIL_DIV(cols, 8) : cols;
    size_t size;
    if (!mc_multiply_size(rows, stride, &size) || cols > PTRDIFF_MAX)
        return MC_TOO_LARGE;
    if (size > output->size)
        return MC_SHORT_BUFFER;
    *canvas =
        (mc_canvas){output->bytes, (size_t)rows, (size_t)cols, (size_t)stride, output->packed};
    return MC_OK;
}

mc_canvas mc_canvas_part(const mc_canvas *canvas, size_t top, size_t left, size_t rows, size_t cols)
{
    mc_canvas part = *canvas;
    part.bytes += top * canvas->stride + (canvas->packed ? left / 8 : left);
    part.rows = MC_MIN(rows, canvas->rows - top);
    part.cols = MC_MIN(cols, canvas->cols - left);
    return part;
}

typedef struct {
    const mc_passages *passages;
    ptrdiff_t top, left;
    const mc_canvas *canvas;
    size_t part_rows, parts_across;
} rendering;

static bool render_part(mc_job *job, const void *context, void *scratch, size_t task)
{
    (void)scratch;
    const rendering *all = context;
    size_t top = task / all->parts_across * all->part_rows;
    size_t left = task % all->parts_across * PART_COLS;
    mc_canvas part = mc_canvas_part(all->canvas, top, left, all->part_rows, PART_COLS);
    MC_ON(job->cpu, mc_render)(all->passages, all->top + (ptrdiff_t)top,
                               all->left + (ptrdiff_t)left, &part);
    return mc_poll_after(job, part.rows * part.cols);
}

bool mc_render_passages(mc_job *job, const mc_passages *passages, ptrdiff_t top, ptrdiff_t left,
                        const mc_canvas *canvas)
{
    size_t row_cost = MC_MAX(64, MC_MIN(canvas->cols, (size_t)PART_COLS));
    rendering all = {
        passages, top, left, canvas, PART_SQUARES / row_cost, MC_CEIL_DIV(canvas->cols, PART_COLS)};
    mc_tasks tasks = {MC_CEIL_DIV(canvas->rows, all.part_rows) * all.parts_across, render_part,
                      &all, 0};
    return mc_run_tasks(job, &tasks);
}

bool mc_pad(mc_job *job, uint8_t *bytes, mc_padding shape, int filling)
{
    size_t extra = shape.padded_width - shape.width;
    for (size_t row = shape.rows; extra && row-- > 0;) {
        uint8_t *line =
            memmove(bytes + row * shape.padded_width, bytes + row * shape.width, shape.width);
        if (!mc_fill(job, line + shape.width, filling, extra) ||
            !mc_poll_after(job, shape.width / 16))
            return false;
    }
    return mc_fill(job, bytes + shape.rows * shape.padded_width, filling,
                   (shape.padded_rows - shape.rows) * shape.padded_width);
}

bool mc_pad_canvas(mc_job *job, const mc_canvas *canvas, const mc_canvas *padded)
{
    if (canvas->rows == padded->rows && canvas->cols == padded->cols)
        return true;
    mc_padding shape = {canvas->rows, canvas->stride, padded->rows, padded->stride};
    if (!mc_pad(job, canvas->bytes, shape, canvas->packed ? 0xFF : 1))
        return false;
    /* The spare bits of a row's old last byte become wall, and those of its new one are cleared. */
    for (size_t row = 0; canvas->packed && row < padded->rows; row++) {
        uint8_t *line = padded->bytes + row * padded->stride;
        line[canvas->stride - 1] |= (uint8_t)(0x7F >> (canvas->cols - 1) % 8);
        line[padded->stride - 1] &= (uint8_t)(0xFF80 >> (padded->cols - 1) % 8);
        if (!mc_poll_after(job, 4))
            return false;
    }
    return true;
}

bool mc_copy_squares(mc_job *job, const mc_squares *grid, mc_position corner,
                     const mc_canvas *canvas)
{
    enum { AT_ONCE = 4096 };
    uint8_t unpacked[AT_ONCE + 8];
    size_t skipped = corner.col % 8;
    for (size_t row = 0; row < canvas->rows; row++) {
        uint8_t *line = canvas->bytes + row * canvas->stride;
        for (size_t col = 0; col < canvas->cols; col += AT_ONCE) {
            size_t count = MC_MIN(canvas->cols - col, (size_t)AT_ONCE);
            const uint8_t *squares = mc_byte_at(grid, corner.row + row, corner.col + col);
            if (grid->packed && canvas->packed && !skipped) {
                memcpy(line + col / 8, squares, MC_CEIL_DIV(count, 8));
                line[(col + count - 1) / 8] &= (uint8_t)(0xff << (7 - (count - 1) % 8));
            } else if (grid->packed && !canvas->packed && !skipped) {
                MC_ON(job->cpu, mc_unpack_row)(squares, count, line + col);
            } else {
                if (grid->packed) {
                    MC_ON(job->cpu, mc_unpack_row)(squares, skipped + count, unpacked);
                    squares = unpacked + skipped;
                }
                if (canvas->packed)
                    MC_ON(job->cpu, mc_pack_row)(squares, count, line + col / 8);
                else
                    memcpy(line + col, squares, count);
            }
            if (!mc_poll_after(job, count / 16 + 4))
                return false;
        }
    }
    return true;
}

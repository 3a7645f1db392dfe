#include "view.h"

#include "../kernels/kernels.h"

static uint8_t *cell_at(mc_view *view, ptrdiff_t row, ptrdiff_t col)
{
    return view->cells + (row + MC_VIEW_MARGIN) * MC_VIEW_STRIDE + col + MC_VIEW_MARGIN;
}

static void fill_block(mc_view *view, mc_view_block block, int value)
{
    for (int row = 0; row < MC_BLOCK_ROWS; row++)
        memset(cell_at(view, block.row + row, block.col), value, MC_BLOCK_COLS);
}

/* The part of a block that is in the maze. It has no rows if there is none. */
static mc_passages passages_of(const mc_view *view, mc_view_block block)
{
    const mc_passages *all = view->passages;
    size_t top = (size_t)(view->top + block.row), left = (size_t)(view->left + block.col);
    if (top >= all->rows || left >= all->cols)
        return (mc_passages){NULL, 0, 0, 0};
    return (mc_passages){mc_strip_at(all, top, left),
                         MC_MIN((size_t)MC_BLOCK_ROWS, all->rows - top),
                         MC_MIN((size_t)MC_BLOCK_COLS, all->cols - left), all->stride};
}

static void load_block_at(mc_view *view, ptrdiff_t row, ptrdiff_t col)
{
    if (*cell_at(view, row, col) != MC_NOT_LOADED)
        return;
    mc_view_block block = {(uint16_t)(row - row % MC_BLOCK_ROWS),
                           (uint16_t)(col - col % MC_BLOCK_COLS)};
    mc_passages part = passages_of(view, block);
    if (part.rows < MC_BLOCK_ROWS)
        fill_block(view, block, MC_VISITED);
    view->kernels->load_view(&part, cell_at(view, block.row, block.col));
    view->loaded[view->loaded_count++] = block;
}

void mc_view_save(mc_view *view)
{
    for (; view->loaded_count > 0; view->loaded_count--) {
        mc_view_block block = view->loaded[view->loaded_count - 1];
        mc_passages part = passages_of(view, block);
        view->kernels->save_view(cell_at(view, block.row, block.col), &part);
        fill_block(view, block, MC_NOT_LOADED);
    }
}

static void centre_on(mc_view *view, ptrdiff_t row, ptrdiff_t col)
{
    view->top = row - row % MC_BLOCK_ROWS - MC_VIEW_SIDE / 2;
    view->left = col - col % MC_BLOCK_COLS - MC_VIEW_SIDE / 2;
}

static uint8_t *load_around(mc_view *view, ptrdiff_t maze_row, ptrdiff_t maze_col)
{
    ptrdiff_t row = maze_row - view->top, col = maze_col - view->left;
    load_block_at(view, row - 1, col);
    load_block_at(view, row + 1, col);
    load_block_at(view, row, col - 1);
    load_block_at(view, row, col + 1);
    return cell_at(view, row, col);
}

uint8_t *mc_view_open(mc_view *view, const mc_job *job, const mc_passages *passages, size_t row,
                      size_t col)
{
    view->kernels = job->kernels;
    view->passages = passages;
    memset(view->cells, MC_NOT_LOADED, sizeof view->cells);
    centre_on(view, (ptrdiff_t)row, (ptrdiff_t)col);
    return load_around(view, (ptrdiff_t)row, (ptrdiff_t)col);
}

uint8_t *mc_view_load_around(mc_view *view, const uint8_t *cell)
{
    ptrdiff_t row = (cell - view->cells) / MC_VIEW_STRIDE - MC_VIEW_MARGIN;
    ptrdiff_t col = (cell - view->cells) % MC_VIEW_STRIDE - MC_VIEW_MARGIN;
    ptrdiff_t maze_row = view->top + row, maze_col = view->left + col;
    if (MC_MIN(row, col) < 1 || MC_MAX(row, col) > MC_VIEW_SIDE - 2) {
        mc_view_save(view);
        centre_on(view, maze_row, maze_col);
    }
    return load_around(view, maze_row, maze_col);
}

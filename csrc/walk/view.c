#include "walker.h"

static uint8_t *cell_at(mc_view *view, ptrdiff_t row, ptrdiff_t col)
{
    return view->cells + (row + MC_VIEW_MARGIN) * MC_VIEW_STRIDE + col + MC_VIEW_MARGIN;
}

static void fill_page(mc_view *view, mc_page page, int value)
{
    for (int row = 0; row < MC_PAGE_ROWS; row++)
        memset(cell_at(view, page.row + row, page.col), value, MC_PAGE_COLS);
}

/* The part of a page that is in the maze. It has no rows if there is none. */
static mc_passages part_of(const mc_view *view, const mc_passages *all, mc_page page)
{
    size_t top = (size_t)(view->top + page.row), left = (size_t)(view->left + page.col);
    if (top >= all->rows || left >= all->cols)
        return (mc_passages){all->strips, 0, 0, 0};
    return mc_passages_part(all, top, left, MC_PAGE_ROWS, MC_PAGE_COLS);
}

static void load_page_at(mc_view *view, ptrdiff_t row, ptrdiff_t col)
{
    const mc_terrain *terrain = &view->terrain;
    mc_page page = {(uint16_t)(row - row % MC_PAGE_ROWS), (uint16_t)(col - col % MC_PAGE_COLS)};
    mc_passages part = part_of(view, &terrain->passages, page);
    uint8_t *cells = cell_at(view, page.row, page.col);
    const uint64_t *present = terrain->present.words;
    if (part.rows < MC_PAGE_ROWS)
        fill_page(view, page, MC_VISITED);
    mc_crew_lock(view->lock);
    MC_ON(view->cpu, mc_load_view)(
        &part, present ? present + (part.strips - terrain->passages.strips) : NULL, cells);
    mc_crew_unlock(view->lock);
    if (terrain->allowed.strips) {
        part = part_of(view, &terrain->allowed, page);
        MC_ON(view->cpu, mc_spell_exits)(&part, cells + MC_VIEW_AREA, MC_VIEW_STRIDE);
    }
    view->loaded[view->loaded_count++] = page;
}

void mc_view_save(mc_view *view)
{
    for (; view->loaded_count > 0; view->loaded_count--) {
        mc_page page = view->loaded[view->loaded_count - 1];
        mc_passages part = part_of(view, &view->terrain.passages, page);
        mc_crew_lock(view->lock);
        MC_ON(view->cpu, mc_save_view)(cell_at(view, page.row, page.col), &part);
        mc_crew_unlock(view->lock);
        fill_page(view, page, MC_NOT_LOADED);
    }
}

void mc_view_open(mc_view *view, mc_cpu cpu, const mc_terrain *terrain)
{
    view->cpu = cpu;
    view->terrain = *terrain;
    view->top = view->left =
        -MC_VIEW_SIDE; /* clear of the maze, so that the first visit moves it */
    memset(view->cells, MC_NOT_LOADED, MC_VIEW_AREA);
}

uint8_t *mc_view_visit(mc_view *view, size_t maze_row, size_t maze_col)
{
    ptrdiff_t row = (ptrdiff_t)maze_row - view->top, col = (ptrdiff_t)maze_col - view->left;
    if (MC_MIN(row, col) < 1 || MC_MAX(row, col) > MC_VIEW_SIDE - 2) {
        mc_view_save(view);
        row = MC_VIEW_SIDE / 2 + (ptrdiff_t)(maze_row % MC_PAGE_ROWS);
        col = MC_VIEW_SIDE / 2 + (ptrdiff_t)(maze_col % MC_PAGE_COLS);
        view->top = (ptrdiff_t)maze_row - row;
        view->left = (ptrdiff_t)maze_col - col;
    }
    for (unsigned way = 0; way < 4; way++) {
        ptrdiff_t next_row = row + (ptrdiff_t)mc_rows_toward(way),
                  next_col = col + (ptrdiff_t)mc_cols_toward(way);
        if (*cell_at(view, next_row, next_col) == MC_NOT_LOADED)
            load_page_at(view, next_row, next_col);
    }
    return cell_at(view, row, col);
}

void mc_view_locate(const mc_view *view, const uint8_t *cell, size_t *row, size_t *col)
{
    *row = (size_t)(view->top + (cell - view->cells) / MC_VIEW_STRIDE - MC_VIEW_MARGIN);
    *col = (size_t)(view->left + (cell - view->cells) % MC_VIEW_STRIDE - MC_VIEW_MARGIN);
}

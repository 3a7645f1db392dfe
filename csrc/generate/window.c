/* Any rectangle of a "tiled" maze, in one band of working memory a thread.
 *
 * The rectangle is cut into parts that share nothing: a tile that two parts touch is carved twice.
 * A part is carved a row of tiles at a time. The rows of cells that the next row of tiles cannot
 * reach are then drawn, and the others move to the top of the band. */
#include "maze.h"
#include "tile.h"

enum {
    TILE_SQUARES = 2 * MC_TILE,
    LONGEST_PART = 64 * TILE_SQUARES,
    SHORTEST_PART = 2 * TILE_SQUARES /* below this, most tiles would be carved twice */
};

typedef struct {
    mc_world world;
    int64_t top, left; /* the canvas's first square, where the first cell is (0, 0) */
    const mc_canvas *canvas;
    size_t part_rows, part_cols, parts_across;
} window;

typedef struct {
    mc_tile_scratch tile;
    mc_strip first_strip; /* the band goes on from here */
} scratch_space;

typedef struct {
    uint64_t first, last;
} tile_range;

/* The tiles that reach into these squares, along one side. */
static tile_range tiles_for(int64_t first_square, size_t squares, uint64_t tile_count)
{
    uint64_t first_cell = (uint64_t)MC_MAX(first_square, 0) / 2;
    uint64_t last_cell = (uint64_t)MC_MAX(first_square + (int64_t)squares - 1, 0) / 2;
    return (tile_range){first_cell / MC_TILE,
                        MC_MIN((last_cell + MC_ZONE) / MC_TILE, tile_count - 1)};
}

static void slide_band(mc_patch *band)
{
    mc_strip *strips = band->passages.strips;
    size_t stride = band->passages.stride;
    memcpy(strips, strips + MC_TILE * stride, MC_ZONE * stride * sizeof *strips);
    memset(strips + MC_ZONE * stride, 0, MC_TILE * stride * sizeof *strips);
    band->top += MC_TILE;
}

static bool draw_part(mc_job *job, const void *context, void *memory, size_t task)
{
    const window *all = context;
    const mc_world *world = &all->world;
    scratch_space *scratch = memory;
    size_t part_top = task / all->parts_across * all->part_rows;
    size_t part_left = task % all->parts_across * all->part_cols;
    mc_canvas part =
        mc_canvas_part(all->canvas, part_top, part_left, all->part_rows, all->part_cols);
    int64_t top = all->top + (int64_t)part_top, left = all->left + (int64_t)part_left;
    tile_range down = tiles_for(top, part.rows, world->tiles_down);
    tile_range across = tiles_for(left, part.cols, world->tiles_across);

    mc_patch band = {.top = (int64_t)down.first * MC_TILE - MC_ZONE,
                     .left = (int64_t)across.first * MC_TILE - MC_BOX_MARGIN};
    size_t cols = (size_t)((int64_t)MC_MIN((across.last + 1) * MC_TILE, world->cols) - band.left);
    mc_strip *strips = (mc_strip *)((uint8_t *)memory + offsetof(scratch_space, first_strip));
    memset(strips, 0, (size_t)mc_strips_needed(MC_BOX_ROWS, cols) * sizeof *strips);
    band.passages = mc_passages_in(strips, MC_BOX_ROWS, cols);

    size_t drawn = 0;
    for (uint64_t i = down.first; i <= down.last; i++, slide_band(&band)) {
        if (!mc_carve_tiles(job, world, i, across.first, across.last, &scratch->tile, &band))
            return false;
        int64_t settled = i < down.last ? 2 * (band.top + MC_TILE) - top : (int64_t)part.rows;
        if (settled <= 0)
            continue;
        mc_canvas rows = mc_canvas_part(&part, drawn, 0, (size_t)settled - drawn, part.cols);
        if (!mc_draw_passages(job, &band.passages, (ptrdiff_t)(top + (int64_t)drawn - 2 * band.top),
                              (ptrdiff_t)(left - 2 * band.left), &rows) ||
            !mc_advance(job, rows.rows * rows.cols / 4))
            return false;
        drawn += rows.rows;
    }
    return true;
}

/* Cuts across the longer side of the parts until each thread has as many as the others. */
static void cut_into_parts(window *all, unsigned threads)
{
    size_t rows = all->canvas->rows, cols = all->canvas->cols;
    size_t down = MC_CEIL_DIV(rows, LONGEST_PART), across = MC_CEIL_DIV(cols, LONGEST_PART);
    while (down * across % threads && down * across < 4 * (size_t)threads) {
        if (MC_MAX(rows / (down + 1), cols / (across + 1)) < SHORTEST_PART)
            break;
        if (rows / down >= cols / across)
            down++;
        else
            across++;
    }
    all->part_rows = MC_CEIL_DIV(rows, down);
    all->part_cols = (MC_CEIL_DIV(cols, across) + 63) / 64 * 64;
    all->parts_across = MC_CEIL_DIV(cols, all->part_cols);
}

bool mc_draw_window(mc_job *job, const mc_recipe *recipe, uint64_t top, uint64_t left,
                    const mc_canvas *canvas)
{
    window all = {.world = mc_world_of(mc_maze_key(recipe), recipe->cell_rows, recipe->cell_cols),
                  .top = (int64_t)top - recipe->border,
                  .left = (int64_t)left - recipe->border,
                  .canvas = canvas};
    cut_into_parts(&all, job->threads);
    size_t band_cols = all.part_cols / 2 + 3 * MC_TILE;
    size_t band_size = (size_t)mc_strips_needed(MC_BOX_ROWS, band_cols) * sizeof(mc_strip);
    mc_tasks tasks = {MC_CEIL_DIV(canvas->rows, all.part_rows) * all.parts_across, draw_part, &all,
                      sizeof(scratch_space) + band_size};
    return mc_run_tasks(job, &tasks);
}

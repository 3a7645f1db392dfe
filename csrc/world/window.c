/* Any rectangle of a "tiled" maze, in one band of working memory per thread.
 *
 * A task carves one row of tiles into a band, and renders the rows of cells that are its alone. The
 * rows where two bands overlap are a seam: the task that ends first leaves its half in a slot, and
 * the other adds its own and renders them. A very wide rectangle is first cut into columns that
 * share nothing, so a tile that two of them touch is carved twice. */
#include "tile.h"

enum {
    FREE_SLOT = 0, /* a seam is named by the task below it, which is never task 0 */
    TILE_SQUARES = 2 * MC_TILE,
    WIDEST_COLUMN = 64 * TILE_SQUARES,
    NARROWEST_COLUMN = 8 * TILE_SQUARES
};

typedef struct {
    mc_world world;
    int64_t top, left; /* the canvas's first square, where the first cell is (0, 0) */
    const mc_canvas *canvas;
    mc_tile_range down;
    size_t tile_rows, column_width;
    size_t slot_count, slot_strips;
    size_t *slot_names;
    mc_strip *slots;
} window;

/* Tasks start in order. So a seam waits only above or below a running task, or above the next one
 * to start. A task that fails leaves its seams waiting, but then no more tasks start. */
static size_t most_waiting_seams(size_t running_tasks)
{
    return 2 * running_tasks + 1;
}

static size_t find_slot(const window *all, size_t name)
{
    size_t slot = 0;
    while (slot < all->slot_count && all->slot_names[slot] != name)
        slot++;
    return slot;
}

/* True if the other half of the seam was there, and has been added to this one. */
static bool join_seam(const mc_job *job, const window *all, size_t seam, mc_strip *half,
                      size_t count)
{
    mc_crew_lock(job->call->crew);
    size_t slot = find_slot(all, seam);
    bool is_second = slot < all->slot_count;
    if (is_second) {
        const mc_strip *other = all->slots + slot * all->slot_strips;
        for (size_t i = 0; i < count; i++)
            half[i] = (mc_strip){half[i].east | other[i].east, half[i].south | other[i].south};
    } else {
        slot = find_slot(all, FREE_SLOT);
        MC_ASSERT(slot < all->slot_count);
        memcpy(all->slots + slot * all->slot_strips, half, count * sizeof *half);
    }
    all->slot_names[slot] = is_second ? FREE_SLOT : seam;
    mc_crew_unlock(job->call->crew);
    return is_second;
}

static bool render_tile_row(mc_job *job, const void *context, void *scratch, size_t task)
{
    const window *all = context;
    const mc_world *world = &all->world;
    uint64_t i = all->down.first + task % all->tile_rows;
    size_t column_left = task / all->tile_rows * all->column_width;
    mc_canvas column = mc_canvas_part(all->canvas, 0, column_left, SIZE_MAX, all->column_width);
    int64_t left = all->left + (int64_t)column_left;
    mc_tile_range across = mc_tiles_for(left, column.cols, world->tiles_across);

    mc_patch band = {.top = (int64_t)i * MC_TILE - MC_ZONE,
                     .left = (int64_t)across.first * MC_TILE - MC_BOX_MARGIN};
    size_t cols = (size_t)((int64_t)MC_MIN((across.last + 1) * MC_TILE, world->cols) - band.left);
    mc_strip *strips = (mc_strip *)((mc_tile_scratch *)scratch + 1);
    memset(strips, 0, (size_t)mc_strips_needed(MC_BOX_ROWS, cols) * sizeof *strips);
    band.passages = mc_passages_in(strips, MC_BOX_ROWS, cols);
    if (!mc_carve_tiles(job, world, i, across.first, across.last, scratch, &band))
        return false;

    size_t seam_strips = MC_ZONE * band.passages.stride;
    bool renders_top =
        i == all->down.first || join_seam(job, all, task, band.passages.strips, seam_strips);
    bool renders_bottom =
        i == all->down.last ||
        join_seam(job, all, task + 1, mc_strip_at(&band.passages, MC_TILE, 0), seam_strips);

    /* In the canvas's rows. */
    int64_t band_top = 2 * band.top - all->top;
    int64_t first = MC_MAX(band_top + (renders_top ? 0 : 2 * MC_ZONE), 0);
    int64_t end =
        MC_MIN(band_top + 2 * (renders_bottom ? MC_BOX_ROWS : MC_TILE), (int64_t)column.rows);
    if (first >= end)
        return true;
    mc_canvas rows = mc_canvas_part(&column, (size_t)first, 0, (size_t)(end - first), column.cols);
    return mc_render_passages(job, &band.passages, (ptrdiff_t)(first - band_top),
                              (ptrdiff_t)(left - 2 * band.left), &rows) &&
           mc_add_progress(job, rows.rows * rows.cols / 4);
}

bool mc_render_window(mc_job *job, const mc_recipe *recipe, bool has_all_doors, mc_position corner,
                      const mc_canvas *canvas)
{
    window all = {.world = mc_world_of(mc_maze_key(recipe), recipe->cell_rows, recipe->cell_cols),
                  .top = (int64_t)corner.row - recipe->border,
                  .left = (int64_t)corner.col - recipe->border,
                  .canvas = canvas};
    all.world.has_all_doors = has_all_doors;
    all.down = mc_tiles_for(all.top, canvas->rows, all.world.tiles_down);
    all.tile_rows = (size_t)(all.down.last - all.down.first + 1);

    /* More columns than memory needs, if that gives each thread a few tasks. */
    size_t for_threads = MC_CEIL_DIV(4 * (size_t)(job->threads - 1), all.tile_rows);
    size_t columns = MC_MAX(MC_CEIL_DIV(canvas->cols, WIDEST_COLUMN),
                            MC_MIN(for_threads, canvas->cols / NARROWEST_COLUMN));
    all.column_width = (MC_CEIL_DIV(canvas->cols, columns) + 63) / 64 * 64;
    size_t band_cols = all.column_width / 2 + 3 * MC_TILE;
    size_t band_size = (size_t)mc_strips_needed(MC_BOX_ROWS, band_cols) * sizeof(mc_strip);
    mc_tasks tasks = {MC_CEIL_DIV(canvas->cols, all.column_width) * all.tile_rows, render_tile_row,
                      &all, sizeof(mc_tile_scratch) + band_size};

    const mc_allocation *mark = job->allocations;
    all.slot_count = most_waiting_seams(MC_MIN((size_t)job->threads, tasks.count));
    all.slot_strips = MC_ZONE * MC_CEIL_DIV(band_cols, 64);
    bool rendered =
        (all.slot_names = mc_alloc(job, all.slot_count, sizeof *all.slot_names)) != NULL &&
        (all.slots = mc_alloc_sparse(job, all.slot_count, all.slot_strips * sizeof(mc_strip))) !=
            NULL &&
        mc_run_tasks(job, &tasks);
    mc_rewind(job, mark);
    return rendered;
}

/* Any rectangle of a world, in one band of working memory per thread.
 *
 * A task fills a band with its tiles, and renders the rows of cells that are its alone. The
 * rows where two bands overlap are a seam: the task that ends first leaves its half in a slot, and
 * the other adds its own and renders them. A very wide rectangle is first cut into columns that
 * share nothing, so a tile that two of them touch is carved twice. */
#include "patch.h"

enum {
    FREE_SLOT = 0, /* a seam is named by the task below it, which is never task 0 */
    WIDEST_COLUMN = 1 << 14,
    NARROWEST_COLUMN = 1 << 11
};

typedef struct {
    mc_bands bands;
    int64_t top, left; /* the canvas's first square, where the first cell is (0, 0) */
    const mc_canvas *canvas;
    size_t column_width;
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

static bool render_band(mc_job *job, const void *context, void *scratch, size_t task)
{
    const window *all = context;
    const mc_bands *bands = &all->bands;
    const mc_world *world = bands->world;
    uint64_t number = task % bands->band_count;
    size_t column_left = (size_t)(task / bands->band_count) * all->column_width;
    mc_canvas column = mc_canvas_part(all->canvas, 0, column_left, SIZE_MAX, all->column_width);
    int64_t left = all->left + (int64_t)column_left;
    mc_rect across = mc_tiles_under(world, (mc_rect){0, (uint64_t)left, 1, column.cols});

    size_t zone = world->zone, rows = zone + bands->band_rows;
    uint64_t first_col = across.left * world->side - world->margin;
    mc_patch band = {.corner = {(bands->first_band + number) * bands->band_rows - zone,
                                first_col - first_col % 64}};
    size_t cols =
        (size_t)(MC_MIN((across.left + across.cols) * world->side, world->cols) - band.corner.col);
    mc_strip *strips = (mc_strip *)((uint8_t *)scratch + bands->scratch_size);
    memset(strips, 0, (size_t)mc_strips_needed(rows, cols) * sizeof *strips);
    band.passages = mc_passages_in(strips, rows, cols);
    if (!mc_fill_band(job, bands, bands->first_band + number, across.left, across.cols, scratch,
                      &band))
        return false;

    size_t seam_strips = zone * band.passages.stride;
    bool renders_top = number == 0 || join_seam(job, all, task, band.passages.strips, seam_strips);
    bool renders_bottom = number + 1 == bands->band_count ||
                          join_seam(job, all, task + 1,
                                    mc_strip_at(&band.passages, bands->band_rows, 0), seam_strips);

    /* In the canvas's rows. */
    int64_t band_top = 2 * (int64_t)band.corner.row - all->top;
    int64_t first = MC_MAX(band_top + (int64_t)(renders_top ? 0 : 2 * zone), 0);
    int64_t end = MC_MIN(band_top + 2 * (int64_t)(renders_bottom ? rows : bands->band_rows),
                         (int64_t)column.rows);
    if (first >= end)
        return true;
    mc_canvas part = mc_canvas_part(&column, (size_t)first, 0, (size_t)(end - first), column.cols);
    return mc_render_passages(job, &band.passages, (ptrdiff_t)(first - band_top),
                              (ptrdiff_t)(left - 2 * (int64_t)band.corner.col), &part) &&
           mc_add_progress(job, part.rows * part.cols / 4);
}

static bool render_bands(mc_job *job, window *all)
{
    const mc_world *world = all->bands.world;
    size_t cols = all->canvas->cols, band_count = (size_t)all->bands.band_count;
    /* More columns than memory needs, if that gives each thread a few tasks. */
    size_t for_threads = MC_CEIL_DIV(4 * (size_t)(job->threads - 1), band_count);
    size_t columns =
        MC_MAX(MC_CEIL_DIV(cols, WIDEST_COLUMN), MC_MIN(for_threads, cols / NARROWEST_COLUMN));
    all->column_width = (MC_CEIL_DIV(cols, columns) + 63) / 64 * 64;
    size_t band_cols = all->column_width / 2 + 3 * world->side + 64;
    size_t band_size =
        (size_t)mc_strips_needed(world->zone + all->bands.band_rows, band_cols) * sizeof(mc_strip);
    mc_tasks tasks = {MC_CEIL_DIV(cols, all->column_width) * band_count, render_band, all,
                      all->bands.scratch_size + band_size};

    all->slot_count = most_waiting_seams(MC_MIN((size_t)job->threads, tasks.count));
    all->slot_strips = world->zone * MC_CEIL_DIV(band_cols, 64);
    return (all->slot_names = mc_alloc(job, all->slot_count, sizeof *all->slot_names)) != NULL &&
           (all->slots = mc_alloc_sparse(job, all->slot_count,
                                         all->slot_strips * sizeof(mc_strip))) != NULL &&
           mc_run_tasks(job, &tasks);
}

bool mc_render_window(mc_job *job, const mc_world *world, mc_shelf *kept, mc_position corner,
                      const mc_canvas *canvas)
{
    window all = {.top = (int64_t)corner.row - world->border,
                  .left = (int64_t)corner.col - world->border,
                  .canvas = canvas};
    mc_rect squares = {(uint64_t)all.top, (uint64_t)all.left, canvas->rows, canvas->cols};
    const mc_allocation *mark = job->allocations;
    bool rendered = mc_plan_bands(job, world, kept, mc_tiles_under(world, squares), &all.bands) &&
                    render_bands(job, &all);
    mc_rewind(job, mark);
    return rendered;
}

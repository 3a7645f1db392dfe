/* Checks a whole grid, in bands on several threads.
 *
 * The checker takes the first band itself. Each later band has a checker of its own, which begins
 * one row early and pins that row's labels. So the two agree on that row's runs, and the first can
 * take over what the second found. The first loop must be the one that a single thread would name,
 * so the band that holds it is checked again. */
#include "check.h"

#ifndef MC_BAND_SQUARES /* the tests build a copy with tiny bands */
#define MC_BAND_SQUARES (1 << 19)
#endif

enum { LEAST_ROWS = 32 };

typedef struct {
    mc_checker *checker, **others;
    const uint8_t *rows;
    size_t stride, height;
    uint64_t first_row;
    bool packed;
} bands;

static bool check_band(mc_job *job, const void *context, void *scratch, size_t task)
{
    (void)scratch;
    const bands *all = context;
    const uint8_t *rows = all->rows + task * all->height * all->stride;
    mc_checker *checker = task ? all->others[task] : all->checker;
    if (task) {
        checker->scan.row_number = all->first_row + task * all->height - 1;
        if (!mc_check_rows(job, checker, rows - all->stride, 1, all->packed))
            return false;
        checker->pinned = checker->scan.label_count;
        checker->scan.open = checker->scan.edges = 0;
    }
    return mc_check_rows(job, checker, rows, all->height, all->packed) &&
           mc_recycle_labels(job, checker);
}

/* Unites the runs that `next` joins, and counts how many of them were joined already. */
static size_t unite_runs(mc_checker *checker, mc_checker *next)
{
    const size_t *labels = checker->scan.labels + 1;
    size_t loops = 0;
    for (size_t run = 0; run < next->pinned; run++) {
        size_t root = mc_root_of(next->scan.parents, run);
        loops += root != run && !mc_unite(checker->scan.parents, labels[run], labels[root]);
    }
    return loops;
}

/* Both have just recycled their labels, so each label of `checker` is a root. Clears `*is_done`,
 * and changes nothing, if the band must be checked again. */
static void take_over(mc_checker *checker, mc_checker *next, bool *is_done)
{
    mc_scan *scan = &checker->scan;
    const mc_scan *theirs = &next->scan;
    if (!(*is_done = scan->runs == next->pinned)) /* another thread changed the grid */
        return;
    size_t loops = unite_runs(checker, next), first_new = scan->label_count;
    if (!(*is_done = scan->has_loop || !(loops || theirs->has_loop))) {
        for (size_t label = 0; label < scan->label_count; label++)
            scan->parents[label] = label;
        return;
    }
    for (size_t label = next->pinned; label < theirs->label_count; label++) {
        scan->births[scan->label_count] = theirs->births[label];
        scan->parents[scan->label_count] = scan->label_count;
        scan->label_count++;
    }
    for (size_t run = 1; run <= theirs->runs; run++) {
        size_t label = theirs->labels[run];
        scan->labels_above[run] =
            label < next->pinned ? scan->labels[label + 1] : first_new + label - next->pinned;
    }
    memcpy(scan->labels, scan->labels_above, (theirs->runs + 1) * sizeof *scan->labels);
    memcpy(scan->row, theirs->row, checker->words * sizeof *scan->row);
    scan->runs = theirs->runs;
    scan->row_number = theirs->row_number;
    scan->open += theirs->open;
    scan->edges += theirs->edges;
    scan->components += theirs->components + loops - next->pinned;
    mc_end_component(checker, next->earliest[0]);
    mc_end_component(checker, next->earliest[1]);
}

/* Leaves `all->others` NULL if memory is short. */
static void make_checkers(mc_job *job, bands *all, size_t count)
{
    size_t cols = all->checker->cols;
    all->others = mc_try_alloc(job, count, sizeof *all->others);
    for (size_t band = 1; all->others && band < count; band++) {
        void *memory = mc_try_alloc(job, 1, mc_bytes_for_checker(cols));
        if (memory)
            all->others[band] = mc_checker_in(memory, cols);
        else
            all->others = NULL;
    }
}

bool mc_check_bands(mc_job *job, mc_checker *checker, const uint8_t *band, uint64_t rows,
                    bool packed)
{
    size_t stride = packed ? MC_CEIL_DIV(checker->cols, 8) : checker->cols;
    size_t least = MC_MAX(MC_BAND_SQUARES / checker->cols, (size_t)LEAST_ROWS);
    for (size_t count; (count = (size_t)MC_MIN(rows / least, job->threads)) > 1;) {
        /* A bound on the height keeps the band that is checked twice small. */
        size_t height = (size_t)MC_MIN(rows / count, 16 * (uint64_t)least);
        const mc_allocation *mark = job->allocations;
        bands all = {checker, NULL, band, stride, height, checker->scan.row_number, packed};
        make_checkers(job, &all, count);
        if (!all.others)
            break;
        if (!mc_run_tasks(job, &(mc_tasks){count, check_band, &all, 0}))
            return false;
        for (size_t number = 1; number < count; number++) {
            bool is_done;
            take_over(checker, all.others[number], &is_done);
            if (!(is_done ||
                  mc_check_rows(job, checker, band + number * height * stride, height, packed)) ||
                !mc_recycle_labels(job, checker))
                return false;
        }
        mc_rewind(job, mark);
        band += count * height * stride;
        rows -= count * height;
    }
    return mc_check_rows(job, checker, band, rows, packed);
}

enum { SHORT_GRID = 64, LONG_ROW = 1 << 20 };

static mc_position transposed(mc_position position)
{
    return (mc_position){position.col, position.row};
}

static bool feed_columns(mc_job *job, mc_checker *checker, const mc_squares *grid)
{
    uint8_t column[SHORT_GRID];
    for (size_t col = 0; col < grid->cols; col++) {
        for (size_t row = 0; row < grid->rows; row++)
            column[row] = mc_square_at(grid, row, col);
        if (!mc_check_rows(job, checker, column, 1, false))
            return false;
    }
    return true;
}

bool mc_check_grid(mc_job *job, const mc_squares *grid, mc_report *report)
{
    /* The labels for one row of a long, low grid would outweigh the grid. */
    bool by_columns = grid->rows < SHORT_GRID && grid->cols > LONG_ROW;
    size_t width = (size_t)(by_columns ? grid->rows : grid->cols),
           size = mc_bytes_for_checker(width);
    void *memory = mc_alloc(job, 1, size ? size : SIZE_MAX);
    if (!memory)
        return false;
    mc_checker *checker = mc_checker_in(memory, width);
    if (!(by_columns ? feed_columns(job, checker, grid)
                     : mc_check_bands(job, checker, grid->squares, grid->rows, grid->packed)))
        return false;
    mc_end_check(checker, report);
    if (by_columns) {
        report->first = transposed(report->first);
        report->cut_off = transposed(report->cut_off);
        report->on_loop = transposed(report->on_loop);
    }
    return true;
}

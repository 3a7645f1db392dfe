/* Counts open squares, components and loops, a row at a time. */
#include "check.h"
#include "../grid/reading.h"

/* Labels may be pinned, in use in the row above, or new. */
enum { LABELS_PER_RUN = 3, SPARE_LABELS = 64, WORDS_PER_POLL = MC_POLL_WORK / 16 };

#define NOWHERE ((mc_position){UINT64_MAX, UINT64_MAX})
#define LIVE SIZE_MAX

static size_t most_runs(size_t cols)
{
    return cols / 2 + 2;
}

size_t mc_bytes_for_checker(uint64_t cols)
{
    if (cols > PTRDIFF_MAX / 128)
        return 0;
    size_t runs = most_runs((size_t)cols), labels = LABELS_PER_RUN * runs + SPARE_LABELS;
    return sizeof(mc_checker) + 2 * ((size_t)cols / 64 + 2) * sizeof(uint64_t) +
           labels * (sizeof(mc_position) + sizeof(size_t)) + 2 * runs * sizeof(size_t);
}

mc_checker *mc_checker_in(void *zeroed, size_t cols)
{
    mc_checker *checker = zeroed;
    mc_scan *scan = &checker->scan;
    checker->cols = cols;
    checker->words = cols / 64 + 1;
    checker->most_runs = most_runs(cols);
    checker->label_capacity = LABELS_PER_RUN * checker->most_runs + SPARE_LABELS;
    checker->earliest[0] = checker->earliest[1] = NOWHERE;
    scan->row = (uint64_t *)(checker + 1) + 1;
    scan->above = scan->row + checker->words + 1;
    scan->births = (mc_position *)(scan->above + checker->words);
    scan->parents = (size_t *)(scan->births + checker->label_capacity);
    scan->labels = scan->parents + checker->label_capacity;
    scan->labels_above = scan->labels + checker->most_runs;
    return checker;
}

void mc_end_component(mc_checker *checker, mc_position first)
{
    for (int place = 0; place < 2; place++) {
        if (mc_comes_before(first, checker->earliest[place])) {
            mc_position later = checker->earliest[place];
            checker->earliest[place] = first;
            first = later;
        }
    }
}

/* Keeps only the roots that the last row uses, renumbered in the same order. The root of a
 * pinned label is older, so it is pinned too. */
bool mc_recycle_labels(mc_job *job, mc_checker *checker)
{
    mc_scan *scan = &checker->scan;
    size_t *labels = scan->labels + 1, *parents = scan->parents, pinned = checker->pinned,
           kept = pinned;
    for (size_t run = 0; run < scan->runs; run++) {
        labels[run] = mc_root_of(parents, labels[run]);
        if (!mc_poll_in_loop(job, run))
            return false;
    }
    for (size_t run = 0; run < scan->runs; run++)
        if (labels[run] >= pinned)
            parents[labels[run]] = LIVE;
    for (size_t label = pinned; label < scan->label_count; label++) {
        bool live = parents[label] == LIVE;
        if (parents[label] == label)
            mc_end_component(checker, scan->births[label]);
        scan->births[kept] = scan->births[label];
        parents[label] = kept;
        kept += live;
        if (!mc_poll_in_loop(job, label))
            return false;
    }
    for (size_t run = 0; run < scan->runs; run++)
        labels[run] = labels[run] < pinned ? labels[run] : parents[labels[run]];
    for (size_t label = pinned; label < kept; label++)
        parents[label] = label;
    scan->label_count = kept;
    return true;
}

static bool feed_row(mc_job *job, mc_checker *checker, const uint8_t *row, bool packed)
{
    mc_scan *scan = &checker->scan;
    if (scan->label_count + checker->most_runs > checker->label_capacity &&
        !mc_recycle_labels(job, checker))
        return false;
    uint64_t *spare_bits = scan->above;
    size_t *spare_labels = scan->labels_above;
    scan->above = scan->row;
    scan->row = spare_bits;
    scan->labels_above = scan->labels;
    scan->labels = spare_labels;
    scan->runs = scan->runs_above = 0;

    if (!mc_read_row(job, row, checker->cols, packed, scan->row))
        return false;
    for (size_t word = 0; word < checker->words; word += WORDS_PER_POLL) {
        size_t end = MC_MIN(word + WORDS_PER_POLL, checker->words);
        MC_ON(job->cpu, mc_scan_runs)(scan, word, end);
        if (!mc_add_progress(job, MC_MIN(64 * end, checker->cols) - 64 * word))
            return false;
    }
    scan->row_number++;
    return true;
}

bool mc_check_rows(mc_job *job, mc_checker *checker, const uint8_t *band, uint64_t rows,
                   bool packed)
{
    size_t stride = packed ? MC_CEIL_DIV(checker->cols, 8) : checker->cols;
    for (uint64_t row = 0; row < rows; row++, band += stride)
        if (!feed_row(job, checker, band, packed))
            return false;
    return true;
}

void mc_end_check(mc_checker *checker, mc_report *report)
{
    mc_scan *scan = &checker->scan;
    for (size_t label = 0; label < scan->label_count; label++)
        if (scan->parents[label] == label)
            mc_end_component(checker, scan->births[label]);
    scan->label_count = 0;
    *report = (mc_report){.open = scan->open,
                          .components = scan->components,
                          .loops = scan->edges + scan->components - scan->open,
                          .first = checker->earliest[0],
                          .cut_off = checker->earliest[1],
                          .on_loop = scan->on_loop};
}

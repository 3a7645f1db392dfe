/* The state of the checker as it goes down a grid.
 *
 * Each run of open squares in a row has a label: that of a run it touches in the row above, or a
 * new one. Labels that meet are united. So components = labels made - unions, and by Euler's
 * formula loops = edges - squares + components. */
#ifndef MC_CHECK_H
#define MC_CHECK_H

#include "../base/sets.h"
#include "../grid/reading.h"

typedef struct {
    /* A bit for each open square, with a zero word before and at least one zero bit after. */
    uint64_t *row, *above;
    size_t *labels, *labels_above; /* by run, counted from 1 */
    size_t runs, runs_above;       /* so far in this row */
    uint64_t carry;                /* 1 if the run that leaves a word has touched nothing yet */
    size_t run_start;
    uint64_t row_number;

    /* By label. A set's root is its oldest label, so it was born on the set's first square. */
    size_t *parents;
    mc_position *births;
    size_t label_count;

    uint64_t open, edges, components;
    bool has_loop;
    mc_position on_loop;
} mc_scan;

/* Labels the runs in some words of one row. */
MC_DECLARE_KERNEL(void, mc_scan_runs, mc_scan *scan, size_t first_word, size_t end_word);

struct mc_checker {
    mc_scan scan;
    size_t cols, words, most_runs, label_capacity;
    size_t pinned;           /* so many of the first labels are never recycled */
    mc_position earliest[2]; /* the first squares of the first two components that have ended */
};

/* The bytes that a checker takes, its arrays included. 0 if that overflows. */
size_t mc_bytes_for_checker(uint64_t cols);
mc_checker *mc_checker_in(void *zeroed, size_t cols);
bool mc_check_rows(mc_job *job, mc_checker *checker, const uint8_t *band, uint64_t rows,
                   bool packed);
bool mc_recycle_labels(mc_job *job, mc_checker *checker);
void mc_end_component(mc_checker *checker, mc_position first);
/* mc_check_rows on the job's threads, with the same result. */
bool mc_check_bands(mc_job *job, mc_checker *checker, const uint8_t *band, uint64_t rows,
                    bool packed);
void mc_end_check(mc_checker *checker, mc_report *report);

bool mc_check_grid(mc_job *job, const mc_squares *grid, mc_report *report);

#endif

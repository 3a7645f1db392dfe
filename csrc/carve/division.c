/* Recursive division: cut a chamber in two, leave one door in the cut, and divide each part. */
#include "plan.h"

typedef struct {
    size_t top, left, rows, cols;
} chamber;

MC_INLINE void open_passage(const mc_plan *plan, mc_record *record, size_t row, size_t col,
                            bool south)
{
    mc_open(&plan->passages, row, col, south);
    mc_record_passage(record, row * plan->cols + col, south ? MC_SOUTH : MC_EAST);
}

MC_INLINE bool open_corridor(mc_job *job, const mc_plan *plan, mc_record *record, chamber c)
{
    bool south = c.cols == 1;
    for (size_t i = 0; i + 1 < c.rows * c.cols; i++) {
        open_passage(plan, record, c.top + (south ? i : 0), c.left + (south ? 0 : i), south);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return mc_add_progress(job, c.rows * c.cols);
}

/* Leaves the upper or left part in `first`, and returns the other. */
MC_INLINE chamber cut(const mc_plan *plan, mc_record *record, mc_rng *rng, chamber *first)
{
    chamber second = *first;
    size_t line = (size_t)mc_below(rng, first->rows - 1 + first->cols - 1);
    if (line < first->rows - 1) {
        first->rows = line + 1;
        second.top += first->rows;
        second.rows -= first->rows;
        size_t door = (size_t)mc_below(rng, first->cols);
        open_passage(plan, record, second.top - 1, second.left + door, true);
    } else {
        first->cols = line - (first->rows - 1) + 1;
        second.left += first->cols;
        second.cols -= first->cols;
        size_t door = (size_t)mc_below(rng, first->rows);
        open_passage(plan, record, second.top + door, second.left - 1, false);
    }
    return second;
}

MC_INLINE bool carve(mc_job *job, const mc_plan *plan, mc_record *record)
{
    /* The smaller part goes first, so each waiting chamber at least halves the one in hand. */
    chamber waiting[64] = {{0, 0, plan->rows, plan->cols}};
    mc_rng rng = mc_stream(plan->key, MC_FOR_CARVING);
    for (size_t count = 1; count > 0;) {
        chamber c = waiting[--count];
        while (c.rows > 1 && c.cols > 1) {
            chamber other = cut(plan, record, &rng, &c);
            bool other_is_smaller = other.rows * other.cols < c.rows * c.cols;
            MC_ASSERT(count < sizeof waiting / sizeof *waiting);
            waiting[count++] = other_is_smaller ? c : other;
            c = other_is_smaller ? other : c;
        }
        if (!open_corridor(job, plan, record, c))
            return false;
    }
    return true;
}

MC_RECORDING_CARVER(mc_carve_division, carve)

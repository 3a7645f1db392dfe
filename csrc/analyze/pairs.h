/* Random pairs of squares that a route joins, for scenarios. */
#ifndef MC_PAIRS_H
#define MC_PAIRS_H

#include "../base/job.h"

/* Fills `count` (row, col) pairs at each of `starts` and `goals`. All joined pairs of different
 * squares are equally likely. Fails with MC_NO_ROUTE if there is none. */
bool mc_pick_pairs(mc_job *job, const mc_grid *grid, uint64_t seed, size_t count, int32_t *starts,
                   int32_t *goals);

#endif

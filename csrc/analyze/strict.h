/* How a grid falls short of a full lattice in a closed border. */
#ifndef MC_STRICT_H
#define MC_STRICT_H

#include "../base/job.h"

/* BEGIN CFFI */

/* Each kind has its count, and the offset of its first square. For gaps, that is the third. */
typedef struct {
    uint64_t count, first;
} mc_flaw;

typedef struct {
    mc_flaw closed_cells, open_posts, gaps;
} mc_flaws;

/* END CFFI */

/* For `count` grids that follow each other. `first` is their first cell. It fills `is_flawed` for
 * each, and `flaws` for the first grid that is. */
bool mc_find_flaws(mc_job *job, const mc_grid *grid, size_t count, mc_position first,
                   uint8_t *is_flawed, mc_flaws *flaws);

#endif

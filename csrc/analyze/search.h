/* Breadth-first search over the squares of any grid.
 *
 * `unseen` has a bit for each square, with a wall between rows and a row of wall above and below,
 * so a step needs no bounds test. A place is the number of such a bit. */
#ifndef MC_SEARCH_H
#define MC_SEARCH_H

#include "../support/job.h"

#define MC_NO_PLACE SIZE_MAX

typedef struct mc_search {
    uint64_t *unseen;
    size_t stride, words;

    size_t *queue; /* or, for follow_corridors, a stack of (place, level) that ends at `tail` */
    size_t head, tail, capacity;
    size_t level_end; /* where in the queue the next level begins */
    size_t level;

    size_t target;           /* the search ends here, and makes this MC_NO_PLACE */
    size_t last, last_level; /* the first in reading order of the farthest so far */

    /* What to note for each square visited: at most one of these. */
    int32_t *distances; /* laid out like the grid */
    uint64_t *thirds;   /* two bits a place: 1 + level % 3 */
} mc_search;

/* mc_distances and mc_farthest_pair, as steps of a larger job. */
bool mc_find_distances(mc_job *job, const mc_grid *grid, mc_position start, int32_t *distances);
bool mc_find_farthest_pair(mc_job *job, const mc_grid *grid, mc_pair *pair);

#endif

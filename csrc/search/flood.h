/* A flood: breadth-first search over the squares of any grid.
 *
 * `unseen` has a bit for each square, with a wall between rows and a row of wall above and below,
 * so a step needs no bounds test. A place is the number of such a bit. */
#ifndef MC_FLOOD_H
#define MC_FLOOD_H

#include "../grid/reading.h"

#define MC_NO_PLACE SIZE_MAX

typedef struct {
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

MC_DECLARE_KERNEL(void, mc_visit_queue, mc_search *search, size_t visits);
MC_DECLARE_KERNEL(bool, mc_follow_corridors, mc_search *search, size_t visits);

/* Sets the bit of each open square of a row, from bit `place` on. One more word is ORed with zeros.
 */
bool mc_load_row(mc_job *job, const uint8_t *squares, size_t cols, bool packed, uint64_t *bits,
                 size_t place);

/* Searches a rectangle that holds both ends, and whose `left` is a multiple of 8. That settles it
 * unless the search could have gone on outside. Leaves the route empty if there is none. */
bool mc_search_route(mc_job *job, const mc_squares *grid, mc_rect within, mc_pair ends,
                     mc_ties ties, mc_ways *route, bool *is_settled);
bool mc_search_distances(mc_job *job, const mc_squares *grid, mc_position start,
                         int32_t *distances);
/* The same two for a maze of cells, whose ends differ and are each a cell or a stub. The second is
 * for a grid of under 2**31 squares. */
bool mc_is_cell_or_stub(const mc_cell_maze *maze, mc_position square);
bool mc_route_through_cells(mc_job *job, const mc_cell_maze *maze, mc_pair ends, mc_ties ties,
                            mc_ways *route);
bool mc_distances_through_cells(mc_job *job, const mc_squares *grid, const mc_cell_maze *maze,
                                mc_position start, int32_t *distances);

/* The two sweeps of mc_sweep_twice, for any grid. */
bool mc_sweep_components(mc_job *job, const mc_squares *grid, mc_pair *pair, bool *is_found);
/* Replaces `pair` if two squares are farther apart. Adds less than `progress` to a muted job. */
bool mc_search_diameter(mc_job *job, const mc_squares *grid, uint64_t progress, mc_pair *pair);

#endif

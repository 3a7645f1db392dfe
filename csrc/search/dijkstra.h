/* Dijkstra's search over squares, where a step may go diagonally if both squares beside it are
 * open.
 *
 * Ways 4 to 7 are the diagonals, each clockwise from the direction with its number less 4. */
#ifndef MC_DIJKSTRA_H
#define MC_DIJKSTRA_H

#include "../grid/reading.h"

/* The costs of steps. MC_DIAGONAL**2 - 2 * MC_STRAIGHT**2 is 1. So their sums compare as the true
 * costs do, and the same on every machine, and MC_DIAGONAL is its own inverse modulo MC_STRAIGHT.
 */
#define MC_STRAIGHT UINT64_C(543339720)
#define MC_DIAGONAL UINT64_C(768398401)
#define MC_NO_COST UINT64_MAX

uint64_t mc_steps_in_cost(uint64_t cost);
/* -1 for MC_NO_COST. */
double mc_cost_as_number(uint64_t cost);

typedef struct {
    const uint8_t *board; /* a bit for each way that can be taken */
    size_t area, cols, offsets[8];
} mc_step_map;

/* For a grid of under 2**31 squares. The board goes into `owner`, as for mc_alloc_into. */
bool mc_make_step_map(mc_job *job, const mc_grid *grid, bool diagonal, mc_allocation **owner,
                      mc_step_map *map);

/* A search that can go on later. It is zeroed at first. */
typedef struct {
    uint64_t *costs;     /* 1 more than each square's, or 0 */
    uint32_t *queues[2]; /* squares reached by a straight step, and by a diagonal one */
    size_t heads[2], tails[2];
} mc_ripple;

/* Finds the cost from the start to the goal, and the route unless that is NULL. A ripple that last
 * had the same goal simply goes on. */
bool mc_spread_ripple(mc_job *job, const mc_step_map *map, mc_ripple *ripple, mc_allocation **owner,
                      mc_pair ends, mc_ties ties, uint64_t *cost, mc_ways *route);

#endif

/* Routes, distances and the farthest pair of a grid, each by the fastest way that suits it. */
#ifndef MC_ROUTES_H
#define MC_ROUTES_H

#include "../base/job.h"

/* Fails with MC_BAD_ARGUMENT for a wall, or a square outside the grid. */
bool mc_require_open(mc_job *job, const mc_grid *grid, mc_position at);

/* Leaves the route empty if there is none. */
bool mc_find_route(mc_job *job, const mc_grid *grid, mc_position start, mc_position goal,
                   mc_route *route);
bool mc_find_distances(mc_job *job, const mc_grid *grid, mc_position start, int32_t *distances);
/* In each component, finds the square farthest from the first, and the one farthest from that. The
 * best such pair is the farthest only if there is no loop. Clears `*is_found` if all is wall. */
bool mc_sweep_twice(mc_job *job, const mc_grid *grid, mc_pair *pair, bool *is_found);
/* The same pair, unless another is farther apart. */
bool mc_find_farthest_pair(mc_job *job, const mc_grid *grid, mc_pair *pair, bool *is_found);

#endif

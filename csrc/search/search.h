/* Routes, distances, costs and searches in any grid. */
#ifndef MC_SEARCH_H
#define MC_SEARCH_H

#include "../base/job.h"
#include "../grid/reading.h"

/* ---- Routes, distances and the farthest pair of a grid, each by the fastest way that suits it. */

/* Fails with MC_BAD_ARGUMENT for a wall, or a square outside the grid. */
bool mc_require_open(mc_job *job, const mc_squares *grid, mc_position at);

/* Leaves the route empty if there is none. */
bool mc_find_route(mc_job *job, const mc_squares *grid, mc_position start, mc_position goal,
                   mc_ties ties, mc_ways *route);
/* The same, where a step may go diagonally, as dijkstra.h says. */
bool mc_find_diagonal_route(mc_job *job, const mc_grid *grid, mc_position start, mc_position goal,
                            mc_ties ties, mc_ways *route);
/* What both try first: the fast paths for a large maze of cells. Its posts leave no room for a
 * diagonal. */
bool mc_try_route_in_maze(mc_job *job, const mc_squares *grid, mc_pair ends, mc_ties ties,
                          mc_ways *route, bool *is_settled);
/* Turns the ways of a search into positions, if it `has_finished`. Either way, it frees them. */
bool mc_list_route(mc_job *job, bool has_finished, mc_position start, mc_ways ways,
                   mc_route *route);
bool mc_find_distances(mc_job *job, const mc_squares *grid, mc_position start, int32_t *distances);
/* In each component, finds the square farthest from the first, and the one farthest from that. The
 * best such pair is the farthest only if there is no loop. Clears `*is_found` if all is wall. */
bool mc_sweep_twice(mc_job *job, const mc_squares *grid, mc_pair *pair, bool *is_found);
/* The same pair, unless another is farther apart. */
bool mc_find_farthest_pair(mc_job *job, const mc_squares *grid, mc_pair *pair, bool *is_found);

/* ---- Textbook searches that report the order of their visits. docs/specification.md fixes the
 * ties. */

/* BEGIN CFFI */

typedef enum { MC_BREADTH_FIRST, MC_DEPTH_FIRST, MC_A_STAR } mc_method;

/* END CFFI */

/* For a grid of under 2**31 squares, and two squares inside it. The route is left empty if there is
 * none. Free both lists even after a failure. */
bool mc_explore(mc_job *job, const mc_grid *grid, mc_method method, mc_pair ends, mc_route *order,
                mc_route *route);

/* ---- How hard a route is to find ---- */

/* BEGIN CFFI */

typedef struct {
    uint64_t decisions, longest_decoy;
    uint64_t least_decoy; /* given: a fork counts only if a side branch has so many cells */
    int64_t top, left;    /* given: a grid's first cell, or -1 if every square counts as one */
} mc_decoys;

/* END CFFI */

enum { MC_SEEN = 1, MC_IN_SMALL_BRANCH, MC_IN_LARGE_BRANCH };

/* For a grid of under 2**32 squares, and a route of open ones as (row, col). */
bool mc_measure_grid_decoys(mc_job *job, const mc_grid *grid, const int32_t *route, size_t count,
                            mc_decoys *decoys);

#endif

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
                   mc_ways *route);
/* Turns the ways of a search into positions, if it `has_finished`. Either way, it frees them. */
bool mc_list_route(mc_job *job, bool has_finished, mc_position start, mc_ways ways,
                   mc_route *route);
bool mc_find_distances(mc_job *job, const mc_squares *grid, mc_position start, int32_t *distances);
/* In each component, finds the square farthest from the first, and the one farthest from that. The
 * best such pair is the farthest only if there is no loop. Clears `*is_found` if all is wall. */
bool mc_sweep_twice(mc_job *job, const mc_squares *grid, mc_pair *pair, bool *is_found);
/* The same pair, unless another is farther apart. */
bool mc_find_farthest_pair(mc_job *job, const mc_squares *grid, mc_pair *pair, bool *is_found);

/* ---- Routes that may go diagonally, and the costs of many routes at once.
 *
 * A diagonal step costs the square root of 2, and needs both squares beside it to be open. */

/* BEGIN CFFI */

/* The ends are (row, col) pairs, and are open squares of the grid. */
typedef struct {
    const int32_t *starts, *goals;
    size_t count;
    bool diagonal;
    double *costs; /* -1 where there is no route */
} mc_queries;

/* END CFFI */

bool mc_find_costs(mc_job *job, const mc_grid *grid, const mc_queries *queries);

/* Leaves the route empty if there is none. */
bool mc_find_diagonal_route(mc_job *job, const mc_grid *grid, mc_position start, mc_position goal,
                            mc_route *route);

/* ---- Shared by the files that implement those ---- */

#define MC_UNANSWERED (-2.0)

/* Answers the queries that start in a component with no loop, and marks the others unanswered. */
bool mc_answer_from_trees(mc_job *job, const mc_node_graph *graph, const mc_queries *queries);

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
} mc_decoys;

/* END CFFI */

/* For a grid of under 2**32 squares, and a route of open ones as (row, col). */
bool mc_measure_grid_decoys(mc_job *job, const mc_grid *grid, const int32_t *route, size_t count,
                            mc_decoys *decoys);

#endif

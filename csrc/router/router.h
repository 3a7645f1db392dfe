/* Many routes on one grid. Costs are in the units of dijkstra.h.
 *
 * A router has one of three methods. Most grids get a hierarchy of subgoals. Four-way routes among
 * dense obstacles are found by counting detours. A grid that suits neither is searched plainly. */
#ifndef MC_ROUTER_H
#define MC_ROUTER_H

#include "detours.h"
#include "hierarchy.h"

/* BEGIN CFFI */

/* The ends are (row, col) pairs, and are open squares of the grid. */
typedef struct {
    const int32_t *starts, *goals;
    size_t count;
    bool diagonal;
    double *costs; /* -1 where there is no route */
} mc_queries;

typedef struct mc_router mc_router;
typedef struct mc_workspace mc_workspace;

/* END CFFI */

typedef enum { MC_BY_RIPPLE, MC_BY_DETOURS, MC_BY_HIERARCHY } mc_routing;

/* It is zeroed at first, and never changes once it is prepared. */
struct mc_router {
    mc_routing method;
    mc_subgoals subgoals;
    mc_hierarchy hierarchy;
    mc_detour_map detours;
    mc_step_map steps; /* for the ripple, which also finishes a query with too many detours */
    mc_allocation *memory;
};

/* What a query writes to. Each part is allocated on first use, as for mc_alloc_into. */
struct mc_workspace {
    mc_climb climb;
    mc_detour_search detours;
    mc_ripple ripple;
    mc_allocation **owner, *memory;
};

/* An effort counts as squares visited by a plain search do. This is enough to finish the hierarchy
 * of a maze. */
MC_INLINE uint64_t mc_usual_effort(const mc_grid *grid)
{
    return 64 * grid->rows * grid->cols + (1 << 22);
}

/* For a grid of under 2**31 squares. Free `router->memory` even after a failure. */
bool mc_prepare_router(mc_job *job, const mc_grid *grid, bool diagonal, mc_router *router);

/* The same, but with another effort. Where that is too little for a
 * quicker method, the router is left with MC_BY_RIPPLE, and is not ready. */
bool mc_try_router(mc_job *job, const mc_grid *grid, bool diagonal, uint64_t effort,
                   mc_router *router);

size_t mc_router_size(const mc_router *router);

/* `route` may be NULL. It is left empty if there is none. */
bool mc_ask_router(mc_job *job, const mc_router *router, mc_workspace *workspace, mc_pair ends,
                   double *cost, mc_ways *route);
/* These three add the queries to the job's progress. */
bool mc_ask_router_all(mc_job *job, const mc_router *router, const mc_queries *queries);
/* For a grid with no loop. */
bool mc_answer_from_trees(mc_job *job, const mc_grid *grid, const mc_queries *queries);
/* By whichever method is likely to be done first. */
bool mc_find_costs(mc_job *job, const mc_grid *grid, const mc_queries *queries);

MC_INLINE mc_pair mc_ends_of_query(const mc_queries *queries, size_t number)
{
    const int32_t *start = queries->starts + 2 * number, *goal = queries->goals + 2 * number;
    return (mc_pair){
        {(uint64_t)start[0], (uint64_t)start[1]}, {(uint64_t)goal[0], (uint64_t)goal[1]}, 0};
}

#endif

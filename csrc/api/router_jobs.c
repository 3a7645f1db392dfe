/* The entry points for many routes on one grid. */
#include "api.h"
#include "binding.h"

mc_status mc_run_queries(const mc_grid *grid, const mc_queries *queries, const mc_control *control)
{
    RUN(queries->count, mc_find_costs(&job, grid, queries));
}

mc_status mc_router_new(const mc_grid *grid, bool diagonal, mc_router **made, size_t *size,
                        const mc_control *control)
{
    mc_router *router = *made = mc_zeroed_memory(sizeof *router);
    if (!router)
        return MC_NO_MEMORY;
    mc_call call;
    mc_job job;
    if (mc_job_begin(&job, &call, control, 1))
        mc_prepare_router(&job, grid, diagonal, router);
    mc_status status = mc_job_end(&job);
    *size = mc_router_size(router);
    if (status != MC_OK) {
        mc_router_free(router);
        *made = NULL;
    }
    return status;
}

void mc_router_free(mc_router *router)
{
    mc_free_list(router->memory);
    free(router);
}

bool mc_router_is_quick(const mc_router *router)
{
    return router->method == MC_BY_HIERARCHY && router->hierarchy.core == router->hierarchy.count;
}

mc_workspace *mc_workspace_new(void)
{
    mc_workspace *workspace = mc_zeroed_memory(sizeof *workspace);
    if (workspace)
        workspace->owner = &workspace->memory;
    return workspace;
}

void mc_workspace_free(mc_workspace *workspace)
{
    mc_free_list(workspace->memory);
    free(workspace);
}

mc_status mc_run_router_query(const mc_router *router, mc_workspace *workspace, mc_position start,
                              mc_position goal, double *cost, mc_ways *route,
                              const mc_control *control)
{
    RUN(1, mc_ask_router(&job, router, workspace, (mc_pair){start, goal, 0}, cost, route));
}

mc_status mc_run_router_costs(const mc_router *router, const mc_queries *queries,
                              const mc_control *control)
{
    RUN(queries->count, mc_ask_router_all(&job, router, queries));
}

#include "router.h"

#include "../base/rng.h"

enum {
    EFFORT_PER_SUBGOAL = 50, /* the least that a hierarchy takes */
    PROBES = 8,
    MOST_FAILED_PROBES = 1,
    QUERIES_PER_TASK = 32
};

static mc_position any_open_square(const mc_subgoals *map, mc_rng *rng)
{
    for (;;) {
        mc_spot spot = {(int32_t)mc_below(rng, map->rows), 0};
        spot.col = (int32_t)mc_below(rng, map->cols);
        if (mc_set_has(map->open, mc_place_of_spot(map, spot)))
            return (mc_position){(uint64_t)spot.row, (uint64_t)spot.col};
    }
}

/* Dense subgoals are obstacles or a maze. A few queries tell those apart, since a maze needs many
 * detours. */
static bool try_detours(mc_job *job, mc_router *router)
{
    const mc_subgoals *map = &router->subgoals;
    if (map->diagonal_cost == MC_DIAGONAL || MC_MIN(map->rows, map->cols) < 64 ||
        map->count < map->rows * map->cols / 32)
        return true;
    if (!mc_make_detour_map(job, map, &router->memory, &router->detours))
        return false;
    mc_detour_search search = {NULL, NULL};
    mc_rng rng = mc_stream(mc_key_of(0, 0), MC_FOR_SCENARIO);
    for (int probe = 0, failures = 0; probe < PROBES; probe++) {
        mc_pair ends = {.start = any_open_square(map, &rng)};
        ends.goal = any_open_square(map, &rng);
        uint64_t cost;
        bool is_settled;
        if (!mc_count_detours(job, &router->detours, &search, &job->allocations, ends, &cost, NULL,
                              &is_settled))
            return false;
        if ((failures += !is_settled) > MOST_FAILED_PROBES)
            return true;
    }
    router->method = MC_BY_DETOURS;
    return true;
}

static bool choose_method(mc_job *job, const mc_grid *grid, bool diagonal, uint64_t effort,
                          mc_router *router)
{
    mc_subgoals *map = &router->subgoals;
    if (!mc_find_subgoals(job, grid, diagonal, &router->memory, map) || !try_detours(job, router))
        return false;
    if (router->method == MC_BY_DETOURS)
        return mc_make_step_map(job, grid, diagonal, &router->memory, &router->steps);
    bool is_built = effort / EFFORT_PER_SUBGOAL >= map->count;
    if (is_built &&
        !(mc_index_subgoals(job, &router->memory, map) &&
          mc_build_hierarchy(job, map, effort, &router->memory, &router->hierarchy, &is_built)))
        return false;
    router->method = is_built ? MC_BY_HIERARCHY : MC_BY_RIPPLE;
    return true;
}

bool mc_try_router(mc_job *job, const mc_grid *grid, bool diagonal, uint64_t effort,
                   mc_router *router)
{
    const mc_allocation *mark = job->allocations;
    bool is_chosen = choose_method(job, grid, diagonal, effort, router);
    mc_rewind(job, mark);
    return is_chosen;
}

bool mc_prepare_router(mc_job *job, const mc_grid *grid, bool diagonal, mc_router *router)
{
    return mc_try_router(job, grid, diagonal, mc_usual_effort(grid), router) &&
           (router->method != MC_BY_RIPPLE ||
            mc_make_step_map(job, grid, diagonal, &router->memory, &router->steps));
}

size_t mc_router_size(const mc_router *router)
{
    const mc_hierarchy *h = &router->hierarchy;
    return router->subgoals.rows * router->subgoals.cols / 2 + router->steps.area + 24 * h->count +
           (h->arcs ? h->firsts[h->count] * sizeof *h->arcs : 0);
}

bool mc_ask_router(mc_job *job, const mc_router *router, mc_workspace *space, mc_pair ends,
                   double *number, mc_ways *route)
{
    uint64_t cost = MC_NO_COST;
    bool is_settled = router->method == MC_BY_HIERARCHY;
    if (is_settled && !mc_climb_hierarchy(job, &router->subgoals, &router->hierarchy, &space->climb,
                                          space->owner, ends, &cost, route))
        return false;
    if (router->method == MC_BY_DETOURS &&
        !mc_count_detours(job, &router->detours, &space->detours, space->owner, ends, &cost, route,
                          &is_settled))
        return false;
    if (!is_settled &&
        !mc_spread_ripple(job, &router->steps, &space->ripple, space->owner, ends, 0, &cost, route))
        return false;
    *number = mc_cost_as_number(cost);
    return true;
}

typedef struct {
    const mc_router *router;
    const mc_queries *queries;
    size_t per_task;
} asking;

/* A ripple goes on from the last query's goal. Routes go both ways, so a start that repeats will do
 * too. */
static mc_pair with_shared_goal(const mc_queries *all, size_t number)
{
    mc_pair ends = mc_ends_of_query(all, number);
    bool repeats_start =
        (number > 0 && mc_is_same(ends.start, mc_ends_of_query(all, number - 1).start)) ||
        (number + 1 < all->count &&
         mc_is_same(ends.start, mc_ends_of_query(all, number + 1).start));
    return repeats_start ? (mc_pair){ends.goal, ends.start, 0} : ends;
}

static bool ask_some(mc_job *job, const void *context, void *scratch, size_t task)
{
    const asking *all = context;
    mc_workspace *space = scratch;
    space->owner = &job->allocations;
    for (size_t i = task * all->per_task;
         i < MC_MIN((task + 1) * all->per_task, all->queries->count); i++, job->done++)
        if (!mc_ask_router(job, all->router, space, with_shared_goal(all->queries, i),
                           all->queries->costs + i, NULL))
            return false;
    return mc_poll_after(job, 1);
}

bool mc_ask_router_all(mc_job *job, const mc_router *router, const mc_queries *queries)
{
    asking all = {router, queries,
                  MC_MIN(queries->count / job->threads / 4 + 1, (size_t)QUERIES_PER_TASK)};
    mc_tasks tasks = {MC_CEIL_DIV(queries->count, all.per_task), ask_some, &all,
                      sizeof(mc_workspace)};
    return mc_run_tasks(job, &tasks);
}

/* Chooses how to answer many queries. Work is estimated in squares visited by a plain search.
 *
 * Ends that are close together are best searched one by one, as `solve` would. But their routes may
 * turn out to be long, so the queries are taken in ever larger parts, and the estimate learns from
 * each. */
#include "router.h"

#include "../analyze/check.h"
#include "../search/search.h"

typedef struct {
    const mc_grid *grid;
    mc_queries queries;
} asking;

static bool search_one(mc_job *job, const void *context, void *scratch, size_t number)
{
    (void)scratch;
    const asking *all = context;
    mc_pair ends = mc_ends_of_query(&all->queries, number);
    mc_ways route = {NULL, 0};
    const mc_allocation *mark = job->allocations;
    bool has_finished =
        all->queries.diagonal
            ? mc_find_diagonal_route(job, all->grid, ends.start, ends.goal, 0, &route)
            : mc_find_route(job, MC_IN_BYTES(all->grid), ends.start, ends.goal, 0, &route);
    mc_rewind(job, mark);
    uint64_t cost = route.ways ? 0 : MC_NO_COST;
    for (size_t i = 0; has_finished && i < route.steps; i++) {
        cost += route.ways[i] < 4 ? MC_STRAIGHT : MC_DIAGONAL;
        has_finished = mc_poll_in_loop(job, i);
    }
    free(route.ways);
    all->queries.costs[number] = mc_cost_as_number(cost);
    job->done++;
    return has_finished && mc_poll_after(job, 256);
}

/* For a route of this length, or for none if it is negative. */
static double work_for(const mc_grid *grid, bool diagonal, double length)
{
    double area = (double)(grid->rows * grid->cols), near = 4 * (length + 16) * (length + 16);
    return (length < 0 ? area : MC_MIN(area, near)) / 2 + (diagonal ? area : 0);
}

static bool estimate(mc_job *job, const mc_grid *grid, const mc_queries *queries, double *work,
                     size_t *ripples)
{
    *work = 0;
    *ripples = 0;
    for (size_t i = 0; i < queries->count; i++) {
        mc_pair ends = mc_ends_of_query(queries, i),
                last = mc_ends_of_query(queries, i ? i - 1 : 0);
        mc_spot a = mc_spot_at(ends.start), b = mc_spot_at(ends.goal);
        *work += work_for(grid, queries->diagonal,
                          (double)abs(a.row - b.row) + (double)abs(a.col - b.col));
        *ripples +=
            i == 0 || !(mc_is_same(ends.start, last.start) || mc_is_same(ends.goal, last.goal));
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

/* At most half of the work that it saves. Very many queries repay more than the usual, which
 * shrinks a core. */
static uint64_t effort_for(const mc_grid *grid, double work)
{
    double usual = (double)mc_usual_effort(grid);
    return (uint64_t)MC_MIN(MC_MIN(work / 2, MC_MAX(work / 8, usual)), 4 * usual);
}

/* Answers all the queries if that takes less than `work`, and says whether it did. */
static bool prepare_and_ask(mc_job *job, const mc_grid *grid, const mc_queries *queries,
                            double work, double open_share, size_t ripples, mc_router *router,
                            bool *is_done)
{
    enum { WORK_OF_RIPPLE = 3, RIPPLES_OF_PREPARING = 2, SEARCHES_OF_CORE_PER_RIPPLE = 16 };
    double ripple_work =
        (double)WORK_OF_RIPPLE * (double)ripples * (double)(grid->rows * grid->cols);
    bool ripples_pay = ripple_work < work;
    if (!(ripples_pay && ripples <= RIPPLES_OF_PREPARING) &&
        !mc_try_router(job, grid, queries->diagonal, effort_for(grid, work * open_share), router))
        return false;
    bool has_core = router->hierarchy.core < router->hierarchy.count;
    if (has_core && queries->count / ripples >= SEARCHES_OF_CORE_PER_RIPPLE)
        router->method = MC_BY_RIPPLE;
    else if (router->method == MC_BY_RIPPLE && !ripples_pay)
        return true;
    *is_done = true;
    return (router->method != MC_BY_RIPPLE ||
            mc_make_step_map(job, grid, queries->diagonal, &router->memory, &router->steps)) &&
           mc_ask_router_all(job, router, queries);
}

static bool answer_together(mc_job *job, const mc_grid *grid, const mc_queries *queries,
                            double work, size_t ripples, bool *is_done)
{
    const mc_allocation *mark = job->allocations;
    mc_report report;
    if (!mc_check_grid(job, MC_IN_BYTES(grid), &report))
        return false;
    mc_rewind(job, mark);
    if ((*is_done = report.loops == 0))
        return mc_answer_from_trees(job, grid, queries);
    if (grid->rows * grid->cols > INT32_MAX)
        return true;
    mc_router router = {.method = MC_BY_RIPPLE};
    double open_share = (double)report.open / (double)(grid->rows * grid->cols);
    bool has_finished =
        prepare_and_ask(job, grid, queries, work, open_share, ripples, &router, is_done);
    mc_free_list(router.memory);
    return has_finished;
}

bool mc_find_costs(mc_job *job, const mc_grid *grid, const mc_queries *queries)
{
    mc_queries rest = *queries;
    double worth_preparing = 3 * (double)(grid->rows * grid->cols), spent = 0, work;
    size_t ripples;
    job->muted = true;
    for (size_t part = job->threads; rest.count > 0; part *= 2) {
        if (!estimate(job, grid, &rest, &work, &ripples))
            return false;
        if (spent > 0)
            work = MC_MAX(work, spent / (double)(queries->count - rest.count) * (double)rest.count);
        bool is_done = false;
        if (work > worth_preparing) {
            bool is_running = answer_together(job, grid, &rest, work, ripples, &is_done);
            if (!is_running || is_done)
                return is_running;
            worth_preparing = 4 * work;
        }
        asking all = {grid, rest};
        size_t count = MC_MIN(part, rest.count);
        if (!mc_run_tasks(job, &(mc_tasks){count, search_one, &all, 0}))
            return false;
        for (size_t i = 0; i < count; i++)
            spent += work_for(grid, rest.diagonal, rest.costs[i]);
        rest = (mc_queries){rest.starts + 2 * count, rest.goals + 2 * count, rest.count - count,
                            rest.diagonal, rest.costs + count};
    }
    return true;
}

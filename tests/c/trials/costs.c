/* The costs of many routes, and diagonal routes, against mc_distances and each other. */
#include "trial.h"

#define WAYS(route) {&(route).ways, 1, false, mc_free_result, &(route).steps, sizeof(route).steps}

static void check_walk(const mc_grid *grid, mc_pair ends, mc_ways route, bool diagonal, double cost)
{
    mc_position at = ends.start;
    double length = route.ways ? 0 : -1;
    for (size_t i = 0; i < route.steps; i++) {
        unsigned way = route.ways[i], other = way < 4 ? MC_NO_DIRECTION : (way + 1) % 4;
        REQUIRE(way < (diagonal ? 8u : 4u) &&
                !grid->squares[offset_of(grid, mc_beside(at, other))]);
        at = mc_beside(at, way % 4);
        REQUIRE(!grid->squares[offset_of(grid, at)] &&
                !grid->squares[offset_of(grid, at = mc_beside(at, other))]);
        length += way < 4 ? 1 : 1.4142135623730951;
    }
    REQUIRE((!route.ways || mc_is_same(at, ends.goal)) && -1e-6 < length - cost &&
            length - cost < 1e-6);
}

static mc_status without_router(mc_status status, mc_router **router)
{
    REQUIRE((status == MC_OK) == (*router != NULL));
    if (*router)
        mc_router_free(*router);
    return status;
}

static mc_status without_memory(mc_status status, mc_workspace *workspace)
{
    mc_free_list(workspace->memory);
    *workspace = (mc_workspace){.owner = &workspace->memory};
    return status;
}

static void free_router(void *router)
{
    mc_router_free(router);
}

static void try_router(const mc_grid *grid, mc_queries queries)
{
    const double *expected = queries.costs;
    mc_router *router;
    size_t size, one = (size_t)choose(queries.count);
    TRY(without_router(mc_router_new(grid, queries.diagonal, &router, &size, &control), &router),
        VALUE(size));
    REQUIRE(mc_router_new(grid, queries.diagonal, &router, &size, NULL) == MC_OK);
    free_later(router, free_router);
    queries.costs = DIRTY_ARRAY(double, queries.count);
    TRY(mc_run_router_costs(router, &queries, &control), ITEMS(queries.costs, queries.count));
    REQUIRE(!memcmp(queries.costs, expected, queries.count * sizeof *expected));
    mc_pair ends = mc_ends_of_query(&queries, one);
    mc_workspace fresh = {.owner = &fresh.memory}, *used = mc_workspace_new();
    mc_ways route = {NULL, 0};
    double cost;
    TRY(without_memory(
            mc_run_router_query(router, &fresh, ends.start, ends.goal, &cost, &route, &control),
            &fresh),
        VALUE(cost), WAYS(route));
    REQUIRE(used && cost == expected[one]);
    check_walk(grid, ends, route, queries.diagonal, cost);
    /* Each query must leave a workspace fit for the next. */
    for (size_t i = 0; i < queries.count; i++) {
        ends = mc_ends_of_query(&queries, i);
        REQUIRE(mc_run_router_query(router, used, ends.goal, ends.start, &cost, NULL, NULL) ==
                    MC_OK &&
                cost == expected[i]);
    }
    mc_workspace_free(used);
}

void try_costs(size_t rows, size_t cols)
{
    mc_grid grid = any_grid(rows, cols);
    size_t count = 1 + (size_t)choose(rows * cols > 2000 && !one_in(4) ? 2 : 20);
    int32_t *starts = DIRTY_ARRAY(int32_t, 2 * count), *goals = DIRTY_ARRAY(int32_t, 2 * count);
    uint64_t seed = choose(256);
    mc_status status;
    TRY_FOR_STATUS(status, mc_run_picking(&grid, seed, count, starts, goals, &control),
                   ITEMS(starts, 2 * count), ITEMS(goals, 2 * count));
    REQUIRE(status == MC_OK || status == MC_NO_ROUTE);
    for (size_t i = 0; i < count; i++) { /* these need not be joined */
        if (status == MC_OK && !one_in(3))
            continue;
        mc_position start = any_open_square(&grid), goal = any_open_square(&grid);
        memcpy(starts + 2 * i, (int32_t[]){(int32_t)start.row, (int32_t)start.col}, 8);
        memcpy(goals + 2 * i, (int32_t[]){(int32_t)goal.row, (int32_t)goal.col}, 8);
    }
    REQUIRE(mc_find_bad_position(&grid, 0, starts, count) == count);
    REQUIRE(mc_find_bad_position(&grid, 0, goals, count) == count);
    for (size_t i = 1; i < count; i++) { /* a search goes on for a query that shares an end */
        int32_t *shared = one_in(2) ? starts : goals;
        if (one_in(2))
            memcpy(shared + 2 * i, shared + 2 * i - 2, 2 * sizeof *shared);
    }

    double *straight = DIRTY_ARRAY(double, count), *slanted = DIRTY_ARRAY(double, count);
    mc_queries queries[2] = {{starts, goals, count, false, straight},
                             {starts, goals, count, true, slanted}};
    for (int i = 0; i < 2; i++)
        TRY(mc_run_queries(&grid, &queries[i], &control), ITEMS(queries[i].costs, count));
    for (size_t i = 0; i < count; i++) {
        mc_route route = shortest_route(&grid, position_at(starts, i), position_at(goals, i));
        REQUIRE(straight[i] == (double)route.length - 1);
        REQUIRE(slanted[i] <= straight[i] && (slanted[i] < 0) == (straight[i] < 0));
    }

    size_t one = (size_t)choose(count);
    mc_pair ends = mc_ends_of_query(queries, one);
    mc_ways route = {NULL, 0};
    TRY(mc_run_diagonal(&grid, ends.start, ends.goal, 0, &route, &control), WAYS(route));
    check_walk(&grid, ends, route, true, slanted[one]);
    try_router(&grid, queries[one_in(2)]);
}

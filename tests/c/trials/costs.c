/* The costs of many routes, and diagonal routes, against mc_distances and each other. */
#include "trial.h"

static double cost_of_walk(const mc_grid *grid, const mc_route *route)
{
    uint64_t diagonals = 0;
    for (size_t i = 1; i < route->length; i++) {
        mc_position from = position_at(route->positions, i - 1),
                    to = position_at(route->positions, i);
        REQUIRE(to.row - from.row + 1 <= 2 && to.col - from.col + 1 <= 2);
        REQUIRE(!grid->squares[offset_of(grid, to)]);
        REQUIRE(!grid->squares[offset_of(grid, (mc_position){from.row, to.col})]);
        REQUIRE(!grid->squares[offset_of(grid, (mc_position){to.row, from.col})]);
        diagonals += from.row != to.row && from.col != to.col;
    }
    return (double)route->length - 1 + (double)diagonals * 0.4142135623730951;
}

void try_costs(size_t rows, size_t cols)
{
    mc_grid grid = any_grid(rows, cols);
    size_t count = 1 + (size_t)choose(rows * cols > 2000 ? 2 : 20);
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
    mc_route route = {NULL, 0};
    TRY(mc_run_diagonal(&grid, position_at(starts, one), position_at(goals, one), &route, &control),
        ROUTE(route));
    double error = cost_of_walk(&grid, &route) - slanted[one];
    REQUIRE(-1e-6 < error && error < 1e-6);
}

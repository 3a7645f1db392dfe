/* The textbook searches, and the decoys beside a route, against mc_distances. */
#include "trial.h"

static int manhattan_distance(const int32_t *from, mc_position to)
{
    return abs(from[0] - (int)to.row) + abs(from[1] - (int)to.col);
}

static void explore(const mc_grid *grid, mc_method method, mc_pair ends, const int32_t *distances)
{
    mc_route order = {NULL, 0}, route = {NULL, 0};
    TRY(mc_run_exploring(grid, method, ends.start, ends.goal, &order, &route, &control),
        ROUTE(order), ROUTE(route));
    uint8_t *is_visited = ARRAY(uint8_t, area_of(grid));
    size_t last = offset_of(grid, ends.start), goal = offset_of(grid, ends.goal);
    REQUIRE(offset_of(grid, position_at(order.positions, 0)) == last);
    for (size_t i = 0; i < order.length; i++) {
        size_t at = offset_of(grid, position_at(order.positions, i));
        REQUIRE(distances[at] >= 0 && !is_visited[at]++);
        REQUIRE(method != MC_BREADTH_FIRST || distances[at] >= distances[last]);
        REQUIRE(method != MC_A_STAR || distances[goal] < 0 ||
                distances[at] + manhattan_distance(order.positions + 2 * i, ends.goal) <=
                    distances[goal]);
        last = at;
    }
    if (distances[goal] < 0) {
        REQUIRE(route.length == 0);
        for (size_t at = 0; at < area_of(grid); at++)
            REQUIRE(is_visited[at] == (distances[at] >= 0));
        return;
    }
    REQUIRE(last == goal && route.length);
    size_t steps = (size_t)route.length - 1;
    REQUIRE(method == MC_DEPTH_FIRST || steps == (size_t)distances[goal]);
    uint8_t *ways = DIRTY_ARRAY(uint8_t, steps);
    mc_ways_between(route.positions, steps + 1, ways);
    mc_position at = ends.start;
    REQUIRE(follow_ways(grid, &at, ways, steps) == steps && offset_of(grid, at) == goal);
}

/* No square is farther from the route than from its start, and only a route that is all of its
 * component has no decoy. */
static void measure_decoys(const mc_grid *grid, mc_pair ends, const int32_t *distances)
{
    mc_route route = shortest_route(grid, ends.start, ends.goal);
    if (!route.length)
        return;
    mc_decoys decoys = {0, 0, choose(12), (int64_t)choose(3) - 1, (int64_t)choose(2)};
    TRY(mc_run_grid_decoys(grid, route.positions, (size_t)route.length, &decoys, &control),
        VALUE(decoys));
    size_t reached = 0;
    for (size_t at = 0; at < area_of(grid); at++)
        reached += distances[at] >= 0;
    REQUIRE(decoys.longest_decoy <= (uint64_t)mc_largest(distances, area_of(grid)));
    REQUIRE((decoys.longest_decoy == 0) == (reached == route.length));
    REQUIRE(decoys.decisions < route.length && (decoys.longest_decoy || !decoys.decisions));
}

/* It refuses a wall for an end, and a square that is neither wall nor open. */
static void spoil_goal(mc_grid grid, mc_pair ends)
{
    uint8_t *squares = COPY(grid.squares, area_of(&grid)), value = (uint8_t)(1 + choose(2));
    squares[offset_of(&grid, ends.goal)] = value;
    grid.squares = squares;
    mc_route order = {NULL, 0}, route = {NULL, 0};
    mc_status status;
    TRY_FOR_STATUS(
        status, mc_run_exploring(&grid, MC_A_STAR, ends.start, ends.goal, &order, &route, &control),
        ROUTE(order), ROUTE(route));
    REQUIRE(status == (value == 1 ? MC_BAD_ARGUMENT : MC_BAD_SQUARE));
}

void try_exploring(size_t rows, size_t cols)
{
    mc_grid grid = any_grid(rows, cols);
    mc_pair ends = {.start = any_open_square(&grid)};
    ends.goal = any_open_square(&grid);
    const int32_t *distances = distances_from(&grid, ends.start);
    for (mc_method method = MC_BREADTH_FIRST; method <= MC_A_STAR; method++)
        explore(&grid, method, ends, distances);
    measure_decoys(&grid, ends, distances);
    spoil_goal(grid, ends);
}

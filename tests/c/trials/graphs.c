/* Mazes on any graph. */
#include "trial.h"

static mc_pieces pieces_of(const mc_edges *edges)
{
    mc_pieces pieces = {.in_largest = DIRTY_ARRAY(uint8_t, edges->cells)};
    TRY(mc_run_pieces(edges, &pieces, &control), VALUE(pieces),
        ITEMS(pieces.in_largest, edges->cells));
    REQUIRE(edges->count + pieces.pieces == edges->cells + pieces.loops);
    REQUIRE((pieces.cut_off < 0) == (pieces.pieces == 1) && (pieces.on_loop < 0) == !pieces.loops);
    return pieces;
}

static void require_tidy(const mc_edges *edges)
{
    for (size_t i = 0; i < edges->count; i++) {
        const int32_t *pair = edges->pairs + 2 * i;
        REQUIRE(0 <= pair[0] && pair[0] < pair[1] && (size_t)pair[1] < edges->cells);
        REQUIRE(!i || pair[-2] < pair[0] || (pair[-2] == pair[0] && pair[-1] < pair[1]));
    }
}

mc_graph_recipe any_graph_recipe(const mc_edges *edges)
{
    mc_graph_recipe recipe = {.algorithm = (mc_graph_algorithm)choose(MC_GRAPH_HUNT_AND_KILL + 1)};
    /* Wilson's walks take quadratic time on a long thin graph. */
    if (recipe.algorithm == MC_GRAPH_WILSON && edges->cells > 10000)
        recipe.algorithm = MC_GRAPH_DFS;
    recipe.seed = choose(1 << 16);
    recipe.bias = recipe.algorithm == MC_GRAPH_GROWING_TREE ? any_share() : 0;
    recipe.loops = one_in(3) ? choose(edges->count + 2 - edges->cells) : 0;
    recipe.braid = one_in(3) ? any_share() : 0;
    recipe.origin = one_in(2) ? -1 : (int64_t)choose(edges->cells);
    return recipe;
}

/* The passages are a spanning tree of the edges, and as many more as were asked for. */
mc_edges try_carving(const mc_tiling *whole, const mc_edges *edges)
{
    require_tidy(edges);
    mc_graph_recipe recipe = any_graph_recipe(edges);
    mc_list list = {NULL, 0}, plain = {NULL, 0};
    TRY(mc_run_graph_carving(whole, edges, &recipe, &list, &control), LIST(list));
    if (whole) {
        TRY(mc_run_graph_carving(NULL, edges, &recipe, &plain, &control), LIST(plain));
        REQUIRE(plain.count == list.count);
        REQUIRE(!memcmp(plain.numbers, list.numbers, list.count * sizeof(int32_t)));
    }
    mc_edges maze = edges_in(list, edges->cells);
    require_tidy(&maze);
    mc_pieces pieces = pieces_of(&maze);
    REQUIRE(pieces.pieces == 1);
    REQUIRE(recipe.braid ? pieces.loops >= recipe.loops : pieces.loops == recipe.loops);
    size_t stray = 0;
    TRY(mc_run_stray(edges, &maze, NULL, &stray, &control), VALUE(stray));
    REQUIRE(stray == maze.count);
    TRY(mc_run_stray(&maze, edges, NULL, &stray, &control), VALUE(stray));
    REQUIRE((stray == edges->count) == (maze.count == edges->count));
    return maze;
}

static void count_kinds_of_cell(const mc_edges *maze, const int32_t *spots)
{
    mc_texture t = {.turns = 0};
    TRY(mc_run_graph_texture(maze, spots, &t, &control), VALUE(t));
    uint64_t corridors = t.straights + t.turns;
    REQUIRE(t.isolated + t.dead_ends + corridors + t.junctions + t.crossings == maze->cells);
    uint64_t links = t.dead_ends + 2 * corridors + 3 * t.junctions + 4 * t.crossings;
    REQUIRE(t.crossings ? links <= 2 * maze->count : links == 2 * maze->count);
}

/* `distances` are from `start`. */
static void query(const mc_edges *maze, const int32_t *spots, size_t start,
                  const int32_t *distances)
{
    size_t goal = (size_t)choose(maze->cells), allowed = 0;
    int32_t starts[] = {(int32_t)goal, (int32_t)start, 0}, goals[] = {(int32_t)start, 0, 0};
    double costs[3] = {0};
    TRY(mc_run_graph_costs(maze, &(mc_queries){starts, goals, 3, false, costs}, &control),
        VALUE(costs));
    REQUIRE(costs[0] == distances[goal] && costs[1] == distances[0] && costs[2] == 0);

    int32_t *firsts = DIRTY_ARRAY(int32_t, maze->cells + 1),
            *links = DIRTY_ARRAY(int32_t, 2 * maze->count);
    TRY(mc_run_graph_adjacency(maze, firsts, links, &control), ITEMS(firsts, maze->cells + 1),
        ITEMS(links, 2 * maze->count));
    REQUIRE((size_t)firsts[maze->cells] == 2 * maze->count);

    mc_method method = (mc_method)choose(MC_A_STAR + 1);
    mc_list order = {NULL, 0}, route = {NULL, 0};
    TRY(mc_run_graph_exploring(maze, spots, method, start, goal, &order, &route, &control),
        LIST(order), LIST(route));
    REQUIRE(method == MC_DEPTH_FIRST || route.count == (size_t)distances[goal] + 1);
    TRY(mc_run_graph_following(maze, &route, &allowed, &control), VALUE(allowed));
    REQUIRE(allowed + 1 == route.count && (size_t)order.numbers[order.count - 1] == goal);
}

/* Returns the route between a farthest pair. */
mc_list try_searching(const mc_edges *maze, const int32_t *spots)
{
    uint8_t *eligible = one_in(2) ? any_bits(maze->cells) : NULL;
    if (eligible)
        eligible[choose(maze->cells)] = 1;
    int32_t found[3] = {0}, *distances = DIRTY_ARRAY(int32_t, maze->cells);
    TRY(mc_run_graph_sweeps(maze, eligible, found, &control), VALUE(found));
    int32_t swept = found[2];
    if (!eligible)
        TRY(mc_run_graph_farthest(maze, found, &control), VALUE(found));
    REQUIRE(found[2] >= swept);
    size_t start = (size_t)found[0], goal = (size_t)found[1];
    REQUIRE(!eligible || (eligible[start] && eligible[goal]));
    TRY(mc_run_graph_distances(maze, start, distances, &control), ITEMS(distances, maze->cells));
    REQUIRE(distances[start] == 0 && distances[goal] == found[2]);
    for (size_t i = 0; i < maze->count; i++)
        REQUIRE(abs(distances[maze->pairs[2 * i]] - distances[maze->pairs[2 * i + 1]]) <= 1);

    mc_list route = {NULL, 0};
    mc_decoys decoys = {.least_decoy = choose(12)};
    TRY(mc_run_graph_route(maze, start, goal, &route, &decoys, &control), LIST(route),
        VALUE(decoys));
    REQUIRE(route.count == (size_t)found[2] + 1 && route.numbers[found[2]] == found[1]);
    for (size_t i = 0; i < route.count; i++)
        REQUIRE((size_t)distances[route.numbers[i]] == i);
    REQUIRE((decoys.longest_decoy == 0) == (route.count == maze->cells));
    count_kinds_of_cell(maze, spots);
    query(maze, spots, start, distances);
    return route;
}

/* In any order, with repeats, and perhaps with a few cells that have many neighbours. */
static mc_edges any_pairs(size_t cells)
{
    size_t count = cells > 1 ? (size_t)choose(3 * cells) : 0;
    size_t hubs = cells < 10000 && one_in(3) ? 1 + (size_t)choose(MC_MIN(cells, 3)) : cells;
    int32_t *pairs = ARRAY(int32_t, 2 * count);
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = (int32_t)choose(hubs);
        pairs[2 * i + 1] = (int32_t)(((size_t)pairs[2 * i] + 1 + choose(cells - 1)) % cells);
    }
    return (mc_edges){pairs, count, cells};
}

static void spoil_a_pair(mc_edges given)
{
    size_t spoilt = (size_t)choose(given.count), bad = 0;
    int32_t *pairs = COPY(given.pairs, 2 * given.count);
    const int32_t wrong[] = {-1, (int32_t)given.cells, pairs[2 * spoilt]};
    pairs[2 * spoilt + 1] = wrong[choose(3)];
    given.pairs = pairs;
    mc_list tidy = {NULL, 0};
    TRY(mc_run_tidying(&given, &tidy, &bad, &control), LIST(tidy), VALUE(bad));
    REQUIRE(bad == spoilt && !tidy.numbers);
}

void try_graphs(size_t rows, size_t cols)
{
    mc_edges given = any_pairs(rows * cols / 10 + 1);
    mc_list tidy = {NULL, 0}, kept = {NULL, 0}, none = {NULL, 0};
    size_t bad = 0;
    TRY(mc_run_tidying(&given, &tidy, &bad, &control), LIST(tidy), VALUE(bad));
    REQUIRE(bad == given.count);
    if (given.count)
        spoil_a_pair(given);
    mc_edges all = edges_in(tidy, given.cells);
    mc_pieces pieces = pieces_of(&all);
    if (pieces.pieces > 1) {
        TRY(mc_run_graph_route(&all, 0, (size_t)pieces.cut_off, &none, NULL, &control), LIST(none));
        REQUIRE(none.count == 0);
    }
    TRY(mc_run_keeping(&all, pieces.in_largest, &kept, &control), LIST(kept));
    mc_edges largest = edges_in(kept, pieces.largest), maze = try_carving(NULL, &largest);

    try_tuning(&largest);
    try_grid_puzzles(rows, cols);
    int32_t *spots = ARRAY(int32_t, 2 * maze.cells);
    uint64_t side = (uint64_t)1 << choose(31);
    for (size_t i = 0; i < 2 * maze.cells; i++)
        spots[i] = (int32_t)choose(side);
    mc_list route = try_searching(&maze, one_in(2) ? spots : NULL);
    try_graph_scene((mc_graph_drawing){NULL, spots, maze, .doors = {{.cell = -1}, {.cell = -1}},
                                       route.numbers, route.count});
}

/* Compares the analyses with a plain breadth-first search, and one thread with several, on seeded
 * mazes with a few squares flipped. It is meant for the build with tiny plots, bands and teams. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mazecore.h"

enum { MOST_ROWS = 60, MOST_COLS = 200, MOST_SQUARES = (2 * MOST_ROWS + 1) * (2 * MOST_COLS + 1) };

static uint8_t squares[MOST_SQUARES], again[MOST_SQUARES], mask[MOST_SQUARES];
static int32_t expected[MOST_SQUARES], found[MOST_SQUARES], queue[MOST_SQUARES];
static int rows, cols, failed;
static uint64_t state = 1;

#define EXPECT(condition) ((condition) ? 0 : (failed = printf("seed %d: %s\n", seed, #condition)))

static int below(int bound)
{
    state = state * 6364136223846793005 + 1442695040888963407;
    return (int)((state >> 33) % (uint64_t)bound);
}

/* -1 outside the grid. */
static int neighbour(int square, int way)
{
    int row = square / cols + (way == 2) - (way == 0),
        col = square % cols + (way == 1) - (way == 3);
    return row < 0 || col < 0 || row >= rows || col >= cols ? -1 : row * cols + col;
}

/* Fills `expected`, and returns the first of the farthest squares. */
static int search(int from)
{
    memset(expected, 0xFF, sizeof *expected * (size_t)(rows * cols));
    int farthest = queue[0] = from;
    expected[from] = 0;
    for (int head = 0, tail = 1; head < tail; head++) {
        int here = queue[head];
        if (expected[here] > expected[farthest] || here < farthest)
            farthest = here;
        for (int way = 0; way < 4; way++) {
            int next = neighbour(here, way);
            if (next >= 0 && !squares[next] && expected[next] < 0)
                expected[queue[tail++] = next] = expected[here] + 1;
        }
    }
    return farthest;
}

static mc_position position_of(int square)
{
    return (mc_position){(uint64_t)(square / cols), (uint64_t)(square % cols)};
}

static int square_of(mc_position position)
{
    return (int)position.row * cols + (int)position.col;
}

static int open_square_from(int square)
{
    while (squares[square])
        square = (square + 1) % (rows * cols);
    return square;
}

/* The route takes the first direction that leads nearer. */
static bool follows_the_distances(const mc_route *route, int start)
{
    bool right = route->length == (uint64_t)expected[start] + 1;
    for (uint64_t i = 0; right && i < route->length; i++) {
        right = route->positions[2 * i] * cols + route->positions[2 * i + 1] == start;
        int way = 0;
        while (way < 3 && (neighbour(start, way) < 0 ||
                           expected[neighbour(start, way)] != expected[start] - 1))
            way++;
        start = neighbour(start, way);
    }
    return right;
}

static void compare_analyses(int seed, const mc_control *control)
{
    const mc_grid grid = {squares, (uint64_t)rows, (uint64_t)cols};
    mc_report alone, together;
    EXPECT(mc_check(&grid, &alone, NULL) == MC_OK && mc_check(&grid, &together, control) == MC_OK);
    EXPECT(!memcmp(&alone, &together, sizeof alone));
    if (alone.open == 0)
        return;
    for (int turn = 0; turn < 4; turn++) {
        int goal = open_square_from(turn ? below(rows * cols) : 0);
        int start =
            open_square_from(turn % 2 ? below(rows * cols) : (goal + below(9)) % (rows * cols));
        search(goal);
        EXPECT(mc_distances(&grid, position_of(goal), found, control) == MC_OK);
        EXPECT(!memcmp(found, expected, sizeof *found * (size_t)(rows * cols)));
        mc_route route;
        mc_status status = mc_solve(&grid, position_of(start), position_of(goal), &route, control);
        EXPECT(expected[start] < 0 ? status == MC_NO_ROUTE : follows_the_distances(&route, start));
        mc_route_free(&route);
    }
    mc_pair pair;
    int one = search(open_square_from(0)), other = search(one);
    EXPECT(mc_farthest_pair(&grid, &pair, control) == MC_OK);
    EXPECT(alone.components > 1 || alone.loops
               ? pair.steps >= (uint64_t)expected[other]
               : square_of(pair.start) == (one < other ? one : other) &&
                     square_of(pair.goal) == (one < other ? other : one) &&
                     pair.steps == (uint64_t)expected[other]);
}

int main(void)
{
    int tried = 0;
    for (int seed = 0; seed < 150; seed++) {
        mc_recipe recipe = {1 + (uint64_t)below(MOST_ROWS),
                            seed % 5 ? 1 + (uint64_t)below(MOST_COLS) : 128,
                            .seed = (uint64_t)seed};
        recipe.border = below(2);
        recipe.algorithm = below(4) == 0;
        recipe.entrances = (mc_ends)(recipe.border * below(3));
        rows = 2 * (int)(recipe.cell_rows + recipe.border) - 1;
        cols = 2 * (int)(recipe.cell_cols + recipe.border) - 1;
        for (int i = 0, rarity = 4 << below(10); i < rows * cols; i++)
            mask[i] = below(rarity) && (seed % 8 || i % cols / 4 != cols / 8);
        recipe.mask = (recipe.allow_pieces = seed % 4 == 0) ? mask : NULL;

        const mc_control control = {.threads = 2 + (uint32_t)below(6),
                                    .cpu = seed % 2 ? mc_best_cpu() : MC_CPU_PORTABLE};
        mc_status status =
            mc_generate(&recipe, &(mc_output){squares, sizeof squares, false}, NULL, NULL);
        EXPECT(mc_generate(&recipe, &(mc_output){again, sizeof again, false}, NULL, &control) ==
               status);
        if (status != MC_OK)
            continue;
        EXPECT(!memcmp(squares, again, (size_t)(rows * cols)));
        for (int flips = below(2) * below(4); flips > 0; flips--)
            squares[below(rows * cols)] ^= 1;
        compare_analyses(seed, &control);
        tried++;
    }
    printf("searches: %d mazes, %s\n", tried, failed ? "failed" : "passed");
    return failed || tried < 100;
}

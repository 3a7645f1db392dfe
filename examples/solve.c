/* Generates a maze, solves it and prints both. From the project's root:
 *
 *     cc -O2 -Icsrc examples/solve.c $(find csrc -name '*.c') -pthread -o solve && ./solve */
#include <stdio.h>
#include <stdlib.h>

#include "mazecore.h"

enum { CELL_ROWS = 8, CELL_COLS = 24, ROWS = 2 * CELL_ROWS + 1, COLS = 2 * CELL_COLS + 1 };
enum { OPEN, WALL, ON_ROUTE };

static void require(mc_status status)
{
    if (status != MC_OK) {
        fprintf(stderr, "mazecore: %s\n", mc_status_text(status));
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    uint8_t squares[ROWS * COLS];
    const mc_output output = {.bytes = squares, .size = sizeof squares};
    const mc_recipe recipe = {.cell_rows = CELL_ROWS,
                              .cell_cols = CELL_COLS,
                              .border = true,
                              .seed = 7,
                              .entrances = MC_ENDS_CORNERS};
    const mc_control control = {.cpu = mc_best_cpu()};
    mc_outcome outcome = {0};
    require(mc_generate(&recipe, &output, &outcome, &control));

    const mc_grid grid = {squares, ROWS, COLS};
    mc_route route;
    require(mc_solve(&grid, outcome.start, outcome.goal, &route, &control));
    for (uint64_t i = 0; i < route.length; i++)
        squares[route.positions[2 * i] * COLS + route.positions[2 * i + 1]] = ON_ROUTE;
    mc_route_free(&route);

    const char symbols[] = {[OPEN] = ' ', [WALL] = '#', [ON_ROUTE] = '.'};
    for (int row = 0; row < ROWS; row++) {
        for (int col = 0; col < COLS; col++)
            putchar(symbols[squares[row * COLS + col]]);
        putchar('\n');
    }
    return 0;
}

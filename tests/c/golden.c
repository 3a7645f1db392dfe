/* Checks the golden vectors on every CPU path, in both layouts, on one thread and on three.
 * Usage: golden tests/golden/vectors.txt. tests/golden/__init__.py explains the columns. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mazecore.h"

enum {
    ROWS,
    COLS,
    BORDER,
    SEED,
    INDEX,
    ORIGIN_ROW,
    ORIGIN_COL,
    BIAS,
    MASK,
    ROOMS,
    LOOPS,
    BRAID,
    ENTRANCES,
    TOP,
    LEFT,
    SIDE,
    CRC,
    COLUMN_COUNT
};

#define NONE UINT64_MAX /* what -1 reads as */

static uint32_t crc_of(const mc_output *output, size_t rows, size_t cols)
{
    uint32_t table[256], crc = 0xFFFFFFFF;
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xEDB88320 : 0);
    }
    for (size_t row = 0; row < rows; row++) {
        const uint8_t *line = output->bytes + row * (output->size / rows);
        for (size_t col = 0; col < cols; col++) {
            unsigned square = output->packed ? line[col / 8] >> (7 - col % 8) & 1 : line[col];
            crc = crc >> 8 ^ table[(crc ^ square) & 0xFF];
        }
    }
    return ~crc;
}

static uint8_t *make_mask(size_t spacing, size_t rows, size_t cols)
{
    uint8_t *mask = malloc(rows * cols);
    for (size_t row = 0; mask && row < rows; row++)
        for (size_t col = 0; col < cols; col++)
            mask[row * cols + col] = (row * row + 3 * col) % spacing != 0 && col != 2 * spacing;
    return mask;
}

/* Analysis must work on this machine too: a plain maze is perfect, and its ends are joined. */
static bool analysis_agrees(const mc_recipe *recipe, const mc_grid *grid, const mc_control *control)
{
    if (recipe->mask || recipe->room_count || recipe->loops || recipe->braid)
        return true;
    mc_report report;
    mc_pair pair;
    mc_route route = {NULL, 0};
    int32_t *steps = malloc((size_t)(grid->rows * grid->cols) * sizeof *steps);
    bool agrees = steps && mc_check(grid, &report, control) == MC_OK && report.components == 1 &&
                  report.loops == 0 && mc_farthest_pair(grid, &pair, control) == MC_OK &&
                  mc_solve(grid, pair.start, pair.goal, &route, control) == MC_OK &&
                  route.length == pair.steps + 1 &&
                  mc_distances(grid, pair.start, steps, control) == MC_OK &&
                  (uint64_t)steps[pair.goal.row * grid->cols + pair.goal.col] == pair.steps;
    mc_route_free(&route);
    free(steps);
    return agrees;
}

static bool passes(const char *name, const uint64_t *v, const mc_control *control, bool packed)
{
    uint64_t first = v[BORDER];
    size_t rows = (size_t)(v[SIDE] ? v[SIDE] : 2 * (v[ROWS] + first) - 1);
    size_t cols = (size_t)(v[SIDE] ? v[SIDE] : 2 * (v[COLS] + first) - 1);
    const mc_rect rooms[2] = {{first, first, 3, 5}, {first + 4, first + 2, 5, 3}};
    const mc_rect window = {v[TOP], v[LEFT], rows, cols};
    uint8_t *mask = v[MASK] ? make_mask((size_t)v[MASK], rows, cols) : NULL;
    mc_recipe recipe = {.cell_rows = v[ROWS],
                        .cell_cols = v[COLS],
                        .border = v[BORDER],
                        .seed = v[SEED],
                        .index = v[INDEX],
                        .has_origin = v[ORIGIN_ROW] != NONE,
                        .origin = {v[ORIGIN_ROW], v[ORIGIN_COL]},
                        .bias = v[BIAS],
                        .mask = mask,
                        .allow_pieces = true,
                        .room_count = v[ROOMS] == NONE ? 2 : v[ROOMS],
                        .rooms = v[ROOMS] == NONE ? rooms : NULL,
                        .loops = v[LOOPS],
                        .braid = v[BRAID],
                        .entrances = (mc_ends)v[ENTRANCES]};
    while (mc_algorithm_at(recipe.algorithm) &&
           strcmp(mc_algorithm_at(recipe.algorithm)->name, name))
        recipe.algorithm++;

    size_t size = rows * (packed ? (cols + 7) / 8 : cols);
    mc_output output = {malloc(size), size, packed};
    mc_grid grid = {output.bytes, rows, cols};
    bool right = output.bytes &&
                 (v[SIDE] ? mc_window(&recipe, &window, &output, control)
                          : mc_generate(&recipe, &output, NULL, control)) == MC_OK &&
                 crc_of(&output, rows, cols) == v[CRC] &&
                 (packed || v[SIDE] || analysis_agrees(&recipe, &grid, control));
    free(output.bytes);
    free(mask);
    return right;
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!file) {
        fprintf(stderr, "usage: golden VECTORS_FILE\n");
        return 2;
    }
    mc_cpu best = mc_best_cpu();
    int passed = 0, failed = 0;
    for (char line[512]; fgets(line, sizeof line, file);) {
        if (line[0] == '#')
            continue;
        char *rest = line + strcspn(line, " ");
        *rest++ = '\0';
        const char *numbers = rest;
        uint64_t values[COLUMN_COUNT];
        for (int column = 0; column < COLUMN_COUNT; column++)
            values[column] = strtoull(rest, &rest, 10);
        for (int cpu = MC_CPU_PORTABLE; cpu <= (int)best; cpu++) {
            for (int packed = 0; packed < 2; packed++) {
                mc_control control = {.threads = packed == cpu ? 1 : 3, .cpu = (mc_cpu)cpu};
                bool right = passes(line, values, &control, packed);
                passed += right;
                failed += !right;
                if (!right)
                    printf("wrong with cpu=%d packed=%d: %s %s", cpu, packed, line, numbers);
            }
        }
    }
    fclose(file);
    printf("golden: %d passed, %d failed\n", passed, failed);
    return failed || !passed;
}

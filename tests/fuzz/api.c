/* A libFuzzer harness for the C API. Beyond what the sanitizers see, it checks that a refused call
 * leaves the buffer alone, that the layouts and CPU paths agree, and that the analyses agree. */
#include <stdlib.h>
#include <string.h>

#include "mazecore.h"

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

enum { MOST_SQUARES = 1 << 16, UNTOUCHED = 0xAA };

typedef struct {
    const uint8_t *bytes;
    size_t left;
} input;

static uint64_t take(input *in, size_t size)
{
    uint64_t value = 0;
    for (; size > 0 && in->left > 0; size--, in->left--)
        value = value << 8 | *in->bytes++;
    return value;
}

/* Usually small, sometimes anything. */
static uint64_t number(input *in, uint64_t usual_bound)
{
    uint64_t first = take(in, 1);
    return first < 240 ? first % usual_bound : take(in, first < 250 ? 2 : 8);
}

static uint8_t *bits_as_squares(input *in, size_t count, uint8_t rest)
{
    uint8_t *squares = malloc(count);
    for (size_t i = 0; i < count; i++)
        squares[i] = i / 8 < in->left ? in->bytes[i / 8] >> i % 8 & 1 : rest;
    return squares;
}

static mc_report analyse(input *in, const mc_grid *grid)
{
    mc_control fast = {.cpu = mc_best_cpu(), .threads = 2};
    mc_report report, again;
    REQUIRE(mc_check(grid, &report, &fast) == MC_OK && mc_check(grid, &again, NULL) == MC_OK);
    REQUIRE(!memcmp(&report, &again, sizeof report));
    mc_texture kinds;
    uint32_t fits;
    REQUIRE(mc_measure_texture(grid, NULL, &kinds, &fast) == MC_OK);
    REQUIRE(mc_fit_lattices(grid, &fits, &fast) == MC_OK);
    uint64_t ends = kinds.dead_ends + 2 * (kinds.straights + kinds.turns) + 3 * kinds.junctions +
                    4 * kinds.crossings;
    REQUIRE(ends / 2 + report.components == report.open + report.loops);

    mc_pair pair;
    mc_route route;
    mc_position anywhere = {number(in, 64), number(in, 64)};
    mc_solve(grid, anywhere, report.first, &route, &fast);
    mc_route_free(&route);
    if (mc_farthest_pair(grid, &pair, &fast) == MC_NO_ROUTE) {
        REQUIRE(report.open == 0);
        return report;
    }
    int32_t *steps = malloc(grid->rows * grid->cols * sizeof *steps);
    REQUIRE(mc_distances(grid, pair.start, steps, &fast) == MC_OK);
    REQUIRE((uint64_t)steps[pair.goal.row * grid->cols + pair.goal.col] == pair.steps);
    REQUIRE(mc_solve(grid, pair.start, pair.goal, &route, NULL) == MC_OK);
    REQUIRE(route.length == pair.steps + 1);
    mc_route_free(&route);
    if (report.components > 1)
        REQUIRE(mc_solve(grid, report.first, report.cut_off, &route, &fast) == MC_NO_ROUTE);
    free(steps);
    return report;
}

static mc_recipe take_recipe(input *in, mc_rect rooms[4])
{
    mc_recipe recipe = {.algorithm = (uint32_t)number(in, 13)};
    uint64_t options = take(in, 2);
    recipe.cell_rows = number(in, 240);
    recipe.cell_cols = number(in, 240);
    recipe.seed = take(in, 2);
    recipe.index = number(in, 4);
    recipe.border = options & 1;
    recipe.allow_pieces = options & 2;
    if ((recipe.has_origin = options & 4))
        recipe.origin = (mc_position){number(in, 64), number(in, 64)};
    recipe.bias = options & 8 ? take(in, 5) >> 7 : 0;
    recipe.braid = options & 16 ? take(in, 5) >> 7 : 0;
    recipe.loops = options & 32 ? number(in, 200) : 0;
    recipe.entrances = options & 64 ? (mc_ends)(take(in, 1) % 8) : MC_ENDS_NONE;
    recipe.room_count = options & 128 ? number(in, 20) : 0;
    if (options & 256) {
        recipe.rooms = rooms;
        recipe.room_count %= 5;
        for (size_t i = 0; i < recipe.room_count; i++)
            rooms[i] = (mc_rect){number(in, 32), number(in, 32), number(in, 12), number(in, 12)};
    }
    return recipe;
}

static void fuzz_batch(input *in, const mc_recipe *recipe, const mc_recipe_extras *extras,
                       const mc_output *first_maze)
{
    size_t count = 1 + take(in, 1) % 5, size = count * first_maze->size;
    int32_t starts[10], goals[10], steps[5];
    mc_output output = {malloc(size), size, false};
    mc_batch batch = {count, NULL,         starts,          goals, (mc_ends)(take(in, 1) % 10),
                      steps, malloc(size), malloc(4 * size)};
    mc_batch_extras more = {sizeof more, .recipe = extras};
    if (mc_generate_batch_with(recipe, &batch, &more, &output, NULL, NULL) == MC_OK)
        REQUIRE(!memcmp(output.bytes, first_maze->bytes, first_maze->size));
    free(output.bytes);
    free(batch.routes);
    free(batch.distances);
}

static void fuzz_generate(input *in, bool masked)
{
    mc_rect rooms[4];
    mc_recipe recipe = take_recipe(in, rooms);
    uint64_t rows = 2 * (recipe.cell_rows + recipe.border) - 1;
    uint64_t cols = 2 * (recipe.cell_cols + recipe.border) - 1;
    bool small = rows <= 2001 && cols <= 2001 && rows * cols <= MOST_SQUARES;
    mc_recipe_extras extras = {.size = sizeof extras};
    for (int end = 0; end < 2 && recipe.entrances == MC_ENDS_CHOSEN; end++)
        extras.entrances[end] =
            (mc_entrance){(mc_place)(take(in, 1) % 7), {number(in, 32), number(in, 32)}};
    uint64_t padding = small ? take(in, 1) : 0;
    uint8_t *mask = masked && small ? bits_as_squares(in, rows * cols, 1) : NULL;
    if (padding) {
        rows = extras.padded_rows = rows + padding % 4;
        cols = extras.padded_cols = cols + padding / 16;
    }
    size_t size = small ? rows * cols : 1;
    recipe.mask = mask;
    mc_output output = {memset(malloc(size), UNTOUCHED, size), size, false};
    mc_control fast = {.cpu = mc_best_cpu(), .threads = 2};
    if (mc_generate_with(&recipe, &extras, &output, NULL, &fast) != MC_OK) {
        for (size_t i = 0; i < size; i++)
            REQUIRE(output.bytes[i] == UNTOUCHED);
    } else {
        mc_report report = analyse(in, &(mc_grid){output.bytes, rows, cols});
        REQUIRE(report.components == 1 || (mask && recipe.allow_pieces));
        REQUIRE(report.loops == recipe.loops || recipe.room_count || recipe.braid);
        size_t packed_size = rows * ((cols + 7) / 8);
        uint8_t *packed = malloc(packed_size), *repacked = malloc(packed_size);
        mc_output bits = {packed, packed_size, true};
        REQUIRE(mc_generate_with(&recipe, &extras, &bits, NULL, NULL) == MC_OK);
        mc_pack(output.bytes, rows, cols, repacked, fast.cpu);
        REQUIRE(!memcmp(packed, repacked, packed_size));
        free(packed);
        free(repacked);
        if (size < 4096)
            fuzz_batch(in, &recipe, &extras, &output);
    }
    free(output.bytes);
    free(mask);
}

/* A window must equal the same part of a larger one. */
static void fuzz_window(input *in)
{
    enum { TILED = 2, JIGSAW = 11 };
    uint64_t options = take(in, 1);
    mc_recipe recipe = {.algorithm = options & 2 ? JIGSAW : TILED, .border = options & 1};
    recipe.braid = options & 4 ? take(in, 5) >> 7 : 0;
    recipe.cell_rows = number(in, 240);
    recipe.cell_cols = number(in, 240);
    mc_rect outer = {number(in, 240), number(in, 240), take(in, 1), take(in, 1)};
    size_t down = take(in, 1) % (outer.rows + 1), right = take(in, 1) % (outer.cols + 1);
    mc_rect inner = {outer.top + down, outer.left + right, outer.rows - down, outer.cols - right};
    mc_output large = {malloc(outer.rows * outer.cols), outer.rows * outer.cols, false};
    mc_output small = {malloc(inner.rows * inner.cols), inner.rows * inner.cols, false};
    mc_control fast = {.cpu = mc_best_cpu()};
    if (mc_window(&recipe, &outer, &large, &fast) == MC_OK &&
        mc_window(&recipe, &inner, &small, NULL) == MC_OK)
        for (size_t row = 0; row < inner.rows; row++)
            REQUIRE(!memcmp(small.bytes + row * inner.cols,
                            large.bytes + (row + down) * outer.cols + right, inner.cols));
    free(large.bytes);
    free(small.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {data, size};
    uint64_t kind = take(&in, 1) % 4;
    if (kind == 0) {
        mc_grid grid = {.rows = 1 + take(&in, 1) % 64};
        grid.cols = 1 + take(&in, 1);
        uint8_t *squares = bits_as_squares(&in, grid.rows * grid.cols, size % 2);
        grid.squares = squares;
        analyse(&in, &grid);
        free(squares);
    } else if (kind == 1) {
        fuzz_window(&in);
    } else {
        fuzz_generate(&in, kind == 3);
    }
    return 0;
}

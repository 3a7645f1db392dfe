/* The released binary interface, which compiled programs rely on. Add to it, and never edit it.
 * Each struct is written out again, so that its layout is compared on whatever machine builds this.
 */
#include <stdio.h>
#include <string.h>

#include "mazecore.h"

#define SAME_SIZE(type) _Static_assert(sizeof(type) == sizeof(struct released_##type), #type)
#define SIZE_OF_FIELD(type, field) sizeof(((type *)0)->field)
#define SAME_FIELD(type, field)                                                                    \
    _Static_assert(offsetof(type, field) == offsetof(struct released_##type, field) &&             \
                       SIZE_OF_FIELD(type, field) == SIZE_OF_FIELD(struct released_##type, field), \
                   #type "." #field)
#define SAME_VALUE(name, value) _Static_assert(name == value, #name)
#define SAME_TYPE(name, ...) _Static_assert(_Generic(name, __VA_ARGS__: 1, default: 0), #name)

SAME_VALUE(MC_OK, 0);
SAME_VALUE(MC_STOPPED, 1);
SAME_VALUE(MC_NO_MEMORY, 2);
SAME_VALUE(MC_TOO_LARGE, 3);
SAME_VALUE(MC_BAD_ARGUMENT, 4);
SAME_VALUE(MC_SHORT_BUFFER, 5);
SAME_VALUE(MC_BAD_SQUARE, 6);
SAME_VALUE(MC_NO_ROUTE, 7);
SAME_VALUE(MC_MASK_EMPTY, 8);
SAME_VALUE(MC_MASK_IN_PIECES, 9);
SAME_VALUE(MC_ORIGIN_MASKED, 10);
SAME_VALUE(MC_ROOM_MASKED, 11);
SAME_VALUE(MC_ROOMS_OVERLAP, 12);
SAME_VALUE(MC_ROOMS_UNPLACED, 13);
SAME_VALUE(MC_TOO_MANY_LOOPS, 14);
SAME_VALUE(MC_NO_ENTRANCES, 15);
SAME_VALUE(MC_NO_ENDS, 16);

SAME_VALUE(MC_CPU_PORTABLE, 0);
SAME_VALUE(MC_CPU_AVX2, 1);

SAME_VALUE(MC_ENDS_NONE, 0);
SAME_VALUE(MC_ENDS_CORNERS, 1);
SAME_VALUE(MC_ENDS_FARTHEST, 2);
SAME_VALUE(MC_ENDS_RANDOM, 3);

struct released_mc_position {
    uint64_t row, col;
};
SAME_SIZE(mc_position);
SAME_FIELD(mc_position, row);
SAME_FIELD(mc_position, col);

struct released_mc_rect {
    uint64_t top, left, rows, cols;
};
SAME_SIZE(mc_rect);
SAME_FIELD(mc_rect, top);
SAME_FIELD(mc_rect, left);
SAME_FIELD(mc_rect, rows);
SAME_FIELD(mc_rect, cols);

struct released_mc_grid {
    const uint8_t *squares;
    uint64_t rows, cols;
};
SAME_SIZE(mc_grid);
SAME_FIELD(mc_grid, squares);
SAME_FIELD(mc_grid, rows);
SAME_FIELD(mc_grid, cols);

struct released_mc_output {
    uint8_t *bytes;
    size_t size;
    bool packed;
};
SAME_SIZE(mc_output);
SAME_FIELD(mc_output, bytes);
SAME_FIELD(mc_output, size);
SAME_FIELD(mc_output, packed);

struct released_mc_control {
    int (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
    uint32_t threads;
    mc_cpu cpu;
    uint64_t memory_limit;
};
SAME_SIZE(mc_control);
SAME_FIELD(mc_control, progress);
SAME_FIELD(mc_control, context);
SAME_FIELD(mc_control, threads);
SAME_FIELD(mc_control, cpu);
SAME_FIELD(mc_control, memory_limit);

struct released_mc_algorithm {
    const char *name;
    bool takes_origin, takes_bias, takes_mask;
};
SAME_SIZE(mc_algorithm);
SAME_FIELD(mc_algorithm, name);
SAME_FIELD(mc_algorithm, takes_origin);
SAME_FIELD(mc_algorithm, takes_bias);
SAME_FIELD(mc_algorithm, takes_mask);

struct released_mc_recipe {
    uint64_t cell_rows, cell_cols;
    bool border;
    uint32_t algorithm;
    uint64_t seed, index;
    bool has_origin;
    mc_position origin;
    uint64_t bias;
    const uint8_t *mask;
    bool allow_pieces;
    uint64_t room_count;
    const mc_rect *rooms;
    uint64_t loops;
    uint64_t braid;
    mc_ends entrances;
};
SAME_SIZE(mc_recipe);
SAME_FIELD(mc_recipe, cell_rows);
SAME_FIELD(mc_recipe, cell_cols);
SAME_FIELD(mc_recipe, border);
SAME_FIELD(mc_recipe, algorithm);
SAME_FIELD(mc_recipe, seed);
SAME_FIELD(mc_recipe, index);
SAME_FIELD(mc_recipe, has_origin);
SAME_FIELD(mc_recipe, origin);
SAME_FIELD(mc_recipe, bias);
SAME_FIELD(mc_recipe, mask);
SAME_FIELD(mc_recipe, allow_pieces);
SAME_FIELD(mc_recipe, room_count);
SAME_FIELD(mc_recipe, rooms);
SAME_FIELD(mc_recipe, loops);
SAME_FIELD(mc_recipe, braid);
SAME_FIELD(mc_recipe, entrances);

struct released_mc_outcome {
    mc_rect *rooms;
    mc_position start, goal;
    uint64_t count;
    mc_position where[4];
};
SAME_SIZE(mc_outcome);
SAME_FIELD(mc_outcome, rooms);
SAME_FIELD(mc_outcome, start);
SAME_FIELD(mc_outcome, goal);
SAME_FIELD(mc_outcome, count);
SAME_FIELD(mc_outcome, where);

struct released_mc_batch {
    uint64_t count;
    int32_t *rooms;
    int32_t *starts, *goals;
    mc_ends ends;
    int32_t *steps;
    uint8_t *routes;
    int32_t *distances;
};
SAME_SIZE(mc_batch);
SAME_FIELD(mc_batch, count);
SAME_FIELD(mc_batch, rooms);
SAME_FIELD(mc_batch, starts);
SAME_FIELD(mc_batch, goals);
SAME_FIELD(mc_batch, ends);
SAME_FIELD(mc_batch, steps);
SAME_FIELD(mc_batch, routes);
SAME_FIELD(mc_batch, distances);

struct released_mc_report {
    uint64_t open, components, loops;
    mc_position first;
    mc_position cut_off;
    mc_position on_loop;
};
SAME_SIZE(mc_report);
SAME_FIELD(mc_report, open);
SAME_FIELD(mc_report, components);
SAME_FIELD(mc_report, loops);
SAME_FIELD(mc_report, first);
SAME_FIELD(mc_report, cut_off);
SAME_FIELD(mc_report, on_loop);

struct released_mc_route {
    int32_t *positions;
    uint64_t length;
};
SAME_SIZE(mc_route);
SAME_FIELD(mc_route, positions);
SAME_FIELD(mc_route, length);

struct released_mc_pair {
    mc_position start, goal;
    uint64_t steps;
};
SAME_SIZE(mc_pair);
SAME_FIELD(mc_pair, start);
SAME_FIELD(mc_pair, goal);
SAME_FIELD(mc_pair, steps);

struct released_mc_texture {
    uint64_t isolated, dead_ends, straights, turns, junctions, crossings;
};
SAME_SIZE(mc_texture);
SAME_FIELD(mc_texture, isolated);
SAME_FIELD(mc_texture, dead_ends);
SAME_FIELD(mc_texture, straights);
SAME_FIELD(mc_texture, turns);
SAME_FIELD(mc_texture, junctions);
SAME_FIELD(mc_texture, crossings);

SAME_TYPE(mc_status_text, const char *(*)(mc_status));
SAME_TYPE(mc_best_cpu, mc_cpu (*)(void));
SAME_TYPE(mc_algorithm_at, const mc_algorithm *(*)(uint32_t));
SAME_TYPE(mc_generate,
          mc_status (*)(const mc_recipe *, const mc_output *, mc_outcome *, const mc_control *));
SAME_TYPE(mc_window,
          mc_status (*)(const mc_recipe *, const mc_rect *, const mc_output *, const mc_control *));
SAME_TYPE(mc_generate_batch, mc_status (*)(const mc_recipe *, const mc_batch *, const mc_output *,
                                           mc_outcome *, const mc_control *));
SAME_TYPE(mc_check, mc_status (*)(const mc_grid *, mc_report *, const mc_control *));
SAME_TYPE(mc_checker_new, mc_checker *(*)(uint64_t));
SAME_TYPE(mc_checker_feed,
          mc_status (*)(mc_checker *, const uint8_t *, uint64_t, bool, const mc_control *));
SAME_TYPE(mc_checker_finish, void (*)(mc_checker *, mc_report *));
SAME_TYPE(mc_checker_free, void (*)(mc_checker *));
SAME_TYPE(mc_solve,
          mc_status (*)(const mc_grid *, mc_position, mc_position, mc_route *, const mc_control *));
SAME_TYPE(mc_route_free, void (*)(mc_route *));
SAME_TYPE(mc_distances, mc_status (*)(const mc_grid *, mc_position, int32_t *, const mc_control *));
SAME_TYPE(mc_farthest_pair, mc_status (*)(const mc_grid *, mc_pair *, const mc_control *));
SAME_TYPE(mc_measure_texture,
          mc_status (*)(const mc_grid *, const mc_position *, mc_texture *, const mc_control *));
SAME_TYPE(mc_fit_lattices, mc_status (*)(const mc_grid *, uint32_t *, const mc_control *));
SAME_TYPE(mc_find_bad_square, size_t (*)(const uint8_t *, size_t));
SAME_TYPE(mc_pack, void (*)(const uint8_t *, size_t, size_t, uint8_t *, mc_cpu));
SAME_TYPE(mc_unpack, void (*)(const uint8_t *, size_t, size_t, uint8_t *, mc_cpu));

/* ---- What 1.1 and 2.0 added. A struct that begins with its size may grow. ---- */

SAME_VALUE(MC_BAD_ENTRANCE, 17);
SAME_VALUE(MC_SAME_ENTRANCES, 18);
SAME_VALUE(MC_CPU_NEON, 2);
SAME_VALUE(MC_ENDS_DEAD_ENDS, 4);
SAME_VALUE(MC_ENDS_FARTHEST_SHUFFLED, 5);
SAME_VALUE(MC_ENDS_CHOSEN, 6);
SAME_VALUE(MC_AT_TOP, 0);
SAME_VALUE(MC_AT_RIGHT, 1);
SAME_VALUE(MC_AT_BOTTOM, 2);
SAME_VALUE(MC_AT_LEFT, 3);
SAME_VALUE(MC_AT_CENTER, 4);
SAME_VALUE(MC_AT_SQUARE, 5);

struct released_mc_entrance {
    mc_place place;
    mc_position square;
};
SAME_SIZE(mc_entrance);
SAME_FIELD(mc_entrance, place);
SAME_FIELD(mc_entrance, square);

struct released_mc_recipe_extras {
    size_t size;
    mc_entrance entrances[2];
    uint64_t padded_rows, padded_cols;
};
SAME_FIELD(mc_recipe_extras, size);
SAME_FIELD(mc_recipe_extras, entrances);
SAME_FIELD(mc_recipe_extras, padded_rows);
SAME_FIELD(mc_recipe_extras, padded_cols);

struct released_mc_batch_extras {
    size_t size;
    uint64_t failed_maze;
    const mc_recipe_extras *recipe;
};
SAME_FIELD(mc_batch_extras, size);
SAME_FIELD(mc_batch_extras, failed_maze);
SAME_FIELD(mc_batch_extras, recipe);

SAME_TYPE(mc_version, uint32_t (*)(void));
SAME_TYPE(mc_checker_size, size_t (*)(uint64_t));
SAME_TYPE(mc_generate_with, mc_status (*)(const mc_recipe *, const mc_recipe_extras *,
                                          const mc_output *, mc_outcome *, const mc_control *));
SAME_TYPE(mc_generate_batch_with,
          mc_status (*)(const mc_recipe *, const mc_batch *, mc_batch_extras *, const mc_output *,
                        mc_outcome *, const mc_control *));

static int failed;

#define EXPECT(condition) ((condition) ? 0 : (failed = printf("wrong: %s\n", #condition)))

static uint8_t squares[9];
static const mc_output output = {squares, sizeof squares, false};
static const mc_recipe recipe = {.cell_rows = 2, .cell_cols = 2, .algorithm = 2};

static void refuse_unknown_cpu(mc_cpu cpu)
{
    const mc_control control = {.cpu = cpu};
    const mc_grid grid = {squares, 3, 3};
    mc_report report;
    mc_route route;
    EXPECT(mc_generate(&recipe, &output, NULL, &control) == MC_BAD_ARGUMENT);
    EXPECT(mc_window(&recipe, &(mc_rect){0, 0, 1, 1}, &output, &control) == MC_BAD_ARGUMENT);
    EXPECT(mc_generate_batch(&recipe, &(mc_batch){.count = 1}, &output, NULL, &control) ==
           MC_BAD_ARGUMENT);
    EXPECT(mc_check(&grid, &report, &control) == MC_BAD_ARGUMENT);
    EXPECT(mc_solve(&grid, (mc_position){0, 0}, (mc_position){0, 0}, &route, &control) ==
           MC_BAD_ARGUMENT);
}

/* As a program would call it that was built with a later header. */
static mc_status batch_with_later_field(size_t size, uint64_t value)
{
    struct {
        mc_batch_extras known;
        uint64_t later;
    } extras = {{.size = size}, value};
    return mc_generate_batch_with(&recipe, &(mc_batch){.count = 1}, &extras.known, &output, NULL,
                                  NULL);
}

static void choose_entrances(void)
{
    uint8_t two[2 * 16];
    int32_t starts[4], goals[4];
    mc_recipe one_cell = {1, 1, .border = true, .entrances = MC_ENDS_CHOSEN};
    mc_recipe_extras more = {sizeof more, {{MC_AT_SQUARE, {1, 2}}, {.place = MC_AT_TOP}}, 4, 4};
    mc_batch_extras extras = {sizeof extras, .recipe = &more};
    const mc_output both = {two, sizeof two, false};
    const mc_batch batch = {.count = 2, .starts = starts, .goals = goals};
    EXPECT(mc_generate_batch_with(&one_cell, &batch, &extras, &both, NULL, NULL) == MC_OK);
    EXPECT(!memcmp(two + 16, "\1\0\1\1\1\0\0\1\1\1\1\1\1\1\1\1", 16));
    EXPECT(starts[2] == 1 && starts[3] == 2 && goals[2] == 0 && goals[3] == 1);
    EXPECT(mc_generate_with(&one_cell, &more, &output, NULL, NULL) == MC_SHORT_BUFFER);
    more.entrances[0].square.row = 0;
    EXPECT(mc_generate_with(&one_cell, &more, &both, NULL, NULL) == MC_BAD_ENTRANCE);
    more.entrances[0].square.col = 1;
    EXPECT(mc_generate_with(&one_cell, &more, &both, NULL, NULL) == MC_SAME_ENTRANCES);
    more.padded_cols = 2;
    EXPECT(mc_generate_with(&one_cell, &more, &both, NULL, NULL) == MC_BAD_ARGUMENT);
}

int main(void)
{
    EXPECT(mc_version() == MC_VERSION);
    refuse_unknown_cpu((mc_cpu)99);
    refuse_unknown_cpu((mc_cpu)-1);
    EXPECT(batch_with_later_field(sizeof(mc_batch_extras) + 8, 0) == MC_OK);
    EXPECT(batch_with_later_field(sizeof(mc_batch_extras) + 8, 1) == MC_BAD_ARGUMENT);
    EXPECT(batch_with_later_field(offsetof(mc_batch_extras, recipe), 0) == MC_OK);
    choose_entrances();
    EXPECT(batch_with_later_field(0, 0) == MC_BAD_ARGUMENT);
    puts(failed ? "interface: failed" : "interface: passed");
    return failed != 0;
}

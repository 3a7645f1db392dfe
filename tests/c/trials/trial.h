/* A trial makes up arguments, calls some entry points, and checks their answers against each other.
 * Its arrays are exactly as large as they must be, and it keeps to what Python would have checked.
 *
 * The same trials serve tests/c/faults.c, tests/c/pauses.c and tests/fuzz/binding.c. */
#ifndef TRIAL_H
#define TRIAL_H

#include "attempts.h"

#define WHOLE_SHARE ((uint64_t)1 << 32)

/* The numbers of the algorithms that have tiles, and the side of the larger tiles. */
enum { TILED = 2, JIGSAW = 11, TILE_SQUARES = 256 };

/* It works on about `rows` by `cols` squares, or a tenth as many cells of a graph. */
typedef struct {
    const char *name;
    void (*run)(size_t rows, size_t cols);
} trial;

/* Those that do not poll come last. Python gives their loops a band at a time. */
enum { TRIAL_COUNT = 12, POLLING_TRIAL_COUNT = 9 };
extern const trial trials[TRIAL_COUNT];

/* Its choices come from `script`, and from `seed` once that is used up. */
typedef struct {
    uint64_t seed;
    const uint8_t *script;
    size_t length;
} choices;

/* Runs a trial, and frees its arrays. */
void run_trial(const trial *which, size_t rows, size_t cols, choices source);

/* From 0 to before `bound`. */
uint64_t choose(uint64_t bound);
bool one_in(uint64_t odds);
/* 0, the whole, or anything between. */
uint64_t any_share(void);

/* These last until the trial ends. An array is zeroed, and a dirty one is not. */
#define ARRAY(type, count) ((type *)new_memory((count) * sizeof(type), 0))
#define DIRTY_ARRAY(type, count) ((type *)new_memory((count) * sizeof(type), 0xAA))
#define COPY(items, count) new_copy(items, (count) * sizeof *(items))
void *new_memory(size_t size, int filling);
void *new_copy(const void *memory, size_t size);
void free_later(void *memory, void (*release)(void *));

/* ---- samples.c ---- */

/* Bytes that are 0 or 1. */
uint8_t *any_bits(size_t count);
/* It may be one that is refused, as for a mask in pieces. */
mc_recipe any_recipe(size_t rows, size_t cols);
/* Of the recipe's size, with no squares. */
mc_grid shape_of(const mc_recipe *recipe);
/* For a recipe that is not refused. */
mc_grid built(const mc_recipe *recipe);
/* A maze or noise, with an open square. */
mc_grid any_grid(size_t rows, size_t cols);
/* The same squares, perhaps packed. */
mc_squares in_any_layout(const mc_grid *grid);
mc_position any_open_square(const mc_grid *grid);
int32_t *distances_from(const mc_grid *grid, mc_position start);
/* Empty if there is none. */
mc_route shortest_route(const mc_grid *grid, mc_position start, mc_position goal);

static inline size_t area_of(const mc_grid *grid)
{
    return (size_t)(grid->rows * grid->cols);
}

static inline size_t offset_of(const mc_grid *grid, mc_position square)
{
    REQUIRE(square.row < grid->rows && square.col < grid->cols);
    return (size_t)(square.row * grid->cols + square.col);
}

/* Moves `at` while the ways are directions that lead to open squares. Returns how many do. */
static inline size_t follow_ways(const mc_grid *grid, mc_position *at, const uint8_t *ways,
                                 size_t count)
{
    for (size_t i = 0; i < count; i++) {
        mc_position next = mc_beside(*at, ways[i]);
        if (ways[i] >= MC_NO_DIRECTION || next.row >= grid->rows || next.col >= grid->cols ||
            grid->squares[offset_of(grid, next)])
            return i;
        *at = next;
    }
    return count;
}

static inline mc_position position_at(const int32_t *pairs, size_t place)
{
    return (mc_position){(uint64_t)pairs[2 * place], (uint64_t)pairs[2 * place + 1]};
}

/* ---- The trials, and the parts that they share ---- */

void try_datasets(size_t rows, size_t cols);
void try_costs(size_t rows, size_t cols);
void try_grids(size_t rows, size_t cols);
void try_exploring(size_t rows, size_t cols);
void try_traces(size_t rows, size_t cols);
void try_worlds(size_t rows, size_t cols);
void try_graphs(size_t rows, size_t cols);
void try_tilings(size_t rows, size_t cols);
void try_grid_scenes(size_t rows, size_t cols);
void try_marks(size_t rows, size_t cols);
void try_formats(size_t rows, size_t cols);
void try_pixels(size_t rows, size_t cols);
/* These two have their own sizes. */
void try_stops(size_t rows, size_t cols);
void try_public_api(size_t rows, size_t cols);

/* For a finished data set with all its fields. */
void try_entries(const mc_dataset *dataset);

static inline mc_edges edges_in(mc_list list, size_t cells)
{
    return (mc_edges){list.numbers, list.count / 2, cells};
}

mc_graph_recipe any_graph_recipe(const mc_edges *edges);
/* Each carves or searches a graph that is in one piece. `whole` is as for mc_carve_tiling. */
mc_edges try_carving(const mc_tiling *whole, const mc_edges *edges);
/* For a graph in one piece. */
void try_tuning(const mc_edges *edges);
void try_stairs(const mc_edges *edges, size_t floor_cells);
void try_grid_puzzles(size_t rows, size_t cols);
mc_list try_searching(const mc_edges *maze, const int32_t *spots);
void try_graph_scene(mc_graph_drawing drawing);

#endif

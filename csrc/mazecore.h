/* mazecore: perfect mazes, written into the caller's buffer.
 *
 * A grid is a row-major matrix of squares, 1 for wall and 0 for open. Cells sit on every second
 * square. Sizes and positions are in squares unless their name says cells.
 *
 * Any function may run on any thread, and none keeps a pointer after it returns. A zeroed
 * mc_recipe or mc_control holds the defaults, and a control may be NULL. After MC_STOPPED an
 * output's contents are unspecified. Any other failure leaves it as it was, unless noted.
 *
 * No struct here ever changes, except those that begin with `size`. Set that to the struct's
 * sizeof, and zero what you do not use. Later versions add fields at its end, and take those that
 * a program does not know as zero. An earlier version refuses unknown fields that are not zero. */
#ifndef MAZECORE_H
#define MAZECORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MC_VERSION_MAJOR 2
#define MC_VERSION_MINOR 0
#define MC_VERSION_PATCH 0
#define MC_VERSION (MC_VERSION_MAJOR * 10000 + MC_VERSION_MINOR * 100 + MC_VERSION_PATCH)

/* Marks all that a shared library exports. Define MC_BUILDING_DLL to build one on Windows, or
 * MC_API as nothing to export none of it. */
#ifndef MC_API
#if defined(_WIN32) && defined(MC_BUILDING_DLL)
#define MC_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MC_API __attribute__((visibility("default")))
#else
#define MC_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN CFFI: build.py reads this part, so it holds no preprocessor lines. */

/* The MC_VERSION of the library, which may be later than that of this header. */
MC_API uint32_t mc_version(void);

typedef enum {
    MC_OK,
    MC_STOPPED,      /* the progress callback asked to stop */
    MC_NO_MEMORY,    /* an allocation failed or would pass the memory limit */
    MC_TOO_LARGE,    /* a size or a result overflows its type */
    MC_BAD_ARGUMENT, /* a value is out of range, or the algorithm cannot use it */
    MC_SHORT_BUFFER,
    MC_BAD_SQUARE, /* a grid holds a value other than 0 and 1 */
    MC_NO_ROUTE,
    MC_MASK_EMPTY,
    MC_MASK_IN_PIECES, /* mc_outcome: `count` pieces, the first of them at `where` */
    MC_ORIGIN_MASKED,
    MC_ROOM_MASKED,    /* mc_outcome: room number `count` covers the false square `where[0]` */
    MC_ROOMS_OVERLAP,  /* mc_outcome: room number `count` meets an earlier one at `where[0]` */
    MC_ROOMS_UNPLACED, /* mc_outcome: only `count` random rooms found a place */
    MC_TOO_MANY_LOOPS, /* mc_outcome: only `count` are possible */
    MC_NO_ENTRANCES,   /* the mask leaves no two places for a gap in the outer wall */
    MC_NO_ENDS,        /* no two cells are joined */
    MC_BAD_ENTRANCE,   /* mc_outcome: `where[0]` is no cell, and not in the outer wall beside one */
    MC_SAME_ENTRANCES  /* mc_outcome: both are at `where[0]` */
} mc_status;

/* A short description, in static storage. */
MC_API const char *mc_status_text(mc_status status);

typedef struct {
    uint64_t row, col;
} mc_position;

typedef struct {
    uint64_t top, left, rows, cols;
} mc_rect;

/* One byte per square. */
typedef struct {
    const uint8_t *squares;
    uint64_t rows, cols;
} mc_grid;

/* One byte per square or, if packed, one bit: high bit first, rows padded with zeros to bytes. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    bool packed;
} mc_output;

/* ---- Running a call ---- */

/* One that belongs to another architecture runs as MC_CPU_PORTABLE. */
typedef enum { MC_CPU_PORTABLE, MC_CPU_AVX2, MC_CPU_NEON } mc_cpu;

/* The fastest path that this CPU runs. Asking is slow in a virtual machine, so ask once. */
MC_API mc_cpu mc_best_cpu(void);

/* How a call runs. Nothing here changes its result. */
typedef struct {
    /* Called on the caller's thread at the start, about every 10 ms, and at the end with
     * done == total. A result other than 0 stops the call. */
    int (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
    uint32_t threads; /* the most to use; 0 means 1 */
    mc_cpu cpu;       /* at most mc_best_cpu(); an unknown one is MC_BAD_ARGUMENT */
    /* On working memory, in bytes; 0 means none. Blocks of under 256 KiB are not counted. */
    uint64_t memory_limit;
} mc_control;

/* ---- Generating ---- */

typedef struct {
    const char *name;
    bool takes_origin, takes_bias, takes_mask;
} mc_algorithm;

/* The algorithms are numbered from 0, which is "dfs". NULL past the last. */
MC_API const mc_algorithm *mc_algorithm_at(uint32_t number);

typedef enum {
    MC_ENDS_NONE,
    MC_ENDS_CORNERS,
    MC_ENDS_FARTHEST,
    MC_ENDS_RANDOM,
    MC_ENDS_DEAD_ENDS,
    MC_ENDS_FARTHEST_SHUFFLED, /* either of the two may be the start */
    MC_ENDS_CHOSEN,            /* the entrances of an mc_recipe_extras */
    MC_ENDS_FROM_ORIGIN,       /* this and the next are only for the Python package's batches */
    MC_ENDS_AT_DISTANCE
} mc_ends;

/* Everything that decides a maze. Shares count 2**32 for the whole. */
typedef struct {
    uint64_t cell_rows, cell_cols;
    bool border;
    uint32_t algorithm;
    uint64_t seed, index;
    bool has_origin;
    mc_position origin;
    uint64_t bias;       /* a share */
    const uint8_t *mask; /* NULL, or a byte for each square of the output: 0 keeps the maze out */
    bool allow_pieces;
    uint64_t room_count;
    const mc_rect *rooms; /* `room_count` of them, or NULL to place that many at random */
    uint64_t loops;
    uint64_t braid; /* a share */
    /* At most MC_ENDS_RANDOM, or MC_ENDS_CHOSEN. Those two exclude `allow_pieces`. All need a
     * border, except chosen ones that name no side. */
    mc_ends entrances;
} mc_recipe;

typedef enum {
    MC_AT_TOP,
    MC_AT_RIGHT,
    MC_AT_BOTTOM,
    MC_AT_LEFT,
    MC_AT_CENTER,
    MC_AT_SQUARE
} mc_place;

typedef struct {
    mc_place place;
    mc_position square; /* for MC_AT_SQUARE: a cell, or a gap to cut in the outer wall */
} mc_entrance;

/* All that mc_recipe has no room for. */
typedef struct {
    size_t size;
    mc_entrance entrances[2];          /* the start and the goal, for MC_ENDS_CHOSEN */
    uint64_t padded_rows, padded_cols; /* wall is added below and to the right; 0 adds none */
} mc_recipe_extras;

typedef struct {
    mc_rect *rooms;          /* set by the caller: NULL, or space for `room_count` */
    mc_position start, goal; /* the entrances, if any */
    uint64_t count;          /* details of a failure: see mc_status */
    mc_position where[4];
} mc_outcome;

/* Writes the maze at the start of `output` and leaves the rest alone. `outcome` may be NULL. */
MC_API mc_status mc_generate(const mc_recipe *recipe, const mc_output *output, mc_outcome *outcome,
                             const mc_control *control);

/* The same, where `extras` may be NULL. */
MC_API mc_status mc_generate_with(const mc_recipe *recipe, const mc_recipe_extras *extras,
                                  const mc_output *output, mc_outcome *outcome,
                                  const mc_control *control);

/* Writes one rectangle of a "tiled" or "jigsaw" maze of up to 2**61 cells per side. It takes no
 * shaping but the braid of a jigsaw. */
MC_API mc_status mc_window(const mc_recipe *recipe, const mc_rect *window, const mc_output *output,
                           const mc_control *control);

/* Arrays with one entry for each maze. */
typedef struct {
    uint64_t count;
    int32_t *rooms;          /* NULL, or (top, left, rows, cols) for each room */
    int32_t *starts, *goals; /* (row, col); needed with entrances or `ends` */
    mc_ends ends;            /* unless MC_ENDS_NONE, the rest is filled too; entrances win */
    int32_t *steps;
    uint8_t *routes;    /* a byte per square, 1 on the route */
    int32_t *distances; /* to the goal, for each square */
} mc_batch;

/* Writes the mazes numbered from `recipe->index`, one after another, as bytes. A failure at a
 * later maze leaves earlier ones written. */
MC_API mc_status mc_generate_batch(const mc_recipe *recipe, const mc_batch *batch,
                                   const mc_output *output, mc_outcome *outcome,
                                   const mc_control *control);

typedef struct {
    size_t size;
    uint64_t failed_maze; /* set if the recipe fails for a maze: the first such, counted from 0 */
    const mc_recipe_extras *recipe; /* or NULL; routes and distances are padded as the mazes are */
} mc_batch_extras;

/* mc_generate_batch, with all that mc_batch has no room for. */
MC_API mc_status mc_generate_batch_with(const mc_recipe *recipe, const mc_batch *batch,
                                        mc_batch_extras *extras, const mc_output *output,
                                        mc_outcome *outcome, const mc_control *control);

/* ---- Analysing any grid ---- */

typedef struct {
    uint64_t open, components, loops;
    mc_position first;   /* an open square, if there is one */
    mc_position cut_off; /* a square with no route to `first`, if components > 1 */
    mc_position on_loop; /* a square on a loop, if loops > 0 */
} mc_report;

MC_API mc_status mc_check(const mc_grid *grid, mc_report *report, const mc_control *control);

/* The same check for rows that arrive in bands, in a few rows of memory. */
typedef struct mc_checker mc_checker;

/* The bytes that a checker takes, or 0 if that overflows. */
MC_API size_t mc_checker_size(uint64_t cols);
/* NULL if `cols` is 0 or memory is short. Free it with mc_checker_free. */
MC_API mc_checker *mc_checker_new(uint64_t cols);
/* After a failure the checker can only be freed. */
MC_API mc_status mc_checker_feed(mc_checker *checker, const uint8_t *band, uint64_t rows,
                                 bool packed, const mc_control *control);
/* Ends the grid: feed nothing afterwards. */
MC_API void mc_checker_finish(mc_checker *checker, mc_report *report);
MC_API void mc_checker_free(mc_checker *checker);

typedef struct {
    int32_t *positions; /* (row, col) pairs, from start to goal */
    uint64_t length;
} mc_route;

/* A shortest route between two open squares. After MC_OK, free it with mc_route_free.
 * MC_TOO_LARGE if a side of the grid is 2**31 or more. */
MC_API mc_status mc_solve(const mc_grid *grid, mc_position start, mc_position goal, mc_route *route,
                          const mc_control *control);
MC_API void mc_route_free(mc_route *route);

/* Steps from an open square to each square, -1 where there is no route. MC_TOO_LARGE if one
 * passes INT32_MAX. The search's memory depends on what it finds, so MC_NO_MEMORY can come after
 * `distances` has been written to. */
MC_API mc_status mc_distances(const mc_grid *grid, mc_position start, int32_t *distances,
                              const mc_control *control);

typedef struct {
    mc_position start, goal;
    uint64_t steps;
} mc_pair;

/* The two squares whose shortest route is the longest. MC_NO_ROUTE if all is wall. */
MC_API mc_status mc_farthest_pair(const mc_grid *grid, mc_pair *pair, const mc_control *control);

/* Open squares, counted by their open neighbours. */
typedef struct {
    uint64_t isolated, dead_ends, straights, turns, junctions, crossings;
} mc_texture;

/* Counts the cells of the lattice whose first cell is at `lattice`, or every square if NULL. */
MC_API mc_status mc_measure_texture(const mc_grid *grid, const mc_position *lattice,
                                    mc_texture *texture, const mc_control *control);

/* Sets bit 2 * row + col of `fits` for each lattice, first cell at (row, col), that suits the
 * grid: open passages end in open cells, and an open corner post has no wall beside it. */
MC_API mc_status mc_fit_lattices(const mc_grid *grid, uint32_t *fits, const mc_control *control);

/* ---- Changing layout. These cannot be stopped, so give them a band at a time. ---- */

/* The offset of the first byte above 1, or `size`. */
MC_API size_t mc_find_bad_square(const uint8_t *squares, size_t size);
/* These two cannot fail, so they take an unknown `cpu` for MC_CPU_PORTABLE. */
MC_API void mc_pack(const uint8_t *squares, size_t rows, size_t cols, uint8_t *packed, mc_cpu cpu);
MC_API void mc_unpack(const uint8_t *packed, size_t rows, size_t cols, uint8_t *squares,
                      mc_cpu cpu);

/* END CFFI */

#ifdef __cplusplus
}
#endif
#endif

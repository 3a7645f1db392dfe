/* Work on the arrays of a finished batch. They may have come from a file, or been written to
 * since, so no position or length in them is trusted. */
#ifndef MC_ENTRIES_H
#define MC_ENTRIES_H

#include "../base/job.h"

/* BEGIN CFFI */

typedef struct {
    const uint8_t *squares;
    size_t count, rows, cols;
} mc_stack;

/* Entry i of `to` is the start of entry `positions[i]` of `from`, or of entry i if that is NULL.
 * The rest of a longer entry is `filling`. */
typedef struct {
    const uint8_t *from;
    uint8_t *to;
    size_t from_size, to_size, count;
    const int64_t *positions;
    uint8_t filling;
} mc_gathering;

/* From four moves in a byte to one, padded with 4. */
typedef struct {
    const uint8_t *packed;
    const int32_t *steps;
    uint8_t *moves;
    size_t packed_size, width, count;
} mc_unpacking;

typedef struct {
    mc_stack grids;
    const int32_t *starts, *goals; /* each NULL unless it is shown */
    const uint8_t *routes, *moves; /* at most one, and only if the route is shown */
    const int32_t *move_starts;
    size_t moves_width, scale, item_size;
    uint8_t items[5][4]; /* open, wall, route, start, goal */
    uint8_t *pixels;
} mc_picturing;

/* The ends, the steps and the moves are all NULL, or none is. */
typedef struct {
    mc_stack grids;
    const uint64_t *indices;
    const int32_t *starts, *goals, *steps, *rooms;
    const uint8_t *moves;
    size_t moves_width, room_count;
} mc_task_lines;

/* The most bytes that a line takes beyond its maze and its moves, and then for each room. */
enum { MC_LINE_SPARE = 160, MC_ROOM_SPARE = 56 };

/* Writes a line of JSON for each, and returns their size. A row takes two more than its squares. */
size_t mc_spell_tasks(const mc_task_lines *tasks, uint8_t *text);

/* Sums over a stack. */
typedef struct {
    uint64_t open, components, loops, imperfect, first_imperfect, longest_route;
    uint32_t lattices;      /* those that fit every grid, as in mc_fit_lattices */
    mc_texture textures[5]; /* for each lattice, and then for all squares */
} mc_totals;

/* END CFFI */

bool mc_gather_entries(mc_job *job, const mc_gathering *gathering);
bool mc_unpack_entries(mc_job *job, const mc_unpacking *unpacking);
bool mc_picture_entries(mc_job *job, const mc_picturing *picturing);
bool mc_exits_of_entries(mc_job *job, const mc_stack *grids, uint8_t *exits);
/* Without `measures`, only the first five sums. */
bool mc_total_entries(mc_job *job, const mc_stack *grids, bool measures, mc_totals *totals);

/* Runs `work` for each of `count` entries, on all threads. `cost` is in bytes. */
typedef bool mc_entry_work(mc_job *job, const void *context, void *scratch, size_t entry);
bool mc_for_each_entry(mc_job *job, size_t count, size_t cost, size_t scratch_size,
                       mc_entry_work *work, const void *context);

#endif

/* The ends and the labels of the mazes of a batch. */
#ifndef MC_LABELS_H
#define MC_LABELS_H

#include "../base/rng.h"
#include "../grid/passages.h"
#include "../search/bitmap.h"
#include "../walk/flock.h"

/* ---- The ends and the labels of one grid of a batch, by searching its squares ---- */

/* Any of these but `distances` may be NULL. */
typedef struct {
    int32_t *distances; /* to the goal */
    uint8_t *route, *policy;
    uint8_t *moves; /* four in a byte, the first lowest */
    size_t moves_size;
    mc_ties ties;
} mc_labels;

#define MC_NO_STEPS UINT64_MAX

/* The squares that may be ends: every `pitch` from (first, first). */
typedef struct {
    size_t first, pitch, rows, cols;
    bool has_fixed_corners; /* else the corners are the first and last squares that suit */
} mc_sites;

MC_INLINE mc_pair mc_corners_of(const mc_sites *sites)
{
    return (mc_pair){{sites->first, sites->first},
                     {sites->first + (sites->rows - 1) * sites->pitch,
                      sites->first + (sites->cols - 1) * sites->pitch},
                     0};
}

/* Whether the goal is chosen first, and then the start among the squares that are joined to it. */
MC_INLINE bool mc_are_chosen_one_by_one(mc_ends kind, const mc_sites *sites)
{
    return kind == MC_ENDS_RANDOM || kind == MC_ENDS_DEAD_ENDS ||
           (kind == MC_ENDS_CORNERS && !sites->has_fixed_corners);
}

/* Chooses the ends, or takes those given if `kind` is MC_ENDS_NONE, and fills the distances. The
 * steps are MC_NO_STEPS if no route joins them, or if no squares suit. For MC_ENDS_AT_DISTANCE they
 * come in as the length that is wanted, which is at least 1. */
bool mc_search_ends(mc_job *job, const mc_grid *grid, const mc_sites *sites, mc_ends kind,
                    mc_rng key, mc_pair *ends, int32_t *distances);

/* Sets the steps to MC_NO_STEPS if more than one route has them. */
bool mc_require_one_route(mc_job *job, const mc_grid *grid, const int32_t *distances,
                          mc_pair *ends);

/* Writes the route and the moves from the distances. */
bool mc_descend(mc_job *job, const mc_grid *grid, mc_pair ends, const mc_labels *labels);
bool mc_write_policy(mc_job *job, size_t rows, size_t cols, const mc_labels *labels);

/* The sites of a grid that fits a bitmap. */
void mc_lay_out_sites(const mc_sites *sites, bool narrow, mc_plane *plane);

/* mc_search_ends for a bitmap. Unless the steps are MC_NO_STEPS for want of ends, it leaves a wave
 * from the goal, which has every square if `needs_distances`. Returns whether it did. */
bool mc_find_ends_in_bitmap(mc_cpu cpu, const mc_bitmap *bitmap, const mc_sites *sites,
                            const mc_plane *site_plane, mc_ends kind, mc_rng key,
                            bool needs_distances, mc_pair *ends, mc_wave *wave);

bool mc_wave_has_one_route(mc_cpu cpu, const mc_wave *wave, mc_pair ends);

/* Writes all but the policy. Here the distances may be NULL too. */
void mc_label_from_wave(mc_cpu cpu, const mc_wave *wave, mc_pair ends, const mc_labels *labels);

/* It also reads the square before the row, and the one after. */
MC_DECLARE_KERNEL(void, mc_policy_of_row, const int32_t *above, const int32_t *row,
                  const int32_t *below, size_t count, uint8_t *policy);

/* Either of a farthest pair may be the start. */
MC_INLINE mc_pair mc_shuffled(mc_pair ends, mc_rng key)
{
    mc_rng rng = mc_stream(key, MC_FOR_ENDS);
    return mc_below(&rng, 2) ? (mc_pair){ends.goal, ends.start, ends.steps} : ends;
}

typedef struct {
    uint8_t *bytes;
    size_t size, count;
    unsigned last;
} mc_move_list;

MC_INLINE void mc_add_move(mc_move_list *list, unsigned way)
{
    list->last = (list->count % 4 ? list->last : 0) | way << list->count % 4 * 2;
    if (list->count / 4 < list->size)
        list->bytes[list->count / 4] = (uint8_t)list->last;
    list->count++;
}

/* ---- A few small perfect mazes as rooted trees, from which their labels follow without a search.
 *
 * Each cell has a place, and knows its parent's. A list has every cell after its parent, so one
 * pass down it gives all depths. The mazes take turns in that list, which hides each one's waits.
 * For another root, only the path to it has to be turned round first. */

enum { MC_GROVE = MC_LANES };

typedef struct {
    mc_cpu cpu;
    size_t rows, cols, count;
    size_t stride, area; /* in places: of a row, and of a maze */
    uint32_t *parents;   /* a root is its own */
    uint32_t *list;      /* without the roots */
    int32_t *depths;     /* 0 beyond the end of a row */
    uint32_t *paths;     /* for each maze, from its present root to its first one */
    size_t path_lengths[MC_GROVE];
    uint8_t *board;
} mc_grove;

/* The bytes that a grove needs, or 0 if the mazes are too large for one. */
size_t mc_grove_size(uint64_t rows, uint64_t cols, bool from_lanes);
mc_grove mc_grove_in(void *zeroed, mc_cpu cpu, size_t rows, size_t cols, bool from_lanes);

/* Each sets `count` mazes. A walk knows its tree already, and any other maze is searched once. */
void mc_grove_from_lanes(mc_grove *grove, const mc_lane *lanes, size_t count, const uint8_t *memory,
                         const uint16_t *log);
void mc_grove_from_flock(mc_grove *grove, const mc_flock *flock, size_t first, size_t count);
void mc_grove_from_passages(mc_grove *grove, const mc_passages *mazes, size_t count);

MC_INLINE uint32_t mc_place_in(const mc_grove *grove, size_t maze, size_t row, size_t col)
{
    return (uint32_t)(maze * grove->area + row * grove->stride + col);
}

/* The direction of a step between two places. A stride is even. */
MC_INLINE unsigned mc_way_between(uint32_t from, uint32_t to)
{
    unsigned is_sideways = (from ^ to) & 1;
    return is_sideways | (unsigned)((to > from) != is_sideways) << 1;
}

MC_DECLARE_KERNEL(void, mc_adopt_lane, const mc_grove *grove, size_t maze, const uint8_t *board);
/* The offset in its maze of the first of the deepest cells. */
MC_DECLARE_KERNEL(uint32_t, mc_find_deepest, const mc_grove *grove, size_t maze);

/* ---- The labels of small perfect mazes, from the trees that a grove holds ---- */

/* Sets the ends of the grove's mazes, which have these keys, and makes each goal a root. */
void mc_choose_ends(mc_grove *grove, const mc_recipe *recipe, const mc_rng *keys,
                    const mc_passages *mazes, mc_ends kind, bool needs_distances, mc_pair *ends);

/* For maze `k` of those: all but the policy. Here the distances may be NULL too. */
void mc_write_labels(const mc_grove *grove, const mc_recipe *recipe, size_t k,
                     const mc_passages *maze, mc_pair ends, const mc_labels *labels);

MC_DECLARE_KERNEL(void, mc_spread_depths, const mc_recipe *recipe, const mc_passages *maze,
                  const int32_t *depths, size_t stride, int32_t *distances);

#endif

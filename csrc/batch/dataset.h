/* Everything that decides a batch, and where it goes. The Python package fills this in directly,
 * after checking it, and mc_generate_batch translates its own arguments. */
#ifndef MC_DATASET_H
#define MC_DATASET_H

#include "../label/labels.h"

/* BEGIN CFFI */

/* Random obstacles. Shares count 2**32 for the whole. */
typedef struct {
    bool border, on_walls;
    bool counts_walls; /* whether `walls` decides, or else the shares */
    uint64_t walls, least_share, most_share;
} mc_scattering;

/* Arrays with an entry for each maze. All but the grids may be NULL. */
typedef struct {
    uint8_t *grids;
    int32_t *rooms, *starts, *goals, *steps;
    uint8_t *routes;
    int32_t *distances;
    uint8_t *policy;
    uint8_t *moves; /* four in a byte, the first lowest */
} mc_fields;

/* It keeps its state from one call to the next, so a batch can be made in parts. */
typedef struct {
    int64_t least_steps, most_steps; /* if the batch has ends */
    bool needs_one_route;            /* whether a task with several shortest routes fails */
    uint64_t *fingerprints;          /* NULL, or a zeroed table of pairs, to refuse repeats */
    uint64_t table_size;             /* in pairs: more than will ever pass */
    uint64_t most_tries, patience;   /* in all, and for one item */

    uint64_t tried, passed, repeats;
    int64_t least_seen, most_seen; /* steps; the caller starts them at INT64_MAX and -1 */
} mc_filter;

typedef struct {
    /* One of these, or neither if the fields hold grids and ends to be labelled. */
    const mc_recipe *recipe;
    const mc_scattering *scattering;
    uint64_t seed, first, count;
    mc_entrance entrances[2]; /* if the recipe's are chosen */
    uint64_t rows, cols, padded_rows, padded_cols;
    mc_ends ends;
    uint32_t ties; /* an mc_ties */
    mc_fields fields;
    size_t moves_size; /* bytes for each maze */
    mc_filter
        *filter; /* NULL for none; scattered grids with ends need one, as do ends at a distance */
    uint64_t *indices; /* with a filter */

    /* Set by the call. Fewer than `count` are made if the filter gives up or the recipe fails. */
    uint64_t made, failed_index;
    mc_outcome failure;
} mc_dataset;

/* END CFFI */

bool mc_make_dataset(mc_job *job, mc_dataset *dataset);

bool mc_scatter(mc_job *job, const mc_dataset *dataset, uint64_t index, uint8_t *squares);

enum { MC_SCATTERED_AT_ONCE = 8 };

/* The same for up to that many grids with a density, each of which fits a bitmap. */
MC_DECLARE_KERNEL(void, mc_scatter_bitmaps, const mc_dataset *dataset, const mc_rng *keys,
                  size_t count, mc_bitmap *bitmaps);

/* The chance of a wall in the grid with this key. */
MC_INLINE uint64_t mc_share_of_walls(const mc_scattering *how, mc_rng key)
{
    mc_rng density = mc_stream(key, MC_FOR_DENSITY);
    return how->least_share + mc_below(&density, how->most_share - how->least_share + 1);
}

/* The squares along a side that are not always wall. An even side of cells ends in a line of wall.
 */
MC_INLINE size_t mc_inner_length(const mc_scattering *how, uint64_t side)
{
    return (size_t)side - 2 * how->border - (how->on_walls && side % 2 == 0);
}

/* ---- Shared by the files of this folder ---- */

/* Some mazes to make, and an entry in `fields` for each. */
typedef struct {
    uint64_t first;
    const uint64_t *indices; /* or NULL, if they count from `first` */
    size_t count;
    mc_fields fields;
    uint64_t *fingerprints;  /* NULL, or a pair for each that has the right steps */
    const uint64_t *numbers; /* with a filter: the item that each is a candidate for */
} mc_range;

MC_INLINE uint64_t mc_index_at(const mc_range *range, size_t entry)
{
    return range->indices ? range->indices[entry] : range->first + entry;
}

/* After a recipe's own failure, the first `*made` are whole, and the next one failed. */
bool mc_make_range(mc_job *job, mc_dataset *dataset, const mc_range *range, size_t *made);

MC_INLINE bool mc_is_fault_of_recipe(mc_status status)
{
    return status >= MC_MASK_EMPTY && status <= MC_SAME_ENTRANCES;
}

MC_INLINE size_t mc_area_of(const mc_dataset *dataset)
{
    return (size_t)(dataset->padded_rows * dataset->padded_cols);
}

MC_INLINE bool mc_has_right_steps(const mc_dataset *dataset, int64_t steps)
{
    const mc_filter *filter = dataset->filter;
    return !filter || !dataset->ends ||
           (steps >= filter->least_steps && steps <= filter->most_steps);
}

/* ---- Making and labelling a few mazes of a range, on one thread ---- */

typedef struct {
    const mc_dataset *dataset;
    const mc_range *range;
    size_t size;   /* how many mazes are made together */
    bool is_plain; /* whether a maze is just what its walk leaves */
    bool scatters_bitmaps, searches_bitmaps;
    mc_sites sites;
    mc_plane site_plane;
    /* A thread's scratch is these, in bytes. Each is 0 if it is not used. */
    size_t flock_size, lanes_size, log_size, passages_size, distances_size, grove_size;
} mc_grouping;

mc_grouping mc_plan_groups(mc_cpu cpu, const mc_dataset *dataset, const mc_range *range);

MC_INLINE size_t mc_scratch_size(const mc_grouping *plan)
{
    return plan->flock_size + plan->lanes_size + plan->log_size + plan->passages_size +
           plan->distances_size + plan->grove_size;
}

/* Where a recipe failed. */
typedef struct {
    size_t entry;
    mc_outcome outcome;
} mc_failure;

bool mc_make_group(mc_job *job, const mc_grouping *plan, uint8_t *scratch, size_t first,
                   size_t count, mc_failure *failure);

#endif

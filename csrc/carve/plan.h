/* What an algorithm is given, and the list of algorithms. */
#ifndef MC_PLAN_H
#define MC_PLAN_H

#include "../base/rng.h"
#include "../grid/cells.h"
#include "../grid/record.h"

typedef struct {
    size_t cell, piece_size;
} mc_start;

/* Cells are numbered row by row. */
typedef struct {
    const mc_recipe *recipe;
    mc_rng key;
    size_t rows, cols; /* in cells */
    mc_passages passages;
    /* With a mask: the cells that exist, and the passages that may open. Else their words and
     * strips are NULL. */
    mc_cells present;
    mc_passages allowed;
    bool has_fences; /* whether some passage between two cells that exist is not allowed */
    /* Where walks begin: the origin, then the first cell of each other piece of the mask. */
    const mc_start *starts;
    size_t start_count;
    mc_record *record; /* NULL, except in a trace of an algorithm that needs no replay */
} mc_plan;

/* Opens a spanning tree of each piece in `plan->passages`, and advances the job by the cells. */
typedef bool mc_carver(mc_job *job, const mc_plan *plan);

/* Defines a carver from an inline one that also takes the record. The copy without a record then
 * tests for none in its loop, which would cost it a tenth of its speed. */
#define MC_RECORDING_CARVER(name, carve)                                                           \
    bool name(mc_job *job, const mc_plan *plan)                                                    \
    {                                                                                              \
        return plan->record ? carve(job, plan, plan->record) : carve(job, plan, NULL);             \
    }

mc_carver mc_carve_dfs, mc_carve_kruskal, mc_carve_tiles, mc_carve_wilson, mc_carve_prim,
    mc_carve_growing_tree, mc_carve_hunt_and_kill, mc_carve_eller, mc_carve_division,
    mc_carve_sidewinder, mc_carve_binary_tree;

/* Braids a carved maze for which mc_braids_each_tile holds. */
bool mc_braid_tiles(mc_job *job, const mc_plan *plan);

/* These give NULL for an unknown number. */
const mc_algorithm *mc_describe_algorithm(uint32_t number);
mc_carver *mc_carver_at(uint32_t number);

MC_INLINE bool mc_is_present(const mc_plan *plan, size_t row, size_t col)
{
    return !plan->present.words || mc_has_cell(&plan->present, row, col);
}

/* The passages that may open in the strip that begins at this cell. */
MC_INLINE mc_strip mc_allowed_strip(const mc_plan *plan, size_t row, size_t col)
{
    if (plan->allowed.strips)
        return *mc_strip_at(&plan->allowed, row, col);
    return (mc_strip){mc_low_bits(plan->cols - col - 1),
                      row + 1 < plan->rows ? mc_low_bits(plan->cols - col) : 0};
}

/* The recipe's origin as a cell's number, or else a random number below `choices`. */
MC_INLINE size_t mc_choose_origin(const mc_plan *plan, size_t choices)
{
    const mc_recipe *recipe = plan->recipe;
    if (recipe->has_origin)
        return (size_t)(recipe->origin.row / 2 * plan->cols + recipe->origin.col / 2);
    mc_rng rng = mc_stream(plan->key, MC_FOR_ORIGIN);
    return (size_t)mc_below(&rng, choices);
}

#endif

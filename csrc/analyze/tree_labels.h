/* The labels of small perfect mazes, from the trees that a grove holds. */
#ifndef MC_TREE_LABELS_H
#define MC_TREE_LABELS_H

#include "grove.h"
#include "labels.h"

/* Sets the ends of the grove's mazes, which have these indices, and makes each goal a root. */
void mc_choose_ends(mc_grove *grove, const mc_recipe *recipe, const uint64_t *indices,
                    const mc_passages *mazes, mc_ends kind, bool needs_distances, mc_pair *ends);

/* For maze `k` of those: all but the policy. Here the distances may be NULL too. */
void mc_write_labels(const mc_grove *grove, const mc_recipe *recipe, size_t k,
                     const mc_passages *maze, mc_pair ends, const mc_labels *labels);

MC_DECLARE_KERNEL(void, mc_spread_depths, const mc_recipe *recipe, const mc_passages *maze,
                  const int32_t *depths, size_t stride, int32_t *distances);

#endif

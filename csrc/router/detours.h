/* Four-way routes among dense obstacles, by counting detours.
 *
 * A route costs its Manhattan distance, and two more for each step that leads away from its end.
 * The squares within k such detours follow from those within k - 1 in one sweep over the rows, 64
 * squares at a time. */
#ifndef MC_DETOURS_H
#define MC_DETOURS_H

#include "subgoals.h"

/* The open squares in rows of whole words: as they are, and mirrored. */
typedef struct {
    uint64_t *halves[2];
    size_t rows, words;
} mc_detour_map;

bool mc_make_detour_map(mc_job *job, const mc_subgoals *subgoals, mc_allocation **owner,
                        mc_detour_map *map);

/* The working memory of queries. It is zeroed at first. */
typedef struct {
    uint64_t *reached, *history;
} mc_detour_search;

/* Clears `*is_settled` if it gives up, which it does in a fraction of the time of a plain search.
 * `route` may be NULL. */
bool mc_count_detours(mc_job *job, const mc_detour_map *map, mc_detour_search *search,
                      mc_allocation **owner, mc_pair ends, uint64_t *cost, mc_ways *route,
                      bool *is_settled);

#endif

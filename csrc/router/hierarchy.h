/* A contraction hierarchy of subgoals.
 *
 * Subgoals are taken out one by one, and shortcuts between their neighbours keep every cost as it
 * was. That order gives each its number as a node. A shortest route then first climbs to later
 * nodes and then comes down, so a query only climbs from both ends. Where taking out more would
 * cost too much, the rest stay as a core, which A* searches. */
#ifndef MC_HIERARCHY_H
#define MC_HIERARCHY_H

#include "subgoals.h"

#define MC_NO_NODE UINT32_MAX

typedef struct {
    uint64_t cost;
    uint32_t to, through; /* a shortcut goes through a node, and a link through MC_NO_NODE */
} mc_arc;

typedef struct {
    size_t count, core; /* the core is the nodes from this one on */
    uint32_t *nodes;    /* for each subgoal */
    mc_spot *spots;     /* for each node */
    uint32_t *firsts;   /* where each node's arcs begin, and then their total */
    mc_arc *arcs;       /* to later nodes or, in the core, to all its neighbours there */
} mc_hierarchy;

/* Clears `*is_built` if even the links take more than `effort`, which counts as squares visited do.
 */
bool mc_build_hierarchy(mc_job *job, const mc_subgoals *map, uint64_t effort, mc_allocation **owner,
                        mc_hierarchy *hierarchy, bool *is_built);

/* The working memory of queries. It is zeroed at first. */
typedef struct {
    struct mc_label *labels;
    uint32_t (*parents)[2], *reached, *linked, *path;
    uint64_t *waiting, *waiting_words;
    struct mc_entry *heap;
} mc_climb;

/* `route` may be NULL. */
bool mc_climb_hierarchy(mc_job *job, const mc_subgoals *map, const mc_hierarchy *hierarchy,
                        mc_climb *climb, mc_allocation **owner, mc_pair ends, uint64_t *cost,
                        mc_ways *route);

#endif

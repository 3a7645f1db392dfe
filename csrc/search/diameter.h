/* The two nodes that are farthest apart, in a grid or a graph that has loops.
 *
 * A sweep is a breadth-first search of one component. A sweep from s proves that u and w are at
 * most d(s, u) + d(s, w) apart. A node stays a candidate only while such sums let it be one end of
 * a pair that beats the best so far, and the best is exact once no candidate is left.
 *
 * The caller supplies the sweep. Nodes are numbers: places in a grid, or cells of a graph. */
#ifndef MC_DIAMETER_H
#define MC_DIAMETER_H

#include "../base/job.h"

typedef struct mc_diameter mc_diameter;

/* Calls mc_meet_node for each node that is joined to `source`, the nearest first. It may meet a
 * node twice. */
typedef bool mc_sweeper(mc_job *job, void *space, size_t source, mc_diameter *diameter);

typedef struct {
    size_t node;
    uint32_t steps, earlier_steps; /* from the last source, and from the one before it */
    uint32_t most_steps;           /* from any source so far, so the least is the most central */
} mc_watched;

struct mc_diameter {
    mc_sweeper *sweep;
    void *space;
    size_t ends[2]; /* the best pair so far, with the lower node first */
    uint64_t steps;
    uint64_t progress_left; /* the number of sweeps is unknown, so each adds a share of this */

    size_t farthest; /* the lowest of the nodes that are farthest from the last source */
    uint64_t reach;  /* its steps */

    /* A sweep notes its steps only for the nodes on the watch list, which keeps memory small. The
     * nodes of one word of `is_watched` are in order in the list, from that word's `firsts`. */
    uint64_t *is_watched;
    size_t *firsts;
    mc_watched *list;
    size_t count, capacity;

    /* A sweep that makes the list takes nodes at `least_steps` or more, by a hash of each. */
    bool is_listing;
    uint64_t least_steps, most_hash;
    size_t *listed_words, word_count;

    uint32_t *partners; /* see tabulate_partners */
    size_t partner_capacity;
};

/* For nodes below 64 * `words`. Set the first five fields before this. */
bool mc_prepare_diameter(mc_job *job, mc_diameter *diameter, size_t words);

/* Replaces the best pair if the component of `node` has a better one. The first sweep is from
 * `node`, and no sweep leaves the component. */
bool mc_search_component(mc_job *job, mc_diameter *diameter, size_t node);

MC_INLINE void mc_meet_node(mc_diameter *d, size_t node, uint64_t steps)
{
    uint64_t *word = &d->is_watched[node / 64], bit = (uint64_t)1 << node % 64;
    d->farthest = steps > d->reach ? node : MC_MIN(node, d->farthest);
    d->reach = steps;
    if (!d->is_listing) {
        if (MC_UNLIKELY(*word & bit))
            d->list[d->firsts[node / 64] + mc_count_ones(*word & (bit - 1))].steps =
                (uint32_t)steps;
    } else if (steps >= d->least_steps && (!steps || node * 0x9E3779B97F4A7C15 <= d->most_hash)) {
        if (!*word)
            d->listed_words[d->word_count++] = node / 64;
        d->count += !(*word & bit);
        *word |= bit;
    }
}

#endif

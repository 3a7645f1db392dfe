/* Two kinds of set: disjoint ones that unite, and an ordered one. */
#ifndef MC_SETS_H
#define MC_SETS_H

#include "job.h"
#include "port.h"

/* ---- Disjoint sets of numbers. Each has a parent, and a set's root is its lowest number ---- */

static inline size_t mc_root_of(size_t *parents, size_t item)
{
    size_t root = parents[parents[item]];
    while (parents[root] != root)
        root = parents[root] = parents[parents[root]];
    return parents[item] = root;
}

/* False if they were one set already. */
static inline bool mc_unite(size_t *parents, size_t a, size_t b)
{
    a = mc_root_of(parents, a);
    b = mc_root_of(parents, b);
    parents[MC_MAX(a, b)] = MC_MIN(a, b);
    return a != b;
}

/* ---- A set of numbers that gives up its lowest quickly: a tree of bits, where each bit stands for
 * a word of the level below. */

enum { MC_MOST_SET_LEVELS = 11 }; /* 64**11 > 2**64 */

typedef struct {
    uint64_t *levels[MC_MOST_SET_LEVELS];
    int top;
    size_t floor; /* no item is lower */
} mc_ordered_set;

static inline bool mc_ordered_set_new(mc_job *job, mc_ordered_set *set, size_t count)
{
    for (set->top = 0;; set->top++) {
        count = MC_CEIL_DIV(count, 64);
        if (!(set->levels[set->top] = mc_alloc(job, count, sizeof(uint64_t))))
            return false;
        if (count == 1)
            return true;
    }
}

static inline void mc_add_item_if(mc_ordered_set *set, size_t item, bool condition)
{
    set->floor = MC_MIN(set->floor, item);
    for (int level = 0; level <= set->top; level++, item /= 64) {
        uint64_t before = set->levels[level][item / 64];
        set->levels[level][item / 64] = before | (uint64_t)condition << item % 64;
        if (before)
            return;
    }
}

/* The set is not empty. */
static inline size_t mc_take_lowest(mc_ordered_set *set)
{
    /* It is usually in the same word as the last one. */
    int start = set->levels[0][set->floor / 64] ? 0 : set->top;
    size_t first = start ? 0 : set->floor / 64;
    for (int level = start; level >= 0; level--)
        first = 64 * first + mc_lowest_one(set->levels[level][first]);
    set->floor = first;
    size_t item = first;
    for (int level = 0; level <= set->top; level++, item /= 64)
        if (set->levels[level][item / 64] ^= (uint64_t)1 << item % 64)
            break;
    return first;
}

MC_INLINE bool mc_has_items(const mc_ordered_set *set)
{
    return set->levels[set->top][0] != 0;
}

#endif

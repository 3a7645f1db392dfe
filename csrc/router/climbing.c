/* One query in a hierarchy.
 *
 * Arcs lead only to later nodes, so the climb takes the nodes that it has reached in the order of
 * their numbers, and needs no heap. Both ends climb at once, and share the nodes near the top. */
#include "hierarchy.h"

enum { FROM_START, FROM_GOAL };

/* A node's nearness to an end is this less its cost, so that zeroed memory says "not reached". */
#define NEAREST ((int64_t)1 << 62)

struct mc_label {
    int64_t nearness[2];
};

struct mc_entry {
    uint64_t key;
    uint32_t node;
};

typedef struct {
    const mc_subgoals *map;
    const mc_hierarchy *h;
    mc_climb c;
    mc_spot goal;
    size_t reached_count, heap_size;
    uint64_t best;
    uint32_t meeting;
} query;

static bool allocate(mc_job *job, const mc_subgoals *map, const mc_hierarchy *h,
                     mc_allocation **owner, mc_climb *c)
{
    /* A* goes along each arc of the core at most once. */
    uint64_t entries = (uint64_t)h->firsts[h->count] - h->firsts[h->core] + h->count - h->core + 1;
    return (c->parents = mc_alloc_into(job, owner, h->count, sizeof *c->parents)) != NULL &&
           (c->reached = mc_alloc_into(job, owner, h->count, sizeof *c->reached)) != NULL &&
           (c->path = mc_alloc_into(job, owner, 2 * (uint64_t)h->count + 1, sizeof *c->path)) !=
               NULL &&
           (c->linked = mc_alloc_into(job, owner, mc_most_links(map) + 1, sizeof *c->linked)) !=
               NULL &&
           (c->waiting = mc_alloc_into(job, owner, h->count / 64 + 1, sizeof *c->waiting)) !=
               NULL &&
           (c->waiting_words =
                mc_alloc_into(job, owner, h->count / 4096 + 1, sizeof *c->waiting)) != NULL &&
           (c->heap = mc_alloc_into(job, owner, entries, sizeof *c->heap)) != NULL &&
           (c->labels = mc_alloc_into(job, owner, h->count, sizeof *c->labels)) != NULL;
}

MC_INLINE void wait_for(const mc_climb *c, uint32_t node)
{
    c->waiting[node / 64] |= (uint64_t)1 << node % 64;
    c->waiting_words[node / 4096] |= (uint64_t)1 << node / 64 % 64;
}

static void set_out(query *q, mc_spot end, int side)
{
    for (size_t k = mc_link_square(q->map, end, q->c.linked); k-- > 0;) {
        uint32_t node = q->h->nodes[q->c.linked[k]];
        q->c.labels[node].nearness[side] =
            NEAREST - (int64_t)mc_open_cost(q->map, end, q->h->spots[node]);
        q->c.parents[node][side] = MC_NO_NODE;
        wait_for(&q->c, node);
    }
}

MC_INLINE void meet_at(query *q, uint32_t node)
{
    const int64_t *nearness = q->c.labels[node].nearness;
    uint64_t cost =
        (uint64_t)(NEAREST - nearness[FROM_START]) + (uint64_t)(NEAREST - nearness[FROM_GOAL]);
    if (cost < q->best) {
        q->best = cost;
        q->meeting = node;
    }
}

MC_INLINE void climb_from(const query *q, uint32_t node, bool keeps_parents)
{
    const mc_climb c = q->c;
    struct mc_label own = c.labels[node];
    if (NEAREST - MC_MAX(own.nearness[0], own.nearness[1]) >= (int64_t)q->best)
        return;
    const mc_arc *arc = q->h->arcs + q->h->firsts[node], *end = q->h->arcs + q->h->firsts[node + 1];
    for (; arc < end; arc++) {
        int64_t *nearness = c.labels[arc->to].nearness, cost = (int64_t)arc->cost;
        for (int side = 0; side < 2; side++) {
            int64_t offered = own.nearness[side] - cost;
            if (keeps_parents)
                c.parents[arc->to][side] =
                    offered > nearness[side] ? node : c.parents[arc->to][side];
            nearness[side] = MC_MAX(nearness[side], offered);
        }
        wait_for(&c, arc->to);
    }
}

/* The nodes of the core are only listed. */
MC_INLINE void climb_all(query *q, bool keeps_parents)
{
    for (size_t group = 0; group <= q->h->count / 4096; group++) {
        for (uint64_t *words = &q->c.waiting_words[group]; *words; *words &= *words - 1) {
            size_t word = 64 * group + mc_lowest_one(*words);
            for (uint64_t *bits = &q->c.waiting[word]; *bits; *bits &= *bits - 1) {
                uint32_t node = q->c.reached[q->reached_count++] =
                    (uint32_t)(64 * word + mc_lowest_one(*bits));
                meet_at(q, node);
                if (node < q->h->core)
                    climb_from(q, node, keeps_parents);
            }
        }
    }
}

/* ---- A* across the core ---- */

/* Four-way costs are all whole steps and often tie. Then the node nearest the goal goes first. */
MC_INLINE uint64_t key_of(const query *q, uint32_t node, uint64_t *least_cost)
{
    mc_spot spot = q->h->spots[node];
    *least_cost = (uint64_t)(NEAREST - q->c.labels[node].nearness[FROM_START]) +
                  mc_open_cost(q->map, spot, q->goal);
    uint64_t steps = (uint64_t)abs(spot.row - q->goal.row) + (uint64_t)abs(spot.col - q->goal.col);
    return *least_cost + (q->map->diagonal_cost == MC_DIAGONAL ? 0 : steps / 8);
}

MC_INLINE void rise(struct mc_entry *heap, size_t at, struct mc_entry entry)
{
    for (; at > 0 && heap[(at - 1) / 2].key > entry.key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

MC_INLINE void push(query *q, uint32_t node)
{
    uint64_t least_cost;
    rise(q->c.heap, q->heap_size++, (struct mc_entry){key_of(q, node, &least_cost), node});
}

/* The hole goes all the way down first, which takes no branch that can be mispredicted. */
MC_INLINE struct mc_entry pop(query *q)
{
    struct mc_entry *heap = q->c.heap, first = heap[0], last = heap[--q->heap_size];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < q->heap_size; at = child)
        heap[at] = heap[child += heap[child + 1].key < heap[child].key];
    rise(heap, at, last);
    return first;
}

static bool cross_core(mc_job *job, query *q)
{
    const mc_hierarchy *h = q->h;
    struct mc_label *labels = q->c.labels;
    bool goal_reaches_core = false;
    for (size_t k = q->reached_count; k > 0 && q->c.reached[k - 1] >= h->core; k--) {
        uint32_t node = q->c.reached[k - 1];
        goal_reaches_core |= labels[node].nearness[FROM_GOAL] > 0;
        if (labels[node].nearness[FROM_START] > 0)
            push(q, node);
    }
    while (goal_reaches_core && q->heap_size > 0) {
        struct mc_entry entry = pop(q);
        uint64_t least_cost;
        if (key_of(q, entry.node, &least_cost) !=
            entry.key) /* it has since been reached more cheaply */
            continue;
        meet_at(q, entry.node);
        if (least_cost >= q->best)
            break;
        int64_t own = labels[entry.node].nearness[FROM_START];
        const mc_arc *arc = h->arcs + h->firsts[entry.node],
                     *end = h->arcs + h->firsts[entry.node + 1];
        for (; arc < end; arc++) {
            int64_t *nearness = labels[arc->to].nearness;
            if (own - (int64_t)arc->cost <= nearness[FROM_START])
                continue;
            if (!(nearness[FROM_START] | nearness[FROM_GOAL]))
                q->c.reached[q->reached_count++] = arc->to;
            nearness[FROM_START] = own - (int64_t)arc->cost;
            q->c.parents[arc->to][FROM_START] = entry.node;
            push(q, arc->to);
        }
        if (!mc_poll_after(job, 16))
            return false;
    }
    return true;
}

/* ---- The route ---- */

static uint32_t node_between(const mc_hierarchy *h, uint32_t a, uint32_t b)
{
    const mc_arc *arc = h->arcs + h->firsts[MC_MIN(a, b)];
    while (arc->to != MC_MAX(a, b))
        arc++;
    return arc->through;
}

/* A stack has the nodes still to come, with the next on top. A shortcut to it adds the node
 * between. */
static bool write_route(mc_job *job, const query *q, mc_spot start, uint8_t *ways)
{
    uint32_t *stack = q->c.path;
    size_t size = 0;
    for (uint32_t node = q->meeting; node != MC_NO_NODE; node = q->c.parents[node][FROM_GOAL])
        size++;
    for (uint32_t node = q->meeting, place = (uint32_t)size; node != MC_NO_NODE;
         node = q->c.parents[node][FROM_GOAL])
        stack[--place] = node;
    for (uint32_t node = q->meeting; (node = q->c.parents[node][FROM_START]) != MC_NO_NODE;)
        stack[size++] = node;
    uint32_t here = stack[--size];
    ways = mc_write_link(q->map, start, q->h->spots[here], ways);
    while (size > 0) {
        uint32_t through = node_between(q->h, here, stack[size - 1]);
        if (through != MC_NO_NODE) {
            stack[size++] = through;
            continue;
        }
        const uint8_t *before = ways;
        ways = mc_write_link(q->map, q->h->spots[here], q->h->spots[stack[--size]], ways);
        here = stack[size];
        if (!mc_poll_after(job, 8 + (size_t)(ways - before)))
            return false;
    }
    mc_write_link(q->map, q->h->spots[here], q->goal, ways);
    return true;
}

static bool allocate_route(mc_job *job, uint64_t cost, mc_ways *route)
{
    route->steps = mc_steps_in_cost(cost);
    return mc_allocate_ways(job, route);
}

bool mc_climb_hierarchy(mc_job *job, const mc_subgoals *map, const mc_hierarchy *hierarchy,
                        mc_climb *climb, mc_allocation **owner, mc_pair ends, uint64_t *cost,
                        mc_ways *route)
{
    mc_spot start = mc_spot_at(ends.start), goal = mc_spot_at(ends.goal);
    if (mc_is_in_sight(map, start, goal)) {
        *cost = mc_open_cost(map, start, goal);
        return mc_poll_after(job, *cost / MC_STRAIGHT / 16 + 16) &&
               (!route || (allocate_route(job, *cost, route) &&
                           mc_write_link(map, start, goal, route->ways)));
    }
    if (!climb->labels && !allocate(job, map, hierarchy, owner, climb))
        return false;
    query q = {map, hierarchy, *climb, goal, .best = (uint64_t)NEAREST, .meeting = MC_NO_NODE};
    set_out(&q, start, FROM_START);
    set_out(&q, goal, FROM_GOAL);
    if (route)
        climb_all(&q, true);
    else
        climb_all(&q, false);
    if (!cross_core(job, &q))
        return false;
    *cost = q.meeting == MC_NO_NODE ? MC_NO_COST : q.best;
    for (size_t k = 0; k < q.reached_count; k++) {
        climb->labels[climb->reached[k]] = (struct mc_label){{0, 0}};
        if (!mc_poll_in_loop(job, k))
            return false;
    }
    return mc_poll_after(job, 256) &&
           (!route || *cost == MC_NO_COST ||
            (allocate_route(job, *cost, route) && write_route(job, &q, start, route->ways)));
}

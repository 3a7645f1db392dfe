/* The algorithms that make a spanning tree of a graph, as docs/specification.md defines them. */
#include "graph.h"

enum { OUTSIDE, LISTED, INSIDE };

typedef struct {
    mc_links links;
    mc_rng key, rng, picking;
    uint8_t *states;
    uint32_t *list, *offered, *parents, origin;
} growth;

typedef struct {
    const uint32_t *entries;
    uint32_t count, base;
} neighbourhood;

MC_INLINE neighbourhood around(const growth *g, size_t cell)
{
    const uint32_t *first = g->links.firsts + (g->links.patterns ? g->links.patterns[cell] : cell);
    uint32_t base = g->links.patterns ? (uint32_t)cell : 0;
    return (neighbourhood){g->links.neighbours + first[0], first[1] - first[0], base};
}

/* Some of a cell's neighbours. A few are listed in `places`, at four bits each, because a list in
 * memory would hold up the reads that follow it. More are listed in the growth's `offered`. */
typedef struct {
    neighbourhood all;
    uint32_t count, places;
} offering;

enum { FEW = 8 };

/* The neighbours that are inside, or those that are not. */
MC_INLINE offering offer(const growth *g, size_t cell, bool inside)
{
    offering o = {around(g, cell), 0, 0};
    for (uint32_t i = 0; i < o.all.count; i++) {
        uint32_t other = o.all.base + o.all.entries[i];
        uint32_t is_offered = (g->states[other] == INSIDE) == inside;
        if (MC_UNLIKELY(o.all.count > FEW))
            g->offered[o.count] = i;
        else
            o.places |= i * is_offered << 4 * o.count;
        o.count += is_offered;
        if (!g->links.patterns) /* one of them is likely to be next */
            MC_PREFETCH(g->links.neighbours + g->links.firsts[other]);
    }
    return o;
}

MC_INLINE uint32_t take(growth *g, offering o)
{
    size_t choice = (size_t)mc_below(&g->rng, o.count);
    return o.all.base +
           o.all.entries[o.all.count > FEW ? g->offered[choice] : o.places >> 4 * choice & 15];
}

MC_INLINE void attach(const growth *g, uint32_t cell, size_t parent)
{
    g->states[cell] = INSIDE;
    g->parents[cell] = (uint32_t)parent;
}

/* With no bias, this is depth-first search. */
MC_INLINE bool grow_tree(mc_job *job, growth own, uint64_t bias)
{
    growth *g = &own; /* a copy, which can stay in registers */
    mc_rng turns = mc_stream(g->key, MC_FOR_BIAS);
    size_t length = 1, work = 0, added = 0;
    g->list[0] = g->origin;
    for (uint32_t newest = g->origin; length;) {
        bool is_random = bias && mc_draw(&turns) >> 32 < bias;
        size_t place = is_random ? (size_t)mc_below(&g->picking, length) : length - 1;
        uint32_t cell = is_random ? g->list[place] : newest;
        offering ways = offer(g, cell, false);
        size_t count = ways.count;
        if (bias && count <= 1)
            g->list[place] = g->list[length - 1];
        length -= count <= 1;
        if (count) {
            attach(g, newest = g->list[length++] = take(g, ways), cell);
            added++;
        } else if (length) {
            newest = g->list[length - 1];
        }
        if (MC_UNLIKELY((work += 1 + ways.all.count) >= MC_POLL_WORK)) {
            job->done += added;
            work = added = 0;
            if (!mc_poll(job))
                return false;
        }
    }
    return true;
}

static bool prim(mc_job *job, growth *g)
{
    size_t length = 0;
    for (size_t cell = g->origin;; job->done++) {
        neighbourhood n = around(g, cell);
        for (uint32_t i = 0; i < n.count; i++)
            if (g->states[n.base + n.entries[i]] == OUTSIDE)
                g->states[g->list[length++] = n.base + n.entries[i]] = LISTED;
        if (!length)
            return true;
        size_t place = (size_t)mc_below(&g->picking, length);
        cell = g->list[place];
        g->list[place] = g->list[--length];
        attach(g, (uint32_t)cell, take(g, offer(g, cell, true)));
        if (!mc_poll_after(job, 2 * around(g, cell).count))
            return false;
    }
}

static void push_lowest_first(uint32_t *heap, size_t length, uint32_t cell)
{
    for (; length && heap[(length - 1) / 2] > cell; length = (length - 1) / 2)
        heap[length] = heap[(length - 1) / 2];
    heap[length] = cell;
}

/* `length` is what remains. */
static void drop_lowest(uint32_t *heap, size_t length)
{
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < length; at = child) {
        child += child + 1 < length && heap[child + 1] < heap[child];
        if (heap[child] >= heap[length])
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[length];
}

/* The list is a heap of the cells that were left with a way still free. */
static bool hunt_and_kill(mc_job *job, growth *g)
{
    size_t length = 0;
    for (uint32_t cell = g->origin;;) {
        offering ways = offer(g, cell, false);
        size_t count = ways.count;
        if (!mc_poll_after(job, 8 + around(g, cell).count))
            return false;
        if (count > 1)
            push_lowest_first(g->list, length++, cell);
        if (count) {
            uint32_t parent = cell;
            attach(g, cell = take(g, ways), parent);
            job->done++;
        } else if (length) {
            cell = g->list[0];
            drop_lowest(g->list, --length);
        } else {
            return true;
        }
    }
}

/* Each cell of a walk has, as its parent, the one that it was last left for. */
static bool wilson(mc_job *job, growth *g)
{
    const mc_links *links = &g->links;
    for (size_t first = 0; first < links->cells; first++) {
        for (size_t cell = first; g->states[cell] != INSIDE;) {
            neighbourhood n = around(g, cell);
            cell = g->parents[cell] = n.base + n.entries[mc_below(&g->rng, n.count)];
            if (!mc_poll_after(job, 1))
                return false;
        }
        for (size_t cell = first; g->states[cell] != INSIDE;) {
            g->states[cell] = INSIDE;
            cell = g->parents[cell];
            if (!mc_add_progress(job, 1))
                return false;
        }
        if (!mc_poll_in_loop(job, first))
            return false;
    }
    return true;
}

bool mc_graph_kruskal(mc_job *job, const mc_edges *edges, mc_rng key, uint8_t *is_passage)
{
    enum { AHEAD = 16 };
    mc_rng rng = mc_stream(key, MC_FOR_CARVING);
    uint32_t *pieces = mc_new_sequence(job, edges->cells);
    uint32_t *order = pieces ? mc_new_sequence(job, edges->count) : NULL;
    /* Dealing them all first lets the memory reads of both loops overlap. */
    for (size_t place = 0; order && place < edges->count; place++) {
        mc_deal_number(&rng, order, place, edges->count);
        if (!mc_poll_in_loop(job, place))
            return false;
    }
    for (size_t place = 0, joined = 1; order && joined < edges->cells; place++) {
        const int32_t *pair = edges->pairs + 2 * (size_t)order[place];
        const int32_t *soon =
            edges->pairs + 2 * (size_t)order[MC_MIN(place + AHEAD, edges->count - 1)];
        MC_PREFETCH(edges->pairs + 2 * (size_t)order[MC_MIN(place + 2 * AHEAD, edges->count - 1)]);
        MC_PREFETCH(pieces + soon[0]);
        MC_PREFETCH(pieces + soon[1]);
        if (mc_join_pieces(pieces, (uint32_t)pair[0], (uint32_t)pair[1])) {
            is_passage[order[place]] = 1;
            joined++;
            job->done++;
        }
        if (!mc_poll_after(job, 4))
            return false;
    }
    return order != NULL;
}

bool mc_carve_tree(mc_job *job, const mc_links *links, const mc_graph_recipe *recipe, mc_rng key,
                   uint32_t *parents)
{
    size_t cells = links->cells;
    mc_rng origins = mc_stream(key, MC_FOR_ORIGIN);
    growth g = {.links = *links,
                .key = key,
                .rng = mc_stream(key, MC_FOR_CARVING),
                .picking = mc_stream(key, MC_FOR_PICKING),
                .parents = parents};
    g.origin = recipe->origin < 0 ? (uint32_t)mc_below(&origins, cells) : (uint32_t)recipe->origin;
    if (!(g.states = mc_alloc(job, cells, 1)) ||
        !(g.list = mc_alloc_sparse(job, cells + 1, sizeof(uint32_t))) ||
        !(g.offered = mc_alloc(job, links->most_neighbours + 1, sizeof(uint32_t))))
        return false;
    attach(&g, g.origin, g.origin);
    switch (recipe->algorithm) {
    case MC_GRAPH_WILSON:
        return wilson(job, &g);
    case MC_GRAPH_PRIM:
        return prim(job, &g);
    case MC_GRAPH_HUNT_AND_KILL:
        return hunt_and_kill(job, &g);
    case MC_GRAPH_GROWING_TREE:
        return grow_tree(job, g, recipe->bias);
    default:
        return grow_tree(job, g, 0);
    }
}

#include "kruskal.h"

#define NO_EDGE UINT64_MAX

MC_INLINE void offer_edge(uint64_t *lightest, const mc_edge *edges, size_t number)
{
    uint64_t key = (uint64_t)edges[number].weight << 32 | number;
    uint64_t *a = &lightest[edges[number].a], *b = &lightest[edges[number].b];
    *a = MC_MIN(*a, key);
    *b = MC_MIN(*b, key);
}

static bool find_lightest_edges(mc_job *job, mc_graph *graph)
{
    uint64_t *lightest = graph->lightest;
    const mc_edge *edges = graph->edges;
    size_t count = graph->edge_count, quarter = count / 4;
    if (!mc_fill(job, lightest, 0xFF, graph->node_count * sizeof *lightest))
        return false;
    /* Neighbours in the list share nodes, and would wait for each other's stores. */
    for (size_t i = 0; i < quarter; i++) {
        for (size_t part = 0; part < 4; part++)
            offer_edge(lightest, edges, part * quarter + i);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    for (size_t i = 4 * quarter; i < count; i++)
        offer_edge(lightest, edges, i);
    return true;
}

/* Points each node along its lightest edge. Of two that point at each other, the lower becomes a
 * root, and roots get the next round's numbers. */
static bool hook_nodes(mc_job *job, mc_graph *graph, size_t anchors, size_t *root_count)
{
    const uint64_t *lightest = graph->lightest;
    uint32_t *parents = graph->parents, *numbers = graph->numbers, *chosen = graph->chosen;
    size_t roots = anchors, chosen_count = graph->chosen_count;
    for (uint32_t node = (uint32_t)anchors, end = (uint32_t)graph->node_count; node < end; node++) {
        if (MC_UNLIKELY(lightest[node] == NO_EDGE)) {
            parents[node] = node;
            continue;
        }
        const mc_edge *edge = &graph->edges[(uint32_t)lightest[node]];
        uint32_t other = edge->a ^ edge->b ^ node;
        uint32_t is_root = (lightest[other] == lightest[node]) & (node < other);
        parents[node] = other ^ ((other ^ node) & (0 - is_root));
        numbers[node] = (uint32_t)roots;
        chosen[chosen_count] = edge->name;
        roots += is_root;
        chosen_count += !is_root;
        if (!mc_poll_in_loop(job, node))
            return false;
    }
    graph->chosen_count = chosen_count;
    *root_count = roots;
    return true;
}

/* Gives every node its root's number. Most are a few hops away, so those hops need no branch. */
static bool number_by_root(mc_job *job, mc_graph *graph, size_t anchors)
{
    uint32_t *parents = graph->parents, *numbers = graph->numbers;
    for (size_t node = anchors, end = graph->node_count; node < end; node++) {
        uint32_t root = parents[parents[parents[parents[node]]]];
        while (MC_UNLIKELY(parents[root] != root))
            root = parents[root];
        parents[node] = root;
        numbers[node] = numbers[root];
        if (!mc_poll_in_loop(job, node))
            return false;
    }
    return true;
}

static bool drop_inner_edges(mc_job *job, mc_graph *graph)
{
    const uint32_t *numbers = graph->numbers;
    mc_edge *edges = graph->edges, *kept = edges;
    for (size_t i = 0, count = graph->edge_count; i < count; i++) {
        mc_edge edge = edges[i];
        edge.a = numbers[edge.a];
        edge.b = numbers[edge.b];
        *kept = edge;
        kept += edge.a != edge.b;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    graph->edge_count = (size_t)(kept - edges);
    return true;
}

bool mc_contract(mc_job *job, mc_graph *graph, size_t anchors)
{
    for (uint32_t node = 0; node < anchors; node++)
        graph->parents[node] = graph->numbers[node] = node;
    graph->chosen_count = 0;
    while (graph->node_count > anchors) {
        size_t roots;
        if (!find_lightest_edges(job, graph) || !hook_nodes(job, graph, anchors, &roots) ||
            !number_by_root(job, graph, anchors) || !drop_inner_edges(job, graph))
            return false;
        graph->node_count = roots;
    }
    return true;
}

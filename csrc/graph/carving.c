/* From a graph to passages: a tree, then stairs, then loops, then braid. */
#include "graph.h"

/* A maze while it is made. A passage is open in both of its links. */
typedef struct {
    const mc_edges *edges;
    const mc_graph_recipe *recipe;
    mc_links links;
    mc_rng key;
    uint8_t *is_open; /* for each link */
} mc_graph_carving;

/* Returns the cell at the link's other end. */
MC_INLINE uint32_t mc_open_link(mc_graph_carving *carving, size_t cell, uint32_t link)
{
    uint32_t other = carving->links.neighbours[link];
    carving->is_open[link] = 1;
    carving->is_open[mc_link_toward(&carving->links, other, cell)] = 1;
    return other;
}

static bool add_loops(mc_job *job, mc_graph_carving *carving)
{
    const mc_links *links = &carving->links;
    mc_rng rng = mc_stream(carving->key, MC_FOR_LOOPS);
    uint64_t wanted = carving->recipe->loops, closed = carving->edges->count - (links->cells - 1);
    for (size_t cell = 0; wanted; cell++) {
        for (uint32_t link = links->firsts[cell]; link < links->firsts[cell + 1]; link++) {
            bool is_closed = links->neighbours[link] > cell && !carving->is_open[link];
            if (is_closed && mc_below(&rng, closed--) < wanted) {
                mc_open_link(carving, cell, link);
                wanted--;
            }
        }
        if (!mc_poll_after(job, 1 + links->firsts[cell + 1] - links->firsts[cell]))
            return false;
    }
    return true;
}

/* Returns how many dead ends that removes. */
static size_t open_dead_end(mc_graph_carving *carving, mc_rng *rng, uint8_t *is_dead_end,
                            size_t cell, bool wants_two)
{
    const mc_links *links = &carving->links;
    uint32_t first = links->firsts[cell], end = links->firsts[cell + 1], preferred = 0;
    for (uint32_t link = first; link < end; link++)
        preferred += !carving->is_open[link] && is_dead_end[links->neighbours[link]] == wants_two;
    if (end - first == 1)
        return 0;
    uint64_t skipped = mc_below(rng, preferred ? preferred : end - first - 1);
    for (uint32_t link = first;; link++) {
        uint32_t other = links->neighbours[link];
        if (carving->is_open[link] || (preferred && is_dead_end[other] != wants_two) || skipped--)
            continue;
        size_t removed = 1 + (size_t)is_dead_end[other];
        is_dead_end[cell] = is_dead_end[mc_open_link(carving, cell, link)] = 0;
        return removed;
    }
}

static bool braid(mc_job *job, mc_graph_carving *carving)
{
    const mc_links *links = &carving->links;
    uint8_t *is_dead_end = mc_alloc(job, links->cells, 1);
    uint32_t *list = is_dead_end ? mc_alloc_sparse(job, links->cells, sizeof(uint32_t)) : NULL;
    size_t count = 0;
    for (size_t cell = 0; list && cell < links->cells; cell++) {
        size_t open = 0;
        for (uint32_t link = links->firsts[cell]; link < links->firsts[cell + 1]; link++)
            open += carving->is_open[link];
        if ((is_dead_end[cell] = open == 1))
            list[count++] = (uint32_t)cell;
        if (!mc_poll_after(job, 1 + links->firsts[cell + 1] - links->firsts[cell]))
            return false;
    }
    mc_rng rng = mc_stream(carving->key, MC_FOR_BRAID);
    uint64_t goal = (count * carving->recipe->braid + ((uint64_t)1 << 31)) >> 32, removed = 0;
    for (size_t place = 0; place < count && removed < goal; place++) {
        size_t cell = mc_deal_number(&rng, list, place, count);
        if (is_dead_end[cell])
            removed += open_dead_end(carving, &rng, is_dead_end, cell, goal - removed >= 2);
        if (!mc_poll_after(job, 8 + links->firsts[cell + 1] - links->firsts[cell]))
            return false;
    }
    return list != NULL;
}

/* From a byte for each link to a byte for each edge. */
static bool note_passages(mc_job *job, const mc_graph_carving *carving, uint8_t *is_passage)
{
    const mc_links *links = &carving->links;
    for (size_t cell = 0; cell < links->cells; cell++) {
        for (uint32_t link = links->firsts[cell]; link < links->firsts[cell + 1]; link++)
            if (links->neighbours[link] > cell)
                *is_passage++ = carving->is_open[link];
        if (!mc_poll_after(job, 1 + links->firsts[cell + 1] - links->firsts[cell]))
            return false;
    }
    return true;
}

/* An edge is a passage if its byte is set or, with no bytes, if one end is the other's parent. */
typedef struct {
    uint8_t *is_passage;
    uint32_t *parents;
} marks;

MC_INLINE bool has_passage(marks m, const int32_t *pairs, size_t edge)
{
    uint32_t a = (uint32_t)pairs[2 * edge], b = (uint32_t)pairs[2 * edge + 1];
    return m.is_passage ? m.is_passage[edge] : (m.parents[a] == b) | (m.parents[b] == a);
}

static bool make_tree(mc_job *job, mc_graph_carving *carving, marks *m)
{
    const mc_edges *edges = carving->edges;
    bool is_kruskal = carving->recipe->algorithm == MC_GRAPH_KRUSKAL;
    if (is_kruskal ? !(m->is_passage = mc_alloc_scattered(job, edges->count + 1, 1))
                   : !(m->parents = mc_alloc_scattered(job, edges->cells, sizeof(uint32_t))))
        return false;
    const mc_allocation *mark = job->allocations;
    bool is_made =
        is_kruskal
            ? mc_graph_kruskal(job, edges, carving->key, m->is_passage)
            : (carving->links.patterns || mc_link_up(job, edges, &carving->links)) &&
                  mc_carve_tree(job, &carving->links, carving->recipe, carving->key, m->parents);
    mc_rewind(job, mark);
    return is_made;
}

static bool add_stairs(mc_job *job, const mc_graph_carving *carving, marks *m)
{
    const mc_edges *edges = carving->edges;
    uint8_t *is_passage = mc_alloc(job, edges->count + 1, 1);
    for (size_t i = 0; is_passage && i < edges->count; i++) {
        is_passage[i] = has_passage(*m, edges->pairs, i);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    m->is_passage = is_passage;
    return is_passage && mc_open_stairs(job, edges, carving->recipe, is_passage);
}

static bool open_links(mc_job *job, mc_graph_carving *carving, marks m)
{
    const int32_t *pairs = carving->edges->pairs;
    for (size_t i = 0; i < carving->edges->count; i++) {
        size_t a = (size_t)pairs[2 * i], b = (size_t)pairs[2 * i + 1];
        if (has_passage(m, pairs, i))
            mc_open_link(carving, a, mc_link_toward(&carving->links, a, b));
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

static bool add_shaping(mc_job *job, mc_graph_carving *carving, marks *m)
{
    const mc_edges *edges = carving->edges;
    uint8_t *is_passage = m->is_passage ? m->is_passage : mc_alloc(job, edges->count + 1, 1);
    const mc_allocation *mark = job->allocations;
    bool is_done = is_passage && mc_link_up(job, edges, &carving->links) &&
                   (carving->is_open = mc_alloc_scattered(job, 2 * edges->count + 1, 1)) &&
                   open_links(job, carving, *m) && add_loops(job, carving) &&
                   (!carving->recipe->braid || braid(job, carving)) &&
                   note_passages(job, carving, is_passage);
    mc_rewind(job, mark);
    m->is_passage = is_passage;
    return is_done;
}

/* Every edge is written, and the end moves past those that are passages. */
static bool list_passages(mc_job *job, const mc_graph_carving *carving, marks m, mc_list *passages)
{
    const mc_edges edges = *carving->edges;
    uint64_t most = (carving->recipe->braid ? 2 : 1) * edges.cells + carving->recipe->loops;
    if (!mc_new_list(job, passages, 2 * (size_t)most))
        return false;
    int32_t *end = passages->numbers;
    for (size_t first = 0; first < edges.count; first += MC_POLL_WORK) {
        for (size_t i = first, last = MC_MIN(first + MC_POLL_WORK, edges.count); i < last; i++) {
            bool is_passage = has_passage(m, edges.pairs, i);
            memcpy(end, edges.pairs + 2 * i, 2 * sizeof *end);
            end += 2 * is_passage;
        }
        if (!mc_poll(job))
            return false;
    }
    passages->count = (size_t)(end - passages->numbers);
    return true;
}

bool mc_carve_graph(mc_job *job, const mc_edges *edges, const mc_links *links,
                    const mc_graph_recipe *recipe, mc_list *passages)
{
    mc_graph_carving carving = {edges, recipe, .key = mc_key_of(recipe->seed, recipe->index)};
    marks m = {NULL, NULL};
    carving.links = links ? *links : carving.links;
    return make_tree(job, &carving, &m) &&
           (!recipe->floor_cells || add_stairs(job, &carving, &m)) &&
           (!(recipe->loops || recipe->braid) || add_shaping(job, &carving, &m)) &&
           list_passages(job, &carving, m, passages);
}

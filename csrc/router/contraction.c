/* Builds a hierarchy in passes. Each pass takes out the subgoals that have few neighbours, but
 * never two that are neighbours. So a corridor halves in each pass, and no climb is long. */
#include "hierarchy.h"

/* A subgoal's arcs are a stretch of the pool. Once it is taken out, they are its arcs upward. */
typedef struct {
    uint32_t first, count, capacity;
    uint32_t pass; /* the last in which a neighbour was taken out */
} vertex;

enum {
    MOST_NEIGHBOURS = 400,
    MOST_FOR_TWO_ARCS =
        16,            /* with more neighbours, looking two arcs ahead costs more than it saves */
    FEW_ELIGIBLE = 16, /* the limit on neighbours rises once under one in so many is within it */
    WORK_PER_PAIR =
        12 /* of neighbours, for each subgoal that is left: the least that finishing takes */
};

typedef struct {
    vertex *vertices;
    mc_arc *pool;
    size_t pool_used, pool_size;
    uint16_t
        *slots; /* for each neighbour of the subgoal in hand, 1 + its place among them; else 0 */
    uint32_t *order; /* those taken out */
    size_t taken_count;
    uint8_t *is_needed; /* for each two neighbours, whether they need a shortcut */
    uint64_t work;
} graph;

static mc_arc *arcs_of(const graph *g, uint32_t subgoal)
{
    return g->pool + g->vertices[subgoal].first;
}

/* ---- The links ---- */

/* Lists each subgoal's links onward, and counts its neighbours. Sets `*total` to SIZE_MAX if there
 * are more than `most`, or if they take too long. */
static bool list_links(mc_job *job, const mc_subgoals *map, graph *g, uint64_t effort,
                       uint32_t *links, size_t most, size_t *total)
{
    *total = 0;
    for (size_t from = 0; from < map->count; from++) {
        uint64_t work = 0;
        size_t count = mc_link_onward(map, map->spots[from], links + *total, &work);
        g->vertices[from].pass = (uint32_t)count;
        g->vertices[from].capacity += (uint32_t)count;
        for (; count > 0; count--)
            g->vertices[links[(*total)++]].capacity++;
        if (*total > most || (g->work += work) > effort) {
            *total = SIZE_MAX;
            return true;
        }
        if (!mc_poll_after(job, work))
            return false;
    }
    return true;
}

static bool fill_pool(mc_job *job, const mc_subgoals *map, graph *g, const uint32_t *links)
{
    for (size_t k = 0; k < map->count; k++) {
        g->vertices[k].first = (uint32_t)g->pool_used;
        g->pool_used += g->vertices[k].capacity;
        if (!mc_poll_in_loop(job, k))
            return false;
    }
    for (uint32_t from = 0; from < map->count; from++) {
        vertex *own = &g->vertices[from];
        for (; own->pass > 0; own->pass--, links++) {
            uint64_t cost = mc_open_cost(map, map->spots[from], map->spots[*links]);
            arcs_of(g, from)[own->count++] = (mc_arc){cost, *links, MC_NO_NODE};
            arcs_of(g, *links)[g->vertices[*links].count++] = (mc_arc){cost, from, MC_NO_NODE};
        }
        if (!mc_poll_after(job, 4 + own->count))
            return false;
    }
    return true;
}

/* ---- Taking one subgoal out ---- */

/* A shortcut is not needed if one arc or two that avoid the subgoal cost no more. */
static void find_needs(graph *g, uint32_t subgoal)
{
    const mc_arc *own = arcs_of(g, subgoal);
    size_t count = g->vertices[subgoal].count;
    bool looks_twice = count > 2 && count <= MOST_FOR_TWO_ARCS;
    for (size_t i = 0; i < count; i++) {
        uint64_t best[MOST_NEIGHBOURS + 1], dearest = 0;
        best[0] = 0;
        for (size_t j = 0; j < count; j++) {
            best[j + 1] = MC_NO_COST;
            dearest = MC_MAX(dearest, own[i].cost + own[j].cost);
        }
        const mc_arc *first = arcs_of(g, own[i].to), *end = first + g->vertices[own[i].to].count;
        for (; first < end && i + 1 < count; first++) {
            size_t slot = g->slots[first->to];
            best[slot] = MC_MIN(best[slot], first->cost);
            if (first->to == subgoal || first->cost >= dearest || !looks_twice)
                continue;
            const mc_arc *second = arcs_of(g, first->to),
                         *last = second + g->vertices[first->to].count;
            g->work += (size_t)(last - second) / 2;
            for (; second < last; second++) {
                slot = g->slots[second->to];
                best[slot] = MC_MIN(best[slot], first->cost + second->cost);
            }
        }
        for (size_t j = i + 1; j < count; j++)
            g->is_needed[i * count + j] = g->is_needed[j * count + i] =
                best[j + 1] > own[i].cost + own[j].cost;
        g->is_needed[i * count + i] = false;
        g->work += count;
    }
}

/* Gives neighbour i its shortcuts, in place of its arc to the subgoal and of any that are dearer.
 */
static void rewire(graph *g, uint32_t subgoal, size_t i)
{
    const mc_arc *own = arcs_of(g, subgoal);
    size_t count = g->vertices[subgoal].count, kept = 0, added = 0;
    const uint8_t *is_needed = g->is_needed + i * count;
    vertex *neighbour = &g->vertices[own[i].to];
    mc_arc *arcs = g->pool + neighbour->first;
    for (size_t k = 0; k < neighbour->count; k++) {
        size_t slot = g->slots[arcs[k].to];
        arcs[kept] = arcs[k];
        kept += (arcs[k].to != subgoal) & !is_needed[slot ? slot - 1 : i];
    }
    for (size_t j = 0; j < count; j++)
        added += is_needed[j];
    if (kept + added > neighbour->capacity) {
        arcs = memcpy(g->pool + g->pool_used, arcs, kept * sizeof *arcs);
        neighbour->first = (uint32_t)g->pool_used;
        g->pool_used += neighbour->capacity = (uint32_t)((kept + added) * 3 / 2);
    }
    for (size_t j = 0; j < count; j++)
        if (is_needed[j])
            arcs[kept++] = (mc_arc){own[i].cost + own[j].cost, own[j].to, subgoal};
    g->work += neighbour->count / 2 + 2;
    neighbour->count = (uint32_t)kept;
}

/* False if the pool might run out. */
static bool take_out(graph *g, uint32_t subgoal, uint32_t pass)
{
    const mc_arc *own = arcs_of(g, subgoal);
    size_t count = g->vertices[subgoal].count, room = 0;
    for (size_t i = 0; i < count; i++)
        room += 2 * (g->vertices[own[i].to].count + count);
    if (room > g->pool_size - g->pool_used)
        return false;
    for (size_t i = 0; i < count; i++) {
        g->slots[own[i].to] = (uint16_t)(i + 1);
        g->vertices[own[i].to].pass = pass;
    }
    find_needs(g, subgoal);
    for (size_t i = 0; i < count; i++)
        rewire(g, subgoal, i);
    for (size_t i = 0; i < count; i++)
        g->slots[own[i].to] = 0;
    g->order[g->taken_count++] = subgoal;
    return true;
}

/* `left` begins as all the subgoals, and ends as the core. */
static bool contract(mc_job *job, graph *g, uint32_t *left, size_t left_count, uint64_t effort)
{
    uint64_t most = 2, arcs = 0;
    for (uint32_t pass = 1; left_count > 0 && most <= MOST_NEIGHBOURS; pass++) {
        /* If finishing is out of reach, more shortcuts would hardly speed A* up. */
        uint64_t usual = MC_MAX(most, arcs / left_count);
        if (most > 3 && g->work + WORK_PER_PAIR * left_count * usual * usual > effort)
            break;
        arcs = 0;
        size_t kept = 0, eligible = 0, taken_before = g->taken_count;
        for (size_t k = 0; k < left_count; k++) {
            const vertex *own = &g->vertices[left[k]];
            uint64_t work_before = g->work++;
            eligible += own->count <= most;
            if (own->count > most || own->pass == pass || g->work > effort ||
                !take_out(g, left[k], pass)) {
                left[kept++] = left[k];
                arcs += own->count;
            }
            if (!mc_poll_after(job, g->work - work_before))
                return false;
        }
        if (eligible * FEW_ELIGIBLE < left_count)
            most += 1 + most / 8;
        else if (g->taken_count == taken_before)
            break;
        left_count = kept;
    }
    return true;
}

/* ---- The whole ---- */

static bool renumber(mc_job *job, const mc_subgoals *map, const graph *g, mc_allocation **owner,
                     mc_hierarchy *h)
{
    *h = (mc_hierarchy){map->count, g->taken_count, .nodes = NULL};
    if (!(h->nodes = mc_alloc_into(job, owner, h->count, sizeof *h->nodes)) ||
        !(h->spots = mc_alloc_into(job, owner, h->count, sizeof *h->spots)) ||
        !(h->firsts = mc_alloc_into(job, owner, h->count + 1, sizeof *h->firsts)))
        return false;
    for (uint32_t node = 0; node < h->count; node++) {
        h->nodes[g->order[node]] = node;
        h->spots[node] = map->spots[g->order[node]];
        h->firsts[node + 1] = h->firsts[node] + g->vertices[g->order[node]].count;
        if (!mc_poll_after(job, 4))
            return false;
    }
    mc_arc *out = h->arcs = mc_alloc_into(job, owner, h->firsts[h->count], sizeof *h->arcs);
    for (size_t node = 0; out && node < h->count; node++) {
        for (const mc_arc *arc = arcs_of(g, g->order[node]); out < h->arcs + h->firsts[node + 1];
             arc++)
            *out++ = (mc_arc){arc->cost, h->nodes[arc->to],
                              arc->through == MC_NO_NODE ? MC_NO_NODE : h->nodes[arc->through]};
        if (!mc_poll_after(job, 4 + h->firsts[node + 1] - h->firsts[node]))
            return false;
    }
    return out != NULL;
}

bool mc_build_hierarchy(mc_job *job, const mc_subgoals *map, uint64_t effort, mc_allocation **owner,
                        mc_hierarchy *hierarchy, bool *is_built)
{
    enum { SPARE_ARCS = 1 << 16 };
    /* More links than squares would make A* slower than a plain search. */
    size_t most_links = MC_MIN(map->rows * map->cols * 2 + 1024, (size_t)UINT32_MAX / 16),
           link_count;
    graph g = {.vertices = mc_alloc(job, map->count, sizeof *g.vertices)};
    most_links = (size_t)MC_MIN((uint64_t)most_links, (uint64_t)map->count * map->count / 2);
    uint32_t *links =
        g.vertices
            ? mc_alloc_sparse(job, most_links + mc_most_links(map) + map->count, sizeof *links)
            : NULL;
    if (!links || !list_links(job, map, &g, effort, links, most_links, &link_count))
        return false;
    if (!(*is_built = link_count != SIZE_MAX))
        return true;
    g.pool_size = 10 * link_count + SPARE_ARCS;
    size_t most_neighbours = MC_MIN(map->count, (size_t)MOST_NEIGHBOURS);
    if (!(g.pool = mc_alloc_sparse(job, g.pool_size, sizeof *g.pool)) ||
        !(g.slots = mc_alloc(job, map->count, sizeof *g.slots)) ||
        !(g.order = mc_alloc(job, map->count, sizeof *g.order)) ||
        !(g.is_needed = mc_alloc_sparse(job, most_neighbours, most_neighbours)) ||
        !fill_pool(job, map, &g, links))
        return false;
    uint32_t *left = links;
    for (uint32_t k = 0; k < map->count; k++) {
        left[k] = k;
        if (!mc_poll_in_loop(job, k))
            return false;
    }
    return contract(job, &g, left, map->count, effort) &&
           mc_copy(job, g.order + g.taken_count, left,
                   (map->count - g.taken_count) * sizeof *left) &&
           renumber(job, map, &g, owner, hierarchy);
}

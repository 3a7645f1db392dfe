/* Breadth-first search on a graph, and what follows from it. */
#include "../search/diameter.h"
#include "graph.h"

typedef struct {
    mc_links links;
    int32_t *distances; /* -1 until a cell is reached */
    uint32_t *queue;
    size_t reached;
} search;

static bool prepare(mc_job *job, const mc_edges *edges, search *s)
{
    s->reached = 0;
    s->distances = mc_alloc(job, edges->cells, sizeof(int32_t));
    return s->distances && mc_link_up(job, edges, &s->links) &&
           (s->queue = mc_alloc(job, edges->cells, sizeof(uint32_t))) &&
           mc_fill(job, s->distances, 0xFF, edges->cells * sizeof(int32_t));
}

static void add_source(search *s, size_t cell)
{
    s->distances[s->queue[s->reached++] = (uint32_t)cell] = 0;
}

/* Goes on from `*head` in the queue, until `target` is reached. It may be SIZE_MAX for none. */
MC_INLINE bool spread_toward(mc_job *job, search *s, size_t *head, size_t target)
{
    while (*head < s->reached && (target == SIZE_MAX || s->distances[target] < 0)) {
        uint32_t cell = s->queue[(*head)++], first = s->links.firsts[cell];
        for (uint32_t link = first; link < s->links.firsts[cell + 1]; link++) {
            uint32_t next = s->links.neighbours[link];
            if (s->distances[next] < 0)
                s->distances[s->queue[s->reached++] = next] = s->distances[cell] + 1;
        }
        if (!mc_poll_after(job, 1 + s->links.firsts[cell + 1] - first))
            return false;
    }
    return true;
}

static bool spread(mc_job *job, search *s)
{
    return spread_toward(job, s, &(size_t){0}, SIZE_MAX);
}

/* Keeps only the first cells that were reached. */
static bool forget(mc_job *job, search *s, size_t kept)
{
    for (; s->reached > kept; s->reached--) {
        s->distances[s->queue[s->reached - 1]] = -1;
        if (!mc_poll_in_loop(job, s->reached))
            return false;
    }
    return true;
}

bool mc_graph_distances(mc_job *job, const mc_edges *edges, size_t start, int32_t *distances)
{
    search s; /* in memory of its own, since the caller's could change under it */
    if (!prepare(job, edges, &s))
        return false;
    add_source(&s, start);
    return spread(job, &s) && mc_copy(job, distances, s.distances, edges->cells * sizeof(int32_t));
}

/* The route's cells are the search's sources. Each branch is then searched alone, from its first
 * cell, and its distances are replaced by its size. */
static bool count_real_forks(mc_job *job, search *s, const mc_list *route, mc_decoys *decoys)
{
    decoys->decisions = 0;
    for (size_t i = 0; i + 1 < route->count; i++) {
        const uint32_t *firsts = s->links.firsts + route->numbers[i];
        bool is_real = false;
        for (uint32_t link = firsts[0]; link < firsts[1]; link++) {
            size_t next = s->links.neighbours[link], first = s->reached, head = first;
            if (s->distances[next] < 0)
                add_source(s, next);
            if (!spread_toward(job, s, &head, SIZE_MAX) || !mc_poll_after(job, 1))
                return false;
            for (size_t at = first; at < s->reached; at++)
                s->distances[s->queue[at]] = (int32_t)(s->reached - first);
            is_real |= (uint64_t)s->distances[next] >= decoys->least_decoy;
        }
        decoys->decisions += is_real;
    }
    return true;
}

static bool measure_decoys(mc_job *job, search *s, const mc_list *route, mc_decoys *decoys)
{
    if (!forget(job, s, 0))
        return false;
    for (size_t i = 0; i < route->count; i++) {
        size_t cell = (size_t)route->numbers[i];
        size_t onward = s->links.firsts[cell + 1] - s->links.firsts[cell] - (i > 0);
        decoys->decisions += i + 1 < route->count && onward > 1;
        add_source(s, cell);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    if (!spread(job, s))
        return false;
    decoys->longest_decoy = (uint64_t)s->distances[s->queue[s->reached - 1]];
    return !decoys->least_decoy ||
           (forget(job, s, route->count) && count_real_forks(job, s, route, decoys));
}

bool mc_graph_route(mc_job *job, const mc_edges *edges, size_t start, size_t goal, mc_list *route,
                    mc_decoys *decoys)
{
    search s;
    if (!prepare(job, edges, &s))
        return false;
    add_source(&s, goal);
    if (!spread(job, &s) || !mc_new_list(job, route, (size_t)(s.distances[start] + 1)))
        return false;
    for (size_t i = 0, cell = start; i < route->count; i++) {
        route->numbers[i] = (int32_t)cell;
        uint32_t link = s.links.firsts[cell];
        while (cell != goal && s.distances[s.links.neighbours[link]] != s.distances[cell] - 1)
            link++;
        cell = cell == goal ? cell : s.links.neighbours[link];
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return !decoys || !route->count || measure_decoys(job, &s, route, decoys);
}

/* A cell of a rooted tree. Its jumps skip 2**k - 1 levels, so any ancestor is a few of them away.
 */
typedef struct {
    uint32_t parent, jump, root;
} ancestry;

/* Roots each piece, and leaves the depths in the distances. */
static bool find_ancestors(mc_job *job, search *s, ancestry *cells, size_t *pieces)
{
    const int32_t *depths = s->distances;
    for (uint32_t root = 0; root < s->links.cells; root++) {
        size_t first = s->reached;
        if (depths[root] < 0) {
            add_source(s, root);
            cells[root] = (ancestry){root, root, root};
            ++*pieces;
        }
        if (!spread_toward(job, s, &(size_t){first}, SIZE_MAX) || !mc_poll_in_loop(job, root))
            return false;
        for (size_t i = first + 1; i < s->reached; i++) {
            const uint32_t cell = s->queue[i], *next = s->links.neighbours + s->links.firsts[cell];
            while (depths[*next] >= depths[cell])
                next++;
            uint32_t once = cells[*next].jump, twice = cells[once].jump;
            bool is_even = depths[*next] - depths[once] == depths[once] - depths[twice];
            cells[cell] = (ancestry){*next, is_even ? twice : *next, root};
            if (!mc_poll_in_loop(job, i))
                return false;
        }
    }
    return true;
}

static int32_t steps_in_tree(const ancestry *cells, const int32_t *depths, uint32_t a, uint32_t b)
{
    if (cells[a].root != cells[b].root)
        return -1;
    int32_t sum = depths[a] + depths[b];
    uint32_t deep = depths[a] > depths[b] ? a : b, other = a ^ b ^ deep;
    while (depths[deep] > depths[other])
        deep = depths[cells[deep].jump] < depths[other] ? cells[deep].parent : cells[deep].jump;
    while (deep != other) {
        bool is_too_far = cells[deep].jump == cells[other].jump;
        deep = is_too_far ? cells[deep].parent : cells[deep].jump;
        other = is_too_far ? cells[other].parent : cells[other].jump;
    }
    return sum - 2 * depths[deep];
}

/* With loops, each query is a search, which the next one continues if they share an end. */
static bool search_costs(mc_job *job, search *s, const mc_queries *queries)
{
    size_t source = SIZE_MAX, head = 0;
    for (size_t i = 0; i < queries->count; i++) {
        size_t start = (size_t)queries->starts[i], goal = (size_t)queries->goals[i];
        if (source != start && source != goal) {
            if (!forget(job, s, 0))
                return false;
            bool keeps_goal = i + 1 < queries->count && queries->goals[i + 1] == queries->goals[i];
            add_source(s, source = keeps_goal ? goal : start);
            head = 0;
        }
        size_t target = source == start ? goal : start;
        if (!spread_toward(job, s, &head, target) || !mc_add_progress(job, 1))
            return false;
        queries->costs[i] = s->distances[target];
    }
    return true;
}

bool mc_graph_costs(mc_job *job, const mc_edges *edges, const mc_queries *queries)
{
    search s;
    size_t pieces = 0;
    if (!prepare(job, edges, &s))
        return false;
    if (edges->count >= edges->cells)
        return search_costs(job, &s, queries);
    ancestry *cells = mc_alloc_scattered(job, edges->cells, sizeof *cells);
    if (!cells || !find_ancestors(job, &s, cells, &pieces))
        return false;
    if (edges->count + pieces > edges->cells)
        return search_costs(job, &s, queries);
    for (size_t i = 0; i < queries->count; i++) {
        queries->costs[i] = steps_in_tree(cells, s.distances, (uint32_t)queries->starts[i],
                                          (uint32_t)queries->goals[i]);
        if (!mc_add_progress(job, 1) || !mc_poll_after(job, 32))
            return false;
    }
    return true;
}

/* Replaces `*cell` by the lowest of the eligible cells that are farthest from it. */
static bool sweep(mc_job *job, search *s, const uint8_t *eligible, uint32_t *cell)
{
    add_source(s, *cell);
    if (!spread(job, s))
        return false;
    for (size_t i = 0; i < s->reached; i++) {
        uint32_t other = s->queue[i];
        if ((!eligible || eligible[other]) &&
            (s->distances[other] > s->distances[*cell] || other < *cell))
            *cell = other;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

/* Leaves the distances of the last sweep in each piece. */
static bool sweep_pieces(mc_job *job, search *s, const uint8_t *eligible, int32_t found[3],
                         size_t *pieces)
{
    found[2] = -1;
    for (uint32_t first = 0; first < s->links.cells; first++) {
        if (!mc_poll_in_loop(job, first))
            return false;
        if (s->distances[first] >= 0 || (eligible && !eligible[first]))
            continue;
        uint32_t one = first;
        s->reached = 0; /* the distances of earlier pieces stay, and mark them as done */
        if (!sweep(job, s, eligible, &one) || !forget(job, s, 0))
            return false;
        uint32_t other = one;
        if (!sweep(job, s, eligible, &other))
            return false;
        if (s->distances[other] > found[2]) {
            found[0] = (int32_t)MC_MIN(one, other);
            found[1] = (int32_t)MC_MAX(one, other);
            found[2] = s->distances[other];
        }
        ++*pieces;
    }
    return true;
}

bool mc_sweep_graph_twice(mc_job *job, const mc_edges *edges, const uint8_t *eligible,
                          int32_t found[3])
{
    search s;
    size_t pieces = 0;
    return prepare(job, edges, &s) && sweep_pieces(job, &s, eligible, found, &pieces);
}

static bool sweep_cells(mc_job *job, void *space, size_t source, mc_diameter *diameter)
{
    search *s = space;
    if (!forget(job, s, 0))
        return false;
    add_source(s, source);
    if (!spread(job, s))
        return false;
    for (size_t i = 0; i < s->reached; i++) {
        mc_meet_node(diameter, s->queue[i], (uint64_t)s->distances[s->queue[i]]);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

bool mc_graph_farthest(mc_job *job, const mc_edges *edges, int32_t found[3])
{
    search s;
    size_t pieces = 0;
    if (!prepare(job, edges, &s) || !sweep_pieces(job, &s, NULL, found, &pieces))
        return false;
    if (edges->count + pieces == edges->cells) /* there is no loop */
        return true;
    mc_diameter diameter = {.sweep = sweep_cells,
                            .space = &s,
                            .ends = {(size_t)found[0], (size_t)found[1]},
                            .steps = (uint64_t)found[2],
                            .progress_left = edges->cells};
    if (!mc_prepare_diameter(job, &diameter, edges->cells / 64 + 1) ||
        !mc_fill(job, s.distances, 0xFF, edges->cells * sizeof(int32_t)))
        return false;
    for (size_t first = 0; first < edges->cells; first++) {
        s.reached = 0;
        if ((s.distances[first] < 0 && !mc_search_component(job, &diameter, first)) ||
            !mc_poll_in_loop(job, first))
            return false;
    }
    found[0] = (int32_t)diameter.ends[0];
    found[1] = (int32_t)diameter.ends[1];
    found[2] = (int32_t)diameter.steps;
    return true;
}

/* By more than about 25 degrees. */
static bool turns_at(const int32_t *own, const int32_t *one, const int32_t *other)
{
    double ay = (double)one[0] - own[0], ax = (double)one[1] - own[1];
    double by = (double)other[0] - own[0], bx = (double)other[1] - own[1];
    double cross = ay * bx - ax * by, dot = ay * by + ax * bx;
    return 9 * cross * cross > 2 * dot * dot;
}

bool mc_measure_graph(mc_job *job, const mc_edges *edges, const int32_t *spots, mc_texture *texture)
{
    mc_links links;
    if (!mc_link_up(job, edges, &links))
        return false;
    for (size_t cell = 0; cell < edges->cells; cell++) {
        const uint32_t *next = links.neighbours + links.firsts[cell];
        uint32_t ways = links.firsts[cell + 1] - links.firsts[cell];
        bool turns = ways == 2 && spots &&
                     turns_at(spots + 2 * cell, spots + 2 * next[0], spots + 2 * next[1]);
        uint64_t *counts[] = {&texture->isolated, &texture->dead_ends,
                              turns ? &texture->turns : &texture->straights, &texture->junctions,
                              &texture->crossings};
        ++*counts[MC_MIN(ways, 4u)];
        if (!mc_poll_in_loop(job, cell))
            return false;
    }
    return true;
}

/* What other programs ask of a maze on a graph: its links, a walk's faults, and textbook searches.
 */
#include "graph.h"

bool mc_graph_adjacency(mc_job *job, const mc_edges *edges, int32_t *firsts, int32_t *neighbours)
{
    mc_links links;
    return mc_link_up(job, edges, &links) &&
           mc_copy(job, firsts, links.firsts, (edges->cells + 1) * sizeof *firsts) &&
           mc_copy(job, neighbours, links.neighbours, 2 * edges->count * sizeof *neighbours);
}

bool mc_follow_cells(mc_job *job, const mc_edges *edges, const mc_list *walk, size_t *allowed)
{
    mc_links links;
    if (!mc_link_up(job, edges, &links))
        return false;
    for (*allowed = 0; *allowed + 1 < walk->count; ++*allowed) {
        const int32_t *step = walk->numbers + *allowed;
        if (step[1] < 0 || !mc_are_linked(&links, (size_t)step[0], (size_t)step[1]))
            break;
        if (!mc_poll_in_loop(job, *allowed))
            return false;
    }
    return true;
}

/* Entries are numbered from 1. Each passage adds at most one, from the end that is visited first.
 */
typedef struct {
    uint32_t cell, from, steps; /* `from` is the entry that added this one */
    uint32_t below;             /* the next entry of its stack */
} entry;

/* A step changes A*'s guess by at most 1, so the waiting entries have at most three estimates. Each
 * estimate has a stack, and the other methods use the first stack or none. */
typedef struct {
    mc_method method;
    const int32_t *spots;
    size_t goal;
    uint64_t longest_step;
    entry *entries;
    uint32_t count, taken, tops[3];
} explorer;

static uint64_t apart(const int32_t *spots, size_t one, size_t other)
{
    int64_t down = (int64_t)spots[2 * one] - spots[2 * other];
    int64_t across = (int64_t)spots[2 * one + 1] - spots[2 * other + 1];
    return (uint64_t)(MC_MAX(down, -down) + MC_MAX(across, -across));
}

static unsigned stack_for(const explorer *e, uint32_t cell, uint32_t steps)
{
    if (e->method != MC_A_STAR)
        return 0;
    uint64_t guess = e->spots ? MC_CEIL_DIV(apart(e->spots, cell, e->goal), e->longest_step) : 0;
    return (unsigned)((steps + guess) % 3);
}

static void add_entry(explorer *e, uint32_t cell, uint32_t from)
{
    uint32_t steps = from ? e->entries[from].steps + 1 : 0,
             *top = &e->tops[stack_for(e, cell, steps)];
    e->entries[++e->count] = (entry){cell, from, steps, *top};
    *top = e->count;
}

/* Gives 0 if none waits. `stack` is that of the lowest estimate. */
static uint32_t take_entry(explorer *e, unsigned *stack)
{
    if (e->method == MC_BREADTH_FIRST)
        return e->taken < e->count ? ++e->taken : 0;
    for (int tries = 0; tries < 3 && !e->tops[*stack]; tries++)
        *stack = (*stack + 1) % 3;
    uint32_t taken = e->tops[*stack];
    e->tops[*stack] = e->entries[taken].below;
    return taken;
}

static bool list_route(mc_job *job, const entry *entries, uint32_t last, mc_list *route)
{
    if (!mc_new_list(job, route, (uint64_t)entries[last].steps + 1))
        return false;
    for (; last; last = entries[last].from) {
        route->numbers[entries[last].steps] = (int32_t)entries[last].cell;
        if (!mc_poll_in_loop(job, entries[last].steps))
            return false;
    }
    return true;
}

bool mc_explore_graph(mc_job *job, const mc_edges *edges, const int32_t *spots, mc_method method,
                      size_t start, size_t goal, mc_list *order, mc_list *route)
{
    explorer e = {method, spots, goal, .longest_step = 1};
    mc_links links;
    uint8_t *is_visited = mc_alloc_scattered(job, edges->cells, 1);
    if (!is_visited || !(e.entries = mc_alloc(job, edges->count + 2, sizeof(entry))) ||
        !mc_link_up(job, edges, &links) || !mc_new_list(job, order, edges->cells))
        return false;
    for (size_t i = 0; spots && i < edges->count; i++) {
        uint64_t length =
            apart(spots, (size_t)edges->pairs[2 * i], (size_t)edges->pairs[2 * i + 1]);
        e.longest_step = MC_MAX(e.longest_step, length);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    order->count = 0;
    add_entry(&e, (uint32_t)start, 0);
    unsigned stack = stack_for(&e, (uint32_t)start, 0);
    for (uint32_t at; (at = take_entry(&e, &stack)) != 0;) {
        uint32_t cell = e.entries[at].cell, first = links.firsts[cell];
        uint32_t ways = is_visited[cell] ? 0 : links.firsts[cell + 1] - first;
        if (!is_visited[cell])
            order->numbers[order->count++] = (int32_t)cell;
        if (cell == goal)
            return list_route(job, e.entries, at, route);
        is_visited[cell] = 1;
        /* A stack gets them backward, so that the lowest is taken first from either kind of list.
         */
        for (uint32_t i = 0; i < ways; i++) {
            uint32_t next =
                links.neighbours[first + (method == MC_BREADTH_FIRST ? i : ways - 1 - i)];
            if (!is_visited[next])
                add_entry(&e, next, at);
        }
        job->done += ways > 0;
        if (!mc_poll_after(job, 1 + ways))
            return false;
    }
    return true;
}

/* Makes a tree into a puzzle of some level. A try opens a wall, closes another on the loop that
 * this makes, and stays if the maze is no farther from its aims.
 *
 * The tree hangs from the goal, and each cell knows the weight of all that hangs from it. The start
 * weighs HAS_START more than other cells, so the heavy cells are the route. A try changes only the
 * cells of its loop, and so costs only their number. */
#include "graph.h"

enum {
    HAS_START = 1 << 30,
    LONGEST_LOOP = 256,
    REAL_DECOY = 10, /* cells */
    CELLS_PER_DEAD_END = 8,
    MOVE_COST = 2,
    FORK_COST = 24,
    STUB_COST = 6,
    DEAD_END_COST = 2,
    RIM_COST = 3 /* a route along the outer wall has few stubs, but anyone can follow it */
};

typedef struct {
    uint32_t parent, weight, passages;
} node;

typedef struct {
    int64_t route, forks, stubs, dead_ends, on_rim;
} tally;

typedef struct {
    mc_links links;
    node *nodes;
    uint8_t *sides; /* which walk has passed each cell, while a loop is looked for */
    const uint8_t *is_on_rim;
    uint32_t goal;
    tally now, aim;
} tuner;

/* The cells from one side of a wall to the other. The one at `top` is nearest to the goal. */
typedef struct {
    uint32_t cells[2 * LONGEST_LOOP];
    size_t count, top;
} loop;

static void count_cell(const tuner *t, uint32_t cell, int sign, tally *sum)
{
    const node *own = t->nodes + cell;
    sum->dead_ends += sign * (own->passages == 1);
    if (own->weight < HAS_START || cell == t->goal)
        return;
    bool is_real = false;
    for (uint32_t link = t->links.firsts[cell]; link < t->links.firsts[cell + 1]; link++) {
        const node *other = t->nodes + t->links.neighbours[link];
        if (other->parent == cell && other->weight < HAS_START) {
            is_real |= other->weight >= REAL_DECOY;
            sum->stubs += sign * (other->weight < REAL_DECOY);
        }
    }
    sum->route += sign;
    sum->on_rim += sign * (t->is_on_rim && t->is_on_rim[cell]);
    sum->forks += sign * is_real;
}

static int64_t gap(int64_t a, int64_t b)
{
    return a < b ? b - a : a - b;
}

static int64_t misfit_of(tally now, tally aim)
{
    return MOVE_COST * gap(now.route, aim.route) + FORK_COST * gap(now.forks, aim.forks) +
           DEAD_END_COST * gap(now.dead_ends, aim.dead_ends) + STUB_COST * now.stubs +
           RIM_COST * now.on_rim;
}

/* Walks up from both cells in turn, until one walk meets the other. False if the loop is long. */
static bool find_loop(const tuner *t, uint32_t a, uint32_t b, loop *found)
{
    uint32_t walks[2][LONGEST_LOOP], at[2] = {a, b};
    size_t lengths[2] = {0, 0};
    int met = -1;
    for (int turn = 0; turn < 2 * LONGEST_LOOP && met < 0; turn++) {
        int side = turn % 2;
        if (t->sides[at[side]] == 2 - side) {
            met = side;
        } else if (!t->sides[at[side]]) { /* a walk that has reached the goal waits there */
            t->sides[walks[side][lengths[side]++] = at[side]] = (uint8_t)(1 + side);
            at[side] = t->nodes[at[side]].parent;
        }
    }
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < lengths[side]; i++)
            t->sides[walks[side][i]] = 0;
    if (met < 0)
        return false;
    while (walks[!met][--lengths[!met]] != at[met])
        continue;
    found->top = lengths[0];
    found->count = lengths[0] + 1 + lengths[1];
    memcpy(found->cells, walks[0], lengths[0] * sizeof(uint32_t));
    found->cells[found->top] = at[met];
    for (size_t i = 0; i < lengths[1]; i++)
        found->cells[found->count - 1 - i] = walks[1][i];
    return found->count <= LONGEST_LOOP;
}

static void turn_round(loop *l)
{
    for (size_t i = 0, j = l->count - 1; i < j; i++, j--) {
        uint32_t cell = l->cells[i];
        l->cells[i] = l->cells[j];
        l->cells[j] = cell;
    }
    l->top = l->count - 1 - l->top;
}

/* Cuts what hangs from the cell at `cut`, which is before the top, and hangs it from the last. */
static void rehang(node *nodes, const loop *l, size_t cut)
{
    const uint32_t *cells = l->cells;
    uint32_t moved = nodes[cells[cut]].weight, below = 0, above = cells[l->count - 1];
    for (size_t i = 0; i <= cut; above = cells[i++]) {
        uint32_t weight = nodes[cells[i]].weight;
        nodes[cells[i]].weight = moved - below;
        nodes[cells[i]].parent = above;
        below = weight;
    }
    for (size_t i = cut + 1; i < l->count; i++)
        nodes[cells[i]].weight += i < l->top ? 0u - moved : i > l->top ? moved : 0;
    nodes[cells[0]].passages++;
    nodes[cells[l->count - 1]].passages++;
    nodes[cells[cut]].passages--;
    nodes[cells[cut + 1]].passages--;
}

static void try_closing(tuner *t, loop *l, size_t cut)
{
    node before[LONGEST_LOOP];
    tally after = t->now;
    if (cut >= l->top) {
        turn_round(l);
        cut = l->count - 2 - cut;
    }
    for (size_t i = 0; i < l->count; i++) {
        before[i] = t->nodes[l->cells[i]];
        count_cell(t, l->cells[i], -1, &after);
    }
    rehang(t->nodes, l, cut);
    for (size_t i = 0; i < l->count; i++)
        count_cell(t, l->cells[i], 1, &after);
    if (misfit_of(after, t->aim) <= misfit_of(t->now, t->aim))
        t->now = after;
    else
        for (size_t i = 0; i < l->count; i++)
            t->nodes[l->cells[i]] = before[i];
}

static bool is_passage(const tuner *t, const int32_t *pair)
{
    return t->nodes[pair[0]].parent == (uint32_t)pair[1] ||
           t->nodes[pair[1]].parent == (uint32_t)pair[0];
}

static bool hang_from_goal(mc_job *job, tuner *t, const mc_edges *tree, size_t start)
{
    mc_links open;
    uint32_t *order = mc_alloc(job, tree->count + 1, sizeof(uint32_t));
    if (!order || !mc_link_up(job, tree, &open))
        return false;
    t->nodes[order[0] = t->goal].parent = t->goal;
    t->nodes[start].weight = HAS_START;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        uint32_t cell = order[head];
        t->nodes[cell].passages = open.firsts[cell + 1] - open.firsts[cell];
        for (uint32_t link = open.firsts[cell]; link < open.firsts[cell + 1]; link++)
            if (open.neighbours[link] != t->nodes[cell].parent)
                t->nodes[order[tail++] = open.neighbours[link]].parent = cell;
        if (!mc_poll_after(job, 4 + t->nodes[cell].passages))
            return false;
    }
    for (size_t i = tree->count + 1; i--;) { /* all that hangs from a cell comes after it */
        node *own = t->nodes + order[i];
        own->weight++;
        t->nodes[own->parent].weight += i ? own->weight : 0;
        count_cell(t, order[i], 1, &t->now);
        if (!mc_poll_after(job, 8 + own->passages))
            return false;
    }
    return true;
}

static bool set_aims(mc_job *job, tuner *t, const mc_edges *edges, size_t start, int64_t cells,
                     const mc_level *level)
{
    const mc_allocation *mark = job->allocations;
    int32_t *steps = mc_alloc(job, edges->cells, sizeof(int32_t));
    if (!steps || !mc_graph_distances(job, edges, start, steps))
        return false;
    t->aim.route = steps[t->goal] + cells * level->detour / 1000;
    t->aim.forks = MC_MAX(cells * level->forks / 1000, (int64_t)level->least_forks);
    t->aim.dead_ends = cells / CELLS_PER_DEAD_END;
    mc_rewind(job, mark);
    return true;
}

/* The edges are tried in order, so that the cells of their loops are mostly in the cache. */
static bool make_tries(mc_job *job, tuner *t, const mc_edges *edges, mc_rng rng)
{
    loop l;
    for (int sweep = 0; sweep < MC_TUNING_SWEEPS; sweep++) {
        for (size_t edge = 0; edge < edges->count; edge++) {
            const int32_t *pair = edges->pairs + 2 * edge;
            if (!is_passage(t, pair) && find_loop(t, (uint32_t)pair[0], (uint32_t)pair[1], &l))
                try_closing(t, &l, (size_t)mc_below(&rng, l.count - 1));
            if (!mc_add_progress(job, 1) || !mc_poll_after(job, 64))
                return false;
        }
    }
    return true;
}

bool mc_tune_graph(mc_job *job, const mc_edges *edges, const mc_edges *tree, size_t start,
                   size_t goal, const mc_level *level, int32_t *passages)
{
    tuner t = {.nodes = mc_alloc(job, edges->cells, sizeof(node)), .goal = (uint32_t)goal};
    t.is_on_rim = level->is_on_rim;
    mc_rng rng = mc_stream(mc_key_of(level->seed, level->index), MC_FOR_TUNING);
    if (!t.nodes || !(t.sides = mc_alloc(job, edges->cells, 1)) ||
        !set_aims(job, &t, edges, start, (int64_t)tree->count + 1, level) ||
        !mc_link_up(job, edges, &t.links) || !hang_from_goal(job, &t, tree, start) ||
        !make_tries(job, &t, edges, rng))
        return false;
    for (size_t edge = 0; edge < edges->count; edge++) {
        if (is_passage(&t, edges->pairs + 2 * edge)) {
            *passages++ = edges->pairs[2 * edge];
            *passages++ = edges->pairs[2 * edge + 1];
        }
        if (!mc_poll_in_loop(job, edge))
            return false;
    }
    return true;
}

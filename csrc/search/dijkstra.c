/* Dijkstra's search. With only two costs for a step, two plain queues do the work of a heap: each
 * stays in order by itself. */
#include "search.h"

#include "../tree/tree.h"
#include "flood.h"

/* DIAGONAL**2 - 2 * STRAIGHT**2 is 1. So their sums compare as the true costs do, and the same on
 * every machine, and DIAGONAL is its own inverse modulo STRAIGHT. */
#define STRAIGHT UINT64_C(543339720)
#define DIAGONAL UINT64_C(768398401)

/* Ways 4 to 7 are the diagonals, each clockwise from the direction with its number less 4. */
enum { WAYS = 8 };

typedef struct {
    const uint8_t *board; /* a bit for each way that can be taken */
    size_t area, cols, offsets[WAYS];
    const mc_queries *queries;
} map;

typedef struct {
    uint64_t *costs;     /* 1 more than each square's, or 0 */
    uint32_t *queues[2]; /* squares reached by a straight step, and by a diagonal one */
    size_t heads[2], tails[2];
} wave;

/* A diagonal is open if both ways round it are. */
static bool add_diagonals(mc_job *job, uint8_t *board, size_t area, size_t cols)
{
    for (size_t at = 0; at < area; at++) {
        uint8_t *own = board + at;
        unsigned ways = *own, north = *(own - cols), south = own[cols];
        unsigned upper = ways >> MC_NORTH & 1 ? ways & north : 0,
                 lower = ways >> MC_SOUTH & 1 ? ways & south : 0;
        *own = (uint8_t)(ways | (upper >> MC_EAST & 1) << 4 | (lower >> MC_EAST & 1) << 5 |
                         (lower >> MC_WEST & 1) << 6 | (upper >> MC_WEST & 1) << 7);
        if (!mc_poll_in_loop(job, at))
            return false;
    }
    return true;
}

static bool make_map(mc_job *job, const mc_node_graph *graph, bool diagonal, map *m)
{
    m->cols = graph->links.cols;
    m->area = graph->links.rows * m->cols;
    if (m->area > INT32_MAX)
        return mc_fail(job, MC_TOO_LARGE);
    for (unsigned way = 0; way < 4; way++)
        m->offsets[way] = mc_rows_toward(way) * m->cols + mc_cols_toward(way);
    for (unsigned way = 0; way < 4; way++)
        m->offsets[4 + way] = m->offsets[way] + m->offsets[(way + 1) % 4];
    uint8_t *board = mc_new_board(job, &graph->links);
    return (m->board = board) != NULL && (!diagonal || add_diagonals(job, board, m->area, m->cols));
}

/* A square enters each queue at most once, and one place more is written to. */
static bool new_wave(mc_job *job, const map *m, wave *w)
{
    *w = (wave){.costs = mc_alloc_sparse(job, m->area, sizeof *w->costs)};
    return w->costs &&
           (w->queues[0] = mc_alloc_sparse(job, m->area + 1, sizeof(uint32_t))) != NULL &&
           (w->queues[1] = mc_alloc_sparse(job, m->area + 1, sizeof(uint32_t))) != NULL;
}

/* A wave that began at the same square simply goes on. */
static bool begin_at(mc_job *job, wave *w, size_t origin)
{
    if (w->tails[0] > 0 && w->queues[0][0] == origin)
        return true;
    for (int kind = 0; kind < 2; kind++) {
        for (size_t i = 0; i < w->tails[kind]; i++) {
            w->costs[w->queues[kind][i]] = 0;
            if (!mc_poll_in_loop(job, i))
                return false;
        }
        w->heads[kind] = w->tails[kind] = 0;
    }
    w->costs[w->queues[0][w->tails[0]++] = (uint32_t)origin] = 1;
    return true;
}

MC_INLINE uint64_t cost_at_head(const wave *w, int kind)
{
    return w->heads[kind] < w->tails[kind] ? w->costs[w->queues[kind][w->heads[kind]]] : UINT64_MAX;
}

MC_INLINE void offer(wave *w, const map *m, size_t square, unsigned ways, unsigned way,
                     uint64_t cost)
{
    size_t next = square + (m->offsets[way] & (0 - (size_t)(ways >> way & 1)));
    uint64_t known = w->costs[next];
    bool is_better = known - 1 >= cost;
    w->costs[next] = is_better ? cost : known;
    w->queues[way / 4][w->tails[way / 4]] = (uint32_t)next;
    w->tails[way / 4] += is_better;
}

/* Until every square that is no farther than the target has its cost. */
static bool spread_to(mc_job *job, const map *m, wave *state, size_t target)
{
    wave w = *state;
    size_t turn = 0;
    for (;; turn++) {
        uint64_t straight = cost_at_head(&w, 0), diagonal = cost_at_head(&w, 1),
                 cost = MC_MIN(straight, diagonal);
        if (cost == UINT64_MAX || w.costs[target] - 1 < cost)
            break;
        size_t square =
            straight <= diagonal ? w.queues[0][w.heads[0]++] : w.queues[1][w.heads[1]++];
        unsigned ways = m->board[square];
        for (unsigned way = 0; way < 4; way++)
            offer(&w, m, square, ways, way, cost + STRAIGHT);
        for (unsigned way = 4; ways >> 4 && way < WAYS; way++)
            offer(&w, m, square, ways, way, cost + DIAGONAL);
        if (!mc_poll_in_loop(job, turn))
            return false;
    }
    *state = w;
    return mc_poll_after(job, turn + 1);
}

static uint64_t diagonals_in(uint64_t cost)
{
    return cost % STRAIGHT * (DIAGONAL % STRAIGHT) % STRAIGHT;
}

static uint64_t straights_in(uint64_t cost)
{
    return (cost - diagonals_in(cost) * DIAGONAL) / STRAIGHT;
}

static double as_number(uint64_t cost)
{
    volatile double slanted = (double)diagonals_in(cost) * 1.4142135623730951; /* never fused */
    return (double)straights_in(cost) + slanted;
}

enum { QUERIES_PER_TASK = 8 };

static bool answer_some(mc_job *job, const void *context, void *scratch, size_t task)
{
    const map *m = context;
    const mc_queries *all = m->queries;
    wave *w = scratch;
    for (size_t i = task * QUERIES_PER_TASK; i < MC_MIN((task + 1) * QUERIES_PER_TASK, all->count);
         i++) {
        size_t start = (size_t)all->starts[2 * i] * m->cols + (size_t)all->starts[2 * i + 1];
        size_t goal = (size_t)all->goals[2 * i] * m->cols + (size_t)all->goals[2 * i + 1];
        if (all->costs[i] != MC_UNANSWERED)
            continue;
        /* Routes go both ways, so a wave from either end will do. */
        bool is_from_goal =
            i > 0 && !memcmp(all->goals + 2 * i, all->goals + 2 * i - 2, 2 * sizeof *all->goals);
        size_t target = is_from_goal ? start : goal;
        if ((!w->costs && !new_wave(job, m, w)) || !begin_at(job, w, is_from_goal ? goal : start) ||
            !spread_to(job, m, w, target))
            return false;
        all->costs[i] = w->costs[target] ? as_number(w->costs[target] - 1) : -1;
        job->done++;
    }
    return mc_poll_after(job, 1);
}

bool mc_find_costs(mc_job *job, const mc_grid *grid, const mc_queries *queries)
{
    mc_node_graph graph;
    map m = {.queries = queries};
    if (!mc_read_nodes(job, grid, NULL, &graph) || !mc_answer_from_trees(job, &graph, queries))
        return false;
    size_t answered = 0;
    while (answered < queries->count && queries->costs[answered] != MC_UNANSWERED)
        answered++;
    mc_tasks tasks = {MC_CEIL_DIV(queries->count, QUERIES_PER_TASK), answer_some, &m, sizeof(wave)};
    return answered == queries->count ||
           (make_map(job, &graph, queries->diagonal, &m) && mc_run_tasks(job, &tasks));
}

/* Each step takes the lowest way that is part of a cheapest route. */
static bool trace(mc_job *job, const map *m, const wave *w, size_t square, mc_route *route)
{
    uint64_t cost = w->costs[square];
    route->length = straights_in(cost - 1) + diagonals_in(cost - 1) + 1;
    if (!mc_allocate_route(job, route))
        return false;
    for (size_t i = 0; i < route->length; i++) {
        route->positions[2 * i] = (int32_t)(square / m->cols);
        route->positions[2 * i + 1] = (int32_t)(square % m->cols);
        for (unsigned way = 0; way < WAYS; way++) {
            uint64_t nearer = cost - (way < 4 ? STRAIGHT : DIAGONAL);
            if (m->board[square] >> way & 1 && w->costs[square + m->offsets[way]] == nearer) {
                square += m->offsets[way];
                cost = nearer;
                break;
            }
        }
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

bool mc_find_diagonal_route(mc_job *job, const mc_grid *grid, mc_position start, mc_position goal,
                            mc_route *route)
{
    const mc_squares *squares = MC_IN_BYTES(grid);
    mc_grid_tree planted = {.tree = NULL};
    if (!mc_require_open(job, squares, start) || !mc_require_open(job, squares, goal) ||
        (!mc_is_same(start, goal) && !mc_plant_tree(job, squares, goal, &planted)))
        return false;
    if (planted.tree) { /* its posts are wall, so it has no room for a diagonal */
        mc_ways ways = {NULL, 0};
        bool has_finished = mc_route_in_tree(job, &planted, start, &ways);
        return mc_list_route(job, has_finished, start, ways, route);
    }
    mc_node_graph graph;
    map m;
    wave w;
    size_t from = (size_t)(start.row * grid->cols + start.col);
    return mc_read_nodes(job, grid, NULL, &graph) && make_map(job, &graph, true, &m) &&
           new_wave(job, &m, &w) && begin_at(job, &w, (size_t)(goal.row * grid->cols + goal.col)) &&
           spread_to(job, &m, &w, from) && (!w.costs[from] || trace(job, &m, &w, from, route));
}

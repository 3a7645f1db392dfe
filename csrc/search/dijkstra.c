/* With only two costs for a step, two plain queues do the work of a heap: each stays in order by
 * itself. */
#include "dijkstra.h"

#include "search.h"

enum { WAYS = 8 };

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

bool mc_make_step_map(mc_job *job, const mc_grid *grid, bool diagonal, mc_allocation **owner,
                      mc_step_map *m)
{
    if (grid->rows * grid->cols > INT32_MAX)
        return mc_fail(job, MC_TOO_LARGE);
    m->cols = (size_t)grid->cols;
    m->area = (size_t)grid->rows * m->cols;
    for (unsigned way = 0; way < 4; way++)
        m->offsets[way] = mc_rows_toward(way) * m->cols + mc_cols_toward(way);
    for (unsigned way = 0; way < 4; way++)
        m->offsets[4 + way] = m->offsets[way] + m->offsets[(way + 1) % 4];
    mc_node_graph graph;
    if (!mc_read_nodes(job, grid, NULL, &graph))
        return false;
    mc_swap_memory(job, owner);
    uint8_t *board = mc_new_board(job, &graph.links);
    mc_swap_memory(job, owner);
    return (m->board = board) != NULL && (!diagonal || add_diagonals(job, board, m->area, m->cols));
}

/* A square enters each queue at most once, and one place more is written to. */
static bool new_ripple(mc_job *job, const mc_step_map *m, mc_allocation **owner, mc_ripple *w)
{
    return (w->queues[0] = mc_alloc_into(job, owner, m->area + 1, sizeof(uint32_t))) != NULL &&
           (w->queues[1] = mc_alloc_into(job, owner, m->area + 1, sizeof(uint32_t))) != NULL &&
           (w->costs = mc_alloc_into(job, owner, m->area, sizeof *w->costs)) != NULL;
}

static bool begin_at(mc_job *job, mc_ripple *w, size_t origin)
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

MC_INLINE uint64_t cost_at_head(const mc_ripple *w, int kind)
{
    return w->heads[kind] < w->tails[kind] ? w->costs[w->queues[kind][w->heads[kind]]] : UINT64_MAX;
}

MC_INLINE void offer(mc_ripple *w, const mc_step_map *m, size_t square, unsigned ways, unsigned way,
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
static bool spread_to(mc_job *job, const mc_step_map *m, mc_ripple *state, size_t target)
{
    mc_ripple w = *state;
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
            offer(&w, m, square, ways, way, cost + MC_STRAIGHT);
        for (unsigned way = 4; ways >> 4 && way < WAYS; way++)
            offer(&w, m, square, ways, way, cost + MC_DIAGONAL);
        if (!mc_poll_in_loop(job, turn))
            return false;
    }
    *state = w;
    return mc_poll_after(job, turn + 1);
}

static uint64_t diagonals_in(uint64_t cost)
{
    return cost % MC_STRAIGHT * (MC_DIAGONAL % MC_STRAIGHT) % MC_STRAIGHT;
}

uint64_t mc_steps_in_cost(uint64_t cost)
{
    return (cost - diagonals_in(cost) * MC_DIAGONAL) / MC_STRAIGHT + diagonals_in(cost);
}

double mc_cost_as_number(uint64_t cost)
{
    if (cost == MC_NO_COST)
        return -1;
    volatile double slanted = (double)diagonals_in(cost) * 1.4142135623730951; /* never fused */
    return (double)(mc_steps_in_cost(cost) - diagonals_in(cost)) + slanted;
}

/* A straight step comes before any diagonal one, and a diagonal is ranked by the direction that it
 * is clockwise from. */
static bool trace(mc_job *job, const mc_step_map *m, const mc_ripple *w, size_t square,
                  mc_ties ties, mc_ways *route)
{
    route->steps = mc_steps_in_cost(w->costs[square] - 1);
    if (!mc_allocate_ways(job, route))
        return false;
    for (size_t i = 0; i < route->steps; i++) {
        unsigned nearer = 0;
        for (unsigned ways = m->board[square]; ways; ways &= ways - 1) {
            unsigned way = mc_lowest_one(ways);
            uint64_t cost = w->costs[square] - (way < 4 ? MC_STRAIGHT : MC_DIAGONAL);
            nearer |= (unsigned)(w->costs[square + m->offsets[way]] == cost) << way;
        }
        route->ways[i] = (uint8_t)(nearer % 16 ? mc_preferred(ties, nearer % 16)
                                               : 4 + mc_preferred(ties, nearer / 16));
        square += m->offsets[route->ways[i]];
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

bool mc_spread_ripple(mc_job *job, const mc_step_map *m, mc_ripple *w, mc_allocation **owner,
                      mc_pair ends, mc_ties ties, uint64_t *cost, mc_ways *route)
{
    size_t start = (size_t)(ends.start.row * m->cols + ends.start.col);
    if ((!w->costs && !new_ripple(job, m, owner, w)) ||
        !begin_at(job, w, (size_t)(ends.goal.row * m->cols + ends.goal.col)) ||
        !spread_to(job, m, w, start))
        return false;
    *cost = w->costs[start] - 1;
    return !route || *cost == MC_NO_COST || trace(job, m, w, start, ties, route);
}

bool mc_find_diagonal_route(mc_job *job, const mc_grid *grid, mc_position start, mc_position goal,
                            mc_ties ties, mc_ways *route)
{
    const mc_squares *squares = MC_IN_BYTES(grid);
    bool is_settled;
    if (!mc_require_open(job, squares, start) || !mc_require_open(job, squares, goal) ||
        !mc_try_route_in_maze(job, squares, (mc_pair){start, goal, 0}, ties, route, &is_settled))
        return false;
    if (is_settled)
        return true;
    mc_step_map map;
    mc_ripple ripple = {.costs = NULL};
    uint64_t cost;
    return mc_make_step_map(job, grid, true, &job->allocations, &map) &&
           mc_spread_ripple(job, &map, &ripple, &job->allocations, (mc_pair){start, goal, 0}, ties,
                            &cost, route);
}

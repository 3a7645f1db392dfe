/* Many queries in a tree share one tour of it.
 *
 * The tour notes each query's ends as it first comes to them, with their depths, and the least
 * depth since the last such end. A route climbs to the least depth between its two ends. */
#include "../tree/plots.h"
#include "router.h"

typedef struct {
    size_t number; /* in the order of the tours */
    size_t tree;   /* 0 if not toured yet, else 1 + the number of the tour's first end */
    int64_t depth;
} end;

typedef struct {
    mc_cells marked;
    const size_t *ranks;
    end *ends;     /* by rank */
    int64_t *lows; /* a tree of minima, whose leaves begin at `count` */
    size_t count, toured;
    uint8_t *board;
    mc_tour_rules rules;
} ledger;

enum { IS_END = MC_STOP }; /* taken off before the rules see it */

static end *end_at(const ledger *l, size_t row, size_t col)
{
    return &l->ends[mc_rank_of(&l->marked, l->ranks, row, col)];
}

static end *end_of(const ledger *l, const int32_t *positions, size_t query)
{
    return end_at(l, (size_t)positions[2 * query], (size_t)positions[2 * query + 1]);
}

/* It ends when it is about to repeat its first step. */
static bool tour(mc_job *job, ledger *l, size_t origin)
{
    size_t place = origin, first = l->toured, cols = l->marked.cols;
    int64_t depth = -1, low = 0;
    unsigned heading = 0, first_way = 0;
    for (size_t steps = 0;; steps++) {
        uint8_t cell = l->board[place];
        depth += cell & MC_TOURED ? -1 : 1;
        low = MC_MIN(low, depth);
        if (MC_UNLIKELY(cell & IS_END)) {
            *end_at(l, place / cols, place % cols) = (end){l->toured, first + 1, depth};
            l->lows[l->count + l->toured++] = low;
            low = depth;
        }
        heading = mc_way_to_root(l->board[place] = l->rules.marks[256 * heading + cell % IS_END]);
        if (MC_UNLIKELY(place == origin)) {
            if (cell % 16 == 0 || (steps > 0 && heading == first_way))
                break;
            first_way = steps ? first_way : heading;
        }
        place += l->rules.offsets[heading];
        if (!mc_poll_in_loop(job, steps))
            return false;
    }
    return mc_poll_after(job, 16);
}

/* Of the leaves from `first` to `last`. */
static int64_t lowest(const ledger *l, size_t first, size_t last)
{
    int64_t low = INT64_MAX;
    for (first += l->count, last += l->count + 1; first < last;
         first = (first + 1) / 2, last /= 2) {
        low = first % 2 ? MC_MIN(low, l->lows[first]) : low;
        low = last % 2 ? MC_MIN(low, l->lows[last - 1]) : low;
    }
    return low;
}

static double cost_between(const ledger *l, const end *start, const end *goal)
{
    if (start->tree != goal->tree || start == goal)
        return start == goal ? 0 : -1;
    int64_t low =
        lowest(l, MC_MIN(start->number, goal->number) + 1, MC_MAX(start->number, goal->number));
    return (double)(start->depth + goal->depth - 2 * low);
}

static bool mark_ends(mc_job *job, ledger *l, const int32_t *positions, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t row = (size_t)positions[2 * i], col = (size_t)positions[2 * i + 1];
        mc_add_cell(&l->marked, row, col);
        l->board[row * l->marked.cols + col] |= IS_END;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

static ledger *new_ledger(mc_job *job, const mc_node_graph *graph, const mc_queries *queries)
{
    ledger *l = mc_alloc(job, 1, sizeof *l);
    if (!l || !(l->board = mc_new_board(job, &graph->links)) ||
        !mc_cells_new(job, &l->marked, graph->nodes.rows, graph->nodes.cols) ||
        !mark_ends(job, l, queries->starts, queries->count) ||
        !mark_ends(job, l, queries->goals, queries->count) ||
        !(l->ranks = mc_rank_words(job, &l->marked)))
        return NULL;
    l->count = l->ranks[l->marked.rows * l->marked.stride];
    mc_make_tour_rules(&l->rules, l->marked.cols);
    bool has_memory = (l->ends = mc_alloc(job, l->count, sizeof *l->ends)) != NULL &&
                      (l->lows = mc_alloc(job, l->count, 2 * sizeof *l->lows)) != NULL;
    return has_memory ? l : NULL;
}

bool mc_answer_from_trees(mc_job *job, const mc_grid *grid, const mc_queries *queries)
{
    mc_node_graph graph;
    ledger *l = mc_read_nodes(job, grid, NULL, &graph) ? new_ledger(job, &graph, queries) : NULL;
    if (!l)
        return false;
    for (size_t i = 0; i < queries->count; i++) {
        size_t origin =
            (size_t)queries->starts[2 * i] * l->marked.cols + (size_t)queries->starts[2 * i + 1];
        if (!(end_of(l, queries->starts, i)->tree ? mc_poll_after(job, 1) : tour(job, l, origin)))
            return false;
    }
    for (size_t node = l->count; node-- > 1;) {
        l->lows[node] = MC_MIN(l->lows[2 * node], l->lows[2 * node + 1]);
        if (!mc_poll_in_loop(job, node))
            return false;
    }
    for (size_t i = 0; i < queries->count; i++) {
        queries->costs[i] =
            cost_between(l, end_of(l, queries->starts, i), end_of(l, queries->goals, i));
        job->done++;
        if (!mc_poll_after(job, 16))
            return false;
    }
    return true;
}

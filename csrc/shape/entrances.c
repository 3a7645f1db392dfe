/* Chooses two gaps in the outer wall. Each is beside a rim cell: one in the first or last row or
 * column. */
#include "../tree/tree.h"
#include "shape.h"

/* A bit for each direction in which the cell faces the outer wall. */
static unsigned outer_sides(const mc_plan *plan, size_t cell)
{
    size_t row = cell / plan->cols, col = cell % plan->cols;
    return (unsigned)((row == 0) << MC_NORTH | (col + 1 == plan->cols) << MC_EAST |
                      (row + 1 == plan->rows) << MC_SOUTH | (col == 0) << MC_WEST);
}

/* The next rim cell in reading order, or the number of cells. */
static size_t next_on_rim(const mc_plan *plan, size_t cell)
{
    size_t row = cell / plan->cols;
    bool skips = row > 0 && row + 1 < plan->rows && cell % plan->cols == 0 && plan->cols > 1;
    return cell + (skips ? plan->cols - 1 : 1);
}

static bool holds(const mc_cells *cells, size_t cell)
{
    return mc_has_cell(cells, cell / cells->cols, cell % cells->cols);
}

/* Under a mask: the first piece with two places for a gap, and its first and last rim cells. */
static bool find_corners(mc_job *job, const mc_plan *plan, size_t *first, size_t *last)
{
    size_t cells = plan->rows * plan->cols;
    mc_flood left = {.links = plan->allowed.strips};
    if (!mc_cells_copy(job, &left.cells, &plan->present))
        return false;
    for (*first = 0; *first < cells; *first = next_on_rim(plan, *first)) {
        if (!mc_poll_after(job, 4))
            return false;
        if (!holds(&left.cells, *first))
            continue;
        left.first_word = left.last_word = 0;
        if (!mc_remove_region(job, &left, *first / plan->cols, *first % plan->cols))
            return false;
        /* Each earlier piece had one rim cell, so any later one that is gone is of this piece. */
        size_t word = left.last_word, stride = left.cells.stride;
        size_t end = word / stride * plan->cols + MC_MIN(word % stride * 64 + 64, plan->cols);
        for (size_t cell = *last = *first; cell < end; cell = next_on_rim(plan, cell)) {
            *last = holds(&plan->present, cell) && !holds(&left.cells, cell) ? cell : *last;
            if (!mc_poll_after(job, 4))
                return false;
        }
        if (*last != *first || mc_count_ones(outer_sides(plan, *first)) > 1)
            return true;
    }
    return mc_fail(job, MC_NO_ENTRANCES);
}

/* Takes the first of `sides` in the order north, west, east, south, or its reverse. */
static mc_position gap_beside(const mc_plan *plan, size_t cell, unsigned *sides, bool reversed)
{
    static const unsigned order[4] = {MC_NORTH, MC_WEST, MC_EAST, MC_SOUTH};
    unsigned place = reversed ? 3 : 0;
    while (!(*sides >> order[place] & 1))
        place = reversed ? place - 1 : place + 1;
    unsigned side = order[place];
    *sides ^= 1u << side;
    return mc_beside(mc_square_of(plan->recipe, cell), side);
}

/* A breadth-first search, on a board of each cell's exits. */
typedef struct {
    uint8_t *board;
    size_t stride, *queue;
} search;

enum { SEEN = 16, ON_RIM = 32 };

static bool lay_out(mc_job *job, const mc_plan *plan, search *s)
{
    if (!(s->board = mc_new_board(job, &plan->passages)))
        return false;
    for (size_t i = 0; i < MC_MAX(plan->rows, plan->cols); i++) {
        size_t row = MC_MIN(i, plan->rows - 1), col = MC_MIN(i, plan->cols - 1);
        s->board[col] |= ON_RIM;
        s->board[(plan->rows - 1) * s->stride + col] |= ON_RIM;
        s->board[row * s->stride] |= ON_RIM;
        s->board[row * s->stride + plan->cols - 1] |= ON_RIM;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

/* Each neighbour is written to the queue, and the tail moves past those that are new. */
MC_INLINE size_t offer(const search *s, size_t tail, size_t cell, unsigned exits, unsigned way)
{
    s->queue[tail] = cell += mc_rows_toward(way) * s->stride + mc_cols_toward(way);
    unsigned next = s->board[(ptrdiff_t)cell], is_new = exits >> way & ~next / SEEN & 1;
    s->board[(ptrdiff_t)cell] = (uint8_t)(next | is_new * SEEN);
    return tail + is_new;
}

static bool search_rim(mc_job *job, const mc_plan *plan, search s, size_t from, size_t *farthest)
{
    const mc_allocation *mark = job->allocations;
    if (!lay_out(job, plan, &s))
        return false;
    size_t best = s.queue[0] = from, best_end = 1;
    s.board[best] |= SEEN;
    for (size_t head = 0, tail = 1, level_end = 1; head < tail; head++) {
        level_end = head == level_end ? tail : level_end;
        size_t cell = s.queue[head];
        unsigned exits = s.board[cell];
        if (MC_UNLIKELY(exits & ON_RIM) && (level_end > best_end || cell < best)) {
            best = cell;
            best_end = level_end;
        }
        tail = offer(&s, offer(&s, tail, cell, exits, MC_NORTH), cell, exits, MC_EAST);
        tail = offer(&s, offer(&s, tail, cell, exits, MC_SOUTH), cell, exits, MC_WEST);
        if (!mc_poll_in_loop(job, head))
            return false;
    }
    mc_rewind(job, mark);
    *farthest = best;
    return true;
}

/* Replaces `ends[1]` by the first of the rim cells farthest from `ends[0]`, and then the reverse.
 */
static bool sweep_by_search(mc_job *job, const mc_plan *plan, size_t ends[2])
{
    search s = {NULL, plan->cols,
                mc_alloc(job, (uint64_t)plan->rows * plan->cols + 1, sizeof(size_t))};
    return s.queue && search_rim(job, plan, s, ends[0], &ends[1]) &&
           search_rim(job, plan, s, ends[1], &ends[0]);
}

/* Given a rim cell in `ends[0]`: the rim cell farthest from it, and the one farthest from that. */
static bool find_far_rim_cells(mc_job *job, const mc_plan *plan, size_t ends[2])
{
    const mc_recipe *recipe = plan->recipe;
    if (recipe->room_count || recipe->loops || recipe->braid ||
        !mc_is_worth_a_survey(plan->rows, plan->cols))
        return sweep_by_search(job, plan, ends);
    mc_tree *tree = mc_survey_tree(job, &plan->passages, 0);
    mc_position cells[3] = {{ends[0] / plan->cols, ends[0] % plan->cols}};
    uint64_t steps;
    for (int sweep = 0; tree && sweep < 2 && tree->is_usable; sweep++)
        if (!mc_set_source(job, tree, cells[sweep], MC_NO_DIRECTION) ||
            (tree->is_usable && !mc_find_farthest_cell(job, tree, true, &cells[sweep + 1], &steps)))
            return false;
    if (!tree || !tree->is_usable)
        return tree && sweep_by_search(job, plan, ends);
    for (int end = 0; end < 2; end++)
        ends[end] = (size_t)(cells[end + 1].row * plan->cols + cells[end + 1].col);
    return true;
}

bool mc_choose_entrances(mc_job *job, const mc_plan *plan, mc_outcome *outcome)
{
    const mc_allocation *mark = job->allocations;
    size_t ends[2] = {0, plan->rows * plan->cols - 1};
    if ((plan->recipe->mask && !find_corners(job, plan, &ends[0], &ends[1])) ||
        (plan->recipe->entrances == MC_ENDS_FARTHEST && !find_far_rim_cells(job, plan, ends)))
        return false;
    mc_rewind(job, mark);
    size_t start = MC_MIN(ends[0], ends[1]), goal = MC_MAX(ends[0], ends[1]);
    unsigned sides = outer_sides(plan, start);
    outcome->start = gap_beside(plan, start, &sides, false);
    if (goal != start)
        sides = outer_sides(plan, goal);
    outcome->goal = gap_beside(plan, goal, &sides, true);
    return true;
}

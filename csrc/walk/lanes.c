/* Depth-first search on small boards, and reading the trees that it leaves there. */
#include "lanes.h"

#define IS_FREE(blocked, direction) (!((blocked) >> (direction) & 1))
#define FREE_COUNT(m) (IS_FREE(m, 0) + IS_FREE(m, 1) + IS_FREE(m, 2) + IS_FREE(m, 3))
#define TAKE(m, way) {MC_STEP_TOWARD(way, MC_LANE_STRIDE), FREE_COUNT(m) > 1, 1 | 16 << (way)},
#define MOVE(m, a, b, c, d) TAKE(m, IS_FREE(m, a) ? a : IS_FREE(m, b) ? b : IS_FREE(m, c) ? c : d)

/* clang-format off */
#define FIVE_MOVES(m, a, b, c, d) \
    MOVE(m, a, b, c, d) MOVE(m + 1, a, b, c, d) MOVE(m + 2, a, b, c, d) \
    MOVE(m + 3, a, b, c, d) MOVE(m + 4, a, b, c, d)
#define MOVES(a, b, c, d) \
    FIVE_MOVES(0, a, b, c, d) FIVE_MOVES(5, a, b, c, d) FIVE_MOVES(10, a, b, c, d) {0, -1, 1},
/* clang-format on */

const mc_move mc_moves[16 * MC_ORDER_COUNT] = {MC_EACH_ORDER(MOVES)};

typedef struct {
    uint8_t *cell;
    uint8_t **top; /* the stack holds only cells that had another way to go */
    const uint8_t *draw;
} walk;

mc_lane mc_lane_in(void *memory, size_t rows, size_t cols)
{
    _Static_assert(sizeof(uint8_t *) <= 8, "a place on the stack fits 8 bytes");
    MC_ASSERT(mc_fits_a_lane(rows, cols));
    mc_lane lane = {.stack = (uint8_t **)memory + MC_LANE_ROUND};
    lane.draws = (uint8_t *)memory + MC_LANE_STACK_SIZE(rows * cols);
    lane.board = lane.draws + MC_LANE_DRAWS_SIZE(rows * cols) + MC_LANE_STRIDE;
    return lane;
}

typedef struct {
    const uint8_t *memory;
    uint16_t *items; /* NULL for no log */
} visit_log;

MC_INLINE void take_step(walk *w, visit_log log)
{
    uint8_t *cell = w->cell;
    size_t north = cell[-MC_LANE_STRIDE], east = cell[1];
    size_t south = cell[MC_LANE_STRIDE], west = cell[-1];
    /* Two sums side by side are a shorter wait than the one chain that gcc would make of them. */
    size_t blocked =
        (size_t)(mc_keep_scalar(north + 2 * east) + 4 * mc_keep_scalar(south + 2 * west)) & 15;
    const mc_move *move = &mc_moves[*w->draw + blocked];
    ptrdiff_t step = move->step, push = move->push;
    /* Marking the cell that is left, not the one entered, keeps the store off the next loads. */
    *cell |= move->mark;
    *w->top = cell;
    w->cell = cell + step;
    if (log.items)
        log.items[w->draw - log.memory] = (uint16_t)(uintptr_t)w->cell;
    mc_back_up_or_count(step, &w->cell, w->top - 1, &w->draw);
    w->top += push;
}

/* The steps that the walk has yet to take forward. One that is over idles: it backs up for ever,
 * through copies of its origin below the stack, so here it is put back on top of those. */
MC_INLINE size_t steps_left(walk *w, const mc_lane *lane)
{
    size_t left = (size_t)(lane->draws + lane->cells - 1 - w->draw);
    w->top = MC_MAX(w->top, lane->stack);
    return left;
}

static walk begin_walk(const mc_job *job, const mc_lane *lane)
{
    mc_rng rng = lane->rng;
    MC_ON(job->cpu, mc_draw_orders)(&rng, lane->cells, lane->draws);
    for (int i = 1; i <= MC_LANE_ROUND; i++)
        lane->stack[-i] = lane->origin;
    return (walk){lane->origin, lane->stack, lane->draws};
}

/* A walk needs at least as many more steps as it has cells left. */
static size_t round_length(size_t most_left)
{
    return MC_MIN(most_left + 2, (size_t)MC_LANE_ROUND);
}

MC_INLINE void walk_one(const mc_job *job, const mc_lane *lane, visit_log log)
{
    walk a = begin_walk(job, lane);
    for (size_t left; (left = steps_left(&a, lane)) != 0;)
        for (size_t steps = round_length(left); steps > 0; steps--)
            take_step(&a, log);
}

MC_INLINE void walk_four(const mc_job *job, const mc_lane *lanes, visit_log log)
{
    walk a = begin_walk(job, lanes), b = begin_walk(job, lanes + 1);
    walk c = begin_walk(job, lanes + 2), d = begin_walk(job, lanes + 3);
    for (size_t left; (left = steps_left(&a, lanes) | steps_left(&b, lanes + 1) |
                              steps_left(&c, lanes + 2) | steps_left(&d, lanes + 3)) != 0;) {
        for (size_t steps = round_length(left); steps > 0; steps--) {
            take_step(&a, log);
            take_step(&b, log);
            take_step(&c, log);
            take_step(&d, log);
        }
    }
}

MC_INLINE void walk_all(const mc_job *job, const mc_lane *lanes, size_t count, visit_log log)
{
    if (count == MC_LANES)
        walk_four(job, lanes, log);
    else
        for (size_t i = 0; i < count; i++)
            walk_one(job, lanes + i, log);
}

void mc_walk_lanes(const mc_job *job, const mc_lane *lanes, size_t count)
{
    walk_all(job, lanes, count, (visit_log){NULL, NULL});
}

void mc_walk_and_log(const mc_job *job, const mc_lane *lanes, size_t count, const uint8_t *memory,
                     uint16_t *log)
{
    if (log) /* so that the compiler drops the test from each step */
        walk_all(job, lanes, count, (visit_log){memory, log});
}

void mc_lay_out_rectangle(mc_lane *lane, size_t rows, size_t cols, size_t origin, mc_rng rng)
{
    memset(lane->board - MC_LANE_STRIDE, MC_LANE_VISITED, cols);
    memset(lane->board + rows * MC_LANE_STRIDE, MC_LANE_VISITED, cols);
    for (uint8_t *row = lane->board; row < lane->board + rows * MC_LANE_STRIDE;
         row += MC_LANE_STRIDE) {
        memset(row, 0, 32); /* a constant size needs no call */
        if (cols > 32)
            memset(row, 0, cols);
        row[-1] = row[cols] = MC_LANE_VISITED;
    }
    lane->origin = lane->board + origin / cols * MC_LANE_STRIDE + origin % cols;
    lane->cells = rows * cols;
    lane->rng = rng;
}

void mc_walk_rectangle(const mc_job *job, const mc_passages *passages, size_t origin, mc_rng rng,
                       void *memory)
{
    mc_lane lane = mc_lane_in(memory, passages->rows, passages->cols);
    mc_lay_out_rectangle(&lane, passages->rows, passages->cols, origin, rng);
    mc_walk_lanes(job, &lane, 1);
    MC_ON(job->cpu, mc_save_lane)(lane.board, passages->rows, passages->cols, passages->strips,
                                  passages->stride);
}

enum { ABOVE_FROM = 2 };

static const int16_t steps[4] = {-MC_LANE_STRIDE, 1, MC_LANE_STRIDE, -1};

/* A bit for the direction of the neighbour that the walk came from, or 0 at its origin. */
MC_INLINE unsigned parent_of(const uint8_t *cell)
{
    return (unsigned)((cell[-MC_LANE_STRIDE] >> (4 + MC_SOUTH) & 1) << MC_NORTH |
                      (cell[1] >> (4 + MC_WEST) & 1) << MC_EAST |
                      (cell[MC_LANE_STRIDE] >> (4 + MC_NORTH) & 1) << MC_SOUTH |
                      (cell[-1] >> (4 + MC_EAST) & 1) << MC_WEST);
}

/* Climbs from one cell to the origin, and from the other until it meets that way. The two climbs
 * share no cell, so they fit in `ways` together, one from each end. */
size_t mc_ways_on_board(uint8_t *from, const uint8_t *to, uint8_t *ways, size_t room)
{
    size_t ups = 0, first_down = room;
    uint8_t *cell = from;
    for (unsigned parent; *cell |= ABOVE_FROM, (parent = parent_of(cell)) != 0;)
        cell += steps[ways[ups++] = (uint8_t)mc_lowest_one(parent)];
    while (!(*to & ABOVE_FROM)) {
        unsigned way = mc_lowest_one(parent_of(to));
        ways[--first_down] = (uint8_t)mc_opposite(way);
        to += steps[way];
    }
    MC_ASSERT(ups <= first_down);
    for (ups = 0; from != to; ups++)
        from += steps[ways[ups]];
    memmove(ways + ups, ways + first_down, room - first_down);
    return ups + room - first_down;
}

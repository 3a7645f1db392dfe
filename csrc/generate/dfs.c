/* Randomized depth-first search, by one walker. A small maze goes to a lane instead.
 *
 * The order of the neighbours does not depend on the cell, so a step waits only for one load and
 * two selections. The stack holds the cells that had another way to go, and enough others that no
 * two are more than LONGEST_JUMP steps apart. The low byte of the sum of all steps then tells the
 * way from one to the next, so an entry is one byte, and stays valid when the view moves. */
#include "../kernels/kernels.h"
#include "lanes.h"
#include "view.h"

enum { DRAWS_AT_ONCE = 1024, LONGEST_JUMP = 7, SMALL_CELLS = 1 << 13 };

#define VIEW_STEP(direction) MC_STEP_TOWARD(direction, MC_VIEW_STRIDE)
#define STEPS(a, b, c, d) {VIEW_STEP(a), VIEW_STEP(b), VIEW_STEP(c), VIEW_STEP(d)},

static const int32_t orders[MC_ORDER_COUNT][4] = {MC_EACH_ORDER(STEPS)};

typedef struct {
    uint8_t *cell, *top;
    uint8_t sum; /* of the steps that lead to `cell` */
    const uint8_t *draw, *draws_end;
    /* The orders and then, for each, MC_UNVISITED if its cell must be stacked. */
    uint8_t draws[2 * DRAWS_AT_ONCE];
    int16_t jumps[256];                /* by their low byte */
} walker;

static void prepare_tables(walker *w)
{
    for (int i = 0; i < DRAWS_AT_ONCE; i += LONGEST_JUMP)
        w->draws[DRAWS_AT_ONCE + i] = MC_UNVISITED;
    for (int down = -LONGEST_JUMP; down <= LONGEST_JUMP; down++) {
        int reach = LONGEST_JUMP - MC_MAX(down, -down);
        for (int jump = down * MC_VIEW_STRIDE - reach; jump <= down * MC_VIEW_STRIDE + reach; jump++)
            w->jumps[(uint8_t)jump] = (int16_t)jump;
    }
}

/* True when the draws have run out, false when the walker is next to cells that are not loaded.
 * There are only as many draws as unvisited cells, so the stack cannot run out. */
static bool walk(walker *w)
{
    uint8_t *cell = w->cell, *top = w->top, sum = w->sum;
    const uint8_t *draw = w->draw;
    ptrdiff_t step = *cell;
    for (;;) {
        const int32_t *steps = (const int32_t *)((const uint8_t *)orders + *draw);
        ptrdiff_t first = steps[0], second = steps[1], third = steps[2], fourth = steps[3];
        unsigned a = cell[first], b = cell[second], c = cell[third], d = cell[fourth];
        /* Marking a cell only after its neighbours are read keeps the store off those loads. */
        *cell = step & MC_STEP_BITS;
        unsigned around = (a | b) | (c | d);
        if (!MC_UNLIKELY((int8_t)around >= (int8_t)MC_NOT_LOADED)) {
            step = mc_select_by_top_bit(a | b, mc_select_by_top_bit(a, first, second),
                                        mc_select_by_top_bit(c, third, fourth));
            *top = sum;
            top += (a + b + c + d + draw[DRAWS_AT_ONCE]) >= 2 * MC_UNVISITED;
            sum = (uint8_t)(sum + step);
            cell += step;
            if (!MC_UNLIKELY(++draw == w->draws_end))
                continue;
            *cell = step & MC_STEP_BITS;
            break;
        }
        if (MC_UNLIKELY(around >= MC_NOT_LOADED))
            break;
        do {
            cell -= w->jumps[(uint8_t)(sum - *--top)];
            sum = *top;
            around = cell[-1] | cell[1] | cell[-MC_VIEW_STRIDE] | cell[MC_VIEW_STRIDE];
        } while (around < MC_UNVISITED);
        top++; /* it stays, or the next entry could be too far from the one before */
        if (MC_UNLIKELY(around >= MC_NOT_LOADED))
            break;
        step = *cell;
    }
    w->cell = cell;
    w->top = top;
    w->sum = sum;
    w->draw = draw;
    return draw == w->draws_end;
}

static bool carve_large(mc_job *job, const mc_plan *plan)
{
    size_t cells = plan->rows * plan->cols, origin = plan->starts[0];
    mc_view *view = mc_alloc(job, 1, sizeof *view);
    walker w = {.top = mc_alloc_sparse(job, cells, 1)};
    if (!view || !w.top)
        return false;
    prepare_tables(&w);
    w.cell = mc_view_open(view, job, &plan->passages, origin / plan->cols, origin % plan->cols);
    mc_rng rng = mc_stream(plan->key, MC_FOR_CARVING);
    for (size_t left = cells - 1; left > 0;) {
        size_t count = MC_MIN(left, (size_t)DRAWS_AT_ONCE);
        job->kernels->draw_orders(&rng, count, w.draws);
        w.draws_end = w.draws + count;
        for (w.draw = w.draws; !walk(&w);) {
            w.cell = mc_view_load_around(view, w.cell);
            if (!mc_tick(job, MC_BLOCK_COLS))
                return false;
        }
        left -= count;
        if (!mc_advance(job, count))
            return false;
    }
    mc_view_save(view);
    return true;
}

static bool carve_small(mc_job *job, const mc_plan *plan)
{
    void *memory = mc_alloc(job, 1, MC_LANE_SIZE(plan->rows, plan->cols));
    if (!memory)
        return false;
    mc_walk_rectangle(job, &plan->passages, plan->starts[0], mc_stream(plan->key, MC_FOR_CARVING),
                      memory);
    return mc_advance(job, plan->rows * plan->cols);
}

bool mc_carve_dfs(mc_job *job, const mc_plan *plan)
{
    /* A board cannot forbid one passage. With no bias, the growing tree is the same walk. */
    if (plan->allowed.strips)
        return mc_carve_growing_tree(job, plan);
    bool small = mc_fits_a_lane(plan->rows, plan->cols) && plan->rows * plan->cols <= SMALL_CELLS;
    return small ? carve_small(job, plan) : carve_large(job, plan);
}

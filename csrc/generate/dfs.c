/* Randomized depth-first search, by one walker. A small maze goes to a lane instead.
 *
 * The order of the neighbours does not depend on the cell, so a step waits only for one load and
 * two selections. The stack holds the steps that led to the walker. Its old part is packed to two
 * bits a step. */
#include "../kernels/kernels.h"
#include "lanes.h"
#include "view.h"

enum {
    SMALL_CELLS = 1 << 13,
    DRAWS_AT_ONCE = 1024,
    PACKED_AT_ONCE = 1024, /* bytes, of four steps each */
    STACK_STEPS = 16 * PACKED_AT_ONCE
};

#define VIEW_STEP(direction) MC_STEP_TOWARD(direction, MC_VIEW_STRIDE)
#define STEPS(a, b, c, d) {VIEW_STEP(a), VIEW_STEP(b), VIEW_STEP(c), VIEW_STEP(d)},

static const int32_t orders[MC_ORDER_COUNT][4] = {MC_EACH_ORDER(STEPS)};

typedef struct {
    uint8_t *cell;
    int16_t *top;
    uint8_t *packed_top;
    const uint8_t *draw, *draws_end;
    uint8_t draws[DRAWS_AT_ONCE];
    int16_t stack[STACK_STEPS];
    mc_view view;
} walker;

/* Two bits for a step: whether it goes backward, and whether it goes sideways. */
static int code_of(int16_t step)
{
    return (step < 0) << 1 | (step & 1);
}

static void pack_oldest_steps(walker *w)
{
    uint8_t packed[PACKED_AT_ONCE] = {0};
    for (int part = 0; part < 4; part++)
        for (int i = 0; i < PACKED_AT_ONCE; i++)
            packed[i] |= (uint8_t)(code_of(w->stack[part * PACKED_AT_ONCE + i]) << 2 * part);
    w->packed_top = (uint8_t *)memcpy(w->packed_top, packed, sizeof packed) + sizeof packed;
    w->top -= 4 * PACKED_AT_ONCE;
    memmove(w->stack, w->stack + 4 * PACKED_AT_ONCE, (size_t)(w->top - w->stack) * sizeof *w->top);
}

static void unpack_newest_steps(walker *w)
{
    uint8_t packed[PACKED_AT_ONCE];
    memcpy(packed, w->packed_top -= sizeof packed, sizeof packed);
    for (int part = 0; part < 4; part++) {
        for (int i = 0; i < PACKED_AT_ONCE; i++) {
            int code = packed[i] >> 2 * part, length = code & 1 ? 1 : MC_VIEW_STRIDE;
            w->stack[part * PACKED_AT_ONCE + i] = (int16_t)(code & 2 ? -length : length);
        }
    }
    w->top = w->stack + 4 * PACKED_AT_ONCE;
}

typedef enum { NEEDS_DRAWS, NEEDS_CELLS, NEEDS_STEPS } need;

/* Inlined, this runs short of registers. */
static MC_NOINLINE need walk(walker *w)
{
    uint8_t *cell = w->cell;
    int16_t *top = w->top;
    const uint8_t *draw = w->draw;
    ptrdiff_t step = *cell;
    need stop = NEEDS_CELLS;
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
            cell += step;
            *top++ = (int16_t)step;
            if (!MC_UNLIKELY(++draw == w->draws_end))
                continue;
            *cell = step & MC_STEP_BITS;
            stop = NEEDS_DRAWS;
            break;
        }
        while (around < MC_UNVISITED && !MC_UNLIKELY(top == w->stack)) {
            cell -= *--top;
            around = cell[-1] | cell[1] | cell[-MC_VIEW_STRIDE] | cell[MC_VIEW_STRIDE];
        }
        if (MC_UNLIKELY((int8_t)around >= (int8_t)MC_NOT_LOADED)) {
            stop = around < MC_UNVISITED ? NEEDS_STEPS : NEEDS_CELLS;
            break;
        }
        step = *cell;
    }
    w->cell = cell;
    w->top = top;
    w->draw = draw;
    return stop;
}

/* There are only as many draws as unvisited cells, so the walker never backs out of its origin. */
static bool carve_large(mc_job *job, const mc_plan *plan)
{
    size_t cells = plan->rows * plan->cols, origin = plan->starts[0];
    walker *w = mc_alloc(job, 1, sizeof *w);
    if (!w || !(w->packed_top = mc_alloc_sparse(job, cells / 4, 1)))
        return false;
    w->top = w->stack;
    w->cell =
        mc_view_open(&w->view, job, &plan->passages, origin / plan->cols, origin % plan->cols);
    mc_rng rng = mc_stream(plan->key, MC_FOR_CARVING);
    for (size_t left = cells - 1, count; left > 0; left -= count) {
        count = MC_MIN(left, (size_t)DRAWS_AT_ONCE);
        job->kernels->draw_orders(&rng, count, w->draws);
        w->draw = w->draws;
        w->draws_end = w->draws + count;
        if (w->top - w->stack > STACK_STEPS - DRAWS_AT_ONCE)
            pack_oldest_steps(w);
        for (need stop; (stop = walk(w)) != NEEDS_DRAWS;) {
            if (stop == NEEDS_CELLS)
                w->cell = mc_view_load_around(&w->view, w->cell);
            else
                unpack_newest_steps(w);
            if (!mc_tick(job, MC_BLOCK_COLS))
                return false;
        }
        if (!mc_advance(job, count))
            return false;
    }
    mc_view_save(&w->view);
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

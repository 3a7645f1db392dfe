#include "walk.h"

#include "../kernels/kernels.h"

const uint8_t mc_orders[MC_ORDER_COUNT][4] = {
    {0, 1, 2, 3}, {0, 2, 3, 1}, {0, 3, 1, 2}, {1, 0, 3, 2}, {1, 2, 0, 3}, {1, 3, 2, 0},
    {2, 0, 1, 3}, {2, 1, 3, 0}, {2, 3, 0, 1}, {3, 0, 2, 1}, {3, 1, 0, 2}, {3, 2, 1, 0},
};

void mc_walker_init(mc_walker *walker, size_t stride, int16_t *stack)
{
    const int16_t steps[4] = {(int16_t)(0 - stride), 1, (int16_t)stride, -1};
    for (int order = 0; order < MC_ORDER_COUNT; order++)
        for (int i = 0; i < 4; i++)
            walker->steps[order][i] = steps[mc_orders[order][i]];
    memset(walker->steps[MC_ORDER_COUNT], 0, sizeof *walker->steps);
    walker->stride = (ptrdiff_t)stride;
    walker->bottom = stack;
}

void mc_walker_place(mc_walker *walker, int8_t *origin, uint64_t count, mc_rng rng)
{
    *origin = MC_VISITED;
    walker->cell = origin;
    walker->top = walker->bottom;
    walker->undrawn = count - 1;
    walker->rng = rng;
}

size_t mc_walker_draw(mc_walker *walker)
{
    size_t count = (size_t)MC_MIN(walker->undrawn, (uint64_t)MC_DRAWS_AT_ONCE);
    uint8_t fields[2 * MC_DRAWS_AT_ONCE];
    mc_rng rng = walker->rng;
    for (size_t i = 0; i < count; i += 4)
        mc_store_word(fields + 2 * i, mc_draw(&rng));
    for (size_t i = 0; i < count; i++)
        walker->draws[i] = (uint8_t)mc_order_of(mc_load_half(fields + 2 * i));
    walker->draws[count] = MC_ORDER_COUNT;
    walker->rng = rng;
    walker->undrawn -= count;
    walker->draw = walker->draws;
    walker->draws_end = walker->draws + count;
    return count;
}

/* The order of the neighbours does not depend on the cell, so a step waits only for one load and
 * two selections. The only branches that mispredict are at a dead end and where backing up ends. */
mc_walk_stop mc_walk(mc_walker *walker)
{
    int8_t *cell = walker->cell;
    int16_t *top = walker->top;
    const uint8_t *draw = walker->draw;
    mc_walk_stop stop;
    for (;;) {
        const int16_t *steps = walker->steps[*draw];
        ptrdiff_t first = steps[0], second = steps[1], third = steps[2], fourth = steps[3];
        int a = cell[first], b = cell[second], c = cell[third], d = cell[fourth];
        int around = (a | b) | (c | d);
        if (!MC_UNLIKELY(around >= MC_NOT_LOADED)) {
            ptrdiff_t step = mc_select_negative(a | b, mc_select_negative(a, first, second),
                                                mc_select_negative(c, third, fourth));
            cell += step;
            *cell = (int8_t)(step & MC_STEP_BITS);
            *top++ = (int16_t)step;
            draw++;
            continue;
        }
        if (MC_UNLIKELY(around < 0 || draw == walker->draws_end)) {
            stop = around < 0 ? MC_WALK_NEEDS_CELLS : MC_WALK_NEEDS_DRAWS;
            break;
        }
        const int16_t *bottom = walker->bottom;
        ptrdiff_t stride = walker->stride;
        while (top != bottom) {
            cell -= *--top;
            around = (int8_t)(cell[-1] | cell[1] | cell[-stride] | cell[stride]);
            if (around < 0)
                break;
        }
        if (MC_UNLIKELY(around >= 0)) {
            stop = MC_WALK_NEEDS_STACK;
            break;
        }
    }
    walker->cell = cell;
    walker->top = top;
    walker->draw = draw;
    return stop;
}

void mc_walk_to_the_end(mc_walker *walker)
{
    while (mc_walker_draw(walker))
        mc_walk(walker);
}

void mc_walk_rectangle(const mc_job *job, const mc_passages *passages, size_t origin, mc_rng rng,
                       void *memory)
{
    size_t rows = passages->rows, cols = passages->cols, stride = MC_BOARD_STRIDE(cols);
    int16_t *stack = memory;
    int8_t *board = (int8_t *)(stack + rows * cols) + stride + 1;
    for (size_t row = 0; row < rows; row++)
        memset(board + row * stride, MC_UNVISITED, cols);

    mc_walker walker;
    mc_walker_init(&walker, stride, stack);
    mc_walker_place(&walker, board + origin / cols * stride + origin % cols, rows * cols, rng);
    mc_walk_to_the_end(&walker);
    job->kernels->save_board(board, stride, rows, cols, passages->strips, passages->stride);
}

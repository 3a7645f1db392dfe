/* The depth-first walker behind "dfs", "tiled" and batches.
 *
 * It walks on a board of one byte a cell, surrounded by visited cells so that it needs no bounds
 * tests. A cell that it has entered holds the low six bits of the step that led there. The stride
 * is 16 more than a multiple of 64, so those bits tell the four steps apart:
 *
 *     east 000001    west 111111    south 010000    north 110000 */
#ifndef MC_WALK_H
#define MC_WALK_H

#include "../support/passages.h"
#include "../support/rng.h"

enum {
    MC_VISITED = 0,
    MC_UNVISITED = -128,
    MC_NOT_LOADED = -64, /* the walker stops when it is next to one of these */
    MC_STEP_BITS = 0x3F,
    MC_ORDER_COUNT = 12,
    MC_DRAWS_AT_ONCE = 1024
};

/* The even permutations of the four directions. In a random one of them, each of any set of
 * directions is equally likely to come first. */
extern const uint8_t mc_orders[MC_ORDER_COUNT][4];

MC_INLINE unsigned mc_order_of(unsigned sixteen_bits)
{
    return sixteen_bits * MC_ORDER_COUNT >> 16;
}

typedef struct {
    int8_t *cell;
    ptrdiff_t stride;
    int16_t *bottom, *top; /* the steps that lead to `cell` */
    uint64_t undrawn;      /* steps still to take that have no draw yet */
    mc_rng rng;
    const uint8_t *draw, *draws_end;
    /* Each order as steps. The extra one, all zeros, follows the last draw as a false dead end. */
    int16_t steps[MC_ORDER_COUNT + 1][4];
    uint8_t draws[MC_DRAWS_AT_ONCE + 1];
} mc_walker;

typedef enum { MC_WALK_NEEDS_DRAWS, MC_WALK_NEEDS_CELLS, MC_WALK_NEEDS_STACK } mc_walk_stop;

/* The stride of a board that is `cols` wide, with a visited cell between its rows. */
#define MC_BOARD_STRIDE(cols) (((cols) + 48) / 64 * 64 + 16)

/* Bytes for a board, with padding on every side. Its first cell is at stride + 1. */
#define MC_BOARD_SIZE(rows, cols) (((rows) + 2) * MC_BOARD_STRIDE(cols) + 64)

#define MC_RECTANGLE_MEMORY(rows, cols) (2 * (rows) * (cols) + MC_BOARD_SIZE(rows, cols))

void mc_walker_init(mc_walker *walker, size_t stride, int16_t *stack);
/* Prepares to visit `count` cells, `origin` being the first. */
void mc_walker_place(mc_walker *walker, int8_t *origin, uint64_t count, mc_rng rng);
/* Draws for the next steps, and says for how many. 0 when the walk is over. */
size_t mc_walker_draw(mc_walker *walker);
/* The stack must have room for a step for each draw. */
mc_walk_stop mc_walk(mc_walker *walker);
/* For a board that is all loaded, with a stack as long as it has cells. */
void mc_walk_to_the_end(mc_walker *walker);

/* Carves all of a small rectangle. `memory` is zeroed, and aligned for 16-bit items. */
void mc_walk_rectangle(const mc_job *job, const mc_passages *passages, size_t origin, mc_rng rng,
                       void *memory);

#endif

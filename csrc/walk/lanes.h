/* Depth-first search on small boards: its moves, its lanes and the trees that they leave. */
#ifndef MC_LANES_H
#define MC_LANES_H

#include "../base/rng.h"
#include "../grid/passages.h"
#include "../simd/dispatch.h"

/* ---- How a walk turns a random draw into a direction.
 *
 * A draw picks one of the twelve even permutations of the four directions, and the walk takes the
 * first one in it that is free. In a random even permutation, each of any set of directions is
 * equally likely to come first. */

/* clang-format off */
#define MC_EACH_ORDER(X) \
    X(0, 1, 2, 3) X(0, 2, 3, 1) X(0, 3, 1, 2) X(1, 0, 3, 2) X(1, 2, 0, 3) X(1, 3, 2, 0) \
    X(2, 0, 1, 3) X(2, 1, 3, 0) X(2, 3, 0, 1) X(3, 0, 2, 1) X(3, 1, 0, 2) X(3, 2, 1, 0)
/* clang-format on */

#define MC_STEP_TOWARD(direction, stride)                                                          \
    ((direction) == 0 ? -(stride) : (direction) == 1 ? 1 : (direction) == 2 ? (stride) : -1)

enum { MC_ORDER_COUNT = 12, MC_LANE_STRIDE = 208 };

/* 16 times the order's number: where its moves begin in mc_moves. */
MC_INLINE uint8_t mc_order_of(uint16_t draw)
{
    return (uint8_t)((uint16_t)((uint32_t)draw * MC_ORDER_COUNT >> 16) << 4);
}

typedef struct {
    int16_t step; /* on a lane's board; 0 if every direction is blocked */
    int8_t push;  /* 1 if another direction is free too, 0 if not, -1 if none is */
    uint8_t mark; /* 1, and 16 << the direction if there is one */
} mc_move;

/* Indexed by mc_order_of(draw) plus a bit for each blocked direction. */
extern const mc_move mc_moves[16 * MC_ORDER_COUNT];

/* The first direction in an order that is among `offered`, which is not 0. */
MC_INLINE unsigned mc_first_offered(unsigned order, unsigned offered)
{
    return mc_lowest_one(mc_moves[order + (offered ^ 15)].mark >> 4);
}

/* Writes mc_order_of for `count` draws. A word of the stream makes four. */
MC_DECLARE_KERNEL(void, mc_draw_orders, mc_rng *stream, size_t count, uint8_t *orders);

/* ---- Depth-first search on small boards, four at a time: for tiles, batches and small mazes.
 *
 * One walk is a chain of loads, each waiting for the last, and it mispredicts twice at each dead
 * end. So four independent walks advance together, and a step has no branch: going on and backing
 * up are the same instructions.
 *
 * A board has a byte for each cell, and visited cells all round it. Bit 0 is set once a cell has
 * been visited, and bit 4 + d if the walk left it in direction d. */

enum {
    MC_LANES = 4,
    MC_LANE_ROWS = 176,
    MC_LANE_COLS = 192,
    MC_LANE_VISITED = 1,
    MC_LANE_ROUND = 64 /* the most steps between two looks at whether the walks are over */
};

typedef struct {
    uint8_t *board; /* its first cell */
    uint8_t **stack;
    uint8_t *draws;
    /* Set for each walk. */
    uint8_t *origin;
    size_t cells;
    mc_rng rng;
} mc_lane;

/* A row is read and cleared in whole groups of 32 cells, and has a visited cell on each side. */
_Static_assert(MC_LANE_COLS % 32 == 0 && MC_LANE_COLS + 2 <= MC_LANE_STRIDE, "rows do not meet");

/* A lane's memory is these three parts, each a multiple of 8 bytes. The stack has a round's worth
 * of idle places below it, and the draws a spare word for a walk that is over to read. */
#define MC_LANE_STACK_SIZE(cells) ((MC_LANE_ROUND + (cells)) * 8)
#define MC_LANE_DRAWS_SIZE(cells) (((cells) / 8 + 2) * 8)
#define MC_LANE_BOARD_SIZE(rows) (((rows) + 2) * MC_LANE_STRIDE + 64)
#define MC_LANE_SIZE(rows, cols)                                                                   \
    (MC_LANE_STACK_SIZE((rows) * (cols)) + MC_LANE_DRAWS_SIZE((rows) * (cols)) +                   \
     MC_LANE_BOARD_SIZE(rows))

/* `memory` has MC_LANE_SIZE bytes, and is aligned for pointers. */
mc_lane mc_lane_in(void *memory, size_t rows, size_t cols);

/* Runs up to MC_LANES walks to their ends. */
void mc_walk_lanes(const mc_job *job, const mc_lane *lanes, size_t count);

/* The same, and notes the cells in the order of their visits. The lanes all lie in `memory`, and
 * `log` has an item for each of its bytes. The item for a draw gets the low 16 bits of the address
 * of the cell that the draw led to. */
void mc_walk_and_log(const mc_job *job, const mc_lane *lanes, size_t count, const uint8_t *memory,
                     uint16_t *log);

MC_INLINE bool mc_fits_a_lane(uint64_t rows, uint64_t cols)
{
    return rows <= MC_LANE_ROWS && cols <= MC_LANE_COLS;
}

/* Prepares a walk over all the cells of a rectangle. */
void mc_lay_out_rectangle(mc_lane *lane, size_t rows, size_t cols, size_t origin, mc_rng rng);

/* Carves all of a small rectangle, in MC_LANE_SIZE bytes of memory. */
void mc_walk_rectangle(const mc_job *job, const mc_passages *passages, size_t origin, mc_rng rng,
                       void *memory);

/* Opens the passages of a finished walk. */
MC_DECLARE_KERNEL(void, mc_save_lane, const uint8_t *board, size_t rows, size_t cols,
                  mc_strip *strips, size_t stride);

/* ---- Reading the tree that a finished walk has left on its board ---- */

MC_INLINE bool mc_board_has_passage(const uint8_t *cell, unsigned direction)
{
    const uint8_t *neighbour = cell + MC_STEP_TOWARD(direction, MC_LANE_STRIDE);
    return (*cell >> (4 + direction) | *neighbour >> (4 + mc_opposite(direction))) & 1;
}

/* Writes the direction of each move from one cell to another, and returns how many there are.
 * `ways` has `room` for a byte per cell of the walk. It leaves marks, so it is once per walk. */
size_t mc_ways_on_board(uint8_t *from, const uint8_t *to, uint8_t *ways, size_t room);

#endif

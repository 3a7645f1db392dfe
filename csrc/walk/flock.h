/* A flock: depth-first search in many tiny mazes at once, each in its own lane of some vectors. It
 * gives the same mazes as the walks of lanes.h. */
#ifndef MC_FLOCK_H
#define MC_FLOCK_H

#include "lanes.h"

enum {
    MC_FLOCK = 32,
    MC_FLOCK_SIDE = 16, /* the most cells down or across */
    MC_FLOCK_STRIDE = 32,
    MC_FLOCK_CELLS = MC_FLOCK_SIDE * MC_FLOCK_SIDE,
    MC_CAME_BACK = 1 << 15
};

/* The arrays come first, so that they are aligned for vectors if the whole is. */
typedef struct {
    /* Each walk takes every passage twice. This is the place after each of those steps, plus
     * MC_CAME_BACK if the walk was there before. A cell's place is MC_FLOCK_STRIDE * row + col. */
    uint16_t log[2 * MC_FLOCK_CELLS][MC_FLOCK];
    /* For each row of cells, its east passages and then its south ones, the leftmost lowest. */
    uint32_t passages[MC_FLOCK][MC_FLOCK_SIDE];

    /* The kernel's working memory. */
    uint16_t unvisited[MC_FLOCK_SIDE][MC_FLOCK], stack[MC_FLOCK_CELLS / 8 + 1][MC_FLOCK],
        draws_used[MC_FLOCK];
    uint16_t opened[MC_FLOCK_CELLS][MC_FLOCK];
    /* The two spare rows keep the mazes' marks in different sets of the cache. */
    uint8_t marks[MC_FLOCK][(MC_FLOCK_SIDE + 2) * MC_FLOCK_STRIDE],
        draws[MC_FLOCK][2 * (MC_FLOCK_CELLS + 8)];

    /* Set by the caller. */
    uint16_t origins[MC_FLOCK];
    mc_rng rngs[MC_FLOCK];
    size_t rows, cols, count;
} mc_flock;

enum { MC_FLOCK_SIZE = sizeof(mc_flock) + 64 };

/* `memory` has MC_FLOCK_SIZE bytes, which are zeroed before the first walk. */
MC_INLINE mc_flock *mc_flock_in(uint8_t *memory)
{
    return (mc_flock *)(memory + (0 - (uintptr_t)memory) % 64);
}

typedef void mc_flock_walker(mc_flock *flock);
mc_flock_walker mc_walk_flock_avx2, mc_walk_flock_neon;

#endif

/* What the parts of Kruskal's algorithm share. */
#ifndef MC_KRUSKAL_H
#define MC_KRUSKAL_H

#include "../base/job.h"
#include "../simd/dispatch.h"
#include "plan.h"

/* ---- Minimum spanning forests by Boruvka's method: in each round every node takes its lightest
 * edge, and the nodes so joined become one. */

typedef struct {
    uint32_t weight; /* of two equal weights, the edge listed first is the lighter */
    uint32_t name;   /* the caller's */
    uint32_t a, b;
} mc_edge;

typedef struct {
    mc_edge *edges;
    size_t edge_count, node_count;
    /* Each has room for an item a node. */
    uint64_t *lightest;
    uint32_t *parents, *numbers, *chosen;
    size_t chosen_count;
} mc_graph;

/* Lists in `chosen` the names of edges that are certainly in the forest. The first `anchors` nodes
 * have edges that are not in the list, so they take none and keep their numbers. The edges left in
 * the list, still in order, each join two anchors. */
bool mc_contract(mc_job *job, mc_graph *graph, size_t anchors);

/* ---- One block of Kruskal's algorithm, as its kernel and kruskal.c share it ---- */

enum { MC_BLOCK_SIDE = 128 }; /* part of the specification, since each block has its own stream */

/* A wall's name in its block. Of two equal weights, the lower name is the lighter. */
#define MC_WALL_NAME(row, south, col) ((2 * (row) + (south)) * MC_BLOCK_SIDE + (col))

_Static_assert((MC_BLOCK_SIDE + 1) * (MC_BLOCK_SIDE + 16) <= UINT16_MAX &&
                   MC_WALL_NAME(MC_BLOCK_SIDE, 0, 0) <= UINT16_MAX,
               "a block numbers its cells and walls in 16 bits");

/* The arrays by cell have `stride` items per row, and also hold the cells just below and to the
 * right, which belong to other blocks. */
typedef struct {
    const mc_plan *plan;
    size_t top, left, rows, cols, stride;
    int32_t *east_weights, *south_weights; /* less 2**31, since vectors compare signed numbers */
    uint8_t *extremes;
    uint16_t *parents, *nodes;
    mc_graph graph;
} mc_block_of_walls;

MC_DECLARE_KERNEL(void, mc_weigh_walls, mc_block_of_walls *block);

#endif

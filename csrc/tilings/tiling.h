/* The built-in shapes. Each lays its cells out in rows, and numbers them in reading order.
 * All geometry is in integers, so that it is the same everywhere. */
#ifndef MC_TILING_H
#define MC_TILING_H

#include "../graph/graph.h"

/* BEGIN CFFI */

/* The length of a square cell's side. */
enum { MC_CELL_SIDE = 2000 };

typedef enum { MC_SQUARES, MC_HEXAGONS, MC_TRIANGLES, MC_OCTAGONS, MC_RINGS } mc_tiling_kind;

typedef struct {
    mc_tiling_kind kind;
    int64_t rows, cols, floors; /* only squares have more than one floor, or wrap */
    bool wraps_down, wraps_across;
    const uint8_t
        *kept; /* NULL, or a byte for each cell. Those that are kept are numbered afresh. */
} mc_tiling;

typedef struct {
    int64_t y, x;
} mc_point;

/* Of all its cells, kept or not. */
uint64_t mc_cells_in_tiling(const mc_tiling *tiling);
/* Of one floor. */
mc_point mc_tiling_size(const mc_tiling *tiling);
/* Where a floor is drawn. */
mc_point mc_floor_corner(const mc_tiling *tiling, int64_t floor);

typedef struct {
    const int32_t *spots;    /* (y, x) for each cell */
    const uint8_t *eligible; /* NULL for all */
    size_t cells;
    mc_place place;
    int64_t share;   /* how far along the side, in 2**-32, or -1 for its outermost cell */
    int64_t avoided; /* a cell, or -1. If there is one, ties go to the highest cell. */
} mc_end_choice;

/* END CFFI */

enum { MC_MOST_NEIGHBOURS = 8, MC_MOST_SIDE_POINTS = 34 };

typedef struct {
    int64_t row, col, cell, width; /* the last is the cells in the row */
} mc_cell_place;

typedef struct {
    int64_t (*rows)(const mc_tiling *tiling);
    int64_t (*width)(const mc_tiling *tiling, int64_t row);
    mc_point (*size)(const mc_tiling *tiling);
    /* The cell beyond each side, clockwise, or -1. Any stairs come after the four of a square. */
    unsigned (*neighbours)(const mc_tiling *tiling, mc_cell_place place, int64_t *cells);
    mc_point (*centre)(const mc_tiling *tiling, mc_cell_place place);
    /* Points along a side, clockwise. There are none for stairs. */
    size_t (*side)(const mc_tiling *tiling, mc_cell_place place, unsigned side, mc_point *points);
} mc_tiler;

extern const mc_tiler mc_square_tiler, mc_hexagon_tiler, mc_triangle_tiler, mc_octagon_tiler,
    mc_ring_tiler;

const mc_tiler *mc_tiler_of(const mc_tiling *tiling);
/* Moves to the next cell, or from MC_BEFORE_FIRST_PLACE to the first. False after the last. */
bool mc_next_place(const mc_tiling *tiling, mc_cell_place *place);
#define MC_BEFORE_FIRST_PLACE ((mc_cell_place){-1, -1, -1, 0})

/* For a shape that has just the rows, on each floor, or just the columns that it was given. */
int64_t mc_given_rows(const mc_tiling *tiling);
int64_t mc_given_width(const mc_tiling *tiling, int64_t row);
/* For a side that runs between two of the corners that are given about a centre. */
size_t mc_straight_side(mc_point centre, mc_point from, mc_point to, mc_point *points);

/* Points along the middle of a ring, between two sides of a cell. Any other number is its centre.
 */
size_t mc_way_through_ring(const mc_tiling *tiling, mc_cell_place place, unsigned from, unsigned to,
                           mc_point *points);

/* Each cell's new number, or -1. */
int32_t *mc_number_kept(mc_job *job, const mc_tiling *tiling);

/* Between all cells, kept or not. */
bool mc_tiling_edges(mc_job *job, const mc_tiling *tiling, mc_list *edges);
/* mc_carve_graph, which is quicker if it is given the unmasked `tiling` that the edges are of. */
bool mc_carve_tiling(mc_job *job, const mc_tiling *tiling, const mc_edges *edges,
                     const mc_graph_recipe *recipe, mc_list *passages);
/* For each kept cell: its centre, on its own floor or `as_drawn`, and whether it has an outer side.
 */
bool mc_tiling_spots(mc_job *job, const mc_tiling *tiling, bool as_drawn, int32_t *spots,
                     uint8_t *is_on_rim);
/* The edges of squares, with some made into tunnels. They are not tidy. */
bool mc_weave(mc_job *job, const mc_tiling *tiling, const mc_edges *edges,
              const mc_graph_recipe *recipe, uint64_t share, mc_list *pairs);
/* The first passage that is no edge, and with `spots` no tunnel either, or else their count. */
bool mc_find_stray(mc_job *job, const mc_edges *edges, const mc_edges *passages,
                   const int32_t *spots, size_t *stray);

/* Whether a mask that is stretched over `size` is true at each spot. */
bool mc_cover_spots(mc_job *job, const int32_t *spots, size_t count, mc_point size,
                    const mc_grid *mask, uint8_t *covered);
/* -1 if no cell is eligible. */
bool mc_choose_end(mc_job *job, const mc_end_choice *choice, int64_t *cell);

#endif

/* The route between two squares of a world, found without building the maze. With braid, it is the
 * one that mc_find_route gives.
 *
 * Each function fails with MC_BAD_ARGUMENT if it finds that an end is a wall. Only mc_step_toward
 * is sure to look at both. */
#ifndef MC_JOURNEY_H
#define MC_JOURNEY_H

#include "tile_tree.h"

/* BEGIN CFFI */

/* A tile's box, a door and the start. */
enum { MC_MOST_TRAIL_SQUARES = 67586 };

/* The recipe is that of a world, and both ends are inside its grid. */
typedef struct {
    const mc_recipe *recipe;
    mc_position start, goal;
    bool has_gaps; /* whether an end that is in the border, beside a cell, is open */
    uint32_t ties; /* an mc_ties */
} mc_journey;

/* (row, col) pairs of int32, or of int64 if they are wide. */
typedef struct {
    void *numbers;
    bool are_wide;
} mc_pairs;

/* Zeroed at the start. */
typedef struct {
    mc_tile_cursor cursor;
    bool has_begun;
} mc_traveller;

/* END CFFI */

/* The route's second square, or the goal if that is the start. */
bool mc_step_toward(mc_job *job, const mc_journey *journey, mc_position *next);

enum { MC_COARSEST_EXACT_STEP = 8 };

/* Marks the route in a picture that begins inside the grid. With a coarser step than the above, it
 * carves no tile, and draws straight lines across tiles or groups of them. */
bool mc_mark_journey(mc_job *job, const mc_journey *journey, const mc_overview *view);

/* Writes the squares in the route's next tile. `*count` is 0 only after the goal. */
bool mc_travel_on(mc_job *job, const mc_journey *journey, mc_traveller *traveller, mc_pairs out,
                  size_t *count);

/* Counts the route's tiles, and stops once there are more than `most`. */
bool mc_count_tiles(mc_job *job, const mc_journey *journey, size_t most, size_t *tiles);

/* These two take that count, and add it to the job's progress. The first gives, for each tile, the
 * steps that have been taken when it is left. The second needs those to write each step's way. */
bool mc_measure_journey(mc_job *job, const mc_journey *journey, size_t tiles, uint64_t *steps);
bool mc_list_journey(mc_job *job, const mc_journey *journey, size_t tiles, const uint64_t *steps,
                     uint8_t *ways);

/* ---- The squares of a world's route inside one tile.
 *
 * Here a square is counted from the first cell, so cell (r, c) is square (2r, 2c). An end that is
 * a passage belongs to the tile of the cell above it or on its left. */

enum { MC_BOX_CELLS = MC_BOX_ROWS * MC_BOX_COLS };

typedef struct {
    mc_world world;
    mc_position start, goal;
    mc_ties ties;
} mc_course;

/* Each trail begins on the square where the one before it ends, which is a door. */
typedef struct {
    mc_position first;
    const uint8_t *ways;
    size_t steps;
} mc_trail;

typedef struct {
    mc_tile tiles[MC_LANES];
    mc_lane lanes[MC_LANES];
    uint8_t cell_ways[MC_BOX_CELLS], ways[2 * MC_BOX_CELLS + 2];
    uint64_t walking[]; /* mc_walking_size bytes */
} mc_trail_scratch;

/* A gap in the top or the left border is at -1, and belongs to the cell inside it. */
MC_INLINE mc_position mc_cell_of_square(mc_position square)
{
    return (mc_position){square.row + 1 ? square.row / 2 : 0, square.col + 1 ? square.col / 2 : 0};
}

MC_INLINE bool mc_is_in_border(const mc_world *world, mc_position square)
{
    return square.row >= 2 * world->rows - 1 || square.col >= 2 * world->cols - 1;
}

MC_INLINE mc_position mc_tile_of_square(const mc_world *world, mc_position square)
{
    return mc_tile_of_cell(world, mc_cell_of_square(square));
}

/* Carves the tiles of up to MC_LANES legs, each in its own lane. */
void mc_carve_legs(const mc_job *job, const mc_world *world, const mc_leg *legs, size_t count,
                   mc_trail_scratch *scratch);

/* Once for each carved lane. The trail lasts until the next. Fails with MC_BAD_ARGUMENT if an end
 * of the course that is in this tile is a closed passage. */
bool mc_find_trail(mc_job *job, const mc_course *course, mc_leg leg, size_t lane,
                   mc_trail_scratch *scratch, mc_trail *trail);

#endif

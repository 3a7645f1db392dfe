/* A world: a "tiled" or a "jigsaw" maze, and its tiles.
 *
 * Tile (i, j) would be the `side` x `side` cells from (i, j) * side, but its borders are moved up
 * and left by less than `zone`. It is worked on in a box that reaches that far up, and `margin` to
 * the left. docs/specification.md shows why every tile is connected.
 *
 * In "tiled", a tile's draws depend on its place. In "jigsaw" they depend only on the colours of
 * its four corners and on the edges of the maze that it touches. So a few pieces fill any area. */
#ifndef MC_TILE_H
#define MC_TILE_H

#include "../grid/canvas.h"
#include "../walk/lanes.h"

/* The numbers of the two algorithms. */
enum { MC_TILED = 2, MC_JIGSAW = 11 };

enum {
    MC_TILE_SIDE = 128,
    MC_PIECE_SIDE = 32,
    /* The box of "tiled", which is the larger. */
    MC_BOX_ROWS = MC_TILE_SIDE + 3 * MC_TILE_SIDE / 8,
    MC_BOX_COLS = MC_TILE_SIDE + MC_TILE_SIDE / 2,
    MC_PIECES_OF_A_KIND = 256, /* four colours at each of four corners */
    MC_KINDS_OF_PIECE = 16     /* a bit for each direction in which the maze ends */
};

_Static_assert((int)MC_BOX_ROWS <= MC_LANE_ROWS && (int)MC_BOX_COLS <= MC_LANE_COLS,
               "a box fits a lane");
_Static_assert(MC_BOX_ROWS <= UINT8_MAX && MC_BOX_COLS <= UINT8_MAX, "an outline fits bytes");

typedef struct {
    mc_rng key;
    uint64_t rows, cols; /* in cells */
    uint64_t tiles_down, tiles_across;
    unsigned side, side_bits, zone, margin, box_rows, box_cols;
    uint64_t braid; /* the share for each tile */
    bool is_jigsaw, border;
    bool has_all_doors; /* and not only those of the tree of tiles */
} mc_world;

MC_INLINE bool mc_has_tiles(const mc_recipe *recipe)
{
    return recipe->algorithm == MC_TILED || recipe->algorithm == MC_JIGSAW;
}

/* Rooms and loops come before braid, and they need the whole maze. */
MC_INLINE bool mc_braids_each_tile(const mc_recipe *recipe)
{
    return recipe->algorithm == MC_JIGSAW && !recipe->room_count && !recipe->loops;
}

/* Whether any part of the recipe's maze can be made without the rest. */
MC_INLINE bool mc_is_world(const mc_recipe *recipe)
{
    return mc_has_tiles(recipe) && !recipe->room_count && !recipe->loops && !recipe->entrances &&
           (!recipe->braid || mc_braids_each_tile(recipe));
}

/* For a recipe that has tiles. */
mc_world mc_world_of(const mc_recipe *recipe);

/* The tiles that reach into a rectangle of squares. Like every square in this folder, its corner is
 * counted from the first cell, so that a border is at -1. */
mc_rect mc_tiles_under(const mc_world *world, mc_rect squares);

/* Gives the number of the piece at each of up to eight places in a row of a jigsaw. Its high bits
 * are its kind. */
void mc_number_pieces(const mc_world *world, mc_position first, size_t count, uint16_t *numbers);

/* ---- One tile ---- */

/* The box's cell (r, c) is in the tile if tops[c] <= r < bottoms[c] and lefts[r] <= c < rights[r].
 */
typedef struct {
    uint8_t tops[MC_BOX_COLS], bottoms[MC_BOX_COLS], lefts[MC_BOX_ROWS], rights[MC_BOX_ROWS];
} mc_tile_shape;

/* The cell of a box that is above a door, or on its left. */
typedef struct {
    uint8_t row, col;
} mc_tile_door;

typedef struct {
    mc_position place;
    unsigned top, left, bottom, right; /* the part of the box that is inside the world */
    mc_tile_door top_door, left_door;
    mc_tile_shape shape;
} mc_tile;

void mc_outline_tile(const mc_world *world, mc_position place, mc_tile *tile);

/* Where a tile's walk begins, from the tile's regular corner, and the stream that it goes on with.
 */
mc_position mc_tile_origin(const mc_world *world, mc_position place, mc_rng *rng);

/* The world's cell that is first in a tile's box. It wraps below zero. */
MC_INLINE mc_position mc_box_corner(const mc_world *world, mc_position place)
{
    return (mc_position){place.row * world->side - world->zone,
                         place.col * world->side - world->margin};
}

/* The memory for walking MC_LANES tiles. It is a multiple of 32 bytes. */
MC_INLINE size_t mc_walking_size(const mc_world *world)
{
    return MC_LANES * (size_t)MC_LANE_SIZE(world->box_rows, world->box_cols);
}

/* Walks up to MC_LANES tiles, and leaves each on the board of its lane. */
void mc_walk_tiles(const mc_job *job, const mc_world *world, const mc_tile *const *tiles,
                   size_t count, void *memory, mc_lane *lanes);

/* Opens the passages of a walked tile in closed passages of its box's size, and braids them. */
bool mc_save_tile(mc_job *job, const mc_world *world, const mc_tile *tile, const mc_lane *lane,
                  const mc_passages *box);

mc_position mc_tile_of_cell(const mc_world *world, mc_position cell);

/* The tile's own cell beside the place for a door, on a side where it has a neighbour. */
mc_position mc_cell_at_door(const mc_world *world, mc_position place, unsigned side);

/* Marks every cell of the box visited but the tile's own. Returns how many those are. */
MC_DECLARE_KERNEL(size_t, mc_lay_out_tile, const mc_world *world, const mc_tile_shape *shape,
                  uint8_t *board);

#endif

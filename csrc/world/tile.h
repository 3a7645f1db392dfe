/* A "tiled" maze: its tiles, their tree and its windows. */
#ifndef MC_TILE_H
#define MC_TILE_H

#include "../grid/canvas.h"
#include "../walk/lanes.h"

/* ---- One tile of a "tiled" maze: its meandering outline, the walk inside it, and its doors.
 *
 * Tile (i, j) would be the MC_TILE x MC_TILE cells from (i, j) * MC_TILE, but its borders are moved
 * up and left by less than MC_ZONE. It is worked on in a box that reaches that far, widened to
 * whole strips. docs/specification.md shows why every tile is connected. */

enum {
    MC_TILE = 128,
    MC_ZONE = 3 * MC_TILE / 8,
    MC_BOX_MARGIN = 64, /* on the left */
    MC_BOX_ROWS = MC_ZONE + MC_TILE,
    MC_BOX_COLS = MC_BOX_MARGIN + MC_TILE
};

_Static_assert((int)MC_BOX_ROWS <= MC_LANE_ROWS && (int)MC_BOX_COLS <= MC_LANE_COLS,
               "a box fits a lane");
_Static_assert(MC_BOX_ROWS <= UINT8_MAX && MC_BOX_COLS <= UINT8_MAX, "an outline fits bytes");

typedef struct {
    mc_rng key;
    uint64_t rows, cols; /* in cells */
    uint64_t tiles_down, tiles_across;
    bool has_all_doors; /* and not only those of the tree of tiles */
} mc_world;

MC_INLINE mc_world mc_world_of(mc_rng key, uint64_t rows, uint64_t cols)
{
    return (mc_world){key,  rows, cols, MC_CEIL_DIV(rows, MC_TILE), MC_CEIL_DIV(cols, MC_TILE),
                      false};
}

typedef struct {
    uint64_t first, last;
} mc_tile_range;

/* The tiles that reach into these squares, along one side. The first cell is square 0. */
MC_INLINE mc_tile_range mc_tiles_for(int64_t first_square, uint64_t squares, uint64_t tile_count)
{
    uint64_t first_cell = (uint64_t)MC_MAX(first_square, 0) / 2;
    uint64_t last_cell = (uint64_t)MC_MAX(first_square + (int64_t)squares - 1, 0) / 2;
    return (mc_tile_range){first_cell / MC_TILE,
                           MC_MIN((last_cell + MC_ZONE) / MC_TILE, tile_count - 1)};
}

/* The box's cell (r, c) is in the tile if tops[c] <= r < bottoms[c] and lefts[r] <= c < rights[r].
 */
typedef struct {
    uint8_t tops[MC_BOX_COLS], bottoms[MC_BOX_COLS], lefts[MC_BOX_ROWS], rights[MC_BOX_ROWS];
} mc_tile_shape;

typedef struct {
    uint64_t lanes[MC_LANES][MC_LANE_SIZE(MC_BOX_ROWS, MC_BOX_COLS) / 8];
} mc_tile_scratch;

/* Passages whose first cell is the world's cell (top, left). `left` is a multiple of 64. */
typedef struct {
    mc_passages passages;
    int64_t top, left;
} mc_patch;

/* Where a tile's walk begins, from the tile's regular corner, and the stream that it goes on with.
 */
mc_position mc_tile_origin(const mc_world *world, uint64_t i, uint64_t j, mc_rng *rng);

/* Carves tiles (i, first) to (i, last), with the doors in their top and left borders. The patch
 * holds all of their boxes that is inside the world. */
bool mc_carve_tiles(mc_job *job, const mc_world *world, uint64_t i, uint64_t first, uint64_t last,
                    mc_tile_scratch *scratch, const mc_patch *patch);

/* Walks up to MC_LANES tiles, and leaves each on the board of its lane. */
void mc_walk_tiles(const mc_job *job, const mc_world *world, const mc_position *tiles, size_t count,
                   mc_tile_scratch *scratch, mc_lane *lanes);

MC_INLINE uint8_t *mc_place_in_tile(const mc_lane *lane, mc_position tile, mc_position cell)
{
    return lane->board + (cell.row + MC_ZONE - tile.row * MC_TILE) * MC_LANE_STRIDE +
           (cell.col + MC_BOX_MARGIN - tile.col * MC_TILE);
}

mc_position mc_tile_of_cell(const mc_world *world, mc_position cell);

/* The tile's own cell beside the place for a door, on a side where it has a neighbour. */
mc_position mc_cell_at_door(const mc_world *world, mc_position tile, unsigned side);

MC_DECLARE_KERNEL(size_t, mc_lay_out_tile, const mc_tile_shape *shape, uint8_t *board);

/* ---- The spanning tree of tiles, and routes through it.
 *
 * Tiles form groups of 8 x 8, those groups form groups, and so on. Each group is a small DFS maze
 * of its members. So one border between tiles needs only one group, and the way from a tile to the
 * next tile of a route needs at most one group at each level. */

/* BEGIN CFFI */

enum { MC_GROUP_SIDE = 8, MC_GROUP_MEMBERS = 64, MC_MOST_TILE_LEVELS = 18 };

/* A part of a route: its first and last tiles, and the sides of those by which it enters and
 * leaves. A side is MC_NO_DIRECTION at an end of the whole route. */
typedef struct {
    mc_position first, last;
    uint8_t side_in, side_out;
} mc_leg;

/* The way across one group, from member to member. */
typedef struct {
    mc_leg rest;
    uint8_t ways[MC_GROUP_MEMBERS], way_count, members_passed;
} mc_crossing;

/* A place along a route. The groups round it are crossings[level] to crossings[top_level]. */
typedef struct {
    mc_crossing crossings[MC_MOST_TILE_LEVELS];
    unsigned level, top_level;
    unsigned lowest_level; /* each leg is inside one member of this level: at first 0, for tiles */
} mc_tile_cursor;

/* END CFFI */

/* Whether tile (i, j) has a door to the tile above it, or else to the one on its left. */
bool mc_tiles_are_joined(const mc_job *job, const mc_world *world, uint64_t i, uint64_t j,
                         bool above);

void mc_begin_legs(const mc_job *job, const mc_world *world, mc_position first_tile,
                   mc_position last_tile, mc_tile_cursor *cursor);

/* Moves on to the route's next tile in a rectangle of tiles, and gives the leg inside that tile.
 * False at the route's end. What lies outside the rectangle is skipped a member at a time. */
bool mc_next_leg(const mc_job *job, const mc_world *world, mc_rect within, mc_tile_cursor *cursor,
                 mc_leg *leg);

/* ---- Any rectangle of a "tiled" maze ---- */

/* Fills the canvas with the "tiled" maze from a square on. */
bool mc_render_window(mc_job *job, const mc_recipe *recipe, bool has_all_doors, mc_position corner,
                      const mc_canvas *canvas);

#endif

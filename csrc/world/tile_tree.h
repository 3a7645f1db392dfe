/* The spanning tree of tiles, and routes through it.
 *
 * Tiles form groups of 8 x 8, those groups form groups, and so on. Each group is a small DFS maze
 * of its members. So one border between tiles needs only one group, and the way from a tile to the
 * next tile of a route needs at most one group at each level. */
#ifndef MC_TILE_TREE_H
#define MC_TILE_TREE_H

#include "tile.h"

/* BEGIN CFFI */

enum { MC_GROUP_SIDE = 8, MC_GROUP_MEMBERS = 64, MC_MOST_TILE_LEVELS = 19 };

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

/* Whether a tile has a door to the tile above it, or else to the one on its left. */
bool mc_has_door(const mc_job *job, const mc_world *world, mc_position tile, bool above);

MC_INLINE unsigned mc_place_in_group(mc_position member)
{
    return (unsigned)(member.row % MC_GROUP_SIDE * MC_GROUP_SIDE + member.col % MC_GROUP_SIDE);
}

/* A bit for each place in a group: whether it is joined to the one above, and to the one on its
 * left. */
typedef struct {
    uint64_t above, left;
} mc_joints;

/* The last group of groups that was carved. It is zeroed at first. */
typedef struct {
    unsigned level;
    mc_position group;
    mc_joints links;
} mc_last_group;

/* mc_has_door for all the tiles of the group that a tile is in. */
mc_joints mc_doors_of_group(const mc_job *job, const mc_world *world, mc_position tile,
                            mc_last_group *last);

void mc_begin_legs(const mc_job *job, const mc_world *world, mc_position first_tile,
                   mc_position last_tile, mc_tile_cursor *cursor);

/* Moves on to the route's next tile in a rectangle of tiles, and gives the leg inside that tile.
 * False at the route's end. What lies outside the rectangle is skipped a member at a time. */
bool mc_next_leg(const mc_job *job, const mc_world *world, mc_rect within, mc_tile_cursor *cursor,
                 mc_leg *leg);

#endif

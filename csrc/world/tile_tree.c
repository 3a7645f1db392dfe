#include "tile_tree.h"

enum { GROUP_BITS = 3, GROUP = 1 << GROUP_BITS };

_Static_assert(MC_MOST_TILE_LEVELS *GROUP_BITS >= 61 - 5, "2**61 cells are 2**56 pieces");

/* At level 0 a member is a tile. */
static mc_position member_of(mc_position tile, unsigned level)
{
    return (mc_position){tile.row >> level * GROUP_BITS, tile.col >> level * GROUP_BITS};
}

/* Two members that are joined meet at one pair of tiles along their common side. This gives the
 * member's own tile of the pair on its top side, or else on its left. */
static mc_position link_of(const mc_world *world, unsigned level, mc_position member, bool above)
{
    uint64_t span = (uint64_t)1 << level * GROUP_BITS; /* a member's side, in tiles */
    mc_position corner = {member.row * span, member.col * span};
    mc_rng links = mc_stream_at(world->key, MC_FOR_TILE_LINKS + level, member.row, member.col);
    uint64_t across = mc_below(&links, MC_MIN(span, world->tiles_across - corner.col));
    uint64_t down = mc_below(&links, MC_MIN(span, world->tiles_down - corner.row));
    return above ? (mc_position){corner.row, corner.col + across}
                 : (mc_position){corner.row + down, corner.col};
}

typedef uint64_t group_memory[MC_LANE_SIZE(GROUP, GROUP) / 8];

typedef struct {
    uint8_t *board;
    size_t rows, cols;
} walked_group;

/* Carves the group that a member is in. */
static walked_group walk_group(const mc_job *job, const mc_world *world, unsigned level,
                               mc_position member, group_memory memory)
{
    uint64_t span = (uint64_t)1 << level * GROUP_BITS;
    uint64_t rows_left = MC_CEIL_DIV(world->tiles_down, span) - member.row / GROUP * GROUP;
    uint64_t cols_left = MC_CEIL_DIV(world->tiles_across, span) - member.col / GROUP * GROUP;
    size_t rows = (size_t)MC_MIN(rows_left, (uint64_t)GROUP);
    size_t cols = (size_t)MC_MIN(cols_left, (uint64_t)GROUP);
    mc_rng rng =
        mc_stream_at(world->key, MC_FOR_TILE_TREE + level, member.row / GROUP, member.col / GROUP);
    size_t origin = (size_t)mc_below(&rng, rows * cols);
    mc_lane lane = mc_lane_in(memory, rows, cols);
    mc_lay_out_rectangle(&lane, rows, cols, origin, rng);
    mc_walk_lanes(job, &lane, 1);
    return (walked_group){lane.board, rows, cols};
}

static uint8_t *place_on(uint8_t *board, mc_position member)
{
    return board + member.row % GROUP * MC_LANE_STRIDE + member.col % GROUP;
}

static mc_joints links_in_group(const mc_job *job, const mc_world *world, unsigned level,
                                mc_position member)
{
    group_memory memory;
    walked_group group = walk_group(job, world, level, member, memory);
    mc_strip strips[GROUP + 2] = {{0, 0}};
    mc_passages maze = mc_passages_in(strips, group.rows, group.cols);
    MC_ON(job->cpu, mc_save_lane)(group.board, maze.rows, maze.cols, maze.strips, maze.stride);
    mc_joints links = {0, 0};
    for (size_t row = 0; row < maze.rows; row++) {
        mc_strip_exits exits = mc_exits_of(mc_strip_at(&maze, row, 0), maze.stride);
        links.above |= exits.north << GROUP * row;
        links.left |= exits.west << GROUP * row;
    }
    return links;
}

static uint64_t bit_of(mc_position member)
{
    return (uint64_t)1 << mc_place_in_group(member);
}

/* For the top side of a tile, or else its left, neither of which is the maze's edge. Gives the bit
 * of the tile in the same group that has a door in that line, or 0. A tile that is not first in its
 * group is its own member, and then the answer is for that tile alone. */
static uint64_t door_in_line(const mc_job *job, const mc_world *world, mc_position tile, bool above,
                             mc_last_group *last)
{
    unsigned level = mc_lowest_one(above ? tile.row : tile.col) / GROUP_BITS;
    mc_position member = member_of(tile, level), group = member_of(member, 1);
    mc_position link = link_of(world, level, member, above);
    if (!mc_is_same(member_of(link, 1), member_of(tile, 1)))
        return 0;
    if (!level || level != last->level || !mc_is_same(group, last->group))
        *last = (mc_last_group){level, group, links_in_group(job, world, level, member)};
    return (above ? last->links.above : last->links.left) & bit_of(member) ? bit_of(link) : 0;
}

bool mc_has_door(const mc_job *job, const mc_world *world, mc_position tile, bool above)
{
    mc_last_group none = {.level = 0};
    return (above ? tile.row : tile.col) &&
           (world->has_all_doors || door_in_line(job, world, tile, above, &none) & bit_of(tile));
}

mc_joints mc_doors_of_group(const mc_job *job, const mc_world *world, mc_position tile,
                            mc_last_group *last)
{
    const uint64_t first_row = 0xFF, first_col = 0x0101010101010101;
    mc_position first = {tile.row / GROUP * GROUP, tile.col / GROUP * GROUP};
    if (world->has_all_doors)
        return (mc_joints){first.row ? UINT64_MAX : ~first_row,
                           first.col ? UINT64_MAX : ~first_col};
    mc_joints doors = links_in_group(job, world, 0, first);
    doors.above |= first.row ? door_in_line(job, world, first, true, last) : 0;
    doors.left |= first.col ? door_in_line(job, world, first, false, last) : 0;
    return doors;
}

/* For a leg that lies in one group of this level. */
static void begin_crossing(const mc_job *job, const mc_world *world, unsigned level, mc_leg leg,
                           mc_tile_cursor *cursor)
{
    mc_crossing *crossing = &cursor->crossings[cursor->level = level];
    mc_position from = member_of(leg.first, level), to = member_of(leg.last, level);
    crossing->rest = leg;
    crossing->way_count = crossing->members_passed = 0;
    if (mc_is_same(from, to))
        return;
    group_memory memory;
    uint8_t *board = walk_group(job, world, level, from, memory).board;
    crossing->way_count = (uint8_t)mc_ways_on_board(place_on(board, from), place_on(board, to),
                                                    crossing->ways, MC_GROUP_MEMBERS);
}

/* Takes the leg inside the crossing's next member off the rest. */
static mc_leg pass_member(const mc_world *world, unsigned level, mc_crossing *crossing)
{
    mc_leg leg = crossing->rest;
    unsigned passed = crossing->members_passed++;
    if (passed == crossing->way_count)
        return leg;
    unsigned way = leg.side_out = crossing->ways[passed];
    mc_position member = member_of(leg.first, level);
    bool is_upright = way == MC_NORTH || way == MC_SOUTH;
    if (way == MC_NORTH || way == MC_WEST)
        leg.last = link_of(world, level, member, is_upright);
    else
        leg.last =
            mc_beside(link_of(world, level, mc_beside(member, way), is_upright), mc_opposite(way));
    crossing->rest.first = mc_beside(leg.last, way);
    crossing->rest.side_in = (uint8_t)mc_opposite(way);
    return leg;
}

static bool reaches_into(mc_rect tiles, mc_position tile, unsigned level)
{
    mc_position member = member_of(tile, level);
    mc_position first = member_of((mc_position){tiles.top, tiles.left}, level);
    mc_position last =
        member_of((mc_position){tiles.top + tiles.rows - 1, tiles.left + tiles.cols - 1}, level);
    return first.row <= member.row && member.row <= last.row && first.col <= member.col &&
           member.col <= last.col;
}

void mc_begin_legs(const mc_job *job, const mc_world *world, mc_position first_tile,
                   mc_position last_tile, mc_tile_cursor *cursor)
{
    uint64_t differences = (first_tile.row ^ last_tile.row) | (first_tile.col ^ last_tile.col);
    cursor->top_level = mc_highest_one(differences | 1) / GROUP_BITS;
    cursor->lowest_level = 0;
    mc_leg whole = {first_tile, last_tile, MC_NO_DIRECTION, MC_NO_DIRECTION};
    begin_crossing(job, world, cursor->top_level, whole, cursor);
}

bool mc_next_leg(const mc_job *job, const mc_world *world, mc_rect within, mc_tile_cursor *cursor,
                 mc_leg *leg)
{
    while (cursor->level <= cursor->top_level) {
        unsigned level = cursor->level;
        mc_crossing *crossing = &cursor->crossings[level];
        if (crossing->members_passed > crossing->way_count) {
            cursor->level++;
            continue;
        }
        *leg = pass_member(world, level, crossing);
        if (!reaches_into(within, leg->first, level))
            continue;
        if (level <= cursor->lowest_level)
            return true;
        begin_crossing(job, world, level - 1, *leg, cursor);
    }
    return false;
}

#include "tile.h"

enum { GROUP_BITS = 3, GROUP = 1 << GROUP_BITS };

_Static_assert(MC_MOST_TILE_LEVELS *GROUP_BITS >= 61 - 7, "2**61 cells are 2**54 tiles");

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

/* Carves the group that a member is in. Returns the board. */
static uint8_t *walk_group(const mc_job *job, const mc_world *world, unsigned level,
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
    return lane.board;
}

static uint8_t *place_on(uint8_t *board, mc_position member)
{
    return board + member.row % GROUP * MC_LANE_STRIDE + member.col % GROUP;
}

bool mc_tiles_are_joined(const mc_job *job, const mc_world *world, uint64_t i, uint64_t j,
                         bool above)
{
    if (world->has_all_doors)
        return true;
    unsigned level = mc_lowest_one(above ? i : j) / GROUP_BITS;
    mc_position tile = {i, j}, member = member_of(tile, level);
    if (!mc_is_same(tile, link_of(world, level, member, above)))
        return false;
    group_memory memory;
    uint8_t *board = walk_group(job, world, level, member, memory);
    return mc_board_has_passage(place_on(board, member), above ? MC_NORTH : MC_WEST);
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
    uint8_t *board = walk_group(job, world, level, from, memory);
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

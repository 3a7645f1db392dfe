#include "journey.h"

/* Where a leg meets its tile: a cell, and the way from it to a door or to an end of the course. */
typedef struct {
    mc_position cell;
    unsigned way; /* MC_NO_DIRECTION if the end is the cell itself */
} terminus;

static terminus terminus_at(mc_position square)
{
    unsigned upright = square.row + 1 ? MC_SOUTH : MC_NORTH,
             level = square.col + 1 ? MC_EAST : MC_WEST;
    return (terminus){mc_cell_of_square(square), square.row % 2   ? upright
                                                 : square.col % 2 ? level
                                                                  : MC_NO_DIRECTION};
}

static terminus door_on(const mc_world *world, mc_position tile, unsigned side)
{
    return (terminus){mc_cell_at_door(world, tile, side), side};
}

/* For an end of the course. One that is in the border is known to be a gap. */
static bool is_open(const mc_job *job, const mc_world *world, mc_position tile, const mc_lane *lane,
                    terminus end)
{
    mc_position square = mc_beside((mc_position){2 * end.cell.row, 2 * end.cell.col}, end.way);
    if (end.way == MC_NO_DIRECTION || mc_is_in_border(world, square) ||
        mc_board_has_passage(mc_place_in_tile(lane, tile, end.cell), end.way))
        return true;
    mc_position next = mc_beside(tile, end.way);
    return next.row < world->tiles_down && next.col < world->tiles_across &&
           mc_is_same(end.cell, mc_cell_at_door(world, tile, end.way)) &&
           mc_tiles_are_joined(job, world, next.row, next.col, end.way == MC_SOUTH);
}

void mc_carve_legs(const mc_job *job, const mc_world *world, const mc_leg *legs, size_t count,
                   mc_trail_scratch *scratch)
{
    mc_position tiles[MC_LANES];
    for (size_t k = 0; k < count; k++)
        tiles[k] = legs[k].first;
    mc_walk_tiles(job, world, tiles, count, &scratch->tiles, scratch->lanes);
}

/* A step that undoes the one before it takes that back. That happens where an end of the course is
 * a passage that the way between the cells goes through. */
static size_t add_step(uint8_t *ways, size_t steps, unsigned way)
{
    if (steps && ways[steps - 1] == mc_opposite(way))
        return steps - 1;
    ways[steps] = (uint8_t)way;
    return steps + 1;
}

bool mc_find_trail(mc_job *job, const mc_course *course, mc_leg leg, size_t lane_number,
                   mc_trail_scratch *scratch, mc_trail *trail)
{
    const mc_world *world = &course->world;
    const mc_lane *lane = &scratch->lanes[lane_number];
    mc_position tile = leg.first;
    bool has_start = leg.side_in == MC_NO_DIRECTION, has_goal = leg.side_out == MC_NO_DIRECTION;
    terminus in = has_start ? terminus_at(course->start) : door_on(world, tile, leg.side_in);
    terminus out = has_goal ? terminus_at(course->goal) : door_on(world, tile, leg.side_out);
    if ((has_start && !is_open(job, world, tile, lane, in)) ||
        (has_goal && !is_open(job, world, tile, lane, out)))
        return mc_fail(job, MC_BAD_ARGUMENT);

    size_t moves =
        mc_ways_on_board(mc_place_in_tile(lane, tile, in.cell),
                         mc_place_in_tile(lane, tile, out.cell), scratch->cell_ways, MC_BOX_CELLS);
    uint8_t *ways = scratch->ways;
    size_t steps = in.way == MC_NO_DIRECTION ? 0 : add_step(ways, 0, mc_opposite(in.way));
    for (size_t i = 0; i < moves; i++) {
        steps = add_step(ways, steps, scratch->cell_ways[i]);
        ways[steps++] = scratch->cell_ways[i];
    }
    if (out.way != MC_NO_DIRECTION)
        steps = add_step(ways, steps, out.way);
    mc_position first = mc_beside((mc_position){2 * in.cell.row, 2 * in.cell.col}, in.way);
    *trail = (mc_trail){first, ways, steps};
    return mc_poll_after(job, MC_TILE * MC_TILE);
}

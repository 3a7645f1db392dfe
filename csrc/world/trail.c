#include "journey.h"

#include "../search/flood.h"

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

static mc_position square_of(terminus end)
{
    return mc_beside((mc_position){2 * end.cell.row, 2 * end.cell.col}, end.way);
}

/* For an end of the course: whether it is open whatever the tile holds. One that is in the border
 * is known to be a gap. */
static bool is_cell_or_door(const mc_job *job, const mc_world *world, mc_position tile,
                            terminus end)
{
    if (end.way == MC_NO_DIRECTION || mc_is_in_border(world, square_of(end)))
        return true;
    mc_position next = mc_beside(tile, end.way);
    return next.row < world->tiles_down && next.col < world->tiles_across &&
           mc_is_same(end.cell, mc_cell_at_door(world, tile, end.way)) &&
           mc_has_door(job, world, next, end.way == MC_SOUTH);
}

void mc_carve_legs(const mc_job *job, const mc_world *world, const mc_leg *legs, size_t count,
                   mc_trail_scratch *scratch)
{
    const mc_tile *tiles[MC_LANES];
    for (size_t k = 0; k < count; k++) {
        mc_outline_tile(world, legs[k].first, &scratch->tiles[k]);
        tiles[k] = &scratch->tiles[k];
    }
    mc_walk_tiles(job, world, tiles, count, scratch->walking, scratch->lanes);
}

/* A leg in the cells of its tile's box. */
typedef struct {
    terminus ends[2];
    bool may_be_wall[2];
    const mc_tile *tile;
    const mc_lane *lane;
} crossing;

/* A step that undoes the one before it takes that back. That happens where an end of the course is
 * a passage that the way between the cells goes through. */
static size_t add_step(uint8_t *ways, size_t steps, unsigned way)
{
    if (steps && ways[steps - 1] == mc_opposite(way))
        return steps - 1;
    ways[steps] = (uint8_t)way;
    return steps + 1;
}

static bool cross_tree(mc_job *job, crossing leg, mc_trail_scratch *scratch, size_t *step_count)
{
    uint8_t *cells[2], *ways = scratch->ways;
    for (int i = 0; i < 2; i++) {
        cells[i] = leg.lane->board + leg.ends[i].cell.row * MC_LANE_STRIDE + leg.ends[i].cell.col;
        if (leg.may_be_wall[i] && !mc_board_has_passage(cells[i], leg.ends[i].way))
            return mc_fail(job, MC_BAD_ARGUMENT);
    }
    size_t moves = mc_ways_on_board(cells[0], cells[1], scratch->cell_ways, MC_BOX_CELLS);
    unsigned in = leg.ends[0].way, out = leg.ends[1].way;
    size_t steps = in == MC_NO_DIRECTION ? 0 : add_step(ways, 0, mc_opposite(in));
    for (size_t i = 0; i < moves; i++) {
        steps = add_step(ways, steps, scratch->cell_ways[i]);
        ways[steps++] = scratch->cell_ways[i];
    }
    *step_count = out == MC_NO_DIRECTION ? steps : add_step(ways, steps, out);
    return true;
}

/* A braided piece is rendered and searched like any grid. The cells of its box that are not its own
 * have no passage, so they lead nowhere. */
static bool cross_loops(mc_job *job, const mc_course *course, crossing leg,
                        mc_trail_scratch *scratch, size_t *step_count)
{
    const mc_world *world = &course->world;
    mc_strip strips[2 * MC_PIECE_SIDE] = {{0, 0}};
    mc_passages box = mc_passages_in(strips, world->box_rows, world->box_cols);
    if (!mc_save_tile(job, world, leg.tile, leg.lane, &box))
        return false;
    mc_canvas canvas = {scratch->cell_ways, 2 * box.rows, 2 * box.cols, 2 * box.cols, false};
    MC_ON(job->cpu, mc_render)(&box, 0, 0, &canvas);
    mc_pair ends = {square_of(leg.ends[0]), square_of(leg.ends[1]), 0};
    if (!leg.may_be_wall[0])
        mc_set_square(&canvas, (size_t)ends.start.row, (size_t)ends.start.col, false);
    if (!leg.may_be_wall[1])
        mc_set_square(&canvas, (size_t)ends.goal.row, (size_t)ends.goal.col, false);

    mc_squares grid = {canvas.bytes, canvas.rows, canvas.cols, false};
    mc_ways route = {NULL, 0};
    const mc_allocation *mark = job->allocations;
    bool was_muted = job->muted, is_settled;
    job->muted = true;
    bool is_found = mc_search_route(job, &grid, (mc_rect){0, 0, grid.rows, grid.cols}, ends,
                                    course->ties, &route, &is_settled);
    job->muted = was_muted;
    mc_rewind(job, mark);
    if (is_found)
        memcpy(scratch->ways, route.ways, *step_count = (size_t)route.steps);
    free(route.ways);
    return is_found;
}

bool mc_find_trail(mc_job *job, const mc_course *course, mc_leg leg, size_t lane,
                   mc_trail_scratch *scratch, mc_trail *trail)
{
    const mc_world *world = &course->world;
    const unsigned sides[2] = {leg.side_in, leg.side_out};
    const mc_position squares[2] = {course->start, course->goal},
                      box = mc_box_corner(world, leg.first);
    crossing inside = {.tile = &scratch->tiles[lane], .lane = &scratch->lanes[lane]};
    *trail = (mc_trail){.ways = scratch->ways};
    for (int i = 0; i < 2; i++) {
        bool is_end = sides[i] == MC_NO_DIRECTION;
        terminus end = is_end ? terminus_at(squares[i]) : door_on(world, leg.first, sides[i]);
        inside.may_be_wall[i] = is_end && !is_cell_or_door(job, world, leg.first, end);
        inside.ends[i] = (terminus){{end.cell.row - box.row, end.cell.col - box.col}, end.way};
        if (i == 0)
            trail->first = square_of(end);
    }
    return (world->braid ? cross_loops(job, course, inside, scratch, &trail->steps)
                         : cross_tree(job, inside, scratch, &trail->steps)) &&
           mc_poll_after(job, inside.lane->cells);
}

#include "tile.h"

#include "../grid/braid.h"

mc_world mc_world_of(const mc_recipe *recipe)
{
    bool is_jigsaw = recipe->algorithm == MC_JIGSAW;
    unsigned side = is_jigsaw ? MC_PIECE_SIDE : MC_TILE_SIDE, zone = 3 * side / 8;
    return (mc_world){.key = mc_maze_key(recipe),
                      .rows = recipe->cell_rows,
                      .cols = recipe->cell_cols,
                      .tiles_down = MC_CEIL_DIV(recipe->cell_rows, side),
                      .tiles_across = MC_CEIL_DIV(recipe->cell_cols, side),
                      .side = side,
                      .side_bits = mc_lowest_one(side),
                      .zone = zone,
                      .margin = side / 2,
                      .box_rows = side + zone,
                      .box_cols = side + side / 2,
                      .braid = mc_braids_each_tile(recipe) ? recipe->braid : 0,
                      .is_jigsaw = is_jigsaw,
                      .border = recipe->border};
}

/* Along one side. A border belongs to the cell beside it. */
static uint64_t tile_reaching(const mc_world *world, uint64_t square, unsigned reach,
                              uint64_t tiles)
{
    uint64_t cell = square + 1 ? square / 2 : 0;
    return MC_MIN((cell + reach) >> world->side_bits, tiles - 1);
}

mc_rect mc_tiles_under(const mc_world *world, mc_rect squares)
{
    uint64_t down = world->tiles_down, across = world->tiles_across;
    uint64_t top = tile_reaching(world, squares.top, 0, down);
    uint64_t left = tile_reaching(world, squares.left, 0, across);
    uint64_t bottom = tile_reaching(world, squares.top + squares.rows - 1, world->zone, down);
    uint64_t right = tile_reaching(world, squares.left + squares.cols - 1, world->zone, across);
    return (mc_rect){top, left, bottom - top + 1, right - left + 1};
}

/* ---- The pieces of a jigsaw ---- */

/* Two bits for each of `count` corners from (i, j) on, the first lowest. */
static uint64_t colours_from(const mc_world *world, uint64_t i, uint64_t j, size_t count)
{
    enum { IN_A_WORD = 32 };
    unsigned skipped = j % IN_A_WORD;
    mc_rng rng = mc_stream_at(world->key, MC_FOR_COLOURS, i, j / IN_A_WORD);
    uint64_t colours = mc_draw(&rng) >> 2 * skipped;
    if (skipped + count <= IN_A_WORD)
        return colours;
    rng = mc_stream_at(world->key, MC_FOR_COLOURS, i, j / IN_A_WORD + 1);
    return colours | mc_draw(&rng) << 2 * (IN_A_WORD - skipped);
}

void mc_number_pieces(const mc_world *world, mc_position first, size_t count, uint16_t *numbers)
{
    uint64_t upper = colours_from(world, first.row, first.col, count + 1);
    uint64_t lower = colours_from(world, first.row + 1, first.col, count + 1);
    unsigned row_kind =
        (unsigned)((first.row == 0) << MC_NORTH | (first.row + 1 == world->tiles_down) << MC_SOUTH);
    for (size_t k = 0; k < count; k++, upper >>= 2, lower >>= 2) {
        unsigned kind =
            row_kind | (unsigned)((first.col + k == 0) << MC_WEST |
                                  (first.col + k + 1 == world->tiles_across) << MC_EAST);
        numbers[k] = (uint16_t)(kind * MC_PIECES_OF_A_KIND + 16 * (lower & 15) + (upper & 15));
    }
}

static mc_rng stream_of_tile(const mc_world *world, mc_purpose purpose, mc_position place)
{
    if (!world->is_jigsaw)
        return mc_stream_at(world->key, purpose, place.row, place.col);
    uint16_t number;
    mc_number_pieces(world, place, 1, &number);
    return mc_stream_at(world->key, purpose, number, 0);
}

/* ---- The outline of a tile ---- */

typedef struct {
    int up, left; /* how far it is moved from its regular place */
    unsigned colour;
} corner;

static corner corner_at(const mc_world *world, mc_position place)
{
    /* No two colours share a row or a column, so the borders do not pile up anywhere. */
    static const corner of_colour[4] = {{2, 4, 0}, {4, 9, 1}, {7, 2, 2}, {9, 7, 3}};
    corner at = {0, 0, 0};
    int last_up = 0, last_left = 0;
    if (world->is_jigsaw) {
        at = of_colour[colours_from(world, place.row, place.col, 1) & 3];
        last_up = (int)(world->tiles_down * MC_PIECE_SIDE - world->rows);
        last_left = (int)(world->tiles_across * MC_PIECE_SIDE - world->cols);
    } else {
        mc_rng rng = mc_stream_at(world->key, MC_FOR_CORNER, place.row, place.col);
        at.up = MC_TILE_SIDE / 16 + (int)mc_below(&rng, MC_TILE_SIDE / 4);
        at.left = MC_TILE_SIDE / 16 + (int)mc_below(&rng, MC_TILE_SIDE / 4);
    }
    at.up = place.row == 0 ? 0 : place.row == world->tiles_down ? last_up : at.up;
    at.left = place.col == 0 ? 0 : place.col == world->tiles_across ? last_left : at.left;
    return at;
}

/* One side of a tile, between two corners. */
typedef struct {
    int first, length, box_length; /* along it, in the box */
    int start, end;                /* how far it is moved at the two corners */
    int far_side;                  /* its regular place in the box */
} border;

static int clamp_near(int value, int centre, int reach)
{
    return MC_MIN(MC_MAX(value, centre - reach), centre + reach);
}

/* A random walk that drifts toward its end, and stays within a cone of slope 1/2 of each corner. */
static void meander(const mc_world *world, mc_rng rng, border side, uint8_t *places)
{
    if (world->is_jigsaw) { /* so that no cell sticks out alone, where braid could not reach it */
        side.length -= side.length % 2;
        side.end = clamp_near(side.end, side.start, MC_MAX(side.length / 2 - 1, 0));
    }
    int shift = side.start;
    memset(places, side.far_side - side.start, (size_t)side.first);
    memset(places + side.first, side.far_side - side.end, (size_t)(side.box_length - side.first));
    for (int along = 0; along < side.length; along++) {
        int remaining = side.length - along;
        if (along > 0 && along % 2 == 0) {
            int draw = (int)mc_below(&rng, 6 * (uint64_t)remaining);
            int step = (1 + draw % 3) * (2 * (draw / 3 < remaining + side.end - shift) - 1);
            shift += (unsigned)(shift + step) < world->zone ? step : -step;
        }
        shift = clamp_near(clamp_near(shift, side.start, along / 2), side.end, (remaining - 1) / 2);
        places[side.first + along] = (uint8_t)(side.far_side - shift);
    }
}

/* The rows, or columns, of a tile that no border enters. */
static uint64_t core_length(const mc_world *world, uint64_t world_length, uint64_t tile)
{
    return MC_MIN((uint64_t)(world->side - world->zone), world_length - tile * world->side);
}

/* Writes a tile's top border, or else its left one, as it is in the box of that tile or, if
 * `is_far`, of the tile before it. Returns the place of its door, along the box. */
static uint8_t draw_border(const mc_world *world, mc_position place, bool is_top, bool is_far,
                           uint8_t *places)
{
    corner first = corner_at(world, place),
           last = corner_at(world, mc_beside(place, is_top ? MC_EAST : MC_SOUTH));
    mc_position name = world->is_jigsaw ? (mc_position){first.colour, last.colour} : place;
    mc_rng rng = mc_stream_at(world->key, is_top ? MC_FOR_TOP_BORDER : MC_FOR_LEFT_BORDER, name.row,
                              name.col);
    int side = (int)world->side, zone = (int)world->zone, margin = (int)world->margin;
    int far = is_far ? side : 0;
    uint64_t door = mc_below(&rng, is_top ? core_length(world, world->cols, place.col)
                                          : core_length(world, world->rows, place.row));
    border top = {
        margin - first.left, side + first.left - last.left, margin + side, first.up, last.up,
        zone + far};
    border left = {zone - first.up, side + first.up - last.up, zone + side, first.left, last.left,
                   margin + far};
    meander(world, rng, is_top ? top : left, places);
    return (uint8_t)((is_top ? world->margin : world->zone) + door);
}

static mc_tile_door draw_own_border(const mc_world *world, mc_position place, bool is_top,
                                    uint8_t *places)
{
    uint8_t along = draw_border(world, place, is_top, false, places);
    uint8_t before = (uint8_t)(places[along] - 1);
    return is_top ? (mc_tile_door){before, along} : (mc_tile_door){along, before};
}

void mc_outline_tile(const mc_world *world, mc_position place, mc_tile *tile)
{
    uint64_t side = world->side;
    tile->place = place;
    tile->top = place.row ? 0 : world->zone;
    tile->left = place.col ? 0 : world->margin;
    tile->bottom = world->zone + (unsigned)MC_MIN(side, world->rows - place.row * side);
    tile->right = world->margin + (unsigned)MC_MIN(side, world->cols - place.col * side);
    mc_tile_shape *shape = &tile->shape;
    memset(shape->tops, (int)tile->top, sizeof shape->tops);
    memset(shape->bottoms, (int)tile->bottom, sizeof shape->bottoms);
    memset(shape->lefts, (int)tile->left, sizeof shape->lefts);
    memset(shape->rights, (int)tile->right, sizeof shape->rights);
    /* A side without a neighbour has no door, so any cell of the tile will do. */
    mc_tile_door none = {(uint8_t)world->zone, (uint8_t)world->margin};
    tile->top_door = place.row ? draw_own_border(world, place, true, shape->tops) : none;
    tile->left_door = place.col ? draw_own_border(world, place, false, shape->lefts) : none;
    if (place.row + 1 < world->tiles_down)
        draw_border(world, mc_beside(place, MC_SOUTH), true, true, shape->bottoms);
    if (place.col + 1 < world->tiles_across)
        draw_border(world, mc_beside(place, MC_EAST), false, true, shape->rights);
}

static bool holds(const mc_tile_shape *shape, uint64_t row, uint64_t col)
{
    return shape->tops[col] <= row && row < shape->bottoms[col] && shape->lefts[row] <= col &&
           col < shape->rights[row];
}

mc_position mc_tile_of_cell(const mc_world *world, mc_position cell)
{
    mc_rect tiles = mc_tiles_under(world, (mc_rect){2 * cell.row, 2 * cell.col, 1, 1});
    for (uint64_t k = 0;; k++) {
        mc_position place = {tiles.top + k / tiles.cols, tiles.left + k % tiles.cols};
        if (k + 1 == tiles.rows * tiles.cols)
            return place;
        mc_tile tile;
        mc_outline_tile(world, place, &tile);
        mc_position box = mc_box_corner(world, place);
        if (holds(&tile.shape, cell.row - box.row, cell.col - box.col))
            return place;
    }
}

mc_position mc_cell_at_door(const mc_world *world, mc_position place, unsigned side)
{
    /* A border belongs to the tile below it or on its right. */
    bool is_own = side == MC_NORTH || side == MC_WEST;
    mc_position owner = is_own ? place : mc_beside(place, side), box = mc_box_corner(world, owner);
    uint8_t line[MC_BOX_COLS];
    mc_tile_door door = draw_own_border(world, owner, side == MC_NORTH || side == MC_SOUTH, line);
    mc_position before = {box.row + door.row, box.col + door.col};
    return is_own ? mc_beside(before, mc_opposite(side)) : before;
}

/* ---- The maze inside a tile ---- */

mc_position mc_tile_origin(const mc_world *world, mc_position place, mc_rng *rng)
{
    *rng = stream_of_tile(world, MC_FOR_TILE, place);
    uint64_t row = mc_below(rng, core_length(world, world->rows, place.row));
    return (mc_position){row, mc_below(rng, core_length(world, world->cols, place.col))};
}

/* No cell of a tile is in its box's first row or column, so those serve as the board's edge. */
void mc_walk_tiles(const mc_job *job, const mc_world *world, const mc_tile *const *tiles,
                   size_t count, void *memory, mc_lane *lanes)
{
    for (size_t k = 0; k < count; k++) {
        mc_lane *lane = &lanes[k];
        *lane = mc_lane_in((uint8_t *)memory + k * (mc_walking_size(world) / MC_LANES),
                           world->box_rows, world->box_cols);
        lane->cells = MC_ON(job->cpu, mc_lay_out_tile)(world, &tiles[k]->shape, lane->board);
        mc_position origin = mc_tile_origin(world, tiles[k]->place, &lane->rng);
        lane->origin =
            lane->board + (world->zone + origin.row) * MC_LANE_STRIDE + world->margin + origin.col;
    }
    mc_walk_lanes(job, lanes, count);
}

/* A piece's box is one strip wide, and each of its cells has a passage. */
static bool braid_piece(mc_job *job, const mc_world *world, mc_position place,
                        const mc_passages *box)
{
    mc_strip memory[2 * MC_PIECE_SIDE] = {{0, 0}};
    mc_passages allowed = mc_passages_in(memory, box->rows, box->cols);
    uint64_t below = 0;
    for (size_t row = box->rows; row-- > 0;) {
        uint64_t cells = mc_cells_with_exits(mc_strip_at(box, row, 0), box->stride);
        *mc_strip_at(&allowed, row, 0) = (mc_strip){cells & cells >> 1, cells & below};
        below = cells;
    }
    mc_rng rng = stream_of_tile(world, MC_FOR_BRAID, place);
    return mc_braid_passages(job, (mc_braiding){box, &allowed, world->braid, rng, NULL});
}

bool mc_save_tile(mc_job *job, const mc_world *world, const mc_tile *tile, const mc_lane *lane,
                  const mc_passages *box)
{
    MC_ON(job->cpu, mc_save_lane)(lane->board, box->rows, box->cols, box->strips, box->stride);
    return mc_poll_after(job, lane->cells) &&
           (!world->braid || braid_piece(job, world, tile->place, box));
}

#include "tile.h"

/* How far a corner is moved from its regular place. */
typedef struct {
    int up, left;
} corner;

/* One side of a tile, between two corners. */
typedef struct {
    int from, to;   /* the first cell along it and the one past its last, from the tile's start */
    int start, end; /* how far it is moved at those corners */
    int margin, far_side; /* in the box: the tile's start along it, and the side's regular place */
} border;

static corner corner_at(const mc_world *world, uint64_t i, uint64_t j)
{
    mc_rng rng = mc_stream_at(world->key, MC_FOR_CORNER, i, j);
    int up = MC_TILE / 16 + (int)mc_below(&rng, MC_TILE / 4);
    int left = MC_TILE / 16 + (int)mc_below(&rng, MC_TILE / 4);
    return (corner){i == 0 || i == world->tiles_down ? 0 : up,
                    j == 0 || j == world->tiles_across ? 0 : left};
}

static int clamp_near(int value, int centre, int reach)
{
    return MC_MIN(MC_MAX(value, centre - reach), centre + reach);
}

/* A random walk that drifts toward its end, and stays within a cone of slope 1/2 of each corner. */
static void meander(mc_rng rng, border side, uint8_t *places, int box_length)
{
    int length = side.to - side.from, first = side.margin + side.from, shift = side.start;
    memset(places, side.far_side - side.start, (size_t)first);
    memset(places + first, side.far_side - side.end, (size_t)(box_length - first));
    for (int along = 0; along < length; along++) {
        int remaining = length - along;
        if (along > 0 && along % 2 == 0) {
            int draw = (int)mc_below(&rng, 6 * (uint64_t)remaining);
            int step = (1 + draw % 3) * (2 * (draw / 3 < remaining + side.end - shift) - 1);
            shift += (unsigned)(shift + step) < MC_ZONE ? step : -step;
        }
        shift = clamp_near(clamp_near(shift, side.start, along / 2), side.end, (remaining - 1) / 2);
        places[first + along] = (uint8_t)(side.far_side - shift);
    }
}

/* The rows, or columns, of a tile that no border enters. */
static uint64_t core_length(uint64_t world_length, uint64_t tile)
{
    return MC_MIN((uint64_t)(MC_TILE - MC_ZONE), world_length - tile * MC_TILE);
}

/* Writes the top border of tile (i, j) into `rows`. Returns the box's column for its door. */
static int top_border(const mc_world *world, uint64_t i, uint64_t j, int far_side, uint8_t *rows)
{
    corner first = corner_at(world, i, j), last = corner_at(world, i, j + 1);
    mc_rng rng = mc_stream_at(world->key, MC_FOR_TOP_BORDER, i, j);
    int door = (int)mc_below(&rng, core_length(world->cols, j));
    border side = {-first.left, MC_TILE - last.left, first.up, last.up, MC_BOX_MARGIN, far_side};
    meander(rng, side, rows, MC_BOX_COLS);
    return MC_BOX_MARGIN + door;
}

static int left_border(const mc_world *world, uint64_t i, uint64_t j, int far_side, uint8_t *cols)
{
    corner first = corner_at(world, i, j), last = corner_at(world, i + 1, j);
    mc_rng rng = mc_stream_at(world->key, MC_FOR_LEFT_BORDER, i, j);
    int door = (int)mc_below(&rng, core_length(world->rows, i));
    border side = {-first.up, MC_TILE - last.up, first.left, last.left, MC_ZONE, far_side};
    meander(rng, side, cols, MC_BOX_ROWS);
    return MC_ZONE + door;
}

typedef struct {
    uint64_t i, j;
    int top, left, bottom, right; /* the part of the box that is inside the world */
    int door_row, door_col;
    uint32_t size;
    mc_tile_shape shape;
} tile;

static void outline(const mc_world *world, uint64_t i, uint64_t j, tile *t)
{
    t->i = i;
    t->j = j;
    t->top = i ? 0 : MC_ZONE;
    t->left = j ? 0 : MC_BOX_MARGIN;
    t->bottom = MC_ZONE + (int)MC_MIN((uint64_t)MC_TILE, world->rows - i * MC_TILE);
    t->right = MC_BOX_MARGIN + (int)MC_MIN((uint64_t)MC_TILE, world->cols - j * MC_TILE);
    mc_tile_shape *shape = &t->shape;
    memset(shape->tops, t->top, sizeof shape->tops);
    memset(shape->bottoms, t->bottom, sizeof shape->bottoms);
    memset(shape->lefts, t->left, sizeof shape->lefts);
    memset(shape->rights, t->right, sizeof shape->rights);
    t->door_col = i ? top_border(world, i, j, MC_ZONE, shape->tops) : 0;
    t->door_row = j ? left_border(world, i, j, MC_BOX_MARGIN, shape->lefts) : 0;
    if (i + 1 < world->tiles_down)
        top_border(world, i + 1, j, MC_BOX_ROWS, shape->bottoms);
    if (j + 1 < world->tiles_across)
        left_border(world, i, j + 1, MC_BOX_COLS, shape->rights);
}

mc_position mc_tile_origin(const mc_world *world, uint64_t i, uint64_t j, mc_rng *rng)
{
    *rng = mc_stream_at(world->key, MC_FOR_TILE, i, j);
    uint64_t row = mc_below(rng, core_length(world->rows, i));
    return (mc_position){row, mc_below(rng, core_length(world->cols, j))};
}

/* No cell of a tile is in its box's first row or column, so those serve as the board's edge. */
static void prepare_walk(const mc_job *job, const mc_world *world, const tile *t, mc_lane *lane)
{
    lane->cells = MC_ON(job->cpu, mc_lay_out_tile)(&t->shape, lane->board);
    mc_position origin = mc_tile_origin(world, t->i, t->j, &lane->rng);
    lane->origin =
        lane->board + (MC_ZONE + origin.row) * MC_LANE_STRIDE + MC_BOX_MARGIN + origin.col;
}

void mc_walk_tiles(const mc_job *job, const mc_world *world, const mc_position *tiles, size_t count,
                   mc_tile_scratch *scratch, mc_lane *lanes)
{
    for (size_t k = 0; k < count; k++) {
        tile t;
        outline(world, tiles[k].row, tiles[k].col, &t);
        lanes[k] = mc_lane_in(scratch->lanes[k], MC_BOX_ROWS, MC_BOX_COLS);
        prepare_walk(job, world, &t, &lanes[k]);
    }
    mc_walk_lanes(job, lanes, count);
}

static bool holds_cell(const mc_world *world, uint64_t i, uint64_t j, mc_position cell)
{
    tile t;
    outline(world, i, j, &t);
    uint64_t row = cell.row + MC_ZONE - i * MC_TILE, col = cell.col + MC_BOX_MARGIN - j * MC_TILE;
    return t.shape.tops[col] <= row && row < t.shape.bottoms[col] && t.shape.lefts[row] <= col &&
           col < t.shape.rights[row];
}

mc_position mc_tile_of_cell(const mc_world *world, mc_position cell)
{
    mc_tile_range down = mc_tiles_for(2 * (int64_t)cell.row, 1, world->tiles_down);
    mc_tile_range across = mc_tiles_for(2 * (int64_t)cell.col, 1, world->tiles_across);
    for (uint64_t i = down.first; i <= down.last; i++)
        for (uint64_t j = across.first; j <= across.last; j++)
            if ((i < down.last || j < across.last) && holds_cell(world, i, j, cell))
                return (mc_position){i, j};
    return (mc_position){down.last, across.last};
}

mc_position mc_cell_at_door(const mc_world *world, mc_position place, unsigned side)
{
    /* A border belongs to the tile below it or on its right. */
    bool is_own = side == MC_NORTH || side == MC_WEST;
    mc_position owner = is_own ? place : mc_beside(place, side);
    uint8_t line[MC_BOX_COLS];
    int row, col;
    if (side == MC_NORTH || side == MC_SOUTH)
        row = line[col = top_border(world, owner.row, owner.col, MC_ZONE, line)];
    else
        col = line[row = left_border(world, owner.row, owner.col, MC_BOX_MARGIN, line)];
    mc_position cell = {owner.row * MC_TILE + (uint64_t)row - MC_ZONE,
                        owner.col * MC_TILE + (uint64_t)col - MC_BOX_MARGIN};
    return is_own ? cell : mc_beside(cell, mc_opposite(side));
}

static void save_tile(const mc_job *job, const mc_world *world, const tile *t, const mc_lane *lane,
                      const mc_patch *patch)
{
    /* The box's corner in the patch. It wraps below zero at the world's edge. */
    size_t row = (size_t)((int64_t)t->i * MC_TILE - MC_ZONE - patch->top);
    size_t col = (size_t)((int64_t)t->j * MC_TILE - MC_BOX_MARGIN - patch->left);
    const mc_passages *passages = &patch->passages;
    MC_ON(job->cpu, mc_save_lane)(
        lane->board + t->top * MC_LANE_STRIDE + t->left, (size_t)(t->bottom - t->top),
        (size_t)(t->right - t->left),
        mc_strip_at(passages, row + (size_t)t->top, col + (size_t)t->left), passages->stride);
    if (t->i && mc_tiles_are_joined(job, world, t->i, t->j, true))
        mc_open(passages, row + t->shape.tops[t->door_col] - 1, col + (size_t)t->door_col, true);
    if (t->j && mc_tiles_are_joined(job, world, t->i, t->j, false))
        mc_open(passages, row + (size_t)t->door_row, col + t->shape.lefts[t->door_row] - 1, false);
}

/* Roughly proportional to its cells. */
static uint32_t size_of(const mc_tile_shape *shape)
{
    uint32_t height = 0, width = 0;
    for (int col = MC_BOX_MARGIN - MC_ZONE / 2; col < MC_BOX_COLS - MC_ZONE / 2; col++)
        height += (uint32_t)(shape->bottoms[col] - shape->tops[col]);
    for (int row = MC_ZONE / 2; row < MC_BOX_ROWS - MC_ZONE / 2; row++)
        width += (uint32_t)(shape->rights[row] - shape->lefts[row]);
    return height * width;
}

/* Four walks last as long as the longest, so tiles of like size go together, the largest first. */
static void sort_by_size(const tile *tiles, size_t count, const tile **sorted)
{
    for (size_t k = 0, place; k < count; k++) {
        for (place = k; place > 0 && sorted[place - 1]->size < tiles[k].size; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = &tiles[k];
    }
}

static void carve_group(const mc_job *job, const mc_world *world, const tile **tiles, size_t count,
                        mc_tile_scratch *scratch, const mc_patch *patch)
{
    mc_lane lanes[MC_LANES];
    for (size_t k = 0; k < count; k++) {
        lanes[k] = mc_lane_in(scratch->lanes[k], MC_BOX_ROWS, MC_BOX_COLS);
        prepare_walk(job, world, tiles[k], &lanes[k]);
    }
    mc_walk_lanes(job, lanes, count);
    for (size_t k = 0; k < count; k++)
        save_tile(job, world, tiles[k], &lanes[k], patch);
}

bool mc_carve_tiles(mc_job *job, const mc_world *world, uint64_t i, uint64_t first, uint64_t last,
                    mc_tile_scratch *scratch, const mc_patch *patch)
{
    enum { AT_ONCE = 8 * MC_LANES };
    tile tiles[AT_ONCE];
    const tile *sorted[AT_ONCE];
    for (uint64_t j = first; j <= last; j += AT_ONCE) {
        size_t count = (size_t)MC_MIN(last - j + 1, (uint64_t)AT_ONCE);
        for (size_t k = 0; k < count; k++) {
            outline(world, i, j + k, &tiles[k]);
            tiles[k].size = size_of(&tiles[k].shape);
        }
        sort_by_size(tiles, count, sorted);
        for (size_t k = 0; k < count; k += MC_LANES) {
            carve_group(job, world, sorted + k, MC_MIN(count - k, (size_t)MC_LANES), scratch,
                        patch);
            if (!mc_poll_after(job, MC_TILE * MC_TILE))
                return false;
        }
    }
    return true;
}

/* The tiles on a shelf are listed first and carved afterwards, so that four walk together and
 * threads can share the work. Each has a number, under which a table has its slot. */
#include "patch.h"

enum {
    NUMBERS = MC_KINDS_OF_PIECE * MC_PIECES_OF_A_KIND,
    /* The inside and the four edges have all their pieces, and each corner has one. */
    MOST_PIECES = 5 * MC_PIECES_OF_A_KIND + 4,
    MOST_TILES = 64,
    NUMBERED_SIDE = 64, /* the numbers of "tiled" repeat this far apart */
    TILES_PER_TASK = 8 * MC_LANES
};

_Static_assert(NUMBERED_SIDE *NUMBERED_SIDE <= NUMBERS, "every number has its place");

typedef struct {
    mc_position place; /* for a piece, the first where it was needed */
    mc_tile_door top_door, left_door;
    uint32_t top, bottom; /* the rows of its box that are inside the world */
    mc_strip strips[];
} kept_tile;

struct mc_shelf {
    mc_world world;
    size_t capacity, tile_size, listed, carved;
    uint16_t slots[NUMBERS]; /* counted from 1, and 0 for none */
    uint16_t listed_of_kind[MC_KINDS_OF_PIECE];
    uint64_t tiles[];
};

static size_t capacity_for(const mc_world *world, uint64_t tiles)
{
    return (size_t)MC_MIN(tiles, (uint64_t)(world->is_jigsaw ? MOST_PIECES : MOST_TILES));
}

static size_t tile_size(const mc_world *world)
{
    return sizeof(kept_tile) +
           (size_t)mc_strips_needed(world->box_rows, world->box_cols) * sizeof(mc_strip);
}

size_t mc_shelf_size(const mc_world *world, uint64_t tiles)
{
    return sizeof(mc_shelf) + capacity_for(world, tiles) * tile_size(world);
}

mc_shelf *mc_shelf_in(void *memory, const mc_world *world, uint64_t tiles)
{
    mc_shelf *shelf = memory;
    shelf->world = *world;
    shelf->capacity = capacity_for(world, tiles);
    shelf->tile_size = tile_size(world);
    return shelf;
}

const mc_world *mc_world_on(const mc_shelf *shelf)
{
    return &shelf->world;
}

static kept_tile *tile_in_slot(const mc_shelf *shelf, size_t slot)
{
    return (kept_tile *)((uint8_t *)shelf->tiles + (slot - 1) * shelf->tile_size);
}

static mc_passages box_of(const mc_world *world, kept_tile *tile)
{
    return mc_passages_in(tile->strips, world->box_rows, world->box_cols);
}

/* For the tiles from `first` to the end of its group's row, or to column `end`. Returns how many.
 */
static size_t number_tiles(const mc_world *world, mc_position first, uint64_t end,
                           uint16_t numbers[MC_GROUP_SIDE])
{
    size_t count = (size_t)MC_MIN(end - first.col, MC_GROUP_SIDE - first.col % MC_GROUP_SIDE);
    if (world->is_jigsaw)
        mc_number_pieces(world, first, count, numbers);
    for (size_t k = 0; !world->is_jigsaw && k < count; k++)
        numbers[k] =
            (uint16_t)(first.row % NUMBERED_SIDE * NUMBERED_SIDE + (first.col + k) % NUMBERED_SIDE);
    return count;
}

/* ---- Stocking ---- */

/* False if the shelf is full. */
static bool list_tile(mc_shelf *shelf, mc_position place, size_t number)
{
    size_t slot = shelf->slots[number];
    if (slot && (shelf->world.is_jigsaw || mc_is_same(tile_in_slot(shelf, slot)->place, place)))
        return true;
    if (shelf->listed == shelf->capacity)
        return false;
    shelf->slots[number] = (uint16_t)++shelf->listed;
    shelf->listed_of_kind[number / MC_PIECES_OF_A_KIND] += shelf->world.is_jigsaw;
    tile_in_slot(shelf, shelf->listed)->place = place;
    return true;
}

static bool list_tiles(mc_job *job, mc_shelf *shelf, mc_rect tiles, bool *is_full)
{
    uint64_t end = tiles.left + tiles.cols;
    for (mc_position at = {tiles.top, tiles.left}; at.row < tiles.top + tiles.rows; at.row++) {
        for (at.col = tiles.left; at.col < end;) {
            uint16_t numbers[MC_GROUP_SIDE];
            size_t count = number_tiles(&shelf->world, at, end, numbers);
            for (size_t k = 0; k < count; k++, at.col++)
                if ((*is_full = !list_tile(shelf, at, numbers[k])))
                    return true;
            /* The rest of the row, but for its last piece, is of a kind that is complete. */
            if (shelf->listed_of_kind[numbers[count - 1] / MC_PIECES_OF_A_KIND] ==
                    MC_PIECES_OF_A_KIND &&
                at.col > 1)
                at.col = MC_MAX(at.col, end - 1);
            if (!mc_poll_after(job, 16))
                return false;
        }
    }
    return true;
}

static bool carve_some(mc_job *job, const void *context, void *scratch, size_t task)
{
    const mc_shelf *shelf = context;
    const mc_world *world = &shelf->world;
    size_t first = shelf->carved + task * TILES_PER_TASK;
    size_t end = MC_MIN(first + TILES_PER_TASK, shelf->listed);
    for (size_t count; (count = MC_MIN(end - first, (size_t)MC_LANES)) > 0; first += count) {
        mc_tile outlines[MC_LANES];
        const mc_tile *tiles[MC_LANES];
        mc_lane lanes[MC_LANES];
        for (size_t k = 0; k < count; k++) {
            mc_outline_tile(world, tile_in_slot(shelf, first + k + 1)->place, &outlines[k]);
            tiles[k] = &outlines[k];
        }
        mc_walk_tiles(job, world, tiles, count, scratch, lanes);
        for (size_t k = 0; k < count; k++) {
            const mc_tile *tile = tiles[k];
            kept_tile *kept = memset(tile_in_slot(shelf, first + k + 1), 0, shelf->tile_size);
            *kept =
                (kept_tile){tile->place, tile->top_door, tile->left_door, tile->top, tile->bottom};
            mc_passages box = box_of(world, kept);
            if (!mc_save_tile(job, world, tile, &lanes[k], &box))
                return false;
        }
    }
    return true;
}

bool mc_stock_shelf(mc_job *job, mc_shelf *shelf, mc_rect tiles)
{
    for (bool is_full = true; is_full;) {
        if (!list_tiles(job, shelf, tiles, &is_full))
            return false;
        if (is_full) {
            MC_ASSERT(!shelf->world.is_jigsaw && tiles.rows * tiles.cols <= shelf->capacity);
            memset(shelf->slots, 0, sizeof shelf->slots);
            shelf->listed = shelf->carved = 0;
        }
    }
    mc_tasks tasks = {MC_CEIL_DIV(shelf->listed - shelf->carved, TILES_PER_TASK), carve_some, shelf,
                      mc_walking_size(&shelf->world)};
    if (tasks.count && !mc_run_tasks(job, &tasks))
        return false;
    shelf->carved = shelf->listed;
    return true;
}

/* ---- Using what is in stock ---- */

bool mc_look_up_passage(mc_job *job, mc_shelf *shelf, mc_position cell, bool south, bool *is_open)
{
    const mc_world *world = &shelf->world;
    mc_rect tiles = mc_tiles_under(world, (mc_rect){2 * cell.row, 2 * cell.col, 1, 1});
    if (!mc_stock_shelf(job, shelf, tiles))
        return false;
    *is_open = false;
    for (uint64_t k = 0; k < tiles.rows * tiles.cols && !*is_open; k++) {
        mc_position place = {tiles.top + k / tiles.cols, tiles.left + k % tiles.cols};
        uint16_t numbers[MC_GROUP_SIDE];
        number_tiles(world, place, place.col + 1, numbers);
        kept_tile *tile = tile_in_slot(shelf, shelf->slots[*numbers]);
        mc_passages box = box_of(world, tile);
        mc_position corner = mc_box_corner(world, place);
        size_t row = (size_t)(cell.row - corner.row), col = (size_t)(cell.col - corner.col);
        mc_tile_door door = south ? tile->top_door : tile->left_door;
        *is_open = mc_is_open(&box, row, col, south) ||
                   (row == door.row && col == door.col && mc_has_door(job, world, place, south));
    }
    return true;
}

/* Where a tile's box begins in a patch. Both numbers wrap below zero. */
static mc_position box_in(const mc_patch *patch, const mc_world *world, mc_position place)
{
    mc_position box = mc_box_corner(world, place);
    return (mc_position){box.row - patch->corner.row, box.col - patch->corner.col};
}

/* A box of "tiled" is whole strips. Only a window takes such tiles from a shelf, and its patch has
 * all their rows. */
static void stamp_tile(const mc_world *world, kept_tile *tile, mc_position box,
                       const mc_passages *to)
{
    mc_passages from = box_of(world, tile);
    for (size_t row = 0; row < from.rows; row++) {
        for (size_t col = 0; col < from.cols && box.col + col < to->cols; col += 64) {
            mc_strip own = *mc_strip_at(&from, row, col),
                     *strip = mc_strip_at(to, (size_t)box.row + row, (size_t)box.col + col);
            *strip = (mc_strip){strip->east | own.east, strip->south | own.south};
        }
    }
}

static void stamp_pieces(mc_cpu cpu, const mc_world *world, kept_tile *const *pieces, size_t count,
                         mc_position first, const mc_patch *patch)
{
    static const mc_strip no_piece[2 * MC_PIECE_SIDE];
    const mc_passages *to = &patch->passages;
    size_t skipped = first.col % MC_GROUP_SIDE, top = (*pieces)->top;
    mc_stamping stamping = {.rows = (*pieces)->bottom - top, .stride = to->stride};
    for (size_t k = 0; k < MC_GROUP_SIDE; k++)
        stamping.pieces[k] =
            k - skipped < count ? box_of(world, pieces[k - skipped]).strips + top : no_piece;
    /* The first piece of the maze has nothing in its margin. */
    stamping.first_strip = first.col ? (skipped + 1) / 2 : 1;
    stamping.end_strip = (skipped + count + 3) / 2;
    mc_position box = box_in(patch, world, first);
    stamping.strips =
        mc_strip_at(to, (size_t)box.row + top, (size_t)(box.col + (first.col ? 0 : world->margin)));
    MC_ON(cpu, mc_stamp_pieces)(&stamping);
}

MC_INLINE void open_door(const mc_patch *patch, mc_position box, mc_tile_door door, bool south,
                         bool is_open)
{
    mc_open_if(&patch->passages, (size_t)(box.row + door.row), (size_t)(box.col + door.col), south,
               is_open);
}

bool mc_stamp_tiles(mc_job *job, const mc_shelf *shelf, mc_rect tiles, const mc_patch *patch)
{
    const mc_world *world = &shelf->world;
    mc_last_group last = {.level = 0};
    for (uint64_t col = tiles.left, end = col + tiles.cols, count = 0; col < end; col += count) {
        mc_joints doors = mc_doors_of_group(job, world, (mc_position){tiles.top, col}, &last);
        for (uint64_t row = tiles.top; row < tiles.top + tiles.rows; row++) {
            uint16_t numbers[MC_GROUP_SIDE];
            count = number_tiles(world, (mc_position){row, col}, end, numbers);
            kept_tile *kept[MC_GROUP_SIDE] = {NULL};
            for (size_t k = 0; k < count; k++) {
                mc_position place = {row, col + k}, box = box_in(patch, world, place);
                kept_tile *tile = kept[k] = tile_in_slot(shelf, shelf->slots[numbers[k]]);
                unsigned bit = mc_place_in_group(place);
                open_door(patch, box, tile->top_door, true, doors.above >> bit & 1);
                open_door(patch, box, tile->left_door, false, doors.left >> bit & 1);
                if (!world->is_jigsaw)
                    stamp_tile(world, tile, box, &patch->passages);
            }
            if (world->is_jigsaw)
                stamp_pieces(job->cpu, world, kept, (size_t)count, (mc_position){row, col}, patch);
        }
        if (!mc_poll_after(job, MC_POLL_WORK / 16))
            return false;
    }
    return true;
}

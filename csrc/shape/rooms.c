/* Rooms: placing them, and opening them in a finished maze. */
#include "../analyze/analyze.h"
#include "shape.h"

/* ---- Where rooms go: checks the caller's rooms, or places random ones ---- */

enum { LARGEST_SIDE = 8, TRIES = 64 };

typedef struct {
    mc_job *job;
    const mc_plan *plan;
    mc_cells taken;
    mc_position obstacle;
} floor_plan;

/* MC_OK if the room fits; otherwise what is in its way at `obstacle`. */
static mc_status try_room(floor_plan *floor, mc_rect room)
{
    const mc_recipe *recipe = floor->plan->recipe;
    size_t width = (size_t)mc_squares_along(floor->plan->cols, recipe->border);
    for (size_t row = (size_t)room.top; row < room.top + room.rows; row++) {
        for (size_t col = (size_t)room.left; col < room.left + room.cols; col++) {
            floor->obstacle = (mc_position){row, col};
            if (recipe->mask && !recipe->mask[row * width + col])
                return MC_ROOM_MASKED;
            bool is_cell = row % 2 == recipe->border && col % 2 == recipe->border;
            if (is_cell && mc_has_cell(&floor->taken, row / 2, col / 2))
                return MC_ROOMS_OVERLAP;
            if (!mc_poll_after(floor->job, 1))
                return MC_STOPPED;
        }
    }
    return MC_OK;
}

/* The same for a random room, whose obstacle is of no interest. Most fail on another room. */
static mc_status try_random_room(floor_plan *floor, mc_rect room)
{
    size_t left = (size_t)room.left / 2, shift = left % 64;
    uint64_t cells = mc_low_bits(room.cols / 2 + 1), taken = 0;
    for (size_t row = (size_t)room.top / 2; row <= (room.top + room.rows - 1) / 2; row++) {
        const uint64_t *words = mc_word_at(&floor->taken, row, left);
        taken |= (words[0] >> shift | words[1] << 1 << (63 - shift)) & cells;
    }
    if (!mc_poll_after(floor->job, 4))
        return MC_STOPPED;
    return taken ? MC_ROOMS_OVERLAP : floor->plan->recipe->mask ? try_room(floor, room) : MC_OK;
}

static bool take(floor_plan *floor, mc_rect room)
{
    for (size_t row = (size_t)room.top; row < room.top + room.rows; row += 2) {
        for (size_t col = (size_t)room.left; col < room.left + room.cols; col += 2) {
            mc_add_cell(&floor->taken, row / 2, col / 2);
            if (!mc_poll_after(floor->job, 1))
                return false;
        }
    }
    return true;
}

static mc_rect room_of_cells(const mc_plan *plan, uint64_t top, uint64_t left, uint64_t rows,
                             uint64_t cols)
{
    bool border = plan->recipe->border;
    return (mc_rect){2 * top + border, 2 * left + border, 2 * rows - 1, 2 * cols - 1};
}

/* Tries random rooms, and then the smallest room at each corner from `*corner` on. */
static mc_status find_place(floor_plan *floor, mc_rng *rng, size_t largest, size_t *corner,
                            mc_rect *room)
{
    const mc_plan *plan = floor->plan;
    if (plan->rows < 2 || plan->cols < 2)
        return MC_ROOMS_UNPLACED;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        uint64_t rows = 2 + mc_below(rng, MC_MIN(largest, plan->rows) - 1);
        uint64_t cols = 2 + mc_below(rng, MC_MIN(largest, plan->cols) - 1);
        uint64_t top = mc_below(rng, plan->rows - rows + 1);
        uint64_t left = mc_below(rng, plan->cols - cols + 1);
        mc_status status =
            try_random_room(floor, *room = room_of_cells(plan, top, left, rows, cols));
        if (status == MC_OK || status == MC_STOPPED)
            return status;
    }
    for (size_t across = plan->cols - 1; *corner < (plan->rows - 1) * across; ++*corner) {
        *room = room_of_cells(plan, *corner / across, *corner % across, 2, 2);
        mc_status status = try_random_room(floor, *room);
        if (status == MC_OK || status == MC_STOPPED)
            return status;
    }
    return MC_ROOMS_UNPLACED;
}

bool mc_place_rooms(mc_job *job, const mc_plan *plan, mc_rooms *rooms, mc_outcome *outcome)
{
    const mc_recipe *recipe = plan->recipe;
    size_t cells = plan->rows * plan->cols, largest = LARGEST_SIDE, corner = 0;
    /* Rooms cannot outnumber the cells, so the one after that fails. */
    uint64_t capacity = MC_MIN(recipe->room_count, (uint64_t)cells + 1);
    floor_plan floor = {.job = job, .plan = plan};
    if (!(rooms->rects = mc_alloc(job, capacity, sizeof *rooms->rects)) ||
        !mc_cells_new(job, &floor.taken, plan->rows, plan->cols))
        return false;
    rooms->cells = floor.taken;
    while (largest > 2 && recipe->room_count > cells / (2 * largest * largest))
        largest--;

    mc_rng rng = mc_stream(plan->key, MC_FOR_ROOMS);
    for (; rooms->count < recipe->room_count; rooms->count++) {
        mc_rect *room = &rooms->rects[rooms->count];
        mc_status status = recipe->rooms ? try_room(&floor, *room = recipe->rooms[rooms->count])
                                         : find_place(&floor, &rng, largest, &corner, room);
        if (status != MC_OK) {
            outcome->count = rooms->count;
            outcome->where[0] = floor.obstacle;
            return mc_fail(job, status);
        }
        if (!take(&floor, *room))
            return false;
    }
    return true;
}

/* ---- Opens rooms in a finished maze, so this works after any algorithm.
 *
 * Making a room one node closes loops, and each of them passes through a door. So every passage
 * away from the rooms stays, and the doors are taken in a random order as in Kruskal's algorithm.
 */

/* Opens or closes all the passages between a room's cells. */
static bool set_inside(mc_job *job, const mc_plan *plan, mc_rect room, bool is_open)
{
    size_t top = (size_t)room.top / 2, bottom = top + (size_t)room.rows / 2;
    size_t left = (size_t)room.left / 2, right = left + (size_t)room.cols / 2;
    for (size_t row = top; row <= bottom; row++) {
        for (size_t col = left / 64 * 64; col <= right; col += 64) {
            uint64_t from_left = ~mc_low_bits(left > col ? left - col : 0);
            uint64_t east = from_left & mc_low_bits(right - col);
            uint64_t south = row < bottom ? from_left & mc_low_bits(right + 1 - col) : 0;
            mc_strip *strip = mc_strip_at(&plan->passages, row, col);
            strip->east = is_open ? strip->east | east : strip->east & ~east;
            strip->south = is_open ? strip->south | south : strip->south & ~south;
            if (!mc_poll_after(job, 1))
                return false;
        }
    }
    return true;
}

static bool set_insides(mc_job *job, const mc_plan *plan, const mc_rooms *rooms, bool is_open)
{
    for (size_t i = 0; i < rooms->count; i++)
        if (!set_inside(job, plan, rooms->rects[i], is_open))
            return false;
    return true;
}

/* Closes each passage that has a cell in a room, and lists them in order: as 2 * the cell, plus 1
 * if it leads south. The rooms' insides are closed by now, so these are the doors. */
static bool close_doors(mc_job *job, const mc_plan *plan, const mc_cells *in_room, size_t *doors,
                        size_t *count)
{
    for (size_t row = 0; row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col += 64) {
            const uint64_t *cells = mc_word_at(in_room, row, col);
            mc_strip *strip = mc_strip_at(&plan->passages, row, col);
            uint64_t east = strip->east & (cells[0] | cells[0] >> 1 | cells[1] << 63);
            uint64_t south = strip->south & (cells[0] | cells[in_room->stride]);
            *strip = (mc_strip){strip->east ^ east, strip->south ^ south};
            for (uint64_t rest = east | south; rest; rest &= rest - 1) {
                size_t bit = mc_lowest_one(rest), cell = row * plan->cols + col + bit;
                if (east >> bit & 1)
                    doors[(*count)++] = 2 * cell;
                if (south >> bit & 1)
                    doors[(*count)++] = 2 * cell + 1;
            }
            if (!mc_poll_after(job, 8))
                return false;
        }
    }
    return true;
}

/* Keeps the doors that join two regions, at the start of the list. */
static bool choose_doors(mc_job *job, const mc_plan *plan, size_t *doors, size_t *count)
{
    mc_regions regions;
    if (!mc_find_regions(job, &plan->passages, &regions))
        return false;
    mc_rng rng = mc_stream(plan->key, MC_FOR_ROOM_DOORS);
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        size_t door = doors[kept] = mc_deal(&rng, doors, i, *count), south = door % 2;
        size_t row = door / 2 / plan->cols, col = door / 2 % plan->cols;
        kept += mc_unite(regions.parents, mc_run_at(&regions, row, col),
                         mc_run_at(&regions, row + south, col + !south));
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    *count = kept;
    return true;
}

bool mc_open_rooms(mc_job *job, const mc_plan *plan, const mc_rooms *rooms)
{
    uint64_t most_doors = 0;
    for (size_t i = 0; i < rooms->count; i++)
        most_doors += rooms->rects[i].rows + rooms->rects[i].cols + 2; /* the cells round it */
    const mc_allocation *mark = job->allocations;
    size_t count = 0, *doors = mc_alloc(job, most_doors, sizeof *doors);
    if (!doors || !set_insides(job, plan, rooms, false) ||
        !close_doors(job, plan, &rooms->cells, doors, &count) ||
        !set_insides(job, plan, rooms, true) || !choose_doors(job, plan, doors, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        mc_open(&plan->passages, doors[i] / 2 / plan->cols, doors[i] / 2 % plan->cols,
                doors[i] % 2);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    mc_rewind(job, mark);
    return true;
}

bool mc_render_rooms(mc_job *job, const mc_rooms *rooms, const mc_canvas *canvas)
{
    for (size_t i = 0; i < rooms->count; i++) {
        mc_rect room = rooms->rects[i];
        for (size_t row = (size_t)room.top + 1; row < room.top + room.rows; row += 2) {
            for (size_t col = (size_t)room.left + 1; col < room.left + room.cols; col += 2) {
                mc_set_square(canvas, row, col, false);
                if (!mc_poll_after(job, 1))
                    return false;
            }
        }
    }
    return true;
}

/* Opens rooms in a finished maze, so this works after any algorithm.
 *
 * Making a room one node closes loops, and each of them passes through a door. So every passage
 * away from the rooms stays, and the doors are taken in a random order as in Kruskal's algorithm.
 */
#include "shape.h"

typedef struct {
    const mc_plan *plan;
    size_t *links; /* 0 for the root of a set, else 1 + the parent */
    uint8_t *in_room;
    size_t *doors; /* 2 * the cell, + 1 if south */
    size_t door_count;
} layout;

static size_t root_of(size_t *links, size_t cell)
{
    while (links[cell]) {
        if (links[links[cell] - 1])
            links[cell] = links[links[cell] - 1];
        cell = links[cell] - 1;
    }
    return cell;
}

/* False if they were one set already. */
static bool unite(size_t *links, size_t a, size_t b)
{
    a = root_of(links, a);
    b = root_of(links, b);
    if (a != b)
        links[MC_MAX(a, b)] = MC_MIN(a, b) + 1;
    return a != b;
}

static bool clear_room(mc_job *job, const layout *maze, mc_rect room)
{
    const mc_plan *plan = maze->plan;
    size_t top = (size_t)room.top / 2, bottom = top + (size_t)room.rows / 2;
    size_t left = (size_t)room.left / 2, right = left + (size_t)room.cols / 2;
    for (size_t row = top; row <= bottom; row++) {
        for (size_t col = left; col <= right; col++) {
            maze->in_room[row * plan->cols + col] = 1;
            unite(maze->links, top * plan->cols + left, row * plan->cols + col);
            mc_open_if(&plan->passages, row, col, false, col < right);
            mc_open_if(&plan->passages, row, col, true, row < bottom);
            if (!mc_tick(job, 1))
                return false;
        }
    }
    return true;
}

/* Joins the corridors and lists the doors. A room's cells are joined to nothing else yet. */
static bool sort_passages(mc_job *job, layout *maze)
{
    const mc_plan *plan = maze->plan;
    for (size_t row = 0, cell = 0; row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col++, cell++) {
            for (size_t south = 0; south < 2; south++) {
                size_t other = cell + (south ? plan->cols : 1);
                if (!mc_is_open(&plan->passages, row, col, south))
                    continue;
                if (!maze->in_room[cell] && !maze->in_room[other])
                    unite(maze->links, cell, other);
                else if (root_of(maze->links, cell) != root_of(maze->links, other))
                    maze->doors[maze->door_count++] = 2 * cell + south;
            }
            if (!mc_pulse(job, cell))
                return false;
        }
    }
    return true;
}

bool mc_open_rooms(mc_job *job, const mc_plan *plan, const mc_rooms *rooms)
{
    size_t cells = plan->rows * plan->cols;
    uint64_t most_doors = 0;
    for (size_t i = 0; i < rooms->count; i++)
        most_doors += rooms->rects[i].rows + rooms->rects[i].cols + 2;
    const mc_block *mark = job->blocks;
    layout maze = {.plan = plan};
    if (!(maze.links = mc_alloc(job, cells, sizeof *maze.links)) ||
        !(maze.in_room = mc_alloc(job, cells, 1)) ||
        !(maze.doors = mc_alloc(job, most_doors, sizeof *maze.doors)))
        return false;
    for (size_t i = 0; i < rooms->count; i++)
        if (!clear_room(job, &maze, rooms->rects[i]))
            return false;
    if (!sort_passages(job, &maze))
        return false;

    mc_rng rng = mc_stream(plan->key, MC_FOR_ROOM_DOORS);
    for (size_t i = 0; i < maze.door_count; i++) {
        size_t door = mc_deal(&rng, maze.doors, i, maze.door_count), cell = door / 2;
        if (!unite(maze.links, cell, cell + (door % 2 ? plan->cols : 1)))
            mc_close(&plan->passages, cell / plan->cols, cell % plan->cols, door % 2);
        if (!mc_pulse(job, i))
            return false;
    }
    mc_rewind(job, mark);
    return true;
}

bool mc_draw_rooms(mc_job *job, const mc_rooms *rooms, const mc_canvas *canvas)
{
    for (size_t i = 0; i < rooms->count; i++) {
        mc_rect room = rooms->rects[i];
        for (size_t row = (size_t)room.top + 1; row < room.top + room.rows; row += 2) {
            for (size_t col = (size_t)room.left + 1; col < room.left + room.cols; col += 2) {
                mc_set_square(canvas, row, col, false);
                if (!mc_tick(job, 1))
                    return false;
            }
        }
    }
    return true;
}

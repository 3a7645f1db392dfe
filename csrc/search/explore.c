/* The three searches differ only in which waiting square they take next.
 *
 * A* needs no heap. With the Manhattan distance, a step toward the goal keeps a square's estimate
 * and any other step adds 2. So the waiting squares have at most two estimates, and a stack each.
 */
#include "search.h"

#include "flood.h"

/* A square's byte. Once it is visited, it is VISITED plus the direction of the step into it. */
enum { UNSEEN, WALL, VISITED };

typedef struct {
    int32_t row, col;
    uint8_t way;
} arrival;

typedef struct {
    arrival *items;
    size_t first, end;
} waiting_list;

typedef struct {
    uint8_t *squares; /* with wall all round them */
    size_t stride;
    mc_method method;
    mc_position goal;
    waiting_list now, later;
    int32_t *visits;
    size_t visit_count;
} explorer;

static uint8_t *square_at(const explorer *e, mc_position at)
{
    return e->squares + (ptrdiff_t)(at.row * e->stride + at.col);
}

static bool copy_squares(mc_job *job, const mc_grid *grid, explorer *e, size_t *open_count)
{
    size_t rows = (size_t)grid->rows, cols = (size_t)grid->cols, stride = e->stride = cols + 1;
    uint8_t *memory = mc_alloc(job, rows + 2, stride);
    if (!memory || !mc_fill(job, memory, WALL, (rows + 2) * stride))
        return false;
    e->squares = memory + stride;
    for (size_t row = 0; row < rows; row++) {
        for (size_t left = 0; left < cols; left += MC_POLL_WORK) {
            size_t count = MC_MIN(cols - left, (size_t)MC_POLL_WORK), walls = 0;
            uint8_t *copy = e->squares + row * stride + left, all_bits = 0;
            memcpy(copy, grid->squares + row * cols + left, count);
            for (size_t i = 0; i < count; i++) {
                walls += copy[i];
                all_bits |= copy[i];
            }
            *open_count += count - walls;
            if (all_bits > WALL)
                return mc_fail(job, MC_BAD_SQUARE);
            if (!mc_poll_after(job, count))
                return false;
        }
    }
    return true;
}

static bool leads_toward(mc_position at, unsigned way, mc_position goal)
{
    return way == MC_NORTH   ? goal.row < at.row
           : way == MC_EAST  ? goal.col > at.col
           : way == MC_SOUTH ? goal.row > at.row
                             : goal.col < at.col;
}

/* A stack gets the directions backward, so that north is taken first from either kind of list. */
static void add_neighbours(explorer *e, mc_position at)
{
    for (unsigned i = 0; i < 4; i++) {
        unsigned way = e->method == MC_BREADTH_FIRST ? i : 3 - i;
        mc_position next = mc_beside(at, way);
        if (*square_at(e, next) != UNSEEN)
            continue;
        bool is_detour = e->method == MC_A_STAR && !leads_toward(at, way, e->goal);
        waiting_list *list = is_detour ? &e->later : &e->now;
        list->items[list->end++] = (arrival){(int32_t)next.row, (int32_t)next.col, (uint8_t)way};
    }
}

static bool take_next(explorer *e, arrival *next)
{
    if (e->now.first == e->now.end) {
        waiting_list emptied = e->now;
        e->now = e->later;
        e->later = emptied;
    }
    if (e->now.first == e->now.end)
        return false;
    *next = e->now.items[e->method == MC_BREADTH_FIRST ? e->now.first++ : --e->now.end];
    return true;
}

static bool visit_until_goal(mc_job *job, explorer *e, mc_position start)
{
    arrival next = {(int32_t)start.row, (int32_t)start.col, MC_NO_DIRECTION};
    do {
        mc_position at = {(uint64_t)next.row, (uint64_t)next.col};
        bool is_new = *square_at(e, at) == UNSEEN;
        if (is_new) {
            *square_at(e, at) = (uint8_t)(VISITED + next.way);
            e->visits[2 * e->visit_count] = next.row;
            e->visits[2 * e->visit_count++ + 1] = next.col;
            if (mc_is_same(at, e->goal))
                return true;
            add_neighbours(e, at);
        }
        if (!mc_add_progress(job, 1))
            return false;
    } while (take_next(e, &next));
    return true;
}

/* Goes back from the goal. It counts the squares, and writes them if the route has its memory. */
static bool retrace(mc_job *job, const explorer *e, mc_route *route)
{
    mc_position at = e->goal;
    for (size_t count = 1; mc_poll_in_loop(job, count); count++) {
        if (route->positions) {
            route->positions[2 * (route->length - count)] = (int32_t)at.row;
            route->positions[2 * (route->length - count) + 1] = (int32_t)at.col;
        }
        unsigned way = *square_at(e, at) - (unsigned)VISITED;
        if (way == MC_NO_DIRECTION) {
            route->length = count;
            return true;
        }
        at = mc_beside(at, mc_opposite(way));
    }
    return false;
}

bool mc_explore(mc_job *job, const mc_grid *grid, mc_method method, mc_pair ends, mc_route *order,
                mc_route *route)
{
    explorer e = {.method = method, .goal = ends.goal};
    size_t open_count = 0;
    *order = *route = (mc_route){NULL, 0};
    if (!copy_squares(job, grid, &e, &open_count))
        return false;
    if (*square_at(&e, ends.start) != UNSEEN || *square_at(&e, ends.goal) != UNSEEN)
        return mc_fail(job, MC_BAD_ARGUMENT);
    /* A square waits once for each open neighbour visited before it, so twice on average. */
    if (!(e.now.items = mc_alloc(job, open_count, 2 * sizeof(arrival))) ||
        (method == MC_A_STAR &&
         !(e.later.items = mc_alloc_sparse(job, open_count, 2 * sizeof(arrival)))) ||
        !(e.visits = mc_alloc(job, open_count, 2 * sizeof *e.visits)) ||
        !visit_until_goal(job, &e, ends.start))
        return false;
    order->length = e.visit_count;
    if (!mc_allocate_route(job, order) ||
        !mc_copy(job, order->positions, e.visits, 2 * e.visit_count * sizeof *e.visits))
        return false;
    return *square_at(&e, ends.goal) == UNSEEN ||
           (retrace(job, &e, route) && mc_allocate_route(job, route) && retrace(job, &e, route));
}

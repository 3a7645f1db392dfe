#include "journey.h"

_Static_assert(MC_MOST_TRAIL_SQUARES == 2 * MC_BOX_CELLS + 2, "cffi needs the number written out");

/* A journey whose tiles are being taken in order. */
typedef struct {
    mc_course course;
    uint64_t border;
    mc_rect tiles; /* those that matter */
} trip;

/* Each post is wall whatever the seed, and so is the border apart from its gaps. */
static bool may_be_open(const mc_world *world, mc_position square, bool has_gaps)
{
    return (has_gaps || !mc_is_in_border(world, square)) && !(square.row % 2 && square.col % 2);
}

static bool plan_trip(mc_job *job, const mc_journey *journey, trip *t)
{
    const mc_recipe *recipe = journey->recipe;
    mc_world world = mc_world_of(recipe);
    uint64_t border = recipe->border;
    mc_position start = {journey->start.row - border, journey->start.col - border};
    mc_position goal = {journey->goal.row - border, journey->goal.col - border};
    *t = (trip){
        {world, start, goal, journey->ties}, border, {0, 0, world.tiles_down, world.tiles_across}};
    return (may_be_open(&world, start, journey->has_gaps) &&
            may_be_open(&world, goal, journey->has_gaps)) ||
           mc_fail(job, MC_BAD_ARGUMENT);
}

static size_t scratch_size(const trip *t)
{
    return sizeof(mc_trail_scratch) + mc_walking_size(&t->course.world);
}

static void set_out(const mc_job *job, const trip *t, mc_tile_cursor *cursor)
{
    const mc_world *world = &t->course.world;
    mc_begin_legs(job, world, mc_tile_of_square(world, t->course.start),
                  mc_tile_of_square(world, t->course.goal), cursor);
}

/* In the grid's own squares, which count the border. */
static mc_position first_square(const trip *t, const mc_trail *trail)
{
    return (mc_position){trail->first.row + t->border, trail->first.col + t->border};
}

/* Past the goal, the trail has no ways. */
static bool next_trail(mc_job *job, const trip *t, mc_tile_cursor *cursor,
                       mc_trail_scratch *scratch, mc_trail *trail)
{
    mc_leg leg;
    *trail = (mc_trail){.ways = NULL};
    if (!mc_next_leg(job, &t->course.world, t->tiles, cursor, &leg))
        return true;
    mc_carve_legs(job, &t->course.world, &leg, 1, scratch);
    return mc_find_trail(job, &t->course, leg, 0, scratch, trail);
}

/* Only the first and the last trail of a route can be without a step. */
static bool next_trail_with_steps(mc_job *job, const trip *t, mc_tile_cursor *cursor,
                                  mc_trail_scratch *scratch, mc_trail *trail)
{
    bool is_found;
    do
        is_found = next_trail(job, t, cursor, scratch, trail);
    while (is_found && trail->ways && !trail->steps);
    return is_found;
}

static bool require_open_goal(mc_job *job, trip t, mc_trail_scratch *scratch)
{
    if (t.course.goal.row % 2 == 0 && t.course.goal.col % 2 == 0)
        return true;
    mc_tile_cursor cursor;
    mc_trail trail;
    t.course.start = t.course.goal;
    set_out(job, &t, &cursor);
    return next_trail(job, &t, &cursor, scratch, &trail);
}

bool mc_step_toward(mc_job *job, const mc_journey *journey, mc_position *next)
{
    trip t;
    mc_tile_cursor cursor;
    mc_trail trail;
    mc_trail_scratch *scratch;
    if (!plan_trip(job, journey, &t) || !(scratch = mc_alloc_sparse(job, 1, scratch_size(&t))) ||
        !require_open_goal(job, t, scratch))
        return false;
    set_out(job, &t, &cursor);
    if (!next_trail_with_steps(job, &t, &cursor, scratch, &trail))
        return false;
    *next = trail.steps ? mc_beside(journey->start, trail.ways[0]) : journey->goal;
    return true;
}

static void write_pair(mc_pairs out, size_t place, mc_position square)
{
    if (out.are_wide) {
        ((int64_t *)out.numbers)[2 * place] = (int64_t)square.row;
        ((int64_t *)out.numbers)[2 * place + 1] = (int64_t)square.col;
    } else {
        ((int32_t *)out.numbers)[2 * place] = (int32_t)square.row;
        ((int32_t *)out.numbers)[2 * place + 1] = (int32_t)square.col;
    }
}

/* Writes the square that each step leads to. */
static void write_steps(const trip *t, const mc_trail *trail, mc_pairs out, size_t first_place)
{
    mc_position square = first_square(t, trail);
    for (size_t i = 0; i < trail->steps; i++)
        write_pair(out, first_place + i, square = mc_beside(square, trail->ways[i]));
}

bool mc_travel_on(mc_job *job, const mc_journey *journey, mc_traveller *traveller, mc_pairs out,
                  size_t *count)
{
    trip t;
    mc_trail trail;
    mc_trail_scratch *scratch;
    if (!plan_trip(job, journey, &t) || !(scratch = mc_alloc_sparse(job, 1, scratch_size(&t))))
        return false;
    *count = 0;
    if (!traveller->has_begun) {
        set_out(job, &t, &traveller->cursor);
        write_pair(out, (*count)++, journey->start);
        traveller->has_begun = true;
    }
    if (!next_trail_with_steps(job, &t, &traveller->cursor, scratch, &trail))
        return false;
    write_steps(&t, &trail, out, *count);
    *count += trail.steps;
    return true;
}

/* Counts up to `most` legs, and lists them unless `legs` is NULL. */
static bool list_legs(mc_job *job, const trip *t, size_t most, mc_leg *legs, size_t *count)
{
    mc_tile_cursor cursor;
    mc_leg leg;
    set_out(job, t, &cursor);
    for (*count = 0; *count < most && mc_next_leg(job, &t->course.world, t->tiles, &cursor, &leg);
         ++*count) {
        if (legs)
            legs[*count] = leg;
        if (!mc_poll_after(job, 16))
            return false;
    }
    return true;
}

bool mc_count_tiles(mc_job *job, const mc_journey *journey, size_t most, size_t *tiles)
{
    trip t;
    return plan_trip(job, journey, &t) && list_legs(job, &t, most + 1, NULL, tiles);
}

/* Something to do with the trail in each tile, in any order and on any thread. */
typedef struct survey survey;
struct survey {
    trip trip;
    void (*take)(const survey *all, size_t leg_number, const mc_trail *trail);
    const mc_leg *legs;
    size_t leg_count;
    /* What each kind of `take` needs. */
    const mc_overview *view;
    uint64_t *steps_inside;
    const uint64_t *steps_until;
    uint8_t *ways;
};

static bool survey_some_legs(mc_job *job, const void *context, void *scratch, size_t task)
{
    const survey *all = context;
    size_t first = task * MC_LANES, count = MC_MIN(all->leg_count - first, (size_t)MC_LANES);
    mc_carve_legs(job, &all->trip.course.world, all->legs + first, count, scratch);
    for (size_t k = 0; k < count; k++) {
        mc_trail trail;
        if (!mc_find_trail(job, &all->trip.course, all->legs[first + k], k, scratch, &trail))
            return false;
        all->take(all, first + k, &trail);
    }
    return mc_add_progress(job, count);
}

static bool run_survey(mc_job *job, survey *all, size_t most_legs)
{
    mc_leg *legs = mc_alloc_sparse(job, most_legs, sizeof *legs);
    if (!legs || !list_legs(job, &all->trip, most_legs, legs, &all->leg_count))
        return false;
    all->legs = legs;
    mc_tasks tasks = {MC_CEIL_DIV(all->leg_count, MC_LANES), survey_some_legs, all,
                      scratch_size(&all->trip)};
    return !tasks.count || mc_run_tasks(job, &tasks);
}

/* A door is marked only with the tile before it, so no two threads write one byte. */
static void mark_trail(const survey *all, size_t leg_number, const mc_trail *trail)
{
    mc_position square = first_square(&all->trip, trail);
    if (all->legs[leg_number].side_in == MC_NO_DIRECTION)
        mc_mark_square(all->view, square);
    for (size_t i = 0; i < trail->steps; i++)
        mc_mark_square(all->view, square = mc_beside(square, trail->ways[i]));
}

/* The pixel of a square, which may be a little outside the picture. */
static void find_pixel(const mc_overview *view, mc_position square, double pixel[2])
{
    pixel[0] = ((double)(int64_t)(square.row - view->top) + 0.5) / (double)view->step;
    pixel[1] = ((double)(int64_t)(square.col - view->left) + 0.5) / (double)view->step;
}

static void draw_line(const mc_overview *view, mc_position from, mc_position to)
{
    double a[2], b[2];
    find_pixel(view, from, a);
    find_pixel(view, to, b);
    double down = b[0] - a[0], across = b[1] - a[1];
    size_t parts = 1 + (size_t)MC_MAX(MC_MAX(down, -down), MC_MAX(across, -across));
    for (size_t i = 0; i <= parts; i++) {
        double row = a[0] + down * (double)i / (double)parts,
               col = a[1] + across * (double)i / (double)parts;
        if (row >= 0 && col >= 0 && row < (double)view->rows && col < (double)view->cols)
            view->pixels[(size_t)row * view->cols + (size_t)col] = view->mark;
    }
}

/* Where a leg enters or leaves a tile: an end of the route, or the middle of one of the tile's
 * sides. */
static mc_position way_through(const trip *t, mc_position tile, unsigned side, mc_position end)
{
    const mc_world *world = &t->course.world;
    uint64_t row = (2 * tile.row + 1 + (side == MC_SOUTH) - (side == MC_NORTH)) * world->side;
    uint64_t col = (2 * tile.col + 1 + (side == MC_EAST) - (side == MC_WEST)) * world->side;
    mc_position middle = {MC_MIN(row, 2 * world->rows - 2), MC_MIN(col, 2 * world->cols - 2)};
    return side == MC_NO_DIRECTION ? end : middle;
}

/* Draws a line across each member of the finest level whose members are some pixels wide. */
static bool sketch(mc_job *job, const mc_journey *journey, const trip *t, const mc_overview *view)
{
    enum { LEAST_PIXELS = 3 };
    mc_tile_cursor cursor;
    set_out(job, t, &cursor);
    for (uint64_t step = view->step; step > 2 * t->course.world.side / LEAST_PIXELS;
         step /= MC_GROUP_SIDE)
        cursor.lowest_level++;
    for (mc_leg leg; mc_next_leg(job, &t->course.world, t->tiles, &cursor, &leg);) {
        draw_line(view, way_through(t, leg.first, leg.side_in, journey->start),
                  way_through(t, leg.last, leg.side_out, journey->goal));
        if (!mc_poll_after(job, 64))
            return false;
    }
    return true;
}

bool mc_mark_journey(mc_job *job, const mc_journey *journey, const mc_overview *view)
{
    survey all = {.take = mark_trail, .view = view};
    if (!plan_trip(job, journey, &all.trip))
        return false;
    const mc_world *world = &all.trip.course.world;
    uint64_t border = all.trip.border;
    uint64_t rows = MC_MIN(view->rows * view->step, 2 * world->rows + 1 - view->top);
    uint64_t cols = MC_MIN(view->cols * view->step, 2 * world->cols + 1 - view->left);
    all.trip.tiles =
        mc_tiles_under(world, (mc_rect){view->top - border, view->left - border, rows, cols});
    if (view->step > MC_COARSEST_EXACT_STEP)
        return sketch(job, journey, &all.trip, view);
    if (view->step > 1) /* two tiles may share a pixel */
        job->threads = 1;
    return run_survey(job, &all, (size_t)(all.trip.tiles.rows * all.trip.tiles.cols));
}

static void measure_trail(const survey *all, size_t leg_number, const mc_trail *trail)
{
    all->steps_inside[leg_number] = trail->steps;
}

bool mc_measure_journey(mc_job *job, const mc_journey *journey, size_t tiles, uint64_t *steps)
{
    survey all = {.take = measure_trail, .steps_inside = steps};
    if (!plan_trip(job, journey, &all.trip) || !run_survey(job, &all, tiles))
        return false;
    for (size_t i = 1; i < tiles; i++)
        steps[i] += steps[i - 1];
    return true;
}

static void list_trail(const survey *all, size_t leg_number, const mc_trail *trail)
{
    size_t steps_before = (size_t)(all->steps_until[leg_number] - trail->steps);
    memcpy(all->ways + steps_before, trail->ways, trail->steps);
}

bool mc_list_journey(mc_job *job, const mc_journey *journey, size_t tiles, const uint64_t *steps,
                     uint8_t *ways)
{
    survey all = {.take = list_trail, .steps_until = steps, .ways = ways};
    return plan_trip(job, journey, &all.trip) && run_survey(job, &all, tiles);
}

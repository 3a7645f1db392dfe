/* Many mazes in one buffer, each optionally with its ends, distances and route. */
#include "../analyze/search.h"
#include "../kernels/kernels.h"
#include "lanes.h"
#include "maze.h"

enum { TASK_CELLS = 1 << 15 };

typedef struct {
    const mc_recipe *recipe;
    const mc_batch *batch;
    mc_canvas first;
    size_t area, mazes_a_task;
    size_t lane_size; /* 0 unless the mazes are plain, small and depth-first */
    mc_outcome *failure;
} batch_job;

/* One drawn maze, and which of its cells can be an end. */
typedef struct {
    mc_plan plan;
    mc_grid grid;
    const int32_t *distances; /* NULL until the goal is known */
} candidates;

/* A goal has a passage, and a start has a route to the goal. */
static bool qualifies(const candidates *maze, size_t cell)
{
    mc_position at = mc_square_of(&maze->plan, cell);
    size_t cols = (size_t)maze->grid.cols, offset = (size_t)(at.row * cols + at.col);
    if (maze->distances)
        return maze->distances[offset] > 0;
    const uint8_t *square = maze->grid.squares + offset;
    return (at.row > 0 && !*(square - cols)) || (at.col > 0 && !square[-1]) ||
           (at.row + 1 < maze->grid.rows && !square[cols]) || (at.col + 1 < cols && !square[1]);
}

/* Counts the cells that qualify, and finds the one with this rank if there is one. */
static bool survey(mc_job *job, const candidates *maze, size_t rank, size_t *count, size_t *found)
{
    *count = 0;
    for (size_t cell = 0; cell < maze->plan.rows * maze->plan.cols && *count <= rank; cell++) {
        if (qualifies(maze, cell) && (*count)++ == rank)
            *found = cell;
        if (!mc_pulse(job, cell))
            return false;
    }
    return true;
}

/* The last cell as goal and the first as start, or random ones. `cell` comes in as the goal. */
static bool choose_end(mc_job *job, const candidates *maze, mc_rng *rng, size_t *cell)
{
    bool is_start = maze->distances != NULL, masked = maze->plan.recipe->mask != NULL;
    size_t count = maze->plan.rows * maze->plan.cols - is_start;
    if (masked && !survey(job, maze, SIZE_MAX, &count, cell))
        return false;
    if (count == 0)
        return !masked || mc_fail(job, MC_NO_ENDS); /* one cell is both its corners */
    size_t rank = rng ? (size_t)mc_below(rng, count) : is_start ? 0 : count - 1;
    if (masked)
        return survey(job, maze, rank, &count, cell);
    *cell = rank + (is_start && rank >= *cell);
    return true;
}

/* Goes down the distances, by the same rule as mc_solve. They are in the caller's memory, so no
 * step is taken on trust. */
static bool mark_route(mc_job *job, const mc_grid *grid, const int32_t *distances, mc_position at,
                       uint8_t *route)
{
    size_t cols = (size_t)grid->cols, offset = (size_t)(at.row * cols + at.col);
    route[offset] = 1;
    for (int32_t left = distances[offset]; left-- > 0; route[offset] = 1) {
        if (at.row > 0 && distances[offset - cols] == left)
            at.row--;
        else if (at.col + 1 < cols && distances[offset + 1] == left)
            at.col++;
        else if (at.row + 1 < grid->rows && distances[offset + cols] == left)
            at.row++;
        else if (at.col > 0)
            at.col--;
        offset = (size_t)(at.row * cols + at.col);
        if (!mc_pulse(job, (size_t)left))
            return false;
    }
    return true;
}

static bool solve_maze(mc_job *job, const batch_job *all, const mc_recipe *recipe, size_t number,
                       mc_outcome *ends)
{
    const mc_batch *batch = all->batch;
    candidates maze = {
        .plan = {.recipe = recipe,
                 .rows = (size_t)recipe->cell_rows,
                 .cols = (size_t)recipe->cell_cols},
        .grid = {all->first.bytes + number * all->area, all->first.rows, all->first.cols}};
    int32_t *distances = batch->distances + number * all->area;
    bool on_cells = !recipe->entrances && batch->ends != MC_ENDS_FARTHEST;
    mc_rng stream = mc_stream(mc_maze_key(recipe), MC_FOR_ENDS);
    mc_rng *rng = batch->ends == MC_ENDS_RANDOM ? &stream : NULL;
    size_t cell = 0;

    if (on_cells) {
        if (!choose_end(job, &maze, rng, &cell))
            return false;
        ends->goal = mc_square_of(&maze.plan, cell);
    } else if (!recipe->entrances) {
        mc_pair pair;
        if (!mc_find_farthest_pair(job, &maze.grid, &pair))
            return false;
        ends->start = pair.start;
        ends->goal = pair.goal;
    }
    if (!mc_find_distances(job, &maze.grid, ends->goal, distances))
        return false;
    if (on_cells) {
        maze.distances = distances;
        if (!choose_end(job, &maze, rng, &cell))
            return false;
        ends->start = mc_square_of(&maze.plan, cell);
    }
    uint8_t *route = batch->routes + number * all->area;
    batch->steps[number] = distances[ends->start.row * maze.grid.cols + ends->start.col];
    return mc_fill(job, route, 0, all->area) &&
           mark_route(job, &maze.grid, distances, ends->start, route);
}

static void put_position(int32_t *pairs, size_t number, mc_position position)
{
    pairs[2 * number] = (int32_t)position.row;
    pairs[2 * number + 1] = (int32_t)position.col;
}

static mc_canvas canvas_of(const batch_job *all, size_t number)
{
    mc_canvas canvas = all->first;
    canvas.bytes += number * all->area;
    return canvas;
}

static void draw_in_lanes(const mc_job *job, const batch_job *all, uint8_t *scratch, size_t first,
                          size_t count)
{
    mc_recipe recipe = *all->recipe;
    size_t rows = (size_t)recipe.cell_rows, cols = (size_t)recipe.cell_cols;
    mc_plan plan = {.recipe = &recipe, .rows = rows, .cols = cols};
    mc_lane lanes[MC_LANES];
    for (size_t k = 0; k < count; k++) {
        recipe.index = all->recipe->index + first + k;
        plan.key = mc_maze_key(&recipe);
        lanes[k] = mc_lane_in(scratch + k * all->lane_size, rows, cols);
        mc_lay_out_rectangle(&lanes[k], rows, cols, mc_choose_origin(&plan, rows * cols),
                             mc_stream(plan.key, MC_FOR_CARVING));
    }
    mc_walk_lanes(job, lanes, count);

    mc_strip strips[(MC_LANE_ROWS + 1) * (MC_LANE_COLS / 64) + 1];
    mc_passages passages = mc_passages_in(strips, rows, cols);
    ptrdiff_t corner = recipe.border ? -1 : 0;
    for (size_t k = 0; k < count; k++) {
        mc_canvas canvas = canvas_of(all, first + k);
        memset(strips, 0, (size_t)mc_strips_needed(rows, cols) * sizeof *strips);
        job->kernels->save_lane(lanes[k].board, rows, cols, passages.strips, passages.stride);
        job->kernels->draw(&passages, corner, corner, &canvas);
    }
}

/* All that is left to do for one maze. */
static bool complete(mc_job *job, const batch_job *all, size_t number)
{
    const mc_batch *batch = all->batch;
    mc_recipe recipe = *all->recipe;
    recipe.index += number;
    mc_canvas canvas = canvas_of(all, number);
    const mc_block *mark = job->blocks;
    mc_outcome outcome = {.rooms = NULL};
    if (batch->rooms && !(outcome.rooms = mc_alloc(job, recipe.room_count, sizeof(mc_rect))))
        return false;

    if ((!all->lane_size && !mc_make_maze(job, &recipe, &canvas, &outcome)) ||
        (batch->ends && !solve_maze(job, all, &recipe, number, &outcome))) {
        if (job->failed_first && all->failure) {
            outcome.rooms = all->failure->rooms;
            *all->failure = outcome;
        }
        return false;
    }
    for (size_t i = 0; batch->rooms && i < recipe.room_count; i++) {
        mc_rect room = outcome.rooms[i];
        size_t place = 2 * (number * (size_t)recipe.room_count + i);
        put_position(batch->rooms, place, (mc_position){room.top, room.left});
        put_position(batch->rooms, place + 1, (mc_position){room.rows, room.cols});
    }
    mc_rewind(job, mark);
    if (batch->ends || recipe.entrances) {
        put_position(batch->starts, number, outcome.start);
        put_position(batch->goals, number, outcome.goal);
    }
    job->done++;
    return mc_tick(job, all->area / 4 + 1);
}

static bool make_some(mc_job *job, const void *context, void *scratch, size_t task)
{
    const batch_job *all = context;
    size_t first = task * all->mazes_a_task;
    size_t count = MC_MIN(all->mazes_a_task, (size_t)all->batch->count - first);
    for (size_t i = 0; i < count; i++) {
        if (all->lane_size && i % MC_LANES == 0)
            draw_in_lanes(job, all, scratch, first + i, MC_MIN(count - i, (size_t)MC_LANES));
        if (!complete(job, all, first + i))
            return false;
    }
    return true;
}

static mc_status plan_batch(batch_job *all, const mc_output *output)
{
    const mc_recipe *recipe = all->recipe;
    const mc_batch *batch = all->batch;
    mc_status status = mc_validate(recipe);
    if (status != MC_OK)
        return status;
    bool has_ends = batch->ends || recipe->entrances;
    if (output->packed || (unsigned)batch->ends > MC_ENDS_RANDOM ||
        (batch->count && batch->count - 1 > UINT64_MAX - recipe->index) ||
        (has_ends && !(batch->starts && batch->goals)) ||
        (batch->ends && !(batch->steps && batch->routes && batch->distances)))
        return MC_BAD_ARGUMENT;

    if (batch->ends == MC_ENDS_RANDOM && !recipe->entrances && recipe->cell_rows == 1 &&
        recipe->cell_cols == 1)
        return MC_NO_ENDS;

    uint64_t rows = mc_squares_along(recipe->cell_rows, recipe->border);
    uint64_t cols = mc_squares_along(recipe->cell_cols, recipe->border);
    size_t size;
    if (!mc_multiply_size(rows, cols, &all->area) ||
        !mc_multiply_size(all->area, batch->count, &size) ||
        ((has_ends || batch->rooms) && MC_MAX(rows, cols) > INT32_MAX))
        return MC_TOO_LARGE;
    all->first = (mc_canvas){output->bytes, (size_t)rows, (size_t)cols, (size_t)cols, false};
    all->mazes_a_task = MC_MAX(1, TASK_CELLS / (all->area / 4 + 64));
    if (mc_is_plain(recipe, mc_carve_dfs) && mc_fits_a_lane(recipe->cell_rows, recipe->cell_cols)) {
        all->lane_size = MC_LANE_SIZE((size_t)recipe->cell_rows, (size_t)recipe->cell_cols);
        all->mazes_a_task = MC_CEIL_DIV(all->mazes_a_task, MC_LANES) * MC_LANES;
    }
    return size > output->size ? MC_SHORT_BUFFER : MC_OK;
}

mc_status mc_generate_batch(const mc_recipe *recipe, const mc_batch *batch, const mc_output *output,
                            mc_outcome *outcome, const mc_control *control)
{
    batch_job all = {.recipe = recipe, .batch = batch, .failure = outcome};
    mc_status status = plan_batch(&all, output);
    if (status != MC_OK)
        return status;
    mc_tasks tasks = {MC_CEIL_DIV((size_t)batch->count, all.mazes_a_task), make_some, &all,
                      MC_LANES * all.lane_size};
    mc_call call;
    mc_job job;
    if (mc_job_begin(&job, &call, control, batch->count)) {
        job.muted = true;
        mc_run_tasks(&job, &tasks);
    }
    return mc_job_end(&job);
}

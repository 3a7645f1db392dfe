/* The entry points that look into a world without building it. */
#include "../shape/shape.h"
#include "../world/patch.h"
#include "api.h"
#include "binding.h"

static bool fits_within(uint64_t first, uint64_t length, uint64_t cells, bool border)
{
    uint64_t squares = mc_squares_along(cells, border);
    return length > 0 && first < squares && length <= squares - first;
}

mc_status mc_run_world_ends(const mc_recipe *recipe, const mc_recipe_extras *extras,
                            mc_outcome *outcome, const mc_control *control)
{
    mc_plan plan = {.recipe = recipe, .key = mc_maze_key(recipe)};
    RUN(1, mc_place_entrances(&job, &plan, extras->entrances, outcome));
}

static bool open_ends(const mc_position *ends, mc_position corner, const mc_canvas *canvas)
{
    for (int i = 0; ends && i < 2; i++) {
        uint64_t row = ends[i].row - corner.row, col = ends[i].col - corner.col;
        if (row < canvas->rows && col < canvas->cols)
            mc_set_square(canvas, (size_t)row, (size_t)col, false);
    }
    return true;
}

static mc_status fill_window(const mc_world *world, mc_shelf *shelf, const mc_position *ends,
                             const mc_rect *window, const mc_output *output,
                             const mc_control *control)
{
    if (!fits_within(window->top, window->rows, world->rows, world->border) ||
        !fits_within(window->left, window->cols, world->cols, world->border))
        return MC_BAD_ARGUMENT;
    mc_canvas canvas;
    mc_status status = mc_canvas_of(output, window->rows, window->cols, &canvas);
    if (status != MC_OK)
        return status;
    mc_position corner = {window->top, window->left};
    RUN(window->rows * window->cols / 4 + 1,
        mc_render_window(&job, world, shelf, corner, &canvas) && open_ends(ends, corner, &canvas));
}

mc_status mc_window(const mc_recipe *recipe, const mc_rect *window, const mc_output *output,
                    const mc_control *control)
{
    mc_recipe_extras none;
    mc_status status = mc_validate(recipe, NULL, &none);
    if (status != MC_OK || !mc_is_world(recipe))
        return status == MC_OK ? MC_BAD_ARGUMENT : status;
    mc_world world = mc_world_of(recipe);
    return fill_window(&world, NULL, NULL, window, output, control);
}

mc_shelf *mc_shelf_new(const mc_recipe *recipe, bool has_all_doors, size_t *size)
{
    mc_world world = mc_world_of(recipe);
    world.has_all_doors = has_all_doors;
    uint64_t tiles = MC_MIN(world.tiles_down, (uint64_t)UINT32_MAX) *
                     MC_MIN(world.tiles_across, (uint64_t)UINT32_MAX);
    void *memory = mc_zeroed_memory(*size = mc_shelf_size(&world, tiles));
    return memory ? mc_shelf_in(memory, &world, tiles) : NULL;
}

mc_status mc_run_window(mc_shelf *shelf, const mc_position *ends, const mc_rect *window,
                        const mc_output *output, const mc_control *control)
{
    return fill_window(mc_world_on(shelf), shelf, ends, window, output, control);
}

int mc_square_of_world(mc_shelf *shelf, uint64_t row, uint64_t col, mc_cpu cpu)
{
    const mc_world *world = mc_world_on(shelf);
    mc_position square = {row - world->border, col - world->border};
    bool is_open = square.row % 2 == 0 && square.col % 2 == 0;
    if (square.row % 2 == square.col % 2 || mc_is_in_border(world, square))
        return !is_open;
    mc_call call;
    mc_job job;
    if (mc_job_begin(&job, &call, &(mc_control){.cpu = cpu}, 1))
        mc_look_up_passage(&job, shelf, mc_cell_of_square(square), square.row % 2, &is_open);
    mc_status status = mc_job_end(&job);
    return status == MC_OK ? !is_open : -(int)status;
}

mc_status mc_run_step(const mc_journey *journey, mc_position *next, const mc_control *control)
{
    RUN(1, mc_step_toward(&job, journey, next));
}

mc_status mc_run_marking(const mc_journey *journey, const mc_overview *view,
                         const mc_control *control)
{
    /* The most tiles that can reach into the window. */
    uint64_t step = MC_MIN(view->step, (uint64_t)MC_COARSEST_EXACT_STEP);
    uint64_t side = 2 * mc_world_of(journey->recipe).side;
    uint64_t tiles = (view->rows * step / side + 3) * (view->cols * step / side + 3);
    RUN(tiles, mc_mark_journey(&job, journey, view));
}

mc_status mc_run_travelling(const mc_journey *journey, mc_traveller *traveller, mc_pairs out,
                            size_t *count, const mc_control *control)
{
    RUN(1, mc_travel_on(&job, journey, traveller, out, count));
}

mc_status mc_run_tile_count(const mc_journey *journey, size_t most, size_t *tiles,
                            const mc_control *control)
{
    RUN(1, mc_count_tiles(&job, journey, most, tiles));
}

mc_status mc_run_measuring(const mc_journey *journey, size_t tiles, uint64_t *steps,
                           const mc_control *control)
{
    RUN(tiles, mc_measure_journey(&job, journey, tiles, steps));
}

mc_status mc_run_listing(const mc_journey *journey, size_t tiles, const uint64_t *steps,
                         uint8_t *ways, const mc_control *control)
{
    RUN(tiles, mc_list_journey(&job, journey, tiles, steps, ways));
}

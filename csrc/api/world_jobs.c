/* The entry points that look into a "tiled" maze without building it. */
#include "../shape/shape.h"
#include "../world/tile.h"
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

mc_status mc_run_window(const mc_recipe *recipe, bool has_all_doors, const mc_position *ends,
                        const mc_rect *window, const mc_output *output, const mc_control *control)
{
    mc_canvas canvas;
    mc_recipe_extras none;
    mc_status status = mc_validate(recipe, NULL, &none);
    if (status != MC_OK)
        return status;
    if (!mc_is_plain(recipe, mc_carve_tiled) ||
        !fits_within(window->top, window->rows, recipe->cell_rows, recipe->border) ||
        !fits_within(window->left, window->cols, recipe->cell_cols, recipe->border))
        return MC_BAD_ARGUMENT;
    if ((status = mc_canvas_of(output, window->rows, window->cols, &canvas)) != MC_OK)
        return status;
    mc_position corner = {window->top, window->left};
    RUN(window->rows * window->cols / 4 + 1,
        mc_render_window(&job, recipe, has_all_doors, corner, &canvas) &&
            open_ends(ends, corner, &canvas));
}

mc_status mc_window(const mc_recipe *recipe, const mc_rect *window, const mc_output *output,
                    const mc_control *control)
{
    return mc_run_window(recipe, false, NULL, window, output, control);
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
    uint64_t tiles =
        (view->rows * step / (2 * MC_TILE) + 3) * (view->cols * step / (2 * MC_TILE) + 3);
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

/* The entry points that make one maze. */
#include "../shape/maze.h"
#include "recipe.h"
#include "run.h"

mc_status mc_generate_with(const mc_recipe *recipe, const mc_recipe_extras *given,
                           const mc_output *output, mc_outcome *outcome, const mc_control *control)
{
    mc_recipe_extras extras;
    mc_canvas padded, canvas;
    mc_status status = mc_validate(recipe, given, &extras);
    if (status == MC_OK)
        status = mc_canvas_of(output, extras.padded_rows, extras.padded_cols, &padded);
    if (status == MC_OK)
        status = mc_canvas_of(output, mc_squares_along(recipe->cell_rows, recipe->border),
                              mc_squares_along(recipe->cell_cols, recipe->border), &canvas);
    if (status != MC_OK)
        return status;
    mc_outcome unwanted = {.rooms = NULL};
    RUN(recipe->cell_rows * recipe->cell_cols, mc_make_maze(&job, recipe, extras.entrances, &canvas,
                                                            NULL, outcome ? outcome : &unwanted) &&
                                                   mc_pad_canvas(&job, &canvas, &padded));
}

mc_status mc_generate(const mc_recipe *recipe, const mc_output *output, mc_outcome *outcome,
                      const mc_control *control)
{
    return mc_generate_with(recipe, NULL, output, outcome, control);
}

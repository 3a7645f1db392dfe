/* The entry points that make many mazes. */
#include "../batch/dataset.h"
#include "../grid/passages.h"
#include "recipe.h"

static mc_status validate(const mc_recipe *recipe, const mc_recipe_extras *more,
                          const mc_batch *batch, const mc_output *output)
{
    bool has_ends = batch->ends || recipe->entrances;
    if (output->packed || (unsigned)batch->ends > MC_ENDS_FARTHEST_SHUFFLED ||
        (batch->count && batch->count - 1 > UINT64_MAX - recipe->index) ||
        (has_ends && !(batch->starts && batch->goals)) ||
        (batch->ends && !(batch->steps && batch->routes && batch->distances)))
        return MC_BAD_ARGUMENT;
    if (mc_lacks_two_cells(recipe, batch->ends))
        return MC_NO_ENDS;

    uint64_t rows = more->padded_rows, cols = more->padded_cols;
    size_t area, size;
    if (!mc_multiply_size(rows, cols, &area) || !mc_multiply_size(area, batch->count, &size) ||
        ((has_ends || batch->rooms) && MC_MAX(rows, cols) > INT32_MAX))
        return MC_TOO_LARGE;
    return size > output->size ? MC_SHORT_BUFFER : MC_OK;
}

static mc_dataset dataset_of(const mc_recipe *recipe, const mc_recipe_extras *more,
                             const mc_batch *batch, uint8_t *grids)
{
    mc_dataset dataset = {.recipe = recipe,
                          .seed = recipe->seed,
                          .first = recipe->index,
                          .count = batch->count,
                          .entrances = {more->entrances[0], more->entrances[1]},
                          .rows = mc_squares_along(recipe->cell_rows, recipe->border),
                          .cols = mc_squares_along(recipe->cell_cols, recipe->border),
                          .padded_rows = more->padded_rows,
                          .padded_cols = more->padded_cols,
                          .ends = batch->ends,
                          .fields = {grids, .rooms = batch->rooms}};
    if (batch->ends || recipe->entrances) {
        dataset.fields.starts = batch->starts;
        dataset.fields.goals = batch->goals;
    }
    if (batch->ends) {
        dataset.fields.steps = batch->steps;
        dataset.fields.routes = batch->routes;
        dataset.fields.distances = batch->distances;
    }
    return dataset;
}

mc_status mc_generate_batch_with(const mc_recipe *recipe, const mc_batch *batch,
                                 mc_batch_extras *extras, const mc_output *output,
                                 mc_outcome *outcome, const mc_control *control)
{
    mc_batch_extras known = {.size = 0};
    if (!mc_read_growing(&known, sizeof known, offsetof(mc_batch_extras, recipe), extras))
        return MC_BAD_ARGUMENT;
    extras->failed_maze = 0;
    mc_recipe_extras more;
    mc_status status = mc_validate(recipe, known.recipe, &more);
    if (status != MC_OK || (status = validate(recipe, &more, batch, output)) != MC_OK)
        return status;
    mc_dataset dataset = dataset_of(recipe, &more, batch, output->bytes);
    mc_call call;
    mc_job job;
    if (mc_job_begin(&job, &call, control, batch->count))
        mc_make_dataset(&job, &dataset);
    if (mc_is_fault_of_recipe(status = mc_job_end(&job))) {
        extras->failed_maze = dataset.made;
        if (outcome) {
            dataset.failure.rooms = outcome->rooms;
            *outcome = dataset.failure;
        }
    }
    return status;
}

mc_status mc_generate_batch(const mc_recipe *recipe, const mc_batch *batch, const mc_output *output,
                            mc_outcome *outcome, const mc_control *control)
{
    mc_batch_extras extras = {.size = sizeof extras};
    return mc_generate_batch_with(recipe, batch, &extras, output, outcome, control);
}

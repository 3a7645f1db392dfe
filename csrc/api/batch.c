/* The entry points that make many mazes. */
#include "../batch/dataset.h"
#include "../grid/passages.h"
#include "recipe.h"

static mc_status validate(const mc_recipe *recipe, const mc_batch *batch, const mc_output *output)
{
    mc_status status = mc_validate(recipe);
    if (status != MC_OK)
        return status;
    bool has_ends = batch->ends || recipe->entrances;
    if (output->packed || (unsigned)batch->ends > MC_ENDS_FARTHEST_SHUFFLED ||
        (batch->count && batch->count - 1 > UINT64_MAX - recipe->index) ||
        (has_ends && !(batch->starts && batch->goals)) ||
        (batch->ends && !(batch->steps && batch->routes && batch->distances)))
        return MC_BAD_ARGUMENT;
    if (mc_lacks_two_cells(recipe, batch->ends))
        return MC_NO_ENDS;

    uint64_t rows = mc_squares_along(recipe->cell_rows, recipe->border);
    uint64_t cols = mc_squares_along(recipe->cell_cols, recipe->border);
    size_t area, size;
    if (!mc_multiply_size(rows, cols, &area) || !mc_multiply_size(area, batch->count, &size) ||
        ((has_ends || batch->rooms) && MC_MAX(rows, cols) > INT32_MAX))
        return MC_TOO_LARGE;
    return size > output->size ? MC_SHORT_BUFFER : MC_OK;
}

static mc_dataset dataset_of(const mc_recipe *recipe, const mc_batch *batch, uint8_t *grids)
{
    uint64_t rows = mc_squares_along(recipe->cell_rows, recipe->border);
    uint64_t cols = mc_squares_along(recipe->cell_cols, recipe->border);
    mc_dataset dataset = {recipe,
                          NULL,
                          recipe->seed,
                          recipe->index,
                          batch->count,
                          rows,
                          cols,
                          rows,
                          cols,
                          batch->ends,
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
    if (!mc_read_growing(&known, sizeof known, sizeof known, extras))
        return MC_BAD_ARGUMENT;
    extras->failed_maze = 0;
    mc_status status = validate(recipe, batch, output);
    if (status != MC_OK)
        return status;
    mc_dataset dataset = dataset_of(recipe, batch, output->bytes);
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

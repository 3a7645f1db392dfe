/* The entry points that make mazes, and their checks of a caller's recipe. */
#include "../batch/dataset.h"
#include "../carve/plan.h"
#include "../grid/passages.h"
#include "../shape/shape.h"
#include "api.h"

#define MOST_CELLS_PER_SIDE ((uint64_t)1 << 61)

/* Whether squares `first` to `first + length - 1` begin and end on cells, along one side. */
static bool spans_cells(uint64_t first, uint64_t length, uint64_t cells, bool border)
{
    uint64_t inside = first - border;
    return first >= border && inside % 2 == 0 && length % 2 == 1 && inside / 2 < cells &&
           length / 2 < cells - inside / 2;
}

static bool has_cells_at_corners(const mc_recipe *recipe, mc_rect rect)
{
    return spans_cells(rect.top, rect.rows, recipe->cell_rows, recipe->border) &&
           spans_cells(rect.left, rect.cols, recipe->cell_cols, recipe->border);
}

const mc_algorithm *mc_algorithm_at(uint32_t number)
{
    return mc_describe_algorithm(number);
}

static bool are_entrances_valid(const mc_recipe *recipe, const mc_entrance chosen[2])
{
    if (recipe->allow_pieces && recipe->entrances > MC_ENDS_FARTHEST)
        return false;
    if (recipe->entrances != MC_ENDS_CHOSEN)
        return (unsigned)recipe->entrances <= (recipe->border ? MC_ENDS_RANDOM : MC_ENDS_NONE);
    for (const mc_entrance *end = chosen; end < chosen + 2; end++) {
        bool is_inside = end->square.row < mc_squares_along(recipe->cell_rows, recipe->border) &&
                         end->square.col < mc_squares_along(recipe->cell_cols, recipe->border);
        if ((unsigned)end->place > MC_AT_SQUARE || (end->place < MC_AT_CENTER && !recipe->border) ||
            (end->place == MC_AT_SQUARE && !is_inside))
            return false;
    }
    return true;
}

static bool settle_padding(uint64_t *padded, uint64_t squares)
{
    *padded = *padded ? *padded : squares;
    return *padded >= squares;
}

mc_status mc_validate(const mc_recipe *recipe, const mc_recipe_extras *given,
                      mc_recipe_extras *extras)
{
    *extras = (mc_recipe_extras){.size = 0};
    if (given && !mc_read_growing(extras, sizeof *extras, sizeof *extras, given))
        return MC_BAD_ARGUMENT;
    const mc_algorithm *algorithm = mc_algorithm_at(recipe->algorithm);
    if (!algorithm || !recipe->cell_rows || !recipe->cell_cols)
        return MC_BAD_ARGUMENT;
    if (recipe->cell_rows > MOST_CELLS_PER_SIDE || recipe->cell_cols > MOST_CELLS_PER_SIDE)
        return MC_TOO_LARGE;
    mc_rect origin = {recipe->origin.row, recipe->origin.col, 1, 1};
    if (recipe->has_origin && !(algorithm->takes_origin && has_cells_at_corners(recipe, origin)))
        return MC_BAD_ARGUMENT;
    if (recipe->bias > (algorithm->takes_bias ? MC_WHOLE_SHARE : 0) ||
        recipe->braid > MC_WHOLE_SHARE || (recipe->mask && !algorithm->takes_mask))
        return MC_BAD_ARGUMENT;
    if (!are_entrances_valid(recipe, extras->entrances) ||
        !settle_padding(&extras->padded_rows,
                        mc_squares_along(recipe->cell_rows, recipe->border)) ||
        !settle_padding(&extras->padded_cols, mc_squares_along(recipe->cell_cols, recipe->border)))
        return MC_BAD_ARGUMENT;
    for (uint64_t i = 0; recipe->rooms && i < recipe->room_count; i++)
        if (!has_cells_at_corners(recipe, recipe->rooms[i]))
            return MC_BAD_ARGUMENT;
    return MC_OK;
}

/* ---- The entry points that make one maze ---- */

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
    RUN(recipe->cell_rows * recipe->cell_cols,
        mc_make_maze(&job, recipe, extras.entrances, &canvas, NULL, false,
                     outcome ? outcome : &unwanted) &&
            mc_pad_canvas(&job, &canvas, &padded));
}

mc_status mc_generate(const mc_recipe *recipe, const mc_output *output, mc_outcome *outcome,
                      const mc_control *control)
{
    return mc_generate_with(recipe, NULL, output, outcome, control);
}

/* ---- The entry points that make many mazes ---- */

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

#include "shape.h"

#include "../grid/braid.h"
#include "../world/patch.h"

bool mc_is_plain(const mc_recipe *recipe, mc_carver *carver)
{
    return mc_carver_at(recipe->algorithm) == carver && !recipe->mask && !recipe->room_count &&
           !recipe->loops && !recipe->braid && !recipe->entrances;
}

bool mc_carve(mc_job *job, const mc_plan *plan)
{
    /* A single row or column has only one spanning tree, and a random walk takes quadratic time to
     * find it. */
    if (!plan->record && !plan->allowed.strips && (plan->rows == 1 || plan->cols == 1)) {
        bool south = plan->cols == 1;
        for (size_t i = 0; i + 1 < plan->rows * plan->cols; i++) {
            mc_open(&plan->passages, south ? i : 0, south ? 0 : i, south);
            if (!mc_add_progress(job, 1))
                return false;
        }
        return true;
    }
    const mc_allocation *mark = job->allocations;
    bool carved = mc_carver_at(plan->recipe->algorithm)(job, plan);
    mc_rewind(job, mark);
    return carved;
}

bool mc_braid(mc_job *job, const mc_plan *plan)
{
    if (mc_braids_each_tile(plan->recipe))
        return mc_braid_tiles(job, plan);
    mc_rng rng = mc_stream(plan->key, MC_FOR_BRAID);
    return mc_braid_passages(job, (mc_braiding){&plan->passages, &plan->allowed,
                                                plan->recipe->braid, rng, plan->record});
}

bool mc_begin_plan(mc_job *job, const mc_recipe *recipe, const mc_passages *kept, mc_plan *plan,
                   mc_start *whole, mc_outcome *outcome)
{
    size_t cells;
    if (!mc_multiply_size(recipe->cell_rows, recipe->cell_cols, &cells))
        return mc_fail(job, MC_TOO_LARGE);
    *plan = (mc_plan){.recipe = recipe,
                      .key = mc_maze_key(recipe),
                      .rows = (size_t)recipe->cell_rows,
                      .cols = (size_t)recipe->cell_cols};
    if (kept)
        plan->passages = *kept;
    else if (!mc_passages_new(job, &plan->passages, plan->rows, plan->cols))
        return false;
    if (recipe->mask)
        return mc_apply_mask(job, plan, outcome);
    *whole = (mc_start){mc_choose_origin(plan, cells), cells};
    plan->starts = whole;
    plan->start_count = 1;
    return true;
}

/* Always true. */
static bool cut_entrances(const mc_recipe *recipe, const mc_outcome *outcome,
                          const mc_canvas *canvas)
{
    if (recipe->entrances) {
        mc_set_square(canvas, (size_t)outcome->start.row, (size_t)outcome->start.col, false);
        mc_set_square(canvas, (size_t)outcome->goal.row, (size_t)outcome->goal.col, false);
    }
    return true;
}

static bool make_in_memory(mc_job *job, const mc_recipe *recipe, const mc_entrance chosen[2],
                           const mc_canvas *canvas, const mc_passages *kept, bool is_carved,
                           mc_outcome *outcome)
{
    mc_plan plan;
    mc_start whole;
    mc_rooms rooms = {.count = 0};
    bool is_placed = recipe->entrances > MC_ENDS_FARTHEST;
    bool shaped = mc_begin_plan(job, recipe, kept, &plan, &whole, outcome) &&
                  (!is_placed || mc_place_entrances(job, &plan, chosen, outcome)) &&
                  (!recipe->room_count || mc_place_rooms(job, &plan, &rooms, outcome)) &&
                  (is_carved || mc_carve(job, &plan)) &&
                  (!rooms.count || mc_open_rooms(job, &plan, &rooms)) &&
                  (!recipe->loops || mc_add_loops(job, &plan, outcome)) &&
                  (!recipe->braid || mc_braid(job, &plan)) &&
                  (!recipe->entrances || is_placed || mc_choose_entrances(job, &plan, outcome));
    ptrdiff_t corner = recipe->border ? -1 : 0;
    if (!shaped || !mc_render_passages(job, &plan.passages, corner, corner, canvas) ||
        (recipe->mask && !mc_render_mask(job, &plan, canvas)) ||
        !mc_render_rooms(job, &rooms, canvas))
        return false;
    if (outcome->rooms && rooms.count)
        memmove(outcome->rooms, rooms.rects, rooms.count * sizeof *rooms.rects);
    return cut_entrances(recipe, outcome, canvas);
}

bool mc_make_maze(mc_job *job, const mc_recipe *recipe, const mc_entrance chosen[2],
                  const mc_canvas *canvas, const mc_passages *kept, bool is_carved,
                  mc_outcome *outcome)
{
    /* Entrances that need no search are cut afterwards, so that such a maze needs no more memory.
     */
    mc_recipe uncut = *recipe;
    uncut.entrances = recipe->entrances == MC_ENDS_FARTHEST ? MC_ENDS_FARTHEST : MC_ENDS_NONE;
    if (!kept && mc_is_world(&uncut)) {
        mc_world world = mc_world_of(recipe);
        mc_plan plan = {.recipe = recipe, .key = world.key};
        if (world.tiles_down > 1 || world.tiles_across > 1)
            return (!recipe->entrances || mc_place_entrances(job, &plan, chosen, outcome)) &&
                   mc_render_window(job, &world, NULL, (mc_position){0, 0}, canvas) &&
                   cut_entrances(recipe, outcome, canvas);
    }
    const mc_allocation *mark = job->allocations;
    bool made = make_in_memory(job, recipe, chosen, canvas, kept, is_carved, outcome);
    mc_rewind(job, mark);
    return made;
}

/* A whole "tiled" or "jigsaw" maze as passages, for shaping. A plain one goes through window.c. */
#include "../world/patch.h"
#include "plan.h"

typedef struct {
    mc_bands bands;
    mc_patch patch;
    size_t parity;
} filling;

static bool fill_band(mc_job *job, const void *context, void *scratch, size_t task)
{
    const filling *all = context;
    const mc_world *world = all->bands.world;
    uint64_t band = 2 * task + all->parity, rows = all->bands.band_rows;
    return mc_fill_band(job, &all->bands, band, 0, world->tiles_across, scratch, &all->patch) &&
           mc_add_progress(job, MC_MIN(rows, world->rows - band * rows) * world->cols);
}

/* A lone tile has no border to lay out, and its box would cost more than a small maze does. */
static bool carve_only_tile(mc_job *job, const mc_plan *plan, const mc_world *world)
{
    mc_rng rng;
    mc_position origin = mc_tile_origin(world, (mc_position){0, 0}, &rng);
    void *memory = mc_alloc(job, 1, MC_LANE_SIZE(plan->rows, plan->cols));
    if (!memory)
        return false;
    mc_walk_rectangle(job, &plan->passages, (size_t)(origin.row * plan->cols + origin.col), rng,
                      memory);
    return mc_add_progress(job, plan->rows * plan->cols);
}

static bool carve_world(mc_job *job, const mc_plan *plan, const mc_world *world)
{
    if (MC_MAX(plan->rows, plan->cols) <= world->side && !world->braid)
        return carve_only_tile(job, plan, world);
    filling all = {.patch = {plan->passages, {0, 0}}};
    if (!mc_plan_bands(job, world, NULL, (mc_rect){0, 0, world->tiles_down, world->tiles_across},
                       &all.bands))
        return false;
    /* Neighbouring bands share words, so the even ones go first and then the odd. */
    for (; all.parity < 2; all.parity++) {
        size_t count = ((size_t)all.bands.band_count + 1 - all.parity) / 2;
        if (!mc_run_tasks(job, &(mc_tasks){count, fill_band, &all, all.bands.scratch_size}))
            return false;
    }
    return true;
}

bool mc_carve_tiles(mc_job *job, const mc_plan *plan)
{
    mc_world world = mc_world_of(plan->recipe);
    world.braid = 0;
    return carve_world(job, plan, &world);
}

/* A braided piece has all the passages of the plain one, so it can be laid over that. */
bool mc_braid_tiles(mc_job *job, const mc_plan *plan)
{
    mc_world world = mc_world_of(plan->recipe);
    bool was_muted = job->muted;
    job->muted = true;
    bool is_braided = carve_world(job, plan, &world);
    job->muted = was_muted;
    return is_braided;
}

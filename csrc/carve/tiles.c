/* A whole "tiled" maze as passages, for shaping. A plain one goes through window.c instead. */
#include "../world/tile.h"
#include "plan.h"

typedef struct {
    mc_world world;
    mc_patch patch;
    size_t parity;
} tile_rows;

static bool carve_tile_row(mc_job *job, const void *context, void *scratch, size_t task)
{
    const tile_rows *all = context;
    const mc_world *world = &all->world;
    uint64_t i = 2 * task + all->parity;
    return mc_carve_tiles(job, world, i, 0, world->tiles_across - 1, scratch, &all->patch) &&
           mc_add_progress(job, MC_MIN((uint64_t)MC_TILE, world->rows - i * MC_TILE) * world->cols);
}

/* A lone tile has no border to lay out, and its box would cost more than a small maze does. */
static bool carve_only_tile(mc_job *job, const mc_plan *plan, const mc_world *world)
{
    mc_rng rng;
    mc_position origin = mc_tile_origin(world, 0, 0, &rng);
    void *memory = mc_alloc(job, 1, MC_LANE_SIZE(plan->rows, plan->cols));
    if (!memory)
        return false;
    mc_walk_rectangle(job, &plan->passages, (size_t)(origin.row * plan->cols + origin.col), rng,
                      memory);
    return mc_add_progress(job, plan->rows * plan->cols);
}

bool mc_carve_tiled(mc_job *job, const mc_plan *plan)
{
    tile_rows all = {mc_world_of(plan->key, plan->rows, plan->cols), {plan->passages, 0, 0}, 0};
    if (MC_MAX(plan->rows, plan->cols) <= MC_TILE)
        return carve_only_tile(job, plan, &all.world);
    /* Neighbouring rows of tiles share words, so the even rows go first and then the odd. */
    for (; all.parity < 2; all.parity++) {
        size_t count = ((size_t)all.world.tiles_down + 1 - all.parity) / 2;
        mc_tasks tasks = {count, carve_tile_row, &all, sizeof(mc_tile_scratch)};
        if (!mc_run_tasks(job, &tasks))
            return false;
    }
    return true;
}

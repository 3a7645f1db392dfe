/* Randomized depth-first search. A small maze goes to a lane, and a large one to walkers. */
#include "../walk/lanes.h"
#include "../walk/walker.h"
#include "plan.h"

#ifndef MC_MOST_SMALL_CELLS
#define MC_MOST_SMALL_CELLS (1 << 13)
#endif

static bool carve_in_lane(mc_job *job, const mc_plan *plan)
{
    /* Allocating would take a tenth of a tiny maze's time. */
    uint64_t at_hand[MC_LANE_SIZE(16, 16) / 8];
    size_t size = MC_LANE_SIZE(plan->rows, plan->cols);
    void *memory = size <= sizeof at_hand ? at_hand : mc_alloc(job, 1, size);
    if (!memory)
        return false;
    mc_lane lane = mc_lane_in(memory, plan->rows, plan->cols);
    mc_lay_out_rectangle(&lane, plan->rows, plan->cols, plan->starts->cell,
                         mc_stream(plan->key, MC_FOR_CARVING));
    lane.cells = plan->starts->piece_size;
    for (size_t row = 0; plan->present.words && row < plan->rows; row++)
        for (size_t col = 0; col < plan->cols; col++)
            lane.board[row * MC_LANE_STRIDE + col] =
                mc_has_cell(&plan->present, row, col) ? 0 : MC_LANE_VISITED;
    mc_walk_lanes(job, &lane, 1);
    MC_ON(job->cpu, mc_save_lane)(lane.board, plan->rows, plan->cols, plan->passages.strips,
                                  plan->passages.stride);
    return mc_add_progress(job, plan->rows * plan->cols);
}

static mc_walker *new_walker(mc_job *job, const mc_terrain *terrain, size_t cells)
{
    mc_walker *walker = mc_alloc_sparse(job, 1, sizeof *walker);
    uint8_t *packed = mc_alloc_sparse(job, mc_packed_size(cells), 1);
    if (!walker || !packed)
        return NULL;
    mc_walker_open(walker, job->cpu, terrain, packed);
    return walker;
}

static bool carve_pieces(mc_job *job, const mc_plan *plan)
{
    mc_terrain terrain = {plan->passages, plan->present, {.strips = NULL}};
    if (plan->has_fences)
        terrain.allowed = plan->allowed;
    mc_draws draws = {mc_stream(plan->key, MC_FOR_CARVING), 0};
    mc_walker *walker = NULL;
    bool is_in_step = false; /* whether the walker, and not `draws`, knows the next draw */
    for (const mc_start *start = plan->starts, *end = start + plan->start_count; start < end;
         start++) {
        bool done = false;
        if (mc_suits_a_team(job, &terrain, start->piece_size)) {
            if (is_in_step) {
                mc_view_save(&walker->view);
                is_in_step = false;
                if (!mc_walker_tell(job, walker, &draws))
                    return false;
            }
            if (!mc_walk_as_team(job, &terrain, start->cell, start->piece_size, draws, &done) ||
                (done && start + 1 < end && !mc_skip_draws(job, &draws, start->piece_size - 1)))
                return false;
        }
        if (done)
            continue;
        if (!walker && !(walker = new_walker(job, &terrain, plan->rows * plan->cols)))
            return false;
        if (!is_in_step)
            mc_walker_seek(walker, draws);
        is_in_step = true;
        mc_walker_enter(walker, start->cell / plan->cols, start->cell % plan->cols,
                        MC_NO_DIRECTION);
        if (!mc_add_progress(job, 1) || !mc_walker_visit(job, walker, start->piece_size - 1))
            return false;
    }
    if (walker)
        mc_view_save(&walker->view);
    return true;
}

bool mc_carve_dfs(mc_job *job, const mc_plan *plan)
{
    size_t cells = plan->rows * plan->cols;
    if (cells > MC_MOST_SMALL_CELLS)
        return carve_pieces(job, plan);
    if (mc_fits_a_lane(plan->rows, plan->cols) && !plan->has_fences && plan->start_count == 1)
        return carve_in_lane(job, plan);
    /* With no bias, the growing tree is the same walk, and it has no view to set up. */
    return cells <= MC_MOST_SMALL_CELLS / 8 ? mc_carve_growing_tree(job, plan)
                                            : carve_pieces(job, plan);
}

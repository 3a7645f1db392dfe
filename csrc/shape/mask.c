/* Masks: which cells and passages exist, and the pieces that they form. */
#include "shape.h"

/* Each square is read once, so a mask that changes meanwhile still gives a consistent plan. */
static bool read_mask(mc_job *job, const mc_plan *plan, size_t *present_count)
{
    size_t border = plan->recipe->border, width = (size_t)mc_squares_along(plan->cols, border);
    for (size_t row = 0; row < plan->rows; row++) {
        const uint8_t *square = plan->recipe->mask + (2 * row + border) * width + border;
        for (size_t col = 0; col < plan->cols; col++) {
            if (!mc_tick(job, 1))
                return false;
            if (!square[2 * col])
                continue;
            ++*present_count;
            mc_open(&plan->present, row, col, false);
            if (col > 0 && square[2 * col - 1] && mc_is_present(plan, row, col - 1))
                mc_open(&plan->allowed, row, col - 1, false);
            if (row > 0 && *(square + 2 * col - width) && mc_is_present(plan, row - 1, col))
                mc_open(&plan->allowed, row - 1, col, true);
        }
    }
    return true;
}

static bool has_cell(const mc_plan *plan, size_t cell)
{
    return mc_is_present(plan, cell / plan->cols, cell % plan->cols);
}

static bool find_origin(mc_job *job, const mc_plan *plan, size_t present_count, size_t *origin)
{
    size_t rank = *origin = mc_choose_origin(plan, present_count);
    if (plan->recipe->has_origin)
        return has_cell(plan, *origin) || mc_fail(job, MC_ORIGIN_MASKED);
    for (*origin = 0; !has_cell(plan, *origin) || rank-- > 0; ++*origin)
        if (!mc_pulse(job, *origin))
            return false;
    return true;
}

/* Lists a start for each piece, and the first cells of the first few in `outcome`. */
static bool find_pieces(mc_job *job, const mc_plan *plan, size_t *starts, mc_outcome *outcome)
{
    mc_flood flood;
    if (!mc_flood_new(job, plan, &flood))
        return false;
    size_t start_count = 1;
    outcome->count = 0;
    for (size_t first = 0, cell; first < plan->rows * plan->cols; first++) {
        if (!mc_pulse(job, first))
            return false;
        if (flood.seen[first] || !has_cell(plan, first))
            continue;
        bool has_origin = false;
        for (mc_flood_from(&flood, first); mc_flood_next(&flood, &plan->allowed, &cell);) {
            has_origin |= cell == starts[0];
            if (!mc_tick(job, 1))
                return false;
        }
        if (!has_origin)
            starts[start_count++] = first;
        if (outcome->count < sizeof outcome->where / sizeof *outcome->where)
            outcome->where[outcome->count] = mc_square_of(plan, first);
        outcome->count++;
    }
    return true;
}

bool mc_apply_mask(mc_job *job, mc_plan *plan, mc_outcome *outcome)
{
    size_t present_count = 0;
    if (!mc_passages_new(job, &plan->allowed, plan->rows, plan->cols) ||
        !mc_passages_new(job, &plan->present, plan->rows, plan->cols) ||
        !read_mask(job, plan, &present_count))
        return false;
    if (present_count == 0)
        return mc_fail(job, MC_MASK_EMPTY);
    size_t *starts = mc_alloc_sparse(job, present_count, sizeof *starts);
    const mc_block *mark = job->blocks;
    if (!starts || !find_origin(job, plan, present_count, starts) ||
        !find_pieces(job, plan, starts, outcome))
        return false;
    mc_rewind(job, mark);
    plan->starts = starts;
    plan->start_count = (size_t)outcome->count;
    return plan->start_count == 1 || plan->recipe->allow_pieces || mc_fail(job, MC_MASK_IN_PIECES);
}

bool mc_draw_mask(mc_job *job, const mc_plan *plan, const mc_canvas *canvas)
{
    size_t border = plan->recipe->border;
    for (size_t row = 0; row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col++) {
            if (!mc_is_present(plan, row, col))
                mc_set_square(canvas, 2 * row + border, 2 * col + border, true);
            if (!mc_tick(job, 1))
                return false;
        }
    }
    return true;
}

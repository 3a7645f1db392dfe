/* Masks: which cells and passages exist, and the pieces that they form. */
#include "../grid/reading.h"
#include "shape.h"

/* The truth of every second byte from the first, and from the second, for up to 128 bytes. */
typedef struct {
    uint64_t even, odd;
} truths;

static truths read_truths(const mc_job *job, const uint8_t *bytes, size_t count)
{
    uint64_t low = MC_ON(job->cpu, mc_read_truths)(bytes, MC_MIN(count, (size_t)64));
    uint64_t high = count > 64 ? MC_ON(job->cpu, mc_read_truths)(bytes + 64, count - 64) : 0;
    return (truths){mc_even_bits(low) | mc_even_bits(high) << 32,
                    mc_even_bits(low >> 1) | mc_even_bits(high >> 1) << 32};
}

/* A passage is allowed only between cells already taken as present, so a mask that changes
 * meanwhile still gives a consistent plan. Rows are read backward, to know the cells to the east.
 */
static bool read_mask(mc_job *job, mc_plan *plan, size_t *present_count)
{
    size_t border = plan->recipe->border, width = (size_t)mc_squares_along(plan->cols, border);
    for (size_t row = 0; row < plan->rows; row++) {
        const uint8_t *squares = plan->recipe->mask + (2 * row + border) * width + border;
        uint64_t further_east = 0;
        for (size_t word = plan->present.stride; word-- > 0;) {
            size_t col = 64 * word, count = MC_MIN((size_t)128, 2 * (plan->cols - col) - 1);
            truths own = read_truths(job, squares + 2 * col, count);
            uint64_t *cells = mc_word_at(&plan->present, row, col);
            uint64_t beside = own.even & (own.even >> 1 | further_east << 63);
            uint64_t below = own.even & *(cells - plan->present.stride);
            mc_strip *strip = mc_strip_at(&plan->allowed, row, col);
            mc_strip *above = strip - plan->allowed.stride;
            strip->east = beside & own.odd;
            if (below)
                above->south = below & read_truths(job, squares - width + 2 * col, count).even;
            plan->has_fences |= strip->east != beside || above->south != below;
            *present_count += mc_count_ones(further_east = *cells = own.even);
            if (!mc_poll_after(job, 16))
                return false;
        }
    }
    return true;
}

static size_t first_cell_in(const mc_cells *cells, size_t word, uint64_t bits)
{
    return word / cells->stride * cells->cols + word % cells->stride * 64 + mc_lowest_one(bits);
}

static bool find_origin(mc_job *job, const mc_plan *plan, size_t present_count, size_t *origin)
{
    size_t rank = *origin = mc_choose_origin(plan, present_count), word = 0;
    if (plan->recipe->has_origin)
        return mc_is_present(plan, *origin / plan->cols, *origin % plan->cols) ||
               mc_fail(job, MC_ORIGIN_MASKED);
    for (size_t count; rank >= (count = mc_count_ones(plan->present.words[word])); rank -= count)
        if (!mc_poll_in_loop(job, word++))
            return false;
    *origin = first_cell_in(&plan->present, word,
                            (uint64_t)1 << mc_nth_one(plan->present.words[word], rank));
    return true;
}

/* Makes room for one more start. Most masks have one piece, and some have one for each cell. */
static mc_start *with_room(mc_job *job, mc_start *starts, size_t count)
{
    if (count & (count - 1))
        return starts;
    mc_start *longer = mc_alloc_sparse(job, 2 * (uint64_t)count, sizeof *starts);
    return longer ? memcpy(longer, starts, count * sizeof *starts) : NULL;
}

/* Lists a start for each piece, and the first cells of the first few in `outcome`. */
static bool find_pieces(mc_job *job, mc_plan *plan, size_t origin, mc_outcome *outcome)
{
    mc_flood flood = {.links = plan->has_fences ? plan->allowed.strips : NULL};
    mc_start *starts = mc_alloc(job, 1, sizeof *starts), *only = starts;
    const mc_allocation *mark = job->allocations;
    if (!starts || !mc_cells_copy(job, &flood.cells, &plan->present))
        return false;
    plan->start_count = 1;
    outcome->count = 0;
    for (size_t word = 0; word < plan->rows * flood.cells.stride; word++) {
        while (flood.cells.words[word]) {
            size_t first = first_cell_in(&flood.cells, word, flood.cells.words[word]);
            size_t size = mc_remove_region(job, &flood, first / plan->cols, first % plan->cols);
            if (!size || !(starts = with_room(job, starts, plan->start_count)))
                return false;
            if (!starts->piece_size &&
                !mc_has_cell(&flood.cells, origin / plan->cols, origin % plan->cols))
                starts[0] = (mc_start){origin, size};
            else
                starts[plan->start_count++] = (mc_start){first, size};
            if (outcome->count < sizeof outcome->where / sizeof *outcome->where)
                outcome->where[outcome->count] = mc_square_of(plan->recipe, first);
            outcome->count++;
        }
        if (!mc_poll_in_loop(job, word))
            return false;
    }
    plan->starts = starts;
    if (plan->start_count == 1) { /* the usual case, in which nothing newer need be kept */
        *only = *starts;
        plan->starts = only;
        mc_rewind(job, mark);
    }
    return true;
}

bool mc_apply_mask(mc_job *job, mc_plan *plan, mc_outcome *outcome)
{
    size_t present_count = 0, origin;
    return mc_passages_new(job, &plan->allowed, plan->rows, plan->cols) &&
           mc_cells_new(job, &plan->present, plan->rows, plan->cols) &&
           read_mask(job, plan, &present_count) && (present_count || mc_fail(job, MC_MASK_EMPTY)) &&
           find_origin(job, plan, present_count, &origin) &&
           find_pieces(job, plan, origin, outcome) &&
           (plan->start_count == 1 || plan->recipe->allow_pieces ||
            mc_fail(job, MC_MASK_IN_PIECES));
}

bool mc_render_mask(mc_job *job, const mc_plan *plan, const mc_canvas *canvas)
{
    size_t border = plan->recipe->border;
    for (size_t row = 0; row < plan->rows; row++) {
        for (size_t col = 0; col < plan->cols; col += 64) {
            uint64_t absent =
                ~*mc_word_at(&plan->present, row, col) & mc_low_bits(plan->cols - col);
            for (; absent; absent &= absent - 1)
                mc_set_square(canvas, 2 * row + border, 2 * (col + mc_lowest_one(absent)) + border,
                              true);
            if (!mc_poll_after(job, 16))
                return false;
        }
    }
    return true;
}

bool mc_make_mask(mc_job *job, const mc_grid *cells, uint8_t *mask)
{
    size_t rows = (size_t)cells->rows, cols = (size_t)cells->cols;
    /* A square is true if every cell that it touches is. */
    for (size_t y = 1; y < 2 * rows; y++) {
        const uint8_t *above = cells->squares + (y - 1) / 2 * cols,
                      *below = cells->squares + y / 2 * cols;
        for (size_t first = 1; first < 2 * cols; first += MC_POLL_WORK) {
            size_t end = MC_MIN(first + MC_POLL_WORK, 2 * cols);
            for (size_t x = first; x < end; x++)
                mask[y * (2 * cols + 1) + x] =
                    above[(x - 1) / 2] & above[x / 2] & below[(x - 1) / 2] & below[x / 2];
            if (!mc_poll_after(job, end - first))
                return false;
        }
    }
    return true;
}

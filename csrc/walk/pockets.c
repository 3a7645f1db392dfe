#include "walker.h"

bool mc_take_snapshot(mc_job *job, mc_snapshot *snapshot, mc_walker *walker, size_t first_word,
                      size_t last_word)
{
    const mc_terrain *terrain = &walker->view.terrain;
    const mc_cells cells = snapshot->unvisited.cells;
    mc_view_locate(&walker->view, walker->cell, &snapshot->row, &snapshot->col);
    mc_copy_trail(&snapshot->trail, &walker->trail);
    mc_view_save(&walker->view);
    /* A row more on each side holds the visited cells that close the pockets in. */
    size_t first_row = first_word / cells.stride,
           end_row = MC_MIN(last_word / cells.stride + 2, cells.rows);
    for (size_t row = first_row - (first_row > 0); row < end_row; row++) {
        uint64_t *words = mc_word_at(&cells, row, 0);
        const mc_strip *strips = mc_strip_at(&terrain->passages, row, 0);
        mc_crew_lock(walker->view.lock);
        for (size_t word = 0; word < cells.stride; word++)
            words[word] = ~mc_cells_with_exits(strips + word, cells.stride);
        mc_crew_unlock(walker->view.lock);
        words[cells.stride - 1] &= mc_low_bits(cells.cols - 64 * (cells.stride - 1));
        for (size_t word = 0; terrain->present.words && word < cells.stride; word++)
            words[word] &= mc_word_at(&terrain->present, row, 0)[word];
        if (!mc_poll_after(job, cells.stride))
            return false;
    }
    walker->cell = mc_view_visit(&walker->view, snapshot->row, snapshot->col);
    return mc_walker_tell(job, walker, &snapshot->draws);
}

static unsigned free_directions(const mc_snapshot *at)
{
    const mc_cells *cells = &at->unvisited.cells;
    const uint64_t *word = mc_word_at(cells, at->row, at->col);
    unsigned bit = at->col % 64;
    uint64_t north = *(word - cells->stride) >> bit & 1, south = word[cells->stride] >> bit & 1;
    uint64_t east = (word[0] >> 1 | word[1] << 63) >> bit & (at->col + 1 < cells->cols);
    uint64_t west = (word[0] << 1 | word[-1] >> 63) >> bit & (at->col > 0);
    unsigned ways =
        (unsigned)(north << MC_NORTH | east << MC_EAST | south << MC_SOUTH | west << MC_WEST);
    return ways && at->allowed.strips ? ways & mc_exits(&at->allowed, at->row, at->col) : ways;
}

/* Backs up at least one step, to a cell beside an unvisited one. That may be beyond a fence, or at
 * the other end of a row. Here a cell is the number of its bit in the set. */
static bool back_up(mc_job *job, mc_snapshot *at)
{
    const uint64_t *words = at->unvisited.cells.words - at->unvisited.cells.stride - 1;
    size_t stride = at->unvisited.cells.stride, down = 64 * stride;
    size_t cell = (at->row + 1) * down + 64 + at->col;
    const size_t moves[4] = {down, 1, 0 - down, SIZE_MAX};
    for (bool found = false; !found;) {
        if (at->trail.top == at->trail.steps) {
            mc_unpack_newest_steps(&at->trail);
            if (!mc_poll(job))
                return false;
        }
        int16_t *top = at->trail.top;
        do {
            cell -= moves[mc_code_of(*--top)];
            uint64_t upright = (words[cell / 64 - stride] | words[cell / 64 + stride]) >> cell % 64;
            found = (upright | words[(cell + 1) / 64] >> (cell + 1) % 64 |
                     words[(cell - 1) / 64] >> (cell - 1) % 64) &
                    1;
        } while (!found && top != at->trail.steps);
        at->trail.top = top;
    }
    at->row = (cell - 64) / down - 1;
    at->col = (cell - 64) % down;
    return true;
}

bool mc_next_pocket(mc_job *job, mc_snapshot *at, mc_pocket *pocket)
{
    unsigned ways;
    while (!(ways = free_directions(at)))
        if (!back_up(job, at))
            return false;
    mc_rng rng = at->draws.rng;
    uint16_t draw = (uint16_t)(mc_draw(&rng) >> at->draws.number % 4 * 16);
    unsigned way = mc_first_offered(mc_order_of(draw), ways);
    size_t row = at->row + mc_rows_toward(way), col = at->col + mc_cols_toward(way);
    pocket->entry = 4 * (row * at->unvisited.cells.cols + col) + way;
    pocket->size = mc_remove_region(job, &at->unvisited, row, col);
    return pocket->size && mc_skip_draws(job, &at->draws, pocket->size);
}

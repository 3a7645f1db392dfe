#include "strict.h"

enum { MOST_GAPS = 2 };

static void note(mc_flaw *flaw, uint64_t offset, uint64_t allowed)
{
    flaw->first = flaw->count++ == allowed ? offset : flaw->first;
}

static bool find_in_grid(mc_job *job, mc_grid grid, mc_position first, mc_flaws *flaws)
{
    for (uint64_t row = 0, at = 0; row < grid.rows; row++) {
        bool is_between_rows = row % 2 != first.row, is_outer = row == 0 || row + 1 == grid.rows;
        for (uint64_t col = 0; col < grid.cols; col++, at++) {
            bool is_between_cols = col % 2 != first.col, is_open = !grid.squares[at];
            if (is_between_rows == is_between_cols) {
                if (is_open == is_between_rows)
                    note(is_open ? &flaws->open_posts : &flaws->closed_cells, at, 0);
            } else if (is_open && (is_between_rows ? is_outer : col == 0 || col + 1 == grid.cols)) {
                note(&flaws->gaps, at, MOST_GAPS);
            }
            if (!mc_poll_after(job, 1))
                return false;
        }
    }
    return true;
}

bool mc_find_flaws(mc_job *job, const mc_grid *grid, size_t count, mc_position first,
                   uint8_t *is_flawed, mc_flaws *flaws)
{
    mc_grid each = *grid;
    bool has_found = false;
    for (size_t i = 0; i < count; i++, each.squares += grid->rows * grid->cols) {
        mc_flaws own = {{0, 0}, {0, 0}, {0, 0}};
        if (!find_in_grid(job, each, first, &own))
            return false;
        is_flawed[i] = own.closed_cells.count || own.open_posts.count || own.gaps.count > MOST_GAPS;
        *flaws = has_found ? *flaws : own;
        has_found |= is_flawed[i];
    }
    return true;
}

#include "reading.h"

enum { TASK_CELLS = 1 << 18, SAMPLE_SIDE = 32 };

/* Of the four lattices whose posts are wall near the sample, that with the most open cells. */
static bool guess_shift(const mc_squares *grid, mc_position sample, mc_position *shift)
{
    uint64_t top = sample.row - MC_MIN(sample.row, SAMPLE_SIDE / 2),
             left = sample.col - MC_MIN(sample.col, SAMPLE_SIDE / 2);
    unsigned open[4] = {0}, most = 0;
    for (uint64_t row = top; row < MC_MIN(top + SAMPLE_SIDE, grid->rows); row++)
        for (uint64_t col = left; col < MC_MIN(left + SAMPLE_SIDE, grid->cols); col++)
            open[row % 2 * 2 + col % 2] += !mc_square_at(grid, row, col);
    for (unsigned lattice = 0; lattice < 4; lattice++) {
        if (open[3 - lattice] == 0 && open[lattice] > most) {
            most = open[lattice];
            *shift = (mc_position){lattice / 2, lattice % 2};
        }
    }
    return most > 0;
}

/* The maze's stubs and `is_made_of_cells` are under the crew's lock. */
typedef struct {
    const mc_squares *grid;
    mc_cell_maze *maze;
    bool *is_made_of_cells;
    size_t rows_per_task;
} reading;

/* The open squares of one row: those in line with cells, and those to the east of them. */
typedef struct {
    uint64_t *even, *odd;
} split_row;

/* `row` is counted from the first cell. `words` has a word of zeros before it. */
static bool read_split(mc_job *job, const reading *all, size_t row, uint64_t *words, split_row to)
{
    const mc_squares *grid = all->grid;
    size_t stride = all->maze->passages.stride, shift = (size_t)all->maze->shift.col;
    memset(words, 0, 2 * stride * sizeof *words);
    row -= (size_t)all->maze->shift.row;
    if (row < grid->rows &&
        !mc_read_row(job, mc_byte_at(grid, row, 0), (size_t)grid->cols, grid->packed, words))
        return false;
    for (size_t word = 0; word < stride; word++, words += 2) {
        uint64_t low = words[0] << shift | (words[-1] >> 63 & shift),
                 high = words[1] << shift | (words[0] >> 63 & shift);
        to.even[word] = mc_even_bits(low) | mc_even_bits(high) << 32;
        to.odd[word] = mc_even_bits(low >> 1) | mc_even_bits(high >> 1) << 32;
    }
    return true;
}

/* `stubs` lead from the 64 cells at `first`, of which `open` are open, toward `way`. */
static void note_stubs(const reading *all, mc_position first, uint64_t stubs, uint64_t open,
                       unsigned way)
{
    mc_cell_maze *maze = all->maze;
    for (; stubs && (*all->is_made_of_cells &= maze->stub_count < MC_MOST_STUBS);
         stubs &= stubs - 1) {
        unsigned bit = mc_lowest_one(stubs);
        mc_position cell = {first.row, first.col + bit}, square = mc_square_of_cell(maze, cell);
        bool is_beyond = !(open >> bit & 1), south = way == MC_SOUTH;
        maze->stubs[maze->stub_count++] =
            (struct mc_stub){{square.row + south, square.col + !south},
                             {cell.row + (is_beyond && south), cell.col + (is_beyond && !south)}};
    }
}

static bool read_band(mc_job *job, const void *context, void *scratch, size_t task)
{
    const reading *all = context;
    const mc_passages to = all->maze->passages;
    size_t row = task * all->rows_per_task, end = MC_MIN(row + all->rows_per_task, to.rows),
           length = to.stride + 1;
    uint64_t *memory = scratch, *words = memory + 6 * length + 1;
    split_row here = {memory, memory + length},
              between = {memory + 2 * length, memory + 3 * length};
    split_row below = {memory + 4 * length, memory + 5 * length};
    mc_crew_lock(job->call->crew);
    bool is_possible = *all->is_made_of_cells;
    mc_crew_unlock(job->call->crew);
    if (is_possible && !read_split(job, all, 2 * row, words, here))
        return false;
    for (; is_possible && row < end; row++) {
        if (!read_split(job, all, 2 * row + 1, words, between) ||
            !read_split(job, all, 2 * row + 2, words, below))
            return false;
        for (size_t word = 0; word < to.stride; word++) {
            uint64_t cells = here.even[word], further = cells >> 1 | here.even[word + 1] << 63;
            uint64_t east = here.odd[word], south = between.even[word];
            *mc_strip_at(&to, row, 64 * word) =
                (mc_strip){east & cells & further, south & cells & below.even[word]};
            east &= cells ^ further;
            south &= cells ^ below.even[word];
            if (MC_UNLIKELY(east | south | between.odd[word])) {
                mc_crew_lock(job->call->crew);
                note_stubs(all, (mc_position){row, 64 * word}, east, cells, MC_EAST);
                note_stubs(all, (mc_position){row, 64 * word}, south, cells, MC_SOUTH);
                is_possible = *all->is_made_of_cells &= !between.odd[word];
                mc_crew_unlock(job->call->crew);
            }
        }
        split_row spare = here;
        here = below;
        below = spare;
    }
    return true;
}

bool mc_read_cell_maze(mc_job *job, const mc_squares *grid, mc_position sample, mc_cell_maze *maze,
                       bool *is_made_of_cells)
{
    maze->stub_count = 0;
    if (!(*is_made_of_cells = guess_shift(grid, sample, &maze->shift)))
        return true;
    size_t rows = (size_t)(grid->rows + maze->shift.row + 1) / 2,
           cols = (size_t)(grid->cols + maze->shift.col + 1) / 2;
    if (!mc_passages_new(job, &maze->passages, rows, cols))
        return false;
    reading all = {grid, maze, is_made_of_cells, MC_MAX(TASK_CELLS / cols, (size_t)8)};
    mc_tasks tasks = {MC_CEIL_DIV(rows, all.rows_per_task), read_band, &all,
                      8 * (maze->passages.stride + 1) * sizeof(uint64_t)};
    return mc_run_tasks(job, &tasks);
}

bool mc_anchor_of(const mc_cell_maze *maze, mc_position square, mc_anchor *anchor)
{
    for (const struct mc_stub *stub = maze->stubs; stub < maze->stubs + maze->stub_count; stub++) {
        if (stub->square.row == square.row && stub->square.col == square.col) {
            *anchor = (mc_anchor){stub->cell, 1, MC_NO_DIRECTION};
            return true;
        }
    }
    uint64_t row = square.row + maze->shift.row, col = square.col + maze->shift.col;
    unsigned way = row % 2 ? MC_SOUTH : col % 2 ? MC_EAST : MC_NO_DIRECTION;
    *anchor = (mc_anchor){{row / 2, col / 2}, way != MC_NO_DIRECTION, way};
    return way == MC_NO_DIRECTION ||
           mc_is_open(&maze->passages, (size_t)row / 2, (size_t)col / 2, way == MC_SOUTH);
}

#include "analyze.h"

#define EVEN_COLS 0x5555555555555555u

/* A bit for each square that is open, and for each direction in which its neighbour is. */
typedef struct {
    size_t row;
    uint64_t open, north, east, south, west;
} neighbourhood;

typedef void visitor(void *context, const neighbourhood *squares);

/* `outside` is all ones if squares beyond the grid are to count as open, else 0. */
MC_INLINE bool visit_grid(mc_job *job, const mc_squares *grid, uint64_t outside, visitor *visit,
                          void *context)
{
    size_t rows = (size_t)grid->rows, cols = (size_t)grid->cols, words = MC_CEIL_DIV(cols, 64);
    uint64_t *memory = mc_alloc(job, 3 * (uint64_t)words, sizeof *memory);
    if (!memory || !mc_read_row(job, grid->squares, cols, grid->packed, memory))
        return false;
    uint64_t *here = memory, *below = here + words, *above = below + words;
    for (size_t row = 0; row < rows; row++) {
        if (row + 1 < rows &&
            !mc_read_row(job, mc_byte_at(grid, row + 1, 0), cols, grid->packed, below))
            return false;
        for (size_t word = 0; word < words; word++) {
            size_t count = MC_MIN(64, cols - 64 * word);
            uint64_t after = word + 1 < words ? here[word + 1] : outside;
            neighbourhood squares = {row,
                                     here[word],
                                     row > 0 ? above[word] : outside,
                                     here[word] >> 1 | (after & 1) << (count - 1),
                                     row + 1 < rows ? below[word] : outside,
                                     here[word] << 1 | (word ? here[word - 1] : outside) >> 63};
            visit(context, &squares);
            if (!mc_add_progress(job, count))
                return false;
        }
        uint64_t *spare = above;
        above = here;
        here = below;
        below = spare;
    }
    return true;
}

typedef struct {
    const mc_position *lattice;
    mc_texture counts;
} census;

static void count_texture(void *context, const neighbourhood *s)
{
    census *all = context;
    uint64_t counted = s->open;
    if (all->lattice) {
        if (s->row % 2 != all->lattice->row % 2)
            return;
        counted &= EVEN_COLS << all->lattice->col % 2;
    }
    uint64_t both_upright = s->north & s->south, one_upright = s->north ^ s->south;
    uint64_t both_sideways = s->east & s->west, one_sideways = s->east ^ s->west;
    uint64_t no_upright = ~(s->north | s->south), no_sideways = ~(s->east | s->west);
    mc_texture *counts = &all->counts;
    counts->isolated += mc_count_ones(counted & no_upright & no_sideways);
    counts->dead_ends +=
        mc_count_ones(counted & ((one_upright & no_sideways) | (one_sideways & no_upright)));
    counts->straights +=
        mc_count_ones(counted & ((both_upright & no_sideways) | (both_sideways & no_upright)));
    counts->turns += mc_count_ones(counted & one_upright & one_sideways);
    counts->junctions +=
        mc_count_ones(counted & ((both_upright & one_sideways) | (both_sideways & one_upright)));
    counts->crossings += mc_count_ones(counted & both_upright & both_sideways);
}

bool mc_count_texture(mc_job *job, const mc_squares *grid, const mc_position *lattice,
                      mc_texture *texture)
{
    census all = {.lattice = lattice};
    if (!visit_grid(job, grid, 0, count_texture, &all))
        return false;
    *texture = all.counts;
    return true;
}

/* A bit for each lattice. */
typedef struct {
    uint32_t has_cell, broken;
} evidence;

static void test_lattices(void *context, const neighbourhood *s)
{
    evidence *found = context;
    for (unsigned lattice = 0; lattice < 4; lattice++) {
        uint64_t cell_cols = EVEN_COLS << lattice % 2;
        bool cell_row = s->row % 2 == lattice / 2;
        uint64_t unsupported = ~cell_cols & ~(s->east & s->west);
        if (!cell_row)
            unsupported |= ~(s->north & s->south);
        found->has_cell |= (uint32_t)(cell_row && s->open & cell_cols) << lattice;
        found->broken |= (uint32_t)((s->open & unsupported) != 0) << lattice;
    }
}

bool mc_find_lattices(mc_job *job, const mc_squares *grid, uint32_t *fits)
{
    evidence found = {0, 0};
    if (!visit_grid(job, grid, UINT64_MAX, test_lattices, &found))
        return false;
    *fits = found.has_cell & ~found.broken;
    return true;
}

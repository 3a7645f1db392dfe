#include "reading.h"

/* Every second bit of a row, from bit `first`, which is at most 2. */
static uint64_t alternate(const uint64_t *words, size_t first)
{
    uint64_t low = words[0] >> first | words[1] << 1 << (63 - first),
             high = words[1] >> first | words[2] << 1 << (63 - first);
    return mc_even_bits(low) | mc_even_bits(high) << 32;
}

/* Sets the nodes, and links that may yet lead to no node. */
static bool read_cells(mc_job *job, const mc_grid *grid, mc_position lattice,
                       const mc_node_graph *graph)
{
    size_t cols = (size_t)grid->cols, stride = graph->nodes.stride, left = (size_t)lattice.col;
    uint64_t *words = mc_alloc(job, 2 * (uint64_t)stride + 2, sizeof *words);
    for (size_t y = (size_t)lattice.row; words && y < grid->rows; y++) {
        size_t row = (y - (size_t)lattice.row) / 2;
        if (!mc_read_row(job, grid->squares + y * cols, cols, false, words))
            return false;
        for (size_t word = 0; word < stride; word++) {
            mc_strip *strip = mc_strip_at(&graph->links, row, 64 * word);
            if (y % 2 != lattice.row) {
                strip->south = alternate(words + 2 * word, left);
                continue;
            }
            *mc_word_at(&graph->nodes, row, 64 * word) = alternate(words + 2 * word, left);
            strip->east = alternate(words + 2 * word, left + 1);
        }
    }
    return words != NULL;
}

bool mc_read_nodes(mc_job *job, const mc_grid *grid, const mc_position *lattice,
                   mc_node_graph *graph)
{
    size_t rows = (size_t)(lattice ? (grid->rows - lattice->row + 1) / 2 : grid->rows);
    size_t cols = (size_t)(lattice ? (grid->cols - lattice->col + 1) / 2 : grid->cols);
    if (!mc_cells_new(job, &graph->nodes, rows, cols) ||
        !mc_passages_new(job, &graph->links, rows, cols) ||
        (lattice && !read_cells(job, grid, *lattice, graph)))
        return false;
    for (size_t row = 0; !lattice && row < rows; row++)
        if (!mc_read_row(job, grid->squares + row * cols, cols, false,
                         mc_word_at(&graph->nodes, row, 0)))
            return false;
    uint64_t always = lattice ? 0 : UINT64_MAX;
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col += 64) {
            const uint64_t *nodes = mc_word_at(&graph->nodes, row, col);
            mc_strip *strip = mc_strip_at(&graph->links, row, col);
            strip->east = (strip->east | always) & *nodes & (*nodes >> 1 | nodes[1] << 63) &
                          mc_low_bits(cols - col - 1);
            strip->south = (strip->south | always) & *nodes & nodes[graph->nodes.stride];
            if (!mc_poll_after(job, 1))
                return false;
        }
    }
    return true;
}

size_t *mc_rank_words(mc_job *job, const mc_cells *cells)
{
    size_t words = cells->rows * cells->stride,
           *ranks = mc_alloc(job, (uint64_t)words + 1, sizeof *ranks);
    for (size_t word = 0; ranks && word < words; word++) {
        ranks[word + 1] = ranks[word] + mc_count_ones(cells->words[word]);
        if (!mc_poll_in_loop(job, word))
            return NULL;
    }
    return ranks;
}

/* Tunes a grid as the graph of its cells. A cell that a mask leaves out has no edge. */
#include "graph.h"

static size_t square_between(const mc_grid *grid, const int32_t *pair)
{
    size_t width = (size_t)grid->cols / 2, a = (size_t)pair[0], b = (size_t)pair[1];
    return (a / width + b / width + 1) * (size_t)grid->cols + a % width + b % width + 1;
}

/* Lists each two neighbouring open cells where the square between has `value` in `between`. */
static bool list_edges(mc_job *job, const mc_grid *between, uint8_t value, const uint8_t *squares,
                       mc_edges *edges)
{
    size_t cols = (size_t)between->cols, width = cols / 2, count = 0;
    size_t cells = (size_t)between->rows / 2 * width;
    int32_t *pairs = mc_alloc(job, 4 * cells + 2, sizeof(int32_t));
    for (size_t cell = 0; pairs && cell < cells; cell++) {
        size_t at = (2 * (cell / width) + 1) * cols + 2 * (cell % width) + 1;
        for (int is_down = 0; is_down < 2 && !squares[at]; is_down++) {
            size_t step = is_down ? cols : 1;
            bool is_inside = is_down ? cell + width < cells : cell % width + 1 < width;
            pairs[2 * count] = (int32_t)cell;
            pairs[2 * count + 1] = (int32_t)(cell + (is_down ? width : 1));
            count += is_inside && !squares[at + 2 * step] && between->squares[at + step] == value;
        }
        if (!mc_poll_after(job, 8))
            return false;
    }
    *edges = (mc_edges){pairs, count, cells};
    return pairs != NULL;
}

static bool set_squares(mc_job *job, const mc_grid *grid, const int32_t *pairs, size_t count,
                        uint8_t value, uint8_t *squares)
{
    for (size_t i = 0; i < count; i++) {
        squares[square_between(grid, pairs + 2 * i)] = value;
        if (!mc_poll_after(job, 8))
            return false;
    }
    return true;
}

static const uint8_t *find_rim(mc_job *job, const mc_edges *edges)
{
    uint8_t *missing = mc_alloc(job, edges->cells, 1);
    if (!missing || !mc_fill(job, missing, 4, edges->cells))
        return NULL;
    for (size_t i = 0; i < 2 * edges->count; i++) {
        missing[edges->pairs[i]]--;
        if (!mc_poll_in_loop(job, i))
            return NULL;
    }
    return missing;
}

bool mc_tune_grid(mc_job *job, const mc_grid *mask, mc_position start, mc_position goal,
                  const mc_level *level, uint8_t *squares)
{
    mc_grid maze = {squares, mask->rows, mask->cols};
    mc_edges edges, tree;
    size_t first = (size_t)(start.row / 2 * (mask->cols / 2) + start.col / 2);
    size_t last = (size_t)(goal.row / 2 * (mask->cols / 2) + goal.col / 2);
    if (!list_edges(job, mask, 1, squares, &edges) || !list_edges(job, &maze, 0, squares, &tree))
        return false;
    mc_level own = *level;
    own.is_on_rim = find_rim(job, &edges);
    int32_t *tuned = own.is_on_rim ? mc_alloc(job, 2 * tree.count, sizeof(int32_t)) : NULL;
    return tuned && mc_tune_graph(job, &edges, &tree, first, last, &own, tuned) &&
           set_squares(job, mask, tree.pairs, tree.count, 1, squares) &&
           set_squares(job, mask, tuned, tree.count, 0, squares);
}

/* The decisions on a route through a grid, and its longest decoy. */
#include "search.h"

static unsigned squares_beside(const mc_grid *grid, uint32_t at, uint32_t beside[4])
{
    uint32_t cols = (uint32_t)grid->cols, col = at % cols;
    unsigned count = 0;
    if (at >= cols)
        beside[count++] = at - cols;
    if (col + 1 < cols)
        beside[count++] = at + 1;
    if (at / cols + 1 < grid->rows)
        beside[count++] = at + cols;
    if (col > 0)
        beside[count++] = at - 1;
    return count;
}

bool mc_measure_grid_decoys(mc_job *job, const mc_grid *grid, const int32_t *route, size_t count,
                            mc_decoys *decoys)
{
    uint8_t *is_seen = mc_alloc(job, grid->rows * grid->cols, 1);
    uint32_t *queue = is_seen ? mc_alloc_sparse(job, grid->rows * grid->cols, 4) : NULL, beside[4];
    for (size_t i = 0; queue && i < count; i++) {
        queue[i] = (uint32_t)((uint64_t)route[2 * i] * grid->cols + (uint64_t)route[2 * i + 1]);
        is_seen[queue[i]] = 1;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    for (size_t head = 0, tail = count, level_end = count; queue && head < tail; head++) {
        decoys->longest_decoy += head == level_end;
        level_end = head == level_end ? tail : level_end;
        unsigned ways = 0;
        for (unsigned i = squares_beside(grid, queue[head], beside); i--;) {
            if (grid->squares[beside[i]])
                continue;
            ways++;
            if (!is_seen[beside[i]])
                is_seen[queue[tail++] = beside[i]] = 1;
        }
        decoys->decisions += head + 1 < count && ways > 1u + (head > 0);
        if (!mc_poll_in_loop(job, head))
            return false;
    }
    return queue != NULL;
}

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

/* Sizes the branch that begins at the one square in the queue, and notes that in all its squares.
 */
static bool size_branch(mc_job *job, const mc_grid *grid, const mc_decoys *decoys, uint32_t *queue,
                        uint8_t *marks)
{
    uint32_t beside[4];
    size_t tail = 1, cells = 0;
    marks[queue[0]] = MC_IN_SMALL_BRANCH;
    for (size_t head = 0; head < tail; head++) {
        int64_t row = (int64_t)(queue[head] / grid->cols),
                col = (int64_t)(queue[head] % grid->cols);
        cells += decoys->top < 0 || (row % 2 == decoys->top && col % 2 == decoys->left);
        for (unsigned i = squares_beside(grid, queue[head], beside); i--;)
            if (!grid->squares[beside[i]] && !marks[beside[i]])
                marks[queue[tail++] = beside[i]] = MC_IN_SMALL_BRANCH;
        if (!mc_poll_after(job, 4))
            return false;
    }
    for (size_t i = 0; i < tail && cells >= decoys->least_decoy; i++) {
        marks[queue[i]] = MC_IN_LARGE_BRANCH;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

/* The queue begins with the route, and has room for the branches after it. */
static bool count_real_forks(mc_job *job, const mc_grid *grid, uint32_t *queue, size_t count,
                             uint8_t *marks, mc_decoys *decoys)
{
    uint32_t beside[4];
    for (size_t at = 0; at + 1 < count; at++) {
        bool is_real = false;
        for (unsigned i = squares_beside(grid, queue[at], beside); i--;) {
            if (!grid->squares[beside[i]] && !marks[beside[i]]) {
                queue[count] = beside[i];
                if (!size_branch(job, grid, decoys, queue + count, marks))
                    return false;
            }
            is_real |= marks[beside[i]] == MC_IN_LARGE_BRANCH;
        }
        decoys->decisions += is_real;
        if (!mc_poll_after(job, 4))
            return false;
    }
    return true;
}

bool mc_measure_grid_decoys(mc_job *job, const mc_grid *grid, const int32_t *route, size_t count,
                            mc_decoys *decoys)
{
    uint8_t *marks = mc_alloc(job, grid->rows * grid->cols, 1);
    uint32_t *queue = marks ? mc_alloc_sparse(job, grid->rows * grid->cols, 4) : NULL, beside[4];
    for (size_t i = 0; queue && i < count; i++) {
        queue[i] = (uint32_t)((uint64_t)route[2 * i] * grid->cols + (uint64_t)route[2 * i + 1]);
        marks[queue[i]] = MC_SEEN;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    if (queue && decoys->least_decoy && !count_real_forks(job, grid, queue, count, marks, decoys))
        return false;
    for (size_t head = 0, tail = count, level_end = count; queue && head < tail; head++) {
        decoys->longest_decoy += head == level_end;
        level_end = head == level_end ? tail : level_end;
        unsigned ways = 0;
        for (unsigned i = squares_beside(grid, queue[head], beside); i--;) {
            if (grid->squares[beside[i]])
                continue;
            ways++;
            if (marks[beside[i]] != MC_SEEN)
                marks[queue[tail++] = beside[i]] = MC_SEEN;
        }
        decoys->decisions += !decoys->least_decoy && head + 1 < count && ways > 1u + (head > 0);
        if (!mc_poll_in_loop(job, head))
            return false;
    }
    return queue != NULL;
}

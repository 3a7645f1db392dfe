#include "shape.h"

bool mc_flood_new(mc_job *job, const mc_plan *plan, mc_flood *flood)
{
    size_t cells = plan->rows * plan->cols;
    return (flood->queue = mc_alloc(job, cells, sizeof *flood->queue)) != NULL &&
           (flood->seen = mc_alloc(job, cells, 1)) != NULL;
}

void mc_flood_from(mc_flood *flood, size_t cell)
{
    flood->queue[0] = cell;
    flood->seen[cell] = 1;
    flood->head = flood->level = 0;
    flood->tail = flood->level_end = 1;
}

bool mc_flood_next(mc_flood *flood, const mc_passages *passages, size_t *cell)
{
    if (flood->head == flood->tail)
        return false;
    if (flood->head == flood->level_end) {
        flood->level++;
        flood->level_end = flood->tail;
    }
    size_t cols = passages->cols, here = *cell = flood->queue[flood->head++];
    for (unsigned exits = mc_exits(passages, here / cols, here % cols); exits; exits &= exits - 1) {
        size_t neighbour = here + mc_cell_step(cols, mc_lowest_one(exits));
        if (!flood->seen[neighbour]) {
            flood->seen[neighbour] = 1;
            flood->queue[flood->tail++] = neighbour;
        }
    }
    return true;
}

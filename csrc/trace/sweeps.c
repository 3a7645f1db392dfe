/* Replays of the algorithms that do not grow from a cell. */
#include "../carve/kruskal.h"
#include "trace.h"

/* Lists the cell's south or east passage, if it is open. */
static bool replay_if_open(mc_job *job, const mc_plan *plan, size_t row, size_t col, bool south)
{
    if (!mc_is_open(&plan->passages, row, col, south))
        return mc_poll_after(job, 1);
    return mc_replay_passage(job, plan, row * plan->cols + col, south ? MC_SOUTH : MC_EAST);
}

bool mc_replay_in_wall_order(mc_job *job, const mc_plan *plan)
{
    for (size_t row = 0; row < plan->rows; row++)
        for (size_t col = 0; col < plan->cols; col++)
            if (!replay_if_open(job, plan, row, col, false) ||
                !replay_if_open(job, plan, row, col, true))
                return false;
    return true;
}

bool mc_replay_sidewinder(mc_job *job, const mc_plan *plan)
{
    for (size_t row = 0; row < plan->rows; row++) {
        for (size_t col = 0, run_start = 0; col < plan->cols; col++) {
            if (!replay_if_open(job, plan, row, col, false))
                return false;
            if (row == 0 || mc_is_open(&plan->passages, row, col, false))
                continue;
            for (; run_start <= col; run_start++)
                if (!replay_if_open(job, plan, row - 1, run_start, true))
                    return false;
        }
    }
    return true;
}

typedef struct {
    uint32_t weight, wall; /* 2 * a cell, plus 1 for its south wall */
} weighed_wall;

/* Appends a block's passages, in the order that breaks ties. */
static void weigh_block(const mc_plan *plan, size_t top, size_t left, weighed_wall *list,
                        size_t *count)
{
    mc_rng rng = mc_stream_at(plan->key, MC_FOR_CARVING, top / MC_BLOCK_SIDE, left / MC_BLOCK_SIDE);
    size_t cols = MC_MIN(plan->cols - left, (size_t)MC_BLOCK_SIDE);
    for (size_t row = top; row < MC_MIN(plan->rows, top + MC_BLOCK_SIDE); row++) {
        uint64_t words[MC_BLOCK_SIDE];
        for (size_t i = 0; i < cols; i++)
            words[i] = mc_draw(&rng);
        for (unsigned south = 0; south < 2; south++)
            for (size_t i = 0; i < cols; i++)
                if (mc_is_open(&plan->passages, row, left + i, south))
                    list[(*count)++] =
                        (weighed_wall){(uint32_t)(words[i] >> (south ? 0 : 32)),
                                       (uint32_t)(2 * (row * plan->cols + left + i) + south)};
    }
}

/* One stable pass of a radix sort. */
static bool sort_by_byte(mc_job *job, const weighed_wall *from, size_t count, unsigned shift,
                         weighed_wall *to)
{
    size_t places[257] = {0};
    for (size_t i = 0; i < count; i++) {
        places[(from[i].weight >> shift & 255) + 1]++;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    for (size_t byte = 1; byte < 256; byte++)
        places[byte] += places[byte - 1];
    for (size_t i = 0; i < count; i++) {
        to[places[from[i].weight >> shift & 255]++] = from[i];
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

bool mc_replay_kruskal(mc_job *job, const mc_plan *plan)
{
    size_t cells = plan->rows * plan->cols, count = 0;
    weighed_wall *list = mc_alloc_scattered(job, cells, 2 * sizeof *list);
    if (!list)
        return false;
    for (size_t top = 0; top < plan->rows; top += MC_BLOCK_SIDE) {
        for (size_t left = 0; left < plan->cols; left += MC_BLOCK_SIDE) {
            weigh_block(plan, top, left, list, &count);
            if (!mc_poll(job))
                return false;
        }
    }
    for (unsigned shift = 0; shift < 32; shift += 16)
        if (!sort_by_byte(job, list, count, shift, list + cells) ||
            !sort_by_byte(job, list + cells, count, shift + 8, list))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!mc_replay_passage(job, plan, list[i].wall / 2, list[i].wall % 2 ? MC_SOUTH : MC_EAST))
            return false;
    return true;
}

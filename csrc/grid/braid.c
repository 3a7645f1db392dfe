#include "braid.h"

static bool is_dead_end(const mc_passages *maze, size_t row, size_t col)
{
    unsigned exits = mc_exits(maze, row, col);
    return exits && !(exits & (exits - 1));
}

/* Lists the dead ends if `list` is not NULL. */
static bool count_dead_ends(mc_job *job, const mc_passages *maze, size_t *list, size_t *count)
{
    *count = 0;
    for (size_t row = 0; row < maze->rows; row++) {
        for (size_t col = 0; col < maze->cols; col += 64) {
            uint64_t ends = mc_dead_ends_of(mc_strip_at(maze, row, col), maze->stride);
            for (; list && ends; ends &= ends - 1)
                list[(*count)++] = row * maze->cols + col + mc_lowest_one(ends);
            *count += mc_count_ones(ends);
            if (!mc_poll_after(job, 16))
                return false;
        }
    }
    return true;
}

/* Opens one wall of a dead end. Returns how many dead ends that removes: at most `wanted`, where
 * there is a choice. */
static unsigned open_dead_end(mc_braiding *braiding, size_t cell, uint64_t wanted)
{
    const mc_passages *maze = braiding->maze;
    size_t row = cell / maze->cols, col = cell % maze->cols;
    unsigned walls =
        mc_possible_exits(maze, braiding->allowed, row, col) & ~mc_exits(maze, row, col);
    unsigned to_dead_ends = 0;
    if (!walls || !is_dead_end(maze, row, col))
        return 0;
    for (unsigned rest = walls; rest; rest &= rest - 1) {
        unsigned way = mc_lowest_one(rest);
        to_dead_ends |=
            (unsigned)is_dead_end(maze, row + mc_rows_toward(way), col + mc_cols_toward(way))
            << way;
    }
    unsigned preferred = wanted > 1 ? to_dead_ends : walls & ~to_dead_ends;
    unsigned choices = preferred ? preferred : walls;
    for (uint64_t skipped = mc_below(&braiding->rng, mc_count_ones(choices)); skipped > 0;
         skipped--)
        choices &= choices - 1;
    unsigned direction = mc_lowest_one(choices);
    mc_open(maze, row - (direction == MC_NORTH), col - (direction == MC_WEST), direction % 2 == 0);
    mc_record_passage(braiding->record, cell, direction);
    return 1 + (to_dead_ends >> direction & 1);
}

bool mc_braid_passages(mc_job *job, mc_braiding braiding)
{
    const mc_passages *maze = braiding.maze;
    const mc_allocation *mark = job->allocations;
    size_t count, *dead_ends;
    if (!count_dead_ends(job, maze, NULL, &count) ||
        !(dead_ends = mc_alloc(job, count, sizeof *dead_ends)) ||
        !count_dead_ends(job, maze, dead_ends, &count))
        return false;
    /* count * share / 2**32, rounded, in two halves so that nothing overflows */
    uint64_t share = braiding.share, removed = 0;
    uint64_t wanted =
        ((uint64_t)count >> 32) * share + (((uint32_t)count * share + MC_WHOLE_SHARE / 2) >> 32);
    for (size_t i = 0; i < count && removed < wanted; i++) {
        size_t cell = mc_deal(&braiding.rng, dead_ends, i, count);
        removed += open_dead_end(&braiding, cell, wanted - removed);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    mc_rewind(job, mark);
    return true;
}

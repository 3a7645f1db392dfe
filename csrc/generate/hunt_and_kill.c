/* Hunt-and-kill: walk until stuck, then resume at the first cell in reading order that is in the
 * maze and has a neighbour outside it.
 *
 * Scanning for that cell would take quadratic time. Instead, cells that may qualify are kept in a
 * tree of bits, where each bit stands for a word of the level below. */
#include "field.h"

enum { MOST_LEVELS = 11 }; /* 64**11 > 2**64 */

typedef struct {
    uint64_t *levels[MOST_LEVELS];
    int top;
} cell_set;

static bool make_set(mc_job *job, cell_set *set, size_t count)
{
    for (set->top = 0;; set->top++) {
        count = MC_CEIL_DIV(count, 64);
        if (!(set->levels[set->top] = mc_alloc(job, count, sizeof(uint64_t))))
            return false;
        if (count == 1)
            return true;
    }
}

static void add(const cell_set *set, size_t item)
{
    for (int level = 0; level <= set->top; level++, item /= 64)
        set->levels[level][item / 64] |= (uint64_t)1 << item % 64;
}

/* The set is not empty. */
static size_t take_first(const cell_set *set)
{
    size_t first = 0;
    for (int level = set->top; level >= 0; level--)
        first = 64 * first + mc_lowest_one(set->levels[level][first]);
    size_t item = first;
    uint64_t emptied = 1;
    for (int level = 0; level <= set->top; level++, item /= 64)
        emptied = (set->levels[level][item / 64] ^= emptied << item % 64) == 0;
    return first;
}

bool mc_carve_hunt_and_kill(mc_job *job, const mc_plan *plan)
{
    mc_field field;
    cell_set unfinished;
    if (!make_set(job, &unfinished, plan->rows * plan->cols) || !mc_field_new(job, plan, &field))
        return false;
    for (size_t i = 0; i < plan->start_count; i++) {
        field.cells[plan->starts[i]] |= MC_IN_MAZE;
        add(&unfinished, plan->starts[i]);
        while (unfinished.levels[unfinished.top][0]) {
            size_t cell = take_first(&unfinished);
            for (unsigned exits; (exits = mc_exits_outward(&field, cell)) != 0;) {
                add(&unfinished, cell);
                cell = mc_join(&field, cell, mc_choose_exit(&field, exits));
                if (!mc_advance(job, 1))
                    return false;
            }
            if (!mc_tick(job, 1))
                return false;
        }
    }
    return mc_field_save(job, &field, plan);
}

/* Work on each entry of a finished batch. */
#include "entries.h"
#include "../analyze/analyze.h"
#include "../analyze/check.h"
#include "../grid/passages.h"
#include "../search/search.h"

/* Two huge pages, so that threads seldom clear the same one. */
enum { TASK_BYTES = (1 << 22) / MC_SHRINKAGE };

typedef struct {
    size_t count, cost, per_task;
    mc_entry_work *work;
    const void *context;
} entries;

static bool do_some(mc_job *job, const void *context, void *scratch, size_t task)
{
    const entries *all = context;
    for (size_t entry = task * all->per_task;
         entry < MC_MIN((task + 1) * all->per_task, all->count); entry++) {
        job->done++;
        if (!all->work(job, all->context, scratch, entry) || !mc_poll_after(job, all->cost / 8 + 1))
            return false;
    }
    return true;
}

bool mc_for_each_entry(mc_job *job, size_t count, size_t cost, size_t scratch_size,
                       mc_entry_work *work, const void *context)
{
    entries all = {count, cost, TASK_BYTES / (cost + 16) + 1, work, context};
    job->muted = true;
    return mc_run_tasks(job,
                        &(mc_tasks){MC_CEIL_DIV(count, all.per_task), do_some, &all, scratch_size});
}

static bool gather_one(mc_job *job, const void *context, void *scratch, size_t entry)
{
    (void)scratch;
    const mc_gathering *g = context;
    size_t size = MC_MIN(g->from_size, g->to_size),
           from = g->positions ? (size_t)g->positions[entry] : entry;
    uint8_t *to = g->to + entry * g->to_size;
    return mc_copy(job, to, g->from + from * g->from_size, size) &&
           mc_fill(job, to + size, g->filling, g->to_size - size);
}

bool mc_gather_entries(mc_job *job, const mc_gathering *g)
{
    return mc_for_each_entry(job, g->count, g->to_size, 0, gather_one, g);
}

static bool unpack_one(mc_job *job, const void *context, void *scratch, size_t entry)
{
    (void)scratch;
    const mc_unpacking *u = context;
    const uint8_t *packed = u->packed + entry * u->packed_size;
    uint8_t *moves = u->moves + entry * u->width;
    size_t steps = MC_MIN((size_t)MC_MAX(u->steps[entry], 0), MC_MIN(u->width, 4 * u->packed_size)),
           at = 0;
    for (; at + 8 <= steps; at += 8) {
        uint64_t eight = mc_load_half(packed + at / 4);
        eight = (eight | eight << 24) & 0x000000FF000000FF;
        eight = (eight | eight << 12) & 0x000F000F000F000F;
        mc_store_word(moves + at, (eight | eight << 6) & 0x0303030303030303);
        if (!mc_poll_in_loop(job, at / 8))
            return false;
    }
    for (; at < steps; at++)
        moves[at] = packed[at / 4] >> at % 4 * 2 & 3;
    return mc_fill(job, moves + steps, MC_NO_DIRECTION, u->width - steps);
}

bool mc_unpack_entries(mc_job *job, const mc_unpacking *u)
{
    return mc_for_each_entry(job, u->count, u->width, 0, unpack_one, u);
}

/* A wall stands in for a neighbour that is missing. */
MC_INLINE uint8_t exits_among(uint8_t north, uint8_t east, uint8_t south, uint8_t west)
{
    return (uint8_t)((north << MC_NORTH | east << MC_EAST | south << MC_SOUTH | west << MC_WEST) ^
                     15);
}

typedef struct {
    const mc_stack *grids;
    uint8_t *exits;
} exiting;

/* Here an entry is a row. */
static bool find_exits(mc_job *job, const void *context, void *scratch, size_t entry)
{
    (void)scratch;
    const exiting *all = context;
    size_t cols = all->grids->cols, row = entry % all->grids->rows;
    const uint8_t *restrict own = all->grids->squares + entry * cols;
    uint8_t no_north = row == 0, no_south = row + 1 == all->grids->rows;
    const uint8_t *above = no_north ? own : own - cols, *below = no_south ? own : own + cols;
    uint8_t *restrict exits = all->exits + entry * cols;
    for (size_t first = 1; first + 1 < cols; first += 64 * MC_POLL_WORK) {
        for (size_t col = first, end = MC_MIN(first + 64 * MC_POLL_WORK, cols - 1); col < end;
             col++)
            exits[col] = exits_among(above[col] | no_north, own[col + 1], below[col] | no_south,
                                     own[col - 1]);
        if (first > 1 && !mc_poll(job))
            return false;
    }
    for (size_t col = 0; col < cols; col += MC_MAX(cols - 1, (size_t)1))
        exits[col] = exits_among(above[col] | no_north, col + 1 < cols ? own[col + 1] : 1,
                                 below[col] | no_south, col ? own[col - 1] : 1);
    return true;
}

bool mc_exits_of_entries(mc_job *job, const mc_stack *grids, uint8_t *exits)
{
    return mc_for_each_entry(job, grids->count * grids->rows, grids->cols, 0, find_exits,
                             &(exiting){grids, exits});
}

/* ---- Checking and measuring every grid of a stack ---- */

typedef struct {
    const mc_stack *grids;
    bool measures;
    mc_totals *totals; /* under the crew's lock */
} totalling;

static void add_texture(mc_texture *sum, const mc_texture *more)
{
    sum->isolated += more->isolated;
    sum->dead_ends += more->dead_ends;
    sum->straights += more->straights;
    sum->turns += more->turns;
    sum->junctions += more->junctions;
    sum->crossings += more->crossings;
}

static bool measure(mc_job *job, const mc_squares *grid, mc_totals *own)
{
    mc_pair pair = {.steps = 0};
    bool is_found;
    if (!mc_find_lattices(job, grid, &own->lattices) ||
        !mc_find_farthest_pair(job, grid, &pair, &is_found))
        return false;
    own->longest_route = pair.steps;
    for (unsigned lattice = 0; lattice < 4; lattice++)
        if (own->lattices >> lattice & 1 &&
            !mc_count_texture(job, grid, &(mc_position){lattice / 2, lattice % 2},
                              &own->textures[lattice]))
            return false;
    return mc_count_texture(job, grid, NULL, &own->textures[4]);
}

static bool total_one(mc_job *job, const void *context, void *scratch, size_t entry)
{
    (void)scratch;
    const totalling *all = context;
    mc_squares grid = {all->grids->squares + entry * all->grids->rows * all->grids->cols,
                       all->grids->rows, all->grids->cols, false};
    const mc_allocation *mark = job->allocations;
    mc_report report;
    mc_totals own = {.open = 0}, *sum = all->totals;
    if (!mc_check_grid(job, &grid, &report) || (all->measures && !measure(job, &grid, &own)))
        return false;
    mc_rewind(job, mark);
    mc_crew_lock(job->call->crew);
    sum->open += report.open;
    sum->components += report.components;
    sum->loops += report.loops;
    if (report.components != 1 || report.loops) {
        sum->imperfect++;
        sum->first_imperfect = MC_MIN(sum->first_imperfect, entry);
    }
    sum->longest_route = MC_MAX(sum->longest_route, own.longest_route);
    sum->lattices &= own.lattices;
    for (int i = 0; i < 5; i++)
        add_texture(&sum->textures[i], &own.textures[i]);
    mc_crew_unlock(job->call->crew);
    return true;
}

bool mc_total_entries(mc_job *job, const mc_stack *grids, bool measures, mc_totals *totals)
{
    *totals = (mc_totals){.first_imperfect = grids->count, .lattices = 15};
    return mc_for_each_entry(job, grids->count, 8 * grids->rows * grids->cols, 0, total_one,
                             &(totalling){grids, measures, totals});
}

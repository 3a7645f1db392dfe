/* A route in a tree: first its gates, and then the part in each plot, on any thread. */
#include "tree.h"

enum { STRIDE = MC_PLOT_STRIDE };

typedef struct {
    const mc_plots *all;
    mc_position start, shift;
    uint32_t steps;
    int32_t *positions;
    size_t first_spot; /* where it first leaves a plot, or MC_SPOTS */
} tracing;

/* Writes squares toward the source, until it is there or leaves the plot. Returns that spot. A
 * cell's steps say where in the route it belongs. */
static size_t descend(const tracing *t, const mc_toured_plot *plot, size_t at)
{
    static const int32_t downs[4] = {-1, 0, 1, 0}, rights[4] = {0, 1, 0, -1};
    int32_t left = plot->steps[at],
            *position = t->positions + 4 * (size_t)(t->steps - (uint32_t)left);
    int32_t row = position[0] = (int32_t)(2 * (plot->top + at / STRIDE) - t->shift.row);
    int32_t col = position[1] = (int32_t)(2 * (plot->left + at % STRIDE) - t->shift.col);
    for (const uint8_t *cell = plot->cells + at; left > 0; left--, position += 4) {
        unsigned way = mc_way_to_root(*cell);
        const uint8_t *next = cell + (ptrdiff_t)t->all->rules.offsets[way];
        position[2] = row + downs[way];
        position[3] = col + rights[way];
        if (!(*next & MC_TOURED))
            return mc_spot_of((size_t)(cell - plot->cells), way);
        position[4] = row += 2 * downs[way];
        position[5] = col += 2 * rights[way];
        cell = next;
    }
    return MC_SPOTS;
}

static void trace_from_start(const mc_job *job, void *context, const mc_toured_plot *plot)
{
    (void)job;
    tracing *t = context;
    t->first_spot = descend(t, plot, mc_offset_in(plot, t->start));
}

static void trace_plot(const mc_job *job, void *context, const mc_toured_plot *plot)
{
    (void)job;
    const tracing *t = context;
    const mc_plot *record = &t->all->plots[plot->number];
    for (const mc_gate *gate = record->gates; gate < record->gates + record->gate_count; gate++)
        if (gate->roles & MC_ROUTE_EXIT)
            descend(t, plot, mc_inside_spot(plot, gate->spot));
}

/* NULL in the source's own subtree. */
static mc_gate *entry_for(mc_gate_in_plot exit)
{
    mc_gate *gate = exit.gate, *end = exit.plot->gates + exit.plot->gate_count;
    while (!gate->is_first)
        gate--;
    while (!(gate->roles & MC_ENTRY))
        if (++gate == end || gate->is_first)
            return NULL;
    return gate;
}

bool mc_trace_route(mc_job *job, mc_tree *tree, mc_position start, uint32_t steps,
                    mc_position shift, int32_t *positions)
{
    mc_plots *all = &tree->plots;
    tracing t = {all, start, shift, steps, positions, MC_SPOTS};
    if (!mc_measure_plot_of(job, all, start, trace_from_start, &t))
        return false;
    mc_plot *plot = &all->plots[mc_plot_of(all, start)];
    for (mc_gate *entry = t.first_spot < MC_SPOTS ? &plot->gates[plot->gate_at[t.first_spot]]
                                                  : NULL;
         entry;) {
        mc_gate_in_plot exit = mc_other_end(all, plot, entry->spot);
        exit.gate->roles |= MC_ROUTE_EXIT;
        (plot = exit.plot)->is_wanted = true;
        if ((entry = entry_for(exit)) != NULL)
            entry->roles |= MC_ROUTE_ENTRY;
        if (!mc_poll_after(job, 16))
            return false;
    }
    return mc_measure_plots(
        job, all,
        &(mc_measuring){0, all->down * all->across, true, MC_ROUTE_ENTRY, trace_plot, &t});
}

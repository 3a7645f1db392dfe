/* A route in a tree: first its gates, and then the part in each plot, on any thread. */
#include "tree.h"

enum { STRIDE = MC_PLOT_STRIDE };

typedef struct {
    const mc_plots *all;
    mc_position start, last;
    uint32_t steps;
    uint8_t *ways;
    size_t first_spot; /* where it first leaves a plot, or MC_SPOTS */
} tracing;

/* Writes ways toward the source, until it is there or leaves the plot. Returns that spot. A
 * cell's steps say where in the route it belongs. */
static size_t descend(tracing *t, const mc_toured_plot *plot, size_t at)
{
    uint32_t left = (uint32_t)plot->steps[at];
    for (uint8_t *ways = t->ways + 2 * (size_t)(t->steps - left); left > 0; left--, ways += 2) {
        unsigned way = mc_way_to_root(plot->cells[at]);
        size_t next = at + t->all->rules.offsets[way];
        ways[0] = ways[1] = (uint8_t)way;
        if (!(plot->cells[(ptrdiff_t)next] & MC_TOURED))
            return mc_spot_of(at, way);
        at = next;
    }
    t->last = (mc_position){plot->top + at / STRIDE, plot->left + at % STRIDE};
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
    tracing *t = context;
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

bool mc_trace_route(mc_job *job, mc_tree *tree, mc_position *cell, uint32_t steps, uint8_t *ways)
{
    mc_position start = *cell;
    mc_plots *all = &tree->plots;
    tracing t = {all, start, start, steps, ways, MC_SPOTS};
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
    mc_measuring rest = {0, all->down * all->across, true, MC_ROUTE_ENTRY, trace_plot, &t};
    bool is_traced = mc_measure_plots(job, all, &rest);
    *cell = t.last;
    return is_traced;
}

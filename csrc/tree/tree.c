#include "tree.h"

enum { STRIDE = MC_PLOT_STRIDE, MOST_GATE_STEPS = INT32_MAX - 4 * UINT16_MAX };

mc_tree *mc_survey_tree(mc_job *job, const mc_passages *passages, unsigned weight)
{
    mc_tree *tree = mc_alloc(job, 1, sizeof *tree);
    if (!tree)
        return NULL;
    mc_plots *all = &tree->plots;
    all->passages = *passages;
    all->weight = weight;
    all->down = MC_CEIL_DIV(passages->rows, MC_PLOT_ROWS);
    all->across = MC_CEIL_DIV(passages->cols, MC_PLOT_COLS);
    all->plots = mc_alloc(job, all->down * all->across, sizeof *all->plots);
    return all->plots && mc_survey_plots(job, all, &tree->is_usable) ? tree : NULL;
}

/* ---- From gate to gate ---- */

typedef struct {
    mc_tree *tree;
    mc_gate_in_plot *exits; /* reached, and yet to be gone through */
    size_t count, reached;
} hopping;

static void reach(hopping *h, mc_plot *plot, mc_gate *gate, uint32_t steps)
{
    gate->steps = steps;
    h->exits[h->count++] = (mc_gate_in_plot){plot, gate};
    h->reached += 2; /* with its other end */
    h->tree->farthest_gate = MC_MAX(h->tree->farthest_gate, steps);
}

static void reach_from_source(const mc_job *job, void *context, const mc_toured_plot *toured)
{
    (void)job;
    hopping *h = context;
    mc_plot *plot = &h->tree->plots.plots[toured->number];
    plot->most_steps = 2 * plot->height;
    for (mc_gate *gate = plot->gates; gate < plot->gates + plot->gate_count; gate++) {
        size_t inside = mc_inside_spot(toured, gate->spot);
        if (toured->cells[inside] & MC_TOURED)
            reach(h, plot, gate, (uint32_t)toured->steps[inside]);
    }
}

/* The way between two gates climbs to the least depth of the tour between them. */
static void reach_from_entry(hopping *h, mc_plot *plot, mc_gate *entry)
{
    uint32_t base = entry->steps + entry->depth, low = UINT16_MAX;
    plot->most_steps = MC_MAX(plot->most_steps, base + plot->height);
    for (mc_gate *gate = entry + 1; gate < plot->gates + plot->gate_count && !gate->is_first;
         gate++) {
        low = MC_MIN(low, gate->low);
        reach(h, plot, gate, base + gate->depth - 2 * low);
    }
    low = UINT16_MAX;
    for (mc_gate *gate = entry; !gate->is_first; gate--) {
        low = MC_MIN(low, gate->low);
        reach(h, plot, gate - 1, base + gate[-1].depth - 2 * low);
    }
}

bool mc_set_source(mc_job *job, mc_tree *tree, mc_position source, unsigned level_way)
{
    mc_plots *all = &tree->plots;
    size_t gate_count = 0;
    for (mc_plot *plot = all->plots; plot < all->plots + all->down * all->across; plot++) {
        plot->most_steps = 0;
        plot->is_wanted = false;
        for (mc_gate *gate = plot->gates; gate < plot->gates + plot->gate_count; gate++) {
            gate->steps = MC_UNREACHED;
            gate->roles = 0;
        }
        gate_count += plot->gate_count;
        if (!mc_poll_after(job, plot->gate_count + 1))
            return false;
    }
    all->source = source;
    all->level_way = level_way;
    mc_position twin = {source.row + (level_way == MC_SOUTH), source.col + (level_way == MC_EAST)};
    if (!(tree->is_usable = mc_plot_of(all, twin) == mc_plot_of(all, source)))
        return true;
    tree->farthest_gate = 0;
    const mc_allocation *mark = job->allocations;
    hopping h = {tree, mc_alloc_sparse(job, gate_count, sizeof *h.exits), 0, 0};
    if (!h.exits || !mc_measure_plot_of(job, all, source, reach_from_source, &h))
        return false;
    while (h.count > 0 && tree->is_usable) {
        mc_gate_in_plot exit = h.exits[--h.count],
                        entry = mc_other_end(all, exit.plot, exit.gate->spot);
        tree->is_usable = entry.gate->steps == MC_UNREACHED && exit.gate->steps < MOST_GATE_STEPS;
        if (tree->is_usable) {
            entry.gate->steps = exit.gate->steps + 1;
            entry.gate->roles = MC_ENTRY;
            reach_from_entry(&h, entry.plot, entry.gate);
        }
        if (!mc_poll_after(job, 4))
            return false;
    }
    mc_rewind(job, mark);
    tree->is_whole = h.reached == gate_count;
    return true;
}

/* ---- The farthest cell ---- */

typedef struct {
    const mc_passages *passages;
    bool on_rim;
    int32_t steps;
    mc_position cell;
} contest;

static void offer(contest *best, int32_t steps, mc_position cell)
{
    if (steps > best->steps || (steps == best->steps && mc_comes_before(cell, best->cell))) {
        best->steps = steps;
        best->cell = cell;
    }
}

static void offer_cells(const mc_job *job, contest *best, const mc_toured_plot *plot, size_t row,
                        size_t col, size_t count)
{
    int32_t steps[MC_PLOT_COLS];
    size_t at = row * STRIDE + col, first = 0;
    int32_t most =
        MC_ON(job->cpu, mc_copy_depths)(plot->cells + at, plot->steps + at, count, steps);
    if (most < best->steps)
        return;
    while (steps[first] != most)
        first++;
    offer(best, most, (mc_position){plot->top + row, plot->left + col + first});
}

static void offer_plot(const mc_job *job, void *context, const mc_toured_plot *plot)
{
    contest *overall = context, own = {.steps = 0, .cell = {UINT64_MAX, UINT64_MAX}};
    size_t cols = plot->part.cols;
    for (size_t row = 0; row < plot->part.rows; row++) {
        if (!overall->on_rim || plot->top + row == 0 ||
            plot->top + row + 1 == overall->passages->rows)
            offer_cells(job, &own, plot, row, 0, cols);
        if (overall->on_rim && plot->left == 0)
            offer_cells(job, &own, plot, row, 0, 1);
        if (overall->on_rim && plot->left + cols == overall->passages->cols)
            offer_cells(job, &own, plot, row, cols - 1, 1);
    }
    mc_crew_lock(job->call->crew);
    offer(overall, own.steps, own.cell);
    mc_crew_unlock(job->call->crew);
}

bool mc_find_farthest_cell(mc_job *job, mc_tree *tree, bool on_rim, mc_position *cell,
                           uint64_t *steps)
{
    mc_plots *all = &tree->plots;
    for (size_t number = 0; number < all->down * all->across; number++) {
        size_t row = number / all->across, col = number % all->across;
        bool is_outer = row == 0 || col == 0 || row + 1 == all->down || col + 1 == all->across;
        all->plots[number].is_wanted =
            on_rim ? is_outer : all->plots[number].most_steps >= tree->farthest_gate;
    }
    contest best = {&all->passages, on_rim, 0, all->source};
    if (!mc_measure_plots(
            job, all,
            &(mc_measuring){0, all->down * all->across, true, MC_ENTRY, offer_plot, &best}))
        return false;
    *cell = best.cell;
    *steps = (uint64_t)best.steps;
    return true;
}

/* ---- One cell ---- */

typedef struct {
    mc_position cell;
    uint32_t *steps;
} question;

static void answer(const mc_job *job, void *context, const mc_toured_plot *plot)
{
    (void)job;
    const question *asked = context;
    size_t at = mc_offset_in(plot, asked->cell);
    *asked->steps = plot->cells[at] & MC_TOURED ? (uint32_t)plot->steps[at] : MC_UNREACHED;
}

bool mc_steps_to(mc_job *job, const mc_tree *tree, mc_position cell, uint32_t *steps)
{
    return mc_measure_plot_of(job, &tree->plots, cell, answer, &(question){cell, steps});
}

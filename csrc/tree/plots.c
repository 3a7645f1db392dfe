/* Tours of a tree, and cutting it into plots. */
#include "plots.h"

void mc_make_tour_rules(mc_tour_rules *rules, size_t stride)
{
    for (unsigned way = 0; way < 4; way++)
        rules->offsets[way] = mc_rows_toward(way) * stride + mc_cols_toward(way);
    for (unsigned rule = 0; rule < 4 * 256; rule++) {
        unsigned heading = rule / 256, cell = rule % 256, exits = cell & 15;
        /* Left if it can, then ahead, then right, then back. */
        unsigned left = (heading + 3) % 4, turned = (exits | exits << 4) >> left;
        unsigned way = exits ? (left + mc_lowest_one(turned)) % 4 : heading;
        uint64_t deeper = cell & MC_TOURED ? UINT64_MAX : 1;
        uint64_t offset = exits ? (uint64_t)(int64_t)(ptrdiff_t)rules->offsets[way] : 0;
        bool stops = cell & MC_STOP;
        rules->moves[rule] =
            stops ? 0 : (deeper << 32) + (offset << 10) + 256 * ((uint64_t)way - heading);
        rules->marks[rule] =
            (uint8_t)(stops ? cell : exits | MC_TOURED | way << MC_LAST_EXIT_SHIFT);
    }
}

enum {
    STRIDE = MC_PLOT_STRIDE,
    BOARD_SIZE = (MC_PLOT_ROWS + 2) * STRIDE + 32, /* a ring of stops lies round the cells */
    FIRST_CELL = STRIDE + 32,
    STEPS_PER_LOOK = 24
};

typedef struct {
    const mc_plots *all;
    const mc_measuring *measuring; /* NULL in a survey */
    size_t next, end;              /* these and `are_trees` are under the crew's lock */
    bool are_trees;
} sweep;

/* One tour at a time, in one plot at a time. */
typedef struct {
    mc_toured_plot plot;
    mc_plot *record; /* NULL once there are no more plots */
    size_t origin;   /* the place of the plot's first cell */
    size_t cursor;   /* through the places where a tour may begin */
    size_t home;     /* the stop at which this tour ends */
    size_t subtrees, owned_gates;
    uint32_t height;
} guide;

typedef struct {
    mc_job *job;
    sweep *shared;
    uint8_t *board;
    int32_t *depths;
    guide guides[MC_TOURS];
    mc_tourist tourists[MC_TOURS], lows[MC_TOURS];
} party;

static void lay_out_plot(party *p, guide *g, size_t number)
{
    const mc_plots *all = p->shared->all;
    size_t top = number / all->across * MC_PLOT_ROWS, left = number % all->across * MC_PLOT_COLS;
    mc_passages part = mc_passages_part(&all->passages, top, left, MC_PLOT_ROWS, MC_PLOT_COLS);
    uint8_t *cells = p->board + g->origin;
    *g = (guide){{number, top, left, part, cells, p->depths ? p->depths + g->origin : NULL},
                 &all->plots[number],
                 .origin = g->origin};
    MC_ON(p->job->cpu, mc_spell_exits)(&part, cells, STRIDE);
    memset(cells - STRIDE, MC_STOP, part.cols);
    memset(cells + part.rows * STRIDE, MC_STOP, part.cols);
    for (size_t row = 0; row < part.rows; row++, cells += STRIDE)
        cells[-1] = cells[part.cols] = MC_STOP;
}

static void take_plot(party *p, guide *g)
{
    sweep *shared = p->shared;
    bool only_wanted = shared->measuring && shared->measuring->only_wanted;
    mc_crew_lock(p->job->call->crew);
    while (only_wanted && shared->next < shared->end && !shared->all->plots[shared->next].is_wanted)
        shared->next++;
    size_t number = shared->are_trees && shared->next < shared->end ? shared->next++ : SIZE_MAX;
    mc_crew_unlock(p->job->call->crew);
    g->record = NULL;
    if (number != SIZE_MAX)
        lay_out_plot(p, g, number);
}

/* Steps from a stop, which is `depth` deep, to the cell beside it. */
static void leave_stop(party *p, size_t k, size_t stop, unsigned heading, uint32_t depth)
{
    p->tourists[k] = mc_tourist_at(stop + p->shared->all->rules.offsets[heading], heading, depth);
}

static void begin_at_spot(party *p, size_t k, size_t spot, uint32_t depth)
{
    guide *g = &p->guides[k];
    unsigned side = (unsigned)(spot / MC_PLOT_COLS);
    g->home = g->origin + mc_inside_spot(&g->plot, spot) + p->shared->all->rules.offsets[side];
    leave_stop(p, k, g->home, mc_opposite(side), depth);
}

static void note_gate(guide *g, size_t spot, uint32_t depth, uint32_t low, bool is_first)
{
    g->record->gate_at[spot] = (uint16_t)g->record->gate_count;
    g->record->gates[g->record->gate_count++] =
        (mc_gate){0, (uint16_t)depth, (uint16_t)low, (uint16_t)spot, is_first, 0};
    g->owned_gates += spot / MC_PLOT_COLS == MC_EAST || spot / MC_PLOT_COLS == MC_SOUTH;
}

/* At the next gate that no tour has come to. */
static bool begin_survey(party *p, size_t k)
{
    guide *g = &p->guides[k];
    for (; g->cursor < MC_SPOTS; g->cursor++) {
        size_t side = g->cursor / MC_PLOT_COLS, along = g->cursor % MC_PLOT_COLS;
        if (along >= (side % 2 ? g->plot.part.rows : g->plot.part.cols))
            continue;
        const uint8_t *cell = g->plot.cells + mc_inside_spot(&g->plot, g->cursor);
        if (*cell >> side & !(*cell & MC_TOURED)) {
            note_gate(g, g->cursor, 1, 0, true);
            begin_at_spot(p, k, g->cursor++, 0);
            p->lows[k] = UINT64_MAX;
            g->subtrees++;
            return true;
        }
    }
    return false;
}

/* At the next entry, and then at each exit of the source, which serves as a stop. */
static bool begin_measuring(party *p, size_t k)
{
    guide *g = &p->guides[k];
    const mc_plots *all = p->shared->all;
    while (g->cursor < g->record->gate_count) {
        const mc_gate *gate = &g->record->gates[g->cursor++];
        if (gate->roles & p->shared->measuring->entries) {
            begin_at_spot(p, k, gate->spot, gate->steps - 1);
            return true;
        }
    }
    if (g->plot.number != mc_plot_of(all, all->source))
        return false;
    g->home = g->origin +
              (size_t)((all->source.row - g->plot.top) * STRIDE + all->source.col - g->plot.left);
    p->board[g->home] |= MC_STOP | MC_TOURED;
    for (unsigned way; (way = (unsigned)(g->cursor++ - g->record->gate_count)) < 4;) {
        if (p->board[g->home] >> way & 1) {
            leave_stop(p, k, g->home, way, way == all->level_way ? UINT32_MAX : 0);
            return true;
        }
    }
    p->depths[g->home] = 0;
    return false;
}

/* In subtrees with no loop, each toured cell but the roots has one passage to its parent. */
static void finish_survey(party *p, guide *g)
{
    g->record->height = g->height + STEPS_PER_LOOK;
    size_t surplus = MC_ON(p->job->cpu, mc_count_surplus)(&g->plot.part, g->plot.cells, STRIDE);
    if (surplus + g->subtrees != g->owned_gates) {
        mc_crew_lock(p->job->call->crew);
        p->shared->are_trees = false;
        mc_crew_unlock(p->job->call->crew);
    }
}

/* With no more to do, the tourist rests on a stop. */
static bool begin_next_tour(party *p, size_t k)
{
    const mc_measuring *measuring = p->shared->measuring;
    guide *g = &p->guides[k];
    while (g->record && !(measuring ? begin_measuring(p, k) : begin_survey(p, k))) {
        if (measuring)
            measuring->visit(p->job, measuring->context, &g->plot);
        else
            finish_survey(p, g);
        if (!mc_add_progress(p->job,
                             p->shared->all->weight * g->plot.part.rows * g->plot.part.cols))
            return false;
        take_plot(p, g);
    }
    if (!g->record) {
        p->board[g->origin] = MC_STOP;
        p->tourists[k] = mc_tourist_at(g->origin, 0, 0);
    }
    return true;
}

static void turn_back(party *p, size_t k)
{
    mc_tourist tourist = p->tourists[k];
    size_t stop = mc_place_of(tourist);
    unsigned side = mc_heading_of(tourist);
    uint32_t depth = mc_depth_of(tourist);
    leave_stop(p, k, stop, mc_opposite(side), depth + 1);
    if (!p->shared->measuring) {
        guide *g = &p->guides[k];
        size_t spot = mc_spot_of(mc_place_of(p->tourists[k]) - g->origin, side);
        note_gate(g, spot, depth, mc_depth_of(p->lows[k]), false);
        p->lows[k] = UINT64_MAX;
    }
}

static bool tour_plots(mc_job *job, const void *context, void *scratch, size_t task)
{
    (void)task;
    party p = {.job = job, .shared = *(sweep *const *)context, .board = scratch};
    const mc_tour_rules *rules = &p.shared->all->rules;
    p.depths = p.shared->measuring ? (int32_t *)(p.board + MC_TOURS * BOARD_SIZE) : NULL;
    for (size_t k = 0; k < MC_TOURS; k++) {
        p.guides[k].origin = k * BOARD_SIZE + FIRST_CELL;
        take_plot(&p, &p.guides[k]);
        if (!begin_next_tour(&p, k))
            return false;
    }
    for (bool is_busy = true; is_busy;) {
        if (p.depths)
            MC_ON(job->cpu, mc_tour_for_depths)(rules, p.board, p.tourists, STEPS_PER_LOOK,
                                                p.depths);
        else
            MC_ON(job->cpu, mc_tour_for_lows)(rules, p.board, p.tourists, STEPS_PER_LOOK, p.lows);
        is_busy = false;
        for (size_t k = 0; k < MC_TOURS; k++) {
            guide *g = &p.guides[k];
            size_t place = mc_place_of(p.tourists[k]);
            g->height = MC_MAX(g->height, mc_depth_of(p.tourists[k]));
            is_busy |= g->record != NULL;
            if (!(p.board[place] & MC_STOP) || !g->record)
                continue;
            if (place != g->home)
                turn_back(&p, k);
            else if (!begin_next_tour(&p, k))
                return false;
        }
    }
    return true;
}

static bool run_sweep(mc_job *job, sweep *shared)
{
    size_t parties =
        MC_MIN((size_t)job->threads, MC_CEIL_DIV(shared->end - shared->next, MC_TOURS));
    size_t size = MC_TOURS * BOARD_SIZE * (shared->measuring ? 1 + sizeof(int32_t) : 1);
    return mc_run_tasks(job, &(mc_tasks){parties, tour_plots, &shared, size});
}

bool mc_survey_plots(mc_job *job, mc_plots *all, bool *are_trees)
{
    sweep shared = {all, NULL, 0, all->down * all->across, true};
    mc_make_tour_rules(&all->rules, STRIDE);
    bool finished = run_sweep(job, &shared);
    *are_trees = shared.are_trees;
    return finished;
}

bool mc_measure_plots(mc_job *job, const mc_plots *all, const mc_measuring *measuring)
{
    return run_sweep(job, &(sweep){all, measuring, measuring->first, measuring->end, true});
}

#include "tree.h"

/* A cell is four squares, and a call tours it about twice. */
enum { PROGRESS_PER_TOUR = 2 };

bool mc_move_source(mc_job *job, mc_grid_tree *t, mc_position source)
{
    bool is_joined = t->tree->is_usable && mc_anchor_of(&t->maze, t->source = source, &t->anchor);
    if (is_joined && !mc_set_source(job, t->tree, t->anchor.cell, t->anchor.way))
        return false;
    t->tree = is_joined && t->tree->is_usable ? t->tree : NULL;
    return true;
}

/* Trees have fewer passages than cells. Counting takes a fraction of the time of a survey. */
static bool may_be_trees(mc_job *job, const mc_passages *maze, bool *may_be)
{
    uint64_t cells = 0, passages = 0;
    for (size_t k = 0; k < maze->rows * maze->stride; k++) {
        cells += mc_count_ones(mc_cells_with_exits(maze->strips + k, maze->stride));
        passages += mc_count_ones(maze->strips[k].east) + mc_count_ones(maze->strips[k].south);
        if (!mc_poll_in_loop(job, k))
            return false;
    }
    *may_be = passages < cells;
    return true;
}

bool mc_plant_tree(mc_job *job, const mc_squares *grid, mc_position source, mc_grid_tree *t)
{
    const mc_allocation *mark = job->allocations;
    bool suits = t->has_cells = mc_is_worth_a_survey(grid->rows / 2, grid->cols / 2);
    t->rows = grid->rows;
    t->cols = grid->cols;
    t->tree = NULL;
    if (suits && !mc_read_cell_maze(job, grid, source, &t->maze, &t->has_cells))
        return false;
    mark = t->has_cells ? job->allocations : mark;
    if ((suits = t->has_cells) && !may_be_trees(job, &t->maze.passages, &suits))
        return false;
    if (suits && (!(t->tree = mc_survey_tree(job, &t->maze.passages, PROGRESS_PER_TOUR)) ||
                  !mc_move_source(job, t, source)))
        return false;
    if (!t->tree)
        mc_rewind(job, mark);
    return true;
}

static uint64_t in_squares(const mc_grid_tree *t, uint64_t cell_steps)
{
    return 2 * cell_steps + t->anchor.steps;
}

static bool is_source(const mc_grid_tree *t, mc_position square)
{
    return square.row == t->source.row && square.col == t->source.col;
}

/* A passage is nearer than one of its cells, so only a cell or a stub can be the farthest. */
bool mc_farthest_square(mc_job *job, mc_grid_tree *t, mc_position *square, uint64_t *steps)
{
    if (!mc_find_farthest_cell(job, t->tree, false, square, steps))
        return false;
    *square = mc_square_of_cell(&t->maze, *square);
    *steps = in_squares(t, *steps);
    for (const struct mc_stub *stub = t->maze.stubs; stub < t->maze.stubs + t->maze.stub_count;
         stub++) {
        const mc_plots *all = &t->tree->plots;
        uint32_t cell_steps = MC_UNREACHED;
        bool may_win =
            in_squares(t, all->plots[mc_plot_of(all, stub->cell)].most_steps) + 1 >= *steps;
        if (may_win && !is_source(t, stub->square) &&
            !mc_steps_to(job, t->tree, stub->cell, &cell_steps))
            return false;
        uint64_t own = in_squares(t, cell_steps) + 1;
        if (cell_steps != MC_UNREACHED &&
            (own > *steps || (own == *steps && mc_comes_before(stub->square, *square)))) {
            *square = stub->square;
            *steps = own;
        }
    }
    return true;
}

bool mc_route_in_tree(mc_job *job, mc_grid_tree *t, mc_position start, mc_ways *route)
{
    mc_anchor from;
    uint32_t steps = MC_UNREACHED, other_steps = MC_UNREACHED;
    if (!mc_anchor_of(&t->maze, start, &from))
        return true;
    mc_position other = {from.cell.row + (from.way == MC_SOUTH),
                         from.cell.col + (from.way == MC_EAST)};
    if (!mc_steps_to(job, t->tree, from.cell, &steps) ||
        (from.way != MC_NO_DIRECTION && !mc_steps_to(job, t->tree, other, &other_steps)))
        return false;
    if (steps == MC_UNREACHED)
        return true;
    mc_position cell = other_steps < steps ? other : from.cell;
    route->steps = from.steps + in_squares(t, steps = MC_MIN(steps, other_steps));
    if (!mc_allocate_ways(job, route))
        return false;
    if (from.steps)
        route->ways[0] = (uint8_t)mc_way_toward(start, mc_square_of_cell(&t->maze, cell));
    if (!mc_trace_route(job, t->tree, &cell, steps, route->ways + from.steps))
        return false;
    if (t->anchor.steps)
        route->ways[route->steps - 1] =
            (uint8_t)mc_way_toward(mc_square_of_cell(&t->maze, cell), t->source);
    return true;
}

typedef struct {
    const mc_grid_tree *planted;
    int32_t *distances;
    uint64_t top, end;
    int32_t stub_steps[MC_MOST_STUBS];
} bands;

static void write_distances(const mc_job *job, void *context, const mc_toured_plot *plot)
{
    bands *to = context;
    const mc_grid_tree *t = to->planted;
    int32_t lines[2][2 * MC_PLOT_COLS], extra = (int32_t)t->anchor.steps;
    size_t skipped = plot->left ? 0 : (size_t)t->maze.shift.col,
           left = 2 * plot->left + skipped - (size_t)t->maze.shift.col;
    size_t count = MC_MIN(2 * plot->part.cols - skipped, (size_t)t->cols - left);
    for (size_t row = 0; row < plot->part.rows; row++) {
        MC_ON(job->cpu, mc_spread_steps)(plot->cells + row * MC_PLOT_STRIDE,
                                         plot->steps + row * MC_PLOT_STRIDE, plot->part.cols, extra,
                                         lines[0], lines[1]);
        for (size_t line = 0; line < 2; line++) {
            uint64_t y = 2 * (uint64_t)(plot->top + row) + line - t->maze.shift.row;
            if (y < t->rows)
                memcpy(to->distances + (y - to->top) * t->cols + left, lines[line] + skipped,
                       count * sizeof **lines);
        }
    }
    for (size_t i = 0; i < t->maze.stub_count; i++) {
        mc_position cell = t->maze.stubs[i].cell;
        size_t at = mc_offset_in(plot, cell);
        if (mc_plot_of(&t->tree->plots, cell) == plot->number && plot->cells[at] & MC_TOURED)
            to->stub_steps[i] = plot->steps[at];
    }
}

static void put_distance(const bands *to, mc_position square, uint64_t steps)
{
    if (square.row >= to->top && square.row < to->end)
        to->distances[(square.row - to->top) * to->planted->cols + square.col] = (int32_t)steps;
}

bool mc_distances_in_tree(mc_job *job, const mc_grid_tree *t, size_t first, size_t count,
                          int32_t *distances)
{
    const mc_plots *all = &t->tree->plots;
    bands to = {t, distances, mc_band_top(t, first), mc_band_top(t, first + count), {0}};
    memset(to.stub_steps, 0xFF, sizeof to.stub_steps);
    if (!mc_measure_plots(job, all,
                          &(mc_measuring){first * all->across, (first + count) * all->across, false,
                                          MC_ENTRY, write_distances, &to}))
        return false;
    for (size_t i = 0; i < t->maze.stub_count; i++) {
        struct mc_stub stub = t->maze.stubs[i];
        uint32_t steps = (uint32_t)to.stub_steps[i];
        bool is_in_next_band =
            stub.square.row + 1 == to.end && stub.cell.row / MC_PLOT_ROWS >= first + count;
        if (is_in_next_band && !mc_steps_to(job, t->tree, stub.cell, &steps))
            return false;
        if (steps != MC_UNREACHED)
            put_distance(&to, stub.square, in_squares(t, steps) + 1);
    }
    put_distance(&to, t->source, 0);
    return true;
}

/* The fast path for passages with no loop: distances, far cells and routes.
 *
 * The maze is cut into plots, and a gate is an end of a passage that leaves one. The survey tours
 * each plot, on any thread, which gives the distance between any two of its gates.
 *
 * After the survey, a search only hops from gate to gate, and only the plots that hold the answer
 * are toured again. Where this cannot be used, it says so and the caller searches as usual. */
#ifndef MC_TREE_H
#define MC_TREE_H

#include "../grid/reading.h"
#include "plots.h"

typedef struct {
    mc_plots plots;
    bool is_usable; /* once false, the rest of this header must not be called */
    bool is_whole;  /* whether the source is joined to every cell that has a passage */
    uint32_t farthest_gate;
} mc_tree;

/* Smaller or thinner ones are searched faster as they are. */
MC_INLINE bool mc_is_worth_a_survey(uint64_t rows, uint64_t cols)
{
    return MC_MIN(rows, cols) >= MC_PLOT_ROWS / 8 && rows * cols >= 2 * MC_PLOT_ROWS * MC_PLOT_COLS;
}

/* NULL on failure. The passages must stay as they are. */
mc_tree *mc_survey_tree(mc_job *job, const mc_passages *passages, unsigned weight);

/* The others measure from here. The tree is unusable if the source leads to a loop, or too far for
 * 31 bits, or if `level_way` leads out of its plot. */
bool mc_set_source(mc_job *job, mc_tree *tree, mc_position source, unsigned level_way);

/* The first of the farthest cells, or of those in the first or last row or column. */
bool mc_find_farthest_cell(mc_job *job, mc_tree *tree, bool on_rim, mc_position *cell,
                           uint64_t *steps);

/* From the source, or MC_UNREACHED. */
bool mc_steps_to(mc_job *job, const mc_tree *tree, mc_position cell, uint32_t *steps);

/* Moves `*cell`, which is `steps` from the source, to the first cell at 0 steps. It writes each way
 * twice, since a move between cells is two steps between squares. */
bool mc_trace_route(mc_job *job, mc_tree *tree, mc_position *cell, uint32_t steps, uint8_t *ways);

/* ---- Shared by the files that implement those ---- */

typedef struct {
    mc_plot *plot;
    mc_gate *gate;
} mc_gate_in_plot;

MC_INLINE mc_gate_in_plot mc_other_end(const mc_plots *all, mc_plot *plot, size_t spot)
{
    unsigned side = (unsigned)(spot / MC_PLOT_COLS);
    plot += (ptrdiff_t)(mc_rows_toward(side) * all->across + mc_cols_toward(side));
    return (mc_gate_in_plot){
        plot, &plot->gates[plot->gate_at[mc_opposite(side) * MC_PLOT_COLS + spot % MC_PLOT_COLS]]};
}

MC_INLINE bool mc_measure_plot_of(mc_job *job, const mc_plots *all, mc_position cell,
                                  void (*visit)(const mc_job *, void *, const mc_toured_plot *),
                                  void *context)
{
    size_t number = mc_plot_of(all, cell);
    return mc_measure_plots(job, all,
                            &(mc_measuring){number, number + 1, false, MC_ENTRY, visit, context});
}

MC_INLINE size_t mc_offset_in(const mc_toured_plot *plot, mc_position cell)
{
    return (size_t)((cell.row - plot->top) * MC_PLOT_STRIDE + cell.col - plot->left);
}

/* ---- The fast path for a caller's grid that is a maze of cells with no loop, in squares.
 */

typedef struct {
    uint64_t rows, cols; /* in squares */
    bool has_cells;      /* whether `maze` has been read, which may be so without a tree */
    mc_cell_maze maze;
    mc_tree *tree;
    mc_position source;
    mc_anchor anchor; /* the source's */
} mc_grid_tree;

/* Measures from an open square. Where the fast path does not suit, it leaves `tree` NULL. */
bool mc_plant_tree(mc_job *job, const mc_squares *grid, mc_position source, mc_grid_tree *planted);
/* May leave `tree` NULL too. */
bool mc_move_source(mc_job *job, mc_grid_tree *planted, mc_position source);

/* The first of the squares farthest from the source. */
bool mc_farthest_square(mc_job *job, mc_grid_tree *planted, mc_position *square, uint64_t *steps);

/* From another square to the source. Leaves the route empty if there is none. */
bool mc_route_in_tree(mc_job *job, mc_grid_tree *planted, mc_position start, mc_ways *route);

/* The grid's rows fall into one band for each row of plots. */
MC_INLINE uint64_t mc_band_top(const mc_grid_tree *planted, size_t band)
{
    return band ? MC_MIN(2 * MC_PLOT_ROWS * (uint64_t)band - planted->maze.shift.row, planted->rows)
                : 0;
}

/* Whether int32 holds every distance in squares, which the next function needs. */
MC_INLINE bool mc_has_short_distances(const mc_grid_tree *planted)
{
    return planted->tree->farthest_gate < INT32_MAX / 2 - 4 * UINT16_MAX;
}

/* For the squares of `count` bands, -1 where there is no route. */
bool mc_distances_in_tree(mc_job *job, const mc_grid_tree *planted, size_t first, size_t count,
                          int32_t *distances);

/* The distances of `count` toured cells, plus `extra`, with those of the squares east of them in
 * `line` and of the squares below in `below`. */
MC_DECLARE_KERNEL(void, mc_spread_steps, const uint8_t *cells, const int32_t *steps, size_t count,
                  int32_t extra, int32_t *line, int32_t *below);

#endif

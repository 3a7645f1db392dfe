/* Tours of a tree, and the plots that are toured one at a time. */
#ifndef MC_PLOTS_H
#define MC_PLOTS_H

#include "../grid/passages.h"

/* ---- Touring a tree with one hand on the wall, which passes along each passage once in each
 * direction.
 *
 * A tour needs no stack and no branch, so four advance together and hide each other's waits. It
 * gives each cell's depth: one more at a new cell, and one less at a cell seen before.
 *
 * A board has a byte for each cell. Its low four bits are the cell's exits. A tour sets MC_TOURED
 * and notes the direction in which it last left, which in the end leads toward the root. */

enum {
    MC_TOURS = 4,
    MC_TOURED = 16,
    MC_LAST_EXIT_SHIFT = 5,
    MC_STOP = 128 /* a tour that comes to such a cell stays there */
};

/* The depth of the cell just left (32 bits), the place on the board (22), the heading (2) and eight
 * zeros. So a step is one addition, and the lower of two tourists is the shallower. */
typedef uint64_t mc_tourist;

MC_INLINE mc_tourist mc_tourist_at(size_t place, unsigned heading, uint32_t depth)
{
    return (uint64_t)depth << 32 | (uint64_t)place << 10 | heading << 8;
}

MC_INLINE size_t mc_place_of(mc_tourist tourist)
{
    return (uint32_t)tourist >> 10;
}

MC_INLINE unsigned mc_heading_of(mc_tourist tourist)
{
    return tourist >> 8 & 3;
}

MC_INLINE uint32_t mc_depth_of(mc_tourist tourist)
{
    return (uint32_t)(tourist >> 32);
}

MC_INLINE unsigned mc_way_to_root(uint8_t cell)
{
    return cell >> MC_LAST_EXIT_SHIFT & 3;
}

/* By 256 times the heading, plus the cell: what to add to the tourist, and the cell's new byte. */
typedef struct {
    uint64_t moves[4 * 256];
    uint8_t marks[4 * 256];
    size_t offsets[4]; /* of a neighbour on the board, by direction */
} mc_tour_rules;

void mc_make_tour_rules(mc_tour_rules *rules, size_t stride);

/* Both take `count` steps of MC_TOURS tours on one board. The first keeps each one's shallowest
 * moment, and the second writes each cell's depth. */
MC_DECLARE_KERNEL(void, mc_tour_for_lows, const mc_tour_rules *rules, uint8_t *board,
                  mc_tourist *tourists, size_t count, mc_tourist *lows);
MC_DECLARE_KERNEL(void, mc_tour_for_depths, const mc_tour_rules *rules, uint8_t *board,
                  mc_tourist *tourists, size_t count, int32_t *depths);

/* Copies the depths of the cells that are toured, and -1 for the others. Returns the largest. */
MC_DECLARE_KERNEL(int32_t, mc_copy_depths, const uint8_t *cells, const int32_t *depths,
                  size_t count, int32_t *copy);
/* The passages that a part owns, less the cells of it that are toured. */
MC_DECLARE_KERNEL(size_t, mc_count_surplus, const mc_passages *part, const uint8_t *board,
                  size_t stride);

/* ---- Passages cut into plots that fit in cache, and are toured on any thread.
 *
 * A passage that leaves a plot has a gate at each end.
 * Inside a plot the cells form subtrees, and a tour of one turns back
 * at each gate. A survey notes the gates in the order of that tour, with the depth of each and the
 * least depth between it and the last. That gives the distance between any two of them. */

#ifndef MC_PLOT_ROWS /* the tests build a copy with tiny plots */
#define MC_PLOT_ROWS 248
#define MC_PLOT_COLS 256
#endif

enum {
    MC_PLOT_STRIDE = MC_PLOT_COLS + 32,
    MC_SPOTS = 4 * MC_PLOT_COLS /* a gate's spot is its side, then its place along that side */
};

_Static_assert(MC_PLOT_ROWS *MC_PLOT_COLS < UINT16_MAX && MC_PLOT_ROWS <= MC_PLOT_COLS &&
                   MC_PLOT_COLS % 64 == 0,
               "depths fit 16 bits, each side has its spots, and a plot is whole strips");

#define MC_UNREACHED UINT32_MAX

typedef struct {
    uint32_t steps; /* from the source to the cell inside the gate */
    uint16_t depth, low, spot;
    bool is_first; /* of its subtree */
    uint8_t roles;
} mc_gate;

enum {
    MC_ENTRY = 1,       /* the way from the source into its subtree */
    MC_ROUTE_ENTRY = 2, /* the same, for a subtree on the route */
    MC_ROUTE_EXIT = 4
};

typedef struct {
    uint32_t gate_count, height;
    uint32_t most_steps; /* a bound for its cells; 0 if none is reached */
    bool is_wanted;
    uint16_t gate_at[MC_SPOTS];
    mc_gate gates[MC_SPOTS];
} mc_plot;

typedef struct {
    mc_passages passages;
    size_t down, across;
    unsigned weight; /* the job's progress for touring one cell */
    mc_plot *plots;
    mc_position source;
    unsigned level_way; /* the source's neighbour this way is also at 0 steps, or MC_NO_DIRECTION */
    mc_tour_rules rules;
} mc_plots;

MC_INLINE size_t mc_plot_of(const mc_plots *all, mc_position cell)
{
    return (size_t)(cell.row / MC_PLOT_ROWS * all->across + cell.col / MC_PLOT_COLS);
}

/* A plot that has just been toured. `cells` and `steps` have MC_PLOT_STRIDE items per row. */
typedef struct {
    size_t number, top, left;
    mc_passages part;
    uint8_t *cells;
    const int32_t *steps; /* from the source, for the cells that are toured */
} mc_toured_plot;

/* The offset in `cells` of the cell inside a spot. */
MC_INLINE size_t mc_inside_spot(const mc_toured_plot *plot, size_t spot)
{
    size_t side = spot / MC_PLOT_COLS, along = spot % MC_PLOT_COLS;
    size_t row = side % 2 ? along : side == MC_SOUTH ? plot->part.rows - 1 : 0;
    return row * MC_PLOT_STRIDE + (side % 2 == 0     ? along
                                   : side == MC_EAST ? plot->part.cols - 1
                                                     : 0);
}

/* The spot on one side of a plot that is in line with a cell. */
MC_INLINE size_t mc_spot_of(size_t offset, unsigned side)
{
    return side * MC_PLOT_COLS + (side % 2 ? offset / MC_PLOT_STRIDE : offset % MC_PLOT_STRIDE);
}

/* Notes every plot's gates. Clears `*are_trees` if a plot has a loop, or a subtree with no gate. */
bool mc_survey_plots(mc_job *job, mc_plots *all, bool *are_trees);

typedef struct {
    size_t first, end;
    bool only_wanted;
    unsigned entries; /* the role of the gates that tours begin at; they also begin at the source */
    void (*visit)(const mc_job *job, void *context, const mc_toured_plot *plot); /* on any thread */
    void *context;
} mc_measuring;

bool mc_measure_plots(mc_job *job, const mc_plots *all, const mc_measuring *measuring);

#endif

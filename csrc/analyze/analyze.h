/* Measuring a grid, and exporting it in other forms. */
#ifndef MC_ANALYZE_H
#define MC_ANALYZE_H

#include "../base/job.h"
#include "../base/sets.h"
#include "../grid/passages.h"
#include "../grid/reading.h"

bool mc_count_texture(mc_job *job, const mc_squares *grid, const mc_position *lattice,
                      mc_texture *texture);
bool mc_find_lattices(mc_job *job, const mc_squares *grid, uint32_t *fits);

/* ---- A grid's graph, as compressed sparse rows ---- */

/* BEGIN CFFI */

/* The arrays are for free(), after a failure too. */
typedef struct {
    uint64_t node_count, link_count; /* each link counts in both directions */
    int32_t *positions, *firsts, *neighbours;
} mc_adjacency;

/* END CFFI */

/* MC_TOO_LARGE if a number passes INT32_MAX. */
bool mc_find_adjacency(mc_job *job, const mc_grid *grid, const mc_position *lattice,
                       mc_adjacency *adjacency);

typedef struct {
    mc_node_graph graph;
    mc_position corner; /* the first node's square */
    size_t pitch, words_per_part;
    const size_t *ranks, *first_links; /* by word, and by part */
    mc_adjacency *out;
} mc_listing;

MC_DECLARE_KERNEL(void, mc_list_neighbours, const mc_listing *listing, size_t part);

/* ---- Rectangles that cover each wall square of a grid once ---- */

/* BEGIN CFFI */

typedef struct {
    int32_t *numbers; /* top, left, rows and cols of each, in the reading order of their corners */
    size_t count;
} mc_rectangles;

/* END CFFI */

/* For a grid with sides under 2**31. Free `numbers` even after a failure. */
bool mc_cover_walls(mc_job *job, const mc_grid *grid, mc_rectangles *out);

/* ---- Random pairs of squares that a route joins, for scenarios ---- */

/* Fills `count` (row, col) pairs at each of `starts` and `goals`. All joined pairs of different
 * squares are equally likely. Fails with MC_NO_ROUTE if there is none. */
bool mc_pick_pairs(mc_job *job, const mc_grid *grid, uint64_t seed, size_t count, int32_t *starts,
                   int32_t *goals);

/* ---- Which cells are joined by passages, found in one pass down the rows.
 *
 * A run is a row's cells from one closed wall to the next. Runs are numbered in reading order, and
 * those that a passage joins are united. */

typedef struct {
    mc_passages passages; /* which must stay as they are */
    size_t *first_runs;   /* for each strip, the run of its first cell */
    size_t *parents;      /* by run */
} mc_regions;

bool mc_find_regions(mc_job *job, const mc_passages *passages, mc_regions *regions);

MC_INLINE size_t mc_run_at(const mc_regions *regions, size_t row, size_t col)
{
    size_t strip = row * regions->passages.stride + col / 64;
    return regions->first_runs[strip] +
           mc_count_ones(~regions->passages.strips[strip].east & mc_low_bits(col % 64));
}

/* Unites the runs of some strips with those below them. */
MC_DECLARE_KERNEL(void, mc_join_runs, const mc_regions *regions, size_t first_strip,
                  size_t end_strip);

#endif

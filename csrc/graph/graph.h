/* Mazes on any graph. A graph and a maze are both lists of edges, and nothing here knows a shape.
 * Callers have checked their arguments: cells are under 2**28, and edges under 2**30. */
#ifndef MC_GRAPH_H
#define MC_GRAPH_H

#include "../base/rng.h"
#include "../router/router.h"
#include "../search/search.h"

/* BEGIN CFFI */

/* Pairs of cells. Unless a function says otherwise, they are tidy: the lower cell is first, and the
 * pairs are in order with none repeated. */
typedef struct {
    const int32_t *pairs;
    size_t count, cells;
} mc_edges;

/* A result. The caller frees `numbers`, even after a failure. */
typedef struct {
    int32_t *numbers;
    size_t count;
} mc_list;

typedef enum {
    MC_GRAPH_DFS,
    MC_GRAPH_KRUSKAL,
    MC_GRAPH_WILSON,
    MC_GRAPH_PRIM,
    MC_GRAPH_GROWING_TREE,
    MC_GRAPH_HUNT_AND_KILL
} mc_graph_algorithm;

typedef struct {
    mc_graph_algorithm algorithm;
    uint64_t seed, index, bias, loops, braid; /* there are at least `loops` edges to spare */
    int64_t origin;                           /* or -1 for a random one */
    uint64_t floor_cells; /* or 0. Each edge between cells this far apart is a stair, and opens. */
} mc_graph_recipe;

enum { MC_TUNING_SWEEPS = 24 };

/* What a puzzle aims for. The shares are of its cells, in 1,000ths. */
typedef struct {
    uint64_t seed, index;
    uint32_t detour, forks; /* the moves beyond the fewest, and the real forks */
    uint32_t least_forks;
    const uint8_t *is_on_rim; /* NULL, or a byte for each cell of a graph */
} mc_level;

typedef struct {
    size_t pieces, loops, largest; /* the last is a count of cells */
    int64_t cut_off, on_loop;      /* a cell that is apart from cell 0, and one on a loop, or -1 */
    uint8_t *in_largest;           /* NULL, or a byte for each cell, to fill */
} mc_pieces;

/* END CFFI */

/* The neighbours of cell c, in order, are those from firsts[c] to before firsts[c + 1]. Each such
 * entry is a link. */
typedef struct {
    size_t cells, most_neighbours;
    uint32_t *firsts, *neighbours;
    /* NULL, except for making a tree. Cells of a regular shape can share their entries, which then
     * stay in the cache: cell c has those of patterns[c], and each is to be added to c. */
    uint8_t *patterns;
} mc_links;

bool mc_link_up(mc_job *job, const mc_edges *edges, mc_links *links);
bool mc_new_list(mc_job *job, mc_list *list, uint64_t count);

/* The first link of `from` that is not to a cell below `to`. */
MC_INLINE uint32_t mc_link_toward(const mc_links *links, size_t from, size_t to)
{
    uint32_t low = links->firsts[from], count = links->firsts[from + 1] - low;
    for (; count > 8; count -= count / 2)
        low += links->neighbours[low + count / 2 - 1] < to ? count / 2 : 0;
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++)
        below += links->neighbours[low + i] < to;
    return low + below;
}

MC_INLINE bool mc_are_linked(const mc_links *links, size_t from, size_t to)
{
    uint32_t link = mc_link_toward(links, from, to);
    return link < links->firsts[from + 1] && links->neighbours[link] == to;
}

/* As sets.h, in half the memory. A set's root is its lowest number. */
MC_INLINE uint32_t mc_piece_of(uint32_t *parents, uint32_t cell)
{
    while (parents[cell] != cell)
        cell = parents[cell] = parents[parents[cell]];
    return cell;
}

MC_INLINE bool mc_join_pieces(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = mc_piece_of(parents, a);
    b = mc_piece_of(parents, b);
    parents[MC_MAX(a, b)] = MC_MIN(a, b);
    return a != b;
}

/* Moves a random one of the items from `place` on to `place`, and returns it. */
MC_INLINE uint32_t mc_deal_number(mc_rng *rng, uint32_t *items, size_t place, size_t count)
{
    size_t from = place + (size_t)mc_below(rng, count - place);
    uint32_t item = items[from];
    items[from] = items[place];
    return items[place] = item;
}

/* 0, 1, 2 and so on. */
uint32_t *mc_new_sequence(mc_job *job, size_t count);

/* From pairs in any order. `bad` is the first that has one cell twice or one out of range, and then
 * there is no result, or else the number of pairs. */
bool mc_tidy_edges(mc_job *job, const mc_edges *pairs, mc_list *tidy, size_t *bad);
/* The edges between kept cells, which are numbered afresh. */
bool mc_keep_cells(mc_job *job, const mc_edges *edges, const uint8_t *kept, mc_list *result);
/* Clears the bytes of the kept pieces that have fewer than `least` cells, except the largest. With
 * `joins`, it then sets those on the shortest bridges between the rest. */
bool mc_mend_kept(mc_job *job, const mc_edges *edges, size_t least, bool joins, uint8_t *kept);
bool mc_find_pieces(mc_job *job, const mc_edges *edges, mc_pieces *pieces);

/* Spanning trees. Kruskal's algorithm sets a byte for each edge that it opens. The others give each
 * cell the neighbour that it is joined to on the way to some root, which has itself. */
bool mc_graph_kruskal(mc_job *job, const mc_edges *edges, mc_rng key, uint8_t *is_passage);
bool mc_carve_tree(mc_job *job, const mc_links *links, const mc_graph_recipe *recipe, mc_rng key,
                   uint32_t *parents);

/* For a graph in one piece. `links` is NULL, or has patterns. Adds the cells to the progress. */
bool mc_carve_graph(mc_job *job, const mc_edges *edges, const mc_links *links,
                    const mc_graph_recipe *recipe, mc_list *passages);

/* Leaves `count` of the stairs between each two floors, which have at least so many. */
bool mc_thin_stairs(mc_job *job, const mc_edges *edges, const mc_graph_recipe *recipe, size_t count,
                    mc_list *result);
/* Opens every stair of a tree, and closes another passage for each, which must be on a floor. */
bool mc_open_stairs(mc_job *job, const mc_edges *edges, const mc_graph_recipe *recipe,
                    uint8_t *is_passage);

/* Changes a tree of these edges, which has both ends and at least one passage, towards a level.
 * `passages` has room for as many pairs as the tree. */
bool mc_tune_graph(mc_job *job, const mc_edges *edges, const mc_edges *tree, size_t start,
                   size_t goal, const mc_level *level, int32_t *passages);
/* The same for a perfect maze with a border. `mask` has its shape, and the ends are cells. */
bool mc_tune_grid(mc_job *job, const mc_grid *mask, mc_position start, mc_position goal,
                  const mc_level *level, uint8_t *squares);

bool mc_graph_distances(mc_job *job, const mc_edges *edges, size_t start, int32_t *distances);
/* The route is empty if there is none. `decoys` may be NULL. */
bool mc_graph_route(mc_job *job, const mc_edges *edges, size_t start, size_t goal, mc_list *route,
                    mc_decoys *decoys);
/* Each of the queries' ends is one cell. */
bool mc_graph_costs(mc_job *job, const mc_edges *edges, const mc_queries *queries);
/* The arrays of mc_links. */
bool mc_graph_adjacency(mc_job *job, const mc_edges *edges, int32_t *firsts, int32_t *neighbours);
/* How many of a walk's first steps are along edges. Only its first number must be a cell. */
bool mc_follow_cells(mc_job *job, const mc_edges *edges, const mc_list *walk, size_t *allowed);
/* As mc_explore. A* guesses from `spots`, which has (y, x) for each cell, or is NULL. */
bool mc_explore_graph(mc_job *job, const mc_edges *edges, const int32_t *spots, mc_method method,
                      size_t start, size_t goal, mc_list *order, mc_list *route);
/* Two cells and the steps between them, as mc_sweep_twice finds them in a grid. With `eligible`,
 * only cells whose byte is set count. */
bool mc_sweep_graph_twice(mc_job *job, const mc_edges *edges, const uint8_t *eligible,
                          int32_t found[3]);
/* The same among all the cells, unless another pair is farther apart. */
bool mc_graph_farthest(mc_job *job, const mc_edges *edges, int32_t found[3]);
/* Without `spots`, which has (y, x) for each cell, no corridor counts as a turn. */
bool mc_measure_graph(mc_job *job, const mc_edges *edges, const int32_t *spots,
                      mc_texture *texture);

#endif

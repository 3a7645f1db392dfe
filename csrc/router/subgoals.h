/* Subgoals are the open squares at the convex corners of walls.
 *
 * A shortest route only has to bend at those. Between two bends it costs just what it would with no
 * walls, and if it meets no subgoal on the way, it can take all its diagonal steps first. Two
 * squares that are joined so are linked. A four-way route takes two steps for each diagonal one. */
#ifndef MC_SUBGOALS_H
#define MC_SUBGOALS_H

#include "../search/dijkstra.h"

typedef struct {
    int32_t row, col;
} mc_spot;

/* A set of squares has a bit for each. A wall follows each line, and walls come before and after
 * them all, so that a scan needs no bounds test. */
typedef struct {
    size_t rows, cols, count;
    uint64_t diagonal_cost;
    uint64_t *open, *subgoals;
    uint64_t *plain, *plain_by_column; /* the open squares that are no subgoals */
    uint32_t *ranks;                   /* for each word of `subgoals`, how many come before it */
    mc_spot *spots;                    /* in reading order, which gives each its number */
} mc_subgoals;

MC_INLINE size_t mc_place_of_spot(const mc_subgoals *map, mc_spot spot)
{
    return 128 + ((size_t)spot.row + 1) * (map->cols + 1) + (size_t)spot.col;
}

/* 64 bits of a set, from any place on. */
MC_INLINE uint64_t mc_bits_from(const uint64_t *set, size_t place)
{
    return set[place / 64] >> place % 64 | set[place / 64 + 1] << 1 << (63 - place % 64);
}

MC_INLINE bool mc_set_has(const uint64_t *set, size_t place)
{
    return set[place / 64] >> place % 64 & 1;
}

MC_INLINE mc_spot mc_spot_at(mc_position square)
{
    return (mc_spot){(int32_t)square.row, (int32_t)square.col};
}

/* What the route would cost with no walls. */
MC_INLINE uint64_t mc_open_cost(const mc_subgoals *map, mc_spot a, mc_spot b)
{
    uint64_t down = (uint64_t)abs(a.row - b.row), across = (uint64_t)abs(a.col - b.col);
    return MC_MAX(down, across) * MC_STRAIGHT +
           MC_MIN(down, across) * (map->diagonal_cost - MC_STRAIGHT);
}

/* Sets the first two sets and the count. That takes far less than one search. */
bool mc_find_subgoals(mc_job *job, const mc_grid *grid, bool diagonal, mc_allocation **owner,
                      mc_subgoals *map);
/* Sets the rest, which the functions below need. */
bool mc_index_subgoals(mc_job *job, mc_allocation **owner, mc_subgoals *map);

MC_INLINE size_t mc_most_links(const mc_subgoals *map)
{
    return MC_MIN(8 * (MC_MIN(map->rows, map->cols) + 1), map->count + 1);
}

/* Lists the subgoals that a square is linked to, or just itself if it is one. Returns how many. */
size_t mc_link_square(const mc_subgoals *map, mc_spot from, uint32_t *linked);
/* The same for a subgoal, but only those after it in reading order. It adds its steps to `*work`.
 */
size_t mc_link_onward(const mc_subgoals *map, mc_spot from, uint32_t *linked, uint64_t *work);

/* Whether the way that takes its diagonal steps first is open, and meets no subgoal on its straight
 * part. Both ends are open. */
bool mc_is_in_sight(const mc_subgoals *map, mc_spot from, mc_spot to);
/* For two squares of which one has the other in sight. Returns the end of the ways that it wrote.
 */
uint8_t *mc_write_link(const mc_subgoals *map, mc_spot from, mc_spot to, uint8_t *ways);

#endif

/* Rings round one cell. Each is numbered clockwise from the top, and its cells are split in two
 * before they grow twice as wide as the narrowest. */
#include "tiling.h"

enum { INNERMOST = 6, ARC_POINTS = 192 }; /* the cells of ring 1, and a circle's least points */

static int64_t width_of(const mc_tiling *tiling, int64_t ring)
{
    (void)tiling;
    int64_t width = INNERMOST;
    while (2 * width <= 8 * ring)
        width *= 2;
    return ring ? width : 1;
}

static mc_point size_of(const mc_tiling *tiling)
{
    return (mc_point){2 * MC_CELL_SIDE * tiling->rows, 2 * MC_CELL_SIDE * tiling->rows};
}

static int64_t outer_sides(const mc_tiling *tiling, mc_cell_place place)
{
    return place.row + 1 < tiling->rows ? width_of(tiling, place.row + 1) / place.width
           : place.row                  ? 1
                                        : INNERMOST;
}

/* The outer ones, the next, the inner one and the one before. */
static unsigned neighbours_of(const mc_tiling *tiling, mc_cell_place place, int64_t *cells)
{
    int64_t first = place.cell - place.col, outer = outer_sides(tiling, place);
    unsigned count = 0;
    for (int64_t i = 0; i < outer; i++)
        cells[count++] =
            place.row + 1 < tiling->rows ? first + place.width + place.col * outer + i : -1;
    if (place.row) {
        int64_t inner = width_of(tiling, place.row - 1);
        cells[count++] = first + (place.col + 1) % place.width;
        cells[count++] = first - inner + place.col * inner / place.width;
        cells[count++] = first + (place.col + place.width - 1) % place.width;
    }
    return count;
}

/* The sine of a part of a turn, where the turn is 2**32 and the result's unit is 2**-30. */
static int64_t sine_of(uint32_t turn)
{
    const int64_t one = (int64_t)1 << 30, half_pi = 1686629713;
    int64_t within = (int64_t)(turn & 0x7FFFFFFF);
    int64_t angle = MC_MIN(within, 2 * one - within) * half_pi / one, sum = one;
    for (int64_t n = 12; n; n -= 2)
        sum = one - angle * angle / one * sum / one / (n * (n + 1));
    return (turn >> 31 ? -1 : 1) * (angle * sum / one);
}

static mc_point point_at(const mc_tiling *tiling, int64_t radius, int64_t part, int64_t whole)
{
    const int64_t one = (int64_t)1 << 30, middle = MC_CELL_SIDE * tiling->rows;
    uint32_t turn = (uint32_t)((part << 32) / whole);
    return (mc_point){middle - radius * sine_of(turn + (1u << 30)) / one,
                      middle + radius * sine_of(turn) / one};
}

static mc_point centre_of(const mc_tiling *tiling, mc_cell_place place)
{
    int64_t radius = place.row ? MC_CELL_SIDE * place.row + MC_CELL_SIDE / 2 : 0;
    return point_at(tiling, radius, 2 * place.col + 1, 2 * place.width);
}

static size_t arc(const mc_tiling *tiling, int64_t radius, int64_t from, int64_t to, int64_t whole,
                  mc_point *points)
{
    int64_t steps = MC_MAX(ARC_POINTS / whole, 2);
    for (int64_t i = 0; i <= steps; i++)
        points[i] = point_at(tiling, radius, from * steps + (to - from) * i, whole * steps);
    return (size_t)steps + 1;
}

static size_t side_of(const mc_tiling *tiling, mc_cell_place place, unsigned side, mc_point *points)
{
    int64_t outer = outer_sides(tiling, place), part = place.col * outer + side;
    int64_t near = MC_CELL_SIDE * place.row, far = near + MC_CELL_SIDE;
    if (side < outer)
        return arc(tiling, far, part, part + 1, place.width * outer, points);
    if (side == outer + 1)
        return arc(tiling, near, place.col + 1, place.col, place.width, points);
    bool is_next = side == outer;
    points[!is_next] = point_at(tiling, far, place.col + is_next, place.width);
    points[is_next] = point_at(tiling, near, place.col + is_next, place.width);
    return 2;
}

/* Where the middle of a side is, in quarters of the cell from its beginning. */
static int64_t quarters_at(const mc_tiling *tiling, mc_cell_place place, unsigned side)
{
    int64_t outer = outer_sides(tiling, place);
    return side < outer ? (4 * side + 2) / outer : side == outer ? 4 : side == outer + 2 ? 0 : 2;
}

size_t mc_way_through_ring(const mc_tiling *tiling, mc_cell_place place, unsigned from, unsigned to,
                           mc_point *points)
{
    points[0] = centre_of(tiling, place);
    int64_t first = 4 * place.col, radius = MC_CELL_SIDE * place.row + MC_CELL_SIDE / 2;
    return place.row ? arc(tiling, radius, first + quarters_at(tiling, place, from),
                           first + quarters_at(tiling, place, to), 4 * place.width, points)
                     : 1;
}

const mc_tiler mc_ring_tiler = {mc_given_rows, width_of,  size_of,
                                neighbours_of, centre_of, side_of};

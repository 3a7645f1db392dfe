/* Triangles. One points up if its row and column add up to an even number. */
#include "tiling.h"

enum { HALF = 1500, THIRD = 866 }; /* of a side, and of the height */

static mc_point size_of(const mc_tiling *tiling)
{
    return (mc_point){3 * THIRD * tiling->rows, (tiling->cols + 1) * HALF};
}

static bool points_up(mc_cell_place place)
{
    return (place.row + place.col) % 2 == 0;
}

/* From the apex. */
static unsigned neighbours_of(const mc_tiling *tiling, mc_cell_place place, int64_t *cells)
{
    bool up = points_up(place);
    cells[up ? 0 : 2] = place.col + 1 < tiling->cols ? place.cell + 1 : -1;
    cells[up ? 2 : 0] = place.col > 0 ? place.cell - 1 : -1;
    if (up)
        cells[1] = place.row + 1 < tiling->rows ? place.cell + tiling->cols : -1;
    else
        cells[1] = place.row > 0 ? place.cell - tiling->cols : -1;
    return 3;
}

static mc_point centre_of(const mc_tiling *tiling, mc_cell_place place)
{
    (void)tiling;
    return (mc_point){(3 * place.row + 1 + points_up(place)) * THIRD, (place.col + 1) * HALF};
}

static size_t side_of(const mc_tiling *tiling, mc_cell_place place, unsigned side, mc_point *points)
{
    int64_t way = points_up(place) ? 1 : -1;
    const mc_point corners[] = {
        {-2 * THIRD * way, 0}, {THIRD * way, HALF * way}, {THIRD * way, -HALF * way}};
    return mc_straight_side(centre_of(tiling, place), corners[side], corners[(side + 1) % 3],
                            points);
}

const mc_tiler mc_triangle_tiler = {mc_given_rows, mc_given_width, size_of,
                                    neighbours_of, centre_of,      side_of};

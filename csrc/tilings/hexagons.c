/* Hexagons that stand on a corner. Odd rows are half a cell to the right. */
#include "tiling.h"

enum { HALF = MC_CELL_SIDE / 2, RISE = 577 }; /* a slanting side goes so far across, and down */

static mc_point size_of(const mc_tiling *tiling)
{
    return (mc_point){(3 * tiling->rows + 1) * RISE,
                      (2 * tiling->cols + (tiling->rows > 1)) * HALF};
}

/* From the upper right. */
static unsigned neighbours_of(const mc_tiling *tiling, mc_cell_place place, int64_t *cells)
{
    int64_t shift = place.row & 1, above = place.cell - tiling->cols + shift;
    int64_t below = above + 2 * tiling->cols;
    bool up = place.row > 0, down = place.row + 1 < tiling->rows;
    bool left = place.col + shift > 0, right = place.col + shift < tiling->cols;
    cells[0] = up && right ? above : -1;
    cells[1] = place.col + 1 < tiling->cols ? place.cell + 1 : -1;
    cells[2] = down && right ? below : -1;
    cells[3] = down && left ? below - 1 : -1;
    cells[4] = place.col > 0 ? place.cell - 1 : -1;
    cells[5] = up && left ? above - 1 : -1;
    return 6;
}

static mc_point centre_of(const mc_tiling *tiling, mc_cell_place place)
{
    (void)tiling;
    return (mc_point){(3 * place.row + 2) * RISE, (2 * place.col + 1 + (place.row & 1)) * HALF};
}

static size_t side_of(const mc_tiling *tiling, mc_cell_place place, unsigned side, mc_point *points)
{
    static const mc_point corners[] = {{-2 * RISE, 0}, {-RISE, HALF}, {RISE, HALF},
                                       {2 * RISE, 0},  {RISE, -HALF}, {-RISE, -HALF}};
    return mc_straight_side(centre_of(tiling, place), corners[side], corners[(side + 1) % 6],
                            points);
}

const mc_tiler mc_hexagon_tiler = {mc_given_rows, mc_given_width, size_of,
                                   neighbours_of, centre_of,      side_of};

/* Squares, which may wrap round, or stand in floors with stairs between them. */
#include "tiling.h"

enum { HALF = MC_CELL_SIDE / 2 };

static mc_point size_of(const mc_tiling *tiling)
{
    return (mc_point){tiling->rows * MC_CELL_SIDE, tiling->cols * MC_CELL_SIDE};
}

static int64_t row_on_floor(const mc_tiling *tiling, mc_cell_place place)
{
    return tiling->floors > 1 ? place.row % tiling->rows : place.row;
}

/* North, east, south, west, the floor above and the floor below. */
static unsigned neighbours_of(const mc_tiling *tiling, mc_cell_place place, int64_t *cells)
{
    int64_t row = row_on_floor(tiling, place), cell = place.cell;
    int64_t cols = tiling->cols, floor = tiling->rows * cols;
    bool down = tiling->wraps_down, across = tiling->wraps_across;
    cells[0] = row > 0 ? cell - cols : down ? cell + floor - cols : -1;
    cells[1] = place.col + 1 < cols ? cell + 1 : across ? cell + 1 - cols : -1;
    cells[2] = row + 1 < tiling->rows ? cell + cols : down ? cell - floor + cols : -1;
    cells[3] = place.col > 0 ? cell - 1 : across ? cell - 1 + cols : -1;
    cells[4] = cell + floor < tiling->floors * floor ? cell + floor : -1;
    cells[5] = cell >= floor ? cell - floor : -1;
    return 6;
}

static mc_point centre_of(const mc_tiling *tiling, mc_cell_place place)
{
    return (mc_point){(2 * row_on_floor(tiling, place) + 1) * HALF, (2 * place.col + 1) * HALF};
}

static size_t side_of(const mc_tiling *tiling, mc_cell_place place, unsigned side, mc_point *points)
{
    static const mc_point corners[] = {{-HALF, -HALF}, {-HALF, HALF}, {HALF, HALF}, {HALF, -HALF}};
    if (side >= 4)
        return 0;
    return mc_straight_side(centre_of(tiling, place), corners[side], corners[(side + 1) % 4],
                            points);
}

const mc_tiler mc_square_tiler = {mc_given_rows, mc_given_width, size_of,
                                  neighbours_of, centre_of,      side_of};

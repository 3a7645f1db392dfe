/* Octagons in the even rows, and in the odd ones the small squares that four of them enclose. */
#include "tiling.h"

enum {
    HALF = 1700,
    CUT = 996,
    FLAT = HALF - CUT
}; /* of the width, off a corner, and half a side */

static int64_t rows_of(const mc_tiling *tiling)
{
    return 2 * tiling->rows - 1;
}

static int64_t width_of(const mc_tiling *tiling, int64_t row)
{
    return tiling->cols - (row & 1);
}

static mc_point size_of(const mc_tiling *tiling)
{
    return (mc_point){2 * HALF * tiling->rows, 2 * HALF * tiling->cols};
}

/* From the north for an octagon, and from the north-east for a square. */
static unsigned neighbours_of(const mc_tiling *tiling, mc_cell_place place, int64_t *cells)
{
    int64_t cell = place.cell, cols = tiling->cols;
    int64_t corners[] = {cell - cols + 1, cell + cols, cell + cols - 1, cell - cols};
    if (place.row & 1) {
        for (int i = 0; i < 4; i++)
            cells[i] = corners[i];
        return 4;
    }
    int64_t sides[] = {cell - 2 * cols + 1, cell + 1, cell + 2 * cols - 1, cell - 1};
    bool has[] = {place.row > 0, place.col + 1 < cols, place.row + 1 < rows_of(tiling),
                  place.col > 0};
    for (int i = 0; i < 4; i++) {
        cells[2 * i] = has[i] ? sides[i] : -1;
        cells[2 * i + 1] = has[i] && has[(i + 1) % 4] ? corners[i] : -1;
    }
    return 8;
}

static mc_point centre_of(const mc_tiling *tiling, mc_cell_place place)
{
    (void)tiling;
    return (mc_point){(place.row + 1) * HALF, (2 * place.col + 1 + (place.row & 1)) * HALF};
}

static size_t side_of(const mc_tiling *tiling, mc_cell_place place, unsigned side, mc_point *points)
{
    static const mc_point square[] = {{-CUT, 0}, {0, CUT}, {CUT, 0}, {0, -CUT}};
    static const mc_point octagon[] = {{-HALF, -FLAT}, {-HALF, FLAT}, {-FLAT, HALF},
                                       {FLAT, HALF},   {HALF, FLAT},  {HALF, -FLAT},
                                       {FLAT, -HALF},  {-FLAT, -HALF}};
    const mc_point *corners = place.row & 1 ? square : octagon;
    unsigned next = (side + 1) % (place.row & 1 ? 4 : 8);
    return mc_straight_side(centre_of(tiling, place), corners[side], corners[next], points);
}

const mc_tiler mc_octagon_tiler = {rows_of, width_of, size_of, neighbours_of, centre_of, side_of};

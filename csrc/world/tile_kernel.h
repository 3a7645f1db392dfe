#include "../simd/primitives.h"
#include "patch.h"

/* `width` is a constant, and so the compiler can use vectors. */
MC_STEP size_t lay_out_box(const mc_tile_shape *shape, unsigned rows, int width, uint8_t *board)
{
    /* Local copies cannot alias the board. */
    uint8_t tops[MC_BOX_COLS], bottoms[MC_BOX_COLS], cols[MC_BOX_COLS];
    memcpy(tops, shape->tops, (size_t)width);
    memcpy(bottoms, shape->bottoms, (size_t)width);
    for (int col = 0; col < width; col++)
        cols[col] = (uint8_t)col;
    size_t count = 0;
    for (uint8_t row = 0; row < rows; row++, board += MC_LANE_STRIDE) {
        uint8_t left = shape->lefts[row], right = shape->rights[row];
        for (int col = 0; col < width; col++)
            board[col] = (uint8_t)((row < tops[col]) | (row >= bottoms[col]) | (cols[col] < left) |
                                   (cols[col] >= right));
        for (int col = 0; col < width; col += 64)
            count += count_ones(~board_bits(board + col, 64, 0));
        board[width] = MC_LANE_VISITED;
    }
    memset(board, MC_LANE_VISITED, (size_t)width);
    return count;
}

size_t MC_KERNEL(mc_lay_out_tile)(const mc_world *world, const mc_tile_shape *shape, uint8_t *board)
{
    return world->box_cols <= 64 ? lay_out_box(shape, world->box_rows, 64, board)
                                 : lay_out_box(shape, world->box_rows, MC_BOX_COLS, board);
}

/* A strip has two pieces without the first one's margin, and then the margin of the next. */
MC_STEP void stamp_strips(const mc_stamping from, size_t first, size_t end)
{
    _Static_assert(MC_PIECE_SIDE == 32, "splice_pairs suits a margin of 16");
    const mc_strip none = {0, 0};
    mc_strip *to = from.strips;
    for (size_t row = 0; row < from.rows; row++, to += from.stride)
        for (size_t k = first; k < end; k++)
            splice_pairs(to + k - first, k ? from.pieces[2 * k - 2] + row : &none,
                         k ? from.pieces[2 * k - 1] + row : &none,
                         2 * k < MC_GROUP_SIDE ? from.pieces[2 * k] + row : &none);
}

void MC_KERNEL(mc_stamp_pieces)(const mc_stamping *stamping)
{
    /* With constant bounds, the compiler unrolls the strips. */
    if (stamping->first_strip == 0 && stamping->end_strip == MC_STAMPED_STRIPS)
        stamp_strips(*stamping, 0, MC_STAMPED_STRIPS);
    else
        stamp_strips(*stamping, stamping->first_strip, stamping->end_strip);
}

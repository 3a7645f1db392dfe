/* Kernels that move cells between a walker's board and the passages. A board's rows are padded,
 * so these work on whole groups of 32 cells. */
#include "../generate/tile.h"
#include "../generate/walk.h"

/* Up to 64 columns. A cell has been visited exactly if it has an open passage. */
MC_KERNEL void load_board(const mc_strip *strips, size_t strip_stride, size_t rows, size_t cols,
                          int8_t *cells, size_t cell_stride)
{
    for (size_t row = 0; row < rows; row++, strips += strip_stride, cells += cell_stride) {
        uint64_t visited = strips->east | strips->east << 1 | strips[-1].east >> 63 |
                           strips->south | (strips - strip_stride)->south;
        uint64_t unvisited = ~visited & mc_low_bits(cols);
        bytes_of((uint32_t)unvisited, (uint8_t)MC_UNVISITED, cells);
        bytes_of((uint32_t)(unvisited >> 32), (uint8_t)MC_UNVISITED, cells + 32);
    }
}

MC_STEP uint64_t board_bits(const int8_t *cells, bool wide, int bit)
{
    return bits_of(cells, bit) | (wide ? (uint64_t)bits_of(cells + 32, bit) << 32 : 0);
}

/* Opens the passage by which each cell was entered. */
MC_KERNEL void save_board(const int8_t *cells, size_t cell_stride, size_t rows, size_t cols,
                          mc_strip *strips, size_t strip_stride)
{
    for (size_t row = 0; row < rows; row++, strips += strip_stride, cells += cell_stride) {
        for (size_t col = 0; col < cols; col += 64) {
            bool wide = cols - col > 32;
            uint64_t inside = mc_low_bits(cols - col);
            uint64_t sideways = board_bits(cells + col, wide, 0) & inside;
            uint64_t upright = board_bits(cells + col, wide, 4) & inside & ~sideways;
            uint64_t backward = board_bits(cells + col, wide, 5);
            mc_strip *strip = strips + col / 64;
            strip->east |= (sideways & backward) | (sideways & ~backward) >> 1;
            strip->south |= upright & backward;
            strip[-1].east |= (sideways & ~backward) << 63;
            (strip - strip_stride)->south |= upright & ~backward;
        }
    }
}

/* Marks the tile's cells unvisited and all others in its box visited. Returns how many it has. */
MC_KERNEL size_t lay_out_tile(const mc_tile_shape *shape, int8_t *cells)
{
    /* Local copies cannot alias the board, which lets the compiler use vectors. */
    uint8_t tops[MC_BOX_COLS], bottoms[MC_BOX_COLS], cols[MC_BOX_COLS];
    memcpy(tops, shape->tops, MC_BOX_COLS);
    memcpy(bottoms, shape->bottoms, MC_BOX_COLS);
    for (int col = 0; col < MC_BOX_COLS; col++)
        cols[col] = (uint8_t)col;
    size_t count = 0;
    for (uint8_t row = 0; row < MC_BOX_ROWS; row++, cells += MC_BOX_STRIDE) {
        uint8_t left = shape->lefts[row], right = shape->rights[row];
        for (int col = 0; col < MC_BOX_COLS; col++) {
            int inside = (row >= tops[col]) & (row < bottoms[col]) & (cols[col] >= left) &
                         (cols[col] < right);
            cells[col] = inside ? MC_UNVISITED : MC_VISITED;
        }
        for (int col = 0; col < MC_BOX_COLS; col += 32)
            count += count_ones(bits_of(cells + col, 7));
    }
    return count;
}

/* Kernels that serve the depth-first walks. Their boards have padded rows, so these work on whole
 * groups of 32 cells. */
#include "../generate/tile.h"
#include "../generate/view.h"

/* Writes mc_order_of for `count` draws. A word of the stream makes four. */
MC_KERNEL void draw_orders(mc_rng *stream, size_t count, uint8_t *orders)
{
    enum { AT_ONCE = 256 };
    uint8_t draws[2 * AT_ONCE];
    mc_rng rng = *stream;
    for (size_t done = 0; done < count; done += AT_ONCE) {
        size_t now = MC_MIN(count - done, (size_t)AT_ONCE);
        for (size_t i = 0; i < now; i += 4)
            mc_store_word(draws + 2 * i, mc_draw(&rng));
        for (size_t i = 0; i < now; i++)
            orders[done + i] = mc_order_of(mc_load_half(draws + 2 * i));
    }
    *stream = rng;
}

MC_STEP uint64_t board_bits(const uint8_t *cells, size_t count, int bit)
{
    uint64_t bits =
        bits_of(cells, bit) | (count > 32 ? (uint64_t)bits_of(cells + 32, bit) << 32 : 0);
    return bits & mc_low_bits(count);
}

/* One block. A cell has been visited exactly if it has an open passage. */
MC_KERNEL void load_view(const mc_passages *block, uint8_t *cells)
{
    const mc_passages from = *block;
    for (size_t row = 0; row < from.rows; row++, cells += MC_VIEW_STRIDE) {
        const mc_strip *strip = from.strips + row * from.stride;
        uint64_t visited = strip->east | strip->east << 1 | strip[-1].east >> 63 | strip->south |
                           (strip - from.stride)->south;
        uint64_t unvisited = ~visited & mc_low_bits(from.cols);
        bytes_of((uint32_t)unvisited, MC_UNVISITED, cells);
        bytes_of((uint32_t)(unvisited >> 32), MC_UNVISITED, cells + 32);
    }
}

MC_KERNEL void save_view(const uint8_t *cells, const mc_passages *block)
{
    const mc_passages to = *block;
    for (size_t row = 0; row < to.rows; row++, cells += MC_VIEW_STRIDE) {
        uint64_t sideways = board_bits(cells, 64, 0);
        uint64_t upright = board_bits(cells, 64, 3) & ~sideways;
        uint64_t west_or_south = board_bits(cells, 64, 4);
        /* The passage is on the side that the step came from. */
        mc_open_exits(to.strips + row * to.stride, to.stride, upright & west_or_south,
                      sideways & west_or_south, upright & ~west_or_south,
                      sideways & ~west_or_south);
    }
}

MC_KERNEL void save_lane(const uint8_t *board, size_t rows, size_t cols, mc_strip *strips,
                         size_t stride)
{
    for (size_t col = 0; col < cols; col += 64) {
        size_t count = cols - col;
        for (size_t row = 0; row < rows; row++) {
            const uint8_t *cells = board + row * MC_LANE_STRIDE + col;
            mc_open_exits(
                strips + row * stride + col / 64, stride, board_bits(cells, count, 4 + MC_NORTH),
                board_bits(cells, count, 4 + MC_EAST), board_bits(cells, count, 4 + MC_SOUTH),
                board_bits(cells, count, 4 + MC_WEST));
        }
    }
}

/* Marks every cell of the box visited but the tile's own. Returns how many those are. */
MC_KERNEL size_t lay_out_tile(const mc_tile_shape *shape, uint8_t *board)
{
    /* Local copies cannot alias the board, which lets the compiler use vectors. */
    uint8_t tops[MC_BOX_COLS], bottoms[MC_BOX_COLS], cols[MC_BOX_COLS];
    memcpy(tops, shape->tops, MC_BOX_COLS);
    memcpy(bottoms, shape->bottoms, MC_BOX_COLS);
    for (int col = 0; col < MC_BOX_COLS; col++)
        cols[col] = (uint8_t)col;
    size_t count = 0;
    for (uint8_t row = 0; row < MC_BOX_ROWS; row++, board += MC_LANE_STRIDE) {
        uint8_t left = shape->lefts[row], right = shape->rights[row];
        for (int col = 0; col < MC_BOX_COLS; col++)
            board[col] = (uint8_t)((row < tops[col]) | (row >= bottoms[col]) | (cols[col] < left) |
                                   (cols[col] >= right));
        for (int col = 0; col < MC_BOX_COLS; col += 64)
            count += count_ones(~board_bits(board + col, 64, 0));
        board[MC_BOX_COLS] = MC_LANE_VISITED;
    }
    memset(board, MC_LANE_VISITED, MC_BOX_COLS);
    return count;
}

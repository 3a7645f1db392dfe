#include "../simd/primitives.h"
#include "lanes.h"
#include "walker.h"

void MC_KERNEL(mc_draw_orders)(mc_rng *stream, size_t count, uint8_t *orders)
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

void MC_KERNEL(mc_save_lane)(const uint8_t *board, size_t rows, size_t cols, mc_strip *strips,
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

/* One page. A cell has been visited exactly if it has an open passage. */
void MC_KERNEL(mc_load_view)(const mc_passages *page, const uint64_t *present, uint8_t *cells)
{
    const mc_passages from = *page;
    for (size_t row = 0; row < from.rows; row++, cells += MC_VIEW_STRIDE) {
        uint64_t unvisited = (present ? present[row * from.stride] : mc_low_bits(from.cols)) &
                             ~mc_cells_with_exits(from.strips + row * from.stride, from.stride);
        bytes_of((uint32_t)unvisited, MC_UNVISITED, cells);
        bytes_of((uint32_t)(unvisited >> 32), MC_UNVISITED, cells + 32);
    }
}

void MC_KERNEL(mc_save_view)(const uint8_t *cells, const mc_passages *page)
{
    const mc_passages to = *page;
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

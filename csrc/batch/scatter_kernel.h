#include "../simd/primitives.h"
#include "dataset.h"

/* Shifts in a bit for each of the next two places. A word has two draws, and one is under the share
 * if subtracting that sets the top bits. */
MC_STEP quad draw_two_places(four_streams *streams, quad shares, quad bits)
{
    quad draws = draw_four(streams), top = q_all((uint64_t)1 << 63);
    quad first = q_subtract(q_and(draws, q_all(UINT32_MAX)), shares),
         second = q_subtract(q_down(draws, 32), shares);
    return q_or(q_down(bits, 2), q_or(q_and(first, q_down(top, 1)), q_and(second, top)));
}

/* A bit for each place of each grid, set for a wall. */
MC_STEP void draw_places(const mc_scattering *how, const mc_rng *keys, size_t count, size_t places,
                         uint64_t walls[][MC_SCATTERED_AT_ONCE])
{
    mc_rng rngs[MC_SCATTERED_AT_ONCE] = {{0, 0}};
    uint64_t shares[MC_SCATTERED_AT_ONCE] = {0};
    for (size_t k = 0; k < count; k++) {
        rngs[k] = mc_stream(keys[k], MC_FOR_OBSTACLES);
        shares[k] = mc_share_of_walls(how, keys[k]);
    }
    four_streams early = four_streams_of(rngs), late = four_streams_of(rngs + 4);
    for (size_t first = 0; first < places; first += 64) {
        quad early_bits = q_all(0), late_bits = q_all(0);
        int words = (int)MC_MIN((places - first + 1) / 2, (size_t)32);
        for (int word = 0; word < words; word++) {
            early_bits = draw_two_places(&early, q_load(shares), early_bits);
            late_bits = draw_two_places(&late, q_load(shares + 4), late_bits);
        }
        q_store(walls[first / 64], q_down(early_bits, 64 - 2 * words));
        q_store(walls[first / 64] + 4, q_down(late_bits, 64 - 2 * words));
    }
    memset(walls + MC_CEIL_DIV(places, 64), 0,
           2 * sizeof *walls); /* a row is read from two words */
}

MC_STEP void lay_out_places(const mc_scattering *how, uint64_t walls[][MC_SCATTERED_AT_ONCE],
                            size_t k, size_t rows, size_t cols, bool on_walls, bool narrow,
                            mc_plane *open)
{
    const uint64_t inside = mc_low_bits(cols), cells = 0x5555555555555555;
    for (size_t row = 0, place = 0; row < rows; row++) {
        uint64_t bits = ~(walls[place / 64][k] >> place % 64 | walls[place / 64 + 1][k]
                                                                   << 1 << (63 - place % 64));
        if (on_walls)
            bits = row % 2 ? space_out((uint32_t)bits) : space_out((uint32_t)bits) << 1 | cells;
        place += on_walls ? (cols + row % 2) / 2 : cols;
        mc_set_plane_row(open, narrow, row + how->border, (bits & inside) << how->border);
    }
}

void MC_KERNEL(mc_scatter_bitmaps)(const mc_dataset *dataset, const mc_rng *keys, size_t count,
                                   mc_bitmap *bitmaps)
{
    const mc_scattering how = *dataset->scattering;
    size_t rows = mc_inner_length(&how, dataset->rows), cols = mc_inner_length(&how, dataset->cols);
    uint64_t walls[MC_BITMAP_SIDE + 2][MC_SCATTERED_AT_ONCE];
    draw_places(&how, keys, count, rows * cols >> how.on_walls, walls);
    for (size_t k = 0; k < count; k++) {
        mc_begin_bitmap(&bitmaps[k], (size_t)dataset->rows, (size_t)dataset->cols);
        if (bitmaps[k].narrow && !how.on_walls)
            lay_out_places(&how, walls, k, rows, cols, false, true, &bitmaps[k].open);
        else
            lay_out_places(&how, walls, k, rows, cols, how.on_walls, bitmaps[k].narrow,
                           &bitmaps[k].open);
    }
}

/* The loops that gain from vector or bit instructions.
 *
 * Each is written once, in a header of this folder, on top of a few primitives. portable.c and
 * avx2.c define the primitives and then include those headers through table.h. */
#ifndef MC_KERNELS_H
#define MC_KERNELS_H

#include "../support/passages.h"
#include "../support/rng.h"

struct mc_block_of_walls;
struct mc_scan;
struct mc_search;
struct mc_tile_shape;

typedef struct mc_kernels {
    /* squares.h */
    void (*draw)(const mc_passages *passages, ptrdiff_t top, ptrdiff_t left,
                 const mc_canvas *canvas);
    void (*pack_row)(const uint8_t *squares, size_t cols, uint8_t *packed);
    void (*unpack_row)(const uint8_t *packed, size_t cols, uint8_t *squares);
    bool (*read_open)(const uint8_t *squares, size_t cols, uint64_t *open);
    void (*read_open_packed)(const uint8_t *packed, size_t cols, uint64_t *open);
    /* boards.h */
    void (*draw_orders)(mc_rng *stream, size_t count, uint8_t *orders);
    void (*load_view)(const mc_passages *block, uint8_t *cells);
    void (*save_view)(const uint8_t *cells, const mc_passages *block);
    void (*save_lane)(const uint8_t *board, size_t rows, size_t cols, mc_strip *strips,
                      size_t stride);
    size_t (*lay_out_tile)(const struct mc_tile_shape *shape, uint8_t *board);
    /* walls.h */
    void (*weigh_walls)(struct mc_block_of_walls *block);
    /* runs.h */
    void (*scan_runs)(struct mc_scan *scan, size_t first_word, size_t end_word);
    /* front.h */
    void (*spread_front)(struct mc_search *search, size_t visits);
    bool (*follow_corridors)(struct mc_search *search, size_t visits);
} mc_kernels;

extern const mc_kernels mc_portable_kernels, mc_avx2_kernels;

const mc_kernels *mc_kernels_for(mc_cpu cpu);

#endif

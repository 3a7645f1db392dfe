/* Builds one table of kernels. The including file defines:
 *
 *   MC_TABLE                      the table's name
 *   MC_KERNEL, MC_STEP            how to declare a kernel, and a helper that is inlined into one
 *   count_ones(word)
 *   bits_of(bytes, bit)           that bit of each of 32 bytes, the first byte lowest
 *   bytes_of(bits, value, bytes)  32 bytes: `value` for a set bit, else 0
 *   space_out(bits)               32 bits moved to the even places of a word */
#include "boards.h"
#include "front.h"
#include "runs.h"
#include "squares.h"
#include "walls.h"

const mc_kernels MC_TABLE = {
    .draw = draw,
    .pack_row = pack_row,
    .unpack_row = unpack_row,
    .read_open = read_open,
    .read_open_packed = read_open_packed,
    .draw_orders = draw_orders,
    .load_view = load_view,
    .save_view = save_view,
    .save_lane = save_lane,
    .lay_out_tile = lay_out_tile,
    .weigh_walls = weigh_walls,
    .scan_runs = scan_runs,
    .spread_front = spread_front,
    .follow_corridors = follow_corridors,
};

/* Squares, which may wrap round, or stand in floors with stairs between them. */
#include "../base/rng.h"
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

/* ---- Tunnels: a crossing's two edges on one axis become a single edge that passes under it. */

enum { NO_TUNNEL, TUNNEL_ACROSS, TUNNEL_DOWN };

/* The eight cells round a crossing keep their edges, so the graph stays in one piece. */
static bool has_room(const int32_t *numbers, const uint8_t *tunnels, int64_t cell, int64_t cols)
{
    for (int64_t row = cell - cols; row <= cell + cols; row += cols)
        for (int64_t other = row - 1; other <= row + 1; other++)
            if (numbers[other] < 0 || tunnels[numbers[other]])
                return false;
    return true;
}

/* In a line of three cells that wraps, a tunnel would double the edge between its two ends. */
static bool are_ends_joined(const mc_tiling *tiling, bool is_down)
{
    return is_down ? tiling->wraps_down && tiling->rows == 3
                   : tiling->wraps_across && tiling->cols == 3;
}

static bool is_replaced(const uint8_t *tunnels, int32_t a, int32_t b)
{
    uint8_t axis = b == a + 1 ? TUNNEL_ACROSS : TUNNEL_DOWN;
    return tunnels[a] == axis || tunnels[b] == axis;
}

bool mc_weave(mc_job *job, const mc_tiling *tiling, const mc_edges *edges,
              const mc_graph_recipe *recipe, uint64_t share, mc_list *pairs)
{
    int32_t *numbers = mc_number_kept(job, tiling);
    uint8_t *tunnels = numbers ? mc_alloc(job, edges->cells, 1) : NULL;
    if (!tunnels || !mc_new_list(job, pairs, 2 * edges->count))
        return false;
    mc_rng rng = mc_stream(mc_key_of(recipe->seed, recipe->index), MC_FOR_WEAVE);
    int32_t *end = pairs->numbers;
    for (int64_t row = 1; row + 1 < tiling->rows; row++) {
        for (int64_t col = 1; col + 1 < tiling->cols; col++) {
            int64_t cell = row * tiling->cols + col;
            if (!has_room(numbers, tunnels, cell, tiling->cols))
                continue;
            uint64_t word = mc_draw(&rng);
            bool is_down = word >> 31 & 1;
            if (word >> 32 >= share || are_ends_joined(tiling, is_down))
                continue;
            int64_t step = is_down ? tiling->cols : 1;
            tunnels[numbers[cell]] = step == 1 ? TUNNEL_ACROSS : TUNNEL_DOWN;
            *end++ = numbers[cell - step];
            *end++ = numbers[cell + step];
        }
        if (!mc_poll_after(job, 4 * (uint64_t)tiling->cols))
            return false;
    }
    for (size_t i = 0; i < edges->count; i++) {
        const int32_t *pair = edges->pairs + 2 * i;
        if (!is_replaced(tunnels, pair[0], pair[1])) {
            *end++ = pair[0];
            *end++ = pair[1];
        }
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    pairs->count = (size_t)(end - pairs->numbers);
    return true;
}

/* Under a cell that lies half way, and that has no passage to either end. */
static bool is_tunnel(const mc_links *edges, const mc_links *passages, const int32_t *spots,
                      size_t a, size_t b)
{
    for (uint32_t link = edges->firsts[a]; link < edges->firsts[a + 1]; link++) {
        size_t over = edges->neighbours[link];
        const int32_t *from = spots + 2 * a, *middle = spots + 2 * over, *to = spots + 2 * b;
        if (middle[0] - from[0] == to[0] - middle[0] && middle[1] - from[1] == to[1] - middle[1])
            return !mc_are_linked(passages, a, over) && !mc_are_linked(passages, b, over);
    }
    return false;
}

bool mc_find_stray(mc_job *job, const mc_edges *edges, const mc_edges *passages,
                   const int32_t *spots, size_t *stray)
{
    mc_links links, open;
    if (!mc_link_up(job, edges, &links) || !mc_link_up(job, passages, &open))
        return false;
    for (*stray = 0; *stray < passages->count; ++*stray) {
        size_t a = (size_t)passages->pairs[2 * *stray], b = (size_t)passages->pairs[2 * *stray + 1];
        if (!mc_are_linked(&links, a, b) && !(spots && is_tunnel(&links, &open, spots, a, b)))
            return true;
        if (!mc_poll_in_loop(job, *stray))
            return false;
    }
    return true;
}

/* What all the built-in shapes share. */
#include "tiling.h"

#include <string.h>

const mc_tiler *mc_tiler_of(const mc_tiling *tiling)
{
    static const mc_tiler *const tilers[] = {&mc_square_tiler, &mc_hexagon_tiler,
                                             &mc_triangle_tiler, &mc_octagon_tiler, &mc_ring_tiler};
    return tilers[tiling->kind];
}

int64_t mc_given_rows(const mc_tiling *tiling)
{
    return tiling->rows * tiling->floors;
}

int64_t mc_given_width(const mc_tiling *tiling, int64_t row)
{
    (void)row;
    return tiling->cols;
}

uint64_t mc_cells_in_tiling(const mc_tiling *tiling)
{
    const mc_tiler *tiler = mc_tiler_of(tiling);
    uint64_t cells = 0;
    for (int64_t row = 0, rows = tiler->rows(tiling); row < rows; row++)
        cells += (uint64_t)tiler->width(tiling, row);
    return cells;
}

mc_point mc_tiling_size(const mc_tiling *tiling)
{
    return mc_tiler_of(tiling)->size(tiling);
}

/* In reading order, in a block that is about as wide as it is high. */
mc_point mc_floor_corner(const mc_tiling *tiling, int64_t floor)
{
    int64_t across = 1;
    while (across * across * tiling->cols < tiling->floors * tiling->rows &&
           across < tiling->floors)
        across++;
    return (mc_point){floor / across * (tiling->rows + 2) * MC_CELL_SIDE,
                      floor % across * (tiling->cols + 2) * MC_CELL_SIDE};
}

bool mc_next_place(const mc_tiling *tiling, mc_cell_place *place)
{
    place->cell++;
    for (place->col++; place->col >= place->width; place->col = 0) {
        if (++place->row == mc_tiler_of(tiling)->rows(tiling))
            return false;
        place->width = mc_tiler_of(tiling)->width(tiling, place->row);
    }
    return true;
}

size_t mc_straight_side(mc_point centre, mc_point from, mc_point to, mc_point *points)
{
    points[0] = (mc_point){centre.y + from.y, centre.x + from.x};
    points[1] = (mc_point){centre.y + to.y, centre.x + to.x};
    return 2;
}

int32_t *mc_number_kept(mc_job *job, const mc_tiling *tiling)
{
    size_t cells = (size_t)mc_cells_in_tiling(tiling);
    int32_t *numbers = mc_alloc(job, cells, sizeof(int32_t)), next = 0;
    for (size_t cell = 0; numbers && cell < cells; cell++) {
        numbers[cell] = !tiling->kept || tiling->kept[cell] ? next++ : -1;
        if (!mc_poll_in_loop(job, cell))
            return NULL;
    }
    return numbers;
}

/* A cell's neighbours in order, or with `as_edges` a pair for each higher one. Returns the end. */
static uint32_t *list_neighbours(const mc_tiling *tiling, mc_cell_place place, bool as_edges,
                                 uint32_t *end)
{
    int64_t cells[MC_MOST_NEIGHBOURS];
    unsigned count = mc_tiler_of(tiling)->neighbours(tiling, place, cells);
    for (int64_t last = as_edges ? place.cell : -1, next;; last = next) {
        next = INT64_MAX;
        for (unsigned i = 0; i < count; i++)
            next = cells[i] > last ? MC_MIN(next, cells[i]) : next;
        if (next == INT64_MAX)
            return end;
        if (as_edges)
            *end++ = (uint32_t)place.cell;
        *end++ = (uint32_t)next;
    }
}

/* Inside a row of any shape but rings, each cell has the neighbours of the one two before it, plus
 * two. So columns 1 and 2 can be copied. Moves `place` past the copies, and returns their count. */
static size_t skip_copies(mc_job *job, const mc_tiling *tiling, mc_cell_place *place)
{
    int64_t copies = place->col == 3 && tiling->kind != MC_RINGS ? (place->width - 4) / 2 : 0;
    place->col += 2 * copies;
    place->cell += 2 * copies;
    job->work += (uint64_t)copies;
    return (size_t)copies;
}

bool mc_tiling_edges(mc_job *job, const mc_tiling *tiling, mc_list *edges)
{
    enum { MOST_EDGES_PER_CELL = 3 }; /* over a whole shape; what is not used is not touched */
    if (!mc_new_list(job, edges, 2 * MOST_EDGES_PER_CELL * (size_t)mc_cells_in_tiling(tiling)))
        return false;
    uint32_t *first = (uint32_t *)edges->numbers, *end = first, *copied = first;
    for (mc_cell_place place = MC_BEFORE_FIRST_PLACE; mc_next_place(tiling, &place);) {
        copied = place.col == 1 ? end : copied;
        size_t span = (size_t)(end - copied), copies = skip_copies(job, tiling, &place);
        for (uint32_t copy = 1; copy <= copies; copy++, end += span)
            for (size_t i = 0; i < span; i++)
                end[i] = copied[i] + 2 * copy;
        end = list_neighbours(tiling, place, true, end);
        if (!mc_poll_after(job, 8))
            return false;
    }
    MC_ASSERT((size_t)(end - first) <= edges->count);
    edges->count = (size_t)(end - first);
    return true;
}

enum { MOST_PATTERNS = 32 }; /* floors have the most: first, inner or last along three axes */

/* Adds the cell's pattern, unless it is one of the `*count` that there are. */
static uint8_t pattern_of(const mc_tiling *tiling, mc_cell_place place, mc_links *links,
                          size_t *count)
{
    uint32_t *firsts = links->firsts, *own = links->neighbours + firsts[*count];
    size_t length = (size_t)(list_neighbours(tiling, place, false, own) - own), pattern = 0;
    for (size_t i = 0; i < length; i++)
        own[i] -= (uint32_t)place.cell;
    firsts[*count + 1] = firsts[*count] + (uint32_t)length;
    while (firsts[pattern + 1] - firsts[pattern] != length ||
           memcmp(links->neighbours + firsts[pattern], own, length * sizeof *own))
        pattern++;
    *count += pattern == *count;
    MC_ASSERT(*count < MOST_PATTERNS);
    return (uint8_t)pattern;
}

bool mc_carve_tiling(mc_job *job, const mc_tiling *tiling, const mc_edges *edges,
                     const mc_graph_recipe *recipe, mc_list *passages)
{
    if (!tiling || tiling->kind == MC_RINGS || recipe->algorithm == MC_GRAPH_KRUSKAL)
        return mc_carve_graph(job, edges, NULL, recipe, passages);
    uint32_t firsts[MOST_PATTERNS + 1] = {0}, offsets[MOST_PATTERNS * MC_MOST_NEIGHBOURS];
    mc_links links = {edges->cells, MC_MOST_NEIGHBOURS, firsts, offsets,
                      mc_alloc(job, edges->cells, 1)};
    size_t count = 0;
    for (mc_cell_place place = MC_BEFORE_FIRST_PLACE;
         links.patterns && mc_next_place(tiling, &place);) {
        uint8_t *own = links.patterns + place.cell;
        for (size_t i = 0, copies = skip_copies(job, tiling, &place); i < 2 * copies; i++)
            own[i] = (own - 2)[i % 2];
        links.patterns[place.cell] = pattern_of(tiling, place, &links, &count);
        if (!mc_poll_after(job, 16))
            return false;
    }
    return links.patterns && mc_carve_graph(job, edges, &links, recipe, passages);
}

bool mc_tiling_spots(mc_job *job, const mc_tiling *tiling, bool as_drawn, int32_t *spots,
                     uint8_t *is_on_rim)
{
    const mc_tiler *tiler = mc_tiler_of(tiling);
    mc_point corner = {0, 0};
    for (mc_cell_place place = MC_BEFORE_FIRST_PLACE; mc_next_place(tiling, &place);) {
        if (!mc_poll_after(job, 8))
            return false;
        if (as_drawn && tiling->floors > 1 && place.col == 0 && place.row % tiling->rows == 0)
            corner = mc_floor_corner(tiling, place.row / tiling->rows);
        if (tiling->kept && !tiling->kept[place.cell])
            continue;
        int64_t cells[MC_MOST_NEIGHBOURS];
        unsigned sides = tiler->neighbours(tiling, place, cells);
        *is_on_rim = 0;
        for (unsigned side = 0; side < (tiling->kind == MC_SQUARES ? 4 : sides); side++)
            *is_on_rim |=
                (uint8_t)(cells[side] < 0 || (tiling->kept && !tiling->kept[cells[side]]));
        is_on_rim++;
        mc_point centre = tiler->centre(tiling, place);
        *spots++ = (int32_t)(corner.y + centre.y);
        *spots++ = (int32_t)(corner.x + centre.x);
    }
    return true;
}

/* ---- What is decided by where the cells are: masks and ends. No spot is negative ---- */

bool mc_cover_spots(mc_job *job, const int32_t *spots, size_t count, mc_point size,
                    const mc_grid *mask, uint8_t *covered)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t row = (uint64_t)spots[2 * i] * mask->rows / (uint64_t)size.y;
        uint64_t col = (uint64_t)spots[2 * i + 1] * mask->cols / (uint64_t)size.x;
        MC_ASSERT(row < mask->rows && col < mask->cols);
        covered[i] = mask->squares[row * mask->cols + col] != 0;
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

typedef struct {
    int64_t first, second;
} rank;

static rank rank_of(const mc_end_choice *choice, const int32_t *spot, const int64_t aim[2])
{
    int64_t offsets[2] = {spot[0] - aim[0], spot[1] - aim[1]};
    if (choice->place == MC_AT_CENTER)
        return (rank){offsets[0] * offsets[0] + offsets[1] * offsets[1], 0};
    int axis = choice->place == MC_AT_RIGHT || choice->place == MC_AT_LEFT;
    bool is_far = choice->place == MC_AT_RIGHT || choice->place == MC_AT_BOTTOM;
    int64_t depth = is_far ? -spot[axis] : spot[axis];
    int64_t aside = MC_MAX(offsets[!axis], -offsets[!axis]);
    return choice->share < 0 ? (rank){depth, aside} : (rank){aside / MC_CELL_SIDE, depth};
}

bool mc_choose_end(mc_job *job, const mc_end_choice *choice, int64_t *cell)
{
    int64_t low[2] = {INT32_MAX, INT32_MAX}, high[2] = {0, 0}, aim[2];
    for (size_t i = 0; i < 2 * choice->cells; i++) {
        low[i % 2] = MC_MIN(low[i % 2], choice->spots[i]);
        high[i % 2] = MC_MAX(high[i % 2], choice->spots[i]);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    int64_t share = choice->share < 0 ? (int64_t)1 << 31 : choice->share;
    for (int axis = 0; axis < 2; axis++)
        aim[axis] = low[axis] + ((high[axis] - low[axis]) * share >> 32);
    rank best = {INT64_MAX, 0};
    *cell = -1;
    for (size_t i = 0; i < choice->cells; i++) {
        if (!mc_poll_in_loop(job, i))
            return false;
        if ((choice->eligible && !choice->eligible[i]) || (int64_t)i == choice->avoided)
            continue;
        rank own = rank_of(choice, choice->spots + 2 * i, aim);
        bool is_ahead = own.second < best.second + (choice->avoided >= 0);
        if (own.first < best.first || (own.first == best.first && is_ahead)) {
            best = own;
            *cell = (int64_t)i;
        }
    }
    return true;
}

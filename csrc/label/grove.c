/* A few small perfect mazes as rooted trees, and the labels that follow from those. */
#include "labels.h"

enum { MOST_AREA = 1 << 16 };

_Static_assert(MC_LANE_ROWS *MC_LANE_STRIDE <= MOST_AREA && MC_LANE_STRIDE % 16 == 0,
               "a log's 16 bits name a cell, and a row is whole groups");

static size_t stride_for(size_t cols, bool from_lanes)
{
    return from_lanes ? MC_LANE_STRIDE : (cols + 31) / 32 * 32;
}

/* A row more is read beyond the last maze. Its last place is above every root, at depth -1. */
static size_t places_for(size_t rows, size_t stride)
{
    return (MC_GROVE * rows + 1) * stride + 16;
}

size_t mc_grove_size(uint64_t rows, uint64_t cols, bool from_lanes)
{
    if (MC_MAX(rows, cols) > MOST_AREA || rows * stride_for((size_t)cols, from_lanes) > MOST_AREA)
        return 0;
    size_t places = places_for((size_t)rows, stride_for((size_t)cols, from_lanes));
    return places * (2 * sizeof(uint32_t) + 1) +
           2 * (MC_GROVE * (size_t)(rows * cols) + 4) * sizeof(uint32_t);
}

mc_grove mc_grove_in(void *zeroed, mc_cpu cpu, size_t rows, size_t cols, bool from_lanes)
{
    size_t stride = stride_for(cols, from_lanes), places = places_for(rows, stride),
           cells = MC_GROVE * rows * cols + 4;
    uint32_t *numbers = zeroed;
    mc_grove grove = {cpu,
                      rows,
                      cols,
                      0,
                      stride,
                      rows * stride,
                      .parents = numbers,
                      .depths = (int32_t *)numbers + places,
                      .list = numbers + 2 * places,
                      .paths = numbers + 2 * places + cells,
                      .board = (uint8_t *)(numbers + 2 * (places + cells))};
    grove.depths[places - 1] = -1;
    return grove;
}

void mc_grove_from_lanes(mc_grove *grove, const mc_lane *lanes, size_t count, const uint8_t *memory,
                         const uint16_t *log)
{
    const uint16_t *visits[MC_GROVE];
    uint16_t boards[MC_GROVE];
    for (size_t k = 0; k < count; k++) {
        MC_ON(grove->cpu, mc_adopt_lane)(grove, k, lanes[k].board);
        visits[k] = log + (lanes[k].draws - memory);
        boards[k] = (uint16_t)(uintptr_t)lanes[k].board;
        grove->path_lengths[k] = 0;
    }
    uint32_t *restrict list = grove->list, area = (uint32_t)grove->area;
    size_t visit_count = grove->rows * grove->cols - 1;
    if ((grove->count = count) == MC_GROVE) { /* a known count lets the compiler use vectors */
        for (size_t i = 0; i < visit_count; i++)
            for (uint32_t k = 0; k < MC_GROVE; k++)
                list[MC_GROVE * i + k] = k * area + (uint16_t)(visits[k][i] - boards[k]);
    } else {
        for (uint32_t k = 0; k < count; k++)
            for (size_t i = 0; i < visit_count; i++)
                *list++ = k * area + (uint16_t)(visits[k][i] - boards[k]);
    }
}

/* The last step out of a cell leads back to its parent. */
MC_INLINE void follow_logs(const mc_grove *grove, const mc_flock *flock, size_t first,
                           uint32_t count)
{
    uint32_t *restrict parents = grove->parents, *restrict list = grove->list;
    uint32_t area = (uint32_t)grove->area, places[MC_GROVE];
    size_t ends[MC_GROVE];
    for (uint32_t k = 0; k < count; k++) {
        places[k] = k * area + flock->origins[first + k];
        ends[k] = k;
    }
    for (size_t step = 0, steps = 2 * (grove->rows * grove->cols - 1); step < steps; step++) {
        for (uint32_t k = 0; k < count; k++) {
            uint32_t entry = flock->log[step][first + k], place = k * area + entry % MC_CAME_BACK;
            list[ends[k]] = parents[places[k]] = place;
            ends[k] += (1 - entry / MC_CAME_BACK) * count;
            places[k] = place;
        }
    }
    for (uint32_t k = 0; k < count; k++)
        parents[places[k]] = places[k];
}

void mc_grove_from_flock(mc_grove *grove, const mc_flock *flock, size_t first, size_t count)
{
    MC_ASSERT(grove->stride == MC_FLOCK_STRIDE);
    memset(grove->path_lengths, 0, sizeof grove->path_lengths);
    if ((grove->count = count) == MC_GROVE) /* a known count keeps the four in registers */
        follow_logs(grove, flock, first, MC_GROVE);
    else
        follow_logs(grove, flock, first, (uint32_t)count);
}

/* Lists each neighbour, and moves the end of the list past those that are children. The parents
 * wait in `paths`, in the order of the list. */
MC_INLINE size_t list_children(const mc_grove *grove, uint32_t place, uint32_t parent, size_t end)
{
    uint32_t stride = (uint32_t)grove->stride;
    const uint32_t neighbours[4] = {place - stride, place + 1, place + stride, place - 1};
    unsigned exits = grove->board[place];
    grove->parents[place] = parent;
    for (unsigned way = 0; way < 4; way++) {
        grove->list[end] = neighbours[way];
        grove->paths[end] = place;
        end += exits >> way & (neighbours[way] != parent);
    }
    return end;
}

void mc_grove_from_passages(mc_grove *grove, const mc_passages *mazes, size_t count)
{
    const mc_grove own = *grove;
    size_t end = 0;
    for (size_t k = 0; k < count; k++) {
        uint32_t root = mc_place_in(grove, k, 0, 0);
        MC_ON(own.cpu, mc_spell_exits)(&mazes[k], own.board + root, own.stride);
        end = list_children(&own, root, root, end);
        grove->path_lengths[k] = 0;
    }
    for (size_t next = 0; next < end; next++)
        end = list_children(&own, own.list[next], own.paths[next], end);
    grove->count = count;
}

/* Makes this place the root of its maze. */
static void set_root(mc_grove *grove, size_t maze, uint32_t place)
{
    uint32_t *parents = grove->parents, *path = grove->paths + maze * grove->rows * grove->cols;
    int32_t *depths = grove->depths, length = 0;
    for (size_t i = 0, last = grove->path_lengths[maze] - 1; i != last + 1; i++)
        parents[path[i]] =
            path[i + (i < last)]; /* back to the first root, for which the list holds */
    for (uint32_t child = (uint32_t)places_for(grove->rows, grove->stride) - 1; child != place;) {
        uint32_t parent = parents[place];
        parents[place] = child;
        depths[place] = length;
        child = path[length++] = place;
        place = parent;
    }
    grove->path_lengths[maze] = (size_t)length;
}

/* The cells on a path have their depths already, and get the same again. */
/* Finds every depth, once each maze has had its root set. */
static void find_depths(const mc_grove *grove)
{
    const uint32_t *restrict list = grove->list, *restrict parents = grove->parents;
    int32_t *restrict depths = grove->depths;
    for (size_t i = 0, count = grove->count * (grove->rows * grove->cols - 1); i < count; i++)
        depths[list[i]] = depths[parents[list[i]]] + 1;
}

/* The cell at a square, or beside it if that is a gap in the border. */
static mc_position cell_at(const mc_grove *grove, mc_position square)
{
    return (mc_position){MC_MIN(square.row / 2, grove->rows - 1),
                         MC_MIN(square.col / 2, grove->cols - 1)};
}

static uint32_t place_of(const mc_grove *grove, size_t k, mc_position square)
{
    mc_position cell = cell_at(grove, square);
    return mc_place_in(grove, k, (size_t)cell.row, (size_t)cell.col);
}

static void measure_from_goals(mc_grove *grove, const mc_pair *ends)
{
    for (size_t k = 0; k < grove->count; k++)
        set_root(grove, k, place_of(grove, k, ends[k].goal));
    find_depths(grove);
}

/* Gives only the starts their depths. */
static void measure_routes(mc_grove *grove, const mc_pair *ends)
{
    for (size_t k = 0; k < grove->count; k++) {
        uint32_t start = place_of(grove, k, ends[k].start), goal = place_of(grove, k, ends[k].goal);
        int32_t depth = 0;
        set_root(grove, k, goal);
        for (uint32_t place = start; place != goal; place = grove->parents[place])
            depth++;
        grove->depths[start] = depth;
    }
}

/* A perfect maze's dead ends are all cells, so its farthest pair is too. */
static void choose_farthest(mc_grove *grove, bool border, mc_pair *ends)
{
    for (size_t k = 0; k < grove->count; k++)
        ends[k].goal = (mc_position){border, border};
    for (int sweep = 0; sweep < 2; sweep++) {
        measure_from_goals(grove, ends);
        for (size_t k = 0; k < grove->count; k++) {
            uint32_t at = MC_ON(grove->cpu, mc_find_deepest)(grove, k),
                     stride = (uint32_t)grove->stride;
            ends[k] = (mc_pair){
                ends[k].goal, {2 * (at / stride) + border, 2 * (at % stride) + border}, 0};
        }
    }
    for (size_t k = 0; k < grove->count; k++)
        if (mc_comes_before(ends[k].goal, ends[k].start))
            ends[k] = (mc_pair){ends[k].goal, ends[k].start, 0};
}

/* Two different numbers below `count`: the goal's, and then the start's. */
static void draw_two(mc_rng *for_one, mc_rng *for_other, size_t count, size_t *one, size_t *other)
{
    *one = (size_t)mc_below(for_one, count);
    *other = (size_t)mc_below(for_other, count - 1);
    *other += *other >= *one;
}

/* The number of the cell that is the dead end with this rank, or else the count of dead ends. */
static size_t find_dead_end(const mc_passages *maze, size_t rank)
{
    size_t count = 0;
    for (size_t row = 0; row < maze->rows; row++) {
        for (size_t col = 0; col < maze->cols; col += 64) {
            uint64_t ends = mc_dead_ends_of(mc_strip_at(maze, row, col), maze->stride);
            if (rank - count < mc_count_ones(ends))
                return row * maze->cols + col + mc_nth_one(ends, rank - count);
            count += mc_count_ones(ends);
        }
    }
    return count;
}

static mc_pair choose_cells(const mc_recipe *recipe, const mc_passages *maze, mc_ends kind,
                            mc_rng key)
{
    size_t cells[2] = {0, maze->rows * maze->cols - 1};
    mc_rng for_ends = mc_stream(key, MC_FOR_ENDS);
    if (kind == MC_ENDS_FROM_ORIGIN) {
        mc_rng for_origin = mc_stream(key, MC_FOR_ORIGIN);
        draw_two(&for_origin, &for_ends, cells[1] + 1, &cells[0], &cells[1]);
    } else if (kind != MC_ENDS_CORNERS) {
        size_t count = kind == MC_ENDS_RANDOM ? cells[1] + 1 : find_dead_end(maze, SIZE_MAX);
        draw_two(&for_ends, &for_ends, count, &cells[1], &cells[0]);
    }
    for (int end = 0; kind == MC_ENDS_DEAD_ENDS && end < 2; end++)
        cells[end] = find_dead_end(maze, cells[end]);
    return (mc_pair){mc_square_of(recipe, cells[0]), mc_square_of(recipe, cells[1]), 0};
}

void mc_choose_ends(mc_grove *grove, const mc_recipe *recipe, const mc_rng *keys,
                    const mc_passages *mazes, mc_ends kind, bool needs_distances, mc_pair *ends)
{
    bool has_gaps = recipe->entrances,
         is_far = kind == MC_ENDS_FARTHEST || kind == MC_ENDS_FARTHEST_SHUFFLED;
    if (!has_gaps && is_far)
        choose_farthest(grove, recipe->border, ends);
    for (size_t k = 0; !has_gaps && kind != MC_ENDS_FARTHEST && k < grove->count; k++) {
        mc_rng key = keys[k];
        ends[k] = is_far ? mc_shuffled(ends[k], key) : choose_cells(recipe, &mazes[k], kind, key);
    }
    (needs_distances ? measure_from_goals : measure_routes)(grove, ends);
    for (size_t k = 0; k < grove->count; k++)
        ends[k].steps = 2 * ((uint64_t)grove->depths[place_of(grove, k, ends[k].start)] + has_gaps);
}

static void write_route(const mc_grove *grove, size_t k, mc_position start, bool border,
                        size_t cols, uint8_t *restrict route)
{
    const size_t steps[4] = {0 - cols, 1, cols, SIZE_MAX};
    const uint32_t *parents = grove->parents;
    mc_position cell = cell_at(grove, start);
    uint32_t place = place_of(grove, k, start);
    size_t at = (size_t)((2 * cell.row + border) * cols + 2 * cell.col + border);
    route[at] = 1;
    for (int32_t left = grove->depths[place]; left > 0; left--, place = parents[place]) {
        size_t step = steps[mc_way_between(place, parents[place])];
        route[at + step] = route[at + 2 * step] = 1;
        at += 2 * step;
    }
}

/* From a gap in the border to the cell beside it. */
static unsigned way_in(mc_position gap, size_t rows)
{
    return gap.row == 0          ? MC_SOUTH
           : gap.row + 1 == rows ? MC_NORTH
           : gap.col == 0        ? MC_EAST
                                 : MC_WEST;
}

static void write_moves(const mc_grove *grove, size_t k, mc_pair ends, bool has_gaps,
                        mc_move_list moves)
{
    const uint32_t *parents = grove->parents;
    uint32_t place = place_of(grove, k, ends.start);
    if (has_gaps)
        mc_add_move(&moves, way_in(ends.start, 2 * grove->rows + 1));
    for (int32_t left = grove->depths[place]; left > 0; left--, place = parents[place]) {
        unsigned way = mc_way_between(place, parents[place]);
        mc_add_move(&moves, way);
        mc_add_move(&moves, way);
    }
    if (has_gaps)
        mc_add_move(&moves, mc_opposite(way_in(ends.goal, 2 * grove->rows + 1)));
}

void mc_write_labels(const mc_grove *grove, const mc_recipe *recipe, size_t k,
                     const mc_passages *maze, mc_pair ends, const mc_labels *labels)
{
    size_t rows = (size_t)mc_squares_along(grove->rows, recipe->border),
           cols = (size_t)mc_squares_along(grove->cols, recipe->border);
    size_t start = (size_t)(ends.start.row * cols + ends.start.col),
           goal = (size_t)(ends.goal.row * cols + ends.goal.col);
    if (labels->distances) {
        MC_ON(grove->cpu, mc_spread_depths)(recipe, maze, grove->depths + k * grove->area,
                                            grove->stride, labels->distances);
        labels->distances[start] = (int32_t)ends.steps; /* in case the ends are gaps */
        labels->distances[goal] = 0;
    }
    if (labels->route) {
        write_route(grove, k, ends.start, recipe->border, cols,
                    memset(labels->route, 0, rows * cols));
        labels->route[start] = labels->route[goal] = 1;
    }
    if (labels->moves)
        write_moves(grove, k, ends, recipe->entrances,
                    (mc_move_list){labels->moves, labels->moves_size, 0, 0});
}

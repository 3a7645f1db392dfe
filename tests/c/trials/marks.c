/* The loops of paint.h that convert and mark squares, each against its plain form. */
#include "trial.h"

enum { MARK = 9 };

static void narrow(const mc_grid *grid)
{
    size_t size = (size_t)2 << choose(3), count = area_of(grid);
    uint8_t *items = ARRAY(uint8_t, count *size), *one = ARRAY(uint8_t, size),
            *squares = DIRTY_ARRAY(uint8_t, count);
    size_t byte = (size_t)choose(size);
    one[byte] = 0x3F;
    for (size_t i = 0; i < count; i++)
        items[i * size + byte] = grid->squares[i] ? 0x3F : 0;
    REQUIRE(mc_narrow(items, size, count, one, squares) && !memcmp(squares, grid->squares, count));
    items[choose(count * size)] = 0x80;
    REQUIRE(!mc_narrow(items, size, count, one, squares));
}

static void move_rows(const mc_grid *grid)
{
    size_t rows = (size_t)grid->rows, cols = (size_t)grid->cols, gap = (size_t)choose(3);
    uint8_t *turned = DIRTY_ARRAY(uint8_t, cols *(rows + gap) - gap),
            *spread = DIRTY_ARRAY(uint8_t, rows *(cols + gap) - gap);
    mc_transpose(grid, rows + gap, turned);
    mc_copy_rows(grid, cols + gap, spread);
    for (size_t row = 0; row < rows; row++) {
        REQUIRE(!memcmp(spread + row * (cols + gap), grid->squares + row * cols, cols));
        for (size_t col = 0; col < cols; col++)
            REQUIRE(turned[col * (rows + gap) + row] == grid->squares[row * cols + col]);
    }
}

static void draw_overview(const mc_squares *grid, const mc_route *route)
{
    size_t steps = (size_t)route->length - 1;
    uint8_t *ways = ARRAY(uint8_t, steps);
    int32_t *listed = DIRTY_ARRAY(int32_t, 2 * steps);
    mc_stretch *stretches = DIRTY_ARRAY(mc_stretch, MC_CEIL_DIV(steps, MC_STRETCH_STEPS));
    mc_position start = position_at(route->positions, 0), one = start, other = start;
    mc_ways_between(route->positions, steps + 1, ways);
    mc_take_ways(&one, ways, steps, listed, false);
    mc_measure_stretches(&other, ways, steps, stretches);
    REQUIRE(mc_is_same(one, other) && !memcmp(listed, route->positions + 2, 8 * steps));

    mc_overview view = {NULL, choose(grid->rows), choose(grid->cols), .step = 1 + choose(3), MARK};
    view.rows = MC_CEIL_DIV(grid->rows - view.top, view.step);
    view.cols = MC_CEIL_DIV(grid->cols - view.left, view.step);
    size_t size = (size_t)(view.rows * view.cols);
    uint8_t *expected = view.pixels = ARRAY(uint8_t, size);
    mc_mark_positions(route->positions, steps + 1, &view);
    view.pixels = ARRAY(uint8_t, size);
    mc_mark_stretches(ways, steps, stretches, &view);
    mc_mark_square(&view, start);
    for (size_t i = 0; i < size; i++)
        REQUIRE(view.pixels[i] == expected[i] || (view.step > 1 && expected[i]));
    mc_sample_squares(grid, &view);
    REQUIRE(view.pixels[size - 1] <= 1 || view.pixels[size - 1] == MARK);
}

static void paint_route(const mc_grid *grid)
{
    mc_position start = any_open_square(grid);
    mc_squares stored = in_any_layout(grid);
    mc_route route = shortest_route(grid, start, any_open_square(grid));
    size_t area = area_of(grid), length = (size_t)route.length, first = (size_t)choose(area);
    uint8_t *bits = ARRAY(uint8_t, (area + 7) / 8), *expected = COPY(grid->squares, area),
            *band = COPY(grid->squares + first, area - first);
    REQUIRE(mc_note_route(&stored, route.positions, length, bits) == length);
    mc_paint_route(bits, first, area - first, MARK, band);
    mc_mark_positions(route.positions, length,
                      &(mc_overview){expected, 0, 0, grid->rows, grid->cols, 1, MARK});
    REQUIRE(!memcmp(band, expected + first, area - first));
    if (!length)
        return;
    draw_overview(&stored, &route);
    const int32_t outside[] = {-1, INT32_MIN, INT32_MAX, (int32_t)MC_MAX(grid->rows, grid->cols)};
    size_t spoilt = (size_t)choose(2 * length);
    route.positions[spoilt] = outside[choose(4)];
    REQUIRE(mc_note_route(&stored, route.positions, length, bits) == spoilt / 2);
    REQUIRE(mc_find_bad_position(grid, 0, route.positions, length) == spoilt / 2);
}

static void paint_heat(const mc_grid *grid)
{
    size_t area = area_of(grid);
    const int32_t *distances = distances_from(grid, any_open_square(grid));
    int64_t farthest = mc_largest(distances, area), first = (int64_t)choose(256);
    uint8_t *squares = COPY(grid->squares, area);
    mc_paint_heat(distances, area, (int32_t)farthest, (uint8_t)first, squares);
    for (size_t i = 0; i < area; i++) {
        int64_t shade = first + distances[i] * (256 - first) / (farthest + 1);
        REQUIRE(squares[i] == (distances[i] < 0 ? grid->squares[i] : shade));
    }
}

static void paint_outside(const mc_grid *grid)
{
    size_t rows = (size_t)grid->rows, cols = (size_t)grid->cols, top = (size_t)choose(rows);
    mc_position lattice = {choose(MC_MIN(rows, 2u)), choose(MC_MIN(cols, 2u))};
    uint8_t *band = COPY(grid->squares + top * cols, (rows - top) * cols);
    mc_squares stored = in_any_layout(grid);
    mc_paint_outside(&stored, lattice, top, rows - top, MARK, band);
    for (size_t at = top * cols; at < rows * cols; at++) {
        bool is_outside = grid->squares[at];
        for (size_t near = 0; near < 9; near++) {
            size_t row = at / cols + near / 3 - 1, col = at % cols + near % 3 - 1;
            if (row < rows && col < cols && row % 2 == lattice.row && col % 2 == lattice.col)
                is_outside &= grid->squares[row * cols + col];
        }
        REQUIRE(band[at - top * cols] == (is_outside ? MARK : grid->squares[at]));
    }
}

static void join_posts(const mc_grid *band)
{
    size_t cols = (size_t)band->cols, count = area_of(band) - 2 * cols, top = (size_t)choose(2);
    uint8_t *squares = DIRTY_ARRAY(uint8_t, count);
    mc_join_posts(band, top, squares);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *own = band->squares + cols + i;
        size_t col = i % cols;
        int arms = *(own - cols) + 2 * (col + 1 < cols && own[1]) + 4 * own[cols] +
                   8 * (col > 0 && own[-1]);
        bool is_post = *own && (top + i / cols) % 2 == 0 && col % 2 == 0;
        REQUIRE(squares[i] == (is_post ? MC_FIRST_JOINED_POST + arms : *own));
    }
}

void try_marks(size_t rows, size_t cols)
{
    mc_grid grid = any_grid(rows, cols);
    narrow(&grid);
    move_rows(&grid);
    paint_route(&grid);
    paint_heat(&grid);
    paint_outside(&grid);
    if (grid.rows > 2)
        join_posts(&grid);
}

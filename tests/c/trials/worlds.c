/* Windows and journeys. A world that is small enough is built, and a journey must then be what
 * mc_solve finds. In any other, it must agree with the windows that it passes through. */
#include "trial.h"

enum { MOST_TILES = 6 };

/* One shelf serves every attempt, so each failure must leave it fit for use. */
static uint8_t *look(const mc_recipe *recipe, bool has_all_doors, mc_rect window)
{
    size_t area = (size_t)(window.rows * window.cols), shelf_size;
    mc_shelf *shelf = mc_shelf_new(recipe, has_all_doors, &shelf_size);
    REQUIRE(shelf);
    free_later(shelf, mc_free_result);
    uint64_t row = choose(window.rows), col = choose(window.cols);
    int square;
    TRY((square = mc_square_of_world(shelf, window.top + row, window.left + col, control.cpu)) < 0
            ? (mc_status)-square
            : MC_OK,
        VALUE(square));
    mc_output out = {DIRTY_ARRAY(uint8_t, area), area, false};
    TRY(mc_run_window(shelf, NULL, &window, &out, &control), ITEMS(out.bytes, area));
    REQUIRE(square == out.bytes[row * window.cols + col]);
    if (!has_all_doors) {
        mc_output unshelved = {DIRTY_ARRAY(uint8_t, area), area, false};
        TRY(mc_window(recipe, &window, &unshelved, &control), ITEMS(unshelved.bytes, area));
        REQUIRE(!memcmp(out.bytes, unshelved.bytes, area));
    }
    return out.bytes;
}

/* It holds `square`, and is at most `rows` by `cols`. */
static mc_rect window_round(const mc_grid *world, mc_position square, size_t rows, size_t cols)
{
    mc_rect window = {.top = square.row - choose(MC_MIN(rows, square.row + 1))};
    window.left = square.col - choose(MC_MIN(cols, square.col + 1));
    window.rows = MC_MIN(rows, world->rows - window.top);
    window.cols = MC_MIN(cols, world->cols - window.left);
    return window;
}

static bool is_wall(const mc_recipe *recipe, mc_position square)
{
    uint8_t value;
    mc_rect window = {square.row, square.col, 1, 1};
    REQUIRE(mc_window(recipe, &window, &(mc_output){&value, 1, false}, NULL) == MC_OK);
    return value;
}

static mc_position square_in(mc_pairs pairs, size_t place)
{
    const int64_t *wide = pairs.numbers;
    return pairs.are_wide ? (mc_position){(uint64_t)wide[2 * place], (uint64_t)wide[2 * place + 1]}
                          : position_at(pairs.numbers, place);
}

static size_t bytes_for(size_t count, bool are_wide)
{
    return count * (are_wide ? 16 : 8);
}

static bool is_same(mc_position a, mc_position b)
{
    return a.row == b.row && a.col == b.col;
}

typedef struct {
    mc_pairs pairs;
    size_t length;
    bool is_whole;
} way;

/* Up to `most_tiles` of the route, a tile at a time. */
static way travel(const mc_journey *journey, size_t most_tiles, bool are_wide)
{
    size_t room = bytes_for(MC_MOST_TRAIL_SQUARES, are_wide), count = 0;
    mc_pairs part = {new_memory(room, 0), are_wide};
    way all = {{new_memory(most_tiles * room, 0), are_wide}, 0, false};
    mc_traveller traveller = {.has_begun = false};
    for (size_t tile = 0; tile < most_tiles && !all.is_whole; tile++) {
        /* Its padding could differ between attempts, so it is copied and not compared. */
        mc_traveller before = traveller;
        TRY(mc_run_travelling(journey, (traveller = before, &traveller), part, &count, &control),
            VALUE(count), {.at = part.numbers, .size = room});
        memcpy((uint8_t *)all.pairs.numbers + bytes_for(all.length, are_wide), part.numbers,
               bytes_for(count, are_wide));
        all.length += count;
        all.is_whole = !count;
    }
    return all;
}

static void place_entrances(mc_recipe recipe)
{
    mc_outcome ends = {.rooms = NULL};
    mc_position next = {0, 0};
    mc_recipe plain = recipe;
    plain.border = recipe.border = true;
    recipe.entrances = one_in(2) ? MC_ENDS_CORNERS : MC_ENDS_RANDOM;
    TRY(mc_run_world_ends(&recipe, &(mc_recipe_extras){.size = 0}, &ends, &control),
        VALUE(ends.start), VALUE(ends.goal));
    TRY(mc_run_step(&(mc_journey){&plain, ends.start, ends.goal, true, 0}, &next, &control),
        VALUE(next));
    REQUIRE(next.row % 2 && next.col % 2);
}

static void list_at_once(const mc_journey *journey, size_t tiles, const way *expected)
{
    uint64_t *steps = DIRTY_ARRAY(uint64_t, tiles);
    TRY(mc_run_measuring(journey, tiles, steps, &control), ITEMS(steps, tiles));
    REQUIRE(steps[tiles - 1] + 1 == expected->length);
    uint8_t *ways = DIRTY_ARRAY(uint8_t, expected->length - 1);
    TRY(mc_run_listing(journey, tiles, steps, ways, &control), ITEMS(ways, expected->length - 1));
    for (size_t i = 1; i < expected->length; i++)
        REQUIRE(is_same(mc_beside(square_in(expected->pairs, i - 1), ways[i - 1]),
                        square_in(expected->pairs, i)));
    place_entrances(*journey->recipe);
}

static void check_in_window(const mc_journey *journey, const way *route, mc_rect window)
{
    size_t area = (size_t)(window.rows * window.cols);
    const uint8_t *squares = look(journey->recipe, false, window),
                  *with_all_doors = look(journey->recipe, true, window);
    uint8_t *marks = ARRAY(uint8_t, area);
    mc_overview view = {
        ARRAY(uint8_t, area), window.top, window.left, window.rows, window.cols, 0, 1};
    view.step = 2 + choose(((uint64_t)1 << choose(60)) / MC_MAX(window.rows, window.cols) + 1);
    if (area < 100000)
        TRY(mc_run_marking(journey, &view, &control), ITEMS(view.pixels, area));
    view.pixels = marks;
    view.step = 1;
    TRY(mc_run_marking(journey, &view, &control), ITEMS(marks, area));
    for (size_t at = 0; at < area; at++)
        REQUIRE(with_all_doors[at] <= squares[at] && !(marks[at] && squares[at]));
    for (size_t i = 0; i < route->length; i++) {
        mc_position square = square_in(route->pairs, i);
        uint64_t row = square.row - window.top, col = square.col - window.left;
        REQUIRE(row >= window.rows || col >= window.cols || marks[row * window.cols + col]-- == 1);
    }
    REQUIRE(!route->is_whole || !memchr(marks, 1, area));
}

static void check_steps(const mc_journey *journey, const way *route)
{
    REQUIRE(is_same(square_in(route->pairs, 0), journey->start));
    REQUIRE(!route->is_whole || is_same(square_in(route->pairs, route->length - 1), journey->goal));
    for (size_t i = 1; i < route->length; i++) {
        mc_position from = square_in(route->pairs, i - 1), to = square_in(route->pairs, i);
        uint64_t down = to.row - from.row, across = to.col - from.col;
        REQUIRE(down * across == 0 && (down + across == 1 || down + across == UINT64_MAX));
    }
}

static void compare_with_built(const mc_journey *journey, const way *route)
{
    mc_grid maze = built(journey->recipe);
    mc_route expected = shortest_route(&maze, journey->start, journey->goal);
    REQUIRE(route->is_whole && route->length == expected.length);
    for (size_t i = 0; i < route->length; i++)
        REQUIRE(is_same(square_in(route->pairs, i), position_at(expected.positions, i)));
}

static uint64_t any_side(size_t squares, bool is_built)
{
    if (is_built || one_in(4))
        return (squares + 1) / 2;
    uint64_t most = (uint64_t)1 << (8 + choose(54));
    return one_in(4) ? most : 1 + choose(most);
}

/* Often a cell, and often beside the edge of a tile. */
static uint64_t any_place(uint64_t squares, bool border)
{
    uint64_t place = choose(squares);
    place = one_in(3) ? place / TILE_SQUARES * TILE_SQUARES + choose(5) - 2 : place;
    place = one_in(3) ? place : place / 2 * 2 + border;
    return place < squares ? place : squares - 1 - border;
}

static mc_position any_end(const mc_recipe *recipe)
{
    uint64_t row = any_place(shape_of(recipe).rows, recipe->border);
    return (mc_position){row, any_place(shape_of(recipe).cols, recipe->border)};
}

void try_worlds(size_t rows, size_t cols)
{
    bool is_built = one_in(2);
    mc_recipe recipe = {.cell_rows = any_side(rows, is_built),
                        .algorithm = one_in(2) ? TILED : JIGSAW};
    size_t tile_squares = recipe.algorithm == TILED ? TILE_SQUARES : TILE_SQUARES / 4;
    recipe.braid = recipe.algorithm == JIGSAW && one_in(2) ? any_share() : 0;
    recipe.cell_cols = any_side(cols, is_built);
    recipe.border = one_in(2);
    recipe.seed = choose(1 << 16);
    mc_grid world = shape_of(&recipe);
    mc_journey journey = {&recipe, .start = any_end(&recipe)};
    journey.goal = one_in(8) ? journey.start : any_end(&recipe);

    mc_position next = {0, 0};
    mc_status status;
    TRY_FOR_STATUS(status, mc_run_step(&journey, &next, &control), VALUE(next));
    bool has_wall = is_wall(&recipe, journey.start) || is_wall(&recipe, journey.goal);
    REQUIRE(status == (has_wall ? MC_BAD_ARGUMENT : MC_OK));
    if (has_wall)
        return;

    size_t most = is_built ? (rows / tile_squares + 2) * (cols / tile_squares + 2) : MOST_TILES,
           tiles = 0;
    TRY(mc_run_tile_count(&journey, most, &tiles, &control), VALUE(tiles));
    REQUIRE(tiles >= 1 && tiles <= most + 1);
    bool are_wide = MC_MAX(world.rows, world.cols) > INT32_MAX || one_in(2);
    way route = travel(&journey, tiles <= most ? tiles + 1 : 2, are_wide);
    check_steps(&journey, &route);
    REQUIRE(is_same(next, square_in(route.pairs, route.length > 1)));
    if (tiles <= most)
        list_at_once(&journey, tiles, &route);
    if (is_built)
        compare_with_built(&journey, &route);
    mc_position seen = square_in(route.pairs, (size_t)choose(route.length));
    check_in_window(&journey, &route, window_round(&world, seen, rows, cols));
}

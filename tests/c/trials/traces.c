/* A trace lists each open square of its maze once. */
#include "trial.h"

static mc_status trace(const mc_recipe *recipe, const mc_grid *maze, const mc_position *entrances,
                       mc_route *order)
{
    mc_status status;
    *order = (mc_route){NULL, 0};
    TRY_FOR_STATUS(status, mc_run_tracing(recipe, maze, entrances, order, &control), ROUTE(*order));
    return status;
}

void try_traces(size_t rows, size_t cols)
{
    mc_recipe recipe = any_recipe(rows, cols);
    mc_grid maze = shape_of(&recipe);
    maze.rows += choose(2);
    maze.cols += choose(2);
    size_t area = area_of(&maze);
    uint8_t *squares = ARRAY(uint8_t, area);
    maze.squares = squares;
    mc_outcome outcome = {.rooms = NULL};
    mc_recipe_extras extras = {sizeof extras, .padded_rows = maze.rows, .padded_cols = maze.cols};
    if (mc_generate_with(&recipe, &extras, &(mc_output){squares, area, false}, &outcome, NULL) !=
        MC_OK)
        return;
    const mc_position gaps[] = {outcome.start, outcome.goal};
    const mc_position *entrances = recipe.entrances ? gaps : NULL;

    mc_route order;
    REQUIRE(trace(&recipe, &maze, entrances, &order) == MC_OK);
    uint8_t *is_done = COPY(squares, area);
    for (size_t i = 0; i < order.length; i++)
        REQUIRE(!is_done[offset_of(&maze, position_at(order.positions, i))]++);
    REQUIRE(!memchr(is_done, 0, area));

    /* A square that the recipe never opens is noticed. A room's closed door was once open. */
    uint8_t *wall = memchr(squares, 1, area);
    if (wall && one_in(4) && !recipe.room_count) {
        *wall = 0;
        REQUIRE(trace(&recipe, &maze, entrances, &order) == MC_BAD_ARGUMENT);
    }
}

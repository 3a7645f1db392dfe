/* Tuning keeps a maze perfect, stairs are exact, and the walls of a division are listed once. */
#include "trial.h"

/* A call is repeated for each of its polls, and a shrunken build polls at nearly every try. */
enum {
    MOST_TUNED_CELLS = MC_SHRINKAGE > 1 ? 12 : 400,
    MOST_TUNED_SIDE = MC_SHRINKAGE > 1 ? 2 : 20
};

static mc_level any_level(void)
{
    return (mc_level){choose(1000),        0,   (uint32_t)choose(400), (uint32_t)choose(50),
                      (uint32_t)choose(4), NULL};
}

static mc_edges tree_of(const mc_edges *edges, uint64_t floor_cells)
{
    mc_graph_recipe recipe = any_graph_recipe(edges);
    recipe.loops = recipe.braid = 0;
    recipe.floor_cells = floor_cells;
    mc_list list = {NULL, 0};
    TRY(mc_run_graph_carving(NULL, edges, &recipe, &list, &control), LIST(list));
    return edges_in(list, edges->cells);
}

static void require_tree(const mc_edges *tree)
{
    mc_pieces pieces = {.in_largest = NULL};
    TRY(mc_run_pieces(tree, &pieces, &control), VALUE(pieces));
    REQUIRE(pieces.pieces == 1 && !pieces.loops);
}

void try_tuning(const mc_edges *edges)
{
    if (edges->cells < 2 || edges->cells > MOST_TUNED_CELLS)
        return;
    mc_edges tree = tree_of(edges, 0);
    mc_level level = any_level();
    size_t start = (size_t)choose(edges->cells), goal = (size_t)choose(edges->cells);
    int32_t *pairs = DIRTY_ARRAY(int32_t, 2 * tree.count);
    TRY(mc_run_graph_tuning(edges, &tree, start, goal, &level, pairs, &control),
        ITEMS(pairs, 2 * tree.count));
    require_tree(&(mc_edges){pairs, tree.count, tree.cells});
}

void try_stairs(const mc_edges *edges, size_t floor_cells)
{
    size_t count = 1 + (size_t)choose(floor_cells), stairs = 0;
    mc_graph_recipe recipe = {.seed = choose(1000), .floor_cells = floor_cells};
    mc_list list = {NULL, 0};
    TRY(mc_run_stair_thinning(edges, &recipe, count, &list, &control), LIST(list));
    mc_edges few = edges_in(list, edges->cells), tree = tree_of(&few, floor_cells);
    require_tree(&tree);
    for (size_t i = 0; i < tree.count; i++)
        stairs += (size_t)(tree.pairs[2 * i + 1] - tree.pairs[2 * i]) == floor_cells;
    REQUIRE(stairs == count * (edges->cells / floor_cells - 1));
}

static bool is_flawed(const mc_grid *grid, mc_flaws *flaws)
{
    uint8_t flag = 2;
    TRY(mc_run_flaw_finding(grid, 1, (mc_position){1, 1}, &flag, flaws, &control), VALUE(flag),
        VALUE(*flaws));
    return flag;
}

/* A comb, whose top row is one corridor. Its teeth are cuts with their doors at the top. */
static uint8_t *comb_of(size_t rows, size_t cols)
{
    uint8_t *squares = ARRAY(uint8_t, rows *cols);
    for (size_t at = 0; at < rows * cols; at++) {
        size_t row = at / cols, col = at % cols;
        squares[at] =
            !row || !col || row + 1 == rows || col + 1 == cols || (row > 1 && col % 2 == 0);
    }
    return squares;
}

static void list_cuts(const mc_grid *comb)
{
    size_t doors = (size_t)comb->cols / 2 - 1;
    mc_route order = {ARRAY(int32_t, 2 * doors), doors};
    mc_route walls = {ARRAY(int32_t, 2 * area_of(comb)), 0};
    for (size_t i = 0; i < doors; i++) {
        order.positions[2 * i] = 1;
        order.positions[2 * i + 1] = (int32_t)(2 * i + 2);
    }
    mc_position first = {1, 1}, last = {comb->rows - 2, comb->cols - 2};
    TRY(mc_run_cut_listing(comb, first, last, &order, &walls, &control), VALUE(walls.length));
    REQUIRE(walls.length == doors * (comb->rows - 3));
}

void try_grid_puzzles(size_t rows, size_t cols)
{
    rows = 2 * (1 + rows % MOST_TUNED_SIDE) + 1, cols = 2 * (2 + cols % MOST_TUNED_SIDE) + 1;
    uint8_t *comb = comb_of(rows, cols), *squares = COPY(comb, rows * cols);
    uint8_t *mask = memset(ARRAY(uint8_t, rows *cols), 1, rows * cols);
    mc_grid maze = {squares, rows, cols}, allowed = {mask, rows, cols};
    list_cuts(&maze);
    mc_position start = {1, 1}, goal = {rows - 2, cols - 2};
    mc_level level = any_level();
    TRY((memcpy(squares, comb, rows * cols),
         mc_run_grid_tuning(&allowed, start, goal, &level, squares, &control)),
        ITEMS(squares, rows * cols));
    const int32_t *distances = distances_from(&maze, start);
    size_t reached = 0;
    for (size_t at = 0; at < rows * cols; at++) {
        REQUIRE((distances[at] < 0) == squares[at]);
        reached += !squares[at];
    }
    mc_flaws flaws = {{0, 0}, {0, 0}, {0, 0}};
    REQUIRE(reached == 2 * (rows / 2) * (cols / 2) - 1 && !is_flawed(&maze, &flaws));
    squares[cols + 1] = 1;
    REQUIRE(is_flawed(&maze, &flaws) && flaws.closed_cells.first == cols + 1);
}

/* Randomized depth-first search.
 *
 * A small maze is walked on a board of its own size. For a large one, the board is a view that
 * follows the walker: blocks of cells are loaded from the passages when the walker comes next to
 * them, and saved when the view moves. The old part of the stack is packed to two bits a step.
 * So the walk stays in cache, and the whole maze takes a quarter of a byte a cell. */
#include "../kernels/kernels.h"
#include "plan.h"
#include "walk.h"

enum {
    SMALL_SIDE = 256,
    BLOCK_ROWS = 16,
    BLOCK_COLS = 64,
    VIEW_ROWS = 512,
    VIEW_COLS = 512,
    VIEW_STRIDE = VIEW_COLS + 16,
    VIEW_BLOCKS = VIEW_ROWS / BLOCK_ROWS * (VIEW_COLS / BLOCK_COLS),
    SPILL_STEPS = 1 << 13,
    STACK_STEPS = 4 * SPILL_STEPS
};

typedef struct {
    uint16_t row, col; /* of its first cell, in the view */
} block;

typedef struct {
    const mc_kernels *kernels;
    const mc_passages *passages;
    mc_walker walker;
    ptrdiff_t top, left; /* the cell at the view's corner, which may lie outside the maze */
    uint8_t *spilled_top;
    size_t loaded_count;
    block loaded[VIEW_BLOCKS];
    int16_t stack[STACK_STEPS];
    int8_t board[(VIEW_ROWS + 2) * VIEW_STRIDE];
} view;

static int8_t *cell_at(view *v, ptrdiff_t row, ptrdiff_t col)
{
    return v->board + (row + 1) * VIEW_STRIDE + 8 + col;
}

static void fill_block(view *v, block b, int value)
{
    for (int row = 0; row < BLOCK_ROWS; row++)
        memset(cell_at(v, b.row + row, b.col), value, BLOCK_COLS);
}

/* The part of a block that is in the maze. False if there is none. */
static bool locate(const view *v, block b, mc_strip **strips, size_t *rows, size_t *cols)
{
    size_t top = (size_t)(v->top + b.row), left = (size_t)(v->left + b.col);
    if (top >= v->passages->rows || left >= v->passages->cols)
        return false;
    *strips = mc_strip_at(v->passages, top, left);
    *rows = MC_MIN((size_t)BLOCK_ROWS, v->passages->rows - top);
    *cols = MC_MIN((size_t)BLOCK_COLS, v->passages->cols - left);
    return true;
}

static void load_block_at(view *v, ptrdiff_t row, ptrdiff_t col)
{
    if (*cell_at(v, row, col) != MC_NOT_LOADED)
        return;
    block b = {(uint16_t)(row - row % BLOCK_ROWS), (uint16_t)(col - col % BLOCK_COLS)};
    mc_strip *strips;
    size_t rows, cols;
    bool in_maze = locate(v, b, &strips, &rows, &cols);
    if (!in_maze || rows < BLOCK_ROWS)
        fill_block(v, b, MC_VISITED);
    if (in_maze)
        v->kernels->load_board(strips, v->passages->stride, rows, cols, cell_at(v, b.row, b.col),
                               VIEW_STRIDE);
    v->loaded[v->loaded_count++] = b;
}

static void save_blocks(view *v)
{
    for (size_t i = 0; i < v->loaded_count; i++) {
        block b = v->loaded[i];
        mc_strip *strips;
        size_t rows, cols;
        if (locate(v, b, &strips, &rows, &cols))
            v->kernels->save_board(cell_at(v, b.row, b.col), VIEW_STRIDE, rows, cols, strips,
                                   v->passages->stride);
        fill_block(v, b, MC_NOT_LOADED);
    }
    v->loaded_count = 0;
}

/* Moves the view so that this cell of the maze is in its middle, and returns it. */
static int8_t *centre_on(view *v, ptrdiff_t row, ptrdiff_t col)
{
    save_blocks(v);
    v->top = row - row % BLOCK_ROWS - VIEW_ROWS / 2;
    v->left = col - col % BLOCK_COLS - VIEW_COLS / 2;
    load_block_at(v, row - v->top, col - v->left);
    return cell_at(v, row - v->top, col - v->left);
}

static void load_around_walker(view *v)
{
    ptrdiff_t offset = v->walker.cell - cell_at(v, 0, 0);
    ptrdiff_t row = offset / VIEW_STRIDE, col = offset % VIEW_STRIDE;
    if (row == 0 || row == VIEW_ROWS - 1 || col == 0 || col == VIEW_COLS - 1) {
        v->walker.cell = centre_on(v, v->top + row, v->left + col);
        return;
    }
    load_block_at(v, row - 1, col);
    load_block_at(v, row + 1, col);
    load_block_at(v, row, col - 1);
    load_block_at(v, row, col + 1);
}

/* Two bits for a step: whether it goes backward, and whether it goes sideways. */
static unsigned code_of(int16_t step)
{
    return (unsigned)(step < 0) << 1 | (step & 1);
}

static void spill_oldest_steps(view *v)
{
    enum { QUARTER = SPILL_STEPS / 4 };
    const int16_t *steps = v->stack;
    uint8_t packed[QUARTER];
    for (int i = 0; i < QUARTER; i++)
        packed[i] =
            (uint8_t)(code_of(steps[i]) | code_of(steps[QUARTER + i]) << 2 |
                      code_of(steps[2 * QUARTER + i]) << 4 | code_of(steps[3 * QUARTER + i]) << 6);
    v->spilled_top = (uint8_t *)memcpy(v->spilled_top, packed, QUARTER) + QUARTER;
    v->walker.top -= SPILL_STEPS;
    memmove(v->stack, v->stack + SPILL_STEPS, (size_t)(v->walker.top - v->stack) * sizeof *steps);
}

static void restore_newest_steps(view *v)
{
    enum { QUARTER = SPILL_STEPS / 4 };
    uint8_t packed[QUARTER];
    memcpy(packed, v->spilled_top -= QUARTER, QUARTER);
    for (int part = 0; part < 4; part++) {
        for (int i = 0; i < QUARTER; i++) {
            int code = packed[i] >> 2 * part, length = code & 1 ? 1 : VIEW_STRIDE;
            v->stack[part * QUARTER + i] = (int16_t)(code & 2 ? -length : length);
        }
    }
    v->walker.top = v->stack + SPILL_STEPS;
}

static bool carve_large(mc_job *job, const mc_plan *plan)
{
    size_t cells = plan->rows * plan->cols, origin = plan->starts[0];
    view *v = mc_alloc(job, 1, sizeof *v);
    if (!v || !(v->spilled_top = mc_alloc(job, cells / 4, 1)))
        return false;
    v->kernels = job->kernels;
    v->passages = &plan->passages;
    memset(v->board, MC_NOT_LOADED, sizeof v->board);
    mc_walker *walker = &v->walker;
    mc_walker_init(walker, VIEW_STRIDE, v->stack);
    int8_t *first =
        centre_on(v, (ptrdiff_t)(origin / plan->cols), (ptrdiff_t)(origin % plan->cols));
    mc_walker_place(walker, first, cells, mc_stream(plan->key, MC_FOR_CARVING));

    for (size_t steps; (steps = mc_walker_draw(walker)) != 0;) {
        if (walker->top - v->stack > STACK_STEPS - MC_DRAWS_AT_ONCE)
            spill_oldest_steps(v);
        for (mc_walk_stop stop; (stop = mc_walk(walker)) != MC_WALK_NEEDS_DRAWS;) {
            if (stop == MC_WALK_NEEDS_CELLS)
                load_around_walker(v);
            else
                restore_newest_steps(v);
            if (!mc_tick(job, BLOCK_COLS))
                return false;
        }
        if (!mc_advance(job, steps))
            return false;
    }
    save_blocks(v);
    return true;
}

static bool carve_small(mc_job *job, const mc_plan *plan)
{
    void *memory = mc_alloc(job, 1, MC_RECTANGLE_MEMORY(plan->rows, plan->cols));
    if (!memory)
        return false;
    mc_walk_rectangle(job, &plan->passages, plan->starts[0], mc_stream(plan->key, MC_FOR_CARVING),
                      memory);
    return mc_advance(job, plan->rows * plan->cols);
}

bool mc_carve_dfs(mc_job *job, const mc_plan *plan)
{
    /* A board cannot forbid one passage. With no bias, the growing tree is the same walk. */
    if (plan->allowed.strips)
        return mc_carve_growing_tree(job, plan);
    bool small = plan->rows <= SMALL_SIDE && plan->cols <= SMALL_SIDE;
    return small ? carve_small(job, plan) : carve_large(job, plan);
}

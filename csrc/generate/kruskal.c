/* Kruskal's algorithm.
 *
 * Taking the walls in the order of random weights gives the minimum spanning tree. That tree is
 * unique, so it can be found in any order: here block by block, in cache and on any thread. A block
 * owns the east and south walls of its cells. Cells that also touch another block's walls are its
 * anchors. It settles every wall except a forest on its anchors, and one last pass settles those
 * forests together. */
#include "forest.h"
#include "plan.h"

enum {
    SIDE = 128,      /* part of the specification, since each block has its own stream */
    SPAN = SIDE + 1, /* with the cells just below and to the right */
    MOST_ANCHORS = 4 * SIDE,
    BLOCKS_A_TASK = 8
};

/* Walls that no block can settle alone. Each block has `slots` places for them. */
typedef struct {
    const mc_plan *plan;
    size_t blocks_down, blocks_across, slots;
    mc_edge *edges;
    uint16_t *walls; /* for each slot: 2 * the cell's place in the block, + 1 if south */
} leftovers;

typedef struct {
    size_t top, left, rows, cols;
    size_t anchor_count;
    uint32_t shared_numbers[MOST_ANCHORS];
    uint16_t nodes[SPAN * SPAN];
    bool in_forest[2 * SIDE * SIDE];
    uint64_t lightest[SPAN * SPAN];
    uint32_t parents[SPAN * SPAN], numbers[SPAN * SPAN], chosen[SPAN * SPAN];
    mc_edge edges[2 * SIDE * SIDE + 1], between_anchors[2 * SIDE * SIDE];
} block;

static void open_wall(const mc_plan *plan, size_t top, size_t left, uint32_t wall)
{
    mc_open(&plan->passages, top + wall / 2 / SIDE, left + wall / 2 % SIDE, wall % 2);
}

/* A number for an anchor that all its blocks agree on: the shared rows, then the shared columns. */
static uint32_t shared_number(const leftovers *all, size_t row, size_t col)
{
    const mc_plan *plan = all->plan;
    if (row % SIDE == 0 && row > 0)
        return (uint32_t)((row / SIDE - 1) * plan->cols + col);
    return (uint32_t)((all->blocks_down - 1) * plan->cols + (col / SIDE - 1) * plan->rows + row);
}

static void add_anchor(const leftovers *all, block *b, size_t row, size_t col)
{
    b->shared_numbers[b->anchor_count] = shared_number(all, b->top + row, b->left + col);
    b->nodes[row * SPAN + col] = (uint16_t)b->anchor_count++;
}

/* Numbers the anchors first, then the other cells. Returns how many there are in all. */
static size_t number_nodes(const leftovers *all, block *b)
{
    size_t first_row = b->top > 0, first_col = b->left > 0;
    b->anchor_count = 0;
    for (size_t col = 0; col < b->cols; col++) {
        if (first_row)
            add_anchor(all, b, 0, col);
        if (b->top + b->rows < all->plan->rows)
            add_anchor(all, b, b->rows, col);
    }
    for (size_t row = 0; row < b->rows; row++) {
        if (first_col && row >= first_row)
            add_anchor(all, b, row, 0);
        if (b->left + b->cols < all->plan->cols)
            add_anchor(all, b, row, b->cols);
    }
    size_t count = b->anchor_count;
    for (size_t row = first_row; row < b->rows; row++)
        for (size_t col = first_col; col < b->cols; col++)
            b->nodes[row * SPAN + col] = (uint16_t)count++;
    return count;
}

static size_t list_walls(const mc_plan *plan, block *b)
{
    mc_rng rng = mc_stream_at(plan->key, MC_FOR_CARVING, b->top / SIDE, b->left / SIDE);
    mc_edge *edge = b->edges;
    for (size_t row = 0; row < b->rows; row++) {
        const uint16_t *node = b->nodes + row * SPAN;
        for (size_t col = 0; col < b->cols; col++, node++) {
            uint64_t weights = mc_draw(&rng);
            uint32_t wall = (uint32_t)(2 * (row * SIDE + col));
            unsigned exits = mc_allowed_exits(plan, b->top + row, b->left + col);
            *edge = (mc_edge){(uint32_t)(weights >> 32), wall, node[0], node[1]};
            edge += exits >> MC_EAST & 1;
            *edge = (mc_edge){(uint32_t)weights, wall + 1, node[0], node[SPAN]};
            edge += exits >> MC_SOUTH & 1;
        }
    }
    return (size_t)(edge - b->edges);
}

/* Of the walls between anchors, only their own lightest forest can be in the tree. */
static bool pass_on_forest(mc_job *job, const leftovers *all, block *b, mc_graph *graph,
                           size_t slot)
{
    size_t count = graph->edge_count;
    memcpy(b->between_anchors, b->edges, count * sizeof *b->edges);
    if (!mc_contract(job, graph, 0))
        return false;
    for (size_t i = 0; i < graph->chosen_count; i++)
        b->in_forest[graph->chosen[i]] = true;
    for (size_t i = 0; i < count; i++) {
        mc_edge edge = b->between_anchors[i];
        if (!b->in_forest[edge.name])
            continue;
        b->in_forest[edge.name] = false;
        all->walls[slot] = (uint16_t)edge.name;
        all->edges[slot] = (mc_edge){edge.weight, (uint32_t)slot, b->shared_numbers[edge.a],
                                     b->shared_numbers[edge.b]};
        slot++;
    }
    return true;
}

static bool settle_block(mc_job *job, const leftovers *all, block *b, size_t number)
{
    const mc_plan *plan = all->plan;
    b->top = number / all->blocks_across * SIDE;
    b->left = number % all->blocks_across * SIDE;
    b->rows = MC_MIN((size_t)SIDE, plan->rows - b->top);
    b->cols = MC_MIN((size_t)SIDE, plan->cols - b->left);
    mc_graph graph = {.edges = b->edges,
                      .node_count = number_nodes(all, b),
                      .lightest = b->lightest,
                      .parents = b->parents,
                      .numbers = b->numbers,
                      .chosen = b->chosen};
    graph.edge_count = list_walls(plan, b);
    if (!mc_contract(job, &graph, b->anchor_count))
        return false;
    for (size_t i = 0; i < graph.chosen_count; i++)
        open_wall(plan, b->top, b->left, graph.chosen[i]);
    return pass_on_forest(job, all, b, &graph, number * all->slots) &&
           mc_advance(job, b->rows * b->cols);
}

static bool settle_blocks(mc_job *job, const void *context, void *scratch, size_t task)
{
    const leftovers *all = context;
    size_t end = MC_MIN((task + 1) * BLOCKS_A_TASK, all->blocks_down * all->blocks_across);
    for (size_t number = task * BLOCKS_A_TASK; number < end; number++)
        if (!settle_block(job, all, scratch, number))
            return false;
    return true;
}

static bool settle_leftovers(mc_job *job, const leftovers *all, mc_graph *graph, size_t slot_count)
{
    for (size_t slot = 0; slot < slot_count; slot++) {
        mc_edge edge = all->edges[slot];
        graph->edges[graph->edge_count] = edge;
        graph->edge_count += edge.a != edge.b; /* an unused slot is all zeros */
        if (!mc_pulse(job, slot))
            return false;
    }
    if (!mc_contract(job, graph, 0))
        return false;
    for (size_t i = 0; i < graph->chosen_count; i++) {
        size_t slot = graph->chosen[i], number = slot / all->slots;
        open_wall(all->plan, number / all->blocks_across * SIDE, number % all->blocks_across * SIDE,
                  all->walls[slot]);
        if (!mc_pulse(job, i))
            return false;
    }
    return true;
}

bool mc_carve_kruskal(mc_job *job, const mc_plan *plan)
{
    size_t down = MC_CEIL_DIV(plan->rows, SIDE), across = MC_CEIL_DIV(plan->cols, SIDE);
    size_t slots = (down > 1 ? 2 * MC_MIN(plan->cols, (size_t)SIDE) : 0) +
                   (across > 1 ? 2 * MC_MIN(plan->rows, (size_t)SIDE) : 0);
    uint64_t slot_count = (uint64_t)down * across * slots;
    if (slot_count >= UINT32_MAX)
        return mc_fail(job, MC_TOO_LARGE);

    leftovers all = {plan, down, across, slots, NULL, NULL};
    mc_graph graph = {.node_count = (down - 1) * plan->cols + (across - 1) * plan->rows};
    if (!(graph.edges = all.edges = mc_alloc(job, slot_count, sizeof *all.edges)) ||
        !(all.walls = mc_alloc(job, slot_count, sizeof *all.walls)) ||
        !(graph.lightest = mc_alloc(job, graph.node_count, sizeof *graph.lightest)) ||
        !(graph.parents = mc_alloc(job, graph.node_count, 3 * sizeof *graph.parents)))
        return false;
    graph.numbers = graph.parents + graph.node_count;
    graph.chosen = graph.numbers + graph.node_count;

    mc_tasks tasks = {MC_CEIL_DIV(down * across, BLOCKS_A_TASK), settle_blocks, &all,
                      sizeof(block)};
    return mc_run_tasks(job, &tasks) && settle_leftovers(job, &all, &graph, (size_t)slot_count);
}

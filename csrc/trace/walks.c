/* Replays of the algorithms that grow from a cell. */
#include "../carve/field.h"
#include "../world/tile.h"
#include "trace.h"

/* A field whose only exits are the passages of the finished tree. */
static mc_field field_of_tree(mc_job *job, const mc_plan *plan)
{
    mc_plan guided = *plan;
    guided.allowed = plan->passages;
    return mc_field_new(job, &guided);
}

static void begin_at(const mc_plan *plan, const mc_field *field, size_t cell)
{
    field->cells[cell] |= MC_IN_MAZE;
    mc_record_cell(plan->record, cell);
}

/* Chooses one of the exits, and moves `*cell` through it. */
static bool step_out(mc_job *job, const mc_plan *plan, mc_field *field, size_t *cell,
                     unsigned exits)
{
    unsigned direction = mc_choose_exit(field, exits);
    size_t from = *cell;
    field->cells[ *cell = mc_neighbour(field, from, direction)] |= MC_IN_MAZE;
    return mc_replay_passage(job, plan, from, direction);
}

#define STRUCK_OUT SIZE_MAX

typedef struct {
    mc_field field;
    mc_rng coins, picks;
    size_t *list, length, struck_count;
} growing_tree;

static bool plant(mc_job *job, const mc_plan *plan, mc_field field, growing_tree *tree)
{
    *tree = (growing_tree){field, mc_stream(plan->key, MC_FOR_BIAS),
                           mc_stream(plan->key, MC_FOR_PICKING),
                           .list = mc_alloc_sparse(job, field.count, sizeof *tree->list)};
    return field.cells && tree->list;
}

static bool strike_out(mc_job *job, growing_tree *tree, size_t place)
{
    tree->list[place] = STRUCK_OUT;
    for (tree->struck_count++; tree->length && tree->list[tree->length - 1] == STRUCK_OUT;
         tree->length--)
        tree->struck_count--;
    if (2 * tree->struck_count <= tree->length)
        return true;
    size_t length = tree->length;
    tree->length = tree->struck_count = 0;
    for (size_t i = 0; i < length; i++) {
        if (tree->list[i] != STRUCK_OUT)
            tree->list[tree->length++] = tree->list[i];
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

/* With no bias, this is depth-first search. */
static bool grow(mc_job *job, const mc_plan *plan, growing_tree *tree, size_t start)
{
    begin_at(plan, &tree->field, tree->list[tree->length++] = start);
    while (tree->length) {
        uint64_t coin = mc_draw(&tree->coins);
        bool is_random = coin >> 32 < plan->recipe->bias;
        size_t place;
        do
            place = is_random ? (size_t)mc_below(&tree->picks, tree->length) : tree->length - 1;
        while (tree->list[place] == STRUCK_OUT);
        size_t cell = tree->list[place];
        unsigned exits = mc_exits_outward(&tree->field, cell), ways = mc_count_ones(exits);
        if (is_random && ways && ways <= (uint32_t)coin * (uint64_t)3 >> 32)
            continue;
        if (ways) {
            if (!step_out(job, plan, &tree->field, &cell, exits))
                return false;
            tree->list[tree->length++] = cell;
        }
        if ((ways <= 1 && !strike_out(job, tree, place)) || !mc_poll_after(job, 1))
            return false;
    }
    return true;
}

bool mc_replay_growing_tree(mc_job *job, const mc_plan *plan)
{
    growing_tree tree;
    if (!plant(job, plan, mc_field_new(job, plan), &tree))
        return false;
    for (size_t i = 0; i < plan->start_count; i++)
        if (!grow(job, plan, &tree, plan->starts[i].cell))
            return false;
    return true;
}

static size_t cell_at_door(const mc_world *world, mc_position tile, unsigned side)
{
    mc_position cell = mc_cell_at_door(world, tile, side);
    return (size_t)(cell.row * world->cols + cell.col);
}

/* The direction that a draw took is also its first among the passages not yet taken. So the tree
 * and the draws give the walk, with no need for the tile's outline. */
static bool replay_tile(mc_job *job, const mc_plan *plan, const mc_world *world, mc_position tile,
                        growing_tree *tree)
{
    uint8_t *cells = tree->field.cells;
    if (tile.row + 1 < world->tiles_down)
        cells[cell_at_door(world, tile, MC_SOUTH)] &= (uint8_t)~(1u << MC_SOUTH);
    if (tile.col + 1 < world->tiles_across)
        cells[cell_at_door(world, tile, MC_EAST)] &= (uint8_t)~(1u << MC_EAST);
    tree->field.draws = (mc_bit_stream){.bits_left = 0};
    mc_position origin = mc_tile_origin(world, tile, &tree->field.draws.rng);
    uint64_t row = tile.row * world->side + origin.row, col = tile.col * world->side + origin.col;
    if (!grow(job, plan, tree, (size_t)(row * world->cols + col)))
        return false;
    for (unsigned side = MC_NORTH; side <= MC_WEST; side += MC_WEST - MC_NORTH) {
        if ((side == MC_NORTH ? tile.row : tile.col) == 0)
            continue;
        size_t cell = cell_at_door(world, tile, side);
        if (cells[cell] >> side & 1 && !mc_replay_passage(job, plan, cell, side))
            return false;
    }
    return true;
}

bool mc_replay_tiles(mc_job *job, const mc_plan *plan)
{
    mc_world world = mc_world_of(plan->recipe);
    growing_tree tree;
    if (!plant(job, plan, field_of_tree(job, plan), &tree))
        return false;
    for (uint64_t i = 0; i < world.tiles_down; i++)
        for (uint64_t j = 0; j < world.tiles_across; j++)
            if (!replay_tile(job, plan, &world, (mc_position){i, j}, &tree))
                return false;
    return true;
}

/* Gives each cell of a start's tree its way toward the start. */
static bool point_toward(mc_job *job, const mc_field *field, size_t start)
{
    for (size_t cell = start; mc_poll_after(job, 1);) {
        unsigned exits = mc_exits_outward(field, cell);
        if (exits) {
            cell = mc_neighbour(field, cell, mc_lowest_one(exits));
            mc_attach(field, cell, mc_opposite(mc_lowest_one(exits)));
        } else if (cell == start) {
            return true;
        } else {
            cell = mc_neighbour(field, cell, (field->cells[cell] & MC_WAY) >> MC_WAY_SHIFT);
        }
    }
    return false;
}

/* What is left of a random walk, once its loops are erased, is the tree's way toward the start. */
bool mc_replay_wilson(mc_job *job, const mc_plan *plan)
{
    mc_field field = field_of_tree(job, plan);
    if (!field.cells)
        return false;
    for (size_t i = 0; i < plan->start_count; i++) {
        begin_at(plan, &field, plan->starts[i].cell);
        if (!point_toward(job, &field, plan->starts[i].cell))
            return false;
    }
    for (size_t first = 0; first < field.count; first++) {
        for (size_t cell = first; field.cells[cell] & MC_ATTACHED;) {
            unsigned direction = (field.cells[cell] & MC_WAY) >> MC_WAY_SHIFT;
            field.cells[cell] ^= MC_ATTACHED;
            mc_record_cell(plan->record, cell);
            if (!mc_replay_passage(job, plan, cell, direction))
                return false;
            cell = mc_neighbour(&field, cell, direction);
        }
        if (!mc_poll_in_loop(job, first))
            return false;
    }
    return true;
}

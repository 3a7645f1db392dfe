#include "trace.h"

#include "../search/flood.h"
#include "../shape/shape.h"
#include "../world/tile.h"

static const struct {
    mc_carver *carve;
    mc_replay *replay;
} replays[] = {
    {mc_carve_dfs, mc_replay_growing_tree},
    {mc_carve_kruskal, mc_replay_kruskal},
    {mc_carve_tiles, mc_replay_tiles},
    {mc_carve_wilson, mc_replay_wilson},
    {mc_carve_growing_tree, mc_replay_growing_tree},
    {mc_carve_eller, mc_replay_in_wall_order},
    {mc_carve_sidewinder, mc_replay_sidewinder},
    {mc_carve_binary_tree, mc_replay_in_wall_order},
};

static bool begin_record(mc_job *job, const mc_grid *maze, mc_record *record, mc_route *order)
{
    size_t squares = (size_t)(maze->rows * maze->cols);
    if (!(record->done = mc_alloc(job, squares, 1)) ||
        !mc_copy(job, record->done, maze->squares, squares))
        return false;
    record->cols = (size_t)maze->cols;
    for (size_t i = 0; i < squares; i++) {
        order->length += !record->done[i];
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    if (!mc_allocate_route(job, order))
        return false;
    record->positions = order->positions;
    return true;
}

static bool record_carving(mc_job *job, mc_plan *plan, mc_record *record)
{
    mc_replay *replay = NULL;
    for (size_t i = 0; i < sizeof replays / sizeof *replays; i++)
        if (replays[i].carve == mc_carver_at(plan->recipe->algorithm))
            replay = replays[i].replay;
    if (replay && !mc_carve(job, plan))
        return false;
    const mc_allocation *mark = job->allocations;
    plan->record = record;
    if (!(replay ? replay : mc_carve)(job, plan))
        return false;
    mc_rewind(job, mark);
    /* A piece of one cell has no passage to bring it in. */
    for (size_t i = 0; i < plan->start_count; i++) {
        mc_record_cell(plan->record, plan->starts[i].cell);
        if (!mc_poll_in_loop(job, i))
            return false;
    }
    return true;
}

static bool replay_rooms(mc_job *job, const mc_plan *plan, const mc_rooms *rooms)
{
    for (const mc_rect *room = rooms->rects; room < rooms->rects + rooms->count; room++) {
        for (uint64_t row = room->top; row < room->top + room->rows; row++) {
            for (uint64_t col = room->left; col < room->left + room->cols; col++) {
                mc_record_square(plan->record, (mc_position){row, col});
                if (!mc_poll_after(job, 1))
                    return false;
            }
        }
    }
    return mc_open_rooms(job, plan, rooms);
}

bool mc_trace(mc_job *job, const mc_recipe *recipe, const mc_grid *maze,
              const mc_position *entrances, mc_route *order)
{
    mc_plan plan;
    mc_start whole;
    mc_rooms rooms = {.count = 0};
    mc_outcome outcome = {.rooms = NULL};
    mc_record record = {.recipe = recipe};
    *order = (mc_route){NULL, 0};
    if (!begin_record(job, maze, &record, order) ||
        !mc_begin_plan(job, recipe, NULL, &plan, &whole, &outcome) ||
        (recipe->room_count && !mc_place_rooms(job, &plan, &rooms, &outcome)) ||
        !record_carving(job, &plan, &record))
        return false;
    job->muted = true;
    if ((rooms.count && !replay_rooms(job, &plan, &rooms)) ||
        (recipe->loops &&
         !(mc_add_loops(job, &plan, &outcome) && mc_replay_in_wall_order(job, &plan))) ||
        (recipe->braid && !mc_braid(job, &plan)))
        return false;
    /* Pieces are braided apart from the maze, with no record. */
    if (recipe->braid && mc_braids_each_tile(recipe) && !mc_replay_in_wall_order(job, &plan))
        return false;
    for (int i = 0; entrances && i < 2; i++)
        mc_record_square(&record, entrances[i]);
    /* Only a maze that the recipe does not give can leave a square out. */
    return record.length == order->length || mc_fail(job, MC_BAD_ARGUMENT);
}

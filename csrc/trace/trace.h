/* The order in which the specification opens a maze's squares.
 *
 * A carver that follows that order keeps the record itself. The others work in whatever order is
 * fastest, so they are replayed here, guided by the finished tree where that saves repeating rules.
 */
#ifndef MC_TRACE_H
#define MC_TRACE_H

#include "../carve/plan.h"

/* `maze` is what the recipe gives, perhaps padded, and has under 2**31 squares. `entrances` is NULL
 * or two squares, which are opened last. Free `order->positions` even after a failure. */
bool mc_trace(mc_job *job, const mc_recipe *recipe, const mc_grid *maze,
              const mc_position *entrances, mc_route *order);

/* Records the passages that the plan's algorithm has opened, and adds them to the job's progress.
 */
typedef bool mc_replay(mc_job *job, const mc_plan *plan);

mc_replay mc_replay_growing_tree, mc_replay_tiles, mc_replay_wilson, mc_replay_kruskal,
    mc_replay_sidewinder, mc_replay_in_wall_order;

MC_INLINE bool mc_replay_passage(mc_job *job, const mc_plan *plan, size_t cell, unsigned direction)
{
    mc_record_passage(plan->record, cell, direction);
    return mc_add_progress(job, 1);
}

/* Lists the walls between two cells at far corners, from the `order` of a trace of `division`. The
 * caller gives `walls` room for every square. */
bool mc_list_cuts(mc_job *job, const mc_grid *maze, mc_position first, mc_position last,
                  const mc_route *order, mc_route *walls);

#endif

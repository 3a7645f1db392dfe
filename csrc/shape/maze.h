/* From a recipe to squares. */
#ifndef MC_MAZE_H
#define MC_MAZE_H

#include "../carve/plan.h"
#include "../grid/canvas.h"

/* Whether the recipe is for this algorithm, with no shaping. */
bool mc_is_plain(const mc_recipe *recipe, mc_carver *carver);

/* Applies any mask. Without one, the plan's only start is kept in `whole`. */
bool mc_begin_plan(mc_job *job, const mc_recipe *recipe, const mc_passages *kept, mc_plan *plan,
                   mc_start *whole, mc_outcome *outcome);

/* Runs the recipe's algorithm. */
bool mc_carve(mc_job *job, const mc_plan *plan);

/* For a valid recipe and a canvas of its size. Adds the cells to the job's progress.
 * `kept` is NULL, or closed passages to carve in. */
bool mc_make_maze(mc_job *job, const mc_recipe *recipe, const mc_entrance chosen[2],
                  const mc_canvas *canvas, const mc_passages *kept, mc_outcome *outcome);

#endif

/* The steps round the algorithm that shape a maze, in the order in which they run. */
#ifndef MC_SHAPE_H
#define MC_SHAPE_H

#include "../carve/plan.h"
#include "../grid/canvas.h"

typedef struct {
    mc_rect *rects; /* in squares */
    size_t count;
    mc_cells cells;
} mc_rooms;

/* Sets the plan's `allowed`, `present` and `starts`. */
bool mc_apply_mask(mc_job *job, mc_plan *plan, mc_outcome *outcome);
/* For MC_ENDS_RANDOM and MC_ENDS_CHOSEN in a maze of one piece, and MC_ENDS_CORNERS with no mask.
 * It reads only the plan's recipe, key and `present`, so it serves a world of any size. */
bool mc_place_entrances(mc_job *job, const mc_plan *plan, const mc_entrance chosen[2],
                        mc_outcome *outcome);
bool mc_place_rooms(mc_job *job, const mc_plan *plan, mc_rooms *rooms, mc_outcome *outcome);

/* After carving. */
bool mc_open_rooms(mc_job *job, const mc_plan *plan, const mc_rooms *rooms);
bool mc_add_loops(mc_job *job, const mc_plan *plan, mc_outcome *outcome);
bool mc_braid(mc_job *job, const mc_plan *plan);
/* For MC_ENDS_CORNERS and MC_ENDS_FARTHEST. */
bool mc_choose_entrances(mc_job *job, const mc_plan *plan, mc_outcome *outcome);

/* After rendering, for what passages cannot say: cells that are wall, and posts that are open. */
bool mc_render_mask(mc_job *job, const mc_plan *plan, const mc_canvas *canvas);
bool mc_render_rooms(mc_job *job, const mc_rooms *rooms, const mc_canvas *canvas);

/* From a byte for each cell to the zeroed mask of a maze with a border. */
bool mc_make_mask(mc_job *job, const mc_grid *cells, uint8_t *mask);

/* ---- From a recipe to squares ---- */

/* Whether the recipe is for this algorithm, with no shaping. */
bool mc_is_plain(const mc_recipe *recipe, mc_carver *carver);

/* Applies any mask. Without one, the plan's only start is kept in `whole`. */
bool mc_begin_plan(mc_job *job, const mc_recipe *recipe, const mc_passages *kept, mc_plan *plan,
                   mc_start *whole, mc_outcome *outcome);

/* Runs the recipe's algorithm. */
bool mc_carve(mc_job *job, const mc_plan *plan);

/* For a valid recipe and a canvas of its size. Adds the cells to the job's progress.
 * `kept` is NULL, or passages to work in: closed ones, unless the algorithm has carved them
 * already. */
bool mc_make_maze(mc_job *job, const mc_recipe *recipe, const mc_entrance chosen[2],
                  const mc_canvas *canvas, const mc_passages *kept, bool is_carved,
                  mc_outcome *outcome);

#endif

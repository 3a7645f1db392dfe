/* The steps round the algorithm that shape a maze, in the order in which they run. */
#ifndef MC_SHAPE_H
#define MC_SHAPE_H

#include "../generate/plan.h"

typedef struct {
    mc_rect *rects; /* in squares */
    size_t count;
} mc_rooms;

/* Sets the plan's `allowed`, `present` and `starts`. */
bool mc_apply_mask(mc_job *job, mc_plan *plan, mc_outcome *outcome);
bool mc_place_rooms(mc_job *job, const mc_plan *plan, mc_rooms *rooms, mc_outcome *outcome);

/* After carving. */
bool mc_open_rooms(mc_job *job, const mc_plan *plan, const mc_rooms *rooms);
bool mc_add_loops(mc_job *job, const mc_plan *plan, mc_outcome *outcome);
bool mc_braid(mc_job *job, const mc_plan *plan);
bool mc_choose_entrances(mc_job *job, const mc_plan *plan, mc_outcome *outcome);

/* After drawing, for what passages cannot say: cells that are wall, and posts that are open. */
bool mc_draw_mask(mc_job *job, const mc_plan *plan, const mc_canvas *canvas);
bool mc_draw_rooms(mc_job *job, const mc_rooms *rooms, const mc_canvas *canvas);

/* ---- Shared by those steps ---- */

/* A breadth-first flood over cells. Each cell is reached once, until `seen` is cleared. */
typedef struct {
    size_t *queue;
    uint8_t *seen;
    size_t head, tail, level_end, level;
} mc_flood;

bool mc_flood_new(mc_job *job, const mc_plan *plan, mc_flood *flood);
void mc_flood_from(mc_flood *flood, size_t cell);
/* Takes the next cell, `flood->level` steps away. False when there are no more. */
bool mc_flood_next(mc_flood *flood, const mc_passages *passages, size_t *cell);

/* Moves a random one of the items from `place` on to `place`, and returns it. */
MC_INLINE size_t mc_deal(mc_rng *rng, size_t *items, size_t place, size_t count)
{
    size_t from = place + (size_t)mc_below(rng, count - place), item = items[from];
    items[from] = items[place];
    return items[place] = item;
}

#endif

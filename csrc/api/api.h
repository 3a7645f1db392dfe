/* What the entry points share. */
#ifndef MC_API_H
#define MC_API_H

#include "../base/job.h"
#include "../base/port.h"

#define RUN(total, work)                                                                           \
    mc_call call;                                                                                  \
    mc_job job;                                                                                    \
    if (mc_job_begin(&job, &call, control, total))                                                 \
        (void)(work);                                                                              \
    return mc_job_end(&job)

/* ---- Checking a caller's recipe ---- */

/* Checks all that can be checked without looking at the mask. `given` may be NULL. `extras` becomes
 * a whole copy of it, whose padded sides are never 0. */
mc_status mc_validate(const mc_recipe *recipe, const mc_recipe_extras *given,
                      mc_recipe_extras *extras);

/* One cell is both its corners and its own farthest pair, but it is not two different cells. */
MC_INLINE bool mc_lacks_two_cells(const mc_recipe *recipe, mc_ends ends)
{
    bool are_drawn =
        ends == MC_ENDS_RANDOM || ends == MC_ENDS_DEAD_ENDS || ends == MC_ENDS_FROM_ORIGIN;
    return are_drawn && !recipe->entrances && recipe->cell_rows == 1 && recipe->cell_cols == 1;
}

#endif

/* Checking a caller's recipe. */
#ifndef MC_RECIPE_H
#define MC_RECIPE_H

#include "../base/port.h"

/* Checks all that can be checked without looking at the mask. `given` may be NULL. `extras` becomes
 * a whole copy of it, whose padded sides are never 0. */
mc_status mc_validate(const mc_recipe *recipe, const mc_recipe_extras *given,
                      mc_recipe_extras *extras);

/* One cell is both its corners and its own farthest pair, but it is not two different cells. */
MC_INLINE bool mc_lacks_two_cells(const mc_recipe *recipe, mc_ends ends)
{
    return (ends == MC_ENDS_RANDOM || ends == MC_ENDS_DEAD_ENDS) && !recipe->entrances &&
           recipe->cell_rows == 1 && recipe->cell_cols == 1;
}

#endif

#include "recipe.h"

#include "../carve/plan.h"

#define MOST_CELLS_PER_SIDE ((uint64_t)1 << 61)

/* Whether squares `first` to `first + length - 1` begin and end on cells, along one side. */
static bool spans_cells(uint64_t first, uint64_t length, uint64_t cells, bool border)
{
    uint64_t inside = first - border;
    return first >= border && inside % 2 == 0 && length % 2 == 1 && inside / 2 < cells &&
           length / 2 < cells - inside / 2;
}

static bool has_cells_at_corners(const mc_recipe *recipe, mc_rect rect)
{
    return spans_cells(rect.top, rect.rows, recipe->cell_rows, recipe->border) &&
           spans_cells(rect.left, rect.cols, recipe->cell_cols, recipe->border);
}

const mc_algorithm *mc_algorithm_at(uint32_t number)
{
    return mc_describe_algorithm(number);
}

static bool are_entrances_valid(const mc_recipe *recipe, const mc_entrance chosen[2])
{
    if (recipe->allow_pieces && recipe->entrances > MC_ENDS_FARTHEST)
        return false;
    if (recipe->entrances != MC_ENDS_CHOSEN)
        return (unsigned)recipe->entrances <= (recipe->border ? MC_ENDS_RANDOM : MC_ENDS_NONE);
    for (const mc_entrance *end = chosen; end < chosen + 2; end++) {
        bool is_inside = end->square.row < mc_squares_along(recipe->cell_rows, recipe->border) &&
                         end->square.col < mc_squares_along(recipe->cell_cols, recipe->border);
        if ((unsigned)end->place > MC_AT_SQUARE || (end->place < MC_AT_CENTER && !recipe->border) ||
            (end->place == MC_AT_SQUARE && !is_inside))
            return false;
    }
    return true;
}

static bool settle_padding(uint64_t *padded, uint64_t squares)
{
    *padded = *padded ? *padded : squares;
    return *padded >= squares;
}

mc_status mc_validate(const mc_recipe *recipe, const mc_recipe_extras *given,
                      mc_recipe_extras *extras)
{
    *extras = (mc_recipe_extras){.size = 0};
    if (given && !mc_read_growing(extras, sizeof *extras, sizeof *extras, given))
        return MC_BAD_ARGUMENT;
    const mc_algorithm *algorithm = mc_algorithm_at(recipe->algorithm);
    if (!algorithm || !recipe->cell_rows || !recipe->cell_cols)
        return MC_BAD_ARGUMENT;
    if (recipe->cell_rows > MOST_CELLS_PER_SIDE || recipe->cell_cols > MOST_CELLS_PER_SIDE)
        return MC_TOO_LARGE;
    mc_rect origin = {recipe->origin.row, recipe->origin.col, 1, 1};
    if (recipe->has_origin && !(algorithm->takes_origin && has_cells_at_corners(recipe, origin)))
        return MC_BAD_ARGUMENT;
    if (recipe->bias > (algorithm->takes_bias ? MC_WHOLE_SHARE : 0) ||
        recipe->braid > MC_WHOLE_SHARE || (recipe->mask && !algorithm->takes_mask))
        return MC_BAD_ARGUMENT;
    if (!are_entrances_valid(recipe, extras->entrances) ||
        !settle_padding(&extras->padded_rows,
                        mc_squares_along(recipe->cell_rows, recipe->border)) ||
        !settle_padding(&extras->padded_cols, mc_squares_along(recipe->cell_cols, recipe->border)))
        return MC_BAD_ARGUMENT;
    for (uint64_t i = 0; recipe->rooms && i < recipe->room_count; i++)
        if (!has_cells_at_corners(recipe, recipe->rooms[i]))
            return MC_BAD_ARGUMENT;
    return MC_OK;
}

/* Chosen and random entrances. They depend on which cells the maze has, and not on its passages,
 * so they are found before it is carved. Positions count cells here, as {row, col}. */
#include "shape.h"

typedef struct {
    const mc_plan *plan;
    uint64_t first[2], last[2]; /* the rows and the columns that have a cell */
} outline;

static bool measure(mc_job *job, outline *o)
{
    const mc_cells *cells = &o->plan->present;
    *o = (outline){
        o->plan, {0, 0}, {o->plan->recipe->cell_rows - 1, o->plan->recipe->cell_cols - 1}};
    if (!cells->words)
        return true;
    *o = (outline){o->plan, {UINT64_MAX, UINT64_MAX}, {0, 0}};
    for (size_t row = 0; row < cells->rows; row++) {
        for (size_t col = 0; col < cells->cols; col += 64) {
            uint64_t word = *mc_word_at(cells, row, col);
            if (word) {
                o->first[0] = MC_MIN(o->first[0], row);
                o->last[0] = row;
                o->first[1] = MC_MIN(o->first[1], col + mc_lowest_one(word));
                o->last[1] = MC_MAX(o->last[1], col + mc_highest_one(word));
            }
            if (!mc_poll_after(job, 1))
                return false;
        }
    }
    return true;
}

static bool has_cell(const outline *o, const uint64_t cell[2])
{
    return mc_is_present(o->plan, (size_t)cell[0], (size_t)cell[1]);
}

/* Moves `cell[axis]` to the cell of its line that is nearest the middle, and gives twice the
 * distance. UINT64_MAX if there is none within `reach`, or if the job has stopped. */
static uint64_t move_to_middle(mc_job *job, const outline *o, uint64_t cell[2], unsigned axis,
                               uint64_t reach)
{
    uint64_t sum = o->first[axis] + o->last[axis];
    reach = MC_MIN(reach, o->last[axis] - o->first[axis]);
    for (uint64_t apart = sum % 2; apart <= reach && mc_poll_after(job, 2); apart += 2) {
        for (int is_after = 0; is_after < 2; is_after++) {
            cell[axis] = (is_after ? sum + apart : sum - apart) / 2;
            if (has_cell(o, cell))
                return apart;
        }
    }
    return UINT64_MAX;
}

/* The maze is in one piece, so its middle row and its middle column each have a cell. That bounds
 * the search by the shorter side, whose square cannot overflow. */
static void find_center(mc_job *job, const outline *o, uint64_t best[2])
{
    uint64_t height = o->last[0] - o->first[0], sum = o->first[0] + o->last[0];
    uint64_t reach = MC_MIN(height, o->last[1] - o->first[1]) + 1;
    uint64_t least = UINT64_MAX;
    for (uint64_t down = sum % 2; down <= MC_MIN(reach, height) && down * down <= least;
         down += 2) {
        for (int is_below = 0; is_below < 2; is_below++) {
            uint64_t cell[2] = {(is_below ? sum + down : sum - down) / 2, 0};
            uint64_t across = move_to_middle(job, o, cell, 1, reach);
            uint64_t squared = down * down + across * across;
            if (across != UINT64_MAX &&
                (squared < least || (squared == least && cell[0] < best[0]))) {
                least = squared;
                memcpy(best, cell, sizeof cell);
            }
        }
    }
}

static mc_position square_at(const outline *o, const uint64_t cell[2])
{
    bool border = o->plan->recipe->border;
    return (mc_position){2 * cell[0] + border, 2 * cell[1] + border};
}

/* `share` is NULL for the middle of the side. Otherwise its high half says how far along to go. */
static mc_position find_gap(mc_job *job, const outline *o, unsigned side, const uint64_t *share)
{
    unsigned inward = side % 2, along = !inward;
    bool is_far = side == MC_EAST || side == MC_SOUTH;
    uint64_t cell[2];
    cell[inward] = is_far ? o->last[inward] : o->first[inward];
    if (share) {
        uint64_t lines = o->last[along] - o->first[along] + 1;
        cell[along] = o->first[along] + mc_multiply_high(*share >> 32 << 32, lines);
        while (!has_cell(o, cell) && mc_poll_after(job, 1))
            cell[inward] += is_far ? UINT64_MAX : 1;
    } else {
        cell[along] = 0;
        move_to_middle(job, o, cell, along, UINT64_MAX);
    }
    return mc_beside(square_at(o, cell), side);
}

static bool is_cell(const mc_plan *plan, mc_position square)
{
    uint64_t row = square.row - plan->recipe->border, col = square.col - plan->recipe->border;
    return row % 2 == 0 && col % 2 == 0 && row / 2 < plan->recipe->cell_rows &&
           col / 2 < plan->recipe->cell_cols &&
           mc_is_present(plan, (size_t)(row / 2), (size_t)(col / 2));
}

static bool can_be_an_end(const mc_plan *plan, mc_position square)
{
    unsigned cells_beside = 0;
    for (unsigned way = 0; way < 4; way++)
        cells_beside += is_cell(plan, mc_beside(square, way));
    return cells_beside == 1 || is_cell(plan, square);
}

bool mc_place_entrances(mc_job *job, const mc_plan *plan, const mc_entrance chosen[2],
                        mc_outcome *outcome)
{
    outline o = {.plan = plan};
    if (!measure(job, &o))
        return false;
    mc_rng rng = mc_stream(plan->key, MC_FOR_ENDS);
    unsigned random_side = (unsigned)mc_below(&rng, 4);
    mc_position ends[2];
    for (unsigned i = 0; i < 2; i++) {
        uint64_t share = mc_draw(&rng);
        uint64_t center[2] = {0, 0};
        if (plan->recipe->entrances == MC_ENDS_CORNERS) {
            ends[i] = mc_beside(square_at(&o, i ? o.last : o.first), i ? MC_SOUTH : MC_NORTH);
        } else if (plan->recipe->entrances == MC_ENDS_RANDOM) {
            ends[i] = find_gap(job, &o, i ? mc_opposite(random_side) : random_side, &share);
        } else if (chosen[i].place == MC_AT_CENTER) {
            find_center(job, &o, center);
            ends[i] = square_at(&o, center);
        } else if (chosen[i].place != MC_AT_SQUARE) {
            ends[i] = find_gap(job, &o, chosen[i].place, NULL);
        } else if (!can_be_an_end(plan, ends[i] = chosen[i].square)) {
            outcome->where[0] = ends[i];
            return mc_fail(job, MC_BAD_ENTRANCE);
        }
    }
    /* The searches above end early if the job stops, and this is where that is noticed. */
    if (plan->present.words && !mc_poll(job))
        return false;
    if (mc_is_same(ends[0], ends[1])) {
        outcome->where[0] = ends[0];
        return mc_fail(job, MC_SAME_ENTRANCES);
    }
    outcome->start = ends[0];
    outcome->goal = ends[1];
    return true;
}

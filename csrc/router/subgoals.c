#include "subgoals.h"

#include "../search/flood.h"

/* There is room before the first line and after the last, for words that are read from any place.
 */
static uint64_t words_for(size_t lines, size_t length)
{
    return ((uint64_t)lines + 2) * (length + 1) / 64 + 6;
}

static size_t end_place(const mc_subgoals *map)
{
    return mc_place_of_spot(map, (mc_spot){(int32_t)map->rows, 0});
}

/* The squares from `place` on that have a wall on one diagonal, and open squares on both sides of
 * it. */
MC_INLINE uint64_t at_corner(const uint64_t *open, size_t place, size_t down, size_t across)
{
    return mc_bits_from(open, place + down) & mc_bits_from(open, place + across) &
           ~mc_bits_from(open, place + down + across);
}

bool mc_find_subgoals(mc_job *job, const mc_grid *grid, bool diagonal, mc_allocation **owner,
                      mc_subgoals *map)
{
    if (grid->rows * grid->cols > INT32_MAX || (grid->rows + 3) * (grid->cols + 1) > PTRDIFF_MAX)
        return mc_fail(job, MC_TOO_LARGE);
    *map = (mc_subgoals){(size_t)grid->rows, (size_t)grid->cols, 0,
                         diagonal ? MC_DIAGONAL : 2 * MC_STRAIGHT, .open = NULL};
    uint64_t *open = map->open =
        mc_alloc_into(job, owner, words_for(map->rows, map->cols), sizeof *open);
    if (!open ||
        !(map->subgoals = mc_alloc_into(job, owner, words_for(map->rows, map->cols), sizeof *open)))
        return false;
    for (size_t row = 0; row < map->rows; row++)
        if (!mc_load_row(job, grid->squares + row * map->cols, map->cols, false, open,
                         mc_place_of_spot(map, (mc_spot){(int32_t)row, 0})))
            return false;
    size_t down = map->cols + 1, up = 0 - down, left = SIZE_MAX;
    for (size_t word = mc_place_of_spot(map, (mc_spot){0, 0}) / 64; 64 * word < end_place(map);
         word++) {
        uint64_t corners =
            at_corner(open, 64 * word, up, left) | at_corner(open, 64 * word, up, 1) |
            at_corner(open, 64 * word, down, left) | at_corner(open, 64 * word, down, 1);
        map->count += mc_count_ones(map->subgoals[word] = open[word] & corners);
        if (!mc_poll_after(job, 8))
            return false;
    }
    return true;
}

/* Swaps ever smaller squares of bits across the diagonal. */
static void transpose(uint64_t lines[64])
{
    uint64_t mask = UINT32_MAX;
    for (int half = 32; half > 0; half /= 2, mask ^= mask << half) {
        for (int first = 0; first < 64; first += 2 * half) {
            for (int k = first; k < first + half; k++) {
                uint64_t differences = (lines[k] >> half ^ lines[k + half]) & mask;
                lines[k] ^= differences << half;
                lines[k + half] ^= differences;
            }
        }
    }
}

static size_t place_by_column(const mc_subgoals *map, mc_spot spot)
{
    return 64 + (size_t)spot.col * (map->rows + 1) + (size_t)spot.row;
}

static bool turn_plain_squares(mc_job *job, const mc_subgoals *map)
{
    for (size_t top = 0; top < map->rows; top += 64) {
        for (size_t left = 0; left < map->cols; left += 64) {
            uint64_t lines[64] = {0};
            for (size_t k = 0; k < MC_MIN(map->rows - top, (size_t)64); k++)
                lines[k] = mc_bits_from(
                    map->plain,
                    mc_place_of_spot(map, (mc_spot){(int32_t)(top + k), (int32_t)left}));
            transpose(lines);
            for (size_t k = 0; k < MC_MIN(map->cols - left, (size_t)64); k++) {
                size_t place = place_by_column(map, (mc_spot){(int32_t)top, (int32_t)(left + k)});
                map->plain_by_column[place / 64] |= lines[k] << place % 64;
                map->plain_by_column[place / 64 + 1] |= lines[k] >> 1 >> (63 - place % 64);
            }
            if (!mc_poll_after(job, 256))
                return false;
        }
    }
    return true;
}

bool mc_index_subgoals(mc_job *job, mc_allocation **owner, mc_subgoals *map)
{
    uint64_t words = words_for(map->rows, map->cols);
    if (!(map->plain = mc_alloc_into(job, owner, words, sizeof *map->plain)) ||
        !(map->plain_by_column =
              mc_alloc_into(job, owner, words_for(map->cols, map->rows), sizeof *map->plain)) ||
        !(map->ranks = mc_alloc_into(job, owner, words, sizeof *map->ranks)) ||
        !(map->spots = mc_alloc_into(job, owner, map->count, sizeof *map->spots)))
        return false;
    uint32_t count = 0;
    size_t row = 0, row_place = mc_place_of_spot(map, (mc_spot){0, 0});
    for (size_t word = 0; word < words; word++) {
        map->plain[word] = map->open[word] & ~map->subgoals[word];
        map->ranks[word] = count;
        for (uint64_t bits = map->subgoals[word]; bits; bits &= bits - 1) {
            size_t col = 64 * word + mc_lowest_one(bits) - row_place;
            if (col > map->cols) {
                row += col / (map->cols + 1);
                row_place += col - col % (map->cols + 1);
                col %= map->cols + 1;
            }
            map->spots[count++] = (mc_spot){(int32_t)row, (int32_t)col};
        }
        if (!mc_poll_after(job, 16))
            return false;
    }
    return turn_plain_squares(job, map);
}

/* ---- Links ---- */

/* How many squares of a set follow a place without a break, in the direction of `sign`. Past
 * `most`, it may give too few. */
MC_INLINE size_t run_from(const uint64_t *set, size_t place, int sign, size_t most)
{
    for (size_t run = 0;; run += 64) {
        uint64_t breaks = ~mc_bits_from(set, sign > 0 ? place + 1 + run : place - 64 - run);
        if (breaks)
            return run + (sign > 0 ? mc_lowest_one(breaks) : 63 - mc_highest_one(breaks));
        if (run >= most)
            return run;
    }
}

typedef struct {
    const mc_subgoals *map;
    uint32_t *linked;
    size_t count;
} linking;

MC_INLINE void link_if_subgoal(linking *l, size_t place)
{
    uint64_t word = l->map->subgoals[place / 64];
    l->linked[l->count] =
        l->map->ranks[place / 64] + mc_count_ones(word & (((uint64_t)1 << place % 64) - 1));
    l->count += word >> place % 64 & 1;
}

/* Looks along a row or a column, and links what it meets within `most` squares. Returns how far the
 * next line may look: beyond that, a route could pass through whatever stopped this one. */
MC_INLINE size_t look_along(linking *l, mc_spot from, int down, int across, size_t most, bool links)
{
    const mc_subgoals *map = l->map;
    size_t place = mc_place_of_spot(map, from);
    size_t run = down ? run_from(map->plain_by_column, place_by_column(map, from), down, most)
                      : run_from(map->plain, place, across, most);
    if (links && run < most)
        link_if_subgoal(l, place + (run + 1) * ((size_t)down * (map->cols + 1) + (size_t)across));
    return MC_MIN(run, most);
}

/* Whether a diagonal step is open. Three tests would be three branches that are hard to predict. */
MC_INLINE bool can_cross(const mc_subgoals *map, size_t place, size_t down, size_t across)
{
    return mc_set_has(map->open, place + down) + mc_set_has(map->open, place + across) +
               mc_set_has(map->open, place + down + across) ==
           3;
}

/* Returns its steps. */
MC_INLINE size_t look_diagonally(linking *l, mc_spot at, int down, int across, size_t most_down,
                                 size_t most_across)
{
    const mc_subgoals *map = l->map;
    size_t place = mc_place_of_spot(map, at), row_step = (size_t)down * (map->cols + 1);
    for (size_t steps = 0;; steps++) {
        if (!can_cross(map, place, row_step, (size_t)across))
            return steps;
        place += row_step + (size_t)across;
        if (mc_set_has(map->subgoals, place)) {
            link_if_subgoal(l, place);
            return steps;
        }
        at = (mc_spot){at.row + down, at.col + across};
        most_down = most_down ? look_along(l, at, down, 0, most_down, true) : 0;
        most_across = most_across ? look_along(l, at, 0, across, most_across, true) : 0;
    }
}

size_t mc_link_square(const mc_subgoals *map, mc_spot from, uint32_t *linked)
{
    linking l = {map, linked, 0};
    link_if_subgoal(&l, mc_place_of_spot(map, from));
    if (l.count)
        return 1;
    size_t north = look_along(&l, from, -1, 0, SIZE_MAX, true),
           east = look_along(&l, from, 0, 1, SIZE_MAX, true);
    size_t south = look_along(&l, from, 1, 0, SIZE_MAX, true),
           west = look_along(&l, from, 0, -1, SIZE_MAX, true);
    look_diagonally(&l, from, -1, 1, north, east);
    look_diagonally(&l, from, 1, 1, south, east);
    look_diagonally(&l, from, 1, -1, south, west);
    look_diagonally(&l, from, -1, -1, north, west);
    return l.count;
}

size_t mc_link_onward(const mc_subgoals *map, mc_spot from, uint32_t *linked, uint64_t *work)
{
    linking l = {map, linked, 0};
    size_t east = look_along(&l, from, 0, 1, SIZE_MAX, true),
           south = look_along(&l, from, 1, 0, SIZE_MAX, true);
    size_t west = look_along(&l, from, 0, -1, SIZE_MAX, false);
    size_t steps = look_diagonally(&l, from, 1, 1, south, east) +
                   look_diagonally(&l, from, 1, -1, south, west);
    *work += 4 + steps * (1 + (east + south + west) / 512);
    return l.count;
}

/* ---- The steps of a link ---- */

static int sign_of(int32_t number)
{
    return (number > 0) - (number < 0);
}

bool mc_is_in_sight(const mc_subgoals *map, mc_spot from, mc_spot to)
{
    int down = sign_of(to.row - from.row), across = sign_of(to.col - from.col);
    size_t place = mc_place_of_spot(map, from), row_step = (size_t)down * (map->cols + 1);
    for (; from.row != to.row && from.col != to.col; from.row += down, from.col += across) {
        if (!can_cross(map, place, row_step, (size_t)across))
            return false;
        place += row_step + (size_t)across;
    }
    size_t steps = (size_t)abs(to.row - from.row) + (size_t)abs(to.col - from.col);
    return steps <= 1 + (from.row != to.row ? run_from(map->plain_by_column,
                                                       place_by_column(map, from), down, steps)
                                            : run_from(map->plain, place, across, steps));
}

uint8_t *mc_write_link(const mc_subgoals *map, mc_spot from, mc_spot to, uint8_t *ways)
{
    size_t down = (size_t)abs(to.row - from.row), across = (size_t)abs(to.col - from.col);
    size_t diagonals = MC_MIN(down, across), straights = MC_MAX(down, across) - diagonals;
    unsigned upright = to.row < from.row ? MC_NORTH : MC_SOUTH,
             level = to.col < from.col ? MC_WEST : MC_EAST;
    size_t early_straights =
        !diagonals || !straights || mc_is_in_sight(map, from, to) ? 0 : straights;
    int straight = (int)(down > across ? upright : level);
    ways = (uint8_t *)memset(ways, straight, early_straights) + early_straights;
    for (size_t i = 0; i < diagonals; i++) {
        if (map->diagonal_cost == MC_DIAGONAL) {
            *ways++ = (uint8_t)(4 + (level == upright + 1 ? upright : level));
        } else {
            *ways++ = (uint8_t)upright;
            *ways++ = (uint8_t)level;
        }
    }
    return (uint8_t *)memset(ways, straight, straights - early_straights) + straights -
           early_straights;
}

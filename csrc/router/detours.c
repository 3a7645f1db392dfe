/* The search goes from the goal to the start, so that the route can be read off from its start.
 *
 * The start's column cuts the grid into two halves, and is part of both. The right one is mirrored,
 * so in each a step toward the start is toward higher bits, where an addition carries along a whole
 * run of open squares.
 */
#include "detours.h"

static uint64_t mirrored(uint64_t word)
{
    uint64_t mask = UINT32_MAX;
    for (int half = 32; half > 0; half /= 2, mask ^= mask << half)
        word = (word & mask) << half | (word >> half & mask);
    return word;
}

bool mc_make_detour_map(mc_job *job, const mc_subgoals *subgoals, mc_allocation **owner,
                        mc_detour_map *map)
{
    size_t rows = map->rows = subgoals->rows, words = map->words = MC_CEIL_DIV(subgoals->cols, 64);
    if (!(map->halves[0] = mc_alloc_into(job, owner, 2 * (uint64_t)rows * words, sizeof(uint64_t))))
        return false;
    map->halves[1] = map->halves[0] + rows * words;
    for (size_t row = 0; row < rows; row++) {
        for (size_t word = 0; word < words; word++) {
            size_t place =
                mc_place_of_spot(subgoals, (mc_spot){(int32_t)row, (int32_t)(64 * word)});
            uint64_t open =
                mc_bits_from(subgoals->open, place) & mc_low_bits(subgoals->cols - 64 * word);
            map->halves[0][row * words + word] = open;
            map->halves[1][(row + 1) * words - 1 - word] = mirrored(open);
            if (!mc_poll_after(job, 8))
                return false;
        }
    }
    return true;
}

typedef struct {
    const mc_detour_map *map;
    uint64_t *reached[2]; /* with an empty row above and below, and an empty word after each row */
    size_t stride;
    size_t start_row, goal_row, start_cols[2], goal_cols[2];
} sweeper;

/* Where the squares within some detours can be. */
typedef struct {
    size_t top, rows, first_word[2], words[2];
} box;

static size_t less(size_t number, size_t by)
{
    return number - MC_MIN(number, by);
}

static box box_for(const sweeper *s, size_t detours)
{
    box b = {.top = less(MC_MIN(s->start_row, s->goal_row), detours)};
    b.rows = MC_MIN(MC_MAX(s->start_row, s->goal_row) + detours + 1, s->map->rows) - b.top;
    for (int half = 0; half < 2; half++) {
        b.first_word[half] = less(MC_MIN(s->start_cols[half], s->goal_cols[half]), detours) / 64;
        b.words[half] = s->start_cols[half] / 64 + 1 - b.first_word[half];
    }
    return b;
}

static size_t size_of(box b)
{
    return b.rows * (b.words[0] + b.words[1]);
}

MC_INLINE uint64_t *start_word(const sweeper *s, int half, size_t row)
{
    return s->reached[half] + row * s->stride + s->start_cols[half] / 64;
}

/* The row that is farther from the start already has this sweep's squares, and the nearer one has
 * only those of the last sweep. So each square beside a reached one is now reached. Returns the new
 * bits. */
MC_INLINE uint64_t sweep_half(const sweeper *s, const box *b, int half, size_t row, uint64_t detour)
{
    size_t first = b->first_word[half], count = b->words[half];
    const uint64_t *open = s->map->halves[half] + row * s->map->words + first;
    uint64_t *own = s->reached[half] + row * s->stride + first, carry = 0, changes = 0;
    const uint64_t *above = own - s->stride, *below = own + s->stride;
    uint64_t inside = ~(uint64_t)0 >> (63 - s->start_cols[half] % 64);
    for (size_t k = 0; k < count; k++) {
        uint64_t ground = open[k] & (k + 1 < count ? ~(uint64_t)0 : inside);
        uint64_t seeds =
            (own[k] | above[k] | below[k] | carry | ((own[k] >> 1 | own[k + 1] << 63) & detour)) &
            ground;
        uint64_t filled = (((seeds + ground) ^ ground) | seeds) & ground;
        changes |= filled ^ own[k];
        own[k] = filled;
        carry = filled >> 63;
    }
    return changes;
}

MC_INLINE uint64_t sweep_row(const sweeper *s, const box *b, size_t row, uint64_t detour)
{
    uint64_t changes = sweep_half(s, b, 0, row, detour) | sweep_half(s, b, 1, row, detour);
    uint64_t *left = start_word(s, 0, row), *right = start_word(s, 1, row);
    uint64_t shared = (*left >> s->start_cols[0] % 64 | *right >> s->start_cols[1] % 64) & 1;
    *left |= shared << s->start_cols[0] % 64;
    *right |= shared << s->start_cols[1] % 64;
    return changes;
}

/* Whether it reached anything new. */
static bool sweep(const sweeper *state, box b, bool is_first)
{
    const sweeper s = *state;
    uint64_t changes = 0, detour = is_first ? 0 : ~(uint64_t)0;
    for (size_t row = b.top; row < s.start_row; row++)
        changes |= sweep_row(&s, &b, row, detour);
    for (size_t row = b.top + b.rows; row-- > s.start_row;)
        changes |= sweep_row(&s, &b, row, detour);
    return changes != 0 || is_first;
}

/* Copies the box into `to`, or clears it if that is NULL. */
static void copy_or_clear(const sweeper *s, box b, uint64_t *to)
{
    for (int half = 0; half < 2; half++) {
        for (size_t row = b.top; row < b.top + b.rows; row++) {
            uint64_t *own = s->reached[half] + row * s->stride + b.first_word[half];
            if (to)
                to = (uint64_t *)memcpy(to, own, b.words[half] * sizeof *own) + b.words[half];
            else
                memset(own, 0, b.words[half] * sizeof *own);
        }
    }
}

static bool copy_has(const sweeper *s, const box *b, const uint64_t *copy, mc_position square)
{
    int half = square.col > s->start_cols[0];
    size_t col = half ? 64 * s->map->words - 1 - (size_t)square.col : (size_t)square.col;
    size_t row = (size_t)square.row - b->top, word = col / 64 - b->first_word[half];
    return row < b->rows && word < b->words[half] &&
           copy[(half ? b->rows * b->words[0] : 0) + row * b->words[half] + word] >> col % 64 & 1;
}

/* Each square came either from one nearer the start that had a detour less, or from one farther
 * away. */
static bool trace(mc_job *job, const sweeper *s, const uint64_t *copy, size_t detours,
                  mc_ways *route)
{
    const mc_position start = {s->start_row, s->start_cols[0]};
    mc_position at = start;
    box own = box_for(s, detours), fewer = box_for(s, less(detours, 1));
    for (size_t step = 0; step < route->steps; step++) {
        unsigned way = 0;
        for (;; way++) {
            MC_ASSERT(way < 4);
            mc_position next = mc_beside(at, way);
            bool is_nearer = way == MC_NORTH   ? at.row > start.row
                             : way == MC_SOUTH ? at.row < start.row
                             : way == MC_WEST  ? at.col > start.col
                                               : at.col < start.col;
            if (!is_nearer && copy_has(s, &own, copy, next))
                break;
            if (is_nearer && detours && copy_has(s, &fewer, copy - size_of(fewer), next)) {
                copy -= size_of(own = fewer);
                fewer = box_for(s, less(--detours, 1));
                break;
            }
        }
        at = mc_beside(at, route->ways[step] = (uint8_t)way);
        if (!mc_poll_in_loop(job, step))
            return false;
    }
    return true;
}

static uint64_t gap(uint64_t a, uint64_t b)
{
    return MC_MAX(a, b) - MC_MIN(a, b);
}

bool mc_count_detours(mc_job *job, const mc_detour_map *map, mc_detour_search *search,
                      mc_allocation **owner, mc_pair ends, uint64_t *cost, mc_ways *route,
                      bool *is_settled)
{
    size_t stride = map->words + 1, half_size = (map->rows + 2) * stride,
           last_col = 64 * map->words - 1;
    size_t most_work = 32 * map->rows * map->words;
    if ((!search->reached &&
         !(search->reached = mc_alloc_into(job, owner, half_size, 2 * sizeof(uint64_t)))) ||
        (route && !search->history &&
         !(search->history = mc_alloc_into(job, owner, most_work, sizeof(uint64_t)))))
        return false;
    size_t start_col = (size_t)ends.start.col, goal_col = (size_t)ends.goal.col, work = 0,
           detours = 0;
    sweeper s = {map,
                 {search->reached + stride, search->reached + half_size + stride},
                 stride,
                 (size_t)ends.start.row,
                 (size_t)ends.goal.row,
                 {start_col, last_col - start_col},
                 {goal_col, last_col - goal_col}};
    int half = goal_col > start_col;
    s.reached[half][s.goal_row * stride + s.goal_cols[half] / 64] = (uint64_t)1
                                                                    << s.goal_cols[half] % 64;
    box b = box_for(&s, 0);
    *cost = MC_NO_COST;
    /* The first sweep always fits, since a box has at most one word more than a row. */
    while ((*is_settled = work + size_of(b) <= most_work) && sweep(&s, b, detours == 0)) {
        if (route)
            copy_or_clear(&s, b, search->history + work);
        if (!mc_poll_after(job, size_of(b)))
            return false;
        if (*start_word(&s, 0, s.start_row) >> start_col % 64 & 1) {
            *cost = (gap(s.start_row, s.goal_row) + gap(start_col, goal_col) + 2 * detours) *
                    MC_STRAIGHT;
            break;
        }
        work += size_of(b);
        b = box_for(&s, ++detours);
    }
    copy_or_clear(&s, b, NULL);
    if (!route || *cost == MC_NO_COST)
        return true;
    route->steps = *cost / MC_STRAIGHT;
    return mc_allocate_ways(job, route) && trace(job, &s, search->history + work, detours, route);
}

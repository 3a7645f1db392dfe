/* A lane cannot read memory by an index of its own, so all is kept relative to its walker.
 *
 * The unvisited cells are bits. Vector k holds the diagonal whose row + col is k more than the
 * walker's, modulo their number, with a cell's column as its bit. Every move adds 1 or -1 to the
 * walker's diagonal. So each vector is then the one after it or the one before, which is a blend,
 * and the four neighbours are always in the second vector and the last.
 *
 * The stack is a long number with two bits for each way back, the newest lowest. A round of eight
 * steps needs only its first vector, and then the rest is shifted to match. */
#include "../simd/primitives.h"
#include "flock.h"

#ifdef VECTOR_LANES

/* A move is ranked by a key. The lowest wins, and its low bits say which way it goes. */
enum { SIDEWAYS = 1, ONWARD = 2, RANK = 4, BACKING_UP = 4 * RANK };
enum { GO_NORTH = 0, GO_WEST = SIDEWAYS, GO_SOUTH = ONWARD, GO_EAST = ONWARD | SIDEWAYS };
enum { ROUND_STEPS = 8 };

#define RANK_IN(way, a, b, c) RANK *((a) == (way) ? 0 : (b) == (way) ? 1 : (c) == (way) ? 2 : 3)
#define NORTH_KEY(a, b, c, d) RANK_IN(MC_NORTH, a, b, c) + GO_NORTH,
#define EAST_KEY(a, b, c, d) RANK_IN(MC_EAST, a, b, c) + GO_EAST,
#define SOUTH_KEY(a, b, c, d) RANK_IN(MC_SOUTH, a, b, c) + GO_SOUTH,
#define WEST_KEY(a, b, c, d) RANK_IN(MC_WEST, a, b, c) + GO_WEST,

/* The key of each direction, in each order that a draw can pick. */
static const uint8_t keys_of[4][16] = {{MC_EACH_ORDER(NORTH_KEY)},
                                       {MC_EACH_ORDER(EAST_KEY)},
                                       {MC_EACH_ORDER(SOUTH_KEY)},
                                       {MC_EACH_ORDER(WEST_KEY)}};

typedef struct {
    vector col_bit, place;
    vector before, after; /* the last vector of unvisited cells and the second, kept at hand */
    vector top, pushed;   /* of the stack, and its bits that are from this round */
    vector orders[ROUND_STEPS], draws_used, draws_before_round;
    size_t lane; /* the first in the flock */
} walkers;

/* A 16-bit word, turned left. */
MC_STEP uint16_t turned(unsigned bits, unsigned by)
{
    return (uint16_t)(bits << by % 16 | bits >> (16 - by % 16));
}

MC_STEP unsigned diagonal_of(unsigned place)
{
    return place / MC_FLOCK_STRIDE + place % MC_FLOCK_STRIDE;
}

MC_STEP walkers set_out(mc_flock *flock, size_t lane, int size)
{
    const uint16_t *origins = flock->origins + lane;
    /* On diagonal 0, column c is in row -c. */
    unsigned first_diagonal = 0;
    for (int col = 0; col < 16; col++)
        first_diagonal |= (unsigned)((size_t)((16 - col) % size) < flock->rows) << col;
    uint16_t diagonals[VECTOR_LANES], col_bits[VECTOR_LANES];
    for (int k = 0; k < VECTOR_LANES; k++) {
        diagonals[k] = turned(first_diagonal, diagonal_of(origins[k]));
        col_bits[k] = (uint16_t)(1 << origins[k] % MC_FLOCK_STRIDE);
    }
    vector cells = v_load(diagonals), col_bit = v_load(col_bits);
    for (int k = 0; k < size; k++, cells = v_or(v_left(cells, 1), v_right(cells, 15))) {
        vector inside = v_and(cells, v_all((unsigned)mc_low_bits(flock->cols)));
        v_store(flock->unvisited[k] + lane, k ? inside : v_without(inside, col_bit));
    }
    return (walkers){col_bit, v_load(origins), v_load(flock->unvisited[size - 1] + lane),
                     v_load(flock->unvisited[1] + lane), .lane = lane};
}

/* Only a step to a new cell uses a draw, so each lane has its own place in its stream. */
MC_STEP void fetch_orders(mc_flock *flock, walkers *w)
{
    const uint8_t *sources[VECTOR_LANES];
    v_store(flock->draws_used, w->draws_before_round = w->draws_used);
    MC_FORGET_MEMORY();
    for (size_t k = 0; k < VECTOR_LANES; k++)
        sources[k] = flock->draws[w->lane + k] + 2 * (size_t)flock->draws_used[k];
    v_gather_eight(sources, w->orders);
    for (int i = 0; i < ROUND_STEPS; i++)
        w->orders[i] = v_scale(w->orders[i], v_all(MC_ORDER_COUNT));
}

MC_STEP vector key_if_free(vector key, vector diagonal, vector bit)
{
    return v_or(key, v_misses(diagonal, bit));
}

MC_STEP vector choose_move(const walkers *w, int size)
{
    vector order = w->orders[0];
    /* The diagonals wrap round, so the first row and the last must not see each other. */
    vector row_bits = v_all((unsigned)(size - 1) * MC_FLOCK_STRIDE), bit = w->col_bit;
    vector is_first = v_misses(w->place, row_bits);
    vector is_last = v_equal(v_and(w->place, row_bits), row_bits);
    vector north = key_if_free(v_or(v_look_up(keys_of[MC_NORTH], order), is_first), w->before, bit);
    vector south = key_if_free(v_or(v_look_up(keys_of[MC_SOUTH], order), is_last), w->after, bit);
    vector west = key_if_free(v_look_up(keys_of[MC_WEST], order), w->before, v_right(bit, 1));
    vector east = key_if_free(v_look_up(keys_of[MC_EAST], order), w->after, v_left(bit, 1));
    /* The stack has the way in, so the way back has the other direction along the same axis. */
    vector back = v_or(v_without(v_all(ONWARD), w->top), v_and(w->top, v_all(SIDEWAYS)));
    return v_min(v_min(north, south), v_min(v_min(west, east), v_or(back, v_all(BACKING_UP))));
}

MC_STEP void follow_diagonal(mc_flock *flock, walkers *w, int size, vector is_backward)
{
    vector first = v_load(flock->unvisited[0] + w->lane), own = first, before = w->before,
           last = w->before;
    for (int k = 0; k < size; k++) {
        vector after = k == 0          ? w->after
                       : k + 2 == size ? last
                       : k + 1 == size ? first
                                       : v_load(flock->unvisited[k + 1] + w->lane);
        vector moved = v_choose(is_backward, before, after);
        if (k == 1)
            w->after = moved;
        else if (k + 1 == size)
            w->before = moved;
        else
            v_store(flock->unvisited[k] + w->lane, k ? moved : v_without(moved, w->col_bit));
        before = own;
        own = after;
    }
}

MC_STEP void take_steps(mc_flock *flock, walkers *w, size_t round, int step, int size)
{
    enum { STRIDE = MC_FLOCK_STRIDE };
    static const uint8_t steps_plus_stride[16] = {
        [GO_NORTH] = 0, [GO_WEST] = STRIDE - 1, [GO_SOUTH] = 2 * STRIDE, [GO_EAST] = STRIDE + 1};
    vector key = choose_move(w, size), way = v_and(key, v_all(GO_EAST));
    vector is_upright = v_misses(key, v_all(SIDEWAYS)), is_backward = v_misses(key, v_all(ONWARD));
    vector is_new = v_misses(key, v_all(BACKING_UP));
    vector beside = v_choose(is_backward, v_right(w->col_bit, 1), v_left(w->col_bit, 1));
    w->col_bit = v_choose(is_upright, w->col_bit, beside);
    w->place = v_add(v_add(w->place, v_all(0u - STRIDE)), v_look_up(steps_plus_stride, way));
    w->top = v_choose(is_new, v_or(v_left(w->top, 2), way), v_right(w->top, 2));
    w->pushed = v_choose(is_new, v_or(v_left(w->pushed, 2), v_all(3)), v_right(w->pushed, 2));
    w->draws_used = v_add(w->draws_used, v_right(is_new, 15));
    follow_diagonal(flock, w, size, is_backward);
    MC_FORGET_MEMORY();
    v_store(flock->log[ROUND_STEPS * round + (size_t)step] + w->lane,
            v_or(w->place, v_without(v_all(MC_CAME_BACK), is_new)));
    for (int i = 0; i + step + 1 < ROUND_STEPS; i++)
        w->orders[i] = v_choose(is_new, w->orders[i + 1], w->orders[i]);
}

/* After a round with `pushes` steps forward, the stack has grown by 4 * pushes - 16 bits. That is a
 * product with a power of two, and then a move by one vector down, none or one up. */
MC_STEP void shift_stack(mc_flock *flock, walkers *w, size_t length)
{
    vector pushes = v_subtract(w->draws_used, w->draws_before_round);
    static const uint8_t low_powers[16] = {1, 16, 0, 0, 1, 16, 0, 0, 1},
                         high_powers[16] = {0, 0, 1, 16, 0, 0, 1, 16};
    vector power = v_or(v_look_up(low_powers, pushes), v_left(v_look_up(high_powers, pushes), 8));
    vector has_shrunk = v_misses(pushes, v_all(12)), is_not_up = v_misses(pushes, v_all(8));
    vector old = v_load(flock->stack[0] + w->lane), before = v_all(0), own = v_multiply(old, power);
    for (size_t k = 0; k < length; k++) {
        vector next = v_load(flock->stack[k + 1] + w->lane);
        vector after = v_or(v_multiply(next, power), v_scale(old, power));
        v_store(flock->stack[k] + w->lane,
                v_choose(has_shrunk, after, v_choose(is_not_up, own, before)));
        old = next, before = own, own = after;
    }
    w->top =
        v_or(v_and(w->top, w->pushed), v_without(v_load(flock->stack[0] + w->lane), w->pushed));
    v_store(flock->stack[0] + w->lane, w->top);
    w->pushed = v_all(0);
}

/* `size` is a constant, and at least the rows. The last round may go on past the end of the walks.
 * What it then logs is never read, and it uses no draws, since every cell has been visited. */
MC_STEP void walk_in_vectors(mc_flock *flock, size_t lane, int size)
{
    /* Each step waits for the one before it, so two sets of walkers take turns. */
    walkers a = set_out(flock, lane, size), b = set_out(flock, lane + VECTOR_LANES, size);
    size_t rounds = MC_CEIL_DIV(2 * (flock->rows * flock->cols - 1), ROUND_STEPS);
    for (size_t round = 0; round < rounds; round++) {
        fetch_orders(flock, &a);
        fetch_orders(flock, &b);
        MC_UNROLL
        for (int step = 0; step < ROUND_STEPS; step++) {
            take_steps(flock, &a, round, step, size);
            take_steps(flock, &b, round, step, size);
        }
        /* The stack is no deeper than the steps so far, or than those that are left. */
        size_t length = MC_MIN(round + 1, rounds - round - 1);
        shift_stack(flock, &a, length);
        shift_stack(flock, &b, length);
    }
}

/* A walk takes each passage once on an even step and once on an odd one, so half of its log has
 * them all. */
MC_STEP void save_passages(mc_flock *flock, size_t first)
{
    size_t count = flock->rows * flock->cols - 1;
    const vector places = v_all(MC_CAME_BACK - 1);
    for (size_t i = 0; i < count; i++) {
        vector from = v_and(v_load((i ? flock->log[2 * i - 1] : flock->origins) + first), places);
        vector to = v_and(v_load(flock->log[2 * i] + first), places);
        vector is_upright = v_misses(v_add(from, to), v_all(1));
        v_store(flock->opened[i], v_add(v_min(from, to), v_and(is_upright, v_all(MC_FLOCK_SIDE))));
    }
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < VECTOR_LANES; k++)
            flock->marks[k][flock->opened[i][k]] = 1;
    for (size_t k = 0; k < VECTOR_LANES; k++) {
        for (size_t row = 0; row < flock->rows; row++) {
            uint8_t *marks = flock->marks[k] + row * MC_FLOCK_STRIDE;
            flock->passages[first + k][row] = bits_of(marks, 0);
            bytes_of(0, 0, marks);
        }
    }
}

MC_STEP void draw_all(mc_flock *flock)
{
    for (size_t first = 0; first < flock->count; first += 8) {
        four_streams early = four_streams_of(flock->rngs + first),
                     late = four_streams_of(flock->rngs + first + 4);
        for (size_t cell = 0; cell < flock->rows * flock->cols; cell += 4) {
            uint64_t words[8];
            q_store(words, draw_four(&early));
            q_store(words + 4, draw_four(&late));
            for (size_t k = 0; k < 8; k++)
                mc_store_word(flock->draws[first + k] + 2 * cell, words[k]);
        }
    }
}

/* A lane past the count walks again from its last origin, or from the first cell. */
void MC_KERNEL(mc_walk_flock)(mc_flock *flock)
{
    draw_all(flock);
    for (size_t lane = 0; lane < flock->count; lane += 2 * VECTOR_LANES) {
        if (flock->rows <= MC_FLOCK_SIDE / 2)
            walk_in_vectors(flock, lane, MC_FLOCK_SIDE / 2);
        else
            walk_in_vectors(flock, lane, MC_FLOCK_SIDE);
    }
    for (size_t lane = 0; lane < flock->count; lane += VECTOR_LANES)
        save_passages(flock, lane);
}

#endif

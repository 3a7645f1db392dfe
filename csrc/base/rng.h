/* Random streams: xorshift128+, as docs/specification.md defines them. */
#ifndef MC_RNG_H
#define MC_RNG_H

#include "port.h"

/* The numbers are part of the specification. */
typedef enum {
    MC_FOR_ORIGIN = 1,
    MC_FOR_CARVING = 2,
    MC_FOR_PICKING = 3,
    MC_FOR_ROOMS = 4,
    MC_FOR_ROOM_DOORS = 5,
    MC_FOR_LOOPS = 6,
    MC_FOR_BRAID = 7,
    MC_FOR_ENDS = 8,
    MC_FOR_TILE = 9,
    MC_FOR_CORNER = 10,
    MC_FOR_TOP_BORDER = 11,
    MC_FOR_LEFT_BORDER = 12,
    MC_FOR_BIAS = 13,
    MC_FOR_OBSTACLES = 14,
    MC_FOR_DENSITY = 15,
    MC_FOR_SCENARIO = 16,
    MC_FOR_WEAVE = 17,
    MC_FOR_COLOURS = 18,
    MC_FOR_LENGTH = 19,
    MC_FOR_TUNING = 20,
    MC_FOR_STAIRS = 21,
    MC_FOR_STAIR_LOOPS = 22,
    MC_FOR_TILE_TREE = 32, /* plus the level */
    MC_FOR_TILE_LINKS = 64 /* plus the level */
} mc_purpose;

#define MC_WHOLE_SHARE ((uint64_t)1 << 32)

typedef struct {
    uint64_t a, b;
} mc_rng;

MC_INLINE uint64_t mc_mix(uint64_t x)
{
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

MC_INLINE mc_rng mc_absorb(mc_rng state, uint64_t value)
{
    return (mc_rng){mc_mix(state.a ^ value), mc_mix(state.b + value)};
}

/* The part of the derivation that all streams of a maze share. */
MC_INLINE mc_rng mc_key_of(uint64_t seed, uint64_t index)
{
    mc_rng state = {0x9E3779B97F4A7C15, 0x6A09E667F3BCC909};
    return mc_absorb(mc_absorb(state, seed), index);
}

MC_INLINE mc_rng mc_maze_key(const mc_recipe *recipe)
{
    return mc_key_of(recipe->seed, recipe->index);
}

/* The low bit keeps the state from being all zeros, where xorshift would stay. */
MC_INLINE mc_rng mc_stream(mc_rng key, unsigned purpose)
{
    mc_rng state = mc_absorb(key, purpose);
    state.b |= 1;
    return state;
}

MC_INLINE mc_rng mc_stream_at(mc_rng key, unsigned purpose, uint64_t row, uint64_t col)
{
    return mc_stream(mc_absorb(mc_absorb(key, row), col), purpose);
}

MC_INLINE uint64_t mc_draw(mc_rng *rng)
{
    uint64_t x = rng->a, y = rng->b;
    x ^= x << 23;
    rng->a = y;
    rng->b = x ^ y ^ x >> 18 ^ y >> 5;
    return rng->b + y;
}

enum { MC_JUMP_WORDS = 8192 };

/* Skips MC_JUMP_WORDS words. A step is linear, so a later state is a sum of the next 128. The bits
 * that say which are x**8192 modulo the step's characteristic polynomial. */
static inline void mc_jump(mc_rng *rng)
{
    const uint64_t terms[2] = {0xD8D04330199ADC2C, 0xA176D78F83772335};
    mc_rng sum = {0, 0};
    for (int i = 0; i < 128; i++, mc_draw(rng)) {
        uint64_t is_term = 0 - (terms[i / 64] >> i % 64 & 1);
        sum = (mc_rng){sum.a ^ (rng->a & is_term), sum.b ^ (rng->b & is_term)};
    }
    *rng = sum;
}

MC_INLINE uint64_t mc_below(mc_rng *rng, uint64_t bound)
{
    return mc_multiply_high(mc_draw(rng), bound);
}

/* Moves a random one of the items from `place` on to `place`, and returns it. */
MC_INLINE size_t mc_deal(mc_rng *rng, size_t *items, size_t place, size_t count)
{
    size_t from = place + (size_t)mc_below(rng, count - place), item = items[from];
    items[from] = items[place];
    return items[place] = item;
}

/* Hands out a stream's words in small fields, lowest first. */
typedef struct {
    mc_rng rng;
    uint64_t word;
    unsigned bits_left;
} mc_bit_stream;

/* `width` divides 64, and is the same at every call. */
MC_INLINE unsigned mc_draw_bits(mc_bit_stream *stream, unsigned width)
{
    if (stream->bits_left == 0) {
        stream->word = mc_draw(&stream->rng);
        stream->bits_left = 64;
    }
    unsigned field = (unsigned)(stream->word & mc_low_bits(width));
    stream->word >>= width;
    stream->bits_left -= width;
    return field;
}

#endif

/* What a kernel is written in. A file in targets/ first includes one CPU's header, which defines:
 *
 *   MC_KERNEL(name)               the name of that CPU's copy of a kernel
 *   MC_CALL(name)                 the same, for one kernel to call another
 *   MC_STEP                       how to declare a helper that is inlined into a kernel
 *   count_ones(word)
 *   bits_of(bytes, bit)           that bit of each of 32 bytes, the first byte lowest
 *   bytes_of(bits, value, bytes)  32 bytes: `value` for a set bit, else 0
 *   nibbles_of(bits, bytes)       32 bytes, whose bit k comes from `bits[k]`, for k from 0 to 3
 *   space_out(bits)               32 bits moved to the even places of a word
 *   splice_pairs(to, a, b, c)     for two words of each, `to |= a >> 16 | b << 16 | c << 48`
 *   space_out_packed(words, count, place, flips, bytes)
 *                                 16 packed bytes for each word. Its bit k goes to square 2k +
 * `place`, and `flips` is XORed into each byte. `count` is a multiple of 4.
 *
 * The type `quad` is 256 bits. As rows of squares, it has eight of 32 bits if they are `narrow`,
 * and else four of 64.
 *
 *   q_load, q_store, q_and, q_or, q_xor, q_without(a, b), q_is_zero
 *   q_add, q_subtract, q_up(q, bits), q_down(q, bits)   on each word of 64 bits
 *   q_left(q, narrow), q_right(q, narrow)   each row's bits moved one place up, or down
 *   q_later(q, narrow), q_earlier(q, narrow)   each row moved to the next lane, or to the one
 * before
 *
 * A CPU with vectors also defines the type `vector`, of VECTOR_LANES 16-bit lanes, and the
 * functions that begin with `v_`. avx2.h says what they do. A mask is all ones or all zeros in each
 * lane. */
#ifndef MC_PRIMITIVES_H
#define MC_PRIMITIVES_H

#include "../base/rng.h"
#include "dispatch.h"

MC_STEP quad q_all(uint64_t word)
{
    return q_load((const uint64_t[4]){word, word, word, word});
}

/* Four random streams side by side. */
typedef struct {
    quad a, b;
} four_streams;

MC_STEP four_streams four_streams_of(const mc_rng *rngs)
{
    return (four_streams){q_load((const uint64_t[4]){rngs[0].a, rngs[1].a, rngs[2].a, rngs[3].a}),
                          q_load((const uint64_t[4]){rngs[0].b, rngs[1].b, rngs[2].b, rngs[3].b})};
}

/* mc_draw for each. */
MC_STEP quad draw_four(four_streams *streams)
{
    quad x = q_xor(streams->a, q_up(streams->a, 23)), y = streams->a = streams->b;
    streams->b = q_xor(q_xor(q_xor(x, q_down(x, 18)), y), q_down(y, 5));
    return q_add(streams->b, y);
}

/* That bit of each of up to 64 bytes. It reads whole groups of 32, so boards have padded rows. */
MC_STEP uint64_t board_bits(const uint8_t *cells, size_t count, int bit)
{
    uint64_t bits =
        bits_of(cells, bit) | (count > 32 ? (uint64_t)bits_of(cells + 32, bit) << 32 : 0);
    return bits & mc_low_bits(count);
}

#endif

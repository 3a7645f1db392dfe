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
 *   q_left(q, narrow), q_right(q, narrow)   each row's bits moved one place up, or down
 *   q_later(q, narrow), q_earlier(q, narrow)   each row moved to the next lane, or to the one
 * before
 *
 * A CPU with vectors also defines the type `vector`, of VECTOR_LANES 16-bit lanes, and the
 * functions that begin with `v_`. avx2.h says what they do. A mask is all ones or all zeros in each
 * lane. */
#ifndef MC_PRIMITIVES_H
#define MC_PRIMITIVES_H

#include "dispatch.h"

/* That bit of each of up to 64 bytes. It reads whole groups of 32, so boards have padded rows. */
MC_STEP uint64_t board_bits(const uint8_t *cells, size_t count, int bit)
{
    uint64_t bits =
        bits_of(cells, bit) | (count > 32 ? (uint64_t)bits_of(cells + 32, bit) << 32 : 0);
    return bits & mc_low_bits(count);
}

#endif

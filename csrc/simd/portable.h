/* The primitives for any CPU: eight bytes at a time in a 64-bit word. */
#ifndef MC_PORTABLE_H
#define MC_PORTABLE_H

#include "dispatch.h"

#define MC_KERNEL(name) name##_portable
#define MC_CALL(name) name##_portable
#define MC_STEP MC_INLINE

#define EACH_BYTE 0x0101010101010101u

MC_STEP unsigned count_ones(uint64_t word)
{
    return mc_count_ones(word);
}

MC_STEP uint32_t bits_of(const void *bytes, int bit)
{
    uint32_t bits = 0;
    for (int i = 0; i < 32; i += 8)
        bits |= (uint32_t)mc_bit_of_each_byte(mc_load_word((const uint8_t *)bytes + i) >> bit) << i;
    return bits;
}

MC_STEP uint64_t word_of(uint32_t low_bits, uint8_t value)
{
    uint64_t own_bits = (uint64_t)(low_bits & 0xFF) * EACH_BYTE & 0x8040201008040201;
    return ((own_bits + 0x7F7F7F7F7F7F7F7F) >> 7 & EACH_BYTE) * value;
}

MC_STEP void bytes_of(uint32_t bits, uint8_t value, uint8_t *bytes)
{
    for (int i = 0; i < 32; i += 8)
        mc_store_word(bytes + i, word_of(bits >> i, value));
}

MC_STEP void nibbles_of(const uint32_t bits[4], uint8_t *bytes)
{
    for (int i = 0; i < 32; i += 8)
        mc_store_word(bytes + i, word_of(bits[0] >> i, 1) | word_of(bits[1] >> i, 2) |
                                     word_of(bits[2] >> i, 4) | word_of(bits[3] >> i, 8));
}

MC_STEP uint64_t space_out(uint32_t bits)
{
    return mc_space_out(bits);
}

MC_STEP void splice_pairs(void *to, const void *a, const void *b, const void *c)
{
    uint64_t words[4][2];
    memcpy(words[0], to, 16);
    memcpy(words[1], a, 16);
    memcpy(words[2], b, 16);
    memcpy(words[3], c, 16);
    for (int i = 0; i < 2; i++)
        words[0][i] |= words[1][i] >> 16 | words[2][i] << 16 | words[3][i] << 48;
    memcpy(to, words[0], 16);
}

/* The compiler can work on several words at once, since each step is a shift and a mask. */
MC_STEP void space_out_packed(const uint64_t *words, size_t count, int place, uint8_t flips,
                              uint8_t *bytes)
{
    for (size_t i = 0; i < count; i++) {
        for (int half = 0; half < 2; half++) {
            uint64_t word = (uint32_t)(words[i] >> 32 * half);
            word = (word | word << 16) & 0x0000FFFF0000FFFF;
            word = (word | word << 8) & 0x00FF00FF00FF00FF;
            word = (word | word << 4) & 0x0F0F0F0F0F0F0F0F;
            word = (word << 4 | word >> 2) & 0x3333333333333333;
            word = (word << 2 | word >> 1) & 0x5555555555555555;
            mc_store_word(bytes + 16 * i + 8 * half, word << (1 - place) ^ flips * EACH_BYTE);
        }
    }
}

/* ---- Quads ---- */

typedef union {
    uint64_t wide[4];
    uint32_t narrow[8];
} quad;

MC_STEP quad q_load(const void *bytes)
{
    quad q;
    memcpy(&q, bytes, sizeof q);
    return q;
}

MC_STEP void q_store(void *bytes, quad q)
{
    memcpy(bytes, &q, sizeof q);
}

MC_STEP quad q_and(quad a, quad b)
{
    for (int i = 0; i < 4; i++)
        a.wide[i] = a.wide[i] & b.wide[i];
    return a;
}

MC_STEP quad q_or(quad a, quad b)
{
    for (int i = 0; i < 4; i++)
        a.wide[i] = a.wide[i] | b.wide[i];
    return a;
}

MC_STEP quad q_xor(quad a, quad b)
{
    for (int i = 0; i < 4; i++)
        a.wide[i] = a.wide[i] ^ b.wide[i];
    return a;
}

MC_STEP quad q_without(quad a, quad b)
{
    for (int i = 0; i < 4; i++)
        a.wide[i] = a.wide[i] & ~b.wide[i];
    return a;
}

MC_STEP quad q_add(quad a, quad b)
{
    for (int i = 0; i < 4; i++)
        a.wide[i] += b.wide[i];
    return a;
}

MC_STEP quad q_subtract(quad a, quad b)
{
    for (int i = 0; i < 4; i++)
        a.wide[i] -= b.wide[i];
    return a;
}

MC_STEP quad q_up(quad q, int bits)
{
    for (int i = 0; i < 4; i++)
        q.wide[i] <<= bits;
    return q;
}

MC_STEP quad q_down(quad q, int bits)
{
    for (int i = 0; i < 4; i++)
        q.wide[i] >>= bits;
    return q;
}

MC_STEP bool q_is_zero(quad q)
{
    return !(q.wide[0] | q.wide[1] | q.wide[2] | q.wide[3]);
}

MC_STEP quad q_left(quad q, bool narrow)
{
    for (int i = 0; i < 4; i++)
        q.wide[i] = q.wide[i] << 1 & ~((uint64_t)narrow << 32);
    return q;
}

MC_STEP quad q_right(quad q, bool narrow)
{
    for (int i = 0; i < 4; i++)
        q.wide[i] = q.wide[i] >> 1 & ~((uint64_t)narrow << 31);
    return q;
}

MC_STEP quad q_later(quad q, bool narrow)
{
    const uint32_t *n = q.narrow;
    return narrow ? (quad){.narrow = {0, n[0], n[1], n[2], n[3], n[4], n[5], n[6]}}
                  : (quad){{0, q.wide[0], q.wide[1], q.wide[2]}};
}

MC_STEP quad q_earlier(quad q, bool narrow)
{
    const uint32_t *n = q.narrow;
    return narrow ? (quad){.narrow = {n[1], n[2], n[3], n[4], n[5], n[6], n[7], 0}}
                  : (quad){{q.wide[1], q.wide[2], q.wide[3], 0}};
}

#endif

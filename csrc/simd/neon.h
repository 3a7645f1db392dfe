/* The primitives for 64-bit ARM, where every CPU has NEON. */
#ifndef MC_NEON_H
#define MC_NEON_H

#include <arm_neon.h>

#include "dispatch.h"

#define MC_KERNEL(name) name##_neon
#define MC_CALL(name) name##_neon
#define MC_STEP MC_INLINE

MC_STEP unsigned count_ones(uint64_t word)
{
    return vaddv_u8(vcnt_u8(vcreate_u8(word)));
}

/* 1, 2, 4 and so on to 128, twice. */
MC_STEP uint8x16_t own_bits(void)
{
    return vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
}

/* Each byte that has the bit becomes its own bit of the result, and three rounds add them up. */
MC_STEP uint32_t bits_of(const uint8_t *bytes, int bit)
{
    uint8x16_t wanted = vdupq_n_u8((uint8_t)(1 << bit));
    uint8x16_t sums = vpaddq_u8(vandq_u8(vtstq_u8(vld1q_u8(bytes), wanted), own_bits()),
                                vandq_u8(vtstq_u8(vld1q_u8(bytes + 16), wanted), own_bits()));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}

/* For the low 16 bits, or the high ones if `half` is 1. */
MC_STEP uint8x16_t vector_of(uint32_t bits, int half, uint8_t value)
{
    uint8x16_t source_byte =
        vcombine_u8(vdup_n_u8((uint8_t)(2 * half)), vdup_n_u8((uint8_t)(2 * half + 1)));
    uint8x16_t copies = vqtbl1q_u8(vreinterpretq_u8_u32(vdupq_n_u32(bits)), source_byte);
    return vandq_u8(vtstq_u8(copies, own_bits()), vdupq_n_u8(value));
}

MC_STEP void bytes_of(uint32_t bits, uint8_t value, uint8_t *bytes)
{
    vst1q_u8(bytes, vector_of(bits, 0, value));
    vst1q_u8(bytes + 16, vector_of(bits, 1, value));
}

MC_STEP void nibbles_of(const uint32_t bits[4], uint8_t *bytes)
{
    for (int half = 0; half < 2; half++)
        vst1q_u8(bytes + 16 * half,
                 vorrq_u8(vorrq_u8(vector_of(bits[0], half, 1), vector_of(bits[1], half, 2)),
                          vorrq_u8(vector_of(bits[2], half, 4), vector_of(bits[3], half, 8))));
}

/* The carry-less square of each byte. */
MC_STEP uint64_t space_out(uint32_t bits)
{
    poly8x8_t bytes = vreinterpret_p8_u32(vdup_n_u32(bits));
    return vgetq_lane_u64(vreinterpretq_u64_p16(vmull_p8(bytes, bytes)), 0);
}

MC_STEP void splice_pairs(void *to, const void *a, const void *b, const void *c)
{
    uint64x2_t sum = vorrq_u64(vshrq_n_u64(vld1q_u64(a), 16), vshlq_n_u64(vld1q_u64(b), 16));
    sum = vorrq_u64(sum, vshlq_n_u64(vld1q_u64(c), 48));
    vst1q_u64(to, vorrq_u64(sum, vld1q_u64(to)));
}

/* Each nibble becomes one byte, by a table. */
MC_STEP void space_out_packed(const uint64_t *words, size_t count, int place, uint8_t flips,
                              uint8_t *bytes)
{
    static const uint8_t spaced[16] = {MC_SPACED_NIBBLES};
    uint8x16_t table = vld1q_u8(spaced);
    table = veorq_u8(place ? table : vaddq_u8(table, table), vdupq_n_u8(flips));
    for (size_t i = 0; i < count; i += 2, bytes += 32) {
        uint8x16_t bits = vreinterpretq_u8_u64(vld1q_u64(words + i));
        uint8x16_t low = vqtbl1q_u8(table, vandq_u8(bits, vdupq_n_u8(15)));
        uint8x16_t high = vqtbl1q_u8(table, vshrq_n_u8(bits, 4));
        vst1q_u8(bytes, vzip1q_u8(low, high));
        vst1q_u8(bytes + 16, vzip2q_u8(low, high));
    }
}

/* ---- Quads ---- */

typedef struct {
    uint64x2_t low, high;
} quad;

MC_STEP quad q_load(const void *bytes)
{
    return (quad){vld1q_u64(bytes), vld1q_u64((const uint64_t *)bytes + 2)};
}

MC_STEP void q_store(void *bytes, quad q)
{
    vst1q_u64(bytes, q.low);
    vst1q_u64((uint64_t *)bytes + 2, q.high);
}

MC_STEP quad q_and(quad a, quad b)
{
    return (quad){vandq_u64(a.low, b.low), vandq_u64(a.high, b.high)};
}

MC_STEP quad q_or(quad a, quad b)
{
    return (quad){vorrq_u64(a.low, b.low), vorrq_u64(a.high, b.high)};
}

MC_STEP quad q_xor(quad a, quad b)
{
    return (quad){veorq_u64(a.low, b.low), veorq_u64(a.high, b.high)};
}

MC_STEP quad q_without(quad a, quad b)
{
    return (quad){vbicq_u64(a.low, b.low), vbicq_u64(a.high, b.high)};
}

MC_STEP bool q_is_zero(quad q)
{
    return vmaxvq_u32(vreinterpretq_u32_u64(vorrq_u64(q.low, q.high))) == 0;
}

/* A negative count shifts down. */
MC_STEP uint64x2_t shift_rows(uint64x2_t rows, int count, bool narrow)
{
    return narrow
               ? vreinterpretq_u64_u32(vshlq_u32(vreinterpretq_u32_u64(rows), vdupq_n_s32(count)))
               : vshlq_u64(rows, vdupq_n_s64(count));
}

MC_STEP quad q_add(quad a, quad b)
{
    return (quad){vaddq_u64(a.low, b.low), vaddq_u64(a.high, b.high)};
}

MC_STEP quad q_subtract(quad a, quad b)
{
    return (quad){vsubq_u64(a.low, b.low), vsubq_u64(a.high, b.high)};
}

MC_STEP quad q_up(quad q, int bits)
{
    return (quad){shift_rows(q.low, bits, false), shift_rows(q.high, bits, false)};
}

MC_STEP quad q_down(quad q, int bits)
{
    return q_up(q, -bits);
}

MC_STEP quad q_left(quad q, bool narrow)
{
    return (quad){shift_rows(q.low, 1, narrow), shift_rows(q.high, 1, narrow)};
}

MC_STEP quad q_right(quad q, bool narrow)
{
    return (quad){shift_rows(q.low, -1, narrow), shift_rows(q.high, -1, narrow)};
}

/* The rows of `a` from its last or else its second, and then those of `b`. */
MC_STEP uint64x2_t rows_from(uint64x2_t a, uint64x2_t b, bool last, bool narrow)
{
    uint32x4_t first = vreinterpretq_u32_u64(a), second = vreinterpretq_u32_u64(b);
    return !narrow ? vextq_u64(a, b, 1)
                   : vreinterpretq_u64_u32(last ? vextq_u32(first, second, 3)
                                                : vextq_u32(first, second, 1));
}

MC_STEP quad q_later(quad q, bool narrow)
{
    return (quad){rows_from(vdupq_n_u64(0), q.low, true, narrow),
                  rows_from(q.low, q.high, true, narrow)};
}

MC_STEP quad q_earlier(quad q, bool narrow)
{
    return (quad){rows_from(q.low, q.high, false, narrow),
                  rows_from(q.high, vdupq_n_u64(0), false, narrow)};
}

/* ---- Vectors ---- */

#define VECTOR_LANES 8
typedef uint16x8_t vector;

MC_STEP vector v_all(unsigned value)
{
    return vdupq_n_u16((uint16_t)value);
}

MC_STEP vector v_load(const uint16_t *lanes)
{
    return vld1q_u16(lanes);
}

MC_STEP void v_store(uint16_t *lanes, vector v)
{
    vst1q_u16(lanes, v);
}

MC_STEP vector v_and(vector a, vector b)
{
    return vandq_u16(a, b);
}

MC_STEP vector v_or(vector a, vector b)
{
    return vorrq_u16(a, b);
}

MC_STEP vector v_without(vector a, vector b)
{
    return vbicq_u16(a, b);
}

MC_STEP vector v_add(vector a, vector b)
{
    return vaddq_u16(a, b);
}

MC_STEP vector v_subtract(vector a, vector b)
{
    return vsubq_u16(a, b);
}

MC_STEP vector v_multiply(vector a, vector b)
{
    return vmulq_u16(a, b);
}

MC_STEP vector v_min(vector a, vector b)
{
    return vminq_u16(a, b);
}

MC_STEP vector v_left(vector v, int bits)
{
    return vshlq_u16(v, vdupq_n_s16((int16_t)bits));
}

MC_STEP vector v_right(vector v, int bits)
{
    return vshlq_u16(v, vdupq_n_s16((int16_t)-bits));
}

MC_STEP vector v_equal(vector a, vector b)
{
    return vceqq_u16(a, b);
}

MC_STEP vector v_misses(vector a, vector b)
{
    return v_equal(v_and(a, b), v_all(0));
}

MC_STEP vector v_choose(vector mask, vector if_set, vector if_clear)
{
    return vbslq_u16(mask, if_set, if_clear);
}

MC_STEP vector v_scale(vector v, vector factor)
{
    uint32x4_t low = vmull_u16(vget_low_u16(v), vget_low_u16(factor));
    return vuzp2q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(vmull_high_u16(v, factor)));
}

MC_STEP vector v_look_up(const uint8_t table[16], vector v)
{
    return vreinterpretq_u16_u8(
        vqtbl1q_u8(vld1q_u8(table), vreinterpretq_u8_u16(v_or(v, v_all(0x8000)))));
}

MC_STEP void v_gather_eight(const uint8_t *const *sources, vector items[8])
{
    for (int k = 0; k < 8; k++)
        items[k] = vreinterpretq_u16_u8(vld1q_u8(sources[k]));
    for (int round = 0; round < 3; round++) {
        vector mixed[8];
        for (int k = 0; k < 4; k++) {
            mixed[2 * k] = vzip1q_u16(items[k], items[k + 4]);
            mixed[2 * k + 1] = vzip2q_u16(items[k], items[k + 4]);
        }
        for (int k = 0; k < 8; k++)
            items[k] = mixed[k];
    }
}

#endif

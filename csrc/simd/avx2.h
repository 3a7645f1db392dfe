/* The primitives for x86-64 with AVX2, BMI2, PCLMUL and POPCNT. */
#ifndef MC_AVX2_H
#define MC_AVX2_H

#include <immintrin.h>

#include "dispatch.h"

#define MC_KERNEL(name) MC_TARGET_AVX2 name##_avx2
#define MC_CALL(name) name##_avx2
#define MC_STEP MC_INLINE MC_TARGET_AVX2

MC_STEP unsigned count_ones(uint64_t word)
{
    return (unsigned)_mm_popcnt_u64(word);
}

MC_STEP uint32_t bits_of(const void *bytes, int bit)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(_mm256_loadu_si256(bytes), 7 - bit));
}

MC_STEP __m256i vector_of(uint32_t bits, uint8_t value)
{
    const __m256i source_byte =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((long long)0x8040201008040201);
    __m256i copies = _mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), source_byte);
    __m256i is_set = _mm256_cmpeq_epi8(_mm256_and_si256(copies, own_bit), own_bit);
    return _mm256_and_si256(is_set, _mm256_set1_epi8((char)value));
}

MC_STEP void bytes_of(uint32_t bits, uint8_t value, void *bytes)
{
    _mm256_storeu_si256(bytes, vector_of(bits, value));
}

MC_STEP void nibbles_of(const uint32_t bits[4], void *bytes)
{
    _mm256_storeu_si256(
        bytes, _mm256_or_si256(_mm256_or_si256(vector_of(bits[0], 1), vector_of(bits[1], 2)),
                               _mm256_or_si256(vector_of(bits[2], 4), vector_of(bits[3], 8))));
}

/* A carry-less square does this. So would pdep, but Zen 1 and 2 take hundreds of cycles for it. */
MC_STEP uint64_t space_out(uint32_t bits)
{
    __m128i vector = _mm_cvtsi32_si128((int)bits);
    return (uint64_t)_mm_cvtsi128_si64(_mm_clmulepi64_si128(vector, vector, 0));
}

MC_STEP void splice_pairs(void *to, const void *a, const void *b, const void *c)
{
    __m128i sum = _mm_or_si128(_mm_srli_epi64(_mm_loadu_si128(a), 16),
                               _mm_slli_epi64(_mm_loadu_si128(b), 16));
    sum = _mm_or_si128(sum, _mm_slli_epi64(_mm_loadu_si128(c), 48));
    _mm_storeu_si128(to, _mm_or_si128(sum, _mm_loadu_si128(to)));
}

/* Each nibble becomes one byte, by a table. */
MC_STEP void space_out_packed(const uint64_t *words, size_t count, int place, uint8_t flips,
                              uint8_t *bytes)
{
    __m256i table = _mm256_broadcastsi128_si256(_mm_setr_epi8(MC_SPACED_NIBBLES));
    table = _mm256_xor_si256(place ? table : _mm256_add_epi8(table, table),
                             _mm256_set1_epi8((char)flips));
    const __m256i nibble = _mm256_set1_epi8(15);
    for (size_t i = 0; i < count; i += 4, bytes += 64) {
        /* Unpacking stays inside each half, so the words go in as 0, 2, 1, 3. */
        __m256i bits =
            _mm256_permute4x64_epi64(_mm256_loadu_si256((const void *)(words + i)), 0xD8);
        __m256i low = _mm256_shuffle_epi8(table, _mm256_and_si256(bits, nibble));
        __m256i high =
            _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16(bits, 4), nibble));
        _mm256_storeu_si256((void *)bytes, _mm256_unpacklo_epi8(low, high));
        _mm256_storeu_si256((void *)(bytes + 32), _mm256_unpackhi_epi8(low, high));
    }
}

/* ---- Quads ---- */

typedef __m256i quad;

MC_STEP quad q_load(const void *bytes)
{
    return _mm256_loadu_si256(bytes);
}

MC_STEP void q_store(void *bytes, quad q)
{
    _mm256_storeu_si256(bytes, q);
}

MC_STEP quad q_and(quad a, quad b)
{
    return _mm256_and_si256(a, b);
}

MC_STEP quad q_or(quad a, quad b)
{
    return _mm256_or_si256(a, b);
}

MC_STEP quad q_xor(quad a, quad b)
{
    return _mm256_xor_si256(a, b);
}

MC_STEP quad q_without(quad a, quad b)
{
    return _mm256_andnot_si256(b, a);
}

MC_STEP quad q_add(quad a, quad b)
{
    return _mm256_add_epi64(a, b);
}

MC_STEP quad q_subtract(quad a, quad b)
{
    return _mm256_sub_epi64(a, b);
}

MC_STEP quad q_up(quad q, int bits)
{
    return _mm256_slli_epi64(q, bits);
}

MC_STEP quad q_down(quad q, int bits)
{
    return _mm256_srli_epi64(q, bits);
}

MC_STEP bool q_is_zero(quad q)
{
    return _mm256_testz_si256(q, q);
}

MC_STEP quad q_left(quad q, bool narrow)
{
    return narrow ? _mm256_add_epi32(q, q) : _mm256_add_epi64(q, q);
}

MC_STEP quad q_right(quad q, bool narrow)
{
    return narrow ? _mm256_srli_epi32(q, 1) : _mm256_srli_epi64(q, 1);
}

MC_STEP quad q_later(quad q, bool narrow)
{
    quad before = _mm256_permute2x128_si256(q, q, 0x08);
    return narrow ? _mm256_alignr_epi8(q, before, 12) : _mm256_alignr_epi8(q, before, 8);
}

MC_STEP quad q_earlier(quad q, bool narrow)
{
    quad after = _mm256_permute2x128_si256(q, q, 0x81);
    return narrow ? _mm256_alignr_epi8(after, q, 4) : _mm256_alignr_epi8(after, q, 8);
}

/* ---- Vectors ---- */

#define VECTOR_LANES 16
typedef __m256i vector;

MC_STEP vector v_all(unsigned value)
{
    return _mm256_set1_epi16((short)value);
}

MC_STEP vector v_load(const uint16_t *lanes)
{
    return _mm256_loadu_si256((const void *)lanes);
}

MC_STEP void v_store(uint16_t *lanes, vector v)
{
    _mm256_storeu_si256((void *)lanes, v);
}

MC_STEP vector v_and(vector a, vector b)
{
    return _mm256_and_si256(a, b);
}

MC_STEP vector v_or(vector a, vector b)
{
    return _mm256_or_si256(a, b);
}

/* `a & ~b` */
MC_STEP vector v_without(vector a, vector b)
{
    return _mm256_andnot_si256(b, a);
}

MC_STEP vector v_add(vector a, vector b)
{
    return _mm256_add_epi16(a, b);
}

MC_STEP vector v_subtract(vector a, vector b)
{
    return _mm256_sub_epi16(a, b);
}

MC_STEP vector v_multiply(vector a, vector b)
{
    return _mm256_mullo_epi16(a, b);
}

MC_STEP vector v_min(vector a, vector b)
{
    return _mm256_min_epu16(a, b);
}

MC_STEP vector v_left(vector v, int bits)
{
    return _mm256_slli_epi16(v, bits);
}

MC_STEP vector v_right(vector v, int bits)
{
    return _mm256_srli_epi16(v, bits);
}

MC_STEP vector v_equal(vector a, vector b)
{
    return _mm256_cmpeq_epi16(a, b);
}

/* The mask of the lanes that have no bit in common. */
MC_STEP vector v_misses(vector a, vector b)
{
    return v_equal(v_and(a, b), v_all(0));
}

MC_STEP vector v_choose(vector mask, vector if_set, vector if_clear)
{
    return _mm256_blendv_epi8(if_clear, if_set, mask);
}

/* `v * factor >> 16` */
MC_STEP vector v_scale(vector v, vector factor)
{
    return _mm256_mulhi_epu16(v, factor);
}

/* For lanes that are under 16. */
MC_STEP vector v_look_up(const uint8_t table[16], vector v)
{
    __m256i both = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
    return _mm256_shuffle_epi8(both, v_or(v, v_all(0x8000)));
}

/* Lane k of `items[i]` becomes the 16-bit number i at `sources[k]`. */
MC_STEP void v_gather_eight(const uint8_t *const *sources, vector items[8])
{
    for (int k = 0; k < 8; k++)
        items[k] = _mm256_inserti128_si256(
            _mm256_castsi128_si256(_mm_loadu_si128((const void *)sources[k])),
            _mm_loadu_si128((const void *)sources[k + 8]), 1);
    for (int round = 0; round < 3; round++) {
        vector mixed[8];
        for (int k = 0; k < 4; k++) {
            mixed[2 * k] = _mm256_unpacklo_epi16(items[k], items[k + 4]);
            mixed[2 * k + 1] = _mm256_unpackhi_epi16(items[k], items[k + 4]);
        }
        for (int k = 0; k < 8; k++)
            items[k] = mixed[k];
    }
}

#endif

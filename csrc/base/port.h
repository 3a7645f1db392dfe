/* Everything that depends on the compiler or on byte order. */
#ifndef MC_PORT_H
#define MC_PORT_H

#include <stdlib.h>
#include <string.h>

#include "../mazecore.h"

/* All that is declared from here on stays out of a shared library's exports. So a file that needs
 * another system header includes that one first. */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(MC_KEEP_VISIBILITY)
#pragma GCC visibility push(hidden)
#endif

#if defined(__GNUC__) || defined(__clang__)
#define MC_GNU 1
#define MC_INLINE static inline __attribute__((always_inline, unused))
#define MC_PREFETCH(address) __builtin_prefetch(address)
#define MC_NOINLINE __attribute__((noinline))
#define MC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#elif defined(_MSC_VER)
#include <intrin.h>
#if defined(_M_X64) || defined(_M_ARM64)
#define MC_MSVC_64 1
#endif
#define MC_INLINE static __forceinline
#ifdef _M_X64
#define MC_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define MC_PREFETCH(address) ((void)(address))
#endif
#define MC_NOINLINE __declspec(noinline)
#define MC_UNLIKELY(condition) (condition)
#else
#define MC_INLINE static inline
#define MC_PREFETCH(address) ((void)(address))
#define MC_NOINLINE
#define MC_UNLIKELY(condition) (condition)
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define MC_X86_64 1
#ifdef MC_GNU
#define MC_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,pclmul,popcnt")))
#else
#define MC_TARGET_AVX2
#endif
#endif

#if defined(_M_ARM64) || (defined(MC_GNU) && defined(__AARCH64EL__) && defined(__ARM_NEON))
#define MC_ARM_64 1
#endif

/* For a bound that is argued elsewhere. The sanitizer and fuzzer builds define MC_CHECKED. */
#ifdef MC_CHECKED
#define MC_ASSERT(condition) ((condition) ? (void)0 : abort())
#else
#define MC_ASSERT(condition) ((void)0)
#endif

/* Before a short loop. gcc vectorizes it well only if it has not unrolled it first. */
#if defined(MC_GNU) && !defined(__clang__) && __GNUC__ >= 8
#define MC_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define MC_KEEP_LOOP
#endif

/* Before a loop of eight rounds, each of which is simpler for knowing its number. */
#if defined(MC_GNU) && (defined(__clang__) || __GNUC__ >= 8)
#define MC_UNROLL _Pragma("GCC unroll 8")
#else
#define MC_UNROLL
#endif

/* Has what was just stored be loaded again. Otherwise gcc keeps a second copy of it on the stack,
 * or picks it out of a vector a lane at a time. */
#ifdef MC_GNU
#define MC_FORGET_MEMORY() __asm__ volatile("" ::: "memory")
#else
#define MC_FORGET_MEMORY() ((void)0)
#endif

#define MC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MC_MAX(a, b) ((a) > (b) ? (a) : (b))
#define MC_CEIL_DIV(a, b) ((a) / (b) + ((a) % (b) != 0))

/* The lowest `count` bits, for a count of 0 or more. */
MC_INLINE uint64_t mc_low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

MC_INLINE unsigned mc_count_ones(uint64_t bits)
{
#if defined(MC_GNU) && defined(__aarch64__)
    return (unsigned)__builtin_popcountll(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (unsigned)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
#endif
}

/* `bits` is not 0. */
MC_INLINE unsigned mc_lowest_one(uint64_t bits)
{
#ifdef MC_GNU
    return (unsigned)__builtin_ctzll(bits);
#elif defined(MC_MSVC_64)
    unsigned long place;
    _BitScanForward64(&place, bits);
    return place;
#else
    return mc_count_ones(~bits & (bits - 1));
#endif
}

/* `bits` is not 0. */
MC_INLINE unsigned mc_highest_one(uint64_t bits)
{
#ifdef MC_GNU
    return 63 - (unsigned)__builtin_clzll(bits);
#elif defined(MC_MSVC_64)
    unsigned long place;
    _BitScanReverse64(&place, bits);
    return place;
#else
    for (int shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return mc_count_ones(bits) - 1;
#endif
}

/* The place of set bit number `rank`, counted from 0. There are more than that. */
MC_INLINE unsigned mc_nth_one(uint64_t bits, size_t rank)
{
    for (; rank > 0; rank--)
        bits &= bits - 1;
    return mc_lowest_one(bits);
}

/* The lowest bit of each of the eight bytes, side by side. */
MC_INLINE uint64_t mc_bit_of_each_byte(uint64_t word)
{
    return (word & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

/* 32 bits moved to the even places of a word. */
MC_INLINE uint64_t mc_space_out(uint32_t bits)
{
    uint64_t word = bits;
    word = (word | word << 16) & 0x0000FFFF0000FFFF;
    word = (word | word << 8) & 0x00FF00FF00FF00FF;
    word = (word | word << 4) & 0x0F0F0F0F0F0F0F0F;
    word = (word | word << 2) & 0x3333333333333333;
    return (word | word << 1) & 0x5555555555555555;
}

/* The reverse: the bits in the even places, side by side. */
MC_INLINE uint64_t mc_even_bits(uint64_t word)
{
    word &= 0x5555555555555555;
    word = (word | word >> 1) & 0x3333333333333333;
    word = (word | word >> 2) & 0x0F0F0F0F0F0F0F0F;
    word = (word | word >> 4) & 0x00FF00FF00FF00FF;
    word = (word | word >> 8) & 0x0000FFFF0000FFFF;
    return (uint32_t)(word | word >> 16);
}

/* The high half of the 128-bit product. */
MC_INLINE uint64_t mc_multiply_high(uint64_t a, uint64_t b)
{
#if defined(MC_GNU) && defined(__SIZEOF_INT128__) && !defined(_MSC_VER)
    __extension__ typedef unsigned __int128 wide;
    return (uint64_t)((wide)a * b >> 64);
#elif defined(MC_MSVC_64)
    return __umulh(a, b);
#else
    uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
    return a_high * b_high + (middle >> 32) + ((a_low * b_high + (uint32_t)middle) >> 32);
#endif
}

/* False if a * b does not fit a signed size, the most that one array may hold. */
MC_INLINE bool mc_multiply_size(uint64_t a, uint64_t b, size_t *product)
{
    *product = (size_t)(a * b);
    return mc_multiply_high(a, b) == 0 && a * b <= PTRDIFF_MAX;
}

/* Has a value worked out as it is written, in an ordinary register. Otherwise gcc may pack
 * independent chains into one vector, where each waits for all the others. */
MC_INLINE uint64_t mc_keep_scalar(uint64_t value)
{
#if defined(MC_GNU) && (defined(MC_X86_64) || defined(MC_ARM_64))
    __asm__("" : "+r"(value));
#endif
    return value;
}

/* The next three choose by a value that no branch predictor can learn. Left to itself, a compiler
 * for x86 often makes them branches, and the walks take twice as long. */

/* `condition ? if_true : if_false` */
MC_INLINE uintptr_t mc_select(unsigned condition, uintptr_t if_true, uintptr_t if_false)
{
#if defined(MC_GNU) && defined(MC_X86_64)
    __asm__("test %1, %1\n\tcmovnz %2, %0" : "+r"(if_false) : "r"(condition), "rm"(if_true) : "cc");
    return if_false;
#else
    return if_false ^ ((if_true ^ if_false) & (0 - (uintptr_t)(condition != 0)));
#endif
}

/* `byte & 0x80 ? if_set : if_clear` */
MC_INLINE ptrdiff_t mc_select_by_top_bit(unsigned byte, ptrdiff_t if_set, ptrdiff_t if_clear)
{
#if defined(MC_GNU) && defined(MC_X86_64)
    __asm__("testb %b1, %b1\n\tcmovs %2, %0" : "+r"(if_clear) : "r"(byte), "r"(if_set) : "cc");
    return if_clear;
#else
    return byte & 0x80 ? if_set : if_clear;
#endif
}

/* `if (step == 0) *cell = *back; else ++*counter;` */
MC_INLINE void mc_back_up_or_count(ptrdiff_t step, uint8_t **cell, uint8_t *const *back,
                                   const uint8_t **counter)
{
#if defined(MC_GNU) && defined(MC_X86_64)
    __asm__("cmp $1, %2\n\tcmovc %3, %0\n\tsbb $-1, %1"
            : "+r"(*cell), "+r"(*counter)
            : "r"(step), "m"(*back)
            : "cc");
#else
    uintptr_t stays = (uintptr_t)(step == 0) - 1;
    *cell = (uint8_t *)(((uintptr_t)*cell & stays) | ((uintptr_t)*back & ~stays));
    *counter += step != 0;
#endif
}

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define MC_LITTLE_ENDIAN(word) __builtin_bswap64(word)
#define MC_LITTLE_ENDIAN_HALF(half) __builtin_bswap16(half)
#else
#define MC_LITTLE_ENDIAN(word) (word)
#define MC_LITTLE_ENDIAN_HALF(half) (half)
#endif

/* Eight bytes as a word, the first byte lowest, at any alignment. */
MC_INLINE uint64_t mc_load_word(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, 8);
    return MC_LITTLE_ENDIAN(word);
}

MC_INLINE uint16_t mc_load_half(const uint8_t *bytes)
{
    uint16_t half;
    memcpy(&half, bytes, 2);
    return MC_LITTLE_ENDIAN_HALF(half);
}

MC_INLINE void mc_store_word(uint8_t *bytes, uint64_t word)
{
    word = MC_LITTLE_ENDIAN(word);
    memcpy(bytes, &word, 8);
}

#endif

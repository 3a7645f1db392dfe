/* Kernels are the loops that gain from vector or bit instructions.
 *
 * A kernel is declared and written beside the code that uses it, in a file named *_kernel.h. The
 * files in targets/ compile all of those once for each CPU. */
#ifndef MC_DISPATCH_H
#define MC_DISPATCH_H

#include "../base/port.h"

#define MC_DECLARE_KERNEL(result, name, ...)                                                       \
    result name##_portable(__VA_ARGS__), name##_avx2(__VA_ARGS__), name##_neon(__VA_ARGS__)

/* For each nibble, a byte of packed squares in which bit k of the nibble is square 2k + 1. */
#define MC_SPACED_NIBBLES 0, 64, 16, 80, 4, 68, 20, 84, 1, 65, 17, 81, 5, 69, 21, 85

/* The copy of a kernel to call. A `cpu` of another architecture gets the portable one. */
#ifdef MC_X86_64
#define MC_ON(cpu, name) ((cpu) == MC_CPU_AVX2 ? name##_avx2 : name##_portable)
#elif defined(MC_ARM_64)
#define MC_ON(cpu, name) ((cpu) == MC_CPU_NEON ? name##_neon : name##_portable)
#else
#define MC_ON(cpu, name) ((void)(cpu), name##_portable)
#endif

/* The same for a kernel that needs vectors, and so has no portable copy. It is NULL without them.
 */
#ifdef MC_X86_64
#define MC_IN_VECTORS(cpu, name) ((cpu) == MC_CPU_AVX2 ? name##_avx2 : NULL)
#elif defined(MC_ARM_64)
#define MC_IN_VECTORS(cpu, name) ((cpu) == MC_CPU_NEON ? name##_neon : NULL)
#else
#define MC_IN_VECTORS(cpu, name) NULL
#endif

#endif

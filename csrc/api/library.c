/* What the library says about itself: its version, its statuses and its best CPU path. */
#include "../base/port.h"
#include "../mazecore.h"

uint32_t mc_version(void)
{
    return MC_VERSION;
}

const char *mc_status_text(mc_status status)
{
    static const char *const texts[] = {
        [MC_OK] = "no error",
        [MC_STOPPED] = "stopped by the progress callback",
        [MC_NO_MEMORY] = "not enough memory",
        [MC_TOO_LARGE] = "a size or a result is too large",
        [MC_BAD_ARGUMENT] = "an argument is out of range",
        [MC_SHORT_BUFFER] = "the buffer is too short",
        [MC_BAD_SQUARE] = "the grid holds a value other than 0 and 1",
        [MC_NO_ROUTE] = "there is no route",
        [MC_MASK_EMPTY] = "the mask covers no cell",
        [MC_MASK_IN_PIECES] = "the mask is in several pieces",
        [MC_ORIGIN_MASKED] = "the origin is outside the mask",
        [MC_ROOM_MASKED] = "a room reaches outside the mask",
        [MC_ROOMS_OVERLAP] = "two rooms overlap",
        [MC_ROOMS_UNPLACED] = "there is no space for that many rooms",
        [MC_TOO_MANY_LOOPS] = "there are too few walls for that many loops",
        [MC_NO_ENTRANCES] = "the maze does not reach the outer wall in two places",
        [MC_NO_ENDS] = "no two cells are joined",
        [MC_BAD_ENTRANCE] = "an entrance is neither a cell nor in the outer wall beside one",
        [MC_SAME_ENTRANCES] = "the two entrances are the same square",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

/* ---- Which kernels this CPU can run ---- */

#ifdef MC_X86_64
#ifdef MC_GNU
#include <cpuid.h>

static void identify(unsigned leaf, unsigned registers[4])
{
    __cpuid_count(leaf, 0, registers[0], registers[1], registers[2], registers[3]);
}

static uint64_t saved_register_sets(void)
{
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (uint64_t)high << 32 | low;
}
#else
#include <intrin.h>

static void identify(unsigned leaf, unsigned registers[4])
{
    __cpuidex((int *)registers, (int)leaf, 0);
}

static uint64_t saved_register_sets(void)
{
    return _xgetbv(0);
}
#endif

mc_cpu mc_best_cpu(void)
{
    const unsigned pclmul_popcnt_osxsave_avx = 1u << 1 | 1u << 23 | 1u << 27 | 1u << 28;
    const unsigned bmi1_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8;
    const uint64_t xmm_ymm = 6;
    unsigned registers[4];
    identify(0, registers);
    if (registers[0] < 7)
        return MC_CPU_PORTABLE;
    identify(1, registers);
    if (~registers[2] & pclmul_popcnt_osxsave_avx || ~saved_register_sets() & xmm_ymm)
        return MC_CPU_PORTABLE;
    identify(7, registers);
    return ~registers[1] & bmi1_avx2_bmi2 ? MC_CPU_PORTABLE : MC_CPU_AVX2;
}

#else

mc_cpu mc_best_cpu(void)
{
#ifdef MC_ARM_64
    return MC_CPU_NEON;
#else
    return MC_CPU_PORTABLE;
#endif
}

#endif

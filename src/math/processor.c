/* The processor is asked directly: __builtin_cpu_supports needs a run-time library that not every
 * platform links. */
#include "math/processor.h"

#ifdef HAS_AVX2

enum { CPUID_EAX, CPUID_EBX, CPUID_ECX, CPUID_EDX };

enum {
    CPUID_1_ECX_WANTED = 1 << 27 | 1 << 28,        /* XGETBV and AVX */
    CPUID_7_EBX_WANTED = 1 << 3 | 1 << 5 | 1 << 8, /* BMI, AVX2 and BMI2 */
    SAVED_REGISTERS_WANTED = 1 << 1 | 1 << 2       /* both halves of the YMM registers */
};

#ifdef GNU_DIALECT
static uint32_t ask_cpuid(uint32_t leaf, int which) {
    uint32_t answer[4];
    __asm__("cpuid"
            : "=a"(answer[CPUID_EAX]), "=b"(answer[CPUID_EBX]), "=c"(answer[CPUID_ECX]),
              "=d"(answer[CPUID_EDX])
            : "0"(leaf), "2"(0));
    return answer[which];
}

/* Volatile, or it could be moved ahead of the test of whether the instruction exists. */
static uint32_t registers_saved_by_system(void) {
    uint32_t low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#else
static uint32_t ask_cpuid(uint32_t leaf, int which) {
    int answer[4];
    __cpuidex(answer, (int)leaf, 0);
    return (uint32_t)answer[which];
}

static uint32_t registers_saved_by_system(void) { return (uint32_t)_xgetbv(0); }
#endif

static bool has_all_bits(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

static bool processor_has_avx2(void) {
    return ask_cpuid(0, CPUID_EAX) >= 7 &&
           has_all_bits(ask_cpuid(1, CPUID_ECX), CPUID_1_ECX_WANTED) &&
           has_all_bits(registers_saved_by_system(), SAVED_REGISTERS_WANTED) &&
           has_all_bits(ask_cpuid(7, CPUID_EBX), CPUID_7_EBX_WANTED);
}

#else
static bool processor_has_avx2(void) { return false; }
#endif

amble_simd am_usable_simd(amble_simd asked) {
    if (asked == AMBLE_SIMD_SCALAR || asked == AMBLE_SIMD_128) return asked;
    return processor_has_avx2() ? AMBLE_SIMD_256 : AMBLE_SIMD_128;
}

/* Advice to the compiler about the few functions that every move goes through. Their common path
 * barely fits a processor's cache of instructions. So SELDOM functions and RARELY taken branches
 * are kept out of it, and BUSY functions are laid side by side. */
#ifndef AM_BASE_HINTS_H
#define AM_BASE_HINTS_H

#include <stddef.h>

/* clang-cl has gcc's extensions, but does not say so. */
#if defined(__GNUC__) || defined(__clang__)
#define GNU_DIALECT
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define SELDOM __attribute__((noinline))
#define BUSY __attribute__((hot, noinline))
#elif defined(_MSC_VER)
#include <intrin.h>
#define ALWAYS_INLINE __forceinline
#define SELDOM __declspec(noinline)
#define BUSY __declspec(noinline)
#else
#define ALWAYS_INLINE inline
#define SELDOM
#define BUSY
#endif

/* Put these round the part of a condition that decides it. */
#ifdef GNU_DIALECT
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define RARELY(condition) (!!(condition))
#endif
#define USUALLY(condition) (!RARELY(!(condition)))

/* OFTEN is HOT for a function that files share: the library is built as one. Unoptimised, inlining
 * all of these would only make the stack deep. */
#if defined(GNU_DIALECT) && !defined(__OPTIMIZE__)
#define HOT static inline
#define OFTEN
#else
#define HOT static ALWAYS_INLINE
#ifdef __clang__ /* it warns of `inline` on one that calls a static function */
#define OFTEN __attribute__((always_inline))
#else
#define OFTEN ALWAYS_INLINE
#endif
#endif

enum { CACHE_LINE = 64 };

/* A function that only prefetches must be HOT: gcc drops calls to it as having no effect. */
HOT void prefetch_line(const void *memory) {
#ifdef GNU_DIALECT
    __builtin_prefetch(memory);
#elif defined(_M_X64)
    _mm_prefetch(memory, _MM_HINT_T0);
#else
    (void)memory;
#endif
}

HOT void prefetch_bytes(const void *memory, size_t size) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 64
#endif
    for (size_t at = 0; at < size; at += CACHE_LINE) prefetch_line((const char *)memory + at);
}

/* The same to its last byte, wherever in a line it starts. */
HOT void prefetch_object(const void *memory, size_t size) {
    prefetch_bytes(memory, size);
    prefetch_line((const char *)memory + size - 1);
}

#endif

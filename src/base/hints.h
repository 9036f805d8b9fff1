/* Advice to the compiler about the few functions that every move goes through. */
#ifndef AM_BASE_HINTS_H
#define AM_BASE_HINTS_H

#include <stddef.h>

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define HOT static inline __attribute__((always_inline))
#define SELDOM __attribute__((noinline))
#else
#define HOT static inline
#define SELDOM
#endif

enum { CACHE_LINE = 64 };

HOT void prefetch_bytes(const void *memory, size_t size) {
#ifdef __GNUC__
    for (size_t at = 0; at < size; at += CACHE_LINE) __builtin_prefetch((const char *)memory + at);
#else
    (void)memory, (void)size;
#endif
}

#endif

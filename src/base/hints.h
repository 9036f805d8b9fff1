/* Advice to the compiler about the few functions that every move goes through. */
#ifndef AM_BASE_HINTS_H
#define AM_BASE_HINTS_H

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define HOT static inline __attribute__((always_inline))
#define SELDOM __attribute__((noinline))
#else
#define HOT static inline
#define SELDOM
#endif

enum { CACHE_LINE = 64 };

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)0)
#endif

#endif

/* Sorting in place. The C library's qsort may allocate behind the host's back. */
#ifndef AM_BASE_SORT_H
#define AM_BASE_SORT_H

#include <stdint.h>

/* Defines `void name(Item *items, uint32_t count)`, a heap sort by `bool precedes(const Item *,
 * const Item *)`. Items that tie end in any order. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_SORT(name, Item, precedes)                                                          \
    static void name##_sift(Item *heap, uint32_t count, uint32_t place, Item item) {               \
        for (uint32_t child; place < count / 2; place = child) {                                   \
            child = 2 * place + 1;                                                                 \
            if (child + 1 < count && precedes(&heap[child], &heap[child + 1])) child++;            \
            if (!precedes(&item, &heap[child])) break;                                             \
            heap[place] = heap[child];                                                             \
        }                                                                                          \
        heap[place] = item;                                                                        \
    }                                                                                              \
    static void name(Item *items, uint32_t count) {                                                \
        for (uint32_t i = count / 2; i-- > 0;) name##_sift(items, count, i, items[i]);             \
        while (count-- > 1) {                                                                      \
            Item last = items[count];                                                              \
            items[count] = items[0];                                                               \
            name##_sift(items, count, 0, last);                                                    \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

#endif

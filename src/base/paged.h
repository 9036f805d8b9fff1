/* An array that grows a page at a time, for the tables that may come to hold a whole world: no
 * addition ever pays for copying all that came before. */
#ifndef AM_BASE_PAGED_H
#define AM_BASE_PAGED_H

#include "base/memory.h"

enum { PAGE_ITEMS = 1024 };

/* All zero is an empty one. The first page starts small, and moves until it is whole. */
typedef struct Paged {
    ARRAY(char *) pages;
    uint32_t count, capacity;
} Paged;

static inline void *paged_at(const Paged *paged, uint32_t index, size_t item_size) {
    return paged->pages.items[index / PAGE_ITEMS] + index % PAGE_ITEMS * item_size;
}

/* Makes room for `wanted` items in all. False if it cannot; the items are then as they were. */
bool am_paged_reserve(Paged *paged, const amble_allocator *allocator, size_t wanted,
                      size_t item_size);
void am_paged_release(Paged *paged, const amble_allocator *allocator, size_t item_size);

#endif

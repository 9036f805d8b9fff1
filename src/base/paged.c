#include "base/paged.h"

#include <string.h>

enum { FEWEST_PAGE_ITEMS = 4 };

static bool add_room(Paged *paged, const amble_allocator *allocator, size_t item_size) {
    uint32_t place = paged->capacity / PAGE_ITEMS;
    uint32_t held = paged->capacity % PAGE_ITEMS;
    uint32_t size = place ? PAGE_ITEMS : held ? 2 * held : FEWEST_PAGE_ITEMS;
    char *page = ARRAY_RESERVE(allocator, paged->pages, place + 1)
                     ? am_allocate(allocator, size, item_size)
                     : NULL;
    if (!page) return false;
    if (held) {
        memcpy(page, paged->pages.items[0], held * item_size);
        am_release(allocator, paged->pages.items[0], held, item_size);
    }
    paged->pages.items[place] = page;
    paged->pages.count = place + 1;
    paged->capacity += size - held;
    return true;
}

bool am_paged_reserve(Paged *paged, const amble_allocator *allocator, size_t wanted,
                      size_t item_size) {
    if (wanted > UINT32_MAX / 2) return false;
    while (paged->capacity < wanted) {
        if (!add_room(paged, allocator, item_size)) return false;
    }
    return true;
}

void am_paged_release(Paged *paged, const amble_allocator *allocator, size_t item_size) {
    uint32_t size = paged->capacity < PAGE_ITEMS ? paged->capacity : PAGE_ITEMS;
    for (uint32_t i = 0; i < paged->pages.count; i++)
        am_release(allocator, paged->pages.items[i], size, item_size);
    ARRAY_RELEASE(allocator, paged->pages);
    *paged = (Paged){0};
}

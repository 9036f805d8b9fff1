#include "world/entries.h"

#include <string.h>

/* So that the size of the block fits in 31 bits. */
enum { MOST_ENTRIES = 100000000 };

static size_t entries_bytes(size_t capacity) {
    size_t groups = (capacity + GROUP_SIZE - 1) / GROUP_SIZE;
    return capacity * (BOUNDS_ROWS * sizeof(uint16_t) + sizeof(uint32_t) + sizeof(Tag)) +
           groups * sizeof(uint64_t);
}

bool am_entries_grow(Entries *entries, const amble_allocator *allocator, size_t wanted) {
    if (wanted > MOST_ENTRIES) return false;
    size_t roomy = (size_t)entries->capacity + entries->capacity / 4;
    size_t capacity =
        ((wanted > roomy ? wanted : roomy) + CULL_WIDTH - 1) / CULL_WIDTH * CULL_WIDTH;
    /* Zeroed, since a cull reads the rest of its last block. */
    Entries grown = {am_allocate_zeroed(allocator, entries_bytes(capacity), 1), entries->count,
                     (uint32_t)capacity};
    if (!grown.bounds) return false;
    if (grown.count) {
        for (int row = 0; row < BOUNDS_ROWS; row++)
            memcpy(entry_row(&grown, row), entry_row(entries, row), grown.count * sizeof(uint16_t));
        memcpy(entry_refs(&grown), entry_refs(entries), grown.count * sizeof(uint32_t));
        memcpy(entry_tags(&grown), entry_tags(entries), grown.count * sizeof(Tag));
    }
    am_entries_release(entries, allocator);
    *entries = grown;
    return true;
}

void am_entries_release(Entries *entries, const amble_allocator *allocator) {
    am_release(allocator, entries->bounds, entries_bytes(entries->capacity), 1);
    *entries = (Entries){0};
}

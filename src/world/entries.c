#include "world/entries.h"

#include <string.h>

/* For ENTRY_BLOCK entries, and a Deferred. */
static const size_t BLOCK_BYTES =
    ENTRY_BLOCK * (BOUNDS_ROWS * sizeof(uint16_t) + sizeof(uint32_t) + sizeof(Tag)) +
    sizeof(Deferred);

bool am_entries_grow(Entries *entries, const amble_allocator *allocator, size_t wanted) {
    if (wanted > UINT32_MAX / 2) return false;
    size_t roomy = (size_t)entries->capacity + entries->capacity / 4;
    size_t blocks = ((wanted > roomy ? wanted : roomy) + ENTRY_BLOCK - 1) / ENTRY_BLOCK;
    /* Zeroed, since a cull reads past the last entry. */
    Entries grown = {am_allocate_zeroed(allocator, blocks, BLOCK_BYTES), entries->count,
                     (uint32_t)(blocks * ENTRY_BLOCK)};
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
    am_release(allocator, entries->bounds, entries->capacity / ENTRY_BLOCK, BLOCK_BYTES);
    *entries = (Entries){0};
}

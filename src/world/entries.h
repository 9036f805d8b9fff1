/* A neighbourhood's pieces, a column to each field, so that vector code reads them as they lie. */
#ifndef AM_WORLD_ENTRIES_H
#define AM_WORLD_ENTRIES_H

#include "base/hints.h"
#include "base/memory.h"
#include "math/cull.h"

/* Entries are culled, and their pieces kept, a group at a time. */
enum { GROUP_SIZE = 2 * CULL_WIDTH, BOUNDS_ROWS = 6 };

/* Room is made for this many at a time. */
enum { ENTRY_BLOCK = 16 };

typedef struct Tag {
    uint32_t member : 28;
    uint32_t role : 4;
} Tag;

/* All zero is empty. The columns are one block of memory, in the order of the functions below. */
typedef struct Entries {
    uint16_t *bounds;         /* as a CullFunction takes them */
    uint32_t count, capacity; /* the capacity is a multiple of ENTRY_BLOCK */
} Entries;

HOT uint16_t *entry_row(const Entries *entries, int row) {
    return entries->bounds + (size_t)row * entries->capacity;
}

/* They follow the last row. */
HOT uint32_t *entry_refs(const Entries *entries) { return (void *)entry_row(entries, BOUNDS_ROWS); }

HOT Tag *entry_tags(const Entries *entries) {
    return (void *)(entry_refs(entries) + entries->capacity);
}

/* Some entries of the group that starts at `first`, whose edges a sweep has yet to search. */
typedef struct Deferred {
    uint64_t mask;
    uint32_t first;
} Deferred;

/* A sweep's scratch, with room for one of each group. */
HOT Deferred *entries_deferred(const Entries *entries) {
    return (void *)(entry_tags(entries) + entries->capacity);
}

/* Which entries of the group that starts at `first` are near a query. */
HOT uint64_t entries_cull(const Entries *entries, CullFunction *cull, uint32_t first,
                          const CullQuery *query) {
    uint32_t left = entries->count - first;
    /* What is read past the end of a row is the next column. */
    uint64_t mask = cull(entries->bounds + first, entries->capacity, query);
    if (RARELY(left > CULL_WIDTH))
        mask |= (uint64_t)cull(entries->bounds + first + CULL_WIDTH, entries->capacity, query)
                << CULL_WIDTH;
    return left < GROUP_SIZE ? mask & ~(UINT64_MAX << left) : mask;
}

bool am_entries_grow(Entries *entries, const amble_allocator *allocator, size_t wanted);

/* Makes room for `more`. False if it cannot; they are then as they were. */
HOT bool entries_reserve(Entries *entries, const amble_allocator *allocator, uint32_t more) {
    size_t wanted = (size_t)entries->count + more;
    return wanted <= entries->capacity || am_entries_grow(entries, allocator, wanted);
}

/* Copies one from other entries. There must be room. */
static inline void entries_append(Entries *entries, const Entries *from, uint32_t index) {
    for (int row = 0; row < BOUNDS_ROWS; row++)
        entry_row(entries, row)[entries->count] = entry_row(from, row)[index];
    entry_refs(entries)[entries->count] = entry_refs(from)[index];
    entry_tags(entries)[entries->count++] = entry_tags(from)[index];
}

/* Whether the same entries, added afresh, would surely take less memory. */
static inline bool entries_are_roomy(const Entries *entries) {
    size_t wanted = (size_t)entries->count + 3; /* they may be added four at a time */
    return entries->capacity >= wanted + wanted / 4 + ENTRY_BLOCK;
}

void am_entries_release(Entries *entries, const amble_allocator *allocator);

#endif

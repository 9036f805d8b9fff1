/* A hash table from 64-bit keys to objects. */
#ifndef AM_BASE_KEY_MAP_H
#define AM_BASE_KEY_MAP_H

#include "base/memory.h"

typedef struct KeyEntry {
    uint64_t key;
    void *object; /* null while empty */
} KeyEntry;

/* All zero is an empty map. */
typedef struct KeyMap {
    KeyEntry *entries;
    uint32_t count, capacity; /* the capacity is 0 or a power of two */
} KeyMap;

/* Makes sure that the next am_map_put cannot fail. */
bool am_map_reserve(KeyMap *map, const amble_allocator *allocator);
/* The key must be new, and the object not null. */
void am_map_put(KeyMap *map, uint64_t key, void *object);
void *am_map_get(const KeyMap *map, uint64_t key);
/* The key must be there. */
void am_map_remove(KeyMap *map, uint64_t key);
void am_map_release(KeyMap *map, const amble_allocator *allocator);

/* The first key above `last` that is not in use. */
uint64_t am_map_free_key(const KeyMap *map, uint64_t last);

#endif

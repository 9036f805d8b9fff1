/* A hash table from 64-bit keys to objects. It grows by linear hashing: each new key splits one
 * bucket, so none pays for rehashing them all. */
#ifndef AM_BASE_KEY_MAP_H
#define AM_BASE_KEY_MAP_H

#include "base/paged.h"

typedef struct KeyEntry {
    uint64_t key;
    void *object;
} KeyEntry;

/* A row holds an entry, and also the start of one bucket's chain. A link is 1 + a row, or 0. */
typedef struct KeyRow {
    KeyEntry entry;
    uint32_t next, bucket;
} KeyRow;

/* All zero is an empty map. */
typedef struct KeyMap {
    Paged rows;     /* its count is that of the buckets */
    uint32_t count; /* of the entries, which fill the first rows */
    uint32_t mask;  /* the least run of ones that holds every bucket's number */
} KeyMap;

static inline KeyRow *map_row(const KeyMap *map, uint32_t index) {
    return paged_at(&map->rows, index, sizeof(KeyRow));
}

/* The entries from 0 up to `count`, in no useful order. */
static inline KeyEntry map_entry(const KeyMap *map, uint32_t index) {
    return map_row(map, index)->entry;
}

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

/* A hash table from 64-bit keys to places in a list. */
#ifndef CLI_BASE_INDEX_MAP_H
#define CLI_BASE_INDEX_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NOWHERE UINT32_MAX

typedef struct IndexSlot {
    uint64_t key;
    uint32_t place_plus_one; /* 0 in an empty slot */
} IndexSlot;

/* Starts out all zero; `slots` is freed with free. */
typedef struct IndexMap {
    IndexSlot *slots;
    size_t count, capacity;
} IndexMap;

/* The place of a key, or NOWHERE. */
uint32_t index_map_find(const IndexMap *map, uint64_t key);

/* Adds a key that is not there yet. False if there is no memory. */
bool index_map_add(IndexMap *map, uint64_t key, size_t place);

#endif

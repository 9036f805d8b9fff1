#include "base/index_map.h"

#include <stdlib.h>

#include "base/random.h"

static IndexSlot *slot_for(const IndexMap *map, uint64_t key) {
    size_t at = (size_t)scramble(key) & (map->capacity - 1);
    while (map->slots[at].place_plus_one && map->slots[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->slots[at];
}

uint32_t index_map_find(const IndexMap *map, uint64_t key) {
    return map->count ? slot_for(map, key)->place_plus_one - 1 : NOWHERE;
}

static bool grow(IndexMap *map) {
    IndexMap larger = {NULL, map->count, map->capacity ? 2 * map->capacity : 64};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots) return false;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].place_plus_one) *slot_for(&larger, map->slots[i].key) = map->slots[i];
    }
    free(map->slots);
    *map = larger;
    return true;
}

bool index_map_add(IndexMap *map, uint64_t key, size_t place) {
    if (2 * map->count >= map->capacity && !grow(map)) return false;
    *slot_for(map, key) = (IndexSlot){key, (uint32_t)place + 1};
    map->count++;
    return true;
}

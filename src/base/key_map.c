#include "base/key_map.h"

static uint32_t home_of(const KeyMap *map, uint64_t key) {
    uint64_t mixed = (key ^ key >> 32) * 0x9E3779B97F4A7C15u;
    return (uint32_t)(mixed >> 32) & (map->capacity - 1);
}

/* Where the key is, or the empty entry where it would go. */
static uint32_t place_of(const KeyMap *map, uint64_t key) {
    uint32_t place = home_of(map, key);
    while (map->entries[place].object && map->entries[place].key != key) {
        place = (place + 1) & (map->capacity - 1);
    }
    return place;
}

bool am_map_reserve(KeyMap *map, const amble_allocator *allocator) {
    if (map->count < map->capacity / 2) return true;
    if (map->capacity > UINT32_MAX / 2) return false;
    KeyMap grown = {.capacity = map->capacity ? 2 * map->capacity : 8};
    grown.entries = am_allocate_zeroed(allocator, grown.capacity, sizeof(KeyEntry));
    if (!grown.entries) return false;
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].object) am_map_put(&grown, map->entries[i].key, map->entries[i].object);
    }
    am_map_release(map, allocator);
    *map = grown;
    return true;
}

void am_map_put(KeyMap *map, uint64_t key, void *object) {
    map->entries[place_of(map, key)] = (KeyEntry){key, object};
    map->count++;
}

void *am_map_get(const KeyMap *map, uint64_t key) {
    return map->count ? map->entries[place_of(map, key)].object : NULL;
}

void am_map_remove(KeyMap *map, uint64_t key) {
    uint32_t mask = map->capacity - 1;
    uint32_t hole = place_of(map, key);
    /* Later entries of the same run move back, so that no search stops short at the hole. */
    for (uint32_t i = (hole + 1) & mask; map->entries[i].object; i = (i + 1) & mask) {
        if (((i - home_of(map, map->entries[i].key)) & mask) < ((i - hole) & mask)) continue;
        map->entries[hole] = map->entries[i];
        hole = i;
    }
    map->entries[hole].object = NULL;
    map->count--;
}

void am_map_release(KeyMap *map, const amble_allocator *allocator) {
    am_release(allocator, map->entries, map->capacity, sizeof(KeyEntry));
    *map = (KeyMap){0};
}

uint64_t am_map_free_key(const KeyMap *map, uint64_t last) {
    uint64_t key = last + 1;
    while (am_map_get(map, key)) key++;
    return key;
}

#include "base/key_map.h"

static uint32_t *chain_of(const KeyMap *map, uint64_t key) {
    uint64_t mixed = (key ^ key >> 32) * 0x9E3779B97F4A7C15u;
    uint32_t bucket = (uint32_t)(mixed >> 32) & map->mask;
    return &map_row(map, bucket < map->rows.count ? bucket : bucket & map->mask >> 1)->bucket;
}

/* The link that leads to a key, or the 0 that ends its chain. */
static uint32_t *link_to(const KeyMap *map, uint64_t key) {
    uint32_t *link = chain_of(map, key);
    while (*link && map_row(map, *link - 1)->entry.key != key)
        link = &map_row(map, *link - 1)->next;
    return link;
}

static void chain_row(KeyMap *map, uint32_t index) {
    KeyRow *row = map_row(map, index);
    uint32_t *chain = chain_of(map, row->entry.key);
    row->next = *chain;
    *chain = index + 1;
}

static void add_bucket(KeyMap *map) {
    uint32_t added = map->rows.count++;
    if (added > map->mask) map->mask = 2 * map->mask + 1;
    map_row(map, added)->bucket = 0;
    KeyRow *split = map_row(map, added & map->mask >> 1);
    uint32_t link = split->bucket;
    split->bucket = 0;
    while (link) {
        uint32_t index = link - 1;
        link = map_row(map, index)->next;
        chain_row(map, index);
    }
}

bool am_map_reserve(KeyMap *map, const amble_allocator *allocator) {
    return am_paged_reserve(&map->rows, allocator, (size_t)map->count + 1, sizeof(KeyRow));
}

void am_map_put(KeyMap *map, uint64_t key, void *object) {
    if (map->count == map->rows.count) add_bucket(map);
    map_row(map, map->count)->entry = (KeyEntry){key, object};
    chain_row(map, map->count++);
}

void *am_map_get(const KeyMap *map, uint64_t key) {
    uint32_t link = map->count ? *link_to(map, key) : 0;
    return link ? map_entry(map, link - 1).object : NULL;
}

void am_map_remove(KeyMap *map, uint64_t key) {
    uint32_t *link = link_to(map, key);
    uint32_t freed = *link;
    KeyRow *hole = map_row(map, freed - 1);
    *link = hole->next;
    const KeyRow *last = map_row(map, --map->count);
    if (last == hole) return;
    *link_to(map, last->entry.key) = freed;
    hole->entry = last->entry;
    hole->next = last->next;
}

void am_map_release(KeyMap *map, const amble_allocator *allocator) {
    am_paged_release(&map->rows, allocator, sizeof(KeyRow));
    *map = (KeyMap){0};
}

uint64_t am_map_free_key(const KeyMap *map, uint64_t last) {
    uint64_t key = last + 1;
    while (am_map_get(map, key)) key++;
    return key;
}

/* Saved data for tests, which fail if saving does. */
#ifndef TESTS_STATE_SAVED_H
#define TESTS_STATE_SAVED_H

#include "state/park.h"

typedef struct Saved {
    size_t size;
    unsigned char data[SAVE_CAPACITY];
} Saved;

static inline void save_world(const amble_world *world, Saved *saved) {
    assert_ok(amble_world_save(world, saved->data, sizeof saved->data, &saved->size));
}

static inline void save_player(const amble_world *world, uint64_t key, Saved *saved) {
    assert_ok(amble_character_save(world, amble_character_find(world, key), saved->data,
                                   sizeof saved->data, &saved->size));
}

static inline amble_status restore_player(amble_world *world, uint64_t key, const Saved *saved) {
    return amble_character_restore(world, amble_character_find(world, key), saved->data,
                                   saved->size);
}

static inline uint64_t hash_of(const amble_world *world) {
    uint64_t hash = 0;
    assert_ok(amble_world_hash(world, &hash));
    return hash;
}

static inline amble_world *played_for(int ticks) {
    amble_world *world = park_create(NULL, false);
    for (int tick = 0; tick < ticks; tick++) assert_ok(park_step(world, NULL));
    return world;
}

#endif

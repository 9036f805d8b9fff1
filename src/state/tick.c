/* Setting a world's tick, and with it the ticks that its colliders and characters remember. */
#include "character/character.h"

/* What happened on this tick still did, and nothing has happened on a later one. */
static uint64_t retimed(uint64_t then, uint64_t now, uint64_t new_now) {
    if (then == now) return new_now;
    return then <= new_now ? then : new_now - (new_now > 0);
}

amble_status amble_world_set_tick(amble_world *world, uint64_t tick) {
    REQUIRE_EDITABLE(world);
    REQUIRE_WITHIN_LIMIT(tick <= INT64_MAX, "tick", "must be below 2^63");
    for (uint32_t i = 0; i < world->sets[DISPLACED].count; i++) {
        Collider *collider = *set_item(world, DISPLACED, i);
        if (collider->actor.teleport_tick)
            collider->actor.teleport_tick =
                1 + retimed(collider->actor.teleport_tick - 1, world->tick, tick);
    }
    for (uint32_t i = 0; world->roster && i < world->roster->keys.count; i++) {
        Character *character = map_entry(&world->roster->keys, i).object;
        character->state.tick = retimed(character->state.tick, world->tick, tick);
        if (tick != world->tick) trail_forget(&character->trail);
    }
    world->tick = tick;
    return AMBLE_OK;
}

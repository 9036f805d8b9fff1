/* Adding, finding and removing characters. */
#include "character/neighbours.h"

void am_character_release_lists(Character *character, const amble_allocator *allocator) {
    am_neighbourhood_release(&character->near, allocator);
    ARRAY_RELEASE(allocator, character->meetings);
    ARRAY_RELEASE(allocator, character->contacts);
    ARRAY_RELEASE(allocator, character->pushes);
    ARRAY_RELEASE(allocator, character->events);
    ARRAY_RELEASE(allocator, character->hidden);
    ARRAY_RELEASE(allocator, character->inside);
    ARRAY_RELEASE(allocator, character->sensed);
    ARRAY_RELEASE(allocator, character->moves);
    ARRAY_RELEASE(allocator, character->shifts);
    ARRAY_RELEASE(allocator, character->corners);
    ARRAY_RELEASE(allocator, character->obstacles);
}

static void free_character(Character *character, const amble_allocator *allocator) {
    if (!character) return;
    am_filter_release(character->filter, allocator);
    am_character_release_lists(character, allocator);
    am_release(allocator, character, 1, sizeof *character);
}

static void free_roster(amble_world *world) {
    const amble_allocator *allocator = world_allocator(world);
    Roster *roster = world->roster;
    for (uint32_t i = 0; i < roster->characters.table.count; i++) {
        free_character(slot_at(&roster->characters, i)->object, allocator);
    }
    am_slots_release(&roster->characters, allocator);
    am_tree_release(&roster->blockers, allocator);
    ARRAY_RELEASE(allocator, roster->scratch);
    ARRAY_RELEASE(allocator, roster->links);
    ARRAY_RELEASE(allocator, roster->obstacles);
    ARRAY_RELEASE(allocator, roster->heap);
    am_paged_release(&roster->boxes, allocator, sizeof(Aabb));
    am_paged_release(&roster->neighbours, allocator, sizeof(Neighbours));
    ARRAY_RELEASE(allocator, roster->contacts);
    ARRAY_RELEASE(allocator, roster->pushes);
    am_map_release(&roster->keys, allocator);
    am_release(allocator, roster, 1, sizeof *roster);
}

static bool reserve_character(amble_world *world, bool solid) {
    const amble_allocator *allocator = world_allocator(world);
    if (!world->roster) world->roster = am_allocate_zeroed(allocator, 1, sizeof(Roster));
    world->release_roster = free_roster;
    Roster *roster = world->roster;
    return roster && am_slots_reserve(&roster->characters, allocator) &&
           am_map_reserve(&roster->keys, allocator) && (!solid || am_neighbours_reserve(world, 1));
}

amble_status am_character_lookup(const amble_world *world, amble_character_id id,
                                 Character **character) {
    REQUIRE_GIVEN(world);
    *character =
        world->roster ? slots_get(&world->roster->characters, id.index, id.generation) : NULL;
    if (*character) return AMBLE_OK;
    REQUIRE_OWN_ID(&world->colliders, id, "character");
    FAIL(AMBLE_ERROR_STALE_ID, "character", "character is a null id, or one that was destroyed");
}

amble_character_def amble_character_defaults(void) {
    return (amble_character_def){.size = sizeof(amble_character_def),
                                 .up = {0, 1, 0},
                                 .side = {1, 0, 0},
                                 .settings = amble_settings_defaults(),
                                 .filter = amble_filter_defaults()};
}

static amble_status check_character_def(const amble_world *world, const amble_character_def *def) {
    REQUIRE_DEF(def, amble_character_defaults);
    REQUIRE_VECTOR(def->position, "position");
    REQUIRE_DIRECTION(def->up, "up");
    REQUIRE_DIRECTION(def->side, "side");
    REQUIRE(!amble_character_find(world, def->key).index, "key", "is already another character's");
    TRY(amble_settings_check(&def->settings));
    return am_filter_check(world, &def->filter);
}

amble_status amble_character_create(amble_world *world, const amble_character_def *def,
                                    amble_character_id *character) {
    REQUIRE_EDITABLE(world);
    REQUIRE_GIVEN(character);
    TRY(check_character_def(world, def));
    const amble_allocator *allocator = world_allocator(world);
    Character *made = reserve_character(world, def->settings.solid)
                          ? am_allocate_zeroed(allocator, 1, sizeof *made)
                          : NULL;
    Roster *roster = world->roster;
    if (made) made->filter = am_filter_keep(&def->filter, allocator);
    if (!made || !made->filter) {
        free_character(made, allocator);
        return am_no_memory();
    }
    made->key =
        def->key ? def->key : (roster->last_key = am_map_free_key(&roster->keys, roster->last_key));
    made->user = def->user;
    roster->characters.first_generation = world->colliders.first_generation;
    am_slots_add(&roster->characters, made, &made->id.index, &made->id.generation);
    am_character_set_state(world, made,
                           &(amble_state){.position = def->position,
                                          .up = v_direction(def->up),
                                          .side = def->side,
                                          .facing = am_axes_of(v_direction(def->up), def->side).x,
                                          .tick = world->tick});
    am_character_set_settings(world, made, &def->settings);
    am_map_put(&roster->keys, made->key, made);
    *character = made->id;
    return AMBLE_OK;
}

amble_status amble_character_destroy(amble_world *world, amble_character_id character) {
    Character *found;
    TRY(character_to_edit(world, character, &found));
    Roster *roster = world->roster;
    am_neighbours_set_solid(roster, found, false);
    am_map_remove(&roster->keys, found->key);
    am_slots_remove(&roster->characters, character.index);
    free_character(found, world_allocator(world));
    return AMBLE_OK;
}

amble_character_id amble_character_find(const amble_world *world, uint64_t key) {
    const Character *character =
        world && world->roster ? am_map_get(&world->roster->keys, key) : NULL;
    return character ? character->id : (amble_character_id){0};
}

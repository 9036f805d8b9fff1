#include "state/origin.h"

#include "character/neighbours.h"

/* A position that a collider has or had, about another origin. Its home is found afresh, so that
 * rounding never adds up in a level, and going back to an origin brings back the same bits. */
static Vec3 rebased(const amble_world *world, const Collider *collider, Vec3 position,
                    Vec3 origin) {
    if (collider && v_equal(position, collider_home(collider, world->origin).position))
        return collider_home(collider, origin).position;
    return v_sub(position, v_sub(origin, world->origin));
}

/* A host's bodies are placed by the host. */
static Collider *shiftable_collider(const amble_world *world, uint32_t index) {
    Collider *collider = map_entry(&world->collider_keys, index).object;
    return collider->is_source ? NULL : collider;
}

bool am_origin_fits(const amble_world *world, Vec3 origin) {
    bool fits = v_in_range(origin) && (!world->planar || origin.z == 0);
    for (uint32_t i = 0; i < world->collider_keys.count; i++) {
        const Collider *collider = shiftable_collider(world, i);
        if (!collider) continue;
        fits &= v_in_range(collider_home(collider, origin).position) &&
                v_in_range(rebased(world, collider, collider->actor.previous.position, origin)) &&
                v_in_range(rebased(world, collider, collider->actor.pose.position, origin)) &&
                v_in_range(rebased(world, collider, collider->target.position, origin));
    }
    for (uint32_t i = 0; world->roster && i < world->roster->keys.count; i++) {
        const amble_state *state = &((Character *)map_entry(&world->roster->keys, i).object)->state;
        fits &= v_in_range(rebased(world, NULL, state->position, origin)) &&
                v_in_range(rebased(world, NULL, state->ground_pose.position, origin));
    }
    return fits;
}

static void rebase_collider(amble_world *world, Collider *collider, Vec3 origin) {
    Actor *actor = &collider->actor;
    amble_pose previous = actor->previous, pose = actor->pose;
    previous.position = rebased(world, collider, previous.position, origin);
    pose.position = rebased(world, collider, pose.position, origin);
    collider->target.position = rebased(world, collider, collider->target.position, origin);
    am_actor_place(actor, previous, pose, actor->placement.scale);
    collider->bounds = aabb_empty(); /* the shift is no pace for its leaf to allow for */
    am_collider_refit(world, collider);
}

static void rebase_character(amble_world *world, Character *character, Vec3 origin) {
    amble_state *state = &character->state;
    trail_shift(&character->trail, v_sub(world->origin, origin));
    state->position = rebased(world, NULL, state->position, origin);
    if (state->ground_key) {
        const Collider *ground =
            state->ground_body ? NULL : am_map_get(&world->collider_keys, state->ground_key);
        state->ground_pose.position = rebased(world, ground, state->ground_pose.position, origin);
    }
    am_character_disturb(world, character);
}

void am_origin_set(amble_world *world, Vec3 origin) {
    Vec3 shift = v_sub(world->origin, origin);
    world->flush_revision = ++world->store.revision;
    am_tree_shift(&world->fixed, shift);
    am_tree_shift(&world->mobile, shift);
    for (uint32_t i = 0; i < world->collider_keys.count; i++) {
        Collider *collider = shiftable_collider(world, i);
        if (collider) rebase_collider(world, collider, origin);
    }
    if (world->roster) am_neighbours_shift(world->roster, shift);
    for (uint32_t i = 0; world->roster && i < world->roster->keys.count; i++)
        rebase_character(world, map_entry(&world->roster->keys, i).object, origin);
    world->origin = origin;
    /* Rounding may have brought one home. */
    for (uint32_t i = world->sets[DISPLACED].count; i-- > 0;)
        am_collider_update_sets(world, *set_item(world, DISPLACED, i));
}

amble_status amble_world_shift_origin(amble_world *world, amble_vec3 to) {
    REQUIRE_EDITABLE(world);
    REQUIRE_VECTOR(to, "to");
    REQUIRE(!world->planar || to.z == 0, "to", "must have a z of 0 in a 2D world");
    Vec3 origin = v_add(world->origin, to);
    REQUIRE_WITHIN_LIMIT(am_origin_fits(world, origin), "to",
                         "would put the origin, a collider or a character beyond 1e9");
    am_origin_set(world, origin);
    return AMBLE_OK;
}

amble_vec3 amble_world_origin(const amble_world *world) { return world ? world->origin : v_all(0); }

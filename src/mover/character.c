/* Reading and changing a character between moves. */
#include "mover/character.h"

/* A side whose part across up is smaller than this is parallel to it. */
static const double LEAST_SIDE = 1e-6;

#define GROUND_FLAGS (AMBLE_STATE_GROUNDED | AMBLE_STATE_ON_EDGE | AMBLE_STATE_ON_LEDGE)

Aabb am_character_box(const Character *character) {
    const Stance *stance = stance_of(character->profile, &character->state);
    return aabb_about(
        v_along(character->state.position, character->axes.y, stance->middle),
        v_add(mat_enclose(&character->axes, stance->half), v_all(character->profile->reach)));
}

void am_character_refit(amble_world *world, Character *character) {
    if (!character->leaf) return;
    Vec3 slack = v_all(character->profile->settings.radius);
    am_tree_update(&world->roster->solids, character->leaf, am_character_box(character), slack, 1);
}

void am_character_disturb(amble_world *world, Character *character) {
    character->clear = character->resting = false;
    am_character_refit(world, character);
}

void am_character_orient(Character *character, Vec3 up, Vec3 side) {
    Vec3 across = v_across(v_direction(side), up);
    if (v_length(across) < LEAST_SIDE) across = v_across(vec3(0, 0, 1), up);
    if (v_length(across) < LEAST_SIDE) across = v_across(vec3(1, 0, 0), up);
    /* Twice, since a side that is nearly parallel leaves mostly rounding the first time. */
    across = v_unit(v_across(v_unit(across), up));
    character->axes = (Mat3){across, up, v_cross(across, up)};
    character->turned = !mat_is_identity(&character->axes);
    character->side = side;
}

void am_character_set_profile(amble_world *world, Character *character, Profile *profile) {
    am_profile_release(character->profile, world_allocator(world));
    character->profile = profile;
    BoxTree *solids = &world->roster->solids;
    if (profile->settings.solid && !character->leaf) {
        character->leaf = am_tree_insert(solids, character, am_character_box(character), 1);
    } else if (!profile->settings.solid && character->leaf) {
        am_tree_remove(solids, character->leaf);
        character->leaf = 0;
    }
    am_character_disturb(world, character);
}

static const amble_filter DEFAULT_FILTER = {.size = sizeof(amble_filter), .mask = UINT64_MAX};

static bool is_default_filter(const amble_filter *filter) {
    return filter->mask == UINT64_MAX && !filter->sensors && !filter->characters &&
           !filter->ignore_count && !filter->role_count && !filter->ignore_character.index &&
           !filter->accept && !filter->role_of && !filter->context;
}

/* A copy is one block: the filter, then its two arrays. */
static size_t filter_bytes(const amble_filter *filter) {
    return sizeof *filter + filter->ignore_count * sizeof *filter->ignore +
           filter->role_count * sizeof *filter->roles;
}

const amble_filter *am_filter_keep(const amble_filter *filter, const amble_allocator *allocator) {
    if (is_default_filter(filter)) return &DEFAULT_FILTER;
    amble_filter *copy = am_allocate(allocator, filter_bytes(filter), 1);
    if (!copy) return NULL;
    amble_collider_id *ignore = (amble_collider_id *)(copy + 1);
    amble_material_role *roles = (amble_material_role *)(ignore + filter->ignore_count);
    for (size_t i = 0; i < filter->ignore_count; i++) ignore[i] = filter->ignore[i];
    for (size_t i = 0; i < filter->role_count; i++) roles[i] = filter->roles[i];
    *copy = *filter;
    copy->ignore = filter->ignore_count ? ignore : NULL;
    copy->roles = filter->role_count ? roles : NULL;
    return copy;
}

void am_filter_release(const amble_filter *kept, const amble_allocator *allocator) {
    if (kept && kept != &DEFAULT_FILTER) am_release(allocator, (void *)kept, filter_bytes(kept), 1);
}

amble_status amble_character_get(const amble_world *world, amble_character_id character,
                                 amble_character_def *def) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_GIVEN(def);
    *def = (amble_character_def){.size = sizeof *def,
                                 .position = found->state.position,
                                 .up = found->axes.y,
                                 .side = found->side,
                                 .settings = found->profile->settings,
                                 .filter = *found->filter,
                                 .key = found->key,
                                 .user = found->user};
    return AMBLE_OK;
}

amble_status amble_character_set_settings(amble_world *world, amble_character_id character,
                                          const amble_settings *settings) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    TRY(amble_settings_check(settings));
    const amble_allocator *allocator = world_allocator(world);
    if (settings->solid && !am_tree_reserve(&world->roster->solids, allocator))
        return am_no_memory();
    Profile *profile = am_profile_acquire(&world->roster->profiles, allocator, settings);
    if (!profile) return am_no_memory();
    am_character_set_profile(world, found, profile);
    return AMBLE_OK;
}

amble_status amble_character_set_filter(amble_world *world, amble_character_id character,
                                        const amble_filter *filter) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    amble_filter defaults = amble_filter_defaults();
    if (!filter) filter = &defaults;
    TRY(am_filter_check(filter));
    const amble_filter *copy = am_filter_keep(filter, world_allocator(world));
    if (!copy) return am_no_memory();
    am_filter_release(found->filter, world_allocator(world));
    found->filter = copy;
    found->near.valid = false;
    am_character_disturb(world, found);
    return AMBLE_OK;
}

amble_status amble_character_set_user(amble_world *world, amble_character_id character,
                                      void *user) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    found->user = user;
    return AMBLE_OK;
}

/* The ground stays as it is in the world, and stays ground if it is still walkable. */
static void reorient(amble_world *world, Character *character, Vec3 up, Vec3 side) {
    amble_state *state = &character->state;
    Mat3 before = character->axes;
    am_character_orient(character, up, side);
    Mat3 change = mat_relative(&character->axes, &before);
    state->support_normal = v_unit(mat_apply(&change, state->support_normal));
    state->ground_normal = v_unit(mat_apply(&change, state->ground_normal));
    state->position =
        v_along(state->position, v_sub(before.y, up), stance_of(character->profile, state)->middle);
    double least_rise =
        state_has(state, AMBLE_STATE_ON_LEDGE) ? 0 : character->profile->walkable_rise;
    if (state->support_normal.y <= least_rise) state_set(state, GROUND_FLAGS, false);
    am_character_disturb(world, character);
}

amble_status amble_character_set_up(amble_world *world, amble_character_id character,
                                    amble_vec3 up) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_DIRECTION(up, "up");
    if (!v_equal(up, found->axes.y)) reorient(world, found, v_direction(up), found->side);
    return AMBLE_OK;
}

amble_status amble_character_set_side(amble_world *world, amble_character_id character,
                                      amble_vec3 side) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_DIRECTION(side, "side");
    if (!v_equal(side, found->side)) reorient(world, found, found->axes.y, side);
    return AMBLE_OK;
}

amble_status amble_character_set_position(amble_world *world, amble_character_id character,
                                          amble_vec3 position) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_VECTOR(position, "position");
    found->state.position = position;
    am_character_disturb(world, found);
    return AMBLE_OK;
}

amble_status amble_character_teleport(amble_world *world, amble_character_id character,
                                      amble_vec3 position) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_VECTOR(position, "position");
    uint32_t kept = found->state.flags & (AMBLE_STATE_CROUCHING | AMBLE_STATE_WET);
    found->state = (amble_state){.position = position, .tick = world->tick, .flags = kept};
    am_character_disturb(world, found);
    return AMBLE_OK;
}

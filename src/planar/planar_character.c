/* Making 2D characters, and changing them between ticks. */
#include <string.h>

#include "planar/twins.h"

_Static_assert(sizeof(amble_state) == sizeof(amble2_state), "a 2D state holds a 3D one");

amble_settings amble2_settings_top_down(void) {
    amble_settings settings = amble_settings_defaults();
    settings.height = settings.crouch_height = 2 * settings.radius;
    settings.eye_height = settings.radius;
    settings.step_height = settings.snap_distance = settings.gravity = 0;
    settings.mode = AMBLE_MODE_FLY;
    settings.fly_speed = settings.walk_speed;
    settings.fly_accel = settings.accel_ground;
    return settings;
}

/* A held jump rises a little over three tiles, and a dash covers four. */
amble_settings amble2_settings_platformer(void) {
    amble_settings settings = amble_settings_action();
    settings.shape = AMBLE_BODY_BOX;
    settings.radius = 0.4;
    settings.height = 1.4;
    settings.crouch_height = 0.8;
    settings.eye_height = 1.2;
    settings.walk_speed = 9;
    settings.sprint_speed = 13;
    settings.crouch_speed = 4;
    settings.climb_speed = 6;
    settings.accel_ground = 100;
    settings.accel_air = 65;
    settings.air_braking = 0.4;
    settings.gravity = 55;
    settings.jump_speed = 18.5;
    settings.fall_gravity = 1.3;
    settings.apex_speed = 4;
    settings.max_fall_speed = 24;
    settings.air_jumps = 0;
    settings.dash_speed = 27;
    settings.dash_cooldown = 0.2;
    settings.wall_slide_speed = 4;
    settings.wall_jump_speed = 12;
    settings.wall_reach = 0.3;
    settings.wall_jump_lock = 0.16;
    settings.mantle_height = 0;
    settings.corner_nudge = 0.35;
    settings.buoyancy = settings.gravity / 0.75;
    settings.swim_speed = 6;
    settings.swim_accel = 45;
    return settings;
}

amble2_character_def amble2_character_defaults(void) {
    return (amble2_character_def){.size = sizeof(amble2_character_def),
                                  .up = {0, 1},
                                  .settings = amble_settings_defaults(),
                                  .filter = amble_filter_defaults()};
}

amble_status am_planar_character(const amble_world *world, amble_character_id id,
                                 Character **character) {
    REQUIRE_PLANAR(world);
    return am_character_lookup(world, id, character);
}

/* Where the feet must be for the centre to be on the plane. */
static Vec3 embed_feet(const Character *character, amble2_vec position) {
    double middle = character_stance(character)->middle;
    return embed_at(position, is_top_down(character) ? -middle : 0);
}

amble_status amble2_character_create(amble_world *world, const amble2_character_def *def,
                                     amble_character_id *character) {
    REQUIRE_PLANAR(world);
    REQUIRE_DEF(def, amble2_character_defaults);
    REQUIRE_DIRECTION(embed(def->up), "up");
    REQUIRE_GIVEN(character);
    amble_character_def embedded = amble_character_defaults();
    embed_character_def(def, &embedded);
    embedded.up = def->top_down ? vec3(0, 0, 1) : embed(def->up);
    if (def->top_down) embedded.side = embed(def->up);
    TRY(amble_character_create(world, &embedded, character));
    if (def->top_down) return amble2_character_teleport(world, *character, def->position);
    /* With up along X, its side is out of the plane. */
    if (am_axes_of(v_direction(embedded.up), embedded.side).x.z == 0) return AMBLE_OK;
    return amble2_character_set_facing(world, *character, (amble2_vec){def->up.y, -def->up.x});
}

amble_status amble2_character_get(const amble_world *world, amble_character_id character,
                                  amble2_character_def *def) {
    Character *found;
    TRY(am_planar_character(world, character, &found));
    REQUIRE_GIVEN(def);
    amble_character_def embedded = amble_character_defaults();
    TRY(amble_character_get(world, character, &embedded));
    *def = (amble2_character_def){.size = sizeof *def,
                                  .top_down = is_top_down(found),
                                  .up = flatten(is_top_down(found) ? found->axes.x : embedded.up)};
    flatten_character_def(&embedded, def);
    return AMBLE_OK;
}

amble_status amble2_character_set_up(amble_world *world, amble_character_id character,
                                     amble2_vec up) {
    Character *found;
    TRY(am_planar_character(world, character, &found));
    REQUIRE_DIRECTION(embed(up), "up");
    if (is_top_down(found)) return amble_character_set_side(world, character, embed(up));
    return amble_character_set_up(world, character, embed(up));
}

amble_status amble2_character_set_position(amble_world *world, amble_character_id character,
                                           amble2_vec position) {
    Character *found;
    TRY(am_planar_character(world, character, &found));
    return amble_character_set_position(world, character, embed_feet(found, position));
}

amble_status amble2_character_teleport(amble_world *world, amble_character_id character,
                                       amble2_vec position) {
    Character *found;
    TRY(am_planar_character(world, character, &found));
    return amble_character_teleport(world, character, embed_feet(found, position));
}

amble_status amble2_character_set_velocity(amble_world *world, amble_character_id character,
                                           amble2_vec velocity) {
    REQUIRE_PLANAR(world);
    return amble_character_set_velocity(world, character, embed(velocity));
}

amble_status amble2_character_launch(amble_world *world, amble_character_id character,
                                     amble2_vec velocity) {
    REQUIRE_PLANAR(world);
    return amble_character_launch(world, character, embed(velocity));
}

amble_status amble2_character_set_facing(amble_world *world, amble_character_id character,
                                         amble2_vec facing) {
    REQUIRE_PLANAR(world);
    return amble_character_set_facing(world, character, embed(facing));
}

amble_status amble2_character_get_state(const amble_world *world, amble_character_id character,
                                        amble2_state *state) {
    REQUIRE_PLANAR(world);
    REQUIRE_GIVEN(state);
    amble_state embedded;
    TRY(amble_character_get_state(world, character, &embedded));
    memcpy(state, &embedded, sizeof embedded);
    return AMBLE_OK;
}

/* Null stays null. */
static const amble_state *state_in_3d(const amble2_state *state, amble_state *room) {
    return state ? memcpy(room, state, sizeof *room) : NULL;
}

amble_status amble2_character_set_state(amble_world *world, amble_character_id character,
                                        const amble2_state *state) {
    REQUIRE_PLANAR(world);
    return amble_character_set_state(world, character, state_in_3d(state, &(amble_state){0}));
}

amble_status amble2_state_pack(const amble2_state *state, const amble2_state *base, void *buffer,
                               size_t capacity, size_t *size) {
    return amble_state_pack(state_in_3d(state, &(amble_state){0}),
                            state_in_3d(base, &(amble_state){0}), buffer, capacity, size);
}

amble_status amble2_state_unpack(const void *data, size_t size, const amble2_state *base,
                                 amble2_state *state) {
    REQUIRE_GIVEN(state);
    amble_state embedded;
    TRY(amble_state_unpack(data, size, state_in_3d(base, &embedded), &embedded));
    memcpy(state, &embedded, sizeof embedded);
    return AMBLE_OK;
}

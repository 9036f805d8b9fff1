/* Drawing a 2D character between ticks. */
#include "planar/twins.h"

amble_status amble2_character_interpolate(const amble_world *world, amble_character_id character,
                                          double fraction, amble2_appearance *appearance) {
    REQUIRE_PLANAR(world);
    REQUIRE_GIVEN(appearance);
    amble_appearance whole;
    TRY(amble_character_interpolate(world, character, fraction, &whole));
    flatten_appearance(&whole, appearance);
    return AMBLE_OK;
}

amble2_correction amble2_correction_defaults(void) {
    amble_correction whole = amble_correction_defaults();
    amble2_correction flat = {.size = sizeof flat};
    flatten_correction(&whole, &flat);
    return flat;
}

amble_status amble2_correction_add(amble2_correction *correction, amble2_vec before,
                                   amble2_vec after) {
    REQUIRE_DEF(correction, amble2_correction_defaults);
    amble_correction whole = amble_correction_defaults();
    embed_correction(correction, &whole);
    TRY(amble_correction_add(&whole, embed(before), embed(after)));
    flatten_correction(&whole, correction);
    return AMBLE_OK;
}

amble_status amble2_correction_advance(amble2_correction *correction, double dt) {
    REQUIRE_DEF(correction, amble2_correction_defaults);
    amble_correction whole = amble_correction_defaults();
    embed_correction(correction, &whole);
    TRY(amble_correction_advance(&whole, dt));
    flatten_correction(&whole, correction);
    return AMBLE_OK;
}

amble_status amble2_camera_arm_update(const amble_world *world, amble_camera_arm *arm,
                                      amble2_vec pivot, amble2_vec offset, double dt,
                                      const amble_filter *filter, amble2_vec *camera) {
    REQUIRE_PLANAR(world);
    REQUIRE_GIVEN(camera);
    Vec3 whole;
    TRY(amble_camera_arm_update(world, arm, embed(pivot), embed(offset), dt, filter, &whole));
    *camera = flatten(whole);
    return AMBLE_OK;
}

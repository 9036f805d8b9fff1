/* The volumes that queries take. */
#include "query/query.h"

amble_volume amble_volume_point(amble_vec3 point) {
    return (amble_volume){.kind = AMBLE_VOLUME_POINT, .pose = amble_pose_at(point)};
}

amble_volume amble_volume_sphere(amble_vec3 centre, double radius) {
    return (amble_volume){
        .kind = AMBLE_VOLUME_SPHERE, .pose = amble_pose_at(centre), .radius = radius};
}

amble_volume amble_volume_capsule(amble_vec3 centre, amble_vec3 axis, double radius,
                                  double height) {
    /* A rotation of zero is refused by every query, as a bad axis should be. */
    amble_quat rotation =
        v_is_finite(axis) ? amble_quat_between(vec3(0, 1, 0), axis) : (amble_quat){0, 0, 0, 0};
    return (amble_volume){.kind = AMBLE_VOLUME_CAPSULE,
                          .pose = {centre, rotation},
                          .radius = radius,
                          .height = height};
}

amble_volume amble_volume_box(amble_pose pose, amble_vec3 half) {
    return (amble_volume){.kind = AMBLE_VOLUME_BOX, .pose = pose, .half = half};
}

/* Tilts +Y to up, then turns about up until +X is at the side. */
static amble_quat rotation_of_axes(const Mat3 *axes) {
    amble_quat tilt = amble_quat_between(vec3(0, 1, 0), axes->y);
    Vec3 side = amble_rotate(tilt, vec3(1, 0, 0));
    double turn = amble_atan2(v_dot(v_cross(side, axes->x), axes->y), v_dot(side, axes->x));
    return amble_quat_multiply(amble_quat_from_axis_angle(axes->y, turn), tilt);
}

amble_status amble_character_volume(const amble_world *world, amble_character_id character,
                                    amble_volume *volume) {
    Character *found;
    TRY(am_character_lookup(world, character, &found));
    REQUIRE_GIVEN(volume);
    const Stance *stance = character_stance(found);
    amble_pose pose = {v_along(found->state.position, found->axes.y, stance->middle),
                       rotation_of_axes(&found->axes)};
    *volume = amble_volume_box(pose, stance->half);
    if (core_is_box(stance->half)) return AMBLE_OK;
    *volume = (amble_volume){.kind = AMBLE_VOLUME_CAPSULE,
                             .pose = pose,
                             .radius = found->body.rounding,
                             .height = 2 * stance->middle};
    return AMBLE_OK;
}

/* Arithmetic on an upright capsule. */
#include <amble/capsule.h>

#include "math/vec.h"

/* Two-capsule stepping leaves the walk shape's half segment at least half this share of the radius.
 */
#define STEP_MARGIN_OF_RADIUS (1.0 / 32)

static Vec3 capsule_up(amble_capsule capsule) {
    return v_is_direction(capsule.up) ? v_direction(capsule.up) : vec3(0, 1, 0);
}

double amble_capsule_half_segment(amble_capsule capsule) {
    return max_of(capsule.height / 2 - capsule.radius, 0);
}

void amble_capsule_segment(amble_capsule capsule, amble_vec3 centre, amble_vec3 *foot,
                           amble_vec3 *head) {
    Vec3 to_head = v_scale(capsule_up(capsule), amble_capsule_half_segment(capsule));
    if (foot) *foot = v_sub(centre, to_head);
    if (head) *head = v_add(centre, to_head);
}

amble_vec3 amble_capsule_half_extents(amble_capsule capsule) {
    return v_along(v_all(capsule.radius), v_abs(capsule_up(capsule)),
                   amble_capsule_half_segment(capsule));
}

double amble_capsule_extent(amble_capsule capsule, amble_vec3 direction) {
    return capsule.radius +
           amble_capsule_half_segment(capsule) * fabs(v_dot(capsule_up(capsule), direction));
}

double amble_capsule_step(amble_capsule capsule, double step_height) {
    double room = amble_capsule_half_segment(capsule) - capsule.radius * STEP_MARGIN_OF_RADIUS;
    return max_of(min_of(step_height, room), 0);
}

amble_capsule amble_capsule_walk_shape(amble_capsule capsule, double step_height,
                                       amble_vec3 *offset) {
    double step = amble_capsule_step(capsule, step_height);
    if (offset) *offset = v_scale(capsule_up(capsule), step / 2);
    capsule.height -= step;
    return capsule;
}

static Vec3 feet_to_centre(amble_capsule capsule) {
    return v_scale(capsule_up(capsule), max_of(capsule.height / 2, capsule.radius));
}

amble_vec3 amble_capsule_centre(amble_capsule capsule, amble_vec3 feet) {
    return v_add(feet, feet_to_centre(capsule));
}

amble_vec3 amble_capsule_feet(amble_capsule capsule, amble_vec3 centre) {
    return v_sub(centre, feet_to_centre(capsule));
}

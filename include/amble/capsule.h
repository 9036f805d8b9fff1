/* Arithmetic on an upright capsule, for any up. */
#ifndef AMBLE_CAPSULE_H
#define AMBLE_CAPSULE_H

#include "math.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A capsule. `up` may have any length; zero counts as +Y. One lower than its diameter is a
 * sphere. */
typedef struct amble_capsule {
    amble_vec3 up;
    double radius;
    double height; /* caps included */
} amble_capsule;

/* Half the distance between the centres of its caps. */
AMBLE_API double amble_capsule_half_segment(amble_capsule capsule);

/* The centres of its lower and upper caps. */
AMBLE_API void amble_capsule_segment(amble_capsule capsule, amble_vec3 centre, amble_vec3 *foot,
                                     amble_vec3 *head);

/* The half extents of the box along the world's axes that encloses it. */
AMBLE_API amble_vec3 amble_capsule_half_extents(amble_capsule capsule);

/* How far it reaches from its centre along a unit direction. */
AMBLE_API double amble_capsule_extent(amble_capsule capsule, amble_vec3 direction);

/* The step that two-capsule stepping takes, which is
 * min(step_height, max(0, half segment - radius / 32)). */
AMBLE_API double amble_capsule_step(amble_capsule capsule, double step_height);

/* The shape that two-capsule stepping walks with: the same head, and a foot raised by the clamped
 * step. `offset`, which may be null, is set to its centre relative to the capsule's. */
AMBLE_API amble_capsule amble_capsule_walk_shape(amble_capsule capsule, double step_height,
                                                 amble_vec3 *offset);

/* Its centre, given its feet. */
AMBLE_API amble_vec3 amble_capsule_centre(amble_capsule capsule, amble_vec3 feet);

/* Its feet, given its centre. */
AMBLE_API amble_vec3 amble_capsule_feet(amble_capsule capsule, amble_vec3 centre);

#ifdef __cplusplus
}
#endif
#endif

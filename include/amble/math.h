/* Vectors, rotations and trigonometry that give the same bits on every machine, which the C
 * library's sin, cos and atan2 do not. Use these wherever a result feeds a simulation. */
#ifndef AMBLE_MATH_H
#define AMBLE_MATH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Half a turn, in radians. */
#define AMBLE_PI 3.14159265358979323846

/* A point or a direction. */
typedef struct amble_vec3 {
    double x, y, z;
} amble_vec3;

/* A rotation; {0, 0, 0, 1} is none. The library normalises those that it is given. */
typedef struct amble_quat {
    double x, y, z, w;
} amble_quat;

/* A rotation, then a translation. */
typedef struct amble_pose {
    amble_vec3 position;
    amble_quat rotation;
} amble_pose;

/* A box along the axes. */
typedef struct amble_aabb {
    amble_vec3 min, max;
} amble_aabb;

/* Sine, to about an ulp for angles up to a million radians. NaN unless the angle is finite. */
AMBLE_API double amble_sin(double radians);

/* Cosine, likewise. */
AMBLE_API double amble_cos(double radians);

/* The angle of (x, y) from +X, in [-pi, pi]; 0 at the origin. */
AMBLE_API double amble_atan2(double y, double x);

/* e to the power of x. */
AMBLE_API double amble_exp(double x);

/* The right-handed turn about an axis of any length; no rotation if the axis is zero. */
AMBLE_API amble_quat amble_quat_from_axis_angle(amble_vec3 axis, double radians);

/* The shortest turn that takes one direction to another; no rotation if either is zero. */
AMBLE_API amble_quat amble_quat_between(amble_vec3 from, amble_vec3 to);

/* The rotation `first`, followed by `second`. */
AMBLE_API amble_quat amble_quat_multiply(amble_quat second, amble_quat first);

/* The opposite of a unit rotation. */
AMBLE_API amble_quat amble_quat_inverse(amble_quat rotation);

/* A rotation after turning for dt at `spin`: radians a second about each world axis. */
AMBLE_API amble_quat amble_quat_integrate(amble_quat rotation, amble_vec3 spin, double dt);

/* A vector turned by a unit rotation. */
AMBLE_API amble_vec3 amble_rotate(amble_quat rotation, amble_vec3 vector);

/* The pose at a position, with no rotation. */
AMBLE_API amble_pose amble_pose_at(amble_vec3 position);

/* Takes a point from a pose's frame to the world. */
AMBLE_API amble_vec3 amble_pose_to_world(amble_pose pose, amble_vec3 point);

/* Takes a point from the world to a pose's frame. */
AMBLE_API amble_vec3 amble_pose_to_local(amble_pose pose, amble_vec3 point);

#ifdef __cplusplus
}
#endif
#endif

/* Brute-force geometry that shares no kernel with the library: every shape is cut into simple
 * parts, and a body is tested against each. */
#ifndef TESTS_SOAK_REFERENCE_H
#define TESTS_SOAK_REFERENCE_H

#include "base/list.h"
#include "document.h"

typedef enum PartKind {
    PART_BOX, /* with rounding, also a sphere or a capsule */
    PART_POINTS,
    PART_CYLINDER,
    PART_CONE,
    PART_ELLIPSOID,
    PART_RING, /* a circle of radius size.x; the only part that is not convex */
    PART_PLANE
} PartKind;

/* In its prop's frame, or for a body in the world's. */
typedef struct Part {
    Aabb bounds;
    PartKind kind;
    int count;
    Vec3 *points;
    Vec3 centre, size;
    Mat3 axes;
    double rounding;
} Part;

/* A collider. */
typedef struct Prop {
    uint64_t key;
    amble_role role; /* a one-way prop's solid side is its own +Y */
    bool driven;     /* it has a motion */
    bool still;      /* it has no motion, mass or surface velocity */
    bool is_sampled; /* a distance field, whose part lies just inside its surface */
    double barrier;  /* above 0: its plane y = 0 is closed this far from its origin */
    LIST(Part) parts;
    Aabb bounds; /* of the parts */
} Prop;

/* Fills in a prop's parts and bounds. False for a form of shape that the soak does not make. */
bool cut_into_parts(Prop *prop, const json_t *collider);
void free_parts(Prop *prop);

Mat3 axes_of(amble_quat rotation);
Aabb bounds_of(const Part *part);

/* A character's shape. It is always a box with some rounding. */
Part body_of(const amble_character_def *def, Vec3 feet, double height);

/* Whether a body is nearer than `margin` to a part in the same frame. A margin below 0 asks for
 * overlap, and must be smaller than the body's rounding. */
bool is_near_part(const Part *body, const Part *part, double margin);

/* Likewise for a body of the world and a prop at a position and with axes. */
bool is_near_prop(const Part *body, const Prop *prop, Vec3 position, const Mat3 *axes,
                  double margin);

#endif

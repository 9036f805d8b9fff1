/* Convex solids and a slow reference for them, which shares no kernel with the library. */
#ifndef TESTS_SUPPORT_SOLID_H
#define TESTS_SUPPORT_SOLID_H

#include "support/check.h"

typedef enum SolidKind {
    SOLID_SPHERE,
    SOLID_CAPSULE,
    SOLID_BOX,
    SOLID_CYLINDER,
    SOLID_CONE,
    SOLID_ELLIPSOID,
    SOLID_HULL,
    SOLID_FLAT_HULL,
    SOLID_LINE_HULL,
    SOLID_TRIANGLE,
    SOLID_KINDS
} SolidKind;

enum { SOLID_POINTS = 9 };

typedef struct Solid {
    SolidKind kind;
    amble_pose pose;
    Vec3 size;       /* half extents without the rounding, or the scale of the points */
    double rounding; /* of a sphere or capsule */
    uint32_t count;
    Vec3 points[SOLID_POINTS];
} Solid;

/* About `unit` in size, near the origin. A third are square to the axes or within a hair of it. */
Solid random_solid(uint64_t *seed, SolidKind kind, double unit);

/* A box about a point, grown by a radius. It is square to the axes. */
Solid upright_solid(Vec3 half, Vec3 centre, double radius);

/* The largest dot product of a point of it with a unit direction. */
double solid_extent(const Solid *solid, Vec3 direction);

/* Above 0 outside it, by about the distance or less. */
double solid_excess(const Solid *solid, Vec3 point);

/* How far a plane with a unit normal, which points at the body, parts it from the solid. */
double solid_parting(const Solid *solid, const Solid *body, Vec3 normal);

/* The largest parting that a search over all directions finds: at most the signed distance. */
double solid_best_parting(const Solid *solid, const Solid *body);

#endif

/* A ray against one piece. It has no reach to keep it off the surface, so it is met exactly. */
#ifndef AM_GEOMETRY_RAY_H
#define AM_GEOMETRY_RAY_H

#include "geometry/piece.h"

typedef struct Ray {
    Vec3 from, delta;
    Vec3 across[2]; /* unit, at right angles to it and to each other */
    double length;
    double noise; /* the rounding of coordinates at its start */
} Ray;

typedef enum RayOutcome {
    RAY_MISSES,
    RAY_ENTERS,
    RAY_STARTS_INSIDE,
    RAY_GRAZES /* it runs along the surface of a shape, which may be a seam between two */
} RayOutcome;

/* The rounding of a placed corner, as a share of its coordinates, with room to spare. */
#define RAY_NOISE 1e-13

/* `delta` is not zero. `magnitude` is about the largest coordinate of its start, in the world. */
Ray am_ray(Vec3 from, Vec3 delta, double magnitude);

/* Nearer than this to a surface, at a time along the ray, is touching it. */
static inline double ray_tolerance(const Ray *ray, double time) {
    return ray->noise + RAY_NOISE * ray->length * time;
}

/* Sets `hit` unless it misses, as it does if it would meet the piece after `limit`. */
RayOutcome am_piece_ray(const Piece *piece, const Ray *ray, double limit, Hit *hit);

#endif

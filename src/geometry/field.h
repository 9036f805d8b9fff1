/* Filled shapes that need not be convex, known by a signed distance. */
#ifndef AM_GEOMETRY_FIELD_H
#define AM_GEOMETRY_FIELD_H

#include "geometry/gap.h"

typedef struct FieldSource FieldSource;

typedef struct Field {
    const FieldSource *source;
    Vec3 origin;
    Mat3 axes;
    double scale;
} Field;

/* These are am_piece_gap, am_piece_extent and am_piece_sweep for a field. */
Gap am_field_gap(const Field *field, Vec3 half, Vec3 centre);
double am_field_extent(const Field *field, Vec3 direction);
bool am_field_sweep(const Field *field, const Sweep *sweep, Hit *hit);

/* A quick test. True only if the core is at least `distance` away. */
bool am_field_is_clear(const Field *field, Vec3 half, Vec3 centre, double distance);

/* Whether the core is nearer than `distance`. If so, `gap` is that of a point of it that is, which
 * need not be the nearest. */
bool am_field_reaches(const Field *field, Vec3 half, Vec3 centre, double distance, Gap *gap);

#endif

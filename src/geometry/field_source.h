/* The signed distances behind a field, in its own frame. */
#ifndef AM_GEOMETRY_FIELD_SOURCE_H
#define AM_GEOMETRY_FIELD_SOURCE_H

#include "geometry/field.h"

/* Numbers kept in the type that they came in. One of the pointers is null. */
typedef struct Samples {
    float *floats;
    double *doubles;
} Samples;

static inline double sample_at(const Samples *samples, size_t index) {
    return samples->floats ? (double)samples->floats[index] : samples->doubles[index];
}

typedef enum FieldKind { FIELD_TORUS, FIELD_GRID, FIELD_CALLBACK } FieldKind;

struct FieldSource {
    FieldKind kind;
    Aabb bounds;      /* the shape ends within them */
    double steepness; /* the most that the value changes over a unit of length */
    double major, minor;
    Samples samples;
    uint32_t counts[3];
    double cell, per_cell;
    double (*distance)(void *context, Vec3 point);
    void *context;
};

/* A field's value at a point. The gradient is only roughly a unit vector, and may be zero. */
typedef struct FieldSample {
    Vec3 point;
    double value;
    Vec3 gradient;
} FieldSample;

double am_field_value(const FieldSource *source, Vec3 point);

/* This and the rest are in the body's frame. */
double am_field_value_at(const Field *field, Vec3 point);
FieldSample am_field_sample(const Field *field, Vec3 point);

/* The distance over which a gradient there is averaged; 0 where it is exact. */
double am_field_blur(const Field *field, Vec3 point, double value);

/* The least value over a core, and its gradient as the core moves. It may stop at any value below
 * `enough`. */
FieldSample am_field_least(const Field *field, Vec3 half, Vec3 centre, double enough);
FieldSample am_torus_least(const Field *torus, Vec3 half, Vec3 centre);

/* The ball that a thin sweep rolls along a surface. All but the first two start as zero. */
typedef struct Skim {
    double slack; /* a bump that stands less than about this far above the path may be passed */
    double least; /* the shortest step */
    Vec3 out;     /* the direction from the path to the ball's centre, */
    double lift;  /* how far that is, */
    double rate;  /* and how fast the value rises that way */
} Skim;

/* How far a sweep may go on from `centre`, where its least value is `here`. */
double am_field_skim(const Field *field, const Sweep *sweep, Vec3 centre, const FieldSample *here,
                     Skim *skim);

/* The length below which differences in value are rounding. */
double am_field_noise(const Field *field, Vec3 half, Vec3 centre);

static inline Gap gap_of_sample(const FieldSample *sample) {
    Vec3 normal = v_is_zero(sample->gradient) ? vec3(-1, 0, 0) : v_direction(sample->gradient);
    return (Gap){sample->value, normal, v_along(sample->point, normal, -sample->value),
                 FEATURE_CURVE};
}

#endif

/* Slow, plain geometry on one two-sided triangle. */
#ifndef BENCH_TRIANGLE_H
#define BENCH_TRIANGLE_H

#include "vector.h"

typedef struct Triangle {
    Vec corners[3];
    Vec normal; /* unit, or zero if it has no area */
    double area;
} Triangle;

Triangle triangle_make(Vec first, Vec second, Vec third);
Vec triangle_nearest(const Triangle *triangle, Vec point);

/* The share of the way at which a segment passes through it, or a negative number. */
double triangle_crossing(const Triangle *triangle, Vec from, Vec to);
double triangle_segment_distance(const Triangle *triangle, Vec from, Vec to);

#endif

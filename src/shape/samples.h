/* A shape's own copy of a user's floats or doubles. */
#ifndef AM_SHAPE_SAMPLES_H
#define AM_SHAPE_SAMPLES_H

#include <string.h>

#include "geometry/field_source.h"
#include "shape/shape.h"

/* With a smaller cell, the square of a slope could overflow. */
#define REQUIRE_CELL(cell, field)                                                                  \
    REQUIRE((cell) >= 1e-100, field, "must be above 0 (at least 1e-100)")

/* Takes the count as a double, since a product of sizes may not fit an integer. */
static inline amble_status samples_check(amble_number_type type, double count) {
    REQUIRE(type == AMBLE_FLOAT || type == AMBLE_DOUBLE, "type",
            "must be AMBLE_FLOAT or AMBLE_DOUBLE");
    REQUIRE_WITHIN_LIMIT(count <= AMBLE_MAX_SAMPLES, "samples", "must number at most a billion");
    return AMBLE_OK;
}

static inline bool samples_copy(Samples *samples, const amble_allocator *allocator,
                                const void *values, amble_number_type type, size_t count) {
    size_t size = type == AMBLE_FLOAT ? sizeof(float) : sizeof(double);
    void *copy = am_allocate(allocator, count, size);
    if (!copy) return false;
    memcpy(copy, values, count * size);
    *samples = type == AMBLE_FLOAT ? (Samples){.floats = copy} : (Samples){.doubles = copy};
    return true;
}

static inline void samples_release(Samples *samples, const amble_allocator *allocator,
                                   size_t count) {
    am_release(allocator, samples->floats, count, sizeof(float));
    am_release(allocator, samples->doubles, count, sizeof(double));
}

#endif

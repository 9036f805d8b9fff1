/* Hiding a jump in position, at an even pace. */
#include <amble/smooth.h>

#include "base/error.h"
#include "math/vec.h"

amble_correction amble_correction_defaults(void) {
    return (amble_correction){.size = sizeof(amble_correction), .time = 0.1, .snap_distance = 4};
}

static amble_status check_correction(const amble_correction *correction) {
    REQUIRE_DEF(correction, amble_correction_defaults);
    REQUIRE_NOT_NEGATIVE(correction->time, "time");
    REQUIRE(correction->snap_distance >= 0, "snap_distance", "must not be negative");
    REQUIRE_VECTOR(correction->offset, "offset");
    REQUIRE_NOT_NEGATIVE(correction->time_left, "time_left");
    return AMBLE_OK;
}

amble_status amble_correction_add(amble_correction *correction, amble_vec3 before,
                                  amble_vec3 after) {
    TRY(check_correction(correction));
    REQUIRE_VECTOR(before, "before");
    REQUIRE_VECTOR(after, "after");
    /* Most rollbacks change nothing, and must not put off the end of the last one that did. */
    if (v_equal(before, after)) return AMBLE_OK;
    Vec3 offset = v_add(correction->offset, v_sub(before, after));
    bool hides =
        correction->time > 0 && v_in_range(offset) && v_length(offset) <= correction->snap_distance;
    correction->offset = hides ? offset : v_all(0);
    correction->time_left = hides ? correction->time : 0;
    return AMBLE_OK;
}

amble_status amble_correction_advance(amble_correction *correction, double dt) {
    TRY(check_correction(correction));
    REQUIRE_NOT_NEGATIVE(dt, "dt");
    double left = max_of(correction->time_left - dt, 0);
    correction->offset =
        left > 0 ? v_scale(correction->offset, left / correction->time_left) : v_all(0);
    correction->time_left = left;
    return AMBLE_OK;
}

/* How the library fails: each check names its own cause, as a constant. */
#ifndef AM_BASE_ERROR_H
#define AM_BASE_ERROR_H

#include <amble/base.h>

#include "hints.h"

#define FAIL(error_code, field_name, text)                                                         \
    do {                                                                                           \
        static const amble_error failure_ = {error_code, field_name, text};                        \
        return &failure_;                                                                          \
    } while (0)

/* The message is the field's name followed by the rule: REQUIRE(ok, "radius", "must be above 0").
 */
#define REQUIRE(condition, field_name, rule)                                                       \
    do {                                                                                           \
        if (RARELY(!(condition))) FAIL(AMBLE_ERROR_INVALID, field_name, field_name " " rule);      \
    } while (0)

#define REQUIRE_WITHIN_LIMIT(condition, field_name, rule)                                          \
    do {                                                                                           \
        if (RARELY(!(condition))) FAIL(AMBLE_ERROR_LIMIT, field_name, field_name " " rule);        \
    } while (0)

#define REQUIRE_GIVEN(pointer) REQUIRE(pointer, #pointer, "must not be null")

#define REQUIRE_DEF(def, defaults)                                                                 \
    do {                                                                                           \
        REQUIRE_GIVEN(def);                                                                        \
        REQUIRE((def)->size == sizeof *(def), #def, "must come from " #defaults "()");             \
    } while (0)

/* The checks below need math/vec.h. */
#define REQUIRE_VECTOR(vector, field_name)                                                         \
    REQUIRE(v_in_range(vector), field_name, "must be finite, and at most 1e9 in size")

#define REQUIRE_DIRECTION(vector, field_name)                                                      \
    REQUIRE(v_is_direction(vector), field_name, "must be finite, and not zero")

#define REQUIRE_BOX(box)                                                                           \
    REQUIRE(!aabb_is_empty(box), #box, "must have no NaN, and its min must not exceed its max")

#define REQUIRE_POSITIVE(value, field_name)                                                        \
    REQUIRE((value) > 0 && (value) <= AMBLE_MAX_COORDINATE, field_name,                            \
            "must be above 0, and at most 1e9")

#define REQUIRE_NOT_NEGATIVE(value, field_name)                                                    \
    REQUIRE((value) >= 0 && (value) <= AMBLE_MAX_COORDINATE, field_name,                           \
            "must be a number from 0 to 1e9")

#define TRY(call)                                                                                  \
    do {                                                                                           \
        amble_status tried_ = (call);                                                              \
        if (RARELY(tried_)) return tried_;                                                         \
    } while (0)

amble_status am_no_memory(void);

#endif

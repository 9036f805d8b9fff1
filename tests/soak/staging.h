/* Made-up worlds, for the tests of the soak itself. */
#ifndef AM_SOAK_STAGING_H
#define AM_SOAK_STAGING_H

#include <stdlib.h>
#include <string.h>

#include "judge.h"
#include "support/rig.h"

#define PLANE "{'shape': 'plane', 'normal': [0, 1, 0]}"

static Prop prop;

/* JSON, with single quotes for double ones. */
static inline json_t *parse(const char *text) {
    char *copy = strdup(text);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    json_t *json = json_loads(copy, 0, NULL);
    free(copy);
    assert_non_null(json);
    return json;
}

/* A stage with `prop` alone, at the origin. */
static inline Stage stage_with(const char *shape) {
    json_t *json = parse(shape);
    free_parts(&prop);
    assert_true(cut_into_parts(&prop, json));
    json_decref(json);
    prop.still = true;
    Whereabouts origin = {amble_pose_at(v_all(0)), mat_identity()};
    return (Stage){.props = &prop, .prop_count = 1, .dt = DT, .now = {origin}, .before = {origin}};
}

#endif

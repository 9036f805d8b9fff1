#include <string.h>

#include "scene/read.h"

/* The fields of amble_settings that need no special care. Choices are in the order of their enums.
 */
#define SETTINGS(NUMBER, FLAG, CHOICE)                                                             \
    CHOICE(shape, "capsule box")                                                                   \
    CHOICE(solver, "swept discrete")                                                               \
    CHOICE(stepping, "lift two_capsule")                                                           \
    CHOICE(slopes, "plan surface project")                                                         \
    CHOICE(when_stuck, "push_out hold ghost")                                                      \
    CHOICE(mode, "walk fly noclip")                                                                \
    FLAG(solid)                                                                                    \
    FLAG(ledge_guard)                                                                              \
    NUMBER(radius)                                                                                 \
    NUMBER(height)                                                                                 \
    NUMBER(skin)                                                                                   \
    NUMBER(step_height)                                                                            \
    NUMBER(snap_distance)                                                                          \
    NUMBER(ground_probe)                                                                           \
    NUMBER(mass)                                                                                   \
    NUMBER(gravity)                                                                                \
    NUMBER(walk_speed)                                                                             \
    NUMBER(accel_ground)                                                                           \
    NUMBER(accel_air)                                                                              \
    NUMBER(jump_speed)                                                                             \
    NUMBER(max_fall_speed)                                                                         \
    NUMBER(coyote_time)                                                                            \
    NUMBER(jump_buffer)                                                                            \
    NUMBER(climb_speed)                                                                            \
    NUMBER(fly_speed)                                                                              \
    NUMBER(fly_accel)                                                                              \
    NUMBER(buoyancy)                                                                               \
    NUMBER(water_drag)                                                                             \
    NUMBER(swim_speed)                                                                             \
    NUMBER(swim_accel)                                                                             \
    NUMBER(swim_enter)                                                                             \
    NUMBER(swim_exit)                                                                              \
    NUMBER(eye_height)                                                                             \
    NUMBER(eye_smoothing)                                                                          \
    NUMBER(crouch_height)                                                                          \
    NUMBER(crouch_speed)

#define KEY(field) #field " "
#define CHOICE_KEY(field, choices) KEY(field)
#define SETTING_KEYS                                                                               \
    SETTINGS(KEY, KEY, CHOICE_KEY) "max_slope_degrees max_slope_radians max_slides layer"
#define FILTER_KEYS "mask ignore material_roles"

const char *setting_keys(Node node) {
    return space_of(node)->dimensions == 2 ? SETTING_KEYS " " FILTER_KEYS " up"
                                           : SETTING_KEYS " " FILTER_KEYS " up side";
}

#define READ_NUMBER(field) settings->field = read_number(member(&object, #field), settings->field);
#define READ_FLAG(field) settings->field = read_bool(member(&object, #field), settings->field);
#define READ_CHOICE(field, choices)                                                                \
    settings->field = read_choice(member(&object, #field), choices, (int)settings->field);

bool read_settings(Node object, amble_settings *settings) {
    SETTINGS(READ_NUMBER, READ_FLAG, READ_CHOICE)
    settings->layer = read_bits(member(&object, "layer"), settings->layer);
    settings->max_slides =
        (uint32_t)read_whole(member(&object, "max_slides"), 0, UINT32_MAX, settings->max_slides);
    forbid_both(object, "max_slope_degrees", "max_slope_radians");
    settings->max_slope = read_number(member(&object, "max_slope_radians"), settings->max_slope);
    Node degrees = member(&object, "max_slope_degrees");
    if (degrees.json) settings->max_slope = read_number(degrees, 0) / 180 * AMBLE_PI;
    return has_any_key(object, SETTING_KEYS);
}

void check_settings(Node object, amble_status status) {
    if (status && strcmp(status->field, "max_slope") == 0) {
        Node degrees = member(&object, "max_slope_degrees");
        if (degrees.json) node_fail(degrees, "must be from 0 to 90");
        node_check(member(&object, "max_slope_radians"), status);
    }
    node_check(object, status);
}

static json_t *places_named(Node node) {
    const char *name = read_text(node, "");
    json_t *places = json_object_get(node.reader->named_colliders, name);
    if (!places) node_fail(node, "no collider is named \"%.60s\"", name);
    return places;
}

static void read_ignore(Node list, SceneFilter *filter) {
    Reader *reader = list.reader;
    size_t count = 0;
    for (size_t i = 0; i < read_count(list); i++) {
        count += json_array_size(places_named(item(&list, i)));
    }
    node_spend(list, &reader->ignored, (double)count, reader->limits->ignored, "ignored colliders");
    SceneCollider **ignore = node_keep(list, count, sizeof *ignore);
    if (!ignore) return;
    filter->ignore = ignore;
    filter->ignore_count = count;
    for (size_t i = 0; i < read_count(list); i++) {
        json_t *places = places_named(item(&list, i));
        for (size_t k = 0; k < json_array_size(places); k++, ignore++) {
            *ignore = &reader->scene->colliders[json_integer_value(json_array_get(places, k))];
            (*ignore)->is_ignored = true;
        }
    }
}

static void read_material_roles(Node list, SceneFilter *filter) {
    amble_material_role *roles = node_keep(list, read_count(list), sizeof *roles);
    filter->roles = roles;
    filter->role_count = read_count(list);
    for (size_t i = 0; roles && i < filter->role_count; i++) {
        Node entry = item(&list, i);
        is_object_of(entry, "material role", "");
        roles[i].material = read_material(required(&entry, "material"), 0);
        roles[i].role = read_role(required(&entry, "role"), AMBLE_ROLE_SOLID);
    }
}

bool read_filter(Node object, SceneFilter *filter) {
    filter->mask = read_bits(member(&object, "mask"), filter->mask);
    Node ignore = member(&object, "ignore");
    if (ignore.json) read_ignore(ignore, filter);
    Node roles = member(&object, "material_roles");
    if (roles.json) read_material_roles(roles, filter);
    return has_any_key(object, FILTER_KEYS);
}

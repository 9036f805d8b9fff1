#include <stdio.h>
#include <string.h>

#include "scene/read.h"

#define FILTER_KEYS "mask ignore material_roles"

enum { KEY_SIZE = 64 };

/* An angle has two keys, and every other setting has its own name. */
typedef struct AngleKeys {
    char degrees[KEY_SIZE], radians[KEY_SIZE];
} AngleKeys;

static AngleKeys angle_keys(const amble_setting_info *setting) {
    AngleKeys keys;
    snprintf(keys.degrees, KEY_SIZE, "%s_degrees", setting->name);
    snprintf(keys.radians, KEY_SIZE, "%s_radians", setting->name);
    return keys;
}

const char *setting_keys(Node node) {
    if (node.reader->setting_keys) return node.reader->setting_keys;
    size_t count = 0;
    while (amble_setting_at(count)) count++;
    char *keys = node_keep(node, count + 1, 2 * (size_t)KEY_SIZE), *end = keys;
    if (!keys) return "up";
    for (size_t i = 0; i < count; i++) {
        const amble_setting_info *setting = amble_setting_at(i);
        AngleKeys angle = angle_keys(setting);
        end += setting->unit == AMBLE_UNIT_ANGLE
                   ? sprintf(end, "%s %s ", angle.degrees, angle.radians)
                   : sprintf(end, "%s ", setting->name);
    }
    sprintf(end, FILTER_KEYS " up%s", space_of(node)->dimensions == 2 ? "" : " side");
    return node.reader->setting_keys = keys;
}

static bool read_angle(Node object, const amble_setting_info *setting, double *angle) {
    AngleKeys keys = angle_keys(setting);
    forbid_both(object, keys.degrees, keys.radians);
    Node degrees = member(&object, keys.degrees), radians = member(&object, keys.radians);
    *angle = degrees.json ? read_number(degrees, 0) / 180 * AMBLE_PI : read_number(radians, *angle);
    return degrees.json || radians.json;
}

/* The library checks the ranges of numbers, when it is given the settings. */
static bool read_setting(Node object, const amble_setting_info *setting, amble_settings *settings) {
    void *field = (char *)settings + setting->offset;
    if (setting->unit == AMBLE_UNIT_ANGLE) return read_angle(object, setting, field);
    Node node = member(&object, setting->name);
    if (!node.json) return false;
    switch (setting->type) {
    case AMBLE_SETTING_REAL: *(double *)field = read_number(node, 0); break;
    case AMBLE_SETTING_WHOLE:
        *(uint32_t *)field = (uint32_t)read_whole(node, 0, UINT32_MAX, 0);
        break;
    case AMBLE_SETTING_BITS: *(uint64_t *)field = read_bits(node, 0); break;
    case AMBLE_SETTING_FLAG: *(bool *)field = read_bool(node, false); break;
    case AMBLE_SETTING_CHOICE:
        node_check(object,
                   amble_settings_set(settings, setting, read_choice(node, setting->choices, 0)));
        break;
    }
    return true;
}

bool read_settings(Node object, amble_settings *settings) {
    bool has_any = false;
    for (size_t i = 0; amble_setting_at(i); i++)
        has_any |= read_setting(object, amble_setting_at(i), settings);
    return has_any;
}

void check_settings(Node object, amble_status status) {
    const amble_setting_info *setting = status ? amble_setting_find(status->field) : NULL;
    if (setting && setting->unit == AMBLE_UNIT_ANGLE) {
        AngleKeys keys = angle_keys(setting);
        Node degrees = member(&object, keys.degrees);
        if (degrees.json)
            node_fail(degrees, "must be from %.3g to %.3g", setting->min * 180 / AMBLE_PI,
                      setting->max * 180 / AMBLE_PI);
        node_check(member(&object, keys.radians), status);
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

#include "nodes/settings.h"

#include <ctype.h>
#include <stdio.h>

/* A CharacterBody has its own word on these. */
static const char *const FROM_THE_NODE[] = {"shape",     "radius", "height", "skin",
                                            "max_slope", "layer",  "solid"};

static Class settings;
static Property *properties;
static Constant *constants;
static char **texts;

static void get_setting(const Call *call) {
    const amble_setting_info *info = amble_setting_at(call->data);
    double value = amble_settings_get(&((Settings *)call->self)->values, info);
    if (info->type == AMBLE_SETTING_REAL) {
        RESULT(double, call) = value;
    } else if (info->type == AMBLE_SETTING_FLAG) {
        RESULT(bool, call) = value != 0;
    } else {
        RESULT(int64_t, call) = (int64_t)value;
    }
}

static void set_setting(const Call *call) {
    static Method emit_changed = METHOD("Resource", "emit_changed", 3218959716);
    Settings *self = call->self;
    const amble_setting_info *info = amble_setting_at(call->data);
    double value = info->type == AMBLE_SETTING_REAL   ? ARGUMENT(double, call, 0)
                   : info->type == AMBLE_SETTING_FLAG ? ARGUMENT(bool, call, 0)
                                                      : (double)ARGUMENT(int64_t, call, 0);
    if (value == amble_settings_get(&self->values, info)) return;
    if (!succeeded(NULL, amble_settings_set(&self->values, info, value))) return;
    self->edits++;
    TELL(&emit_changed, self->base.object);
}

/* One CharacterBody can stand on another. */
static amble_settings as_in_godot(amble_settings values) {
    values.standable = true;
    return values;
}

amble_settings settings_defaults(void) { return as_in_godot(amble_settings_defaults()); }

static void start(void *self) { ((Settings *)self)->values = settings_defaults(); }

static void make_preset(const Call *call) {
    Scope scope = {0};
    Settings *made = instance_new(&settings);
    from_object(&scope, made->base.object);
    made->values = as_in_godot(((amble_settings(*)(void))call->data)());
    return_reference(call, made->base.object);
    scope_close(&scope);
}

#define PRESET(name, function, help)                                                               \
    { name, "AmbleSettings", help, make_preset, (size_t)function, .is_static = true }

static const Function PRESETS[] = {
    PRESET("action", amble_settings_action,
           "Shaped and double jumps, a dash, wall jumps and a mantle."),
    PRESET("platformer", amble2_settings_platformer,
           "A shaped jump, a dash and wall jumps, with a tile as a metre."),
    PRESET("blocky", amble_settings_blocky, "For worlds of unit blocks."),
    {0}};

static char *new_text(size_t size) {
    arrput(texts, allocate(size));
    return arrlast(texts);
}

/* The choice "push_out" of `when_stuck` is the constant WHEN_STUCK_PUSH_OUT. */
static const char *add_choices(const amble_setting_info *info) {
    size_t list_size = strlen(info->choices) + 1;
    char *list = memcpy(new_text(list_size), info->choices, list_size);
    int64_t value = 0;
    for (char *choice = list; *choice; value++) {
        int letters = (int)strcspn(choice, " ");
        size_t size = strlen(info->name) + (size_t)letters + 2;
        char *name = new_text(size);
        snprintf(name, size, "%s_%.*s", info->name, letters, choice);
        for (char *c = name; *c; c++) *c = (char)toupper((unsigned char)*c);
        arrput(constants, ((Constant){name, value}));
        choice += letters;
        if (*choice) *choice++ = ',';
    }
    return list;
}

/* In whole steps, since the inspector counts its steps from the least value, and since a locale
 * may write a decimal point as a comma. */
static const char *range_of(const amble_setting_info *info) {
    enum { ROOM = 96 };
    bool is_real = info->type == AMBLE_SETTING_REAL, is_angle = info->unit == AMBLE_UNIT_ANGLE;
    double steps = (is_angle ? 180 / AMBLE_PI : 1) * (is_real ? 1000 : 1);
    const char *step = is_real ? "e-3" : "";
    char *text = new_text(ROOM);
    snprintf(text, ROOM, "%.0f%s,%.0f%s,1%s%s%s", ceil(info->min * steps), step,
             info->slider_max * steps, step, step,
             info->max > info->slider_max ? ",or_greater" : "",
             is_angle ? ",radians_as_degrees" : "");
    return text;
}

static Property property_for(const amble_setting_info *info, size_t index) {
    Property property = {info->name, "int", info->help, get_setting, set_setting, .data = index};
    if (info->type == AMBLE_SETTING_FLAG) {
        property.type = "bool";
    } else if (info->type == AMBLE_SETTING_CHOICE) {
        property.hint = HINT_ENUM;
        property.hint_text = add_choices(info);
    } else {
        if (info->type == AMBLE_SETTING_REAL) property.type = "float";
        property.hint = HINT_RANGE;
        property.hint_text = range_of(info);
    }
    return property;
}

static bool is_from_the_node(const char *name) {
    for (size_t i = 0; i < COUNT(FROM_THE_NODE); i++) {
        if (strcmp(name, FROM_THE_NODE[i]) == 0) return true;
    }
    return false;
}

const Class *settings_class(void) {
    if (properties) return &settings;
    const char *group = "";
    const amble_setting_info *info;
    for (size_t i = 0; (info = amble_setting_at(i)); i++) {
        if (is_from_the_node(info->name)) continue;
        Property property = property_for(info, i);
        if (strcmp(info->group, group) != 0) property.group = group = info->group;
        arrput(properties, property);
    }
    arrput(properties, (Property){0});
    arrput(constants, (Constant){0});
    settings = (Class){"AmbleSettings",
                       "Resource",
                       "How an [AmbleCharacter3D] or [AmbleCharacter2D] moves, in metres and "
                       "seconds. Characters may share one, and it may change on any tick.",
                       .size = sizeof(Settings),
                       .start = start,
                       .methods = {PRESETS},
                       .properties = properties,
                       .constants = constants};
    return &settings;
}

void settings_class_free(void) {
    FOR_EACH (text, texts) free(*text);
    arrfree(texts);
    arrfree(properties);
    arrfree(constants);
}

/* Presets, checks and comparisons. A game may change a setting on every tick, so these expand the
 * table into straight code. */
#include "settings/settings.h"

#include "base/error.h"
#include "base/field.h"

amble_settings amble_settings_defaults(void) {
    static const amble_settings defaults = {
        .size = sizeof(amble_settings),
#define SETTING(number, name, type, initial, ...) .name = (initial),
#include "settings/table.inc"
    };
    return defaults;
}

amble_settings amble_settings_blocky(void) {
    amble_settings settings = amble_settings_defaults();
    settings.shape = AMBLE_BODY_BOX;
    settings.radius = 0.4;
    settings.skin = 0.001;
    settings.step_height = 1.05;
    settings.when_stuck = AMBLE_STUCK_GHOST;
    return settings;
}

/* A held jump rises 1.8, and a tap 0.7; with a second jump and a mantle it gets onto 4.5. */
amble_settings amble_settings_action(void) {
    amble_settings settings = amble_settings_defaults();
    settings.accel_ground = 60;
    settings.accel_air = 24;
    settings.air_braking = 0.25;
    settings.gravity = 26;
    settings.jump_speed = 9.5;
    settings.jump_cut = 3;
    settings.fall_gravity = 1.5;
    settings.apex_gravity = 0.5;
    settings.apex_speed = 1.8;
    settings.jump_repeat = false;
    settings.air_jumps = 1;
    settings.dash_speed = 20;
    settings.wall_slide_speed = 2.5;
    settings.wall_jump_speed = 7;
    settings.wall_reach = 0.15;
    settings.mantle_height = 1;
    settings.mantle_speed = 5;
    settings.corner_nudge = 0.12;
    settings.eye_smoothing = 0.15;
    return settings;
}

amble_settings amble_settings_scaled(amble_settings settings, double factor) {
    for (size_t i = 0; amble_setting_at(i); i++) {
        const amble_setting_info *setting = amble_setting_at(i);
        if (setting->unit != AMBLE_UNIT_LENGTH) continue;
        double *length = (double *)((char *)&settings + setting->offset);
        /* The largest double means "at once" in any unit. */
        if (*length != DBL_MAX) *length *= factor;
    }
    return settings;
}

static bool is_between(double value, double least, double most) {
    return value >= least && value <= most;
}

// NOLINTNEXTLINE(readability-function-size): one check for each row
amble_status amble_settings_check(const amble_settings *settings) {
    REQUIRE_DEF(settings, amble_settings_defaults);
#define SETTING(number, name, type, initial, least, most, rule, ...)                               \
    REQUIRE(is_between((double)settings->name, least, most), #name, rule);
#include "settings/table.inc"
    return AMBLE_OK;
}

bool am_settings_identical(const amble_settings *a, const amble_settings *b) {
    if (a == b) return true;
    uint64_t differing = 0;
#define SETTING(number, name, ...) differing |= FIELD_BITS(a->name) ^ FIELD_BITS(b->name);
#include "settings/table.inc"
    return !differing;
}

bool am_settings_same_for_mover(const amble_settings *a, const amble_settings *b) {
    uint64_t differing = 0;
#define SETTING(number, name, ...)                                                                 \
    if (FOR_MOVER) differing |= FIELD_BITS(a->name) ^ FIELD_BITS(b->name);
#include "settings/table.inc"
    return !differing;
}

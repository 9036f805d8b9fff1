/* The default settings, and what makes settings valid. */
#include "base/error.h"
#include "mover/profile.h"

/* Smaller than this, a body's tolerances would be lost in the rounding of ordinary coordinates. */
static const double SMALLEST_RADIUS = 1e-6;

amble_settings amble_settings_defaults(void) {
    return (amble_settings){.size = sizeof(amble_settings),
                            .max_slides = 4,
                            .radius = 0.3,
                            .height = 1.8,
                            .skin = 0.01,
                            .max_slope = AMBLE_PI / 4,
                            .step_height = 0.3,
                            .snap_distance = 0.3,
                            .ground_probe = 0.02,
                            .mass = 80,
                            .layer = 1,
                            .gravity = 24,
                            .walk_speed = 6,
                            .accel_ground = 40,
                            .accel_air = 8,
                            .jump_speed = 9,
                            .max_fall_speed = 60,
                            .coyote_time = 0.12,
                            .jump_buffer = 0.12,
                            .climb_speed = 3,
                            .fly_speed = 12,
                            .fly_accel = DBL_MAX,
                            .buoyancy = 32,
                            .water_drag = 3,
                            .swim_speed = 4,
                            .swim_accel = 20,
                            .swim_enter = 0.6,
                            .swim_exit = 0.35,
                            .eye_height = 1.62,
                            .crouch_height = 1,
                            .crouch_speed = 3};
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

amble_settings amble_settings_scaled(amble_settings settings, double factor) {
    double *lengths[] = {&settings.radius,      &settings.height,        &settings.skin,
                         &settings.step_height, &settings.snap_distance, &settings.ground_probe,
                         &settings.gravity,     &settings.walk_speed,    &settings.accel_ground,
                         &settings.accel_air,   &settings.jump_speed,    &settings.max_fall_speed,
                         &settings.climb_speed, &settings.fly_speed,     &settings.fly_accel,
                         &settings.buoyancy,    &settings.swim_speed,    &settings.swim_accel,
                         &settings.eye_height,  &settings.crouch_height, &settings.crouch_speed};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        double scaled = *lengths[i] * factor;
        /* The largest double means "at once" in any unit. */
        if (*lengths[i] != DBL_MAX) *lengths[i] = scaled;
    }
    return settings;
}

#define REQUIRE_SETTING(name) REQUIRE_NOT_NEGATIVE(settings->name, #name)

/* For rates that a game sets as high as it can, to mean "at once" or "no limit". */
#define REQUIRE_RATE(name)                                                                         \
    REQUIRE(settings->name >= 0 && is_finite(settings->name), #name,                               \
            "must be finite, and not negative")

#define REQUIRE_CHOICE(name, last, type)                                                           \
    REQUIRE((unsigned)settings->name <= (last), #name, "must be one of " #type)

static amble_status check_mover_settings(const amble_settings *settings) {
    REQUIRE_CHOICE(shape, AMBLE_BODY_BOX, amble_body_shape);
    REQUIRE_CHOICE(solver, AMBLE_SOLVER_DISCRETE, amble_solver);
    REQUIRE_CHOICE(stepping, AMBLE_STEPPING_TWO_CAPSULE, amble_stepping);
    REQUIRE_CHOICE(slopes, AMBLE_SLOPES_PROJECT, amble_slopes);
    REQUIRE_CHOICE(when_stuck, AMBLE_STUCK_GHOST, amble_when_stuck);
    REQUIRE(settings->radius >= SMALLEST_RADIUS && settings->radius <= AMBLE_MAX_COORDINATE,
            "radius", "must be a number from 1e-6 to 1e9");
    REQUIRE_POSITIVE(settings->height, "height");
    REQUIRE(settings->max_slope >= 0 && settings->max_slope <= AMBLE_PI / 2 + 1e-6, "max_slope",
            "must be from 0 to a right angle (pi / 2 radians)");
    REQUIRE_SETTING(skin);
    REQUIRE_SETTING(step_height);
    REQUIRE_SETTING(snap_distance);
    REQUIRE_SETTING(ground_probe);
    REQUIRE_SETTING(mass);
    return AMBLE_OK;
}

static amble_status check_walker_settings(const amble_settings *settings) {
    REQUIRE_CHOICE(mode, AMBLE_MODE_NOCLIP, amble_mode);
    REQUIRE_SETTING(gravity);
    REQUIRE_SETTING(walk_speed);
    REQUIRE_RATE(accel_ground);
    REQUIRE_RATE(accel_air);
    REQUIRE_SETTING(jump_speed);
    REQUIRE_RATE(max_fall_speed);
    REQUIRE_SETTING(coyote_time);
    REQUIRE_SETTING(jump_buffer);
    REQUIRE_SETTING(climb_speed);
    REQUIRE_SETTING(fly_speed);
    REQUIRE_RATE(fly_accel);
    REQUIRE_SETTING(buoyancy);
    REQUIRE_SETTING(water_drag);
    REQUIRE_SETTING(swim_speed);
    REQUIRE_RATE(swim_accel);
    REQUIRE_SETTING(swim_enter);
    REQUIRE_SETTING(swim_exit);
    REQUIRE_SETTING(eye_height);
    REQUIRE_SETTING(eye_smoothing);
    REQUIRE_POSITIVE(settings->crouch_height, "crouch_height");
    REQUIRE_SETTING(crouch_speed);
    return AMBLE_OK;
}

amble_status am_settings_check(const amble_settings *settings) {
    REQUIRE_DEF(settings, amble_settings_defaults);
    TRY(check_mover_settings(settings));
    return check_walker_settings(settings);
}

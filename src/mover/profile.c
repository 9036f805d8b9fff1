#include "mover/profile.h"

#include <amble/capsule.h>
#include <string.h>

/* Tolerances are stated for a body of this radius, and follow it. */
static const double USUAL_RADIUS = 0.3;

/* Float32 level data tilts a face by up to this many radians. */
static const double SLOPE_SLACK = 1e-4;

/* Even with a limit of a right angle, an upright wall is not ground. */
static const double LEAST_WALKABLE_RISE = 1e-3;

/* A box with no skin has its edges rounded by this share of its size, so that contacts have
 * normals. */
static const double LEAST_ROUNDING = 1e-5;

static Stance make_stance(const amble_settings *settings, double solid, double height) {
    Stance stance = {.step = settings->step_height};
    if (settings->shape == AMBLE_BODY_BOX) {
        stance.middle = max_of(height / 2, solid);
        stance.half = v_sub(vec3(settings->radius, stance.middle, settings->radius), v_all(solid));
        return stance;
    }
    stance.middle = max_of(height / 2, settings->radius);
    stance.half = vec3(0, stance.middle - settings->radius, 0);
    if (settings->stepping == AMBLE_STEPPING_TWO_CAPSULE) {
        stance.step = amble_capsule_step((amble_capsule){{0, 1, 0}, settings->radius, height},
                                         settings->step_height);
    }
    return stance;
}

static void derive_profile(Profile *profile) {
    const amble_settings *settings = &profile->settings;
    bool box = settings->shape == AMBLE_BODY_BOX;
    profile->solid =
        box ? max_of(0, LEAST_ROUNDING * settings->radius - settings->skin) : settings->radius;
    profile->reach = profile->solid + settings->skin;
    profile->standing = make_stance(settings, profile->solid, settings->height);
    profile->crouching =
        make_stance(settings, profile->solid, min_of(settings->crouch_height, settings->height));

    double unit = settings->radius / USUAL_RADIUS;
    profile->tolerance =
        (Tolerances){.graze = 1e-7 * unit, .clear = 4e-7 * unit, .height = 1e-4 * unit};
    profile->give = settings->skin / 2;
    profile->walkable_rise =
        max_of(amble_cos(settings->max_slope + SLOPE_SLACK), LEAST_WALKABLE_RISE);
    profile->slope_sine = sqrt(1 - profile->walkable_rise * profile->walkable_rise);
}

Profile *am_profile_acquire(ProfileShelf *shelf, const amble_allocator *allocator,
                            const amble_settings *settings) {
    for (int i = 0; i < RECENT_PROFILES; i++) {
        Profile *recent = shelf->recent[i];
        /* Padding that differs only costs a profile of its own. */
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
        if (!recent || memcmp(&recent->settings, settings, sizeof *settings) != 0) continue;
        recent->references++;
        return recent;
    }
    Profile *profile = am_allocate(allocator, 1, sizeof *profile);
    if (!profile) return NULL;
    memcpy(&profile->settings, settings, sizeof *settings);
    derive_profile(profile);
    profile->references = 2;
    am_profile_release(shelf->recent[shelf->next], allocator);
    shelf->recent[shelf->next] = profile;
    shelf->next = (shelf->next + 1) % RECENT_PROFILES;
    return profile;
}

void am_profile_release(Profile *profile, const amble_allocator *allocator) {
    if (profile && --profile->references == 0) am_release(allocator, profile, 1, sizeof *profile);
}

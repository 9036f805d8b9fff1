/* Settings, with what follows from them. Characters that have the same settings share one profile.
 */
#ifndef AM_MOVER_PROFILE_H
#define AM_MOVER_PROFILE_H

#include <amble/character.h>

#include "base/memory.h"
#include "math/vec.h"
#include "settings/settings.h"

/* The body at one height, as the kernels see it (geometry/piece.h). */
typedef struct Stance {
    Vec3 half;     /* of the core */
    double middle; /* the height of the centre above the feet */
    double step;   /* the step height, as the stepping method clamps it */
} Stance;

/* Every length that the mover treats as small. All follow the body's radius; the figures are for
 * the default body. */
typedef struct Tolerances {
    double graze;  /* 1e-7: far above rounding a million radii out, far below what anyone can see */
    double clear;  /* 4e-7: grazing and rounding never come this far, so recovery leaves them be */
    double height; /* 1e-4: what float32 level data may add to a ledge */
} Tolerances;

typedef struct Profile {
    Stance standing, crouching;
    double solid;         /* from the core to the shape's surface */
    double reach;         /* from the core to the outside of the skin */
    double give;          /* see Sweep */
    double walkable_rise; /* the least Y of a walkable normal: the cosine of the limit */
    double slope_sine;
    Tolerances tolerance;
    amble_settings settings;
    uint32_t references;
} Profile;

enum { RECENT_PROFILES = 8 };

/* The profiles last made, which new settings are compared with. Each entry holds a reference. */
typedef struct ProfileShelf {
    Profile *recent[RECENT_PROFILES];
    uint32_t next;
} ProfileShelf;

/* A reference to a profile for checked settings; null if there is no memory. */
Profile *am_profile_acquire(ProfileShelf *shelf, const amble_allocator *allocator,
                            const amble_settings *settings);
void am_profile_release(Profile *profile, const amble_allocator *allocator);

#endif

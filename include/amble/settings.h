/* How a character behaves, and a table that describes each setting, for editors and file readers.
 * "Horizontal" means at right angles to up. Defaults suit metres. */
#ifndef AMBLE_SETTINGS_H
#define AMBLE_SETTINGS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The shape of a character. */
typedef enum amble_body_shape {
    AMBLE_BODY_CAPSULE,
    AMBLE_BODY_BOX /* square from above, with half width `radius`; its sides follow `side` */
} amble_body_shape;

/* How a move finds what is in its way. */
typedef enum amble_solver {
    AMBLE_SOLVER_SWEPT,   /* sweeps the body, and slides along what it meets */
    AMBLE_SOLVER_DISCRETE /* goes to the target, then takes the shortest way clear */
} amble_solver;

/* How ledges are climbed. */
typedef enum amble_stepping {
    AMBLE_STEPPING_LIFT,       /* probes a ledge when blocked, and climbs it like a ramp */
    AMBLE_STEPPING_TWO_CAPSULE /* walks with a raised foot, then settles; a box always lifts */
} amble_stepping;

/* What a move keeps on walkable ground. */
typedef enum amble_slopes {
    AMBLE_SLOPES_PLAN,    /* its heading, and its horizontal length */
    AMBLE_SLOPES_SURFACE, /* its heading, and its length along the surface */
    AMBLE_SLOPES_PROJECT  /* all but its part along the normal; it creeps under gravity */
} amble_slopes;

/* What happens to a body that is inside something. */
typedef enum amble_when_stuck {
    AMBLE_STUCK_PUSH_OUT, /* it takes the shortest way out, from any depth */
    AMBLE_STUCK_HOLD,     /* shallow overlap is undone; otherwise it does not move at all */
    AMBLE_STUCK_GHOST     /* it moves freely through what it is in, until it is clear */
} amble_when_stuck;

/* How the walker moves. */
typedef enum amble_mode {
    AMBLE_MODE_WALK,  /* walks, jumps, swims and climbs */
    AMBLE_MODE_FLY,   /* follows the whole wish, with no gravity */
    AMBLE_MODE_NOCLIP /* flies through walls */
} amble_mode;

/* How a character behaves. Any of it may change between two ticks. Defaults are in brackets. */
typedef struct amble_settings {
    uint32_t size;

    /* The mover. */
    amble_body_shape shape;      /* [capsule] */
    amble_solver solver;         /* [swept] */
    amble_stepping stepping;     /* [lift] */
    amble_slopes slopes;         /* [plan] */
    amble_when_stuck when_stuck; /* [push out] */
    uint32_t max_slides;         /* [4] walls and ceilings that one move may meet; 0 counts as 1 */
    bool solid;                  /* [false] solid characters block each other */
    bool standable;              /* [false] its head is ground for them, and carries them */
    bool pushable;               /* [false] they can shove it, as a collider of its `mass` */
    bool ledge_guard;            /* [false] a grounded move keeps the axis over ground */
    double radius;               /* [0.3] */
    double height;               /* [1.8] in all; a capsule lower than its diameter is a sphere */
    double skin;                 /* [0.01] the gap kept outside the shape */
    double max_slope;            /* [pi / 4] radians; steeper ground is a wall */
    double step_height;          /* [0.3] the highest ledge that it climbs; 0 is off */
    double snap_distance;        /* [0.3] how far it follows the ground down; 0 is off */
    double ground_probe;         /* [0.02] ground this far below the skin is underfoot */
    double mass;                 /* [80] for pushing */
    uint64_t layer;              /* [1] what other characters' and queries' masks see */

    /* The walker. */
    amble_mode mode;       /* [walk] */
    double gravity;        /* [24] against up */
    double walk_speed;     /* [6] */
    double accel_ground;   /* [40] */
    double accel_air;      /* [8] */
    double jump_speed;     /* [9] */
    double max_fall_speed; /* [60] */
    double coyote_time;    /* [0.12] seconds after walking off an edge in which a jump works */
    double jump_buffer;    /* [0.12] seconds before landing in which a jump is remembered */
    double climb_speed;    /* [3] on ladders */
    double fly_speed;      /* [12] */
    double fly_accel;      /* [the largest double] */
    double buoyancy;       /* [32] the lift when fully under water */
    double water_drag;     /* [3] the decay of vertical speed, a second */
    double swim_speed;     /* [4] */
    double swim_accel;     /* [20] */
    double swim_enter;     /* [0.6] the share of the height under water at which it swims */
    double swim_exit;      /* [0.35] the share below which it stops */
    double eye_height;     /* [1.62] above the feet, standing; it is kept within the body */
    double eye_smoothing;  /* [0] seconds over which the eye catches up with a step; 0 is off */
    double crouch_height;  /* [1] */
    double crouch_speed;   /* [3] */

    /* The walker's further moves. Each is off, or neutral, by default. */
    double jump_cut;         /* [1] times gravity, rising from a jump of its own with `jump` up */
    double fall_gravity;     /* [1] times gravity, falling */
    double apex_gravity;     /* [1] times gravity, with `jump` down and slower than `apex_speed` */
    double apex_speed;       /* [0] */
    bool jump_repeat;        /* [true] a held `jump` jumps again on landing */
    uint32_t air_jumps;      /* [0] presses in the air that jump again */
    double ground_braking;   /* [1] times the acceleration, with no wish or above the top speed */
    double air_braking;      /* [1] */
    double sprint_speed;     /* [9] the top speed while `sprint` is down */
    double dash_speed;       /* [0] 0 is off */
    double dash_time;        /* [0.15] */
    double dash_cooldown;    /* [0.4] seconds from the end of a dash */
    uint32_t air_dashes;     /* [1] */
    double wall_slide_speed; /* [0] the fastest fall while it presses on a wall; 0 is off */
    double wall_jump_speed;  /* [0] away from the wall; 0 is off */
    double wall_reach;       /* [0.1] beyond the skin, for a wall jump */
    double wall_jump_lock;   /* [0.15] seconds without steering after one */
    double mantle_height;    /* [0] the highest ledge above the feet that it pulls itself onto */
    double mantle_speed;     /* [4] */
    double corner_nudge;     /* [0] how far it shifts to slip past a corner, or into a gap */
    double perch_radius;     /* [the largest double] how far the axis may stand past a drop */
    double turn_speed;       /* [4 pi] radians a second at which it turns to face the wish */
} amble_settings;

/* The C type of a setting. */
typedef enum amble_setting_type {
    AMBLE_SETTING_REAL,  /* double */
    AMBLE_SETTING_WHOLE, /* uint32_t */
    AMBLE_SETTING_BITS,  /* uint64_t */
    AMBLE_SETTING_FLAG,  /* bool */
    AMBLE_SETTING_CHOICE /* an enum that counts from 0 */
} amble_setting_type;

/* What a setting measures. */
typedef enum amble_setting_unit {
    AMBLE_UNIT_OTHER,
    AMBLE_UNIT_LENGTH, /* a length, a speed or an acceleration: amble_settings_scaled changes it */
    AMBLE_UNIT_ANGLE   /* radians, which people may prefer to see as degrees */
} amble_setting_unit;

/* One field of amble_settings. These are constants of the library. */
typedef struct amble_setting_info {
    const char *name;
    const char *group;   /* a heading; the settings of one group are neighbours */
    const char *help;    /* one line */
    const char *choices; /* their names in order, with a space between two; else "" */
    amble_setting_type type;
    amble_setting_unit unit;
    size_t offset; /* in amble_settings */
    double default_value;
    double min, max;   /* what is allowed, inclusive */
    double slider_max; /* the most that games usually want */
} amble_setting_info;

/* A 1.8 m capsule. */
AMBLE_API amble_settings amble_settings_defaults(void);

/* For block worlds with unit cells: a box of radius 0.4, skin 0.001, step 1.05 and `ghost`. */
AMBLE_API amble_settings amble_settings_blocky(void);

/* For a third-person action game: shaped and double jumps, a dash, wall jumps and a mantle. */
AMBLE_API amble_settings amble_settings_action(void);

/* The same settings in another unit of length: every length, speed and acceleration is multiplied
 * by `factor`. 100 turns metres into centimetres. */
AMBLE_API amble_settings amble_settings_scaled(amble_settings settings, double factor);

/* Names the first setting that a character would refuse. */
AMBLE_API amble_status amble_settings_check(const amble_settings *settings);

/* Describes one setting, counting from 0; null past the last. */
AMBLE_API const amble_setting_info *amble_setting_at(size_t index);

/* Describes the setting with a name, or gives null. */
AMBLE_API const amble_setting_info *amble_setting_find(const char *name);

/* Reads a setting of any type as a number; 0 if an argument is null. A double holds 53 bits, so
 * reach wider ones through `offset`. */
AMBLE_API double amble_settings_get(const amble_settings *settings,
                                    const amble_setting_info *setting);

/* Writes a setting of any type from a number, if that is one of its values. */
AMBLE_API amble_status amble_settings_set(amble_settings *settings,
                                          const amble_setting_info *setting, double value);

#ifdef __cplusplus
}
#endif
#endif

/* Every field of amble_settings. Defaults, checks, scaling, saves, scenes, editors and bindings all
 * follow from these rows. To use them, define
 *
 *   SETTING(number, name, type, initial, least, most, rule, unit, slider, choices, help)
 *
 * and include this file; it may read GROUP and FOR_MOVER too. Saves name a setting by its number,
 * and leave out one that is at its default, so neither of those ever changes. */

#define REAL(number, name, initial, range, unit, slider, help) \
    SETTING(number, name, AMBLE_SETTING_REAL, initial, RANGE_##range##_MIN, RANGE_##range##_MAX, \
            RANGE_##range##_RULE, AMBLE_UNIT_##unit, slider, "", help)
#define WHOLE(number, name, initial, slider, help) \
    SETTING(number, name, AMBLE_SETTING_WHOLE, initial, 0, UINT32_MAX, \
            "must be a whole number of 32 bits", AMBLE_UNIT_OTHER, slider, "", help)
#define BITS(number, name, initial, help) \
    SETTING(number, name, AMBLE_SETTING_BITS, initial, 0, (double)UINT64_MAX, \
            "must be a whole number of 64 bits", AMBLE_UNIT_OTHER, 255, "", help)
#define FLAG(number, name, initial, help) \
    SETTING(number, name, AMBLE_SETTING_FLAG, initial, 0, 1, \
            "must be true or false", AMBLE_UNIT_OTHER, 1, "", help)
#define CHOICE(number, name, initial, last, choices, help) \
    SETTING(number, name, AMBLE_SETTING_CHOICE, initial, 0, last, \
            "must be one of: " choices, AMBLE_UNIT_OTHER, last, choices, help)

/* The ranges are in settings/settings.h. */

#define FOR_MOVER true

#define GROUP "Body"
CHOICE(1, shape, AMBLE_BODY_CAPSULE, AMBLE_BODY_BOX, "capsule box", "The shape of the body.")
REAL(11, radius, 0.3, RADIUS, LENGTH, 1.5, "Half the width of the body.")
REAL(12, height, 1.8, POSITIVE, LENGTH, 4, "The height in all, standing.")
REAL(38, crouch_height, 1, POSITIVE, LENGTH, 4, "The height in all, crouching.")
REAL(13, skin, 0.01, AMOUNT, LENGTH, 0.1, "The gap that is kept outside the shape.")
REAL(18, mass, 80, AMOUNT, OTHER, 500, "Decides how far what it pushes gives way.")
FLAG(7, solid, false, "Solid characters block each other.")
FLAG(62, standable, false, "Its head is ground for other solid characters, and carries them.")
FLAG(63, pushable, false, "Other solid characters can shove it.")
BITS(10, layer, 1, "What the masks of other characters and of queries see.")
#undef GROUP

#define GROUP "Ground and walls"
REAL(14, max_slope, AMBLE_PI / 4, SLOPE, ANGLE, AMBLE_PI / 2, "Steeper ground is a wall.")
REAL(15, step_height, 0.3, AMOUNT, LENGTH, 1.5, "The highest ledge that it climbs; 0 is off.")
REAL(16, snap_distance, 0.3, AMOUNT, LENGTH, 1.5, "How far it follows the ground down; 0 is off.")
REAL(17, ground_probe, 0.02, AMOUNT, LENGTH, 0.2, "Ground this far below the skin is underfoot.")
WHOLE(9, max_slides, 4, 12, "How many walls and ceilings one move may meet.")
FLAG(8, ledge_guard, false, "A grounded move keeps the body over ground.")
#undef GROUP

#define GROUP "Methods"
CHOICE(2, solver, AMBLE_SOLVER_SWEPT, AMBLE_SOLVER_DISCRETE, "swept discrete", "How a move finds what is in its way.")
CHOICE(3, stepping, AMBLE_STEPPING_LIFT, AMBLE_STEPPING_TWO_CAPSULE, "lift two_capsule", "How ledges are climbed.")
CHOICE(4, slopes, AMBLE_SLOPES_PLAN, AMBLE_SLOPES_PROJECT, "plan surface project", "What a move keeps on walkable ground.")
CHOICE(5, when_stuck, AMBLE_STUCK_PUSH_OUT, AMBLE_STUCK_GHOST, "push_out hold ghost", "What happens to a body that is inside something.")
#undef GROUP

#undef FOR_MOVER
#define FOR_MOVER false

#define GROUP "Walking"
CHOICE(6, mode, AMBLE_MODE_WALK, AMBLE_MODE_NOCLIP, "walk fly noclip", "How the walker moves.")
REAL(20, walk_speed, 6, AMOUNT, LENGTH, 40, "The top speed on foot.")
REAL(39, crouch_speed, 3, AMOUNT, LENGTH, 20, "The top speed while it crouches.")
REAL(27, climb_speed, 3, AMOUNT, LENGTH, 20, "The speed on ladders.")
REAL(21, accel_ground, 40, RATE, LENGTH, 200, "How fast it speeds up and turns on the ground.")
REAL(22, accel_air, 8, RATE, LENGTH, 200, "How fast it speeds up and turns in the air.")
REAL(48, sprint_speed, 9, AMOUNT, LENGTH, 40, "The top speed while sprint is down.")
REAL(46, ground_braking, 1, AMOUNT, OTHER, 4, "Multiplies the acceleration with no wish, or above the top speed.")
REAL(47, air_braking, 1, AMOUNT, OTHER, 4, "The same in the air.")
REAL(61, turn_speed, 4 * AMBLE_PI, RATE, OTHER, 8 * AMBLE_PI, "Radians a second at which it turns to face the wish; 0 leaves that to the game.")
REAL(60, perch_radius, DBL_MAX, RATE, LENGTH, 1, "How far its axis may stand past a drop.")
#undef GROUP

#define GROUP "Jumping"
REAL(19, gravity, 24, AMOUNT, LENGTH, 80, "The acceleration against up.")
REAL(23, jump_speed, 9, AMOUNT, LENGTH, 30, "The speed at which a jump starts.")
REAL(24, max_fall_speed, 60, RATE, LENGTH, 120, "The fastest fall.")
REAL(25, coyote_time, 0.12, AMOUNT, OTHER, 0.5, "Seconds after walking off an edge in which a jump works.")
REAL(26, jump_buffer, 0.12, AMOUNT, OTHER, 0.5, "Seconds before landing in which a jump is remembered.")
FLAG(44, jump_repeat, true, "A held jump jumps again on landing.")
WHOLE(45, air_jumps, 0, 4, "Presses in the air that jump again.")
REAL(40, jump_cut, 1, AMOUNT, OTHER, 6, "Multiplies gravity while it rises from a jump with the button up.")
REAL(41, fall_gravity, 1, AMOUNT, OTHER, 4, "Multiplies gravity while it falls.")
REAL(42, apex_gravity, 1, AMOUNT, OTHER, 2, "Multiplies gravity near the top of a jump, with the button down.")
REAL(43, apex_speed, 0, AMOUNT, LENGTH, 8, "The vertical speed under which it is near the top.")
REAL(59, corner_nudge, 0, AMOUNT, LENGTH, 0.5, "How far it shifts to slip past a corner, or into a gap; 0 is off.")
#undef GROUP

#define GROUP "Dashing"
REAL(49, dash_speed, 0, AMOUNT, LENGTH, 60, "The speed of a dash; 0 is off.")
REAL(50, dash_time, 0.15, AMOUNT, OTHER, 0.6, "Seconds that a dash lasts.")
REAL(51, dash_cooldown, 0.4, AMOUNT, OTHER, 2, "Seconds from the end of a dash until the next.")
WHOLE(52, air_dashes, 1, 4, "Dashes in the air before it must land.")
#undef GROUP

#define GROUP "Wall moves"
REAL(53, wall_slide_speed, 0, AMOUNT, LENGTH, 12, "The fastest fall while it presses on a wall; 0 is off.")
REAL(54, wall_jump_speed, 0, AMOUNT, LENGTH, 20, "The speed away from a wall that it jumps off; 0 is off.")
REAL(55, wall_reach, 0.1, AMOUNT, LENGTH, 0.6, "How far beyond the skin that wall may be.")
REAL(56, wall_jump_lock, 0.15, AMOUNT, OTHER, 0.6, "Seconds without steering after a wall jump.")
REAL(57, mantle_height, 0, AMOUNT, LENGTH, 3, "The highest ledge above its feet that it pulls itself onto; 0 is off.")
REAL(58, mantle_speed, 4, AMOUNT, LENGTH, 12, "The speed at which it does.")
#undef GROUP

#define GROUP "Swimming"
REAL(32, swim_speed, 4, AMOUNT, LENGTH, 20, "The top speed in water.")
REAL(33, swim_accel, 20, RATE, LENGTH, 100, "How fast it speeds up and turns in water.")
REAL(30, buoyancy, 32, AMOUNT, LENGTH, 100, "The lift when it is fully under water.")
REAL(31, water_drag, 3, AMOUNT, OTHER, 20, "The decay of vertical speed in water, a second.")
REAL(34, swim_enter, 0.6, AMOUNT, OTHER, 1, "The share of its height under water at which it swims.")
REAL(35, swim_exit, 0.35, AMOUNT, OTHER, 1, "The share below which it stops swimming.")
#undef GROUP

#define GROUP "Flying"
REAL(28, fly_speed, 12, AMOUNT, LENGTH, 60, "The top speed in flight.")
REAL(29, fly_accel, DBL_MAX, RATE, LENGTH, 200, "How fast it speeds up and turns in flight.")
#undef GROUP

#define GROUP "Eye"
REAL(36, eye_height, 1.62, AMOUNT, LENGTH, 4, "The height of the eye above the feet, standing.")
REAL(37, eye_smoothing, 0, AMOUNT, OTHER, 0.5, "Seconds over which the eye catches up with a step; 0 is off.")
#undef GROUP

#undef FOR_MOVER
#undef REAL
#undef WHOLE
#undef BITS
#undef FLAG
#undef CHOICE
#undef SETTING

/* Characters with random settings and input. */
#include "maker.h"

static void roll_methods(Maker *maker, json_t *character) {
    if (chance(maker, 0.2)) set_text(character, "solver", "discrete");
    if (chance(maker, 0.2)) set_text(character, "stepping", "two_capsule");
    if (chance(maker, 0.2)) set_text(character, "slopes", pick(maker, 2) ? "project" : "surface");
    if (chance(maker, 0.2)) set_text(character, "when_stuck", pick(maker, 2) ? "ghost" : "hold");
    if (chance(maker, 0.1)) set_count(character, "max_slides", 1 + pick(maker, 8));
    if (chance(maker, 0.05)) set_text(character, "mode", "fly");
    if (chance(maker, 0.05)) set(character, "ledge_guard", json_true());
}

static void roll_sizes(Maker *maker, json_t *character) {
    double unit = maker->unit;
    set_number(character, "radius", unit * roll(maker, 0.15, 0.5));
    double height = unit * roll(maker, 0.6, 2);
    set_number(character, "height", height);
    set_number(character, "crouch_height", height * roll(maker, 0.5, 1));
    set_number(character, "skin", unit * (chance(maker, 0.3) ? 0.001 : roll(maker, 0.005, 0.03)));
    set_number(character, "max_slope_radians", roll(maker, 0.4, 1.2));
    set_number(character, "step_height", chance(maker, 0.1) ? 0 : unit * roll(maker, 0.05, 0.6));
    set_number(character, "snap_distance", chance(maker, 0.1) ? 0 : unit * roll(maker, 0.05, 0.6));
}

/* Each of the walker's further moves, with the range of the setting that turns it on. */
static void roll_moves(Maker *maker, json_t *character) {
    const struct {
        const char *key;
        double low, high;
        bool is_length;
    } settings[] = {{"jump_cut", 1, 4, false},          {"fall_gravity", 1, 2.5, false},
                    {"apex_gravity", 0.3, 1, false},    {"apex_speed", 0, 4, true},
                    {"ground_braking", 0.1, 3, false},  {"air_braking", 0, 3, false},
                    {"sprint_speed", 6, 20, true},      {"dash_speed", 8, 40, true},
                    {"dash_time", 0.02, 0.4, false},    {"wall_slide_speed", 0.5, 5, true},
                    {"wall_jump_speed", 2, 10, true},   {"mantle_height", 0.5, 2, true},
                    {"corner_nudge", 0.02, 0.25, true}, {"perch_radius", 0, 0.3, true}};
    for (size_t i = 0; i < COUNT(settings); i++) {
        if (!chance(maker, 0.3)) continue;
        double value = roll(maker, settings[i].low, settings[i].high);
        set_number(character, settings[i].key, value * (settings[i].is_length ? maker->unit : 1));
    }
    if (chance(maker, 0.3)) set(character, "jump_repeat", json_false());
    if (chance(maker, 0.3)) set_count(character, "air_jumps", 1 + pick(maker, 2));
}

json_t *add_player(Maker *maker, Vec3 feet) {
    json_t *character = append(json_object_get(maker->scene, "characters"), json_object());
    set_count(character, "key", count_at(maker->scene, "characters"));
    set_vector(character, "position", amble_pose_to_world(maker->frame, feet));
    set_vector(character, "up", in_frame(maker, UPWARD));
    Vec3 side = vec3(1, 0, 0);
    if (chance(maker, 0.5)) side = amble_rotate(random_yaw(maker), side);
    set_vector(character, "side", in_frame(maker, side));
    if (maker->unit != 1) set_number(character, "preset_scale", maker->unit);
    if (chance(maker, 0.3)) set_text(character, "shape", "box");
    double speed = chance(maker, 0.15) ? roll(maker, 10, 60) : roll(maker, 0.5, 8);
    set_number(character, "walk_speed", speed * maker->unit);
    if (chance(maker, 0.5)) {
        set_number(character, "accel_ground", 1e4 * maker->unit);
        set_number(character, "accel_air", 1e4 * maker->unit);
    }
    roll_methods(maker, character);
    if (chance(maker, 0.5)) roll_sizes(maker, character);
    return character;
}

json_t *add_segment(json_t *character, int ticks) {
    json_t *script = json_object_get(character, "script");
    if (!script) script = set(character, "script", json_array());
    return append(script, json_pack("{si}", "ticks", ticks));
}

/* Clear of the room's own sheets, though maybe deep in the clutter. */
static Vec3 random_spot(Maker *maker) {
    return roll_vector(maker, vec3(-3.5, 2, -3.5), vec3(3.5, 3.5, 3.5));
}

static Vec3 random_wish(Maker *maker, const json_t *character, Vec3 up, bool flies) {
    Vec3 wish = v_unit(v_across(random_direction(&maker->seed), up));
    if (maker->on_grid && chance(maker, 0.5))
        wish = v_scale(vector_at(character, "side", wish), pick(maker, 2) ? 1 : -1);
    if (flies) wish = random_direction(&maker->seed);
    return chance(maker, 0.15) ? v_all(0) : wish;
}

/* A steady stride, or one long move. */
static void roll_move(Maker *maker, const json_t *character, json_t *segment, Vec3 wish, Vec3 up) {
    if (chance(maker, 0.3)) {
        Vec3 way = chance(maker, 0.5) ? wish : random_direction(&maker->seed);
        set_count(segment, "ticks", 1);
        set_vector(segment, "move", v_scale(way, roll_length(maker, 0.5, 25)));
        return;
    }
    Vec3 plan = v_scale(wish, SETTING(maker, character, walk_speed) * maker->dt);
    double fall = chance(maker, 0.2) ? roll(maker, -3, 0) : roll(maker, 0, 10);
    if (chance(maker, 0.3)) fall = 0;
    set_vector(segment, "move", v_along(plan, up, -fall * maker->dt * maker->unit));
}

static void roll_input(Maker *maker, json_t *segment, Vec3 wish) {
    set_vector(segment, "wish", wish);
    if (chance(maker, 0.25)) set(segment, "jump", json_true());
    if (chance(maker, 0.1)) set(segment, "crouch", json_true());
    if (chance(maker, 0.15)) set(segment, "drop", json_true());
    if (chance(maker, 0.1)) set(segment, "sink", json_true());
}

/* Presses come often, so that they fall in the air and at walls. */
static void roll_move_input(Maker *maker, json_t *segment, Vec3 wish) {
    if (chance(maker, 0.5))
        set_count(segment, "ticks", 1 + (int)number_at(segment, "ticks", 1) / 5);
    if (chance(maker, 0.2)) set(segment, "jump", json_true());
    if (chance(maker, 0.2)) set(segment, "sprint", json_true());
    if (chance(maker, 0.2)) set(segment, "dash", json_true());
    if (!chance(maker, 0.05)) return;
    set_vector(segment, "root_motion",
               v_scale(wish, maker->unit * maker->dt * roll(maker, 0.5, 8)));
    if (chance(maker, 0.3)) set(segment, "root_motion_lifts", json_true());
}

/* What a character's script does besides steering. */
typedef struct Habits {
    bool move_only, has_moves, resizes, takes_wing, turns;
} Habits;

static void roll_change(Maker *maker, json_t *segment, Habits habits, bool *flies) {
    json_t *change = json_object();
    if (habits.resizes && chance(maker, 0.5))
        set_number(change, "height", maker->unit * roll(maker, 0.5, 2.2));
    if (habits.resizes && chance(maker, 0.2))
        set_number(change, "radius", maker->unit * roll(maker, 0.15, 0.5));
    if (habits.takes_wing && chance(maker, 0.4)) {
        *flies = !*flies;
        set_text(change, "mode", *flies ? "fly" : "walk");
    }
    if (json_object_size(change)) json_object_set(segment, "set", change);
    json_decref(change);
    if (!habits.move_only && chance(maker, 0.05)) {
        Vec3 way = random_direction(&maker->seed);
        set_vector(segment, pick(maker, 2) ? "launch" : "velocity",
                   v_scale(way, maker->unit * roll(maker, 1, 20)));
    }
}

/* Makes the last segment a tick long, and repeats it while `up` turns: as on a planet, or at once.
 * Returns the new up. */
static Vec3 turn_up(Maker *maker, json_t *character, json_t *segment, Vec3 up) {
    Vec3 goal = in_frame(maker, UPWARD);
    goal = v_unit(v_along(goal, random_direction(&maker->seed), chance(maker, 0.1) ? 9 : 0.4));
    int ticks = (int)number_at(segment, "ticks", 1);
    if (!json_object_get(segment, "set")) set(segment, "set", json_object());
    if (v_distance(up, goal) > 1) {
        set_vector(json_object_get(segment, "set"), "up", goal);
        return goal;
    }
    set_count(segment, "ticks", 1);
    json_t *model = json_copy(segment);
    json_object_del(model, "velocity");
    json_object_del(model, "launch");
    json_object_del(model, "teleport");
    for (int i = 1; i < ticks; i++) {
        json_t *next = append(json_object_get(character, "script"), json_copy(model));
        set(next, "set", json_pack("{so}", "up", vector_json(v_lerp(up, goal, (i + 1.0) / ticks))));
    }
    json_decref(model);
    return ticks > 1 ? goal : up;
}

static void write_script(Maker *maker, json_t *character, Habits habits) {
    Vec3 up = vector_at(character, "up", UPWARD);
    bool flies = has_text(character, "mode", "fly");
    for (int left = maker->ticks; left > 0;) {
        json_t *segment = add_segment(character, (int)min_of(15 + pick(maker, 70), left));
        roll_change(maker, segment, habits, &flies);
        Vec3 wish = random_wish(maker, character, up, flies);
        if (habits.move_only) {
            roll_move(maker, character, segment, wish, up);
        } else {
            roll_input(maker, segment, wish);
            if (habits.has_moves) roll_move_input(maker, segment, wish);
        }
        left -= (int)number_at(segment, "ticks", 1);
        if (chance(maker, habits.resizes ? 0.2 : 0.05)) {
            Vec3 spot = random_spot(maker);
            if (v_equal(up, in_frame(maker, UPWARD))) spot.y -= 1.9 * maker->unit;
            set_vector(segment, "teleport", amble_pose_to_world(maker->frame, spot));
        }
        if (habits.turns && chance(maker, 0.3)) up = turn_up(maker, character, segment, up);
    }
}

static Habits roll_habits(Maker *maker, json_t *character) {
    Habits habits = {.move_only = chance(maker, 0.4)};
    habits.has_moves = !habits.move_only && chance(maker, 0.4);
    if (habits.has_moves) roll_moves(maker, character);
    habits.resizes = chance(maker, 0.15);
    habits.takes_wing = !habits.move_only && chance(maker, 0.2);
    habits.turns = chance(maker, 0.12);
    if (chance(maker, 0.5)) set_number(character, "fly_accel", maker->unit * roll(maker, 5, 100));
    return habits;
}

static json_t *add_twin(Maker *maker, const char *name) {
    json_t *characters = json_object_get(maker->scene, "characters");
    json_t *twin = append(characters, json_copy(json_array_get(characters, 0)));
    set_count(twin, "key", (int)json_array_size(characters));
    set_text(twin, "name", name);
    return twin;
}

/* Water and ladders steer only a walker on foot. */
static void add_blind_twin(Maker *maker, Habits habits) {
    json_t *twin = add_twin(maker, BLIND_TWIN);
    int hidden = layer_of(AMBLE_ROLE_SENSOR);
    if (habits.move_only || (has_text(twin, "mode", "fly") && !habits.takes_wing))
        hidden |= layer_of(AMBLE_ROLE_WATER) | layer_of(AMBLE_ROLE_LADDER);
    set_count(twin, "mask", UINT8_MAX & ~hidden);
}

static void roll_company(Maker *maker, json_t *character) {
    set(character, "solid", json_true());
    if (chance(maker, 0.3)) set(character, "standable", json_true());
    if (chance(maker, 0.3)) set(character, "pushable", json_true());
}

void add_players(Maker *maker, Family family) {
    int twins = family == FAMILY_ROLES ? 2 : 1;
    bool heaped = family == FAMILY_CROWDS && chance(maker, 0.2);
    Habits first = {0};
    Vec3 spot = v_all(0);
    for (int i = 0; i < MOST_PLAYERS - twins; i++) {
        if (!heaped || i == 0) spot = random_spot(maker);
        json_t *character = add_player(maker, spot);
        if (family == FAMILY_CROWDS && i > 0) roll_company(maker, character);
        if (chance(maker, 0.05)) set_vector(character, "up", random_direction(&maker->seed));
        Habits habits = roll_habits(maker, character);
        if (i == 0) first = habits;
        write_script(maker, character, habits);
    }
    if (family == FAMILY_ROLES) add_blind_twin(maker, first);
    add_twin(maker, COLD_TWIN);
}

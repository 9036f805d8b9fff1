/* Trials of the exact limits: a ledge or a slope that starts at x = 0, and characters whose own
 * limit is just enough for it, or just short. */
#include "maker.h"

#define LENGTH 400.0 /* more than anyone walks */
#define RUN_UP 1.5   /* clear of the widest body, at any turn */
enum { TRIAL_TICKS = 200 };

/* How far short a limit is set: ten times the slack that the limits have. */
#define SHORT_OF_LEDGE 2e-3
#define SHORT_OF_SLOPE 1e-3

/* A prism that rises from (0, 0) to (run, rise), and is level from there on. */
static json_t *prism(bool is_hull, double run, double rise, double length) {
    const Vec3 outline[] = {
        {0, 0, 0}, {run, rise, 0}, {run + length, rise, 0}, {run + length, 0, 0}};
    const int mesh_order[] = {0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4};
    json_t *shape = new_shape(is_hull ? "hull" : "mesh");
    json_t *points = set(shape, is_hull ? "points" : "vertices", json_array());
    for (size_t i = 0; i < (is_hull ? 2 * COUNT(outline) : COUNT(mesh_order)); i++) {
        int corner = is_hull ? (int)i : mesh_order[i];
        Vec3 point = outline[corner / 2];
        append(points, vector_json(vec3(point.x, point.y, corner % 2 ? length : -length)));
    }
    return shape;
}

static void add_ledge(Maker *maker, double height) {
    double length = LENGTH * maker->unit;
    Vec3 size = {length, height, length};
    int kind = pick(maker, 5);
    if (kind < 2) {
        add_prop(maker, sized_shape(kind ? "box" : "cylinder", size),
                 amble_pose_at(vec3(length, 0, 0)));
    } else if (kind == 2) {
        add_prop(maker, voxel_shape(size, vec3(1, 1, 2), json_pack("[ii]", 1, 1)),
                 amble_pose_at(vec3(0, 0, -length)));
    } else {
        /* A bevel, if there is one, is steeper than anyone walks. */
        double bevel = chance(maker, 0.5) ? 0 : height * roll(maker, 0, 0.35);
        add_prop(maker, prism(kind == 3, bevel, height, length), amble_pose_at(v_all(0)));
    }
}

static void add_slope(Maker *maker, double angle) {
    double run = LENGTH * maker->unit;
    double rise = run * amble_sin(angle) / amble_cos(angle);
    amble_pose pose = amble_pose_at(v_all(0));
    int kind = pick(maker, 4);
    if (kind == 0) pose.rotation = amble_quat_from_axis_angle(vec3(0, 0, 1), angle);
    json_t *shape = kind == 0   ? new_plane()
                    : kind == 1 ? sized_shape("wedge", vec3(run, rise, run))
                                : prism(kind == 2, run, rise, run);
    add_prop(maker, shape, pose);
}

static json_t *add_candidate(Maker *maker) {
    json_t *character = add_player(maker, v_all(0));
    Vec3 start = vec3(-RUN_UP * maker->unit, SETTING(maker, character, skin), 0);
    set_vector(character, "position", amble_pose_to_world(maker->frame, start));
    if (has_text(character, "slopes", "project")) json_object_del(character, "slopes");
    json_object_del(character, "mode");
    set_number(character, "accel_ground", 1e5 * maker->unit);
    set_number(character, "accel_air", 1e5 * maker->unit);

    double angle = chance(maker, 0.3) ? 0 : roll(maker, -1.3, 1.3);
    double stride = chance(maker, 0.3) ? roll(maker, 0.1, 1) : roll(maker, 0.02, 0.1);
    set_number(character, "walk_speed",
               max_of(stride, 0.02 / amble_cos(angle)) * maker->unit / maker->dt);
    add_segment(character, 1);
    set_vector(add_segment(character, TRIAL_TICKS - 1), "wish",
               in_frame(maker, vec3(amble_cos(angle), 0, amble_sin(angle))));
    return character;
}

/* Heights are of the feet's skin, above the floor. */
static void demand(Maker *maker, json_t *character, double lowest, double highest) {
    double start = v_dot(pose_at(character).position, in_frame(maker, UPWARD));
    double slack = 1e-3 * SETTING(maker, character, radius);
    set(character, "name",
        json_sprintf(TRIAL " %d: %.13g to %.13g", count_at(maker->scene, "characters"),
                     start + lowest - slack, start + highest + slack));
}

static void try_ledge(Maker *maker, json_t *character, double height) {
    bool able = chance(maker, 0.6);
    double step = able ? height : height - SHORT_OF_LEDGE * maker->unit;
    if (able && chance(maker, 0.3)) step *= roll(maker, 1, 2);
    set_number(character, "step_height", step);
    if (SETTING(maker, character, height) / 2 - SETTING(maker, character, radius) * 33 / 32 < step)
        json_object_del(character, "stepping");
    demand(maker, character, able * height, able * height);
}

static void try_slope(Maker *maker, json_t *character, double angle) {
    bool able = chance(maker, 0.5);
    set_number(character, "max_slope_radians", able ? angle : angle - SHORT_OF_SLOPE);
    demand(maker, character, able ? 0.7 * maker->unit * amble_sin(angle) : 0, able ? ENDLESS : 0);
}

void make_trial(Maker *maker) {
    add_prop(maker, new_plane(), amble_pose_at(v_all(0)));
    bool is_ledge = chance(maker, 0.6);
    double limit = is_ledge ? roll_length(maker, 0.02, 0.7) : roll(maker, 0.2, 1.3);
    (is_ledge ? add_ledge : add_slope)(maker, limit);
    for (int i = 0; i < MOST_PLAYERS; i++)
        (is_ledge ? try_ledge : try_slope)(maker, add_candidate(maker), limit);
}

/* Trials of the exact limits: a ledge or a slope that starts at x = 0, and characters whose own
 * limit is just enough for it, or just short. */
#include "scenario.h"

#define LENGTH 400.0 /* more than anyone walks */
#define RUN_UP 1.5   /* clear of the widest body, at any turn */
enum { TRIAL_TICKS = 200 };

/* How far short a limit is set: ten times the slack that the limits have. */
#define SHORT_OF_LEDGE 2e-3
#define SHORT_OF_SLOPE 1e-3

/* A prism that rises from (0, 0) to (run, rise), and is level from there on. */
static Form prism(FormKind kind, double run, double rise, double length) {
    Form form = {.kind = kind, .points = scenario_memory(12, sizeof(Vec3))};
    const Vec3 outline[] = {
        {0, 0, 0}, {run, rise, 0}, {run + length, rise, 0}, {run + length, 0, 0}};
    const int hull_order[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const int mesh_order[] = {0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4};
    form.count = kind == FORM_HULL ? COUNT(hull_order) : COUNT(mesh_order);
    for (int i = 0; i < form.count; i++) {
        int corner = kind == FORM_HULL ? hull_order[i] : mesh_order[i];
        form.points[i] = outline[corner / 2];
        form.points[i].z = corner % 2 ? length : -length;
    }
    return form;
}

static void add_ledge(Scenario *scenario, Maker *maker, double height) {
    const FormKind kinds[] = {FORM_BOX, FORM_CYLINDER, FORM_VOXELS, FORM_HULL, FORM_MESH};
    double length = LENGTH * maker->unit;
    Form form = {.kind = kinds[pick(maker, COUNT(kinds))], .size = {length, height, length}};
    Vec3 position = {length, 0, 0};
    if (form.kind == FORM_VOXELS) {
        form.counts[0] = form.counts[1] = 1;
        form.counts[2] = 2;
        form.cells = scenario_memory(2, sizeof(uint16_t));
        form.cells[0] = form.cells[1] = 1;
        position = vec3(0, 0, -length);
    } else if (form.kind == FORM_HULL || form.kind == FORM_MESH) {
        /* A bevel, if there is one, is steeper than anyone walks. */
        form = prism(form.kind, chance(maker, 0.5) ? 0 : height * roll(maker, 0, 0.35), height,
                     length);
        position = v_all(0);
    }
    add_prop(scenario, maker, form, amble_pose_at(position), v_all(1));
}

static void add_slope(Scenario *scenario, Maker *maker, double angle) {
    const FormKind kinds[] = {FORM_PLANE, FORM_WEDGE, FORM_HULL, FORM_MESH};
    double run = LENGTH * maker->unit;
    double rise = run * amble_sin(angle) / amble_cos(angle);
    Form form = {.kind = kinds[pick(maker, COUNT(kinds))], .size = {run, rise, run}};
    amble_pose pose = amble_pose_at(v_all(0));
    if (form.kind == FORM_PLANE) {
        pose.rotation = amble_quat_from_axis_angle(vec3(0, 0, 1), angle);
    } else if (form.kind != FORM_WEDGE) {
        form = prism(form.kind, run, rise, run);
    }
    add_prop(scenario, maker, form, pose, v_all(1));
}

static Player *add_candidate(Scenario *scenario, Maker *maker) {
    Player *player = add_player(scenario, maker, vec3(-RUN_UP * maker->unit, 0, 0));
    amble_settings *settings = &player->def.settings;
    player->def.position = v_along(player->def.position, player->def.up, settings->skin);
    if (settings->slopes == AMBLE_SLOPES_PROJECT) settings->slopes = AMBLE_SLOPES_PLAN;
    settings->mode = AMBLE_MODE_WALK;
    settings->accel_ground = settings->accel_air = 1e5 * maker->unit;

    double angle = chance(maker, 0.3) ? 0 : roll(maker, -1.3, 1.3);
    double stride = chance(maker, 0.3) ? roll(maker, 0.1, 1) : roll(maker, 0.02, 0.1);
    settings->walk_speed = max_of(stride, 0.02 / amble_cos(angle)) * maker->unit / scenario->dt;
    Vec3 wish = amble_rotate(maker->frame.rotation, vec3(amble_cos(angle), 0, amble_sin(angle)));
    player->script[0] = (Segment){.ticks = 1};
    player->script[1] = (Segment){.ticks = TRIAL_TICKS - 1, .vector = wish};
    player->segment_count = 2;
    player->on_trial = true;
    return player;
}

/* Heights are of the feet's skin, above the floor. */
static void demand(Player *player, double lowest, double highest) {
    double start = v_dot(player->def.position, player->def.up);
    double slack = 1e-3 * player->def.settings.radius;
    player->lowest = start + lowest - slack;
    player->highest = start + highest + slack;
}

static void try_ledge(Player *player, Maker *maker, double height) {
    amble_settings *settings = &player->def.settings;
    bool able = chance(maker, 0.6);
    settings->step_height = able ? height : height - SHORT_OF_LEDGE * maker->unit;
    if (able && chance(maker, 0.3)) settings->step_height *= roll(maker, 1, 2);
    if (settings->height / 2 - settings->radius * 33 / 32 < settings->step_height) {
        settings->stepping = AMBLE_STEPPING_LIFT;
    }
    demand(player, able * height, able * height);
}

static void try_slope(Player *player, Maker *maker, double angle) {
    bool able = chance(maker, 0.5);
    player->def.settings.max_slope = able ? angle : angle - SHORT_OF_SLOPE;
    demand(player, able ? 0.7 * maker->unit * amble_sin(angle) : 0, able ? ENDLESS : 0);
}

void make_trial(Scenario *scenario, Maker *maker) {
    scenario->ticks = TRIAL_TICKS;
    add_prop(scenario, maker, (Form){.kind = FORM_PLANE}, amble_pose_at(v_all(0)), v_all(1));
    bool is_ledge = chance(maker, 0.6);
    double limit = is_ledge ? roll_length(maker, 0.02, 0.7) : roll(maker, 0.2, 1.3);
    (is_ledge ? add_ledge : add_slope)(scenario, maker, limit);
    while (scenario->player_count < MOST_PLAYERS) {
        (is_ledge ? try_ledge : try_slope)(add_candidate(scenario, maker), maker, limit);
    }
}

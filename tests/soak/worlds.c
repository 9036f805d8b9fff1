/* Random worlds: a closed room with thin walls, cluttered with shapes, and characters that get
 * random input. */
#include "reference.h"

#define ROOM 6.0 /* its half width, and its height */
#define BARRIER_HALF 30.0

/* Changing this would change every world that is a test. */
enum { SEED_SPACING = 4 };

static const Vec3 upward = {0, 1, 0};

static amble_quat random_yaw(Maker *maker) {
    return amble_quat_from_axis_angle(upward, roll(maker, 0, 2 * AMBLE_PI));
}

static Vec3 in_frame(const Maker *maker, Vec3 vector) {
    return amble_rotate(maker->frame.rotation, vector);
}

Prop *add_prop(Scenario *scenario, const Maker *maker, Form form, amble_pose pose, Vec3 scale) {
    assert_true(scenario->prop_count < MOST_PROPS);
    Prop *prop = &scenario->props[scenario->prop_count++];
    *prop = (Prop){.form = form,
                   .pose = {amble_pose_to_world(maker->frame, pose.position),
                            amble_quat_multiply(maker->frame.rotation, pose.rotation)},
                   .scale = scale};
    cut_into_parts(prop);
    return prop;
}

/* A sheet of no thickness: a plane, a flat box, or two triangles. */
static Prop *add_barrier(Scenario *scenario, Maker *maker, Vec3 metres, Vec3 normal) {
    const FormKind kinds[] = {FORM_PLANE, FORM_BOX, FORM_MESH};
    double half = BARRIER_HALF * maker->unit;
    Form form = {.kind = kinds[pick(maker, COUNT(kinds))], .size = {half, 0, half}, .count = 6};
    const Vec3 corners[] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {-1, 0, -1}, {1, 0, 1}, {1, 0, -1}};
    form.points = scenario_memory(COUNT(corners), sizeof(Vec3));
    for (size_t i = 0; i < COUNT(corners); i++) form.points[i] = v_scale(corners[i], half);
    amble_pose pose = {v_scale(metres, maker->unit), amble_quat_between(upward, normal)};
    Prop *prop = add_prop(scenario, maker, form, pose, v_all(1));
    prop->barrier = half / 2;
    return prop;
}

static void add_room(Scenario *scenario, Maker *maker) {
    add_barrier(scenario, maker, v_all(0), upward);
    add_barrier(scenario, maker, vec3(0, ROOM, 0), upward);
    for (int wall = 0; wall < 4; wall++) {
        Vec3 out = v_axis(wall & 2, wall & 1 ? 1 : -1);
        double lean = chance(maker, 0.3) ? roll(maker, -0.05, 0.3) : 0;
        add_barrier(scenario, maker, v_scale(out, ROOM), v_along(v_neg(out), upward, lean));
    }
}

static Vec3 random_scale(Maker *maker, FormKind kind) {
    if (chance(maker, 0.7)) return v_all(1);
    bool uneven = kind == FORM_BOX || kind == FORM_ELLIPSOID || kind == FORM_HULL ||
                  kind == FORM_MESH || kind == FORM_HEIGHTFIELD;
    if (!uneven) return v_all(roll(maker, 0.7, 1.4));
    Vec3 spread = random_point(&maker->seed, 0.7);
    return v_along(spread, v_sign(spread), 0.7);
}

static void set_in_motion(Prop *prop, Maker *maker) {
    double speed = chance(maker, 0.1) ? 30 : roll(maker, 0.2, 5);
    prop->period = 1 + (int)(roll(maker, 60, 240) / max_of(speed, 2));
    int style = pick(maker, 6);
    Vec3 way = style == 0 ? upward : random_direction(&maker->seed);
    if (style == 1) way.y = 0;
    if (style < 4) prop->velocity = in_frame(maker, v_scale(way, speed * maker->unit));
    Vec3 axis = style == 4 ? upward : random_direction(&maker->seed);
    if (style > 2) prop->spin = in_frame(maker, v_scale(axis, roll(maker, 0.2, 4)));
}

static void add_clutter(Scenario *scenario, Maker *maker, bool moving) {
    for (int count = 6 + pick(maker, 18); count > 0; count--) {
        FormKind kind = chance(maker, 0.3) ? FORM_MESH : pick(maker, FORM_PLANE);
        Form form = random_form(maker, kind);
        amble_pose pose =
            amble_pose_at(roll_vector(maker, vec3(-ROOM, -0.6, -ROOM), vec3(ROOM, 0.6, ROOM)));
        if (chance(maker, 0.15)) pose.position.y += roll_length(maker, 1, 2.5);
        int turn = pick(maker, maker->on_grid ? 8 : 3);
        if (turn == 0) pose.rotation = random_rotation(&maker->seed);
        if (turn == 1) pose.rotation = random_yaw(maker);
        Prop *prop = add_prop(scenario, maker, form, pose, random_scale(maker, form.kind));
        if (moving && chance(maker, 0.3)) set_in_motion(prop, maker);
        if (moving && chance(maker, 0.05))
            prop->belt = roll_vector(maker, vec3(-3, 0, -3), vec3(3, 0, 3));
    }
    if (moving && chance(maker, 0.2)) {
        set_in_motion(add_barrier(scenario, maker, vec3(ROOM - 1, 0, 0), vec3(1, 0, 0)), maker);
    }
}

/* Makes some of the props from `first` on something other than plain solids. A deck that can be
 * jumped onto from below, and a flood, may span the room. */
static void deal_roles(Scenario *scenario, Maker *maker, int first) {
    const amble_role roles[] = {AMBLE_ROLE_SENSOR, AMBLE_ROLE_SENSOR, AMBLE_ROLE_WATER,
                                AMBLE_ROLE_ONE_WAY};
    bool has_crates = chance(maker, 0.4);
    for (Prop *prop = scenario->props + first; prop < scenario->props + scenario->prop_count;
         prop++) {
        if (prop->barrier) continue;
        if (chance(maker, 0.5)) {
            prop->role = roles[pick(maker, COUNT(roles))];
        } else if (has_crates && !prop->period && chance(maker, 0.5)) {
            prop->mass = roll(maker, 5, 500);
        }
    }
    const amble_role sheets[] = {AMBLE_ROLE_ONE_WAY, AMBLE_ROLE_WATER};
    for (size_t i = 0; i < COUNT(sheets); i++) {
        if (chance(maker, 0.7)) continue;
        Vec3 place = vec3(0, roll(maker, 0.1, 1.6), 0);
        Vec3 normal = v_along(upward, random_direction(&maker->seed), 0.2 * pick(maker, 2));
        add_barrier(scenario, maker, place, normal)->role = sheets[i];
    }
}

static amble_settings random_settings(Maker *maker) {
    amble_settings settings = amble_settings_defaults();
    settings.shape = chance(maker, 0.3) ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
    settings.walk_speed = chance(maker, 0.15) ? roll(maker, 10, 60) : roll(maker, 0.5, 8);
    if (chance(maker, 0.5)) settings.accel_ground = settings.accel_air = 1e4;
    if (chance(maker, 0.2)) settings.solver = AMBLE_SOLVER_DISCRETE;
    if (chance(maker, 0.2)) settings.stepping = AMBLE_STEPPING_TWO_CAPSULE;
    if (chance(maker, 0.2)) settings.slopes = 1 + pick(maker, 2);
    if (chance(maker, 0.2)) settings.when_stuck = 1 + pick(maker, 2);
    if (chance(maker, 0.1)) settings.max_slides = 1 + pick(maker, 8);
    if (chance(maker, 0.05)) settings.mode = AMBLE_MODE_FLY;
    settings.ledge_guard = chance(maker, 0.05);
    if (chance(maker, 0.5)) {
        settings.radius = roll(maker, 0.15, 0.5);
        settings.height = roll(maker, 0.6, 2);
        settings.crouch_height = settings.height * roll(maker, 0.5, 1);
        settings.skin = chance(maker, 0.3) ? 0.001 : roll(maker, 0.005, 0.03);
        settings.max_slope = roll(maker, 0.4, 1.2);
        settings.step_height = chance(maker, 0.1) ? 0 : roll(maker, 0.05, 0.6);
        settings.snap_distance = chance(maker, 0.1) ? 0 : roll(maker, 0.05, 0.6);
    }
    return amble_settings_scaled(settings, maker->unit);
}

Player *add_player(Scenario *scenario, Maker *maker, Vec3 feet) {
    Player *player = &scenario->players[scenario->player_count++];
    *player = (Player){.def = amble_character_defaults()};
    player->def.key = scenario->player_count;
    player->def.position = amble_pose_to_world(maker->frame, feet);
    player->def.up = in_frame(maker, upward);
    player->def.side = vec3(1, 0, 0);
    if (chance(maker, 0.5)) player->def.side = amble_rotate(random_yaw(maker), player->def.side);
    player->def.side = in_frame(maker, player->def.side);
    player->def.settings = random_settings(maker);
    return player;
}

/* Clear of the room's own sheets, though maybe deep in the clutter. */
static Vec3 random_spot(Maker *maker) {
    return roll_vector(maker, vec3(-3.5, 2, -3.5), vec3(3.5, 3.5, 3.5));
}

static Vec3 random_displacement(Maker *maker, const Player *player, Vec3 wish, double dt) {
    Vec3 plan = v_scale(wish, player->def.settings.walk_speed * dt);
    double fall = chance(maker, 0.2) ? roll(maker, -3, 0) : roll(maker, 0, 10);
    if (chance(maker, 0.3)) fall = 0;
    return v_along(plan, player->def.up, -fall * dt * maker->unit);
}

static Segment random_segment(Maker *maker, const Player *player, bool move_only, double dt) {
    Segment segment = {.ticks = 15 + pick(maker, 70), .move_only = move_only};
    Vec3 wish = v_unit(v_across(random_direction(&maker->seed), player->def.up));
    if (maker->on_grid && chance(maker, 0.5))
        wish = v_scale(player->def.side, pick(maker, 2) ? 1 : -1);
    if (player->def.settings.mode == AMBLE_MODE_FLY) wish = random_direction(&maker->seed);
    if (chance(maker, 0.15)) wish = v_all(0);
    segment.vector = move_only ? random_displacement(maker, player, wish, dt) : wish;
    segment.jump = !move_only && chance(maker, 0.25);
    segment.crouch = !move_only && chance(maker, 0.1);
    if (move_only && chance(maker, 0.3)) {
        segment.ticks = 1;
        Vec3 way = chance(maker, 0.5) ? wish : random_direction(&maker->seed);
        segment.vector = v_scale(way, roll_length(maker, 0.5, 25));
    }
    segment.placed = chance(maker, 0.05);
    if (segment.placed) {
        Vec3 spot = random_spot(maker);
        if (v_equal(player->def.up, in_frame(maker, upward))) spot.y -= 1.9 * maker->unit;
        segment.place = amble_pose_to_world(maker->frame, spot);
    }
    return segment;
}

static Player *add_twin(Scenario *scenario) {
    Player *twin = &scenario->players[scenario->player_count++];
    *twin = scenario->players[0];
    twin->def.key = scenario->player_count;
    return twin;
}

/* Water steers only a walker on foot. */
static void add_blind_twin(Scenario *scenario) {
    Player *twin = add_twin(scenario);
    twin->blind = true;
    twin->def.filter.mask &= ~layer_of(AMBLE_ROLE_SENSOR);
    if (twin->script[0].move_only || twin->def.settings.mode == AMBLE_MODE_FLY)
        twin->def.filter.mask &= ~layer_of(AMBLE_ROLE_WATER);
}

static void add_players(Scenario *scenario, Maker *maker, Family family) {
    bool solid = family == FAMILY_CROWDS;
    int twins = family == FAMILY_ROLES ? 2 : 1;
    while (scenario->player_count < MOST_PLAYERS - twins) {
        Player *player = add_player(scenario, maker, random_spot(maker));
        player->def.settings.solid = solid && scenario->player_count > 1;
        if (chance(maker, 0.05)) player->def.up = random_direction(&maker->seed);
        bool move_only = chance(maker, 0.4);
        for (int left = scenario->ticks; left > 0;) {
            Segment segment = random_segment(maker, player, move_only, scenario->dt);
            if (segment.ticks > left || player->segment_count == MOST_SEGMENTS - 1)
                segment.ticks = left;
            left -= segment.ticks;
            player->script[player->segment_count++] = segment;
        }
    }
    if (family == FAMILY_ROLES) add_blind_twin(scenario);
    add_twin(scenario)->cold = true;
}

void make_scenario(Scenario *scenario, Family family, uint64_t seed) {
    const double units[] = {1, 1, 100, 0.1, 39.37};
    const double rates[] = {60, 60, 30, 144};
    Maker maker = {.seed = seed * SEED_SPACING + family, .frame = amble_pose_at(v_all(0))};
    if (family == FAMILY_ROLES) maker.seed = ~maker.seed;
    maker.seed = random_bits(&maker.seed);
    maker.unit = units[pick(&maker, COUNT(units))];
    maker.has_fields = chance(&maker, 0.15);
    maker.on_grid = chance(&maker, 0.3);
    if (chance(&maker, 0.5)) maker.frame.rotation = random_rotation(&maker.seed);
    if (chance(&maker, 0.3)) maker.frame.position = random_point(&maker.seed, 1e4 * maker.unit);

    forget_scenario_memory();
    scenario->dt = 1 / rates[pick(&maker, COUNT(rates))];
    scenario->ticks = MOST_TICKS;
    scenario->prop_count = scenario->player_count = 0;
    if (family == FAMILY_LIMITS) {
        make_trial(scenario, &maker);
        return;
    }
    bool moving = family == FAMILY_MOVING || (family != FAMILY_STILL && chance(&maker, 0.3));
    add_room(scenario, &maker);
    int room = scenario->prop_count;
    add_clutter(scenario, &maker, moving);
    if (family == FAMILY_ROLES) deal_roles(scenario, &maker, room);
    add_players(scenario, &maker, family);
}

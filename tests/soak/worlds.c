/* Random worlds: a closed room with thin walls, cluttered with shapes. */
#include "maker.h"

#define ROOM 6.0 /* its half width, and its height */
#define SHEET_HALF 30.0
enum { TICKS = 600 };

json_t *add_prop(Maker *maker, json_t *shape, amble_pose pose) {
    set_pose(shape, (amble_pose){amble_pose_to_world(maker->frame, pose.position),
                                 amble_quat_multiply(maker->frame.rotation, pose.rotation)});
    return append(json_object_get(maker->scene, "colliders"), shape);
}

static json_t *square_mesh(double half) {
    const Vec3 corners[] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {-1, 0, -1}, {1, 0, 1}, {1, 0, -1}};
    json_t *mesh = new_shape("mesh");
    json_t *vertices = set(mesh, "vertices", json_array());
    for (size_t i = 0; i < COUNT(corners); i++)
        append(vertices, vector_json(v_scale(corners[i], half)));
    return mesh;
}

/* A plane, a flat box, or two triangles. */
static json_t *add_sheet(Maker *maker, Vec3 metres, Vec3 normal) {
    double half = SHEET_HALF * maker->unit;
    int kind = pick(maker, 3);
    json_t *sheet = kind == 0   ? new_plane()
                    : kind == 1 ? sized_shape("box", vec3(half, 0, half))
                                : square_mesh(half);
    set_text(sheet, "name", SHEET);
    return add_prop(maker, sheet,
                    (amble_pose){v_scale(metres, maker->unit), amble_quat_between(UPWARD, normal)});
}

static void add_room(Maker *maker) {
    add_sheet(maker, v_all(0), UPWARD);
    add_sheet(maker, vec3(0, ROOM, 0), UPWARD);
    for (int wall = 0; wall < 4; wall++) {
        Vec3 out = v_axis(wall & 2, wall & 1 ? 1 : -1);
        double lean = chance(maker, 0.3) ? roll(maker, -0.05, 0.3) : 0;
        add_sheet(maker, v_scale(out, ROOM), v_along(v_neg(out), UPWARD, lean));
    }
}

static Vec3 random_scale(Maker *maker, const json_t *prop) {
    const char *const uneven[] = {"box", "ellipsoid", "hull", "mesh", "heightfield"};
    for (size_t i = 0; i < COUNT(uneven); i++) {
        if (!has_text(prop, "shape", uneven[i])) continue;
        Vec3 spread = random_point(&maker->seed, 0.7);
        return v_along(spread, v_sign(spread), 0.7);
    }
    return v_all(roll(maker, 0.7, 1.4));
}

/* It goes to and fro. */
static void set_in_motion(Maker *maker, json_t *prop) {
    double speed = chance(maker, 0.1) ? 30 : roll(maker, 0.2, 5);
    int period = 1 + (int)(roll(maker, 60, 240) / max_of(speed, 2));
    int style = pick(maker, 6);
    Vec3 way = style == 0 ? UPWARD : random_direction(&maker->seed);
    if (style == 1) way.y = 0;
    Vec3 velocity = in_frame(maker, v_scale(way, speed * maker->unit));
    Vec3 axis = style == 4 ? UPWARD : random_direction(&maker->seed);
    Vec3 spin = style > 2 ? in_frame(maker, v_scale(axis, roll(maker, 0.2, 4))) : v_all(0);
    json_t *legs = set(prop, "motion", json_array());
    for (int i = 0; i * period < maker->ticks; i++) {
        json_t *leg = append(legs, json_pack("{si}", "ticks", period));
        if (style < 4) set_vector(leg, "velocity", i % 2 ? v_neg(velocity) : velocity);
        if (style > 2) set_vector(leg, "spin", i % 2 ? v_neg(spin) : spin);
    }
}

static void add_clutter(Maker *maker, bool moving) {
    for (int count = 6 + pick(maker, 18); count > 0; count--) {
        json_t *prop = random_shape(maker);
        amble_pose pose =
            amble_pose_at(roll_vector(maker, vec3(-ROOM, -0.6, -ROOM), vec3(ROOM, 0.6, ROOM)));
        if (chance(maker, 0.15)) pose.position.y += roll_length(maker, 1, 2.5);
        int turn = pick(maker, maker->on_grid ? 8 : 3);
        if (turn == 0) pose.rotation = random_rotation(&maker->seed);
        if (turn == 1) pose.rotation = random_yaw(maker);
        add_prop(maker, prop, pose);
        if (!chance(maker, 0.7)) set_vector(prop, "scale", random_scale(maker, prop));
        if (moving && chance(maker, 0.3)) set_in_motion(maker, prop);
        if (moving && chance(maker, 0.05))
            set_vector(prop, "surface_velocity",
                       roll_vector(maker, vec3(-3, 0, -3), vec3(3, 0, 3)));
    }
    if (moving && chance(maker, 0.2))
        set_in_motion(maker, add_sheet(maker, vec3(ROOM - 1, 0, 0), vec3(1, 0, 0)));
}

static void set_role(json_t *prop, amble_role role) {
    const char *const names[] = {[AMBLE_ROLE_SENSOR] = "sensor",
                                 [AMBLE_ROLE_WATER] = "water",
                                 [AMBLE_ROLE_LADDER] = "ladder",
                                 [AMBLE_ROLE_ONE_WAY] = "one_way"};
    set_text(prop, "role", names[role]);
    set_count(prop, "layer", layer_of(role));
    if (role == AMBLE_ROLE_ONE_WAY) set_vector(prop, "one_way", UPWARD);
}

/* A tower with a ladder up one side, which may stop short of the top or stand free. */
static void add_ladder(Maker *maker) {
    Vec3 half = roll_vector(maker, vec3(0.3, 0.4, 0.4), vec3(1.5, 1.8, 1.5));
    amble_pose pose = amble_pose_at(roll_vector(maker, vec3(-4, 0, -4), vec3(4, 0, 4)));
    pose.position.y = half.y;
    if (!maker->on_grid) pose.rotation = random_yaw(maker);
    if (chance(maker, 0.8)) add_prop(maker, sized_shape("box", half), pose);
    double depth = roll_length(maker, 0.02, 0.2);
    double drop = chance(maker, 0.2) ? roll(maker, 0, half.y) : 0;
    pose.position = amble_pose_to_world(pose, vec3(half.x + depth, -drop, 0));
    set_role(add_prop(maker, sized_shape("box", vec3(depth, half.y, half.z)), pose),
             AMBLE_ROLE_LADDER);
}

/* Ice or mud, on some of the colliders. */
static void add_surface(Maker *maker) {
    double friction = roll(maker, 0.05, 1);
    set(maker->scene, "surfaces",
        json_pack("[{si sf sf}]", "material", 1, "friction", friction, "speed",
                  roll(maker, 0.3, 1)));
    for (int i = 0; i < count_at(maker->scene, "colliders"); i++) {
        if (chance(maker, 0.4)) set_count(item_at(maker->scene, "colliders", i), "material", 1);
    }
}

/* Some ticks are from 0.06 to 0.7 s long, which keeps every spin under half a turn. */
static void add_lags(Maker *maker) {
    json_t *lags = set(maker->scene, "lags", json_array());
    for (int tick = 2 + pick(maker, 150); tick <= maker->ticks; tick += 1 + pick(maker, 150))
        append(lags, json_pack("{si sf}", "tick", tick, "dt", roll(maker, 0.06, 0.7)));
}

/* Makes some of the clutter something other than plain solids. A deck that can be jumped onto from
 * below, and a flood, may span the room. */
static void deal_roles(Maker *maker) {
    const amble_role roles[] = {AMBLE_ROLE_SENSOR, AMBLE_ROLE_SENSOR, AMBLE_ROLE_WATER,
                                AMBLE_ROLE_ONE_WAY};
    bool has_crates = chance(maker, 0.4);
    for (int i = 0; i < count_at(maker->scene, "colliders"); i++) {
        json_t *prop = item_at(maker->scene, "colliders", i);
        if (has_text(prop, "name", SHEET)) continue;
        if (chance(maker, 0.5)) {
            bool is_ladder = chance(maker, 0.1);
            set_role(prop, is_ladder ? AMBLE_ROLE_LADDER : roles[pick(maker, COUNT(roles))]);
        } else if (has_crates && !count_at(prop, "motion") && chance(maker, 0.5)) {
            set_number(prop, "mass", roll(maker, 5, 500));
        }
    }
    const amble_role sheets[] = {AMBLE_ROLE_ONE_WAY, AMBLE_ROLE_WATER};
    for (size_t i = 0; i < COUNT(sheets); i++) {
        if (chance(maker, 0.7)) continue;
        Vec3 place = vec3(0, roll(maker, 0.1, 1.6), 0);
        double tilt = 0.2 * pick(maker, 2);
        Vec3 normal = v_along(UPWARD, random_direction(&maker->seed), tilt);
        set_role(add_sheet(maker, place, normal), sheets[i]);
    }
    for (int ladders = pick(maker, 4); ladders > 0; ladders--) add_ladder(maker);
}

json_t *make_scene(Family family, uint64_t seed) {
    const double units[] = {1, 1, 100, 0.1, 39.37};
    const double rates[] = {60, 60, 30, 144};
    Maker maker = {.seed = seed * FAMILIES + family, .frame = amble_pose_at(v_all(0))};
    maker.seed = random_bits(&maker.seed);
    maker.unit = units[pick(&maker, COUNT(units))];
    maker.defaults = amble_settings_scaled(amble_settings_defaults(), maker.unit);
    maker.has_fields = chance(&maker, 0.15);
    maker.on_grid = chance(&maker, 0.3);
    if (chance(&maker, 0.5)) maker.frame.rotation = random_rotation(&maker.seed);
    if (chance(&maker, 0.3)) maker.frame.position = random_point(&maker.seed, 1e4 * maker.unit);
    maker.dt = 1 / rates[pick(&maker, COUNT(rates))];
    maker.ticks = TICKS;
    maker.scene = json_pack("{si ss sf s[] s[]}", "format", 1, "about", "", "dt", maker.dt,
                            "colliders", "characters");
    if (family == FAMILY_LIMITS) {
        make_trial(&maker);
        return maker.scene;
    }
    bool moving = family == FAMILY_MOVING || (family != FAMILY_STILL && chance(&maker, 0.3));
    add_room(&maker);
    add_clutter(&maker, moving);
    if (family == FAMILY_ROLES) deal_roles(&maker);
    /* A loft, under which a body may have no room to grow. */
    if (chance(&maker, 0.05)) add_sheet(&maker, vec3(0, roll(&maker, 1, 1.9), 0), UPWARD);
    if (chance(&maker, 0.2)) add_surface(&maker);
    if (chance(&maker, 0.3)) add_lags(&maker);
    add_players(&maker, family);
    return maker.scene;
}

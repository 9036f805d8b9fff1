#include "walker/yard.h"

Yard yard;

typedef struct Frame {
    const char *name;
    Vec3 up, origin;
    double unit;
} Frame;

static const Frame frames[] = {{"upright", {0, 1, 0}, {0, 0, 0}, 1},
                               {"z down, in tenths", {0, 0, -1}, {10, 10, 10}, 0.1},
                               {"tilted, in centimetres", {1, -2, 3}, {7000, -900, 2000}, 100}};
static const Frame *frame;

static Vec3 vector_out(Vec3 v) { return amble_rotate(yard.frame.rotation, v_scale(v, yard.unit)); }
static Vec3 point_out(Vec3 point) { return v_add(yard.frame.position, vector_out(point)); }
static Vec3 direction_out(Vec3 v) { return amble_rotate(yard.frame.rotation, v); }

static Vec3 vector_in(Vec3 v) {
    return v_scale(amble_rotate(amble_quat_inverse(yard.frame.rotation), v), 1 / yard.unit);
}
static Vec3 point_in(Vec3 point) { return vector_in(v_sub(point, yard.frame.position)); }

int yard_open(void **unused) {
    (void)unused;
    yard = (Yard){.settings = amble_settings_defaults(),
                  .dt = TICK,
                  .frame = {frame->origin, amble_quat_between(vec3(0, 1, 0), frame->up)},
                  .unit = frame->unit};
    return amble_world_create(NULL, &yard.world) != AMBLE_OK;
}

int yard_close(void **unused) {
    (void)unused;
    amble_world_destroy(yard.world);
    return 0;
}

int yard_run(const struct CMUnitTest *tests, size_t count) {
    int failed = 0;
    for (frame = frames; frame < frames + COUNT(frames); frame++) {
        print_message("%s\n", frame->name);
        failed += _cmocka_run_group_tests(frame->name, tests, count, NULL, NULL);
    }
    return failed;
}

amble_collider_id yard_add(amble_shape_id shape, amble_pose pose, amble_role role) {
    amble_collider_def def = amble_collider_defaults();
    def.shape = shape;
    def.role = role;
    def.pose.position = point_out(pose.position);
    def.pose.rotation = amble_quat_multiply(yard.frame.rotation, pose.rotation);
    def.scale = v_all(yard.unit);
    def.one_way = vec3(0, 1, 0);
    amble_collider_id collider;
    assert_ok(amble_collider_create(yard.world, &def, &collider));
    return collider;
}

amble_collider_id yard_block(Vec3 low, Vec3 high, amble_role role) {
    amble_shape_id shape;
    assert_ok(amble_shape_box(yard.world, aabb_half((Aabb){low, high}), &shape));
    return yard_add(shape, amble_pose_at(aabb_centre((Aabb){low, high})), role);
}

amble_collider_id yard_mesh_block(Vec3 low, Vec3 high, amble_role role) {
    static const uint32_t indices[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    Vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = vec3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){corners, 8, 0, AMBLE_DOUBLE};
    def.indices = indices;
    def.triangle_count = 12;
    amble_shape_id shape;
    assert_ok(amble_shape_mesh(yard.world, &def, &shape));
    return yard_add(shape, amble_pose_at(v_all(0)), role);
}

amble_collider_id yard_floor(void) {
    return yard_block(vec3(-99, -1, -99), vec3(99, 0, 99), AMBLE_ROLE_SOLID);
}

void yard_wall(double degrees, double distance) {
    amble_shape_id shape;
    assert_ok(amble_shape_box(yard.world, vec3(1, 50, 50), &shape));
    amble_quat turn = amble_quat_from_axis_angle(vec3(0, -1, 0), degrees * AMBLE_PI / 180);
    yard_add(shape, (amble_pose){amble_rotate(turn, vec3(distance + 1, 0, 0)), turn},
             AMBLE_ROLE_SOLID);
}

amble_shape_id yard_grid(amble_pose pose) {
    amble_voxels_def def = amble_voxels_defaults();
    amble_shape_id grid;
    assert_ok(amble_shape_voxels(yard.world, &def, &grid));
    amble_material_def material = amble_material_defaults();
    material.role = AMBLE_ROLE_WATER;
    assert_ok(amble_voxels_define(yard.world, grid, 2, &material));
    material.role = AMBLE_ROLE_LADDER;
    assert_ok(amble_voxels_define(yard.world, grid, 3, &material));
    yard_add(grid, pose, AMBLE_ROLE_SOLID);
    return grid;
}

void yard_fill(amble_shape_id grid, amble_cell low, amble_cell high, uint16_t material) {
    assert_ok(amble_voxels_fill(yard.world, grid, low, high, material));
}

void yard_drive(amble_collider_id collider, Vec3 velocity) {
    amble_collider_def def;
    assert_ok(amble_collider_get(yard.world, collider, &def));
    def.pose.position = v_along(def.pose.position, vector_out(velocity), yard.dt);
    assert_ok(amble_collider_move(yard.world, collider, def.pose));
}

void yard_enter(Vec3 feet) {
    if (yard.hero.index) assert_ok(amble_character_destroy(yard.world, yard.hero));
    amble_character_def def = amble_character_defaults();
    def.position = point_out(feet);
    def.up = direction_out(vec3(0, 1, 0));
    def.side = direction_out(vec3(1, 0, 0));
    def.settings = amble_settings_scaled(yard.settings, yard.unit);
    assert_ok(amble_character_create(yard.world, &def, &yard.hero));
    yard.feet = feet;
    yard.peak = feet.y;
    yard.grounded = false;
    yard.jumps = yard.landings = yard.bumps = yard.entries = yard.exits = 0;
}

void yard_stand(Vec3 ground) {
    yard_enter(vec3(ground.x, ground.y + yard.settings.skin, ground.z));
    yard_walk(NO_INPUT, 1);
    assert_true(yard.grounded);
    yard.landings = 0;
}

void yard_retune(void) {
    amble_settings settings = amble_settings_scaled(yard.settings, yard.unit);
    assert_ok(amble_character_set_settings(yard.world, yard.hero, &settings));
}

void yard_launch(Vec3 velocity) {
    assert_ok(amble_character_set_velocity(yard.world, yard.hero, vector_out(velocity)));
}

void yard_walk(amble_input input, int ticks) {
    amble_walk_result *last = &yard.last;
    input.wish = direction_out(input.wish);
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(amble_world_advance(yard.world, yard.dt));
        assert_ok(amble_walk(yard.world, yard.hero, &input, yard.dt, last));
        last->velocity = vector_in(last->velocity);
        last->eye = point_in(last->eye);
        last->height /= yard.unit;
        yard.feet = point_in(last->move.position);
        yard.grounded = last->move.grounded;
        yard.peak = max_of(yard.peak, yard.feet.y);
        yard.jumps += last->jumped;
        yard.landings += last->landed;
        yard.bumps += last->bumped_head;
        yard.entries += last->entered_water;
        yard.exits += last->left_water;
        if (last->landed) yard.landing_speed = last->landing_speed / yard.unit;
    }
}

double yard_depth(Vec3 point) {
    double depth = -1;
    assert_ok(
        amble_water_depth(yard.world, point_out(point), vector_out(vec3(0, 1, 0)), NULL, &depth));
    return depth / yard.unit;
}

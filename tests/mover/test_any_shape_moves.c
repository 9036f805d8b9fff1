/* Every kind of shape carries and pushes. Each is about two across, centred on its origin, and
 * reaches exactly 1 along +Y and along +X. */
#include "support/scenery.h"

enum { BOX, SPHERE, CAPSULE, CYLINDER, ELLIPSOID, HULL, COMPOUND, MESH, VOXELS, SDF, SHAPES };

static double distance_to_ball(void *context, Vec3 point) {
    return v_length(point) - *(const double *)context;
}

static amble_status create_hull(double unit, amble_shape_id *shape) {
    Vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = v_scale(vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1), unit);
    amble_points points = {corners, COUNT(corners), 0, AMBLE_DOUBLE};
    return amble_shape_hull(rig.world, &points, shape);
}

static amble_status create_compound(double unit, amble_shape_id *shape) {
    amble_shape_id half;
    assert_ok(amble_shape_box(rig.world, vec3(unit, unit, unit / 2), &half));
    const amble_child children[] = {{half, amble_pose_at(vec3(0, 0, unit / 2))},
                                    {half, amble_pose_at(vec3(0, 0, -unit / 2))}};
    return amble_shape_compound(rig.world, children, COUNT(children), shape);
}

static amble_status create_voxels(double unit, amble_shape_id *shape) {
    amble_voxels_def def = amble_voxels_defaults();
    def.cell = v_all(unit);
    assert_ok(amble_shape_voxels(rig.world, &def, shape));
    return amble_voxels_fill(rig.world, *shape, (amble_cell){-1, -1, -1}, (amble_cell){0}, 1);
}

static amble_status create_sdf(double unit, amble_shape_id *shape) {
    static double radius;
    radius = unit;
    amble_sdf_def def = amble_sdf_defaults();
    def.distance = distance_to_ball;
    def.context = &radius;
    def.bounds = (amble_aabb){v_all(-1.5 * unit), v_all(1.5 * unit)};
    return amble_shape_sdf(rig.world, &def, shape);
}

static amble_status create_shape(int kind, double unit, amble_shape_id *shape) {
    switch (kind) {
    case BOX: return amble_shape_box(rig.world, v_all(unit), shape);
    case SPHERE: return amble_shape_sphere(rig.world, unit, shape);
    case CAPSULE: return amble_shape_capsule(rig.world, unit, 2 * unit, shape);
    case CYLINDER: return amble_shape_cylinder(rig.world, unit, 2 * unit, shape);
    case ELLIPSOID: return amble_shape_ellipsoid(rig.world, vec3(unit, unit, 2 * unit), shape);
    case HULL: return create_hull(unit, shape);
    case COMPOUND: return create_compound(unit, shape);
    case VOXELS: return create_voxels(unit, shape);
    default: return create_sdf(unit, shape);
    }
}

static amble_collider_id add_shape(int kind) {
    if (kind == MESH) {
        put_cuboid(v_all(-1), v_all(1));
        return add_mesh();
    }
    amble_shape_id shape;
    assert_ok(create_shape(kind, length_to_world(1), &shape));
    return add_collider(shape, STILL);
}

static void expect_a_ride(amble_collider_id ground, double height) {
    stand(vec3(0, height + SKIN, 0));
    drive(ground, vec3(3, 4, -5), UP);
    idle(60);
    expect_always(each->grounded && !each->overlap);
    expect_at(3, height + 4 + SKIN, -5, 1e-4);
}

TEST(every_shape_carries_a_rider) {
    for (int kind = 0; kind < 2 * SHAPES; kind++) {
        begin("shape %d, %s", kind / 2, kind % 2 ? "box" : "capsule");
        rig.settings.shape = kind % 2 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        expect_a_ride(add_shape(kind / 2), 1);
    }
}

TEST(a_plane_and_a_height_field_carry_a_rider) {
    begin("plane");
    expect_a_ride(add_floor(), 0);

    begin("height field");
    const double heights[4] = {0};
    amble_heightfield_def def = amble_heightfield_defaults();
    def.type = AMBLE_DOUBLE;
    def.heights = heights;
    def.columns = def.rows = 2;
    def.cell_x = def.cell_z = length_to_world(1);
    amble_shape_id shape;
    assert_ok(amble_shape_heightfield(rig.world, &def, &shape));
    expect_a_ride(add_collider(shape, STILL), 0);
}

/* The box body has a flat front, so a round pusher does not roll it aside. */
TEST(every_shape_pushes_a_body_that_it_would_jump_over) {
    for (int kind = 0; kind < SHAPES; kind++) {
        begin("shape %d", kind);
        add_plane(UP, -1);
        amble_collider_id pusher = add_shape(kind);
        rig.settings.shape = AMBLE_BODY_BOX;
        stand(vec3(2, SKIN - 1, 0));
        drive(pusher, vec3(5 / rig.dt, 0, 0), STILL);
        idle(2);
        expect_always(!each->overlap);
        expect_at(11 + REACH, SKIN - 1, 0, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_carries_a_rider),
        cmocka_unit_test(a_plane_and_a_height_field_carry_a_rider),
        cmocka_unit_test(every_shape_pushes_a_body_that_it_would_jump_over),
    };
    return RUN_WITH_EVERY_METHOD(tests) != 0;
}

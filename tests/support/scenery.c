#include "support/scenery.h"

enum { MOST_CORNERS = 120000 };

static Vec3 corners[MOST_CORNERS];
static size_t corner_count;

amble_collider_id add_plane(Vec3 normal, double offset) {
    amble_shape_id shape;
    assert_ok(amble_shape_plane(rig.world, normal, length_to_world(offset), &shape));
    return add_collider(shape, STILL);
}

amble_collider_id add_floor(void) { return add_plane(UP, 0); }

amble_collider_id add_block(Vec3 low, Vec3 high) {
    amble_shape_id shape;
    assert_ok(amble_shape_box(rig.world, v_scale(v_sub(high, low), length_to_world(0.5)), &shape));
    return add_collider(shape, v_lerp(low, high, 0.5));
}

amble_collider_id add_ball(Vec3 centre, double radius) {
    amble_shape_id shape;
    assert_ok(amble_shape_sphere(rig.world, length_to_world(radius), &shape));
    return add_collider(shape, centre);
}

amble_collider_id add_volume(Vec3 low, Vec3 high, amble_role role) {
    amble_shape_id shape;
    assert_ok(amble_shape_box(rig.world, aabb_half((Aabb){low, high}), &shape));
    return add_scaled(shape, amble_pose_at(aabb_centre((Aabb){low, high})), role);
}

amble_collider_id add_mesh_volume(Vec3 low, Vec3 high, amble_role role) {
    rig.next.role = role;
    if (role == AMBLE_ROLE_ONE_WAY) rig.next.one_way = UP;
    put_cuboid(low, high);
    return add_mesh();
}

amble_collider_id add_slab(void) {
    return add_volume(vec3(-99, -1, -99), vec3(99, 0, 99), AMBLE_ROLE_SOLID);
}

void add_wall(double degrees, double distance) {
    amble_shape_id shape;
    assert_ok(amble_shape_box(rig.world, vec3(1, 50, 50), &shape));
    amble_quat turn = amble_quat_from_axis_angle(vec3(0, -1, 0), radians(degrees));
    add_scaled(shape, (amble_pose){amble_rotate(turn, vec3(distance + 1, 0, 0)), turn},
               AMBLE_ROLE_SOLID);
}

amble_shape_id add_grid(amble_pose pose) {
    amble_voxels_def def = amble_voxels_defaults();
    amble_shape_id grid;
    assert_ok(amble_shape_voxels(rig.world, &def, &grid));
    amble_material_def material = amble_material_defaults();
    material.role = AMBLE_ROLE_WATER;
    assert_ok(amble_voxels_define(rig.world, grid, WATER_CELL, &material));
    material.role = AMBLE_ROLE_LADDER;
    assert_ok(amble_voxels_define(rig.world, grid, LADDER_CELL, &material));
    add_scaled(grid, pose, AMBLE_ROLE_SOLID);
    return grid;
}

void fill_cells(amble_shape_id grid, amble_cell low, amble_cell high, uint16_t material) {
    assert_ok(amble_voxels_fill(rig.world, grid, low, high, material));
}

void put_triangle(Vec3 a, Vec3 b, Vec3 c) {
    assert_true(corner_count + 3 <= MOST_CORNERS);
    corners[corner_count++] = a;
    corners[corner_count++] = b;
    corners[corner_count++] = c;
}

void put_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    put_triangle(a, b, c);
    put_triangle(a, c, d);
}

void put_strip(double x0, double y0, double x1, double y1, double width) {
    put_quad(vec3(x0, y0, -width), vec3(x0, y0, width), vec3(x1, y1, width), vec3(x1, y1, -width));
}

void put_cuboid(Vec3 low, Vec3 high) {
    Vec3 size = v_sub(high, low);
    for (int axis = 0; axis < 3; axis++) {
        Vec3 along = v_mul(size, v_axis((axis + 1) % 3, 1));
        Vec3 across = v_mul(size, v_axis((axis + 2) % 3, 1));
        for (int side = 0; side < 2; side++) {
            Vec3 corner = v_add(low, v_mul(size, v_axis(axis, side)));
            put_quad(corner, v_add(corner, side ? along : across),
                     v_add(v_add(corner, along), across), v_add(corner, side ? across : along));
        }
    }
}

amble_collider_id add_mesh(void) {
    for (size_t i = 0; i < corner_count; i++) corners[i] = v_scale(corners[i], length_to_world(1));
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){corners, corner_count, 0, AMBLE_DOUBLE};
    def.triangle_count = corner_count / 3;
    corner_count = 0;
    amble_shape_id shape;
    assert_ok(amble_shape_mesh(rig.world, &def, &shape));
    return add_collider(shape, STILL);
}

amble_collider_id add_rounded_mesh(double degrees, Vec3 shift) {
    amble_quat turn = amble_quat_from_axis_angle(UP, -radians(degrees));
    for (size_t i = 0; i < corner_count; i++) {
        Vec3 exact = v_add(amble_rotate(turn, corners[i]), shift);
        corners[i] = vec3((float)exact.x, (float)exact.y, (float)exact.z);
    }
    return add_mesh();
}

amble_collider_id add_profile(const double (*points)[2], size_t count) {
    for (size_t i = 1; i < count; i++) {
        put_strip(points[i - 1][0], points[i - 1][1], points[i][0], points[i][1], 40);
    }
    return add_mesh();
}

amble_collider_id add_fence(double x0, double z0, double x1, double z1, double top) {
    put_quad(vec3(x0, -1, z0), vec3(x1, -1, z1), vec3(x1, top, z1), vec3(x0, top, z0));
    return add_mesh();
}

static void lay_block(Build build, Vec3 low, Vec3 high) {
    if (build == BOXES) {
        add_block(low, high);
        return;
    }
    put_cuboid(low, high);
    if (build == MESHES) add_mesh();
}

void add_cubes(Build build) {
    for (int i = -2; i < 14; i++) {
        for (int k = -1; k < 2; k++) lay_block(build, vec3(i, -1, k), vec3(i + 1, 0, k + 1));
        for (int j = 0; j < 4; j++) lay_block(build, vec3(i, j, 1), vec3(i + 1, j + 1, 2));
    }
    if (build == ONE_MESH) add_mesh();
}

void add_stairs(Build build, double x, double rise, int count) {
    lay_block(build, vec3(-40, -1, -60), vec3(60, 0, 60));
    for (int i = 0; i < count; i++) {
        lay_block(build, vec3(x + i * 0.28, i * rise, -60), vec3(60, (i + 1) * rise, 60));
    }
    if (build == ONE_MESH) add_mesh();
}

void add_incline(double degrees) {
    ADD_PROFILE({-20, -20 * tan_of(degrees)}, {20, 20 * tan_of(degrees)});
}

double rest_on_slope(double degrees) { return REACH / cos(radians(degrees)) - 0.3; }

void add_hill(double degrees) { ADD_PROFILE({-10, 0}, {2, 0}, {2 + 30 / tan_of(degrees), 30}); }

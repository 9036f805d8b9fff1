/* Queries on surfaces of many pieces: seams are not there, and nothing slips between. */
#include "support/placing.h"

enum { SIDE = 9, CELLS = (SIDE - 1) * (SIDE - 1) };

static const Vec3 down = {0, -20, 0};

static amble_volume random_volume(uint64_t *seed, int kind, Vec3 centre) {
    amble_volume volume = {
        .kind = (amble_volume_kind)kind, .radius = 0.3, .height = 1.8, .half = {0.3, 0.9, 0.5}};
    volume.pose = (amble_pose){centre, random_rotation(seed)};
    return volume;
}

static amble_shape_id hills(amble_world *world, double heights[SIDE * SIDE], uint64_t *seed) {
    for (int i = 0; i < SIDE * SIDE; i++) heights[i] = random_between(seed, 0, 0.8);
    amble_heightfield_def def = amble_heightfield_defaults();
    def.type = AMBLE_DOUBLE;
    def.heights = heights;
    def.columns = def.rows = SIDE;
    amble_shape_id shape;
    assert_ok(amble_shape_heightfield(world, &def, &shape));
    return shape;
}

static Vec3 hill_corner(const double *heights, int column, int row) {
    return vec3(column, heights[row * SIDE + column], row);
}

/* Hulls go through other kernels than triangles do. */
static amble_world *hills_as_hulls(const double *heights, amble_pose pose) {
    amble_world *world = scenery_world();
    for (int i = 0; i < 2 * CELLS; i++) {
        int column = i / 2 % (SIDE - 1);
        int row = i / 2 / (SIDE - 1);
        Solid sheet = {SOLID_FLAT_HULL,
                       pose,
                       v_all(1),
                       0,
                       3,
                       {hill_corner(heights, column, row),
                        hill_corner(heights, column + 1, row + 1),
                        hill_corner(heights, column + i % 2, row + 1 - i % 2)}};
        scenery_solid(world, &sheet);
    }
    return world;
}

TEST(a_height_field_is_met_as_its_triangles_are) {
    uint64_t seed = 1;
    double heights[SIDE * SIDE];
    amble_world *world = scenery_world();
    amble_pose pose = {{3, -2, 7}, random_rotation(&seed)};
    scenery_place(world, hills(world, heights, &seed), pose);
    amble_world *hulls = hills_as_hulls(heights, pose);
    int hits = 0;
    for (int i = 0; i < 800; i++) {
        Vec3 from = amble_pose_to_world(pose, v_add(vec3(4, 0, 4), random_point(&seed, 6)));
        Vec3 to = amble_pose_to_world(pose, v_add(vec3(4, 0, 4), random_point(&seed, 6)));
        amble_volume volume = random_volume(&seed, i % 4, from);
        amble_hit got;
        amble_hit want;
        assert_ok(amble_cast(world, &volume, v_sub(to, from), NULL, &got));
        assert_ok(amble_cast(hulls, &volume, v_sub(to, from), NULL, &want));
        assert_int_equal(got.hit, want.hit);
        assert_int_equal(got.started_inside, want.started_inside);
        assert_near(got.distance, want.distance, 1e-6);
        hits += got.hit;
    }
    assert_true(hits > 200);
    amble_world_destroy(world);
    amble_world_destroy(hulls);
}

TEST(no_ray_slips_between_triangles) {
    uint64_t seed = 2;
    double heights[SIDE * SIDE];
    amble_world *world = scenery_world();
    amble_pose pose = {{3e5, -2e4, 7}, random_rotation(&seed)};
    scenery_place(world, hills(world, heights, &seed), pose);
    for (int i = 0; i < 4000; i++) {
        int column = 1 + i % 6;
        int row = 1 + i / 6 % 6;
        Vec3 other_end = hill_corner(heights, column + (i % 5 < 3), row + (i % 5 > 1));
        double share = i % 7 ? random_between(&seed, 0, 1) : 0;
        Vec3 target =
            amble_pose_to_world(pose, v_lerp(hill_corner(heights, column, row), other_end, share));
        Vec3 away = amble_rotate(pose.rotation, v_add(vec3(0, 50, 0), random_point(&seed, 10)));
        amble_hit hit = scenery_ray(world, v_add(target, away), v_scale(away, -2));
        assert_true(hit.hit);
        assert_near(hit.distance, v_length(away), 1e-8);
    }
    amble_world_destroy(world);
}

/* Ground with its top at 0, from -8 to 8 in plan and 8 deep: a grid, or four boxes as one. */
static amble_world *jointed_ground(bool as_grid) {
    amble_world *world = scenery_world();
    amble_shape_id shape;
    if (as_grid) {
        amble_voxels_def def = amble_voxels_defaults();
        assert_ok(amble_shape_voxels(world, &def, &shape));
        assert_ok(
            amble_voxels_fill(world, shape, (amble_cell){-8, -8, -8}, (amble_cell){7, -1, 7}, 1));
    } else {
        amble_child children[4];
        Solid cube = upright_solid(v_all(4), v_all(0), 0);
        for (int i = 0; i < 4; i++) {
            children[i] = (amble_child){scenery_shape(world, &cube),
                                        amble_pose_at(vec3(i & 1 ? 4 : -4, -4, i & 2 ? 4 : -4))};
        }
        assert_ok(amble_shape_compound(world, children, 4, &shape));
    }
    scenery_place(world, shape, amble_pose_at(v_all(0)));
    return world;
}

TEST(a_ray_is_stopped_down_a_seam_but_not_along_the_top) {
    for (int as_grid = 0; as_grid < 2; as_grid++) {
        amble_world *world = jointed_ground(as_grid);
        amble_hit hit = scenery_ray(world, vec3(0, 5, 0), down);
        assert_true(hit.hit && !hit.started_inside);
        assert_near(hit.distance, 5, 1e-10);
        assert_at(hit.normal, vec3(0, 1, 0), 0);
        assert_false(scenery_ray(world, vec3(-6, 0, 1), vec3(12, 0, 0)).hit);
        assert_false(scenery_ray(world, vec3(-9, 0, -9), vec3(20, 0, 20)).hit);
        assert_false(scenery_ray(world, v_all(0), vec3(1, 1, 0)).hit);
        hit = scenery_ray(world, v_all(0), down);
        assert_true(hit.hit && !hit.started_inside && hit.distance == 0);
        assert_true(scenery_ray(world, vec3(0, -4, 0), down).started_inside);
        amble_world_destroy(world);
    }
}

TEST(a_volume_slides_over_seams_without_a_hit) {
    const amble_volume resting[] = {amble_volume_sphere(vec3(-6, 0.5, -6), 0.5),
                                    amble_volume_capsule(vec3(-6, 0.5, -6), vec3(1, 0, 0), 0.5, 2),
                                    amble_volume_box(amble_pose_at(vec3(-6, 0.5, -6)), v_all(0.5))};
    for (size_t i = 0; i < 2 * COUNT(resting); i++) {
        amble_world *world = jointed_ground(i % 2);
        amble_hit hit;
        bool overlaps;
        assert_ok(amble_overlaps(world, &resting[i / 2], NULL, &overlaps));
        assert_false(overlaps);
        assert_ok(amble_cast(world, &resting[i / 2], vec3(13, 0, 11), NULL, &hit));
        assert_false(hit.hit);
        assert_ok(amble_cast(world, &resting[i / 2], vec3(13, -0.01, 11), NULL, &hit));
        assert_true(hit.hit && !hit.started_inside);
        assert_near(hit.distance, 0, 1e-9);
        assert_at(hit.normal, vec3(0, 1, 0), 1e-12);
        amble_world_destroy(world);
    }
}

TEST(the_way_out_is_that_of_the_whole_collider) {
    uint64_t seed = 3;
    for (int i = 0; i < 8; i++) {
        amble_world *world = jointed_ground(i % 2);
        amble_volume volume = random_volume(&seed, i / 2, vec3(0, -2, 0));
        volume.pose.rotation = (amble_quat){0, 0, 0, 1};
        const double below_centre[] = {0, 0.3, 0.9, 0.9};
        amble_hit hit;
        amble_hits hits = {&hit, 1, 0};
        assert_ok(amble_penetrations(world, &volume, NULL, &hits));
        assert_int_equal(hits.count, 1);
        assert_near(hit.distance, 2 + below_centre[i / 2], 1e-8);
        assert_at(hit.normal, vec3(0, 1, 0), 1e-12);
        assert_ok(amble_closest_point(world, vec3(0.25 * i, -3, 0), 10, NULL, &hit));
        assert_near(hit.distance, -3, 1e-8);
        assert_at(hit.point, vec3(0.25 * i, 0, 0), 1e-8);
        amble_world_destroy(world);
    }
}

TEST(a_long_ray_names_the_cell_that_it_hits) {
    amble_world *world = jointed_ground(true);
    amble_hit hit = scenery_ray(world, vec3(1e6 + 2.5, 1e6, 1e6 - 3.5), v_all(-3e6));
    assert_near(hit.distance, sqrt(3) * 1e6, 1e-6);
    assert_true(hit.surface.cell.x == 2 && hit.surface.cell.y == -1 && hit.surface.cell.z == -4);
    assert_int_equal(hit.surface.face, 3);
    amble_world_destroy(world);
}

TEST(a_plane_is_met_from_both_sides) {
    amble_world *world = scenery_world();
    amble_shape_id plane;
    assert_ok(amble_shape_plane(world, vec3(0, 2, 0), 1, &plane));
    scenery_place(world, plane, amble_pose_at(v_all(0)));
    uint64_t seed = 4;
    for (int i = 0; i < 80; i++) {
        double side = i % 8 < 4 ? 1 : -1;
        amble_volume volume = random_volume(&seed, i % 4, vec3(i, 1 + 5 * side, 0));
        const Vec3 cores[] = {{0, 0, 0}, {0, 0, 0}, {0, 0.6, 0}, volume.half};
        Solid body = upright_solid(cores[i % 4], v_all(0), i % 4 == 1 || i % 4 == 2 ? 0.3 : 0);
        body.pose.rotation = volume.pose.rotation;
        amble_hit hit;
        assert_ok(amble_cast(world, &volume, v_scale(down, side), NULL, &hit));
        assert_near(hit.distance, 5 - solid_extent(&body, vec3(0, 1, 0)), 1e-10);
        assert_at(hit.normal, vec3(0, side, 0), 1e-14);
    }
    assert_true(scenery_ray(world, vec3(3, 1, 0), down).hit);
    assert_false(scenery_ray(world, vec3(3, 1, 0), v_neg(down)).hit);
    amble_world_destroy(world);
}

/* A floor at 0 and a pane 0.02 mm thick, whose near face crosses the X axis at `at`. */
typedef struct Pane {
    double at, height;
    Vec3 normal;
    double wall, ceiling; /* at these Z and Y */
} Pane;

static double floor_and_pane(void *context, amble_vec3 point) {
    const Pane *pane = context;
    Vec3 normal = pane->normal, upward = v_unit(v_across(vec3(0, 1, 0), normal));
    Vec3 offset = v_sub(point, vec3(pane->at, 0, 0));
    double off = fabs(v_dot(normal, offset) + 1e-5) - 1e-5;
    double over = v_dot(upward, offset) - pane->height;
    double to_pane = off > 0 && over > 0 ? hypot(off, over) : fmax(off, over);
    return fmin(fmin(point.y, to_pane), fmin(pane->wall - point.z, pane->ceiling - point.y));
}

/* For 1 km along X. */
static amble_hit cast_along_field(double (*distance)(void *, Vec3), void *context, Vec3 from) {
    amble_world *world = scenery_world();
    amble_sdf_def def = amble_sdf_defaults();
    def.distance = distance;
    def.context = context;
    def.bounds = aabb_about(v_all(0), v_all(2000));
    amble_shape_id field;
    assert_ok(amble_shape_sdf(world, &def, &field));
    scenery_place(world, field, amble_pose_at(v_all(0)));
    amble_hit hit;
    assert_ok(amble_raycast(world, from, vec3(1000, 0, 0), NULL, &hit));
    amble_world_destroy(world);
    return hit;
}

/* From `above` the floor, and from as far off the wall if that is at 0. */
static void assert_hits_pane(Pane pane, double above) {
    Vec3 from = {0, above, -above};
    amble_hit hit = cast_along_field(floor_and_pane, &pane, from);
    assert_int_equal(hit.hit, above < pane.height);
    if (!hit.hit) return;
    assert_near(hit.distance, pane.at - v_dot(pane.normal, from) / pane.normal.x, 1e-6);
}

TEST(a_ray_that_skims_a_field_hits_a_thin_part) {
    const double heights[] = {0.01, 1e-4, 1e-7, 0};
    const Vec3 normals[] = {{-1, 0, 0}, {-0.6, 0.8, 0}, {-0.6, -0.8, 0}, {-0.28, 0, 0.96}};
    for (size_t i = 0; i < COUNT(heights) * COUNT(normals); i++) {
        double above = heights[i % COUNT(heights)], at = 500 + 30.321 * (double)i;
        Vec3 normal = normals[i / COUNT(heights)];
        assert_hits_pane((Pane){at, 9, normal, 1e4, 1e4}, above);
        assert_hits_pane((Pane){at, 9, normal, 0, 3}, above);
    }
}

TEST(a_ray_that_skims_a_field_tells_a_low_ridge_from_a_lower_one) {
    for (int i = 0; i < 8; i++) {
        Pane ridge = {
            500 + 60.321 * i, i % 2 ? 0.002 : 0.0005, {-1, 0, 0}, 1e4, i % 4 < 2 ? 3 : 1e4};
        assert_hits_pane(ridge, 0.001);
    }
}

/* Half the height over a floor with a ridge 0.2 wide and 0.1 high: less than the distance. */
static double half_height_over_ridge(void *at, amble_vec3 point) {
    return (point.y - fmax(0.1 - fabs(point.x - *(double *)at), 0)) / 2;
}

TEST(a_ray_that_skims_an_inexact_field_hits_a_ridge) {
    for (int i = 0; i < 5; i++) {
        double at = 50 + 7.321 * i;
        amble_hit hit = cast_along_field(half_height_over_ridge, &at, vec3(0, 0.01, 0));
        assert_near(hit.distance, at - 0.09, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_height_field_is_met_as_its_triangles_are),
        cmocka_unit_test(no_ray_slips_between_triangles),
        cmocka_unit_test(a_ray_is_stopped_down_a_seam_but_not_along_the_top),
        cmocka_unit_test(a_volume_slides_over_seams_without_a_hit),
        cmocka_unit_test(the_way_out_is_that_of_the_whole_collider),
        cmocka_unit_test(a_long_ray_names_the_cell_that_it_hits),
        cmocka_unit_test(a_plane_is_met_from_both_sides),
        cmocka_unit_test(a_ray_that_skims_a_field_hits_a_thin_part),
        cmocka_unit_test(a_ray_that_skims_a_field_tells_a_low_ridge_from_a_lower_one),
        cmocka_unit_test(a_ray_that_skims_an_inexact_field_hits_a_ridge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

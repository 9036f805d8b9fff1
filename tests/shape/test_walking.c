/* Both bodies over and into every shape: they keep their skin, rest, and do not stick. */
#include "support/placing.h"

#ifndef ROUNDS
#define ROUNDS 3
#endif

static const double tick = 1.0 / 60;

typedef struct Stroll {
    amble_world *world;
    amble_character_id character;
    double unit;
    amble_move_result last;
} Stroll;

static void enter(Stroll *stroll, int body, Vec3 feet) {
    amble_character_def def = amble_character_defaults();
    def.settings = amble_settings_scaled(def.settings, stroll->unit);
    def.settings.shape = (amble_body_shape)body;
    def.position = stroll->last.position = v_scale(feet, stroll->unit);
    assert_ok(amble_character_create(stroll->world, &def, &stroll->character));
}

/* One move, under a steady pull. Returns how far it went, in units. */
static double stride(Stroll *stroll, Vec3 plan) {
    Vec3 before = stroll->last.position;
    plan.y = -0.1;
    assert_ok(amble_move(stroll->world, stroll->character, v_scale(plan, stroll->unit), tick,
                         &stroll->last));
    amble_volume volume;
    assert_ok(amble_character_volume(stroll->world, stroll->character, &volume));
    double most_of_skin = 0.004 * stroll->unit;
    volume.radius += most_of_skin;
    volume.height += 2 * most_of_skin;
    volume.half = v_add(volume.half, v_all(most_of_skin / 2));
    bool overlaps;
    assert_ok(amble_overlaps(stroll->world, &volume, NULL, &overlaps));
    assert_near(overlaps || stroll->last.overlap, false, 0);
    return v_distance(before, stroll->last.position) / stroll->unit;
}

static void check_rest(Stroll *stroll) {
    for (int i = 0; i < 4; i++) stride(stroll, v_all(0));
    if (!stroll->last.grounded) return;
    for (int i = 0; i < 4; i++) {
        assert_near(stride(stroll, v_all(0)), 0, 1e-9);
        assert_near(stroll->last.grounded, true, 0);
    }
}

static double bowl(void *context, Vec3 point) {
    (void)context;
    return 5 - v_length(point);
}

static double hills(void *context, Vec3 point) {
    (void)context;
    return 0.96 * (point.y - 0.3 * sin(point.x) * sin(point.z));
}

/* By callback if `cell` is 0. */
static void add_field(Stroll *stroll, double (*distance)(void *, Vec3), double cell) {
    static double values[25 * 25 * 25];
    amble_sdf_def sdf = amble_sdf_defaults();
    amble_collider_def def = amble_collider_defaults();
    double top = distance == bowl ? 0 : 2;
    if (cell > 0) {
        sdf.counts[0] = sdf.counts[2] = (uint32_t)(12 / cell) + 1;
        sdf.counts[1] = (uint32_t)((6 + top) / cell) + 1;
        for (uint32_t i = 0; i < sdf.counts[0] * sdf.counts[1] * sdf.counts[2]; i++) {
            uint32_t row = i / sdf.counts[0];
            uint32_t layer = row / sdf.counts[1];
            values[i] =
                distance(NULL, v_along(v_all(-6),
                                       vec3(i % sdf.counts[0], row % sdf.counts[1], layer), cell));
        }
        sdf.values = values;
        sdf.type = AMBLE_DOUBLE;
        sdf.cell = cell;
        def.pose.position = v_all(-6 * stroll->unit);
    } else {
        sdf.distance = distance;
        sdf.bounds = (Aabb){v_all(-6), {6, top, 6}};
    }
    def.scale = v_all(stroll->unit);
    assert_ok(amble_shape_sdf(stroll->world, &sdf, &def.shape));
    amble_collider_id collider;
    assert_ok(amble_collider_create(stroll->world, &def, &collider));
}

static Stroll empty_stroll(uint64_t *seed) {
    static const double units[] = {1, 100, 0.1};
    return (Stroll){.world = scenery_world(), .unit = units[random_bits(seed) % COUNT(units)]};
}

static Vec3 heading(double angle, double length) {
    return vec3(length * cos(angle), 0, length * sin(angle));
}

TEST(a_body_walks_into_and_over_every_solid) {
    uint64_t seed = 1;
    for (int i = 0; i < 2 * ROUNDS * (SOLID_KINDS + 1); i++) {
        Stroll stroll = empty_stroll(&seed);
        scenery_block(stroll.world, v_scale(vec3(-30, -9, -30), stroll.unit),
                      v_scale(vec3(30, -1, 30), stroll.unit), AMBLE_ROLE_SOLID);
        int kind = i / 2 % (SOLID_KINDS + 1);
        Solid solid = random_solid(&seed, (SolidKind)(kind % SOLID_KINDS), stroll.unit);
        amble_shape_id shape = scenery_shape(stroll.world, &solid);
        if (kind == SOLID_KINDS)
            assert_ok(
                amble_shape_torus(stroll.world, 1.5 * stroll.unit, 0.5 * stroll.unit, &shape));
        scenery_place(stroll.world, shape, solid.pose);
        enter(&stroll, i % 2, v_add(vec3(0, 7, 0), random_point(&seed, 1)));
        for (int fall = 0; fall < 70; fall++) stride(&stroll, v_all(0));
        for (int leg = 0; leg < 4; leg++) {
            check_rest(&stroll);
            Vec3 way =
                v_sub(random_point(&seed, 1.5), v_scale(stroll.last.position, 1 / stroll.unit));
            way = v_scale(v_unit(vec3(way.x, 0, way.z)), leg == 3 ? 0.6 : 0.08);
            for (int step = 0; step < 25; step++) stride(&stroll, way);
        }
        amble_world_destroy(stroll.world);
    }
}

TEST(a_body_keeps_its_pace_on_hills_and_in_a_bowl) {
    static const double cells[] = {0, 0.5, 2};
    uint64_t seed = 2;
    for (int i = 0; i < 4 * ROUNDS; i++) {
        Stroll stroll = empty_stroll(&seed);
        bool in_bowl = i % 4 >= 2;
        add_field(&stroll, in_bowl ? bowl : hills, cells[i / 4 % 3]);
        double angle = random_between(&seed, 0, 7);
        enter(&stroll, i % 2, v_add(heading(angle, -1.5), vec3(0, in_bowl ? -4 : 0.5, 0)));
        for (int fall = 0; fall < 10; fall++) stride(&stroll, v_all(0));
        for (int step = 0; step < 30; step++) {
            Vec3 before = stroll.last.position;
            stride(&stroll, heading(angle, 0.1));
            Vec3 went = v_scale(v_sub(stroll.last.position, before), 1 / stroll.unit);
            assert_at(vec3(went.x, 0, went.z), heading(angle, 0.1), 0.003);
            assert_near(stroll.last.grounded, true, 0);
        }
        check_rest(&stroll);
        if (in_bowl) {
            for (int step = 0; step < 60; step++) stride(&stroll, heading(angle, 0.1));
            /* The side is too steep 1.46 above the bottom. */
            assert_near(fmax(stroll.last.position.y / stroll.unit, -3), -3, 0);
            assert_near(stroll.last.grounded, true, 0);
            check_rest(&stroll);
        }
        amble_world_destroy(stroll.world);
    }
}

TEST(a_body_walks_round_a_torus_and_along_a_rim) {
    uint64_t seed = 3;
    for (int i = 0; i < 4 * ROUNDS; i++) {
        Stroll stroll = empty_stroll(&seed);
        amble_shape_id shape;
        if (i % 4 < 2)
            assert_ok(amble_shape_torus(stroll.world, 3 * stroll.unit, stroll.unit, &shape));
        else
            assert_ok(amble_shape_cylinder(stroll.world, 3 * stroll.unit, 2 * stroll.unit, &shape));
        amble_quat tilt = amble_quat_from_axis_angle(random_direction(&seed), i % 8 < 4 ? 0 : 0.02);
        scenery_place(stroll.world, shape, (amble_pose){v_all(0), tilt});
        double radius = random_between(&seed, 2.9, 3.15);
        enter(&stroll, i % 2, vec3(radius, 1.2, 0));
        check_rest(&stroll);
        for (int step = 1; step <= 60; step++) {
            stride(&stroll,
                   v_sub(heading(step * 0.03, radius), heading((step - 1) * 0.03, radius)));
            assert_near(stroll.last.grounded, true, 0);
        }
        Vec3 feet = v_scale(stroll.last.position, 1 / stroll.unit);
        assert_at(vec3(feet.x, 0, feet.z), heading(1.8, radius), 0.01);
        check_rest(&stroll);
        amble_world_destroy(stroll.world);
    }
}

/* A floor, and from x = 1 on a ledge of some height. */
static double ledge(void *height, Vec3 point) {
    double out = 1 - point.x, above = point.y - *(const double *)height;
    return fmin(point.y, hypot(fmax(out, 0), fmax(above, 0)) + fmin(fmax(out, above), 0));
}

TEST(a_ledge_in_a_field_is_climbed_up_to_the_step_height_and_no_higher) {
    static const double heights[] = {0.1, 0.3, 0.302, 0.32, 0.38};
    uint64_t seed = 4;
    for (int i = 0; i < 10 * ROUNDS; i++) {
        Stroll stroll = empty_stroll(&seed);
        double height = heights[i / 2 % (int)COUNT(heights)];
        amble_sdf_def sdf = amble_sdf_defaults();
        sdf.distance = ledge;
        sdf.context = &height;
        sdf.bounds = aabb_about(v_all(0), v_all(50));
        amble_collider_def def = amble_collider_defaults();
        def.scale = v_all(stroll.unit);
        assert_ok(amble_shape_sdf(stroll.world, &sdf, &def.shape));
        assert_ok(amble_collider_create(stroll.world, &def, NULL));
        enter(&stroll, i % 2, vec3(0.5, 0.05, 0));
        Vec3 pace = heading(random_between(&seed, -1, 1), random_between(&seed, 0.06, 0.5));
        for (int step = 0; step < 25; step++) stride(&stroll, pace);
        assert_near(stroll.last.position.y / stroll.unit, (height <= 0.3 ? height : 0) + 0.01,
                    1e-5);
        assert_near(stroll.last.grounded, true, 0);
        check_rest(&stroll);

        /* On the way down, one move ends exactly a skin from the riser. */
        enter(&stroll, i % 2, vec3(0.75, height + 0.01, 0));
        for (int step = 0; step < 10 && height < 0.3; step++) {
            stride(&stroll, vec3(-0.01, 0, 0));
            assert_near(stroll.last.grounded, true, 0);
        }
        amble_world_destroy(stroll.world);
    }
}

enum { GRID = 21 };

/* Gentle bumps on oblong cells, away from the origin, as a height field or as a mesh. */
static Stroll on_bumps(uint64_t seed, bool as_mesh, int body) {
    static Vec3 corners[6 * (GRID - 1) * (GRID - 1)];
    static const size_t across[] = {0, 1, 1, 0, 0, 1}, along[] = {0, 1, 0, 0, 1, 1};
    const Vec3 cell = {0.7, 0, 0.45};
    double heights[GRID * GRID];
    for (size_t i = 0; i < COUNT(heights); i++) heights[i] = random_between(&seed, 0, 0.12);
    for (size_t i = 0; i < COUNT(corners); i++) {
        size_t column = i / 6 % (GRID - 1) + across[i % 6];
        size_t row = i / 6 / (GRID - 1) + along[i % 6];
        corners[i] =
            vec3(cell.x * (double)column, heights[row * GRID + column], cell.z * (double)row);
    }
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){corners, COUNT(corners), 0, AMBLE_DOUBLE};
    mesh.triangle_count = COUNT(corners) / 3;
    amble_heightfield_def field = amble_heightfield_defaults();
    field.type = AMBLE_DOUBLE;
    field.heights = heights;
    field.columns = field.rows = GRID;
    field.cell_x = cell.x;
    field.cell_z = cell.z;

    Stroll stroll = {.world = scenery_world(), .unit = 1};
    amble_shape_id shape;
    assert_ok(as_mesh ? amble_shape_mesh(stroll.world, &mesh, &shape)
                      : amble_shape_heightfield(stroll.world, &field, &shape));
    scenery_place(stroll.world, shape, amble_pose_at(vec3(-307, 0, 195.5)));
    enter(&stroll, body, vec3(-300, 0.2, 200));
    return stroll;
}

TEST(a_height_field_is_walked_as_its_mesh_is) {
    for (int i = 0; i < 8 * ROUNDS; i++) {
        Stroll field = on_bumps((uint64_t)i, false, i % 4 == 0);
        Stroll mesh = on_bumps((uint64_t)i, true, i % 4 == 0);
        for (int step = 0; step < 40; step++) {
            stride(&field, heading(i, 0.1));
            stride(&mesh, heading(i, 0.1));
            assert_at(field.last.position, mesh.last.position, 1e-6);
            assert_near(field.last.grounded, mesh.last.grounded, 0);
        }
        amble_world_destroy(field.world);
        amble_world_destroy(mesh.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_walks_into_and_over_every_solid),
        cmocka_unit_test(a_body_keeps_its_pace_on_hills_and_in_a_bowl),
        cmocka_unit_test(a_body_walks_round_a_torus_and_along_a_rim),
        cmocka_unit_test(a_ledge_in_a_field_is_climbed_up_to_the_step_height_and_no_higher),
        cmocka_unit_test(a_height_field_is_walked_as_its_mesh_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

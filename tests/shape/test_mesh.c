#include <stdlib.h>

#include "support/check.h"
#include "support/ledger.h"

/* The square from (0, 0) to (2, 2) in plan, rising along X from 0 to 1. Triangle 0 has x > z. */
static const float RAMP[4][3] = {{0, 0, 0}, {2, 1, 0}, {2, 1, 2}, {0, 0, 2}};
static const uint32_t RAMP_INDICES[6] = {0, 1, 2, 0, 2, 3};
static const uint16_t RAMP_MATERIALS[2] = {7, 9};

static Ledger ledger;
static amble_world *world;

static int open_world(void **unused) {
    (void)unused;
    ledger = (Ledger){0};
    amble_world_def def = amble_world_defaults();
    def.allocator = ledger_allocator(&ledger);
    return amble_world_create(&def, &world) != AMBLE_OK;
}

static int close_world(void **unused) {
    (void)unused;
    amble_world_destroy(world);
    return ledger.blocks != 0;
}

static amble_mesh_def ramp(void) {
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){.data = RAMP, .count = 4};
    def.indices = RAMP_INDICES;
    def.triangle_count = 2;
    def.materials = RAMP_MATERIALS;
    return def;
}

static amble_shape_id make(amble_mesh_def def) {
    amble_shape_id shape;
    assert_ok(amble_shape_mesh(world, &def, &shape));
    return shape;
}

static amble_collider_id place(amble_shape_id shape, Vec3 position, Vec3 scale) {
    amble_collider_def def = amble_collider_defaults();
    def.shape = shape;
    def.pose.position = position;
    def.scale = scale;
    amble_collider_id collider;
    assert_ok(amble_collider_create(world, &def, &collider));
    return collider;
}

static amble_hit drop_at(double x, double z) {
    amble_hit hit;
    assert_ok(amble_raycast(world, vec3(x, 10, z), vec3(0, -20, 0), NULL, &hit));
    return hit;
}

static void check_ramp_at(double z) {
    amble_hit first = drop_at(1.5, z + 0.5), second = drop_at(0.5, z + 1.5);
    assert_true(first.hit && second.hit);
    assert_near(first.point.y, 0.75, 1e-12);
    assert_near(second.point.y, 0.25, 1e-12);
    assert_int_equal(first.surface.triangle, 0);
    assert_int_equal(second.surface.triangle, 1);
    assert_int_equal(first.surface.material, 7);
    assert_int_equal(second.surface.material, 9);
}

static amble_move_result move_from(Vec3 feet, Vec3 displacement, int times) {
    amble_character_def def = amble_character_defaults();
    def.position = feet;
    amble_character_id hero;
    assert_ok(amble_character_create(world, &def, &hero));
    amble_move_result result;
    for (int i = 0; i < times; i++) assert_ok(amble_move(world, hero, displacement, 1, &result));
    return result;
}

TEST(every_layout_gives_the_same_surface) {
    place(make(ramp()), vec3(0, 0, 0), v_all(1));
    check_ramp_at(0);

    double interleaved[4][5];
    for (int i = 0; i < 20; i++) interleaved[i / 5][i % 5] = i % 5 < 3 ? RAMP[i / 5][i % 5] : NAN;
    const uint16_t short_indices[6] = {0, 1, 2, 0, 2, 3};
    amble_mesh_def def = ramp();
    def.vertices = (amble_points){interleaved, 4, sizeof *interleaved, AMBLE_DOUBLE};
    def.indices = short_indices;
    def.index_type = AMBLE_UINT16;
    place(make(def), vec3(0, 0, 10), v_all(1));
    check_ramp_at(10);

    float soup[6][3];
    for (int i = 0; i < 18; i++) soup[i / 3][i % 3] = RAMP[RAMP_INDICES[i / 3]][i % 3];
    def = ramp();
    def.vertices = (amble_points){.data = soup, .count = 6};
    def.indices = NULL;
    place(make(def), vec3(0, 0, 20), v_all(1));
    check_ramp_at(20);
}

TEST(doubles_keep_their_precision) {
    const double far = 1e8 + 0.001, height = 0.1234567890123;
    const double corners[3][3] = {{far, height, -9}, {far + 9, height, 9}, {far - 9, height, 9}};
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){.data = corners, .count = 3, .type = AMBLE_DOUBLE};
    def.triangle_count = 1;
    place(make(def), v_all(0), v_all(1));
    assert_at(move_from(vec3(far, 1, 0), vec3(0, -2, 0), 1).position, vec3(far, height + 0.01, 0),
              1e-12);
}

TEST(one_mesh_serves_colliders_of_any_scale) {
    amble_shape_id shape = make(ramp());
    amble_collider_id plain = place(shape, vec3(0, 0, 0), v_all(1));
    amble_collider_id mirrored = place(shape, vec3(0, 0, 10), vec3(-4, 2, 3));
    assert_ok(amble_shape_release(world, shape));
    assert_ok(amble_collider_destroy(world, plain));
    assert_false(drop_at(1, 1).hit);

    /* It now rises by 2 over 8, towards -X. */
    Vec3 normal = v_unit(vec3(0.25, 1, 0));
    amble_move_result landed = move_from(vec3(-4, 5, 11), vec3(0, -9, 0), 1);
    assert_true(landed.grounded && AMBLE_SAME_ID(landed.ground.surface.owner.collider, mirrored));
    assert_at(landed.ground.normal, normal, 1e-12);
    assert_at(landed.position, vec3(-4, 1 + 0.31 / normal.y - 0.3, 11), 1e-9);
    assert_int_equal(landed.ground.surface.material, 7);
}

TEST(a_triangle_blocks_from_both_sides) {
    place(make(ramp()), v_all(0), v_all(1));
    amble_move_result below = move_from(vec3(1, -5, 1), vec3(0, 9, 0), 1);
    assert_true(below.ceiling);
    assert_at(below.contacts[0].normal, v_unit(vec3(0.5, -1, 0)), 1e-12);
}

TEST(a_triangle_with_no_area_is_a_line_or_a_point) {
    const float corners[6][3] = {{2, 1, -5}, {2, 1, 0},  {2, 1, 5},
                                 {-2, 1, 0}, {-2, 1, 0}, {-2, 1, 0}};
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){.data = corners, .count = 6};
    def.triangle_count = 2;
    place(make(def), v_all(0), v_all(1));
    assert_at(move_from(v_all(0), vec3(5, 0, 0), 1).position, vec3(1.69, 0, 0), 1e-9);
    assert_at(move_from(v_all(0), vec3(-5, 0, 0), 1).position, vec3(-1.69, 0, 0), 1e-9);
}

TEST(a_speck_is_not_its_plane) {
    const float corners[3][3] = {{0, 0, 0}, {0, 1e-17F, 0}, {0, 0, 1e-17F}};
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){.data = corners, .count = 3};
    def.triangle_count = 1;
    place(make(def), vec3(0, 1, 0), v_all(1));
    assert_at(move_from(vec3(-1, 0, 0), vec3(2, 0, 2), 1).position, vec3(1, 0, 2), 0);
}

TEST(a_bad_mesh_is_refused_and_leaves_nothing) {
    make(ramp());
    size_t bytes = ledger.bytes;
    amble_shape_id shape;
    const uint32_t beyond[6] = {0, 1, 2, 0, 2, 4};
    amble_mesh_def def = ramp();
    def.indices = beyond;
    assert_fails(amble_shape_mesh(world, &def, &shape), AMBLE_ERROR_INVALID, "index");
    def.indices = NULL;
    assert_fails(amble_shape_mesh(world, &def, &shape), AMBLE_ERROR_INVALID, "index");

    const float spoilt[4][3] = {{0, 0, 0}, {2, NAN, 0}, {2, 1, 2}, {0, 0, 2}};
    def = ramp();
    def.vertices.data = spoilt;
    assert_fails(amble_shape_mesh(world, &def, &shape), AMBLE_ERROR_INVALID, "finite");
    def = ramp();
    def.triangle_count = AMBLE_MAX_TRIANGLES + 1;
    assert_fails(amble_shape_mesh(world, &def, &shape), AMBLE_ERROR_LIMIT, "triangle_count");
    assert_int_equal(ledger.bytes, bytes);
}

/* A level floor of `cells` by `cells` squares, with a material a triangle. */
static amble_shape_id make_floor(size_t cells, double cell, double height) {
    size_t count = 2 * cells * cells;
    Vec3 *corners = calloc(3 * count, sizeof *corners);
    uint16_t *materials = calloc(count, sizeof *materials);
    assert_true(corners && materials);
    for (size_t i = 0; i < 3 * count; i++) {
        const float *corner = RAMP[RAMP_INDICES[i % 6]];
        size_t column = i / 6 % cells, row = i / 6 / cells;
        corners[i] = vec3(((double)column + corner[0] / 2) * cell, height,
                          ((double)row + corner[2] / 2) * cell);
    }
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){.data = corners, .count = 3 * count, .type = AMBLE_DOUBLE};
    def.triangle_count = count;
    def.materials = materials;
    amble_shape_id shape = make(def);
    free(corners);
    free(materials);
    return shape;
}

TEST(a_mesh_never_takes_over_128_bytes_a_triangle) {
    const double heights[] = {0.5, 0.1}; /* which a float holds, and which it does not */
    for (size_t i = 0; i < COUNT(heights); i++) {
        size_t before = ledger.bytes;
        make_floor(100, 1, heights[i]);
        assert_true(ledger.most_bytes - before <= (size_t)128 * 2 * 100 * 100);
    }
}

TEST(a_character_gives_back_the_room_that_a_dense_place_took) {
    place(make_floor(64, 1.0 / 16, 0), v_all(0), v_all(1));
    place(make_floor(1, 100, 0), vec3(4, 0, -48), v_all(1));
    amble_character_def def = amble_character_defaults();
    def.position = vec3(2, 0.01, 2);
    size_t before = ledger.bytes;
    amble_character_id character;
    assert_ok(amble_character_create(world, &def, &character));
    size_t before_moving = ledger.bytes;
    assert_ok(amble_move(world, character, vec3(0.1, -0.1, 0), 0.01, NULL));
    size_t in_the_thick = ledger.bytes;
    /* Its own width alone covers 9 by 9 cells, and a piece takes 20 bytes. */
    assert_true(in_the_thick - before > (size_t)9 * 9 * 2 * 20);
    for (int tick = 0; tick < 300; tick++)
        assert_ok(amble_move(world, character, vec3(0.1, -0.1, 0), 0.01, NULL));

    size_t requests = ledger.requests;
    for (int tick = 0; tick < 300; tick++)
        assert_ok(amble_move(world, character, vec3(0.1, -0.1, 0), 0.01, NULL));
    assert_int_equal(ledger.requests, requests);
    assert_true(ledger.bytes - before_moving <= 1024);
}

TEST(a_floor_holds_wherever_it_is_shifted_to) {
    amble_shape_id floor = make_floor(64, 1.0 / 16, 0);
    const double shifts[] = {0, 1234.5678, -7654321.123, 3e8 + 0.37};
    for (size_t i = 0; i < COUNT(shifts); i++) {
        Vec3 origin = v_all(shifts[i]);
        place(floor, origin, v_all(1));
        amble_move_result end =
            move_from(v_add(origin, vec3(0.5, 0.1, 0.5)), vec3(0.03, -0.2, 0.02), 100);
        assert_true(end.grounded);
        assert_at(v_sub(end.position, origin), vec3(3.5, 0.01, 2.5), 1e-5);
    }
}

#define IN_WORLD(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORLD(every_layout_gives_the_same_surface),
        IN_WORLD(doubles_keep_their_precision),
        IN_WORLD(one_mesh_serves_colliders_of_any_scale),
        IN_WORLD(a_triangle_blocks_from_both_sides),
        IN_WORLD(a_triangle_with_no_area_is_a_line_or_a_point),
        IN_WORLD(a_speck_is_not_its_plane),
        IN_WORLD(a_bad_mesh_is_refused_and_leaves_nothing),
        IN_WORLD(a_mesh_never_takes_over_128_bytes_a_triangle),
        IN_WORLD(a_character_gives_back_the_room_that_a_dense_place_took),
        IN_WORLD(a_floor_holds_wherever_it_is_shifted_to)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

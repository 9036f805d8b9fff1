/* Meshes whose triangles are far smaller than the body. */
#include <stdlib.h>

#include "support/ledger.h"
#include "support/placing.h"
#include "support/rig.h"
#include "world/world.h"

typedef Vec3 Surface(double u, double v);

/* A square of `cells` a side, from -1 to 1 in u and v, mapped into space. */
static amble_shape_id sheet_of(amble_world *world, Surface *surface, int cells) {
    static const int STEPS[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    size_t count = 6 * (size_t)cells * (size_t)cells;
    float(*corners)[3] = malloc(count * sizeof *corners);
    for (size_t i = 0; i < count; i++) {
        int column = (int)(i / 6) % cells + STEPS[i % 6][0],
            row = (int)(i / 6) / cells + STEPS[i % 6][1];
        Vec3 point = surface(2.0 * column / cells - 1, 2.0 * row / cells - 1);
        for (int axis = 0; axis < 3; axis++) corners[i][axis] = (float)v_at(point, axis);
    }
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){.data = corners, .count = count};
    def.triangle_count = count / 3;
    amble_shape_id shape;
    assert_ok(amble_shape_mesh(world, &def, &shape));
    free(corners);
    return shape;
}

static Vec3 flat_floor(double u, double v) { return vec3(u, 0, v); }
static Vec3 wall_at_half(double u, double v) { return vec3(0.5, v + 1, u); }

static Vec3 ripples(double u, double v) {
    return vec3(u, 0.05 * amble_sin(5 * u) * amble_cos(4 * v) + 0.6 * max_of(u - 0.5, 0), v);
}

static Vec3 column_of_half(double u, double v) {
    return vec3(0.5 * amble_cos(AMBLE_PI * u), 1.5 * (v + 1), 0.5 * amble_sin(AMBLE_PI * u));
}

static void add_sheet(Surface *surface, int cells) {
    add_scaled(sheet_of(rig.world, surface, cells), amble_pose_at(STILL), AMBLE_ROLE_SOLID);
}

TEST(a_fine_floor_and_wall_feel_like_planes) {
    FOR_EACH (shape, AMBLE_BODY_CAPSULE, AMBLE_BODY_BOX) {
        begin("shape %g", shape);
        rig.settings.shape = (amble_body_shape)shape;
        add_sheet(flat_floor, 64);
        add_sheet(wall_at_half, 64);
        spawn(vec3(-0.3, 0.2, -0.4));
        move(vec3(0, -0.5, 0), 1);
        move(vec3(0.1, -0.01, 0.1), 8);
        expect_at(0.5 - REACH, SKIN, 0.4, 1e-6);
        expect_always(each->grounded);
    }
}

TEST(a_body_in_the_side_of_a_fine_column_gets_out) {
    FOR_EACH (shape, AMBLE_BODY_CAPSULE, AMBLE_BODY_BOX) {
        begin("shape %g", shape);
        rig.settings.shape = (amble_body_shape)shape;
        add_sheet(column_of_half, 100);
        spawn(vec3(0.56, 0.5, 0));
        move(STILL, 2);
        expect(!tick(-1)->overlap);
        expect_at(0.5 + REACH, 0.5, 0, 0.02);
    }
}

static amble_character_id person_at(amble_world *world, Vec3 feet, amble_body_shape shape) {
    amble_character_def def = amble_character_defaults();
    def.position = feet;
    def.settings.shape = shape;
    amble_character_id id;
    assert_ok(amble_character_create(world, &def, &id));
    return id;
}

TEST(a_character_holds_what_it_touches_and_not_all_that_is_near) {
    Ledger ledger = {0};
    amble_world_def def = amble_world_defaults();
    def.allocator = ledger_allocator(&ledger);
    amble_world *world;
    assert_ok(amble_world_create(&def, &world));
    scenery_place(world, sheet_of(world, flat_floor, 200), amble_pose_at(STILL));
    size_t before = ledger.most_bytes = ledger.bytes;
    amble_character_id id = person_at(world, vec3(-0.5, SKIN, 0), AMBLE_BODY_CAPSULE);
    for (int i = 0; i < 20; i++)
        assert_ok(amble_move(world, id, vec3(0.05, -0.01, 0.01), DT, NULL));
    /* The body's shadow alone covers 7,200 triangles, at 20 bytes each. */
    assert_in_range(ledger.most_bytes - before, 0, 80000);
    amble_world_destroy(world);
}

/* The twin is made anew for each move. It gathers other boxes, and on the coarser mesh those are
 * fine at other times. */
TEST(a_kept_neighbourhood_gives_the_bits_of_a_new_one) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 6; trial++) {
        amble_world *world = scenery_world();
        amble_pose pose = {STILL, amble_quat_from_axis_angle(vec3(0.1, 1, 0.2), trial % 3)};
        scenery_place(world, sheet_of(world, ripples, trial < 3 ? 28 : 60), pose);
        scenery_block(world, vec3(-1, -1, 0.6), vec3(1, 0.2, 1), AMBLE_ROLE_SOLID);
        amble_body_shape shape = trial % 2 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
        amble_character_id kept = person_at(world, vec3(0, -0.3, 0), shape);
        for (int i = 0; i < 30; i++) {
            amble_state state, want;
            assert_ok(amble_character_get_state(world, kept, &state));
            amble_character_id twin = person_at(world, STILL, shape);
            assert_ok(amble_character_set_state(world, twin, &state));
            Vec3 step = v_along(random_point(&seed, 0.2), state.position, -0.2);
            assert_ok(amble_move(world, kept, step, DT, NULL));
            assert_ok(amble_move(world, twin, step, DT, NULL));
            assert_ok(amble_character_get_state(world, kept, &state));
            assert_ok(amble_character_get_state(world, twin, &want));
            assert_memory_equal(&state, &want, sizeof state);
        }
        amble_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest placed[] = {
        cmocka_unit_test(a_fine_floor_and_wall_feel_like_planes),
        cmocka_unit_test(a_body_in_the_side_of_a_fine_column_gets_out)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_holds_what_it_touches_and_not_all_that_is_near),
        cmocka_unit_test(a_kept_neighbourhood_gives_the_bits_of_a_new_one)};
    return RUN_IN_PLACINGS(placed) + cmocka_run_group_tests(tests, NULL, NULL);
}

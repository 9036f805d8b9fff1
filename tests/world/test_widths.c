/* Sweeps that take four triangles at a time give the bits of those that take one. */
#include "support/check.h"

enum { SIDE = 24, CELLS = SIDE - 1 };

static const double DT = 1.0 / 60, CELL = 0.375;

/* Level patches, slopes, spikes and pits. */
static void roughen(uint64_t seed, double heights[SIDE * SIDE]) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        double kind = random_between(&seed, 0, 1);
        heights[i] =
            kind < 0.6 ? 0 : (float)random_between(&seed, -1, 1) * (kind < 0.95 ? 0.125 : 1);
    }
}

static amble_shape_id as_mesh(amble_world *world, const double *heights) {
    float corners[SIDE * SIDE][3];
    for (uint32_t row = 0, i = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++, i++) {
            corners[i][0] = (float)(column * CELL);
            corners[i][1] = (float)heights[i];
            corners[i][2] = (float)(row * CELL);
        }
    }
    /* The last of a cell's three has no area. */
    const uint32_t pattern[9] = {0, 1, SIDE + 1, 0, SIDE, SIDE + 1, 0, 1, 1};
    uint32_t indices[CELLS * CELLS * 9];
    for (uint32_t i = 0; i < COUNT(indices); i++)
        indices[i] = i / 9 / CELLS * SIDE + i / 9 % CELLS + pattern[i % 9];
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){.data = corners, .count = COUNT(corners)};
    def.indices = indices;
    def.triangle_count = COUNT(indices) / 3;
    amble_shape_id shape;
    assert_ok(amble_shape_mesh(world, &def, &shape));
    return shape;
}

static amble_shape_id as_field(amble_world *world, const double *heights, amble_number_type type) {
    float floats[SIDE * SIDE];
    for (size_t i = 0; i < COUNT(floats); i++) floats[i] = i % 97 ? (float)heights[i] : NAN;
    amble_heightfield_def def = amble_heightfield_defaults();
    def.type = type;
    def.heights = type == AMBLE_FLOAT ? (const void *)floats : heights;
    def.columns = def.rows = SIDE;
    def.cell_x = CELL;
    def.cell_z = 1.25 * CELL;
    amble_shape_id shape;
    assert_ok(amble_shape_heightfield(world, &def, &shape));
    return shape;
}

typedef struct Trial {
    amble_world *world;
    amble_character_id character;
    Vec3 start;
} Trial;

static Trial begin_trial(uint64_t round, amble_simd simd) {
    static const Vec3 SCALES[] = {{1, 1, 1}, {1, 1, 1}, {1.5, 1.5, 1.5}, {-1, -1, -1}, {1, 2, 1}};
    Trial trial;
    amble_world_def world = amble_world_defaults();
    world.simd = simd;
    assert_ok(amble_world_create(&world, &trial.world));
    double heights[SIDE * SIDE];
    roughen(round, heights);

    amble_collider_def ground = amble_collider_defaults();
    ground.shape = round % 3
                       ? as_mesh(trial.world, heights)
                       : as_field(trial.world, heights, round % 2 ? AMBLE_FLOAT : AMBLE_DOUBLE);
    ground.pose.position = random_point(&(uint64_t){round}, 100);
    if (round % 4 == 2) ground.pose.rotation = amble_quat_from_axis_angle(vec3(0.1, 1, 0), 1);
    ground.scale = SCALES[round % COUNT(SCALES)];
    assert_ok(amble_collider_create(trial.world, &ground, NULL));

    Vec3 middle = v_mul(vec3(CELLS * CELL / 2, 0, CELLS * CELL / 2), ground.scale);
    middle = v_add(ground.pose.position, amble_rotate(ground.pose.rotation, middle));
    amble_character_def def = amble_character_defaults();
    def.position = trial.start = v_add(middle, vec3(0, 2.5, 0));
    if (round % 7 == 6) def.up = vec3(0.1, 1, -0.2);
    assert_ok(amble_character_create(trial.world, &def, &trial.character));
    return trial;
}

static amble_move_result step(const Trial *trial, Vec3 displacement, amble_state *state) {
    amble_move_result result;
    assert_ok(amble_move(trial->world, trial->character, displacement, DT, &result));
    assert_ok(amble_character_get_state(trial->world, trial->character, state));
    if (result.position.y < trial->start.y - 6)
        assert_ok(amble_character_teleport(trial->world, trial->character, trial->start));
    return result;
}

TEST(every_width_walks_the_same_path) {
    for (uint64_t round = 0; round < 60; round++) {
        Trial narrow = begin_trial(round, AMBLE_SIMD_SCALAR);
        Trial wide = begin_trial(round, AMBLE_SIMD_BEST);
        uint64_t seed = round;
        Vec3 move = v_all(0);
        int grounded = 0;
        for (int tick = 0; tick < 400; tick++) {
            if (tick % 10 == 0) move = random_point(&seed, tick % 50 ? 0.08 : 0.4);
            move.y = tick % 61 ? -0.3 : 0.3;
            amble_state states[2];
            amble_move_result first = step(&narrow, move, &states[0]);
            amble_move_result second = step(&wide, move, &states[1]);
            assert_memory_equal(&states[0], &states[1], sizeof(amble_state));
            assert_at(first.ground.point, second.ground.point, 0);
            assert_int_equal(first.ground.surface.triangle, second.ground.surface.triangle);
            assert_int_equal(first.contact_count, second.contact_count);
            grounded += first.grounded;
        }
        assert_in_range(grounded, 100, 399);
        amble_world_destroy(narrow.world);
        amble_world_destroy(wide.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_width_walks_the_same_path)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Fields against the least of a formula over a fine lattice on the core. */
#include "geometry/field_source.h"
#include "support/check.h"

#ifndef ROUNDS
#define ROUNDS 60
#endif

static const Vec3 cores[] = {{0, 0, 0}, {0, 0.6, 0}, {0.3, 0.9, 0.3}};
static const double reaches[] = {0, 0.31, 0.001};
static unsigned calls;

static double ring_distance(Vec3 point) {
    return hypot(hypot(point.x, point.z) - 1.5, point.y) - 0.3;
}

/* The lower half of a hollow ball of radius 3, which is 0.04 thick. */
static double bowl_distance(Vec3 point) {
    if (point.y <= 0) return fabs(v_length(point) - 3) - 0.02;
    return hypot(hypot(point.x, point.z) - 3, point.y) - 0.02;
}

static double ask_bowl(void *context, Vec3 point) {
    (void)context;
    calls++;
    return bowl_distance(point);
}

static double ball_distance(Vec3 point) { return v_distance(point, v_all(2.1)) - 2; }
static double floor_distance(Vec3 point) { return point.y - 1; }

static const FieldSource ring = {.kind = FIELD_TORUS,
                                 .bounds = {{-1.8, -0.3, -1.8}, {1.8, 0.3, 1.8}},
                                 .steepness = 1,
                                 .major = 1.5,
                                 .minor = 0.3};
static const FieldSource bowl = {.kind = FIELD_CALLBACK,
                                 .bounds = {{-3.02, -3.02, -3.02}, {3.02, 0.02, 3.02}},
                                 .steepness = 1,
                                 .distance = ask_bowl};

static FieldSource sampled(double (*distance)(Vec3), uint32_t count, double cell) {
    static double values[43 * 43 * 43];
    double *value = values;
    for (uint32_t k = 0; k < count; k++) {
        for (uint32_t j = 0; j < count; j++) {
            for (uint32_t i = 0; i < count; i++) *value++ = distance(v_scale(vec3(i, j, k), cell));
        }
    }
    return (FieldSource){.kind = FIELD_GRID,
                         .bounds = {v_all(0), v_all((count - 1) * cell)},
                         .steepness = 1.8,
                         .samples = {.doubles = values},
                         .counts = {count, count, count},
                         .cell = cell,
                         .per_cell = 1 / cell};
}

static Field unplaced(const FieldSource *source) {
    return (Field){source, v_all(0), mat_identity(), 1};
}

typedef struct Placed {
    Field field;
    double (*distance)(Vec3);
} Placed;

static Placed random_field(uint64_t *seed, bool is_ring) {
    Placed placed = {unplaced(is_ring ? &ring : &bowl), is_ring ? ring_distance : bowl_distance};
    placed.field.origin = random_point(seed, 0.5);
    if (random_bits(seed) % 4) placed.field.axes = am_mat_from_quat(random_rotation(seed));
    placed.field.scale = random_between(seed, 0.5, 1.5);
    return placed;
}

static double least_on_lattice(const Placed *placed, Vec3 half, Vec3 centre, int steps) {
    const Field *field = &placed->field;
    int sideways = half.x > 0 ? steps : 0;
    double least = INFINITY;
    for (int i = -sideways; i <= sideways; i++) {
        for (int k = -sideways; k <= sideways; k++) {
            for (int j = -3 * steps; j <= 3 * steps; j++) {
                Vec3 point = v_along(centre, v_mul(half, vec3(i, j / 3.0, k)), 1.0 / steps);
                Vec3 own = v_scale(mat_unapply(&field->axes, v_sub(point, field->origin)),
                                   1 / field->scale);
                least = fmin(least, placed->distance(own) * field->scale);
            }
        }
    }
    return least;
}

TEST(the_gap_is_the_least_over_the_whole_core) {
    uint64_t seed = 1;
    for (int i = 0; i < 6 * ROUNDS; i++) {
        Placed placed = random_field(&seed, i % 2);
        Vec3 half = cores[i % 3];
        Vec3 centre = random_point(&seed, 2.5);
        Gap gap = am_field_gap(&placed.field, half, centre);
        double least = least_on_lattice(&placed, half, centre, half.x > 0 ? 4 : 100);
        assert_near(fmax(gap.distance - least, 0), 0, 1e-9);
        if (gap.distance < 0) {
            Vec3 out = v_along(centre, gap.normal, -gap.distance);
            assert_near(fmin(least_on_lattice(&placed, half, out, 4), 0), 0, 1e-3);
            continue;
        }
        assert_near(least_on_lattice(&placed, v_all(0), gap.point, 1), 0, 1e-6);
        Vec3 beyond = v_max(v_sub(v_abs(v_sub(gap.point, centre)), half), v_all(0));
        assert_near(v_length(beyond), gap.distance, 1e-6);
    }
}

TEST(a_sweep_stops_at_its_reach_and_passes_through_nothing) {
    uint64_t seed = 2;
    int hits = 0;
    for (int i = 0; i < 6 * ROUNDS; i++) {
        Placed placed = random_field(&seed, i % 2);
        Sweep sweep = {.half = cores[i % 3], .reach = reaches[i % 3]};
        sweep.graze = fmax(sweep.reach - 1e-7, 0);
        sweep.give = i % 3 ? 0.0005 : 0;
        sweep.from = random_point(&seed, 4);
        sweep.delta = v_scale(v_sub(random_point(&seed, 1.5), sweep.from), 2);
        if (am_field_gap(&placed.field, sweep.half, sweep.from).distance < sweep.reach) continue;
        Hit hit = {.time = 1};
        if (am_field_sweep(&placed.field, &sweep, &hit)) {
            hits++;
            Vec3 end = v_along(sweep.from, sweep.delta, hit.time);
            assert_near(am_field_least(&placed.field, sweep.half, end, -1).value, sweep.reach,
                        1e-9);
            assert_true(v_dot(hit.gap.normal, sweep.delta) < 0);
        }
        int steps = sweep.half.x > 0 ? 40 : 400;
        for (int step = 0; step <= steps; step++) {
            Vec3 centre = v_along(sweep.from, sweep.delta, hit.time * step / steps);
            assert_near(fmin(least_on_lattice(&placed, sweep.half, centre, 1), sweep.graze),
                        sweep.graze, 1e-9);
        }
    }
    assert_true(hits > ROUNDS);
}

TEST(a_body_follows_a_hollow_in_chords) {
    Field field = unplaced(&bowl);
    double circle = 2.98 - 0.31;
    Sweep sweep = {cores[1], {0, 0.6 - circle, 0}, {1, 0, 0}, 0.31, 0.31 - 1e-7, 0.005};
    calls = 0;
    int legs = 0;
    for (; sweep.from.x < 1.5; legs++) {
        Hit hit = {.time = 1};
        assert_true(legs < 16 && am_field_sweep(&field, &sweep, &hit));
        sweep.from = v_along(sweep.from, sweep.delta, hit.time);
        sweep.delta = v_unit(v_across(sweep.delta, hit.gap.normal));
        assert_near(v_distance(sweep.from, vec3(0, 0.6, 0)), circle, 2e-7);
    }
    assert_true(calls < 20000);
}

TEST(a_slide_along_coarse_samples_meets_nothing) {
    FieldSource source = sampled(floor_distance, 2, 50);
    Field field = unplaced(&source);
    for (size_t i = 1; i < COUNT(cores); i++) {
        Sweep sweep = {cores[i],          {5, 1 + cores[i].y + reaches[i], 5},
                       {40, 0, 30},       reaches[i],
                       reaches[i] - 1e-7, 0.0005};
        Hit hit = {.time = 1};
        assert_false(am_field_sweep(&field, &sweep, &hit));
        sweep.delta.y = -0.01;
        assert_true(am_field_sweep(&field, &sweep, &hit));
        assert_near(hit.time, 0, 1e-9);
        assert_at(hit.gap.normal, vec3(0, 1, 0), 1e-14);
    }
}

TEST(a_grid_ends_where_its_border_cuts_the_solid) {
    FieldSource source = sampled(floor_distance, 3, 2);
    Field field = unplaced(&source);
    Gap side = am_field_gap(&field, v_all(0), vec3(4.5, 0.5, 2));
    assert_near(side.distance, 0.5, 1e-12);
    assert_at(side.normal, vec3(1, 0, 0), 1e-9);
    Gap edge = am_field_gap(&field, v_all(0), vec3(4.3, 1.4, 2));
    assert_near(edge.distance, 0.5, 1e-12);
    assert_at(edge.normal, vec3(0.6, 0.8, 0), 1e-7);
    assert_at(am_field_gap(&field, v_all(0), vec3(3.9, 0.5, 2)).normal, vec3(1, 0, 0), 1e-9);
}

TEST(a_grid_that_barely_holds_its_solid_is_right_beyond_its_border) {
    FieldSource source = sampled(ball_distance, 43, 0.1);
    Field field = unplaced(&source);
    uint64_t seed = 9;
    for (int i = 0; i < 300; i++) {
        Vec3 point = v_along(v_all(2.1), random_direction(&seed), 2.31);
        assert_near(am_field_gap(&field, v_all(0), point).distance, 0.31, 0.005);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gap_is_the_least_over_the_whole_core),
        cmocka_unit_test(a_sweep_stops_at_its_reach_and_passes_through_nothing),
        cmocka_unit_test(a_body_follows_a_hollow_in_chords),
        cmocka_unit_test(a_slide_along_coarse_samples_meets_nothing),
        cmocka_unit_test(a_grid_ends_where_its_border_cuts_the_solid),
        cmocka_unit_test(a_grid_that_barely_holds_its_solid_is_right_beyond_its_border),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A gap is proved from both sides: the plane across its normal parts the two by its distance, and
 * its point is a point of the solid at that distance from the core. */
#include "geometry/hull.h"
#include "support/ledger.h"
#include "support/solid.h"

#ifndef ROUNDS
#define ROUNDS 150
#endif

static const Vec3 cores[] = {{0, 0, 0}, {0, 0.6, 0}, {0.3, 0.9, 0.3}};
static const double units[] = {1, 100, 0.01};
static Ledger ledger;

typedef struct Subject {
    Solid solid;
    Convex convex;
    HullFaces hull;
} Subject;

static void make_subject(Subject *subject, Solid solid) {
    static const ConvexKind kinds[] = {CONVEX_SEGMENT,  CONVEX_SEGMENT, CONVEX_BOX,
                                       CONVEX_CYLINDER, CONVEX_CONE,    CONVEX_ELLIPSOID};
    *subject = (Subject){.solid = solid};
    subject->convex = (Convex){.kind = solid.kind < SOLID_HULL ? kinds[solid.kind] : CONVEX_HULL,
                               .point_count = solid.count,
                               .points = subject->solid.points,
                               .centre = solid.pose.position,
                               .axes = am_mat_from_quat(solid.pose.rotation),
                               .size = solid.size,
                               .rounding = solid.rounding};
    if (solid.kind < SOLID_HULL || solid.kind == SOLID_TRIANGLE) return;
    amble_allocator allocator = ledger_allocator(&ledger);
    assert_true(am_hull_build(&subject->hull, &allocator, solid.points, solid.count));
    subject->convex.faces = &subject->hull;
    subject->convex.points = subject->hull.points.items;
    subject->convex.point_count = subject->hull.points.count;
}

static void release_subject(Subject *subject) {
    amble_allocator allocator = ledger_allocator(&ledger);
    am_hull_release(&subject->hull, &allocator);
    assert_int_equal(ledger.blocks, 0);
}

static Gap proved_gap(const Subject *subject, Vec3 half, Vec3 centre, double unit) {
    Gap gap = am_convex_gap(&subject->convex, half, centre);
    Solid core = upright_solid(half, centre, 0);
    assert_near(v_length(gap.normal), 1, 1e-14);
    assert_near(solid_parting(&subject->solid, &core, gap.normal), gap.distance, 1e-11 * unit);
    assert_near(am_convex_extent(&subject->convex, gap.normal),
                solid_extent(&subject->solid, gap.normal), 1e-12 * unit);
    if (gap.distance <= 0) return gap;
    assert_near(fmax(solid_excess(&subject->solid, gap.point), 0), 0, 1e-11 * unit);
    assert_near(solid_excess(&core, gap.point), gap.distance, 1e-8 * unit);
    return gap;
}

/* Moving along the normal keeps it, down to the smallest gaps. */
static void check_approach(const Subject *subject, Vec3 half, Vec3 centre, double unit) {
    Gap far = proved_gap(subject, half, centre, unit);
    if (far.distance < 0.01 * unit) return;
    for (int digits = 3; digits <= 6; digits += 3) {
        double distance = unit * pow(10, -digits);
        Gap near =
            proved_gap(subject, half, v_along(centre, far.normal, distance - far.distance), unit);
        assert_near(near.distance, distance, 1e-11 * unit);
        assert_at(near.normal, far.normal, 1e-11 * pow(10, 1.5 * digits));
    }
}

static void check_depth(const Subject *subject, Vec3 half, Vec3 centre, double unit) {
    Gap gap = proved_gap(subject, half, centre, unit);
    Solid core = upright_solid(half, centre, 0);
    bool curved = subject->solid.kind >= SOLID_CYLINDER && subject->solid.kind <= SOLID_ELLIPSOID;
    double searched = solid_best_parting(&subject->solid, &core);
    assert_near(fmax(searched - gap.distance, 0), 0,
                curved ? 5e-3 * fabs(gap.distance) + 1e-10 * unit : 1e-10 * unit);
    assert_near(fmax(solid_excess(&subject->solid, gap.point), 0), 0, 1e-8 * unit);
    assert_near(v_dot(gap.point, gap.normal), solid_extent(&subject->solid, gap.normal),
                1e-3 * unit);
}

static void check_pairs(void (*check)(const Subject *, Vec3, Vec3, double), double spread,
                        int rounds) {
    uint64_t seed = 7;
    for (int i = 0; i < rounds * SOLID_KINDS; i++) {
        double unit = units[random_bits(&seed) % COUNT(units)];
        Subject subject;
        make_subject(&subject, random_solid(&seed, (SolidKind)(i % SOLID_KINDS), unit));
        for (size_t core = 0; core < COUNT(cores); core++) {
            Vec3 offset = random_point(&seed, spread * unit);
            if (random_bits(&seed) % 4 == 0)
                offset = v_mul(offset, v_axis((int)(random_bits(&seed) % 3), 1));
            check(&subject, v_scale(cores[core], unit), v_add(subject.convex.centre, offset), unit);
        }
        release_subject(&subject);
    }
}

TEST(gaps_are_exact_for_every_pair) { check_pairs(check_approach, 3, ROUNDS); }

TEST(no_direction_is_a_shorter_way_out) { check_pairs(check_depth, 1, ROUNDS / 3); }

static Solid square_solid(SolidKind kind, Vec3 size) {
    Solid solid = {.kind = kind, .pose = amble_pose_at(v_all(0)), .size = size};
    for (; kind == SOLID_HULL && solid.count < 8; solid.count++) {
        uint32_t i = solid.count;
        solid.points[i] = vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    }
    return solid;
}

TEST(a_flat_face_gives_its_own_normal) {
    const SolidKind kinds[] = {SOLID_BOX, SOLID_CYLINDER, SOLID_HULL};
    uint64_t seed = 3;
    for (size_t i = 0; i < 90; i++) {
        Solid solid = square_solid(kinds[i % 3], vec3(4, 1, 4));
        solid.pose.rotation = amble_quat_from_axis_angle(random_direction(&seed), i < 45 ? 0 : 0.3);
        Subject subject;
        make_subject(&subject, solid);
        Vec3 centre =
            amble_pose_to_world(solid.pose, v_add(vec3(0, 3, 0), random_point(&seed, 0.9)));
        Gap gap = am_convex_gap(&subject.convex, cores[i / 3 % 3], centre);
        assert_int_equal(gap.feature, FEATURE_FACE);
        assert_at(gap.normal, subject.convex.axes.y, i < 45 ? 0 : 1e-15);
        release_subject(&subject);
    }
}

TEST(an_edge_reports_the_most_upward_face) {
    const SolidKind kinds[] = {SOLID_BOX, SOLID_CYLINDER, SOLID_HULL};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        Subject subject;
        make_subject(&subject, square_solid(kinds[i], vec3(2, 1, 2)));
        Gap gap = am_convex_gap(&subject.convex, cores[1], vec3(2.4, 1.9, 0));
        assert_int_equal(gap.feature, FEATURE_EDGE);
        assert_at(gap.normal, vec3(0.8, 0.6, 0), 1e-15);
        assert_at(am_convex_face(&subject.convex, gap.point, gap.normal, 1e-6), vec3(0, 1, 0), 0);
        assert_at(am_convex_face(&subject.convex, vec3(2, 0, 0), vec3(1, 0, 0), 1e-6),
                  vec3(1, 0, 0), 0);
        release_subject(&subject);
    }
}

TEST(ties_go_to_minus_x_first) {
    const SolidKind kinds[] = {SOLID_BOX, SOLID_CYLINDER, SOLID_ELLIPSOID, SOLID_HULL};
    for (size_t i = 0; i < COUNT(kinds) * COUNT(cores); i++) {
        Subject subject;
        make_subject(&subject, square_solid(kinds[i / 3], v_all(2)));
        Gap gap = am_convex_gap(&subject.convex, cores[i % 3], v_all(0));
        assert_at(gap.normal, vec3(-1, 0, 0), 0);
        assert_near(gap.distance, -2 - cores[i % 3].x, 1e-14);
        release_subject(&subject);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_are_exact_for_every_pair),
        cmocka_unit_test(no_direction_is_a_shorter_way_out),
        cmocka_unit_test(a_flat_face_gives_its_own_normal),
        cmocka_unit_test(an_edge_reports_the_most_upward_face),
        cmocka_unit_test(ties_go_to_minus_x_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

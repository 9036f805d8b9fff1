/* Every volume against every shape. A hit is proved from both sides: a plane across its normal
 * keeps the two apart until then, and its point belongs to both. */
#include "support/placing.h"

#ifndef ROUNDS
#define ROUNDS 25
#endif

enum { VOLUME_KINDS = 4 };

/* How a solid is given to the world. */
typedef enum Guise { AS_ITSELF, AS_CHILD, AS_FIELD } Guise;

typedef struct Pair {
    amble_world *world;
    Solid solid, body;
    amble_volume volume;
    double unit, tolerance;
} Pair;

static double ask_solid(void *context, Vec3 point) { return solid_excess(context, point); }

static void add_solid(Pair *pair, Guise guise, uint64_t *seed) {
    amble_shape_id shape;
    if (guise == AS_ITSELF) {
        scenery_solid(pair->world, &pair->solid);
    } else if (guise == AS_CHILD) {
        amble_pose outer = {random_point(seed, pair->unit), {0, 0, 0, 1}};
        outer.rotation = random_rotation(seed);
        amble_child child = {
            scenery_shape(pair->world, &pair->solid),
            {amble_pose_to_local(outer, pair->solid.pose.position),
             amble_quat_multiply(amble_quat_inverse(outer.rotation), pair->solid.pose.rotation)}};
        assert_ok(amble_shape_compound(pair->world, &child, 1, &shape));
        scenery_place(pair->world, shape, outer);
    } else {
        amble_sdf_def def = amble_sdf_defaults();
        def.distance = ask_solid;
        def.context = &pair->solid;
        def.bounds = aabb_about(v_all(0), v_all(6 * pair->unit));
        assert_ok(amble_shape_sdf(pair->world, &def, &shape));
        scenery_place(pair->world, shape, amble_pose_at(v_all(0)));
        pair->tolerance = 1e-4 * pair->unit;
    }
}

static void choose_body(Pair *pair, amble_volume_kind kind, uint64_t *seed) {
    SolidKind solid_kind = kind == AMBLE_VOLUME_POINT ? SOLID_SPHERE : (SolidKind)(kind - 1);
    pair->body = random_solid(seed, solid_kind, pair->unit / 2);
    if (kind == AMBLE_VOLUME_POINT) pair->body.rounding = 0;
    pair->volume = (amble_volume){.kind = kind,
                                  .pose = pair->body.pose,
                                  .radius = pair->body.rounding,
                                  .height = 2 * (pair->body.size.y + pair->body.rounding),
                                  .half = pair->body.size};
}

static void move_body(Pair *pair, Vec3 centre) {
    pair->volume.pose.position = pair->body.pose.position = centre;
}

static amble_hit cast_body(Pair *pair, Vec3 from, Vec3 to) {
    move_body(pair, from);
    amble_hit hit;
    assert_ok(amble_cast(pair->world, &pair->volume, v_sub(to, from), NULL, &hit));
    return hit;
}

static Vec3 point_within(const Solid *solid) {
    Vec3 sum = v_all(0);
    for (uint32_t i = 0; i < solid->count; i++)
        sum = v_along(sum, solid->points[i], 1.0 / solid->count);
    return amble_pose_to_world(solid->pose, v_mul(sum, solid->size));
}

/* From a contact, a sideways cast that is a hair clear misses, and one that is a hair in does not.
 */
static void check_grazes(Pair *pair, Vec3 normal) {
    Vec3 contact = pair->body.pose.position;
    Vec3 sideways = v_scale(v_perpendicular(normal), 8 * pair->unit);
    Vec3 clear = v_along(contact, normal, 200 * pair->tolerance);
    assert_near(cast_body(pair, v_sub(clear, sideways), v_add(clear, sideways)).hit, false, 0);
    if (pair->volume.kind == AMBLE_VOLUME_POINT) return;
    Vec3 within = v_along(contact, normal, -200 * pair->tolerance);
    if (pair->volume.kind == AMBLE_VOLUME_BOX && pair->solid.kind >= SOLID_FLAT_HULL) return;
    assert_near(cast_body(pair, v_sub(within, sideways), v_add(within, sideways)).hit, true, 0);
}

static void check_cast(Pair *pair, uint64_t *seed) {
    /* A ray has no chance of hitting a line, which some random triangles are. */
    bool ray = pair->volume.kind == AMBLE_VOLUME_POINT;
    if (ray && pair->solid.kind == SOLID_LINE_HULL) return;
    const Vec3 *corners = pair->solid.points;
    if (ray && pair->solid.count == 3 &&
        v_is_zero(v_cross(v_sub(corners[1], corners[0]), v_sub(corners[2], corners[0]))))
        return;
    Vec3 direction = random_direction(seed);
    Vec3 target = point_within(&pair->solid);
    Vec3 from = v_along(target, direction, -10 * pair->unit);
    amble_hit hit = cast_body(pair, from, v_along(target, direction, 5 * pair->unit));
    assert_near(hit.hit && !hit.started_inside, true, 0);
    move_body(pair, v_along(from, direction, hit.distance));
    assert_near(solid_parting(&pair->solid, &pair->body, hit.normal), 0, pair->tolerance);
    assert_near(v_dot(hit.normal, direction) < 0, true, 0);
    assert_near(fmax(solid_excess(&pair->solid, hit.point), 0), 0, pair->tolerance);
    assert_near(fmax(solid_excess(&pair->body, hit.point), 0), 0, 30 * pair->tolerance);
    check_grazes(pair, hit.normal);
}

static void check_penetration(Pair *pair, uint64_t *seed) {
    move_body(pair, v_add(point_within(&pair->solid), random_point(seed, pair->unit)));
    amble_hit hit;
    amble_hits hits = {&hit, 1, 0};
    bool overlaps;
    assert_ok(amble_penetrations(pair->world, &pair->volume, NULL, &hits));
    assert_ok(amble_overlaps(pair->world, &pair->volume, NULL, &overlaps));
    assert_int_equal(hits.count, overlaps);
    if (!overlaps) {
        assert_near(fmin(solid_excess(&pair->solid, pair->body.pose.position), 0), 0,
                    pair->solid.kind >= SOLID_FLAT_HULL ? ENDLESS : 0);
        return;
    }
    assert_near(solid_parting(&pair->solid, &pair->body, hit.normal), -hit.distance,
                pair->tolerance);
    double searched = -solid_best_parting(&pair->solid, &pair->body);
    assert_near(fmax(hit.distance - searched, 0), 0, 5e-3 * hit.distance + pair->tolerance);
    move_body(pair, v_along(pair->body.pose.position, hit.normal, hit.distance));
    assert_ok(amble_overlaps(pair->world, &pair->volume, NULL, &overlaps));
    assert_near(overlaps, false, 0);
}

static void check_closest_point(Pair *pair, uint64_t *seed) {
    if (pair->volume.kind != AMBLE_VOLUME_POINT) return;
    Vec3 point = random_point(seed, 3 * pair->unit);
    move_body(pair, point);
    amble_hit hit;
    assert_ok(amble_closest_point(pair->world, point, 1e6, NULL, &hit));
    assert_true(hit.hit);
    assert_near(solid_parting(&pair->solid, &pair->body, hit.normal), hit.distance,
                pair->tolerance);
    assert_at(v_along(hit.point, hit.normal, hit.distance), point, 1e-3 * pair->unit);
    assert_near(fmax(solid_excess(&pair->solid, hit.point), 0), 0, pair->tolerance);
}

static void check_pairs(void (*check)(Pair *, uint64_t *), Guise guise) {
    static const double units[] = {1, 100, 0.01};
    /* The reference is a true distance only for the first three kinds. */
    int kinds = guise == AS_FIELD ? SOLID_BOX + 1 : SOLID_KINDS;
    uint64_t seed = 17;
    for (int i = 0; i < (guise == AS_FIELD ? ROUNDS / 5 : ROUNDS) * kinds * VOLUME_KINDS; i++) {
        Pair pair = {.world = scenery_world(), .unit = units[random_bits(&seed) % COUNT(units)]};
        pair.tolerance = 1e-7 * pair.unit;
        pair.solid = random_solid(&seed, (SolidKind)(i / VOLUME_KINDS % kinds), pair.unit);
        add_solid(&pair, guise, &seed);
        choose_body(&pair, (amble_volume_kind)(i % VOLUME_KINDS), &seed);
        check(&pair, &seed);
        amble_world_destroy(pair.world);
    }
}

TEST(casts_meet_each_shape_at_its_surface) { check_pairs(check_cast, AS_ITSELF); }
TEST(casts_meet_the_children_of_compounds) { check_pairs(check_cast, AS_CHILD); }
TEST(casts_meet_distance_fields) { check_pairs(check_cast, AS_FIELD); }
TEST(penetrations_are_the_shortest_way_out) {
    check_pairs(check_penetration, AS_ITSELF);
    check_pairs(check_penetration, AS_CHILD);
}

TEST(closest_points_are_on_the_surface) {
    check_pairs(check_closest_point, AS_ITSELF);
    check_pairs(check_closest_point, AS_CHILD);
    check_pairs(check_closest_point, AS_FIELD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_meet_each_shape_at_its_surface),
        cmocka_unit_test(casts_meet_the_children_of_compounds),
        cmocka_unit_test(casts_meet_distance_fields),
        cmocka_unit_test(penetrations_are_the_shortest_way_out),
        cmocka_unit_test(closest_points_are_on_the_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

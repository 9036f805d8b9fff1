/* Every area against every 2D shape, judged by plain 2D geometry on their outlines. */
#include "outlines.h"

#ifndef ROUNDS
#define ROUNDS 20
#endif

enum { AREA_KINDS = 4, SAMPLES = 48, JOINTS = 200 };

static amble2_area shifted(amble2_area area, Vec3 direction, double distance) {
    area.pose.position.x += direction.x * distance;
    area.pose.position.y += direction.y * distance;
    return area;
}

/* At the origin. A third are square to the axes. */
static amble2_area random_area(Scene *scene, int kind) {
    double angle = random_bits(&scene->seed) % 3 ? random_between(&scene->seed, -3, 3) : 0;
    amble2_pose pose = {.angle = angle};
    double width = draw_length(scene, 0.1, 0.6), height = draw_length(scene, 0.1, 1.2);
    if (kind == AMBLE2_AREA_POINT) return amble2_area_point(pose.position);
    if (kind == AMBLE2_AREA_CIRCLE) return amble2_area_circle(pose.position, width);
    if (kind == AMBLE2_AREA_CAPSULE) return amble2_area_capsule(pose, width, 2 * height);
    return amble2_area_box(pose, xy(width, height));
}

/* The push clears the outline exactly, and no direction does so sooner. */
static void check_penetration(const Scene *scene, amble2_area area) {
    amble2_hit hit;
    amble2_hits hits = {&hit, 1, 0};
    assert_ok(amble2_penetrations(rig.world, &area, NULL, &hits));
    assert_near((double)hits.count, clearance(scene, area) < 0, 0);
    if (hits.count == 0) return;
    double tolerance = 1e-6 * scene->unit;
    Vec3 out = deepened(hit.normal);
    assert_near(clearance(scene, shifted(area, out, hit.distance + tolerance)), 0, 2 * tolerance);
    for (int i = 0; i < SAMPLES; i++) {
        Vec3 other = {cos(2 * AMBLE_PI * i / SAMPLES), sin(2 * AMBLE_PI * i / SAMPLES), 0};
        assert_near(clearance(scene, shifted(area, other, hit.distance - tolerance)) < 0, true, 0);
    }
}

static void check_cast(Scene *scene, amble2_area area) {
    Edge edge = scene->edges[random_bits(&scene->seed) % (uint64_t)scene->edge_count];
    Vec3 target =
        v_lerp(edge.from, edge.to, clamp(random_between(&scene->seed, -1, 2), 0.01, 0.99));
    amble2_hit hit;
    assert_ok(amble2_cast(rig.world, &area, xy(2 * target.x, 2 * target.y), NULL, &hit));
    assert_near(hit.hit && !hit.started_inside, true, 0);
    Vec3 direction = v_unit(target);
    double tolerance = 1e-7 * scene->unit;
    for (int i = 0; i < SAMPLES; i++)
        assert_near(clearance(scene, shifted(area, direction, hit.distance * i / SAMPLES)) > 0,
                    true, 0);
    assert_near(clearance(scene, shifted(area, direction, hit.distance - tolerance)), 0,
                2 * tolerance);
    assert_near(clearance(scene, amble2_area_point(hit.point)), 0, tolerance);
    /* Backing off along the normal gains all of that distance. */
    area = shifted(area, direction, hit.distance);
    double back = 1e-4 * scene->unit;
    assert_near(clearance(scene, shifted(area, deepened(hit.normal), back)), back, tolerance);
    if (area.kind != AMBLE2_AREA_POINT)
        check_penetration(scene, shifted(area, direction, draw_length(scene, 0.001, 0.09)));
}

TEST(casts_and_penetrations_agree_with_the_outlines) {
    for (int i = 0; i < ROUNDS * OBSTACLE_KINDS * AREA_KINDS; i++) {
        begin_2d();
        Scene scene = {.seed = (uint64_t)i, .unit = i % 3 ? 1 : 32};
        add_obstacle(&scene, i % OBSTACLE_KINDS);
        check_cast(&scene, random_area(&scene, i / OBSTACLE_KINDS % AREA_KINDS));
        amble2_hit hit;
        assert_ok(amble2_closest_point(rig.world, xy(0, 0), 1e4, NULL, &hit));
        assert_near(hit.distance, clearance(&scene, amble2_area_point(xy(0, 0))), 1e-9);
    }
}

TEST(no_ray_leaves_a_loop_through_a_joint) {
    uint64_t seed = 5;
    amble2_vec points[JOINTS + 1];
    for (size_t i = 0; i < JOINTS; i++) {
        double angle = 2 * AMBLE_PI * (double)i / JOINTS;
        double radius = random_between(&seed, 3, 4);
        points[i] = xy(1e4 + radius * cos(angle), radius * sin(angle));
    }
    points[JOINTS] = points[0];
    begin_2d();
    add_chain(points, COUNT(points));
    for (size_t i = 0; i < COUNT(points); i++) {
        amble2_vec to_joint = xy(points[i].x - 1e4, points[i].y);
        amble2_hit hit;
        assert_ok(
            amble2_raycast(rig.world, xy(1e4, 0), xy(2 * to_joint.x, 2 * to_joint.y), NULL, &hit));
        assert_near(hit.distance, v_length(deepened(to_joint)), 1e-8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_and_penetrations_agree_with_the_outlines),
        cmocka_unit_test(no_ray_leaves_a_loop_through_a_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The work of one move is bounded, however long it is. It is counted as the times that a host's
 * source is asked, which is once for each gathering. */
#include "support/scenery.h"

#define FAR 1e6

static int gatherings;

static void count_gathering(void *context, amble_aabb box, amble_sink *sink) {
    (void)context, (void)box, (void)sink;
    gatherings++;
}

/* Adds the source, and a thin sensor across the way at `x`. */
static amble_collider_id watch_for_crossing(double x) {
    amble_source_def source = amble_source_defaults();
    source.gather = count_gathering;
    assert_ok(amble_source_create(rig.world, &source, NULL));
    gatherings = 0;
    rig.next.role = AMBLE_ROLE_SENSOR;
    return add_block(vec3(x, -9, -9), vec3(x + 0.01, 9, 9));
}

static int events_of(amble_collider_id sensor, amble_event_kind kind) {
    int count = 0;
    for (uint32_t i = 0; i < rig.report.move.event_count; i++) {
        const amble_event *event = &rig.report.move.events[i];
        count += event->kind == kind && AMBLE_SAME_ID(event->owner.collider, sensor);
    }
    return count;
}

static void expect_crossed(amble_collider_id sensor) {
    expect(events_of(sensor, AMBLE_EVENT_SENSOR_ENTERED) == 1);
    expect(events_of(sensor, AMBLE_EVENT_SENSOR_LEFT) == 1);
}

/* Stretches double, so each pass over the way takes about 20. */
TEST(empty_space_is_crossed_in_few_stretches) {
    begin("to a far wall");
    add_block(vec3(FAR, -9, -9), vec3(FAR + 1, 9, 9));
    spawn(STILL);
    amble_collider_id sensor = watch_for_crossing(FAR / 2);
    move(vec3(2 * FAR, 0, 0), 1);
    expect_at(FAR - REACH, 0, 0, 1e-5);
    expect_crossed(sensor);
    expect(gatherings < 100);
}

/* The 4096 strides cover 614 m, and a gathering reaches 2.4 m ahead. */
TEST(what_strides_leave_of_a_walk_is_swept) {
    begin("along a floor");
    add_floor();
    add_block(vec3(FAR / 100, -9, -9), vec3(FAR, 9, 9));
    stand(START);
    amble_collider_id sensor = watch_for_crossing(300);
    move(vec3(FAR, 0, 0), 1);
    expect_at(FAR / 100 - REACH, SKIN, 0, 1e-5);
    expect(tick(-1)->grounded && tick(-1)->wall);
    expect_crossed(sensor);
    expect(gatherings < 400);
}

TEST(what_strides_leave_of_a_fall_is_swept) {
    begin("down a wall");
    add_plane(WEST, -REACH);
    add_floor();
    spawn(vec3(0, FAR / 100, 0));
    watch_for_crossing(9);
    move(vec3(FAR / 10, -FAR, 0), 1);
    expect_at(0, SKIN, 0, 1e-5);
    expect(tick(-1)->grounded && gatherings < 400);
}

TEST(a_guarded_walk_ends_after_its_strides) {
    begin("along a floor");
    add_floor();
    rig.settings.ledge_guard = true;
    stand(START);
    amble_collider_id sensor = watch_for_crossing(300);
    move(vec3(FAR, 0, 0), 1);
    expect_at(4096 * 0.15, SKIN, 0, 1e-3);
    expect_crossed(sensor);
    expect(gatherings < 400);
}

/* A leg rises by half a radius. The other methods take their strides first, which rise by 1%. */
TEST(a_climb_ends_after_its_legs) {
    begin("up an endless slope");
    add_plane(v_unit(vec3(-0.01, 1, 0)), 0);
    stand(START);
    watch_for_crossing(9);
    move(vec3(FAR, 0, 0), 1);
    bool in_strides =
        rig.settings.solver != AMBLE_SOLVER_SWEPT || rig.settings.stepping != AMBLE_STEPPING_LIFT;
    expect_near(tick(-1)->step.y, 4096 * 0.15 * (in_strides ? 1.01 : 1), 1e-3);
    expect(tick(-1)->grounded && gatherings < 4 * 4096);
}

/* A fence bends the path. One sensor is in the bend, and one on the chord. */
TEST(a_bent_path_is_not_straightened) {
    begin("along a fence");
    add_floor();
    add_fence(4 + REACH, -9, 4 + REACH, 19, 3);
    stand(START);
    rig.next.role = AMBLE_ROLE_SENSOR;
    amble_collider_id on_chord = add_ball(vec3(2, 1, 5), 0.1);
    rig.next.role = AMBLE_ROLE_SENSOR;
    amble_collider_id in_corner = add_ball(vec3(4, 1, 4), 0.1);
    move(vec3(10, 0, 10), 1);
    expect_at(4, SKIN, 10, 1e-5);
    expect_crossed(in_corner);
    expect(events_of(on_chord, AMBLE_EVENT_SENSOR_ENTERED) == 0);
}

/* The ball falls away from its tangent, so all of the move along that is left. */
TEST(a_gentle_curve_does_not_use_up_the_slides) {
    begin("a large ball");
    add_floor();
    add_ball(vec3(100 + REACH, 0.9, 0), 100);
    stand_on(STILL);
    move(vec3(2, 0, 2), 1);
    expect(rig.feet.z >= 2 - 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_space_is_crossed_in_few_stretches),
        cmocka_unit_test(what_strides_leave_of_a_walk_is_swept),
        cmocka_unit_test(what_strides_leave_of_a_fall_is_swept),
        cmocka_unit_test(a_guarded_walk_ends_after_its_strides),
        cmocka_unit_test(a_climb_ends_after_its_legs),
        cmocka_unit_test(a_bent_path_is_not_straightened),
        cmocka_unit_test(a_gentle_curve_does_not_use_up_the_slides),
    };
    return RUN_WITH_EVERY_METHOD(tests) != 0;
}

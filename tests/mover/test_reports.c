/* What a move reports, and what its filter hides. */
#include "support/scenery.h"

static const amble_contact *contact_with(amble_collider_id collider, amble_contact_kind kind) {
    for (uint32_t i = 0; i < rig.report.move.contact_count; i++) {
        const amble_contact *contact = &rig.report.move.contacts[i];
        if (contact->kind == kind && AMBLE_SAME_ID(contact->surface.owner.collider, collider)) {
            return contact;
        }
    }
    fail_msg("no contact of kind %d with collider %u", kind, collider.index);
    return NULL;
}

typedef struct Event {
    amble_event_kind kind;
    uint64_t key;
} Event;

#define EXPECT_EVENTS(...)                                                                         \
    expect_events((const Event[]){__VA_ARGS__}, COUNT(((const Event[]){__VA_ARGS__})))

static void expect_events(const Event *wanted, size_t count) {
    assert_int_equal(rig.report.move.event_count, count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(rig.report.move.events[i].kind, wanted[i].kind);
        assert_int_equal(rig.report.move.events[i].owner.key, wanted[i].key);
    }
}

TEST(contacts_come_in_the_order_met) {
    begin("a wall, then a ceiling");
    amble_collider_id ceiling = add_plane(UP, 3);
    rig.next.material = 7;
    rig.next.user = &rig;
    amble_collider_id wall = add_plane(EAST, 1);
    spawn(STILL);
    move(vec3(2, 2, 0), 1);
    expect(tick(0)->wall && tick(0)->ceiling && rig.report.move.contact_count == 2);
    const amble_contact *side = contact_with(wall, AMBLE_CONTACT_WALL);
    const amble_contact *top = contact_with(ceiling, AMBLE_CONTACT_CEILING);
    expect(side < top && side->surface.material == 7 && side->surface.owner.user == &rig);
    expect_vector(direction_from_world(side->normal), WEST, 1e-9);
    expect_near(point_from_world(side->point).x, 1, 1e-9);
    expect_vector(point_from_world(top->point), vec3(1 - REACH, 3, 0), 1e-9);
}

TEST(the_ground_is_described_and_then_cleared) {
    begin("landing");
    rig.next.material = 3;
    amble_collider_id ground = add_floor();
    spawn(vec3(1, 1, 2));
    move(vec3(0, -2, 0), 1);
    contact_with(ground, AMBLE_CONTACT_GROUND);
    expect(rig.report.move.ground.surface.material == 3 && !tick(0)->wall);
    expect_vector(point_from_world(rig.report.move.ground.point), vec3(1, 0, 2), 1e-9);
    move(UP, 1);
    expect(!tick(-1)->grounded && !tick(-1)->ground.index && v_is_zero(tick(-1)->normal));
}

TEST(stepped_and_snapped_add_up_to_the_ledge) {
    begin("over a kerb");
    add_floor();
    amble_collider_id kerb = add_block(vec3(1, 0, -5), vec3(3, 0.25, 5));
    stand(START);
    move(vec3(2, 0, 0), 1);
    contact_with(kerb, AMBLE_CONTACT_STEP);
    expect(!tick(-1)->wall);
    expect_near(tick(-1)->stepped - tick(-1)->snapped, 0.25, 1e-6);
    move(vec3(2, 0, 0), 1);
    expect_near(tick(-1)->snapped, 0.25, 1e-6);
    expect_near(tick(-1)->stepped, 0, 0);
}

TEST(only_ground_with_a_mass_feels_the_weight) {
    FOR_EACH (mass, 0, 500) {
        begin("%g kg", mass);
        rig.next.mass = mass;
        add_block(vec3(-2, -1, -2), vec3(2, 0, 2));
        stand(START);
        idle(3);
        expect_near(rig.report.move.weight / length_to_world(1), mass ? 80 * 10 * rig.dt : 0, 1e-9);
        expect_at(0, SKIN, 0, 1e-9);
    }
}

TEST(being_pushed_and_overlapping_name_the_collider) {
    begin("pushed");
    amble_collider_id wall = add_plane(EAST, -REACH);
    spawn(STILL);
    move(STILL, 1);
    drive(wall, EAST, STILL);
    move(STILL, 1);
    expect_vector(direction_from_world(contact_with(wall, AMBLE_CONTACT_PUSHED)->normal), EAST,
                  1e-9);

    begin("held");
    amble_collider_id ball = add_ball(UP, 1);
    rig.settings.when_stuck = AMBLE_STUCK_HOLD;
    spawn(STILL);
    move(STILL, 1);
    contact_with(ball, AMBLE_CONTACT_OVERLAP);
}

static amble_collider_id add_keyed(uint64_t key, amble_role role, Vec3 low, Vec3 high) {
    rig.next.key = key;
    rig.next.role = role;
    return add_block(low, high);
}

TEST(events_go_by_kind_and_then_by_key) {
    begin("two floors and three sensors");
    add_keyed(50, AMBLE_ROLE_SOLID, vec3(-2, -1, -2), vec3(2, 0, 2));
    add_keyed(40, AMBLE_ROLE_SOLID, vec3(2, -1, -2), vec3(20, 0, 2));
    amble_collider_id hall = add_keyed(30, AMBLE_ROLE_SENSOR, vec3(-2, 0, -2), vec3(20, 2, 2));
    add_keyed(20, AMBLE_ROLE_SENSOR, vec3(5, 0, -2), vec3(5.01, 2, 2));
    add_keyed(10, AMBLE_ROLE_SENSOR, vec3(9, 0, -2), vec3(11, 2, 2));
    spawn(START);
    move(STILL, 1);
    EXPECT_EVENTS({AMBLE_EVENT_CONTACT_BEGAN, 50}, {AMBLE_EVENT_SENSOR_ENTERED, 30});
    move(STILL, 1);
    EXPECT_EVENTS({AMBLE_EVENT_SENSOR_STAYED, 30});
    move(vec3(10, 0, 0), 1);
    expect_at(10, SKIN, 0, 1e-6);
    EXPECT_EVENTS({AMBLE_EVENT_CONTACT_ENDED, 50}, {AMBLE_EVENT_CONTACT_BEGAN, 40},
                  {AMBLE_EVENT_SENSOR_ENTERED, 10}, {AMBLE_EVENT_SENSOR_ENTERED, 20},
                  {AMBLE_EVENT_SENSOR_STAYED, 30}, {AMBLE_EVENT_SENSOR_LEFT, 20});
    assert_ok(amble_collider_destroy(rig.world, hall));
    move(STILL, 1);
    EXPECT_EVENTS({AMBLE_EVENT_SENSOR_STAYED, 10}, {AMBLE_EVENT_SENSOR_LEFT, 30});
}

static bool accept_unless_open(void *context, const amble_owner *owner) {
    return !(*(const bool *)context && owner->key == 9);
}

TEST(a_filter_hides_a_wall_from_the_next_move_on) {
    enum { BY_MASK, BY_LIST, BY_CALLBACK, BY_ROLE, WAYS };
    for (int way = 0; way < WAYS; way++) {
        begin("way %d", way);
        add_floor();
        rig.next.layer = 2;
        amble_collider_id gate = add_keyed(9, AMBLE_ROLE_SOLID, vec3(1, 0, -2), vec3(2, 3, 2));
        stand(START);
        bool open = false;
        amble_filter filter = amble_filter_defaults();
        filter.accept = way == BY_CALLBACK ? accept_unless_open : NULL;
        filter.context = &open;
        assert_ok(amble_character_set_filter(rig.world, rig.hero, &filter));
        move(EAST, 2);
        expect_at(1 - REACH, SKIN, 0, 1e-9);

        open = true;
        filter.mask = way == BY_MASK ? 1 : filter.mask;
        filter.ignore = &gate;
        filter.ignore_count = way == BY_LIST;
        if (way <= BY_LIST) assert_ok(amble_character_set_filter(rig.world, rig.hero, &filter));
        amble_collider_def def;
        assert_ok(amble_collider_get(rig.world, gate, &def));
        def.role = AMBLE_ROLE_PASSABLE;
        if (way == BY_ROLE) assert_ok(amble_collider_set(rig.world, gate, &def));
        move(EAST, 1);
        expect_at(2 - REACH, SKIN, 0, 1e-9);
    }
}

TEST(a_collider_made_around_a_resting_body_is_noticed) {
    begin("a new wall");
    add_floor();
    stand(START);
    idle(5);
    add_block(vec3(0.2, 0, -2), vec3(2, 3, 2));
    idle(1);
    expect_at(0.2 - REACH, SKIN, 0, 1e-6);
}

TEST(a_sensor_that_moves_onto_a_resting_body_is_noticed) {
    begin("a metre a tick");
    add_floor();
    amble_collider_id beam = add_keyed(7, AMBLE_ROLE_SENSOR, vec3(-2.9, 0, -2), vec3(-1.1, 2, 2));
    stand(START);
    idle(5);
    drive(beam, vec3(1 / rig.dt, 0, 0), STILL);
    idle(1);
    EXPECT_EVENTS({AMBLE_EVENT_SENSOR_ENTERED, 7});
    idle(2);
    EXPECT_EVENTS({AMBLE_EVENT_SENSOR_STAYED, 7});
    idle(1);
    EXPECT_EVENTS({AMBLE_EVENT_SENSOR_LEFT, 7});
    expect_rest_from(0);
}

TEST(a_mound_that_one_move_goes_over_is_a_contact) {
    begin("the cap of a ball");
    add_floor();
    amble_collider_id mound = add_ball(vec3(4, -3.75, 0), 4);
    stand(START);
    move(vec3(8, 0, 0), 1);
    expect_at(8, SKIN, 0, 1e-6);
    /* The walk shape goes over it without meeting it. */
    if (rig.settings.stepping == AMBLE_STEPPING_LIFT) contact_with(mound, AMBLE_CONTACT_GROUND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_come_in_the_order_met),
        cmocka_unit_test(the_ground_is_described_and_then_cleared),
        cmocka_unit_test(stepped_and_snapped_add_up_to_the_ledge),
        cmocka_unit_test(only_ground_with_a_mass_feels_the_weight),
        cmocka_unit_test(being_pushed_and_overlapping_name_the_collider),
        cmocka_unit_test(events_go_by_kind_and_then_by_key),
        cmocka_unit_test(a_filter_hides_a_wall_from_the_next_move_on),
        cmocka_unit_test(a_collider_made_around_a_resting_body_is_noticed),
        cmocka_unit_test(a_sensor_that_moves_onto_a_resting_body_is_noticed),
        cmocka_unit_test(a_mound_that_one_move_goes_over_is_a_contact),
    };
    return RUN_IN_PLACINGS(tests) != 0;
}

/* The mover alone, on closed forms: one capsule, one or two calls. */
#include "support/scenery.h"

#define TIGHT 1e-9

static amble_collider_id add_tall_wall(void) { return add_plane(WEST, -2); }
static amble_collider_id add_kerb(void) { return add_block(vec3(2, 0, -5), vec3(4, 0.2, 5)); }

TEST(single_moves_end_where_geometry_says) {
    enum { FLOOR = 1, WALL = 2, STEEP = 4 };
    const double stop = 2 - REACH;
    const struct {
        const char *name;
        int things;
        Vec3 from, by, to;
        bool grounded;
    } rows[] = {
        {"open air", 0, {1, 5, -2}, {3, -1, 2}, {4, 4, 0}, false},
        {"into the floor", FLOOR, {0, SKIN, 0}, {1, -0.5, 2}, {1, SKIN, 2}, true},
        {"into a wall", WALL, {0, 0, 0}, {3, 0, 1}, {stop, 0, 1}, false},
        {"at a 60 degree plane",
         STEEP,
         {-5, -0.9, 0},
         {10, 0, 0},
         {-1.22 / sqrt(3), -0.9, 0},
         false},
        {"sunk in the floor", FLOOR, {0, -0.1, 0}, {0, 0, 0}, {0, SKIN, 0}, true},
        {"sunk in a corner", FLOOR | WALL, {1.8, -0.1, 0}, {0, 0, 0}, {stop, SKIN, 0}, true},
        {"head through a plane", FLOOR, {0, -1.7, 0}, {0, 0, 0}, {0, -1.8 - SKIN, 0}, false},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        begin("%s", rows[i].name);
        if (rows[i].things & FLOOR) add_floor();
        if (rows[i].things & WALL) add_tall_wall();
        if (rows[i].things & STEEP) add_plane(vec3(-sqrt(3), 1, 0), 0);
        spawn(rows[i].from);
        move(rows[i].by, 1);
        expect_vector(tick(0)->at, rows[i].to, TIGHT);
        expect(tick(0)->grounded == rows[i].grounded && !tick(0)->overlap);
    }
}

TEST(one_slide_stops_at_the_wall) {
    FOR_EACH (slides, 0, 1) {
        begin("max_slides %g", slides);
        add_tall_wall();
        rig.settings.max_slides = (uint32_t)slides;
        spawn(STILL);
        move(vec3(3, 0, 1), 1);
        expect_at(2 - REACH, 0, (2 - REACH) / 3, TIGHT);
    }
}

TEST(a_kerb_is_climbed_from_the_ground) {
    begin("kerb");
    add_floor();
    amble_collider_id kerb = add_kerb();
    spawn(START);
    move(STILL, 1);
    move(vec3(2.5, 0, 0), 1);
    expect_at(2.5, 0.2 + SKIN, 0, 1e-7);
    expect(AMBLE_SAME_ID(tick(-1)->ground, kerb));
    expect_vector(tick(-1)->normal, UP, 1e-7);
}

TEST(a_kerb_is_not_climbed_from_the_air) {
    begin("kerb");
    add_kerb();
    spawn(START);
    move(vec3(2.5, 0, 0), 1);
    expect_at(2 - sqrt(REACH * REACH - 0.11 * 0.11), SKIN, 0, 1e-4);
}

TEST(a_squat_capsule_is_a_sphere) {
    begin("sphere");
    add_floor();
    add_plane(UP, 3);
    rig.settings.radius = 0.5;
    rig.settings.height = 0.4;
    spawn(vec3(0, 1.5, 0));
    move(vec3(0, 5, 0), 1);
    expect_at(0, 2 - SKIN, 0, TIGHT);
    move(vec3(0, -5, 0), 1);
    expect_at(0, SKIN, 0, TIGHT);
}

TEST(a_fall_of_a_thousand_kilometres_lands) {
    begin("long fall");
    add_floor();
    spawn(vec3(0, 5, 0));
    move(vec3(0, -1e6, 0), 1);
    expect_at(0, SKIN, 0, 1e-7);
    expect(tick(0)->grounded);
}

TEST(a_box_body_keeps_its_corners_clear) {
    begin("box");
    add_floor();
    add_plane(vec3(-1, 0, -1), -2);
    rig.settings.shape = AMBLE_BODY_BOX;
    spawn(START);
    move(vec3(5, 0, 5), 1);
    double along = (2 - 0.3 * sqrt(2) - SKIN) / sqrt(2);
    expect_at(along, SKIN, along, 1e-7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(single_moves_end_where_geometry_says),
        cmocka_unit_test(one_slide_stops_at_the_wall),
        cmocka_unit_test(a_kerb_is_climbed_from_the_ground),
        cmocka_unit_test(a_kerb_is_not_climbed_from_the_air),
        cmocka_unit_test(a_squat_capsule_is_a_sphere),
        cmocka_unit_test(a_fall_of_a_thousand_kilometres_lands),
        cmocka_unit_test(a_box_body_keeps_its_corners_clear),
    };
    return RUN_IN_PLACINGS(tests) != 0;
}

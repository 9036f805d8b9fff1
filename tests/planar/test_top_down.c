/* 2D characters seen from above. */
#include "support/rig_2d.h"

static amble2_character_def from_above(amble_body_shape shape, amble2_vec position) {
    amble2_character_def def = amble2_character_defaults();
    def.top_down = true;
    def.position = position;
    def.settings = amble2_settings_top_down();
    def.settings.shape = shape;
    return def;
}

static amble2_vec turned(amble2_vec vector, double angle) {
    return xy(vector.x * amble_cos(angle) - vector.y * amble_sin(angle),
              vector.x * amble_sin(angle) + vector.y * amble_cos(angle));
}

TEST(it_slides_alike_in_every_direction) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
        for (amble_body_shape body = AMBLE_BODY_CAPSULE; body <= AMBLE_BODY_BOX; body++) {
            double angle = degrees * AMBLE_PI / 180;
            begin_2d();
            amble2_collider_def wall = block_def(xy(2, -9), xy(4, 9));
            wall.pose = (amble2_pose){turned(wall.pose.position, angle), angle};
            add_collider_2d(wall);
            add_hero(from_above(body, xy(0, 0)));
            assert_ok(amble2_character_set_up(rig.world, rig.hero, turned(xy(0, 1), angle)));
            amble2_move_result result = move_by(turned(xy(4, 3), angle));
            assert_flat_at(turned(result.position, -angle), 2 - 0.3 - SKIN, 3, 1e-6);
            assert_true(result.wall && !result.grounded && !result.ceiling);
        }
    }
}

TEST(it_speeds_up_and_stops_and_never_falls) {
    begin_2d();
    add_hero(from_above(AMBLE_BODY_CAPSULE, xy(1, 2)));
    assert_flat_at(walk_for(30, (amble2_input){0}).move.position, 1, 2, 0);
    const amble2_input input = {.wish = {-0.6, 0.8}};
    assert_flat_at(walk_for(3, input).velocity, -0.6 * 2, 0.8 * 2, 1e-9);
    assert_flat_at(walk_for(30, input).velocity, -0.6 * 6, 0.8 * 6, 1e-9);
    assert_flat_at(walk_for(10, (amble2_input){.jump = true, .crouch = true}).velocity, 0, 0, 0);
}

TEST(a_change_of_size_keeps_its_centre) {
    begin_2d();
    amble_shape_id disc;
    assert_ok(amble2_shape_circle(rig.world, 0.2, &disc));
    add_shape(disc, xy(0, 5));
    amble2_character_def def = from_above(AMBLE_BODY_CAPSULE, xy(0, 0));
    add_hero(def);
    def.settings.radius = 2;
    assert_ok(amble_character_set_settings(rig.world, rig.hero, &def.settings));
    assert_flat_at(move_by(xy(0, 9)).position, 0, 5 - 2.2 - SKIN, 1e-6);

    amble2_area area;
    assert_ok(amble2_character_area(rig.world, rig.hero, &area));
    assert_true(area.kind == AMBLE2_AREA_CIRCLE && area.radius == 2);
    assert_flat_at(area.pose.position, 0, 5 - 2.2 - SKIN, 1e-6);
    assert_ok(amble2_character_get(rig.world, rig.hero, &def));
    assert_true(def.top_down);
    assert_flat_at(def.up, 0, 1, 0);
}

TEST(a_wall_of_tiles_has_no_seams) {
    begin_2d();
    amble_shape_id map = add_tiles(1);
    for (int x = -20; x < 20; x++)
        assert_ok(amble2_tiles_set(rig.world, map, (amble2_tile){x, 1}, 1 + (x & 1)));
    add_hero(from_above(AMBLE_BODY_BOX, xy(0, 0.7 - SKIN)));
    for (int tick = 1; tick <= 100; tick++)
        assert_flat_at(move_by(xy(0.13, 0.2)).position, 0.13 * tick, 0.7 - SKIN, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_slides_alike_in_every_direction),
        cmocka_unit_test(it_speeds_up_and_stops_and_never_falls),
        cmocka_unit_test(a_change_of_size_keeps_its_centre),
        cmocka_unit_test(a_wall_of_tiles_has_no_seams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

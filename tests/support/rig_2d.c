#include "support/rig_2d.h"

amble2_walk_result report_2d;

amble2_collider_def block_def(amble2_vec min, amble2_vec max) {
    amble2_collider_def def = amble2_collider_defaults();
    assert_ok(
        amble2_shape_box(rig.world, xy((max.x - min.x) / 2, (max.y - min.y) / 2), &def.shape));
    def.pose.position = xy((min.x + max.x) / 2, (min.y + max.y) / 2);
    return def;
}

amble_collider_id add_collider_2d(amble2_collider_def def) {
    amble_collider_id collider;
    assert_ok(amble2_collider_create(rig.world, &def, &collider));
    return collider;
}

amble_collider_id add_block_2d(amble2_vec min, amble2_vec max) {
    return add_collider_2d(block_def(min, max));
}

amble_collider_id add_shape(amble_shape_id shape, amble2_vec position) {
    amble2_collider_def def = amble2_collider_defaults();
    def.shape = shape;
    def.pose.position = position;
    return add_collider_2d(def);
}

amble_shape_id add_chain(const amble2_vec *points, size_t count) {
    amble2_chain_def def = amble2_chain_defaults();
    def.points = points;
    def.count = count;
    amble_shape_id chain;
    assert_ok(amble2_shape_chain(rig.world, &def, &chain));
    add_shape(chain, xy(0, 0));
    return chain;
}

amble_shape_id add_tiles(double cell) {
    amble2_tiles_def def = amble2_tiles_defaults();
    def.cell = xy(cell, cell);
    amble_shape_id map;
    assert_ok(amble2_shape_tiles(rig.world, &def, &map));
    add_shape(map, xy(0, 0));
    return map;
}

amble2_character_def hero_def(amble_body_shape shape, amble2_vec position) {
    amble2_character_def def = amble2_character_defaults();
    def.position = position;
    def.settings.shape = shape;
    def.settings.accel_ground = def.settings.accel_air = 1e6;
    return def;
}

void add_hero(amble2_character_def def) {
    assert_ok(amble2_character_create(rig.world, &def, &rig.hero));
}

static void check_in_plane(void) {
    amble_volume body;
    assert_ok(amble_character_volume(rig.world, rig.hero, &body));
    assert_near(body.pose.position.z, 0, 0);
}

amble2_move_result move_by(amble2_vec displacement) {
    assert_ok(amble_world_advance(rig.world, rig.dt));
    assert_ok(amble2_move(rig.world, rig.hero, displacement, rig.dt, &report_2d.move));
    check_in_plane();
    return report_2d.move;
}

amble2_walk_result walk_for(int ticks, amble2_input input) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(amble_world_advance(rig.world, rig.dt));
        assert_ok(amble2_walk(rig.world, rig.hero, &input, rig.dt, &report_2d));
        check_in_plane();
    }
    return report_2d;
}

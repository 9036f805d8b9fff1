#include "stage.h"

Stage stage_new(void) {
    Stage stage = {0};
    assert_ok(amble2_world_create(NULL, &stage.world));
    return stage;
}

amble2_collider_def block_def(Stage *stage, amble2_vec min, amble2_vec max) {
    amble2_collider_def def = amble2_collider_defaults();
    assert_ok(
        amble2_shape_box(stage->world, xy((max.x - min.x) / 2, (max.y - min.y) / 2), &def.shape));
    def.pose.position = xy((min.x + max.x) / 2, (min.y + max.y) / 2);
    return def;
}

amble_collider_id add_collider(Stage *stage, amble2_collider_def def) {
    amble_collider_id collider;
    assert_ok(amble2_collider_create(stage->world, &def, &collider));
    return collider;
}

amble_collider_id add_block(Stage *stage, amble2_vec min, amble2_vec max) {
    return add_collider(stage, block_def(stage, min, max));
}

amble_collider_id add_shape(Stage *stage, amble_shape_id shape, amble2_vec position) {
    amble2_collider_def def = amble2_collider_defaults();
    def.shape = shape;
    def.pose.position = position;
    return add_collider(stage, def);
}

amble_shape_id add_chain(Stage *stage, const amble2_vec *points, size_t count) {
    amble2_chain_def def = amble2_chain_defaults();
    def.points = points;
    def.count = count;
    amble_shape_id chain;
    assert_ok(amble2_shape_chain(stage->world, &def, &chain));
    add_shape(stage, chain, xy(0, 0));
    return chain;
}

amble_shape_id add_tiles(Stage *stage, double cell) {
    amble2_tiles_def def = amble2_tiles_defaults();
    def.cell = xy(cell, cell);
    amble_shape_id map;
    assert_ok(amble2_shape_tiles(stage->world, &def, &map));
    add_shape(stage, map, xy(0, 0));
    return map;
}

amble2_character_def hero_def(amble_body_shape shape, amble2_vec position) {
    amble2_character_def def = amble2_character_defaults();
    def.position = position;
    def.settings.shape = shape;
    def.settings.accel_ground = def.settings.accel_air = 1e6;
    return def;
}

void add_hero(Stage *stage, amble2_character_def def) {
    assert_ok(amble2_character_create(stage->world, &def, &stage->hero));
}

static void check_in_plane(const Stage *stage) {
    amble_volume body;
    assert_ok(amble_character_volume(stage->world, stage->hero, &body));
    assert_near(body.pose.position.z, 0, 0);
}

amble2_move_result move_by(Stage *stage, amble2_vec displacement) {
    assert_ok(amble_world_advance(stage->world, DT));
    assert_ok(amble2_move(stage->world, stage->hero, displacement, DT, &stage->last.move));
    check_in_plane(stage);
    return stage->last.move;
}

amble2_walk_result walk_for(Stage *stage, int ticks, amble2_input input) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(amble_world_advance(stage->world, DT));
        assert_ok(amble2_walk(stage->world, stage->hero, &input, DT, &stage->last));
        check_in_plane(stage);
    }
    return stage->last;
}

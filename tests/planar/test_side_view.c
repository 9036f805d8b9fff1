/* 2D characters seen from the side. */
#include "support/rig_2d.h"

static const amble2_input RIGHT = {.wish = {1, 0}}, NOTHING = {0};

#define FOR_BOTH_BODIES(body)                                                                      \
    for (amble_body_shape body = AMBLE_BODY_CAPSULE; body <= AMBLE_BODY_BOX; body++)

static void on_ground(amble_body_shape body) {
    begin_2d();
    add_block_2d(xy(-50, -1), xy(50, 0));
    add_hero(hero_def(body, xy(0, SKIN)));
}

static void define_tile(amble_shape_id map, uint16_t material, amble_role role) {
    amble2_material_def def = amble2_material_defaults();
    def.role = role;
    assert_ok(amble2_tiles_define(rig.world, map, material, &def));
}

TEST(a_slide_keeps_its_part_along_the_wall_and_reports_it) {
    begin_2d();
    amble_collider_id wall = add_block_2d(xy(0, -20), xy(5, 20));
    add_hero(hero_def(AMBLE_BODY_BOX, xy(-2, 0)));
    amble2_move_result result = move_by(xy(4, 3));
    assert_flat_at(result.position, -0.3 - SKIN, 3, 1e-9);
    assert_true(result.wall && result.contact_count == 1);
    amble2_contact contact = amble2_result_contact(&result, 0);
    assert_true(contact.kind == AMBLE_CONTACT_WALL &&
                AMBLE_SAME_ID(contact.surface.owner.collider, wall));
    assert_flat_at(contact.normal, -1, 0, 1e-12);
    assert_near(contact.point.x, 0, 1e-9);
    assert_int_equal(amble2_result_contact(&result, 1).surface.owner.collider.index, 0);
}

TEST(a_jump_in_pixels_with_y_down_is_the_jump_in_metres) {
    amble2_vec metres[150];
    on_ground(AMBLE_BODY_BOX);
    add_block_2d(xy(2, 0), xy(4, 1));
    for (size_t i = 0; i < COUNT(metres); i++)
        metres[i] = walk_for(1, (amble2_input){.wish = {0.5, 0}, .jump = i == 45}).move.position;
    assert_true(report_2d.move.position.x > 5);

    begin_2d();
    amble_shape_id map = add_tiles(16);
    assert_ok(amble2_tiles_fill(rig.world, map, (amble2_tile){-50, 0}, (amble2_tile){49, 0}, 1));
    assert_ok(amble2_tiles_fill(rig.world, map, (amble2_tile){2, -1}, (amble2_tile){3, -1}, 1));
    amble2_character_def def = hero_def(AMBLE_BODY_BOX, xy(0, -16 * SKIN));
    def.up = xy(0, -1);
    def.settings = amble_settings_scaled(def.settings, 16);
    add_hero(def);
    for (size_t i = 0; i < COUNT(metres); i++) {
        walk_for(1, (amble2_input){.wish = {0.5, 0}, .jump = i == 45});
        assert_flat_at(report_2d.move.position, 16 * metres[i].x, -16 * metres[i].y, 1e-6);
    }
}

TEST(a_chain_is_followed_at_full_pace_and_names_its_segments) {
    const amble2_vec hill[] = {{-5, 0}, {2, 0}, {6, 3}, {10, 0}, {30, 0}};
    FOR_BOTH_BODIES(body) {
        begin_2d();
        add_chain(hill, COUNT(hill));
        add_hero(hero_def(body, xy(0, SKIN)));
        for (int tick = 1; tick <= 140; tick++) {
            amble2_move_result result = walk_for(1, RIGHT).move;
            assert_true(result.grounded);
            assert_near(result.position.x, 0.1 * tick, 1e-6);
            if (result.position.x < 2.5 || result.position.x > 5.5) continue;
            assert_int_equal(result.ground.surface.segment, 1);
            assert_flat_at(result.ground.normal, -0.6, 0.8, 1e-9);
        }
    }
}

TEST(a_step_is_climbed_up_to_its_limit_and_no_higher) {
    FOR_BOTH_BODIES(body) {
        on_ground(body);
        add_block_2d(xy(1, 0), xy(9, 0.3));
        add_block_2d(xy(3, 0), xy(9, 0.61));
        amble2_vec end = walk_for(60, RIGHT).move.position;
        assert_near(end.y, 0.3 + SKIN, 1e-6);
        assert_near(end.x, 3 - 0.3 - SKIN, 1e-3);
    }
}

TEST(slope_and_slab_tiles_fill_their_parts) {
    const amble2_vec slope[] = {{0, 0}, {1, 0}, {1, 0.5}};
    const amble2_rect slab = {{0, 0}, {1, 0.5}};
    FOR_BOTH_BODIES(body) {
        on_ground(body);
        amble_shape_id map = add_tiles(2);
        amble2_material_def sloped = amble2_material_defaults(), low = sloped;
        sloped.polygon = slope;
        sloped.polygon_count = COUNT(slope);
        low.rects = &slab;
        low.rect_count = 1;
        assert_ok(amble2_tiles_define(rig.world, map, 2, &sloped));
        assert_ok(amble2_tiles_define(rig.world, map, 3, &low));
        assert_ok(amble2_tiles_write(rig.world, map, (amble2_tile){1, 0}, (amble2_tile){3, 0},
                                     (uint16_t[]){2, 3, 3}));
        amble2_ground ground = walk_for(30, RIGHT).move.ground;
        assert_flat_at(ground.normal, -1 / sqrt(5), 2 / sqrt(5), 1e-9);
        amble2_move_result end = walk_for(40, RIGHT).move;
        assert_flat_at(end.position, 7, 1 + SKIN, 1e-6);
        amble2_surface under = end.ground.surface;
        assert_true(under.tile.x == 3 && under.tile.y == 0 && under.material == 3 &&
                    under.side == 3);

        assert_ok(amble2_tiles_set(rig.world, map, (amble2_tile){3, 0}, 0));
        assert_flat_at(walk_for(60, NOTHING).move.position, 7, SKIN, 1e-6);
    }
}

TEST(a_one_way_tile_is_jumped_through_stood_on_and_dropped_through) {
    on_ground(AMBLE_BODY_BOX);
    amble_shape_id map = add_tiles(0.5);
    define_tile(map, 2, AMBLE_ROLE_ONE_WAY);
    assert_ok(amble2_tiles_fill(rig.world, map, (amble2_tile){-4, 1}, (amble2_tile){4, 1}, 2));
    walk_for(2, (amble2_input){.jump = true});
    assert_flat_at(walk_for(90, NOTHING).move.position, 0, 1 + SKIN, 1e-6);
    walk_for(1, (amble2_input){.drop = true});
    assert_flat_at(walk_for(90, NOTHING).move.position, 0, SKIN, 1e-6);
}

TEST(water_tiles_float_it) {
    on_ground(AMBLE_BODY_CAPSULE);
    amble_shape_id map = add_tiles(1);
    define_tile(map, 2, AMBLE_ROLE_WATER);
    assert_ok(amble2_tiles_fill(rig.world, map, (amble2_tile){-4, 0}, (amble2_tile){4, 5}, 2));
    amble2_walk_result result = walk_for(900, NOTHING);
    assert_true(result.swimming);
    assert_flat_at(result.move.position, 0, 6 - 0.75 * 1.8, 1e-3);
    double depth;
    assert_ok(amble2_water_depth(rig.world, xy(0.5, 1.5), xy(0, 1), NULL, &depth));
    assert_near(depth, 4.5, 1e-9);
}

TEST(ladder_tiles_lead_to_the_top_of_a_wall) {
    on_ground(AMBLE_BODY_BOX);
    amble_shape_id map = add_tiles(1);
    define_tile(map, 2, AMBLE_ROLE_LADDER);
    assert_ok(amble2_tiles_fill(rig.world, map, (amble2_tile){2, 0}, (amble2_tile){2, 3}, 2));
    assert_ok(amble2_tiles_fill(rig.world, map, (amble2_tile){3, 0}, (amble2_tile){40, 3}, 1));
    assert_true(walk_for(50, RIGHT).climbing);
    assert_near(walk_for(150, RIGHT).move.position.y, 4 + SKIN, 1e-6);
}

TEST(a_moving_tile_map_carries_it) {
    begin_2d();
    amble_shape_id map = add_tiles(1);
    assert_ok(amble2_tiles_fill(rig.world, map, (amble2_tile){-2, -1}, (amble2_tile){2, -1}, 1));
    add_hero(hero_def(AMBLE_BODY_CAPSULE, xy(0, SKIN)));
    amble_collider_id lift = walk_for(1, NOTHING).move.ground.surface.owner.collider;
    for (int tick = 1; tick <= 30; tick++) {
        assert_ok(
            amble2_collider_move(rig.world, lift, (amble2_pose){{0.1 * tick, -0.2 * tick}, 0}));
        assert_flat_at(walk_for(1, NOTHING).move.position, 0.1 * tick, SKIN - 0.2 * tick, 1e-9);
    }
    assert_flat_at(report_2d.move.ground.velocity, 6, -12, 1e-9);
}

TEST(a_crate_takes_its_share_of_a_push) {
    on_ground(AMBLE_BODY_BOX);
    amble2_collider_def crate = block_def(xy(0.3 + SKIN, 0), xy(2, 1));
    crate.mass = 240;
    add_collider_2d(crate);
    amble2_move_result result = move_by(xy(0.1, 0));
    assert_int_equal(result.push_count, 1);
    assert_flat_at(amble2_result_push(&result, 0).displacement, 0.025, 0, 1e-9);
    assert_flat_at(amble2_result_push(&result, 0).impulse, 240 * 0.025 / DT, 0, 1e-6);
}

TEST(a_buried_body_leaves_by_the_nearest_side_of_the_plane) {
    FOR_BOTH_BODIES(body) {
        for (int kind = 0; kind < 3; kind++) {
            begin_2d();
            amble_shape_id shape;
            if (kind == 0) {
                shape = add_tiles(1);
                assert_ok(amble2_tiles_fill(rig.world, shape, (amble2_tile){-20, -20},
                                            (amble2_tile){19, 19}, 1));
            } else {
                const amble2_vec square[] = {{-20, -20}, {20, -20}, {20, 20}, {-20, 20}};
                assert_ok(kind == 1 ? amble2_shape_polygon(rig.world, square, 4, &shape)
                                    : amble2_shape_circle(rig.world, 20, &shape));
                add_shape(shape, xy(0, 0));
            }
            add_hero(hero_def(body, xy(5, -0.9)));
            amble2_move_result result = move_by(xy(0, 0));
            assert_flat_at(result.position, 20.3 + SKIN, -0.9, 1e-6);
            assert_false(result.overlap);
        }
    }
}

TEST(up_may_point_anywhere_in_the_plane) {
    FOR_BOTH_BODIES(body) {
        begin_2d();
        amble_shape_id line;
        assert_ok(amble2_shape_line(rig.world, xy(3, 4), 0, &line));
        add_shape(line, xy(0, 0));
        add_hero(hero_def(body, xy(3, 4)));
        assert_ok(amble2_character_set_up(rig.world, rig.hero, xy(3, 4)));
        amble2_move_result result = walk_for(90, NOTHING).move;
        assert_near(0.6 * result.position.x + 0.8 * result.position.y, SKIN, 1e-6);
        assert_flat_at(result.ground.normal, 0.6, 0.8, 1e-12);
    }
}

TEST(a_restored_state_replays_the_same_bits) {
    on_ground(AMBLE_BODY_CAPSULE);
    add_chain((amble2_vec[]){{1, 0}, {4, 1}, {6, 0}}, 3);
    const amble2_input hop = {.wish = {0.7, 0}, .jump = true};
    walk_for(20, hop);
    amble2_state state;
    assert_ok(amble2_character_get_state(rig.world, rig.hero, &state));
    amble2_vec first = walk_for(70, hop).move.position;
    assert_ok(amble2_character_set_state(rig.world, rig.hero, &state));
    assert_flat_at(walk_for(70, hop).move.position, first.x, first.y, 0);
}

TEST(solid_characters_in_a_crowd_share_the_gap) {
    on_ground(AMBLE_BODY_BOX);
    amble2_command commands[2] = {{.input.wish = {1, 0}},
                                  {.move_only = true, .displacement = {-0.1, -0.1}}};
    for (int i = 0; i < 2; i++) {
        amble2_character_def def = hero_def(AMBLE_BODY_BOX, xy(i ? 2 : -2, SKIN));
        def.settings.solid = true;
        assert_ok(amble2_character_create(rig.world, &def, &commands[i].character));
    }
    amble2_walk_result results[2];
    for (int tick = 0; tick < 40; tick++) {
        assert_ok(amble_world_advance(rig.world, DT));
        assert_ok(amble2_crowd_step(rig.world, commands, 2, DT, NULL, results));
    }
    assert_flat_at(results[0].move.position, -0.3 - SKIN, SKIN, SKIN);
    assert_flat_at(results[1].move.position, 0.3 + SKIN, SKIN, SKIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slide_keeps_its_part_along_the_wall_and_reports_it),
        cmocka_unit_test(a_jump_in_pixels_with_y_down_is_the_jump_in_metres),
        cmocka_unit_test(a_chain_is_followed_at_full_pace_and_names_its_segments),
        cmocka_unit_test(a_step_is_climbed_up_to_its_limit_and_no_higher),
        cmocka_unit_test(slope_and_slab_tiles_fill_their_parts),
        cmocka_unit_test(a_one_way_tile_is_jumped_through_stood_on_and_dropped_through),
        cmocka_unit_test(water_tiles_float_it),
        cmocka_unit_test(ladder_tiles_lead_to_the_top_of_a_wall),
        cmocka_unit_test(a_moving_tile_map_carries_it),
        cmocka_unit_test(a_crate_takes_its_share_of_a_push),
        cmocka_unit_test(a_buried_body_leaves_by_the_nearest_side_of_the_plane),
        cmocka_unit_test(up_may_point_anywhere_in_the_plane),
        cmocka_unit_test(a_restored_state_replays_the_same_bits),
        cmocka_unit_test(solid_characters_in_a_crowd_share_the_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

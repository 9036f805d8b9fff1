/* 2D shapes, colliders, queries and drawing, and what they refuse. */
#include "support/ledger.h"
#include "support/rig_2d.h"

static amble2_hit ray(amble2_vec from, amble2_vec by) {
    amble2_hit hit;
    assert_ok(amble2_raycast(rig.world, from, by, NULL, &hit));
    return hit;
}

TEST(a_ray_meets_each_shape_at_its_outline) {
    begin_2d();
    amble_shape_id shapes[6];
    assert_ok(amble2_shape_box(rig.world, xy(1, 2), &shapes[0]));
    assert_ok(amble2_shape_circle(rig.world, 1, &shapes[1]));
    assert_ok(amble2_shape_capsule(rig.world, 1, 4, &shapes[2]));
    assert_ok(amble2_shape_ellipse(rig.world, xy(1, 3), &shapes[3]));
    assert_ok(amble2_shape_polygon(rig.world, (amble2_vec[]){{-1, 0}, {1, 0}, {0, 0.5}, {0, 2}}, 4,
                                   &shapes[4]));
    amble2_chain_def loop = amble2_chain_defaults();
    loop.points = (amble2_vec[]){{0, 1}, {-1, 0}, {1, 0}};
    loop.count = 3;
    loop.loop = true;
    loop.materials = (uint16_t[]){7, 8, 9};
    assert_ok(amble2_shape_chain(rig.world, &loop, &shapes[5]));

    const double heights[] = {2, 0.8, 1.8, 2.4, 0.8, 0.4};
    amble2_hit hit;
    for (int i = 0; i < 6; i++) {
        add_shape(shapes[i], xy(10 * i, 0));
        hit = ray(xy(10 * i + 0.6, 5), xy(0, -9));
        assert_near(hit.distance, 5 - heights[i], 1e-6);
        assert_flat_at(hit.point, 10 * i + 0.6, heights[i], 1e-6);
    }
    assert_true(hit.surface.segment == 2 && hit.surface.material == 9);
    assert_flat_at(hit.normal, sqrt(0.5), sqrt(0.5), 1e-9);
}

TEST(a_tile_map_may_be_turned_scaled_and_part_of_a_compound) {
    begin_2d();
    amble2_tiles_def tiles = amble2_tiles_defaults();
    amble2_child children[2] = {{.pose = {{0, 9}, 0}}, {.pose = {{-5, 0}, 0}}};
    assert_ok(amble2_shape_circle(rig.world, 1, &children[0].shape));
    assert_ok(amble2_shape_tiles(rig.world, &tiles, &children[1].shape));
    assert_ok(amble2_tiles_set(rig.world, children[1].shape, (amble2_tile){2, 0}, 4));
    amble_shape_id compound;
    assert_ok(amble2_shape_compound(rig.world, children, 2, &compound));
    add_shape(compound, xy(0, 0));
    amble2_hit hit = ray(xy(0, 0.5), xy(-9, 0));
    assert_near(hit.distance, 2, 1e-9);
    assert_true(hit.surface.child == 1 && hit.surface.tile.x == 2 && hit.surface.side == 1);

    amble_collider_id map = add_shape(children[1].shape, xy(0, 0));
    assert_ok(amble2_collider_teleport(rig.world, map, (amble2_pose){{20, 0}, AMBLE_PI / 2}));
    amble2_collider_def def;
    assert_ok(amble2_collider_get(rig.world, map, &def));
    assert_near(def.pose.angle, AMBLE_PI / 2, 1e-12);
    def.scale = xy(0.25, 0.25);
    assert_ok(amble2_collider_set(rig.world, map, &def));
    assert_near(ray(xy(19.9, 0), xy(0, 9)).distance, 0.5, 1e-9);
    def.shape = children[0].shape;
    assert_fails(amble2_collider_set(rig.world, map, &def), AMBLE_ERROR_INVALID, "shape");
}

TEST(casts_and_overlaps_use_the_area_as_it_is_turned) {
    begin_2d();
    add_block_2d(xy(5, -9), xy(6, 9));
    add_block_2d(xy(8, -9), xy(9, 9));
    const amble2_area areas[] = {amble2_area_point(xy(0, 0)), amble2_area_circle(xy(0, 0), 1),
                                 amble2_area_capsule((amble2_pose){{0, 0}, AMBLE_PI / 2}, 0.5, 4),
                                 amble2_area_box((amble2_pose){{0, 0}, AMBLE_PI / 4}, xy(1, 1))};
    const double reaches[] = {0, 1, 2, sqrt(2)};
    for (size_t i = 0; i < COUNT(areas); i++) {
        amble2_area area = areas[i];
        amble2_hit hit;
        assert_ok(amble2_cast(rig.world, &area, xy(20, 0), NULL, &hit));
        assert_near(hit.distance, 5 - reaches[i], 1e-6);
        amble2_hits hits = {&hit, 1, 0};
        assert_ok(amble2_cast_all(rig.world, &area, xy(20, 0), NULL, &hits));
        assert_int_equal(hits.count, 2);
        assert_near(hit.distance, 5 - reaches[i], 1e-6);

        bool overlaps;
        assert_ok(amble2_overlaps(rig.world, &area, NULL, &overlaps));
        assert_false(overlaps);
        area.pose.position.x = 5.25 - reaches[i];
        assert_ok(amble2_overlaps(rig.world, &area, NULL, &overlaps));
        assert_true(overlaps);
        assert_ok(amble2_penetrations(rig.world, &area, NULL, &hits));
        assert_near(hit.distance, 0.25, 1e-6);
        assert_flat_at(hit.normal, -1, 0, 1e-6);
    }
}

TEST(the_closest_point_the_floor_and_what_is_in_a_rectangle) {
    begin_2d();
    add_block_2d(xy(-50, -100), xy(50, 0));
    add_hero(hero_def(AMBLE_BODY_BOX, xy(0, 3)));
    amble2_hit hit;
    assert_ok(amble2_closest_point(rig.world, xy(0, -40), 99, NULL, &hit));
    assert_near(hit.distance, -40, 1e-9);
    assert_flat_at(hit.point, 0, 0, 1e-9);
    assert_ok(amble2_character_floor(rig.world, rig.hero, 9, &hit));
    assert_near(hit.distance, 3 - SKIN, 1e-6);
    amble2_hits hits = {0};
    assert_ok(amble2_colliders_in_rect(rig.world, (amble2_rect){{49, -1}, {5, 5}}, NULL, &hits));
    assert_int_equal(hits.count, 1);
    assert_ok(amble2_colliders_in_rect(rig.world, (amble2_rect){{51, -1}, {5, 5}}, NULL, &hits));
    assert_int_equal(hits.count, 0);
    amble2_area area;
    assert_ok(amble2_character_area(rig.world, rig.hero, &area));
    assert_flat_at(area.pose.position, 0, 3.9, 1e-12);
    assert_flat_at(area.half, 0.3, 0.9, 1e-12);
}

static void add_to_bounds(void *context, amble2_vec from, amble2_vec to, uint32_t colour) {
    (void)colour;
    Aabb *bounds = context;
    *bounds = aabb_with(aabb_with(*bounds, vec3(from.x, from.y, 0)), vec3(to.x, to.y, 0));
}

TEST(drawing_outlines_boxes_and_tiles) {
    for (int tiled = 0; tiled < 2; tiled++) {
        begin_2d();
        if (tiled)
            assert_ok(amble2_tiles_fill(rig.world, add_tiles(1), (amble2_tile){1, 2},
                                        (amble2_tile){2, 4}, 1));
        else
            add_block_2d(xy(1, 2), xy(3, 5));
        Aabb bounds = aabb_empty();
        amble2_draw draw = amble2_draw_defaults();
        draw.line = add_to_bounds;
        draw.context = &bounds;
        assert_ok(amble2_draw_world(rig.world, (amble2_rect){{0, 0}, {6, 6}}, &draw));
        assert_at(bounds.min, vec3(1, 2, 0), 1e-9);
        assert_at(bounds.max, vec3(3, 5, 0), 1e-9);
    }
}

TEST(bad_input_is_named_in_the_terms_of_the_plane) {
    amble_world *deep;
    assert_ok(amble_world_create(NULL, &deep));
    amble_shape_id shape;
    assert_fails(amble2_shape_circle(deep, 1, &shape), AMBLE_ERROR_INVALID, "amble2_world_create");
    assert_fails(amble2_shape_circle(NULL, 1, &shape), AMBLE_ERROR_INVALID, "world");
    amble_world_destroy(deep);

    begin_2d();
    amble2_collider_def collider = block_def(xy(0, 0), xy(1, 1));
    collider.pose.angle = NAN;
    assert_fails(amble2_collider_create(rig.world, &collider, NULL), AMBLE_ERROR_INVALID, "angle");
    assert_fails(amble2_tiles_set(rig.world, collider.shape, (amble2_tile){0, 0}, 1),
                 AMBLE_ERROR_INVALID, "amble2_shape_tiles");
    assert_fails(amble2_shape_box(rig.world, xy(NAN, 1), &shape), AMBLE_ERROR_INVALID, "half");
    assert_fails(amble2_shape_polygon(rig.world, &(amble2_vec){INFINITY, 0}, 1, &shape),
                 AMBLE_ERROR_INVALID, "points");
    assert_fails(amble2_shape_polygon(rig.world, NULL, SIZE_MAX, &shape), AMBLE_ERROR_LIMIT,
                 "count");
    amble2_material_def material = amble2_material_defaults();
    material.rects = &(amble2_rect){{0, 0}, {16, 8}};
    material.rect_count = 1;
    assert_fails(amble2_tiles_define(rig.world, add_tiles(16), 1, &material), AMBLE_ERROR_INVALID,
                 "rects");
    amble2_character_def hero = amble2_character_defaults();
    hero.up = xy(0, 0);
    assert_fails(amble2_character_create(rig.world, &hero, &rig.hero), AMBLE_ERROR_INVALID, "up");
    assert_fails(amble2_move(rig.world, rig.hero, xy(0, 0), DT, NULL), AMBLE_ERROR_STALE_ID,
                 "character");
}

/* Makes each call that borrows memory, until one fails. */
static amble_status use_all_that_allocates(amble_world *world) {
    static const amble2_vec points[] = {{0, 0}, {1, 0}, {0, 1}};
    amble2_child children[2] = {0};
    amble2_chain_def chain = amble2_chain_defaults();
    chain.points = points;
    chain.count = COUNT(points);
    amble2_collider_def collider = amble2_collider_defaults();
    amble2_character_def hero = amble2_character_defaults();
    amble2_command command = {0};
    amble2_walk_result result;
    amble2_hit hit;
    amble2_area area = amble2_area_circle(xy(0, 0), 1);
    amble_status status = amble2_shape_polygon(world, points, COUNT(points), &children[0].shape);
    if (!status) status = amble2_shape_chain(world, &chain, &children[1].shape);
    if (!status) status = amble2_shape_compound(world, children, 2, &collider.shape);
    if (!status) status = amble2_collider_create(world, &collider, NULL);
    if (!status) status = amble2_character_create(world, &hero, &command.character);
    if (!status) status = amble2_crowd_step(world, &command, 1, DT, NULL, &result);
    if (!status) status = amble2_penetrations(world, &area, NULL, &(amble2_hits){&hit, 1, 0});
    return status;
}

TEST(each_failed_allocation_is_an_error_and_leaks_nothing) {
    for (size_t refused = 1;; refused++) {
        Ledger ledger = {.refuse = refused};
        amble_world_def def = amble_world_defaults();
        def.allocator = ledger_allocator(&ledger);
        amble_world *world = NULL;
        amble_status status = amble2_world_create(&def, &world);
        if (!status) status = use_all_that_allocates(world);
        amble_world_destroy(world);
        assert_int_equal(ledger.blocks, 0);
        if (ledger.requests < refused) {
            assert_ok(status);
            return;
        }
        if (status) assert_int_equal(status->code, AMBLE_ERROR_NO_MEMORY);
    }
}

TEST(a_crowd_allocates_only_on_its_first_ticks) {
    Ledger ledger = {0};
    amble_world_def def = amble_world_defaults();
    def.allocator = ledger_allocator(&ledger);
    amble_world *world;
    assert_ok(amble2_world_create(&def, &world));
    amble2_character_def hero = amble2_character_defaults();
    amble2_command commands[8] = {0};
    amble2_walk_result results[8];
    for (size_t i = 0; i < COUNT(commands); i++)
        assert_ok(amble2_character_create(world, &hero, &commands[i].character));
    assert_ok(amble2_crowd_step(world, commands, COUNT(commands), DT, NULL, results));
    size_t requests = ledger.requests;
    for (int tick = 0; tick < 10; tick++)
        assert_ok(amble2_crowd_step(world, commands, COUNT(commands), DT, NULL, results));
    assert_int_equal(ledger.requests, requests);
    amble_world_destroy(world);
}

/* The ball is 0.6 off the plane, so the body's foot meets it 0.8 of the way from its centre. */
TEST(a_3d_shape_blocks_and_pushes_out_within_the_plane) {
    FOR_EACH (start, -3, -0.6, -0.1) {
        begin_2d();
        add_block_2d(xy(-9, -1), xy(9, 0));
        amble_collider_def ball = amble_collider_defaults();
        assert_ok(amble_shape_sphere(rig.world, 1 - REACH, &ball.shape));
        ball.pose.position = vec3(0, 0.9, 0.6);
        assert_ok(amble_collider_create(rig.world, &ball, NULL));
        add_hero(hero_def(AMBLE_BODY_CAPSULE, xy(start, SKIN)));
        amble2_walk_result end = walk_for(60, (amble2_input){.wish = {1, 0}});
        assert_flat_at(end.move.position, -0.8, SKIN, 1e-6);
        assert_false(end.move.overlap);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_meets_each_shape_at_its_outline),
        cmocka_unit_test(a_tile_map_may_be_turned_scaled_and_part_of_a_compound),
        cmocka_unit_test(casts_and_overlaps_use_the_area_as_it_is_turned),
        cmocka_unit_test(the_closest_point_the_floor_and_what_is_in_a_rectangle),
        cmocka_unit_test(drawing_outlines_boxes_and_tiles),
        cmocka_unit_test(bad_input_is_named_in_the_terms_of_the_plane),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(a_crowd_allocates_only_on_its_first_ticks),
        cmocka_unit_test(a_3d_shape_blocks_and_pushes_out_within_the_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

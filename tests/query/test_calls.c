/* Filters, lists, characters and bad input. */
#include "support/ledger.h"
#include "support/placing.h"

static const Vec3 east = {20, 0, 0};

/* A unit cube whose west face is at `west`. */
static amble_collider_id cube_at(amble_world *world, double west, amble_role role) {
    return scenery_block(world, vec3(west, -0.5, -0.5), vec3(west + 1, 0.5, 0.5), role);
}

static amble_character_id character_at(amble_world *world, Vec3 feet, amble_body_shape shape) {
    amble_character_def def = amble_character_defaults();
    def.position = feet;
    def.settings.solid = true;
    def.settings.shape = shape;
    amble_character_id character;
    assert_ok(amble_character_create(world, &def, &character));
    return character;
}

static double distance_east(const amble_world *world, const amble_filter *filter) {
    amble_hit hit;
    assert_ok(amble_raycast(world, v_all(0), east, filter, &hit));
    return hit.hit ? hit.distance : -1;
}

static bool refuse_characters(void *context, const amble_owner *owner) {
    (void)context;
    return owner->character.index == 0;
}

TEST(the_filter_decides_what_is_met) {
    amble_world *world = scenery_world();
    amble_character_id character = character_at(world, vec3(2, -0.9, 0), AMBLE_BODY_CAPSULE);
    cube_at(world, 3, AMBLE_ROLE_WATER);
    amble_collider_id shelf = cube_at(world, 5, AMBLE_ROLE_ONE_WAY);
    cube_at(world, 7, AMBLE_ROLE_SOLID);
    amble_filter filter = amble_filter_defaults();
    assert_near(distance_east(world, &filter), 5, 0);
    filter.ignore = &shelf;
    filter.ignore_count = 1;
    assert_near(distance_east(world, &filter), 7, 0);
    filter.sensors = true;
    assert_near(distance_east(world, &filter), 3, 0);
    filter.characters = true;
    assert_near(distance_east(world, &filter), 1.7, 1e-14);
    filter.accept = refuse_characters;
    assert_near(distance_east(world, &filter), 3, 0);
    filter.accept = NULL;
    filter.mask = 2;
    assert_near(distance_east(world, &filter), -1, 0);
    filter.mask = 1;
    filter.ignore_character = character;
    assert_near(distance_east(world, &filter), 3, 0);
    amble_world_destroy(world);
}

TEST(lists_come_in_order_and_count_what_did_not_fit) {
    amble_world *world = scenery_world();
    amble_collider_id far = cube_at(world, 9, AMBLE_ROLE_SOLID);
    amble_collider_id around = cube_at(world, -0.8, AMBLE_ROLE_SOLID);
    amble_collider_id near = cube_at(world, 0.4, AMBLE_ROLE_SOLID);
    amble_hit items[2];
    amble_hits hits = {items, 2, 0};
    amble_volume ball = amble_volume_sphere(v_all(0), 0.25);
    assert_ok(amble_cast_all(world, &ball, east, NULL, &hits));
    assert_int_equal(hits.count, 3);
    assert_true(items[0].started_inside && items[0].distance == 0);
    assert_at(items[0].normal, vec3(-1, 0, 0), 0);
    assert_true(AMBLE_SAME_ID(items[1].surface.owner.collider, near));
    assert_near(items[1].distance, 0.15, 1e-12);

    ball.radius = 0.5;
    assert_ok(amble_penetrations(world, &ball, NULL, &hits));
    assert_int_equal(hits.count, 2);
    assert_true(AMBLE_SAME_ID(items[0].surface.owner.collider, around));
    assert_near(items[0].distance, 0.7, 1e-12);
    assert_near(items[1].distance, 0.1, 1e-12);

    assert_ok(amble_colliders_in_box(world, (Aabb){{1, 0, 0}, {INFINITY, 0, 0}}, NULL, &hits));
    assert_int_equal(hits.count, 2);
    assert_true(AMBLE_SAME_ID(items[0].surface.owner.collider, far));
    assert_ok(amble_colliders_in_box(world, (Aabb){{2, -9, -9}, {8, 9, 9}}, NULL, &hits));
    assert_int_equal(hits.count, 0);
    amble_world_destroy(world);
}

TEST(one_way_colliders_are_open_to_overlap_and_are_a_floor_from_above) {
    amble_world *world = scenery_world();
    scenery_block(world, vec3(-5, -1, -5), vec3(5, 0, 5), AMBLE_ROLE_SOLID);
    scenery_block(world, vec3(-5, 2, -5), vec3(5, 2.2, 5), AMBLE_ROLE_ONE_WAY);
    amble_character_id within = character_at(world, vec3(0, 1, 0), AMBLE_BODY_CAPSULE);
    amble_character_id above = character_at(world, vec3(2, 3, 0), AMBLE_BODY_BOX);
    amble_volume volume;
    bool overlaps;
    assert_ok(amble_character_volume(world, within, &volume));
    assert_ok(amble_overlaps(world, &volume, NULL, &overlaps));
    assert_false(overlaps);
    amble_hit hit;
    assert_ok(amble_character_floor(world, within, 10, &hit));
    assert_near(hit.distance, 0.99, 1e-9);
    assert_ok(amble_character_floor(world, above, 10, &hit));
    assert_near(hit.distance, 0.79, 1e-9);
    assert_ok(amble_character_floor(world, above, 0.7, &hit));
    assert_false(hit.hit);
    amble_world_destroy(world);
}

TEST(the_floor_at_an_edge_has_the_normal_of_the_top) {
    amble_world *world = scenery_world();
    cube_at(world, -1, AMBLE_ROLE_SOLID);
    amble_hit hit;
    assert_ok(amble_character_floor(world, character_at(world, vec3(0.2, 5, 0), AMBLE_BODY_CAPSULE),
                                    1e6, &hit));
    assert_near(hit.distance, 5.3 - 0.5 - sqrt(0.31 * 0.31 - 0.04), 1e-8);
    assert_at(hit.normal, vec3(0, 1, 0), 0);
    amble_world_destroy(world);
}

TEST(a_characters_volume_follows_its_up_and_side) {
    amble_world *world = scenery_world();
    amble_character_id character = character_at(world, v_all(0), AMBLE_BODY_BOX);
    assert_ok(amble_character_set_up(world, character, vec3(0, 0, -1)));
    assert_ok(amble_character_set_side(world, character, vec3(3, 4, 0)));
    amble_volume volume;
    assert_ok(amble_character_volume(world, character, &volume));
    assert_at(volume.pose.position, vec3(0, 0.9, 0), 1e-14);
    assert_at(volume.half, vec3(0.3, 0.9, 0.3), 1e-14);
    assert_at(amble_rotate(volume.pose.rotation, vec3(0, 1, 0)), vec3(0, 0, -1), 1e-14);
    assert_at(amble_rotate(volume.pose.rotation, vec3(1, 0, 0)), vec3(0.6, 0.8, 0), 1e-14);
    amble_world_destroy(world);
}

TEST(bad_input_is_named) {
    amble_world *world = scenery_world();
    amble_hit hit;
    amble_volume flat = amble_volume_box(amble_pose_at(v_all(0)), vec3(1, 0, 1));
    amble_volume thin = amble_volume_sphere(v_all(0), 0);
    amble_volume bent = amble_volume_capsule(v_all(0), v_all(NAN), 1, 3);
    assert_fails(amble_raycast(world, v_all(NAN), east, NULL, &hit), AMBLE_ERROR_INVALID, "origin");
    assert_fails(amble_raycast(world, east, v_all(INFINITY), NULL, &hit), AMBLE_ERROR_INVALID,
                 "displacement");
    assert_fails(amble_raycast(NULL, east, east, NULL, &hit), AMBLE_ERROR_INVALID, "world");
    assert_fails(amble_cast(world, &flat, east, NULL, &hit), AMBLE_ERROR_INVALID, "half");
    assert_fails(amble_cast(world, &thin, east, NULL, &hit), AMBLE_ERROR_INVALID, "radius");
    assert_fails(amble_cast(world, &bent, east, NULL, &hit), AMBLE_ERROR_INVALID, "rotation");
    assert_fails(amble_cast_all(world, &flat, east, NULL, &(amble_hits){NULL, 1, 0}),
                 AMBLE_ERROR_INVALID, "hits");
    assert_fails(amble_closest_point(world, east, -1, NULL, &hit), AMBLE_ERROR_INVALID, "range");
    assert_fails(amble_colliders_in_box(world, (Aabb){east, v_all(0)}, NULL, &(amble_hits){0}),
                 AMBLE_ERROR_INVALID, "box");
    assert_fails(amble_character_floor(world, (amble_character_id){0}, 1, &hit),
                 AMBLE_ERROR_STALE_ID, "character");
    amble_world_destroy(world);
}

TEST(a_failed_allocation_is_an_error_and_leaks_nothing) {
    Ledger ledger = {0};
    amble_world_def def = amble_world_defaults();
    def.allocator = ledger_allocator(&ledger);
    amble_world *world;
    assert_ok(amble_world_create(&def, &world));
    for (int i = 0; i < 200; i++) cube_at(world, i * 0.05, AMBLE_ROLE_SOLID);
    character_at(world, vec3(2, -1, 0), AMBLE_BODY_CAPSULE);
    amble_filter filter = amble_filter_defaults();
    filter.characters = true;
    amble_volume ball = amble_volume_sphere(vec3(-2, 0, 0), 0.5);
    size_t blocks = ledger.blocks;
    amble_hits hits = {0};
    for (size_t refused = 1; hits.count == 0; refused++) {
        ledger.refuse = ledger.requests + refused;
        amble_status status = amble_cast_all(world, &ball, east, &filter, &hits);
        assert_int_equal(status ? status->code : 0,
                         ledger.requests >= ledger.refuse ? AMBLE_ERROR_NO_MEMORY : 0);
        assert_int_equal(ledger.blocks, blocks);
    }
    assert_int_equal(hits.count, 201);
    amble_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_filter_decides_what_is_met),
        cmocka_unit_test(lists_come_in_order_and_count_what_did_not_fit),
        cmocka_unit_test(one_way_colliders_are_open_to_overlap_and_are_a_floor_from_above),
        cmocka_unit_test(the_floor_at_an_edge_has_the_normal_of_the_top),
        cmocka_unit_test(a_characters_volume_follows_its_up_and_side),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(a_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

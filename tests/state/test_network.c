/* Snapshots of large worlds, packed states, and the tick. */
#include "state/saved.h"
#include "support/placing.h"

static Vec3 position_of(const amble_world *world, amble_collider_id collider) {
    amble_collider_def def;
    assert_ok(amble_collider_get(world, collider, &def));
    return def.pose.position;
}

static amble_collider_id add_crate(amble_world *world, double x) {
    return scenery_block(world, vec3(x - 1, 499, -1), vec3(x + 1, 501, 1), AMBLE_ROLE_SOLID);
}

TEST(colliders_that_never_moved_are_not_saved_and_may_go) {
    amble_world *world = played_for(5);
    Saved small, large;
    save_world(world, &small);
    amble_collider_id crates[50];
    for (size_t i = 0; i < COUNT(crates); i++) crates[i] = add_crate(world, 3.0 * (double)i);
    save_world(world, &large);
    assert_int_equal(large.size, small.size);
    uint64_t hash = hash_of(world);
    for (size_t i = 0; i < COUNT(crates); i++) assert_ok(amble_collider_destroy(world, crates[i]));
    assert_ok(park_step(world, NULL));
    assert_ok(amble_world_restore(world, large.data, large.size));
    assert_int_equal(hash_of(world), hash);
    amble_world_destroy(world);
}

TEST(a_collider_that_first_moved_after_a_snapshot_goes_back) {
    amble_world *world = scenery_world();
    amble_collider_id crates[3] = {add_crate(world, 0), add_crate(world, 10), add_crate(world, 20)};
    Saved saved;
    save_world(world, &saved);
    uint64_t hash = hash_of(world);
    assert_ok(amble_collider_move(world, crates[0], amble_pose_at(v_all(1))));
    assert_ok(amble_world_advance(world, DT));
    assert_ok(amble_collider_teleport(world, crates[1], amble_pose_at(v_all(2))));
    assert_ok(amble_collider_move(world, crates[2], amble_pose_at(v_all(3))));
    assert_ok(amble_world_restore(world, saved.data, saved.size));
    assert_int_equal(hash_of(world), hash);
    assert_ok(amble_world_advance(world, DT));
    for (int i = 0; i < 3; i++) {
        assert_at(position_of(world, crates[i]), vec3(10 * i, 500, 0), 0);
        assert_near(scenery_ray(world, vec3(10 * i, 510, 0), vec3(0, -20, 0)).distance, 9, 1e-12);
    }
    amble_world_destroy(world);
}

TEST(a_rollback_across_a_shift_of_the_origin_replays_the_same_bits) {
    amble_world *world = played_for(10), *joiner = park_create(NULL, true);
    assert_ok(amble_world_shift_origin(world, vec3(0.1, 0.01, -0.3)));
    Saved saved;
    save_world(world, &saved);
    uint64_t hashes[3];
    for (int run = 0; run < 3; run++) {
        amble_world *played = run < 2 ? world : joiner;
        if (run) assert_ok(amble_world_restore(played, saved.data, saved.size));
        assert_at(amble_world_origin(played), vec3(0.1, 0.01, -0.3), 0);
        for (int tick = 0; tick < 10; tick++) assert_ok(park_step(played, NULL));
        assert_ok(amble_world_shift_origin(played, vec3(777.7, -33.3, 1e5 / 3)));
        hashes[run] = hash_of(played);
        assert_int_equal(hashes[run], hashes[0]);
    }
    amble_world_destroy(world);
    amble_world_destroy(joiner);
}

TEST(a_failed_restore_tells_which_key_is_missing) {
    amble_world *world = played_for(5);
    Saved saved;
    save_world(world, &saved);
    assert_ok(amble_character_destroy(world, amble_character_find(world, PLAYERS)));
    assert_fails(amble_world_restore(world, saved.data, saved.size), AMBLE_ERROR_CORRUPT,
                 "character");
    assert_true(amble_world_missing_key(world).key == PLAYERS &&
                amble_world_missing_key(world).character);
    assert_ok(amble_collider_destroy(world, amble_collider_find(world, LIFT)));
    assert_fails(amble_world_restore(world, saved.data, saved.size), AMBLE_ERROR_CORRUPT,
                 "collider");
    assert_true(amble_world_missing_key(world).key == LIFT &&
                !amble_world_missing_key(world).character);
    assert_fails(amble_world_restore(world, saved.data, 8), AMBLE_ERROR_CORRUPT, "cut off");
    assert_int_equal(amble_world_missing_key(world).key, 0);
    amble_world_destroy(world);
}

static amble_state state_of(const amble_world *world, uint64_t key) {
    amble_state state;
    assert_ok(amble_character_get_state(world, amble_character_find(world, key), &state));
    return state;
}

static size_t size_of_round_trip(const amble_state *state, const amble_state *base) {
    unsigned char data[AMBLE_MAX_PACKED_STATE];
    size_t size;
    amble_state unpacked;
    assert_ok(amble_state_pack(state, base, data, sizeof data, &size));
    assert_ok(amble_state_unpack(data, size, base, &unpacked));
    assert_memory_equal(&unpacked, state, sizeof unpacked);
    return size;
}

TEST(every_state_of_play_packs_without_loss_against_any_other) {
    amble_world *world = played_for(0);
    amble_state before = state_of(world, 1);
    for (uint64_t i = 0; i < 100 * (uint64_t)PLAYERS; i++) {
        if (i % PLAYERS == 0) assert_ok(park_step(world, NULL));
        amble_state state = state_of(world, 1 + i % PLAYERS);
        size_of_round_trip(&state, &before);
        size_of_round_trip(&state, NULL);
        assert_int_equal(size_of_round_trip(&state, &state), 5);
        before = state;
    }
    amble_world_destroy(world);
}

static size_t packed_size_of_walking(double bumps) {
    enum { SIDE = 40, TICKS = 300 };
    float heights[SIDE * SIDE];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT(heights); i++) heights[i] = (float)random_point(&seed, bumps).x;
    amble_world *world = scenery_world();
    amble_heightfield_def ground = amble_heightfield_defaults();
    ground.heights = heights, ground.columns = ground.rows = SIDE;
    amble_shape_id shape;
    assert_ok(amble_shape_heightfield(world, &ground, &shape));
    scenery_place(world, shape, amble_pose_at(v_all(0)));
    amble_character_def def = amble_character_defaults();
    def.position = vec3(20, 0.3, 10);
    amble_character_id id;
    assert_ok(amble_character_create(world, &def, &id));
    size_t total = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        amble_state before = state_of(world, 1);
        amble_input input = {.wish = {amble_cos(tick / 50.0), 0, amble_sin(tick / 50.0)}};
        assert_ok(amble_world_advance(world, DT));
        assert_ok(amble_walk(world, id, &input, DT, NULL));
        amble_state state = state_of(world, 1);
        total += size_of_round_trip(&state, &before);
    }
    amble_world_destroy(world);
    return total / TICKS;
}

TEST(a_tick_of_walking_packs_small) {
    assert_in_range(packed_size_of_walking(0), 1, 64);
    assert_in_range(packed_size_of_walking(0.2), 1, 80);
}

TEST(unpacking_refuses_damage_and_the_wrong_base) {
    amble_world *world = played_for(20);
    amble_state base = state_of(world, 1), other = state_of(world, 2), unpacked = {0};
    assert_ok(park_step(world, NULL));
    amble_state state = state_of(world, 1);
    unsigned char data[AMBLE_MAX_PACKED_STATE];
    size_t size;
    assert_fails(amble_state_pack(&state, &base, data, 6, &size), AMBLE_ERROR_INVALID, "too small");
    assert_ok(amble_state_pack(&state, &base, data, size, &size));
    assert_fails(amble_state_unpack(data, size, &other, &unpacked), AMBLE_ERROR_CORRUPT,
                 "another base");
    for (size_t bit = 0; bit < 8 * size; bit++) {
        assert_non_null(amble_state_unpack(data, bit / 8, &base, &unpacked));
        data[bit / 8] ^= 1 << bit % 8;
        assert_non_null(amble_state_unpack(data, size, &base, &unpacked));
        data[bit / 8] ^= 1 << bit % 8;
    }
    assert_memory_equal(&unpacked, &(amble_state){0}, sizeof unpacked);
    state.position.x = NAN;
    assert_fails(amble_state_pack(&state, &base, NULL, 0, &size), AMBLE_ERROR_INVALID, "position");
    amble_world_destroy(world);
}

TEST(a_rotation_that_went_through_floats_is_normalised) {
    amble_world *world = played_for(0);
    amble_state state = state_of(world, 2);
    state.flags = AMBLE_STATE_GROUNDED;
    state.support_normal = state.ground_normal = vec3(0, 1, 0);
    state.ground_pose.rotation = (amble_quat){0, 0.6F, 0, 0.8F};
    assert_ok(amble_character_set_state(world, amble_character_find(world, 2), &state));
    amble_quat kept = state_of(world, 2).ground_pose.rotation;
    assert_near(kept.y * kept.y + kept.w * kept.w, 1, 1e-15);
    assert_near(kept.y, 0.6, 1e-7);
    amble_world_destroy(world);
}

TEST(setting_the_tick_neither_drops_nor_repeats_a_ride) {
    const uint64_t ticks[] = {1000000, 999999, 5, 0, 0, 1};
    amble_world *world = scenery_world();
    amble_collider_id deck = add_crate(world, 0);
    amble_character_def def = amble_character_defaults();
    def.position = vec3(0, 501.01, 0);
    amble_character_id id;
    amble_move_result result;
    assert_ok(amble_character_create(world, &def, &id));
    assert_ok(amble_move(world, id, v_all(0), DT, &result));
    for (size_t i = 0; i < COUNT(ticks); i++) {
        double x = 0.1 * (double)(i + 1);
        assert_ok(amble_collider_move(world, deck, amble_pose_at(vec3(x, 500, 0))));
        assert_ok(amble_world_advance(world, DT));
        assert_ok(amble_move(world, id, v_all(0), DT, &result));
        assert_ok(amble_world_set_tick(world, ticks[i]));
        assert_int_equal(amble_world_tick(world), ticks[i]);
        assert_ok(amble_move(world, id, v_all(0), DT, &result));
        assert_near(result.position.x, x, 1e-9);
    }
    amble_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colliders_that_never_moved_are_not_saved_and_may_go),
        cmocka_unit_test(a_collider_that_first_moved_after_a_snapshot_goes_back),
        cmocka_unit_test(a_rollback_across_a_shift_of_the_origin_replays_the_same_bits),
        cmocka_unit_test(a_failed_restore_tells_which_key_is_missing),
        cmocka_unit_test(every_state_of_play_packs_without_loss_against_any_other),
        cmocka_unit_test(a_tick_of_walking_packs_small),
        cmocka_unit_test(unpacking_refuses_damage_and_the_wrong_base),
        cmocka_unit_test(a_rotation_that_went_through_floats_is_normalised),
        cmocka_unit_test(setting_the_tick_neither_drops_nor_repeats_a_ride),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Playing a span again finds what differs. */
#include "replay.h"
#include "staging.h"

/* The span that the walker really plays from a save. */
static void act_out(Span *span, const Scene *scene, int player) {
    amble_walk_result result = {0};
    span->player = player;
    assert_ok(amble_world_restore(scene->world, span->start.items, span->start.count));
    for (int i = 0; i < span->ticks; i++) {
        assert_ok(amble_world_advance(scene->world, DT));
        assert_ok(
            amble_walk(scene->world, scene->characters[player].id, &span->input, DT, &result));
    }
    span->end = result.move.position;
}

/* The library gives no fault to convict, so these are differences that the soak does not ask about.
 * One who speeds up to 6 m/s gets 0.025 less far at twice the rate, which is much for a tiny body
 * that claims to be slow. One who is in the air is left behind by a world that starts to move. */
TEST(replays_convict_a_span_that_ends_elsewhere_and_a_tick_with_other_bits) {
    Replay replay = {.document =
                         parse("{'format': 1, 'colliders': [" PLANE
                               "], 'characters': [{'position': [0, 0.001, 0], "
                               "'radius': 0.02, 'skin': 0.001}, {'position': [0, 9, 9]}]}")};
    Problem problem = {0};
    Scene *scene = scene_read(replay.document, NULL, &USUAL_LIMITS, &problem);
    Play play;
    assert_true(play_begin(&play, scene, &problem) && play_tick(&play, &problem));
    Span span = {.input.wish = {1, 0, 0}, .ticks = 15, .time = 15 * DT};
    save_world(scene->world, &span.start);
    for (int airborne = 1; airborne >= 0; airborne--) {
        act_out(&span, scene, airborne);
        for (int motion = 0; motion < WORLD_MOTIONS; motion++)
            assert_int_equal(holds_in_a_moving_world(&replay, &span, motion), !airborne);
    }
    assert_false(holds_at_other_rates(&replay, &span));
    span.fastest = 6;
    assert_true(holds_at_other_rates(&replay, &span));
    span.ticks = 1;
    assert_true(holds_at_other_rates(&replay, &span));
    span.end.x += 0.5;
    assert_false(holds_at_other_rates(&replay, &span));

    assert_true(play_prepare_tick(&play, &problem));
    save_world(scene->world, &span.start);
    assert_true(play_finish_tick(&play, &problem));
    assert_true(holds_in_reverse_order(&replay, &span.start, &play));
    assert_ok(amble_character_set_position(scene->world, scene->characters[1].id, v_all(9)));
    assert_false(holds_in_reverse_order(&replay, &span.start, &play));

    free(span.start.items);
    end_replay(&replay);
    play_end(&play);
    scene_free(scene);
    json_decref(replay.document);
}

TEST(rates_are_judged_on_every_slope_that_the_snap_can_follow) {
    amble_settings settings = amble_settings_defaults();
    Vec3 up = {0, 1, 0}, slope = v_unit(vec3(1, 1, 0)), down = {1, 0, 0};
    assert_false(outruns_its_snap(&settings, up, slope, down, 0.29));
    settings.snap_distance = 0;
    assert_true(outruns_its_snap(&settings, up, slope, down, 0.021));
    assert_false(outruns_its_snap(&settings, up, slope, down, 0.019));
    assert_false(outruns_its_snap(&settings, up, slope, v_neg(down), 0.29));
    assert_false(outruns_its_snap(&settings, up, up, down, 0.29));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replays_convict_a_span_that_ends_elsewhere_and_a_tick_with_other_bits),
        cmocka_unit_test(rates_are_judged_on_every_slope_that_the_snap_can_follow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A walker at rest skips its ticks. That must never show. */
#include "support/scenery.h"

enum { STEPS = 400 };

static amble_input random_input(uint64_t *seed) {
    amble_input input = {.jump = random_bits(seed) % 6 == 0};
    input.crouch = random_bits(seed) % 3 == 0;
    if (random_bits(seed) % 2) input.wish = random_point(seed, 1);
    return input;
}

/* Bursts of input among long rests. `cold` spoils the caches before every tick. */
static void fidget(bool cold, amble_state *states, Vec3 *eyes) {
    uint64_t seed = 5;
    amble_input input = NO_INPUT;
    rig.settings.coyote_time = 0.12;
    spawn(vec3(0, SKIN, 0));
    for (int step = 0; step < STEPS; step++) {
        if (step % 20 == 0) input = random_input(&seed);
        if (step % 20 == 2) input = (amble_input){.crouch = input.crouch};
        if (step % 60 == 15) set_velocity(vec3(step % 120 == 15 ? -0.0 : 1, 0, 0));
        if (step == 118) rig.settings.coyote_time = 0.2;
        if (step == 118) apply_settings();
        if (cold) assert_ok(amble_character_set_filter(rig.world, rig.hero, NULL));
        press(input, 1);
        assert_ok(amble_character_get_state(rig.world, rig.hero, &states[step]));
        states[step].tick = 0;
        eyes[step] = tick(-1)->eye;
    }
}

TEST(warm_and_cold_caches_give_the_same_bits) {
    static amble_state states[2][STEPS];
    static Vec3 eyes[2][STEPS];
    add_slab();
    add_block(vec3(0.4, 0, -9), vec3(9, 0.2, 9));
    rig.settings.eye_smoothing = 0.1;
    rig.dt = 0.1;
    for (int cold = 0; cold < 2; cold++) fidget(cold, states[cold], eyes[cold]);
    assert_memory_equal(states[0], states[1], sizeof *states);
    assert_memory_equal(eyes[0], eyes[1], sizeof *eyes);
}

TEST(it_notices_a_flood_and_the_loss_of_its_ground) {
    amble_collider_id floor = add_slab();
    stand_on(v_all(0));
    idle(9);
    amble_collider_id flood = add_volume(v_all(-9), vec3(9, 0.5, 9), AMBLE_ROLE_WATER);
    idle(9);
    assert_ok(amble_collider_destroy(rig.world, flood));
    idle(9);
    assert_true(rig.entries == 1 && rig.exits == 1);
    assert_ok(amble_collider_destroy(rig.world, floor));
    idle(30);
    expect_near(rig.feet.y, SKIN - 3, EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEFAULT_TEST(warm_and_cold_caches_give_the_same_bits),
        DEFAULT_TEST(it_notices_a_flood_and_the_loss_of_its_ground),
    };
    return RUN_IN_PLACINGS(tests);
}

/* A walker at rest skips its ticks. That must never show. */
#include "walker/yard.h"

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
    yard.settings.coyote_time = 0.12;
    yard_enter(vec3(0, SKIN, 0));
    for (int step = 0; step < STEPS; step++) {
        if (step % 20 == 0) input = random_input(&seed);
        if (step % 20 == 2) input = (amble_input){.crouch = input.crouch};
        if (step % 60 == 15) yard_launch(vec3(step % 120 == 15 ? -0.0 : 1, 0, 0));
        if (step == 118) yard.settings.coyote_time = 0.2;
        if (step == 118) yard_retune();
        if (cold) assert_ok(amble_character_set_filter(yard.world, yard.hero, NULL));
        yard_walk(input, 1);
        assert_ok(amble_character_get_state(yard.world, yard.hero, &states[step]));
        states[step].tick = 0;
        eyes[step] = yard.last.eye;
    }
}

TEST(warm_and_cold_caches_give_the_same_bits) {
    static amble_state states[2][STEPS];
    static Vec3 eyes[2][STEPS];
    yard_floor();
    yard_block(vec3(0.4, 0, -9), vec3(9, 0.2, 9), AMBLE_ROLE_SOLID);
    yard.settings.eye_smoothing = 0.1;
    yard.dt = 0.1;
    for (int cold = 0; cold < 2; cold++) fidget(cold, states[cold], eyes[cold]);
    assert_memory_equal(states[0], states[1], sizeof *states);
    assert_memory_equal(eyes[0], eyes[1], sizeof *eyes);
}

TEST(it_notices_a_flood_and_the_loss_of_its_ground) {
    amble_collider_id floor = yard_floor();
    yard_stand(v_all(0));
    yard_walk(NO_INPUT, 9);
    amble_collider_id flood = yard_block(v_all(-9), vec3(9, 0.5, 9), AMBLE_ROLE_WATER);
    yard_walk(NO_INPUT, 9);
    assert_ok(amble_collider_destroy(yard.world, flood));
    yard_walk(NO_INPUT, 9);
    assert_true(yard.entries == 1 && yard.exits == 1);
    assert_ok(amble_collider_destroy(yard.world, floor));
    yard_walk(NO_INPUT, 30);
    assert_near(yard.feet.y, SKIN - 3, EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(warm_and_cold_caches_give_the_same_bits),
        YARD_TEST(it_notices_a_flood_and_the_loss_of_its_ground),
    };
    return yard_run(tests, COUNT(tests));
}

/* A bot plays the coin run, a leg a function. */
#include "acts.h"
#include "expect.h"
#include "game.h"
#include "level.h"

#include <math.h>
#include <stdlib.h>

/* Holds an input until a condition is true. */
#define HOLD_UNTIL(game, input, condition)                                                         \
    for (int ticks = 0; !(condition); ticks++) {                                                   \
        EXPECT(ticks < PATIENCE);                                                                  \
        game_tick(game, input);                                                                    \
    }

static const amble_input idle = {.jump = false};
static const amble_input forward = {.wish = {1, 0, 0}};
static const amble_input jump = {.jump = true};

/* Heads for a place along X, and slows as it nears. */
static amble_input towards(const Game *game, double x) {
    return (amble_input){.wish = {x - game->now.move.position.x, 0, 0}};
}

static bool stopped_at(const Game *game, double x) {
    return fabs(game->now.move.position.x - x) < 0.05 && fabs(game->now.velocity.x) < 0.5;
}

static void stand_at(Game *game, double x, double floor) {
    HOLD_UNTIL(game, towards(game, x), stopped_at(game, x) && game->now.move.grounded);
    EXPECT_NEAR(game->now.move.position.y, floor + SKIN, MILLIMETRE);
}

static void drop_in(Game *game) {
    HOLD_UNTIL(game, idle, game->now.landed);
    double gravity = amble_settings_defaults().gravity;
    EXPECT_NEAR(game->now.landing_speed, sqrt(2 * gravity * (2 - SKIN)), 0.1);
    EXPECT_NEAR(game->now.eye.y, SKIN + 1.62, MILLIMETRE);
}

static void climb_stairs(Game *game) {
    HOLD_UNTIL(game, forward, game->now.move.position.x > 5);
    EXPECT(game->now.move.grounded && game->now.move.ground.surface.material == STONE);
    stand_at(game, LANDING_X, LANDING);
}

static void ride_lift(Game *game) {
    stand_at(game, LIFT_X, LANDING);
    EXPECT(game->now.move.ground.surface.owner.key == KEY_LIFT);
    game->progress.lift_called = true;
    for (int tick = 0; tick < 60; tick++) game_tick(game, idle);
    EXPECT_NEAR(game->now.move.position.y, LANDING + LIFT_SPEED + SKIN, MILLIMETRE);
    EXPECT_NEAR(game->now.move.ground.velocity.y, LIFT_SPEED, MILLIMETRE);
    HOLD_UNTIL(game, idle, game->now.move.ground.velocity.y == 0);
    stand_at(game, LIFT_X, DECK);
}

static void jump_from_crate(Game *game) {
    HOLD_UNTIL(game, forward, game_position_of(game, game->crate).x >= CRATE_GOAL_X);
    stand_at(game, CRATE_GOAL_X - 1.5, DECK);
    game_tick(game, jump);
    EXPECT(game->now.jumped);
    HOLD_UNTIL(game, forward, game->now.move.position.x > CRATE_GOAL_X - 0.7);
    stand_at(game, CRATE_GOAL_X, DECK + CRATE_SIDE);
    EXPECT(game->now.move.weight > 0);

    game_tick(game, jump);
    HOLD_UNTIL(game, idle, game->now.velocity.y <= 0);
    double apex = 9.0 * 9.0 / (2 * 24); /* jump_speed squared, over twice gravity */
    EXPECT_NEAR(game->now.move.position.y, DECK + CRATE_SIDE + SKIN + apex, 0.01);
}

static void dive(Game *game) {
    HOLD_UNTIL(game, towards(game, POOL_X), stopped_at(game, POOL_X));
    EXPECT(game->now.swimming);
    HOLD_UNTIL(game, (amble_input){.sink = true}, game->now.move.position.y < 0.3);
    double depth;
    EXPECT_OK(amble_water_depth(game->world, game->now.eye, (amble_vec3){0, 1, 0}, NULL, &depth));
    EXPECT(game->now.eye_in_water);
    EXPECT_NEAR(depth, WATER_LINE - game->now.eye.y, MILLIMETRE);

    for (int tick = 0; tick < PATIENCE; tick++) game_tick(game, idle);
    EXPECT_NEAR(game->now.submerged, 24.0 / 32, 0.01); /* gravity over buoyancy */
    stand_at(game, BANK_X, DECK);
    EXPECT(game->now.submerged == 0);
}

/* A ray meets the tower through the ladder, unless it asks for what does not block too. */
static void look_at_tower(const Game *game) {
    amble_vec3 eye = game->now.eye, ahead = {10, 0, 0};
    amble_hit hit;
    EXPECT_OK(amble_raycast(game->world, eye, ahead, NULL, &hit));
    EXPECT(hit.hit && hit.surface.owner.key == KEY_TOWER);
    EXPECT_NEAR(hit.distance, TOWER_X - eye.x, MILLIMETRE);
    EXPECT_NEAR(hit.normal.x, -1, 1e-9);

    amble_filter everything = amble_filter_defaults();
    everything.sensors = true;
    EXPECT_OK(amble_raycast(game->world, eye, ahead, &everything, &hit));
    EXPECT(hit.hit && hit.surface.role == AMBLE_ROLE_LADDER);
}

static void climb_ladder(Game *game) {
    look_at_tower(game);
    HOLD_UNTIL(game, forward, game->now.move.position.y > DECK + 1);
    EXPECT(game->now.climbing);
    EXPECT_NEAR(game->now.velocity.y, 3, MILLIMETRE); /* climb_speed */
    stand_at(game, ROOF_X, ROOF);
}

/* Plays the legs that are left, each of which wins one coin, and returns the world's hash. */
static uint64_t finish(Game *game) {
    void (*const legs[COIN_COUNT])(Game *) = {climb_stairs, ride_lift, jump_from_crate, dive,
                                              climb_ladder};
    for (int leg = game->progress.coins; leg < COIN_COUNT; leg++) {
        legs[leg](game);
        EXPECT(game->progress.coins == leg + 1);
    }
    uint64_t hash;
    EXPECT_OK(amble_world_hash(game->world, &hash));
    return hash;
}

void play_coin_run(void) {
    Game game = game_start();
    drop_in(&game);
    climb_stairs(&game);
    EXPECT(game.progress.coins == 1);
    Checkpoint checkpoint = game_save(&game);
    uint64_t ending = finish(&game);

    game_restore(&game, &checkpoint);
    EXPECT(stopped_at(&game, LANDING_X));
    EXPECT_NEAR(game_position_of(&game, game.crate).x, CRATE_X, 0);
    EXPECT(finish(&game) == ending);

    Game next_day = game_start();
    game_restore(&next_day, &checkpoint);
    EXPECT(finish(&next_day) == ending);

    amble_status cut_off = amble_world_restore(game.world, checkpoint.data, checkpoint.size / 2);
    EXPECT(cut_off && cut_off->code == AMBLE_ERROR_CORRUPT);
    EXPECT(finish(&game) == ending);

    free(checkpoint.data);
    amble_world_destroy(next_day.world);
    amble_world_destroy(game.world);
}

#include "game.h"

#include "expect.h"
#include "level.h"

#include <math.h>
#include <stdlib.h>

Game game_start(void) {
    Game game = {0};
    EXPECT_OK(amble_world_create(NULL, &game.world));
    build_level(game.world);
    game.lift = amble_collider_find(game.world, KEY_LIFT);
    game.crate = amble_collider_find(game.world, KEY_CRATE);

    amble_character_def hero = amble_character_defaults();
    hero.position = (amble_vec3){0, 2, 0};
    EXPECT_OK(amble_character_create(game.world, &hero, &game.hero));
    EXPECT_OK(amble_character_inspect(game.world, game.hero, &game.now));
    return game;
}

amble_vec3 game_position_of(const Game *game, amble_collider_id collider) {
    amble_collider_def def;
    EXPECT_OK(amble_collider_get(game->world, collider, &def));
    return def.pose.position;
}

static void raise_lift(Game *game) {
    double top = game_position_of(game, game->lift).y - lift_pose(0).position.y;
    EXPECT_OK(
        amble_collider_move(game->world, game->lift, lift_pose(fmin(top + LIFT_SPEED * DT, DECK))));
}

/* The crate slides along X, as far as its goal. */
static void slide_crate(Game *game, const amble_push *push) {
    EXPECT(AMBLE_SAME_ID(push->owner.collider, game->crate));
    EXPECT_NEAR(push->impulse.x, CRATE_MASS * push->displacement.x / DT, 1e-6);
    amble_vec3 position = game_position_of(game, game->crate);
    position.x = fmin(position.x + push->displacement.x, CRATE_GOAL_X);
    EXPECT_OK(amble_collider_move(game->world, game->crate, amble_pose_at(position)));
}

/* A coin is put out of sight, not destroyed, so that a checkpoint brings it back. */
static void take_coin(Game *game, const amble_owner *coin) {
    EXPECT(coin->key == (uint64_t)KEY_FIRST_COIN + (uint64_t)game->progress.coins);
    game->progress.coins++;
    amble_pose pocket = amble_pose_at((amble_vec3){0, -100, 0});
    EXPECT_OK(amble_collider_teleport(game->world, coin->collider, pocket));
}

void game_tick(Game *game, amble_input input) {
    if (game->progress.lift_called) raise_lift(game);
    EXPECT_OK(amble_world_advance(game->world, DT));
    EXPECT_OK(amble_walk(game->world, game->hero, &input, DT, &game->now));

    const amble_move_result *move = &game->now.move;
    EXPECT(!move->overlap && !move->crushed);
    for (uint32_t i = 0; i < move->push_count; i++) slide_crate(game, &move->pushes[i]);
    for (uint32_t i = 0; i < move->event_count; i++) {
        const amble_event *event = &move->events[i];
        if (event->kind == AMBLE_EVENT_SENSOR_ENTERED) take_coin(game, &event->owner);
    }
}

Checkpoint game_save(const Game *game) {
    Checkpoint checkpoint = {.progress = game->progress};
    EXPECT_OK(amble_world_save(game->world, NULL, 0, &checkpoint.size));
    checkpoint.data = malloc(checkpoint.size);
    EXPECT(checkpoint.data != NULL);
    EXPECT_OK(amble_world_save(game->world, checkpoint.data, checkpoint.size, &checkpoint.size));
    return checkpoint;
}

void game_restore(Game *game, const Checkpoint *checkpoint) {
    EXPECT_OK(amble_world_restore(game->world, checkpoint->data, checkpoint->size));
    EXPECT_OK(amble_character_inspect(game->world, game->hero, &game->now));
    game->progress = checkpoint->progress;
}

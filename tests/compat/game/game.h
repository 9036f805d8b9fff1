/* The rules of the coin run: a lift that rises when called, a crate on a rail, and coins. */
#ifndef COMPAT_GAME_H
#define COMPAT_GAME_H

#include <amble/amble.h>

#define LIFT_SPEED 1.5

/* What the game knows and the world does not. A checkpoint keeps a copy. */
typedef struct Progress {
    int coins;
    bool lift_called;
} Progress;

typedef struct Game {
    amble_world *world;
    amble_character_id hero;
    amble_collider_id lift, crate;
    Progress progress;
    amble_walk_result now; /* the hero's last tick */
} Game;

typedef struct Checkpoint {
    Progress progress;
    void *data; /* free it */
    size_t size;
} Checkpoint;

Game game_start(void);
void game_tick(Game *game, amble_input input);
amble_vec3 game_position_of(const Game *game, amble_collider_id collider);
Checkpoint game_save(const Game *game);
void game_restore(Game *game, const Checkpoint *checkpoint);

#endif

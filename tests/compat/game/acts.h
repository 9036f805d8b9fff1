/* The game's acts. Each makes its own world, and ends the program if something is amiss. */
#ifndef COMPAT_ACTS_H
#define COMPAT_ACTS_H

/* Coins beyond stairs, a lift, a crate, a pool and a ladder; then again, from a checkpoint. */
void play_coin_run(void);

/* Digging a shaft in a block world, and cutting a way out. */
void play_mine(void);

/* Solid characters that meet in a square. */
void play_market(void);

/* A 2D level in pixels, with Y down. */
void play_side_view(void);

#endif

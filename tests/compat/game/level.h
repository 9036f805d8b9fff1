/* The level of the coin run, which leads along +X. Each o is a coin.
 *
 *                         o                    o
 *               o                           H#####  ROOF
 *                      []                   H#####
 *              === ###########~~~~~~~~###########   DECK
 *         o     :  ###########~~~~~~~~###########
 *      _-####  === ###########~~~o~~~~###########   LANDING
 *   ##############################################
 *     stairs   lift   crate     pool      ladder */
#ifndef COMPAT_LEVEL_H
#define COMPAT_LEVEL_H

#include <amble/amble.h>

/* Heights. */
#define LANDING 1.0
#define DECK 4.0
#define WATER_LINE 3.85
#define ROOF 8.0

/* Places along X. */
#define LANDING_X 7.5
#define LIFT_X 10.0
#define CRATE_X 13.0
#define CRATE_GOAL_X 16.0
#define POOL_X 24.0
#define BANK_X 30.0
#define TOWER_X 32.0 /* its face, on which the ladder hangs */
#define ROOF_X 34.0

#define CRATE_SIDE 1.0
#define CRATE_MASS 40.0
#define STONE 7 /* the material of the stairs */

enum { COIN_COUNT = 5 };

/* The keys of the colliders that the game looks for. Coins follow the first in the order met. */
enum { KEY_LIFT = 100, KEY_CRATE, KEY_TOWER, KEY_FIRST_COIN };

/* The lift's pose when its top is at a height. */
amble_pose lift_pose(double top);

void build_level(amble_world *world);

#endif

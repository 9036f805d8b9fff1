/* A character controller under test. Every peer gets the same body and limits, and its characters
 * ignore each other. Positions are the feet: the capsule's lowest point, without any skin. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "level/level.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These are Amble's defaults. */
#define BODY_RADIUS 0.3
#define BODY_HEIGHT 1.8
#define BODY_STEP 0.3
#define BODY_SNAP 0.3
#define BODY_MAX_SLOPE (AMBLE_PI / 4)

#define TICK_RATE 60
#define TICK_SECONDS (1.0 / TICK_RATE)
#define GRAVITY 20.0

typedef struct Peer {
    const char *name;
    /* An empty world with room for some characters. */
    void *(*create)(size_t characters);
    void (*destroy)(void *self);
    /* Adds the level, which outlives the world. Timed as the mesh build. */
    void (*build)(void *self, const Level *level);
    /* Makes a fresh character, in place of any that had this index. */
    void (*spawn)(void *self, size_t index, amble_vec3 feet);
    void (*teleport)(void *self, size_t index, amble_vec3 feet);
    /* Optional: the start of a tick. */
    void (*advance)(void *self);
    /* Moves a character for one tick; returns whether it is grounded. */
    bool (*move)(void *self, size_t index, const amble_vec3 *velocity, amble_vec3 *feet);
} Peer;

/* Settings with which the walker moves as the workload does. */
amble_settings walker_like_the_workload(amble_settings settings);

/* For the characters that are spawned from now on, in a world of one of Amble's two peers. */
void peer_amble_configure(void *self, amble_settings settings);

/* Jolt and Bullet are null where they were not found at build time. */
const Peer *peer_amble(void);
const Peer *peer_amble_walker(void);
const Peer *peer_jolt(void);
const Peer *peer_bullet(void);

#ifdef __cplusplus
}
#endif
#endif

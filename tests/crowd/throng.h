/* A world with a floor and a list of commands, one for each character. */
#ifndef TESTS_CROWD_THRONG_H
#define TESTS_CROWD_THRONG_H

#include "support/check.h"

#define SKIN 0.01
#define APART 0.61 /* the axes of two default capsules that touch */
#define DT (1.0 / 60)

enum { MOST_MEMBERS = 160 };

typedef struct Throng {
    amble_world *world;
    amble_collider_id floor;
    amble_character_def def; /* of the next member: solid, and at its speed at once */
    const amble_jobs *jobs;
    bool one_by_one; /* step through amble_walk and amble_move instead */
    int count;
    amble_command commands[MOST_MEMBERS];
    amble_walk_result results[MOST_MEMBERS];
} Throng;

/* `allocator` may be null. The floor is a slab whose top is at y = 0. */
Throng *throng_create(const amble_allocator *allocator);
void throng_destroy(Throng *throng);

amble_collider_id throng_add_block(Throng *throng, Vec3 centre, Vec3 half);
amble_command *throng_add(Throng *throng, Vec3 feet, Vec3 wish);
/* Members of several sizes and both shapes, in rows, who all head for the middle. */
void throng_add_mob(Throng *throng, int count);

/* Sends a collider on by an offset and a turn about Y, over the next step. */
void throng_drive(Throng *throng, amble_collider_id collider, Vec3 offset, double turn);
void throng_step(Throng *throng, int ticks);

Vec3 feet_of(const Throng *throng, int member);
uint64_t throng_hash(const Throng *throng);
/* The least distance in plan between the axes of two members. */
double nearest_pair(const Throng *throng);

#endif

/* A crowd in the rig's world: a list of commands, one for each member. */
#ifndef TESTS_SUPPORT_RIG_CROWD_H
#define TESTS_SUPPORT_RIG_CROWD_H

#include "support/scenery.h"

#define APART 0.61 /* the axes of two default capsules that touch */

enum { MOST_MEMBERS = 160 };

typedef struct RigCrowd {
    amble_collider_id floor;
    const amble_jobs *jobs;
    bool one_by_one; /* step through amble_walk and amble_move instead */
    int count;
    /* In the world's frame. */
    amble_command commands[MOST_MEMBERS];
    amble_walk_result results[MOST_MEMBERS];
} RigCrowd;

extern RigCrowd crowd;

/* Starts a world with a slab whose top is at y = 0. Members are solid, walk at 3 m/s at once, and
 * otherwise have the default settings. `allocator` may be null. */
void begin_crowd(const amble_allocator *allocator);

amble_command *add_walker(Vec3 feet, Vec3 wish);
amble_command *add_mover(Vec3 feet, Vec3 displacement);
/* Members of several sizes and both shapes, in rows, who all head for the middle. */
void add_mob(int count);

void step_crowd(int ticks);

Vec3 feet_of(int member);
/* The least distance in plan between the axes of two members. */
double nearest_pair(void);

#endif

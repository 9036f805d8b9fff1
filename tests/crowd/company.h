/* What the tests of characters among characters share. */
#ifndef TESTS_CROWD_COMPANY_H
#define TESTS_CROWD_COMPANY_H

#include "support/rig_crowd.h"

#define HEAD (1.8 + SKIN) /* from one default body's feet to those of one on its head */
#define JUMP_HEIGHT 1.25

static inline Vec3 at_x(double x) { return vec3(x, SKIN, 0); }

/* Bit 0 of `way` moves them one by one, and bit 1 makes them boxes. */
static inline void begin_way(int way) {
    begin_crowd(NULL);
    crowd.one_by_one = way & 1;
    rig.settings.shape = way & 2 ? AMBLE_BODY_BOX : AMBLE_BODY_CAPSULE;
    rig.settings.jump_speed = sqrt(2 * rig.settings.gravity * JUMP_HEIGHT);
}

static inline void wish(int member, Vec3 direction) {
    crowd.commands[member].input.wish = direction_to_world(direction);
}

static inline double speed_of(int member) {
    return v_length(vector_from_world(crowd.results[member].world_velocity));
}

static inline bool stands_on(int rider, int carrier) {
    const amble_move_result *move = &crowd.results[rider].move;
    return move->grounded &&
           AMBLE_SAME_ID(move->ground.surface.owner.character, crowd.commands[carrier].character);
}

static inline void add_lane(void) {
    add_block(vec3(-30, 0, 0.32), vec3(30, 9, 2));
    add_block(vec3(-30, 0, -2), vec3(30, 9, -0.32));
}

#endif

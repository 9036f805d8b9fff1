/* The world in which release 1.0 wrote format_1_3d.inc and format_1_2d.inc, before its first tick.
 * Each character has a station of its own, along X. */
#ifndef TESTS_STATE_FORMAT_1_H
#define TESTS_STATE_FORMAT_1_H

#include "support/check.h"

/* The keys of the colliders, and of the characters. */
enum { GROUND = 1, RISER, TANK, RUNGS, WALL, INNER_ZONE, OUTER_ZONE, VEIL, LAST_PROP = VEIL };
enum { RIDER = 1, SWIMMER, CLIMBER, CROUCHER, WALL_WALKER, VISITOR, JUMPER, LAST_GUEST = JUMPER };

enum { GROUND_MATERIAL = 3, RISER_MATERIAL = 9 };

typedef struct Station {
    amble2_vec centre, half;
    amble_role role;
    uint16_t material;
} Station;

static const Station stations[] = {[GROUND] = {{0, -1}, {99, 1}, AMBLE_ROLE_SOLID, GROUND_MATERIAL},
                                   [RISER] = {{0, 1}, {2, 0.5}, AMBLE_ROLE_SOLID, RISER_MATERIAL},
                                   [TANK] = {{10, 2.5}, {3, 2.5}, AMBLE_ROLE_WATER, 0},
                                   [RUNGS] = {{20.4, 5}, {0.2, 5}, AMBLE_ROLE_LADDER, 0},
                                   [WALL] = {{39, 10}, {1, 10}, AMBLE_ROLE_SOLID, 0},
                                   [INNER_ZONE] = {{50, 1}, {1, 1}, AMBLE_ROLE_SENSOR, 0},
                                   [OUTER_ZONE] = {{50, 1}, {2, 2}, AMBLE_ROLE_SENSOR, 0},
                                   [VEIL] = {{30, 1}, {1, 1}, AMBLE_ROLE_SOLID, 0}};

static inline void add_station(amble_world *world, bool planar, uint64_t key) {
    Station station = stations[key];
    if (planar) {
        amble2_collider_def def = amble2_collider_defaults();
        assert_ok(amble2_shape_box(world, station.half, &def.shape));
        def.pose.position = station.centre;
        def.key = key, def.role = station.role, def.material = station.material;
        assert_ok(amble2_collider_create(world, &def, NULL));
    } else {
        amble_collider_def def = amble_collider_defaults();
        assert_ok(amble_shape_box(world, vec3(station.half.x, station.half.y, 3), &def.shape));
        def.pose.position = vec3(station.centre.x, station.centre.y, 0);
        def.key = key, def.role = station.role, def.material = station.material;
        assert_ok(amble_collider_create(world, &def, NULL));
    }
}

/* The characters are all default ones at the origin, for a restore to put right. */
static inline amble_world *format_1_world(bool planar) {
    amble_world *world;
    assert_ok((planar ? amble2_world_create : amble_world_create)(NULL, &world));
    for (uint64_t key = GROUND; key <= LAST_PROP; key++) add_station(world, planar, key);
    for (uint64_t key = RIDER; key <= LAST_GUEST; key++) {
        amble_character_id id;
        amble_character_def def = amble_character_defaults();
        amble2_character_def flat = amble2_character_defaults();
        def.key = flat.key = key;
        assert_ok(planar ? amble2_character_create(world, &flat, &id)
                         : amble_character_create(world, &def, &id));
    }
    return world;
}

#endif

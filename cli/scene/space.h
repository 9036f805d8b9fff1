/* The calls that differ between two dimensions and three, behind the forms of the 3D API. In two,
 * every z is 0. */
#ifndef CLI_SCENE_SPACE_H
#define CLI_SCENE_SPACE_H

#include <amble/amble.h>
#include <amble/planar.h>

#include "base/list.h"

typedef struct Pose {
    amble_vec3 position;
    amble_quat rotation; /* in three dimensions */
    double angle;        /* in two */
} Pose;

/* The commands and results of one tick. The lists are room for two dimensions to work in. */
typedef struct Crowd {
    amble_command *commands;
    amble_walk_result *results;
    size_t count;
    LIST(amble2_command) flat_commands;
    LIST(amble2_walk_result) flat_results;
    LIST(amble_contact) contacts;
    LIST(amble_push) pushes;
} Crowd;

typedef amble_status CharacterCall(amble_world *, amble_character_id, amble_vec3);

typedef struct Space {
    int dimensions;
    amble_status (*create_world)(const amble_world_def *, amble_world **);
    amble_status (*create_grid)(amble_world *, const amble_voxels_def *, amble_shape_id *);
    amble_status (*define)(amble_world *, amble_shape_id, uint16_t, const amble_material_def *);
    amble_status (*fill)(amble_world *, amble_shape_id, amble_cell, amble_cell, uint16_t);
    amble_status (*write)(amble_world *, amble_shape_id, amble_cell, amble_cell, const uint16_t *);
    amble_status (*create_compound)(amble_world *, const amble_shape_id *, const Pose *, size_t,
                                    amble_shape_id *);
    amble_status (*create_collider)(amble_world *, const amble_collider_def *, Pose,
                                    amble_collider_id *);
    amble_status (*set_collider)(amble_world *, amble_collider_id, const amble_collider_def *);
    amble_status (*move_collider)(amble_world *, amble_collider_id, Pose);
    amble_status (*teleport_collider)(amble_world *, amble_collider_id, Pose);
    amble_status (*create_character)(amble_world *, const amble_character_def *, bool top_down,
                                     amble_character_id *);
    CharacterCall *set_up, *teleport, *set_position, *set_velocity;
    amble_status (*step)(amble_world *, Crowd *, double dt);
} Space;

extern const Space SPACE_3D, SPACE_2D;

/* What these calls return when the command's own memory runs out. */
extern const amble_error SPACE_NO_MEMORY;

static inline amble2_vec flat(amble_vec3 vector) { return (amble2_vec){vector.x, vector.y}; }

/* A copy to be freed with free; null if there is no memory. */
amble2_vec *flat_points(const amble_vec3 *points, size_t count);

#endif

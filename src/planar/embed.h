/* How the plane sits in the 3D world. It is z = 0, and every shape and body is symmetric about it
 * and widest there, so that whatever touches in 3D touches in the plane. */
#ifndef AM_PLANAR_EMBED_H
#define AM_PLANAR_EMBED_H

#include <amble/planar.h>

#include "character/character.h"
#include "world/world.h"

#define REQUIRE_PLANAR(world)                                                                      \
    REQUIRE((world) && (world)->planar, "world", "must come from amble2_world_create()")

/* A shape reaches this many times its size along Z, so that the way out is never along Z. */
#define PLANAR_DEPTH 8

static inline double planar_depth(double size) {
    return min_of(PLANAR_DEPTH * size, AMBLE_MAX_COORDINATE);
}

static inline Vec3 embed(amble2_vec vector) { return vec3(vector.x, vector.y, 0); }
static inline Vec3 embed_at(amble2_vec vector, double z) { return vec3(vector.x, vector.y, z); }
static inline amble2_vec flatten(Vec3 vector) { return (amble2_vec){vector.x, vector.y}; }

static inline Aabb embed_rect(amble2_rect rect, double low_z, double high_z) {
    return (Aabb){embed_at(rect.corner, low_z),
                  vec3(rect.corner.x + rect.size.x, rect.corner.y + rect.size.y, high_z)};
}

static inline amble2_surface flatten_surface(const amble_surface *surface) {
    return (amble2_surface){.owner = surface->owner,
                            .child = surface->child,
                            .segment = surface->triangle,
                            .tile = {surface->cell.x, surface->cell.y},
                            .material = surface->material,
                            .side = (int8_t)(surface->face < 4 ? surface->face : -1),
                            .role = surface->role};
}

/* A top-down character stands along Z, so that everything in the plane is a wall to it. */
static inline bool is_top_down(const Character *character) { return character->axes.y.z != 0; }

amble_status am_planar_pose(amble2_pose pose, double z, amble_pose *embedded);

/* The Z at which a shape's origin must be for the shape to be centred on the plane. */
double am_planar_origin(const Shape *shape);

/* Writes two points for each one, at `middle` -+ `depth`. */
void am_planar_extrude(const amble2_vec *points, size_t count, double middle, double depth,
                       Vec3 *extruded);

amble_status am_planar_character(const amble_world *world, amble_character_id id,
                                 Character **character);

#endif

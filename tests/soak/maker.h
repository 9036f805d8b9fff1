/* Making random scenes. */
#ifndef TESTS_SOAK_MAKER_H
#define TESTS_SOAK_MAKER_H

#include "document.h"

typedef enum Family {
    FAMILY_STILL,
    FAMILY_MOVING,
    FAMILY_CROWDS,
    FAMILY_LIMITS,
    FAMILY_ROLES,
    FAMILIES
} Family;

json_t *make_scene(Family family, uint64_t seed);
json_t *make_variant(const json_t *scene, uint64_t seed);

/* The dice of one scene, and its frame: generators think in metres, with +Y up. */
typedef struct Maker {
    json_t *scene;
    uint64_t seed;
    double unit, dt;
    int ticks;
    amble_pose frame;
    amble_settings defaults; /* in its unit */
    bool has_fields;         /* tori and distance fields, which are slow */
    bool on_grid;            /* round lengths, so that faces are flush and limits met exactly */
} Maker;

#define UPWARD vec3(0, 1, 0)
#define SETTING(maker, character, name) number_at(character, #name, (maker)->defaults.name)

static inline double roll(Maker *maker, double low, double high) {
    return random_between(&maker->seed, low, high);
}
static inline bool chance(Maker *maker, double odds) { return roll(maker, 0, 1) < odds; }
static inline int pick(Maker *maker, int count) { return (int)(random_bits(&maker->seed) % count); }

static inline amble_quat random_yaw(Maker *maker) {
    return amble_quat_from_axis_angle(UPWARD, roll(maker, 0, 2 * AMBLE_PI));
}

static inline Vec3 in_frame(const Maker *maker, Vec3 vector) {
    return amble_rotate(maker->frame.rotation, vector);
}

/* Each role has a layer of its own. */
static inline int layer_of(amble_role role) { return 1 << role; }

/* shapes.c */

/* These take metres and give world units. */
double roll_length(Maker *maker, double low, double high);
Vec3 roll_vector(Maker *maker, Vec3 low, Vec3 high);

json_t *new_shape(const char *kind);
json_t *new_plane(void);
/* A box or wedge by its half extents, or any other shape that three numbers describe. */
json_t *sized_shape(const char *kind, Vec3 size);
/* Takes over the list of cells, in which X runs fastest. */
json_t *voxel_shape(Vec3 cell, Vec3 counts, json_t *cells);
json_t *random_shape(Maker *maker);

/* Poses and points are in the maker's frame, and in world units. */

/* worlds.c. The shape becomes the collider. */
json_t *add_prop(Maker *maker, json_t *shape, amble_pose pose);

/* characters.c */
json_t *add_player(Maker *maker, Vec3 feet);
json_t *add_segment(json_t *character, int ticks);
void add_players(Maker *maker, Family family);

/* trials.c */
void make_trial(Maker *maker);

#endif

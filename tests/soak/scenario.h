/* A scenario is plain data: a world, some characters and all their input. It can be played, cut
 * down, and written as a scene file. Everything is in world units and axes. */
#ifndef TESTS_SOAK_SCENARIO_H
#define TESTS_SOAK_SCENARIO_H

#include "math/transform.h"
#include "support/check.h"

enum { MOST_PROPS = 40, MOST_PLAYERS = 17, MOST_SEGMENTS = 48, MOST_TICKS = 600 };

typedef enum FormKind {
    FORM_BOX,
    FORM_SPHERE,
    FORM_CAPSULE,
    FORM_CYLINDER,
    FORM_CONE,
    FORM_ELLIPSOID,
    FORM_WEDGE,
    FORM_HULL,
    FORM_TORUS,
    FORM_MESH,
    FORM_HEIGHTFIELD,
    FORM_SDF,
    FORM_VOXELS,
    FORM_COMPOUND,
    FORM_PLANE /* y = 0 */
} FormKind;

/* A shape. */
typedef struct Form {
    FormKind kind;
    /* Half extents, radii or a cell. A round shape has its radius in x and its half height in y; a
     * torus has its major and minor radii there, and so has the one that a distance field samples.
     */
    Vec3 size;
    int count;     /* of points or children */
    int counts[3]; /* of samples or cells */
    Vec3 *points;  /* of a hull, or of a mesh in threes */
    double *values;
    uint16_t *cells;
    struct Form *children;
    amble_pose pose; /* of a child */
} Form;

typedef struct Part Part;

/* A collider. */
typedef struct Prop {
    Form form;
    amble_pose pose;
    Vec3 scale, belt;
    amble_role role; /* a one-way prop's solid side is its own +Y */
    double mass;
    Vec3 velocity, spin; /* reversed every `period` ticks */
    int period, phase;   /* a period of 0 keeps it still */
    double barrier;      /* above 0: its plane y = 0 is closed this far from its origin */
    const Part *parts;   /* the reference's own description of it */
    int part_count;
    Aabb bounds; /* of the parts */
} Prop;

/* Each role has a layer of its own. */
static inline uint64_t layer_of(amble_role role) { return (uint64_t)1 << role; }

typedef struct Segment {
    int ticks;
    Vec3 vector; /* a wish, or a displacement */
    bool move_only, jump, crouch;
    bool placed; /* it starts with a teleport */
    Vec3 place;
} Segment;

/* A character. */
typedef struct Player {
    amble_character_def def;
    Vec3 velocity;
    Segment script[MOST_SEGMENTS];
    int segment_count;
    bool cold;  /* it copies the first player, but loses its cache before every tick */
    bool blind; /* it copies the first player, but its mask hides what should not steer it */
    /* In a trial of the limits: the heights along up between which its feet must end. */
    bool on_trial;
    double lowest, highest;
} Player;

typedef struct Scenario {
    double dt;
    int ticks, prop_count, player_count;
    Prop props[MOST_PROPS];
    Player players[MOST_PLAYERS];
} Scenario;

/* The dice of one scenario, and its frame: generators think in metres, with +Y up. */
typedef struct Maker {
    uint64_t seed;
    double unit;
    amble_pose frame;
    bool has_fields; /* tori and distance fields, which would take most of the time if all had them
                      */
    bool
        on_grid; /* lengths are round numbers, so that faces are flush and limits are met exactly */
} Maker;

static inline double roll(Maker *maker, double low, double high) {
    return random_between(&maker->seed, low, high);
}
static inline bool chance(Maker *maker, double odds) { return roll(maker, 0, 1) < odds; }
static inline int pick(Maker *maker, int count) { return (int)(random_bits(&maker->seed) % count); }

/* These take metres and give world units. */
double roll_length(Maker *maker, double low, double high);
Vec3 roll_vector(Maker *maker, Vec3 low, Vec3 high);

/* Zeroed memory that lasts until the next scenario is begun. */
void *scenario_memory(size_t count, size_t size);
void forget_scenario_memory(void);

Form random_form(Maker *maker, FormKind kind);
/* The twelve triangles of a box go at the end of a mesh that has room. */
void add_cuboid(Form *mesh, Vec3 low, Vec3 high);
amble_shape_id create_shape(amble_world *world, const Form *form);

typedef enum Family {
    FAMILY_STILL,
    FAMILY_MOVING,
    FAMILY_CROWDS,
    FAMILY_LIMITS,
    FAMILY_ROLES,
    FAMILIES
} Family;

void make_scenario(Scenario *scenario, Family family, uint64_t seed);

/* For generators. Poses and points are in the maker's frame, and in world units. */
Prop *add_prop(Scenario *scenario, const Maker *maker, Form form, amble_pose pose, Vec3 scale);
Player *add_player(Scenario *scenario, Maker *maker, Vec3 feet);
void make_trial(Scenario *scenario, Maker *maker);

/* 1 while a prop goes forward on a tick, counted from 0, and -1 while it comes back. */
static inline double prop_sense(const Prop *prop, int tick) {
    return (tick + prop->phase) / prop->period % 2 ? -1 : 1;
}

/* Returns whether the file could be written. */
bool write_scene(const Scenario *scenario, const char *about, const char *path);

#endif

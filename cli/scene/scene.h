/* A scene file, read and checked: its shapes are built, and the rest is ready to be played once.
 * docs/scenes.md describes the format. */
#ifndef CLI_SCENE_SCENE_H
#define CLI_SCENE_SCENE_H

#include <jansson.h>

#include "base/file.h"
#include "base/input_limits.h"
#include "scene/space.h"

/* A stretch of a collider's motion. In two dimensions the spin is about z. */
typedef struct Leg {
    size_t ticks;
    amble_vec3 velocity, spin;
} Leg;

/* The user data of colliders and characters points at their Name. */
typedef struct Name {
    const char *text;
} Name;

typedef struct SceneCollider {
    Name name;
    amble_collider_def def; /* all but its pose */
    Pose pose;
    const Leg *legs;
    size_t leg_count;
    bool is_grid, is_ignored;
    amble_collider_id id; /* null while it is not in the world */
} SceneCollider;

typedef struct Fill {
    amble_cell min, max;
    uint16_t material;
    const uint16_t *cells; /* in place of the material, if not null */
} Fill;

typedef enum EditKind { EDIT_ADD, EDIT_REMOVE, EDIT_POSE, EDIT_FILL, EDIT_SET } EditKind;

typedef struct Edit {
    size_t tick;
    size_t place; /* in the file's list */
    EditKind kind;
    SceneCollider *collider;
    Pose pose;
    bool has_position, has_rotation, teleport;
    const Fill *fills;
    size_t fill_count;
    const amble_collider_def *def;
} Edit;

/* A filter that names colliders of the scene, which may come and go. */
typedef struct SceneFilter {
    uint64_t mask;
    SceneCollider *const *ignore;
    size_t ignore_count;
    const amble_material_role *roles;
    size_t role_count;
} SceneFilter;

/* What a segment does before its first tick. Each part may be null. */
typedef struct Change {
    const amble_settings *settings;
    const SceneFilter *filter;
    const amble_vec3 *up, *side, *teleport, *place, *velocity, *launch, *facing;
} Change;

typedef struct Segment {
    size_t ticks;
    amble_command command; /* all but its character */
    const Change *change;  /* may be null */
    const char *about;     /* may be null */
} Segment;

typedef struct SceneCharacter {
    Name name;
    amble_character_def def; /* all but its filter */
    SceneFilter filter;
    bool top_down;
    const Segment *segments;
    size_t segment_count;
    amble_character_id id;
} SceneCharacter;

/* A tick with a dt of its own. */
typedef struct Lag {
    size_t tick;
    double dt;
} Lag;

typedef struct Scene {
    const Space *space;
    amble_world *world;
    size_t spare_bytes; /* that the world may still allocate */
    const char *about;  /* may be null */
    double dt;
    const Lag *lags; /* in the order of their ticks */
    size_t lag_count;
    size_t ticks;
    SceneCollider *colliders; /* those of the start, then those that edits add */
    size_t starting_colliders, collider_count;
    Edit *edits; /* in the order in which they happen */
    size_t edit_count;
    SceneCharacter *characters;
    size_t character_count;
    size_t triangles;
    LIST(void *) blocks; /* everything that the pointers above lead to */
} Scene;

/* Null on failure. A problem names the place, but not the scene's file. */
Scene *scene_load(const char *path, const Limits *limits, Problem *problem);

/* The same for bytes, which it may decode in place. Level files are found relative to `path`; if
 * that is null they are refused. */
Scene *scene_parse(Bytes *bytes, const char *path, const Limits *limits, Problem *problem);

/* The same for a JSON tree, which it leaves as it is. */
Scene *scene_read(json_t *root, const char *path, const Limits *limits, Problem *problem);

void scene_free(Scene *scene);

amble_status scene_add_collider(Scene *scene, SceneCollider *collider);
amble_status scene_remove_collider(Scene *scene, SceneCollider *collider);
amble_status scene_add_character(Scene *scene, SceneCharacter *character);
amble_status scene_fill(Scene *scene, amble_shape_id grid, const Fill *fill);

/* Gives a character its filter, with the colliders that are in the world now. */
amble_status scene_apply_filter(Scene *scene, const SceneCharacter *character);

#endif

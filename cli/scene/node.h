/* Values of a scene file that know their place in it. The first problem is kept, and after it
 * every call is harmless, so that readers can run straight on. A reader that is given a fallback
 * returns it if the value is missing or wrong. */
#ifndef CLI_SCENE_NODE_H
#define CLI_SCENE_NODE_H

#include <jansson.h>

#include "scene/scene.h"

typedef struct SceneShape {
    amble_shape_id id;
    size_t parts; /* 1, or those of a compound */
    bool is_grid;
} SceneShape;

/* What is needed only while a scene is read. */
typedef struct Reader {
    Scene *scene;
    const char *path;
    const Limits *limits;
    Problem *problem;
    size_t parts, ignored, fill_chunks, file_cells; /* spent so far, of their limits */
    uint64_t collider_key, character_key;
    const char *setting_keys; /* null until they are first asked for */
    LIST(SceneShape) shared;
    json_t *named_shapes, *mesh_files; /* name to place in `shared` */
    json_t *named_colliders;           /* name to list of places among the colliders */
    json_t *present_colliders;         /* name to place, after the edits so far */
} Reader;

typedef struct Node {
    Reader *reader;
    json_t *json; /* null if it is missing */
    const struct Node *parent;
    const char *key; /* null in a list */
    size_t index;
} Node;

static inline bool failed(Node node) { return node.reader->problem->found; }

/* Records a problem at this place. */
void node_fail(Node node, const char *format, ...) PRINTF_LIKE(2);

/* Puts this place before a problem that has just been recorded. */
void node_locate(Node node);

/* Records the library's error, if there is one, at the member that it names or else here. */
bool node_check(Node node, amble_status status);

/* Adds to a total, unless that would pass its limit. */
bool node_spend(Node node, size_t *spent, double amount, size_t limit, const char *what);

/* Zeroed memory that lasts as long as the scene; null after a problem. */
void *node_keep(Node node, size_t count, size_t size);
const void *node_keep_copy(Node node, const void *value, size_t size);

/* The parent must outlive these. */
Node member(const Node *object, const char *key);
Node required(const Node *object, const char *key);
Node item(const Node *list, size_t index);

/* Whether it is an object with no keys but those in the sets of words. */
bool is_object_of(Node node, const char *keys, const char *more_keys);

bool has_any_key(Node object, const char *keys);

/* Records a problem if an object has both keys. */
void forbid_both(Node object, const char *key, const char *other_key);

/* The length of a list; 0 if it is missing or wrong. */
size_t read_count(Node node);

/* Whether it is a list of just this length. */
bool is_list_of(Node node, size_t count, const char *what);

bool read_bool(Node node, bool fallback);
double read_number(Node node, double fallback);
int64_t read_whole(Node node, int64_t least, int64_t most, int64_t fallback);
uint64_t read_bits(Node node, uint64_t fallback);
uint16_t read_material(Node node, uint16_t fallback);

/* The first lasts as long as the JSON, and the second as long as the scene. */
const char *read_text(Node node, const char *fallback);
const char *read_kept_text(Node node, const char *fallback);

/* The place of a word among the choices. */
int read_choice(Node node, const char *choices, int fallback);
amble_role read_role(Node node, amble_role fallback);

/* Vectors have as many numbers as the scene has dimensions. */
amble_vec3 read_vector(Node node, amble_vec3 fallback);

/* A vector, or one number for every axis. */
amble_vec3 read_size(Node node, amble_vec3 fallback);

/* Freed with free. */
amble_vec3 *read_points(Node node, size_t *count);

/* The `position` and `rotation` of an object. */
Pose read_pose(Node object);

static const amble_vec3 ZERO = {0, 0, 0};
static const amble_vec3 ONES = {1, 1, 1};

#endif

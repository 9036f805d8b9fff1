/* The readers of a scene's parts. They check colliders and characters by making them in the world,
 * so that the library's own rules apply; read.c takes them out again afterwards. */
#ifndef CLI_SCENE_READ_H
#define CLI_SCENE_READ_H

#include "scene/node.h"

/* The keys of a collider that can be changed later. */
#define COLLIDER_PROPERTIES "scale role one_way layer surface_velocity mass material"

static inline amble_world *world_of(Node node) { return node.reader->scene->world; }
static inline const Space *space_of(Node node) { return node.reader->scene->space; }

/* read.c */

/* Maps a name to a place in a list. */
void remember(Node node, json_t *names, const char *name, size_t place);

/* The name at this node, or else "KIND NUMBER". */
const char *read_name(Node node, const char *kind, size_t number);

/* The path of a level file, to be freed with free; null after a problem. */
char *read_level_path(Node node);

/* read_shape.c */

/* Reads an object that is a shape, and may have other keys too. A child's `scale` is applied to
 * its vertices; any other is left to the caller. */
SceneShape read_shape(Node node, const char *other_keys, bool is_child);
void read_shared_shapes(Node list);

/* Keeps a shape for later under a name. */
void share_shape(Node node, json_t *names, const char *name, SceneShape shape);

/* read_surface.c */
SceneShape read_mesh(Node node, amble_vec3 scale);
SceneShape read_heightfield(Node node);
SceneShape read_sdf(Node node);
SceneShape read_chain(Node node);

/* Exactly `count` materials, to be freed with free; null if they are missing or wrong. */
uint16_t *read_materials(Node list, size_t count);

/* read_grid.c */
SceneShape read_grid(Node node);

/* One block of cells or a list of them, kept with the scene. */
const Fill *read_fills(Node node, size_t *count);

/* read_collider.c */

/* Reads the scene's next collider. `name` stands in for a missing one, unless it is null. */
SceneCollider *read_collider(Node node, const char *name);
void read_collider_properties(Node node, amble_collider_def *def);

/* read_edits.c */
void read_edits(Node list);

/* read_character.c */
void read_characters(Node list);

/* read_settings.c */

/* The keys of the settings, of the filter and of the body's axes. */
const char *setting_keys(Node node);

/* Each returns whether the object has any of its keys. */
bool read_settings(Node object, amble_settings *settings);
bool read_filter(Node object, SceneFilter *filter);

/* node_check, for an error about settings. */
void check_settings(Node object, amble_status status);

#endif

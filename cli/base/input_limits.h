/* How much input the command takes. docs/levels.md lists the usual values. */
#ifndef CLI_BASE_INPUT_LIMITS_H
#define CLI_BASE_INPUT_LIMITS_H

#include <stddef.h>

typedef struct Limits {
    size_t scene_bytes, level_bytes;
    size_t json_values, json_depth;
    size_t triangles;       /* in a level file, and in all the meshes of a scene */
    size_t vertices;        /* in a level file */
    size_t concave_corners; /* of one face: cutting it up takes quadratic time */
    size_t parts;           /* in all the compounds of a scene, nested ones counted at each use */
    size_t ignored;         /* colliders in all the ignore lists of a scene */
    size_t fill_chunks;     /* crossed by the surfaces of the large fills of a scene */
    size_t ticks, characters;
    size_t world_bytes; /* that the library may allocate */
} Limits;

extern const Limits USUAL_LIMITS;

#endif

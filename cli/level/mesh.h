/* The triangles of a level file. */
#ifndef CLI_LEVEL_MESH_H
#define CLI_LEVEL_MESH_H

#include <amble/shape.h>

#include "base/input_limits.h"
#include "base/list.h"
#include "base/problem.h"

typedef struct LevelTriangle {
    uint32_t corners[3];
} LevelTriangle;

/* Starts out all zero. */
typedef struct LevelMesh {
    LIST(amble_vec3) vertices;
    LIST(LevelTriangle) triangles;
} LevelMesh;

bool level_mesh_add_vertex(LevelMesh *mesh, amble_vec3 vertex, const Limits *limits,
                           Problem *problem);

/* Adds a convex or concave face of three or more of the mesh's vertices, as triangles. */
bool level_mesh_add_face(LevelMesh *mesh, const uint32_t *corners, size_t count,
                         const Limits *limits, Problem *problem);

/* Points into the mesh. */
amble_mesh_def level_mesh_def(const LevelMesh *mesh);

void level_mesh_free(LevelMesh *mesh);

#endif

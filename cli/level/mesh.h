/* The triangles of a level file, and the readers that collect them. */
#ifndef CLI_LEVEL_MESH_H
#define CLI_LEVEL_MESH_H

#include <amble/shape.h>

#include "base/file.h"
#include "base/input_limits.h"
#include "base/list.h"

enum { DEEPEST_NODE = 1000 };

typedef struct LevelTriangle {
    uint32_t corners[3];
} LevelTriangle;

/* Starts out all zero. */
typedef struct LevelMesh {
    LIST(amble_vec3) vertices;
    LIST(LevelTriangle) triangles;
    LIST(uint32_t) corners; /* of the face that is being read */
} LevelMesh;

/* Points into the mesh. */
amble_mesh_def level_mesh_def(const LevelMesh *mesh);
void level_mesh_free(LevelMesh *mesh);

/* A file on its way into a mesh. The caller frees the bytes and the mesh, whatever happens. */
typedef struct Import {
    const char *path; /* other files are found beside it; if it is null, they are refused */
    Bytes bytes;      /* a reader may change them */
    LevelMesh mesh;
    const Limits *limits;
    Problem *problem;
} Import;

typedef bool MeshReader(Import *import);
MeshReader obj_read, ply_read, stl_read, gltf_read, fbx_read;

bool import_vertex(Import *import, amble_vec3 vertex);

/* The next corner of a face: one of the mesh's vertices, or a new one. */
bool import_corner(Import *import, size_t vertex);
bool import_corner_at(Import *import, amble_vec3 point);

/* Cuts the face, convex or concave, into triangles. A mirrored one is wound the other way. */
bool import_face(Import *import, bool mirrored);

/* Refuses that many triangles if they are past the limit. */
bool import_allows(Import *import, double triangles);

#endif

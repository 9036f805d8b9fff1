/* Levels from OBJ files, through the command's reader. */
#include <stdio.h>
#include <stdlib.h>

#include "level/level.h"
#include "level/mesh.h"

bool level_read(const char *path, Level *level) {
    Problem problem = {0};
    Import import = {.limits = &USUAL_LIMITS, .problem = &problem};
    LevelMesh *mesh = &import.mesh;
    bool good = file_read(path, USUAL_LIMITS.level_bytes, &import.bytes, &problem) &&
                obj_read(&import) &&
                (mesh->triangles.count > 0 || problem_set(&problem, "it has no faces"));
    *level = (Level){0};
    for (size_t i = 0; good && i < mesh->vertices.count; i++)
        level_add_vertex(level, mesh->vertices.items[i]);
    for (size_t i = 0; good && i < mesh->triangles.count; i++) {
        const uint32_t *corners = mesh->triangles.items[i].corners;
        level_add_triangle(level, corners[0], corners[1], corners[2]);
    }
    if (!good) fprintf(stderr, "%s: %s\n", path, problem.text);
    free(import.bytes.data);
    level_mesh_free(mesh);
    return good;
}

/* A level: triangles in metres with +Y up, in the floats that every peer can take. */
#ifndef BENCH_LEVEL_H
#define BENCH_LEVEL_H

#include "support.h"

#ifdef __cplusplus
extern "C" {
#endif

/* All zero is an empty level. Triangles face the side from which they run anticlockwise. */
typedef struct Level {
    float *coordinates; /* three a vertex */
    uint32_t *indices;  /* three a triangle */
    size_t vertex_count, triangle_count;
    size_t vertex_capacity, triangle_capacity;
} Level;

/* Prints the cause and returns false if the file is not a good OBJ with triangles in it. */
bool level_read(const char *path, Level *level);
void level_free(Level *level);

amble_vec3 level_vertex(const Level *level, size_t index);
amble_aabb level_bounds(const Level *level);
amble_shape_id level_shape(const Level *level, amble_world *world);

uint32_t level_add_vertex(Level *level, amble_vec3 point);
void level_add_triangle(Level *level, uint32_t first, uint32_t second, uint32_t third);

/* The parallelogram on two sides, cut into cells. It faces along the first side cross the second.
 * With `height`, each vertex is raised by the height under it. */
void level_add_sheet(Level *level, amble_vec3 corner, const amble_vec3 sides[2], uint32_t cells,
                     double (*height)(double x, double z));
void level_add_quad(Level *level, amble_vec3 corner, amble_vec3 first_side, amble_vec3 second_side);
void level_add_box(Level *level, amble_pose pose, amble_vec3 half);

#ifdef __cplusplus
}
#endif
#endif

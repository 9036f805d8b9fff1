#include "level/level.h"

#include <stdlib.h>

#include "vector.h"

void level_free(Level *level) {
    free(level->coordinates);
    free(level->indices);
    *level = (Level){0};
}

Vec level_vertex(const Level *level, size_t index) {
    const float *point = level->coordinates + 3 * index;
    return (Vec){point[0], point[1], point[2]};
}

amble_aabb level_bounds(const Level *level) {
    amble_aabb bounds = {level_vertex(level, 0), level_vertex(level, 0)};
    for (size_t i = 1; i < level->vertex_count; i++) {
        bounds.min = lowest(bounds.min, level_vertex(level, i));
        bounds.max = highest(bounds.max, level_vertex(level, i));
    }
    return bounds;
}

amble_shape_id level_shape(const Level *level, amble_world *world) {
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices.data = level->coordinates;
    mesh.vertices.count = level->vertex_count;
    mesh.indices = level->indices;
    mesh.triangle_count = level->triangle_count;
    amble_shape_id shape;
    must(amble_shape_mesh(world, &mesh, &shape));
    return shape;
}

uint32_t level_add_vertex(Level *level, Vec point) {
    if (level->vertex_count == level->vertex_capacity) {
        level->vertex_capacity = 2 * level->vertex_capacity + 64;
        level->coordinates =
            resized_array(level->coordinates, level->vertex_capacity, sizeof(float[3]));
    }
    float *added = level->coordinates + 3 * level->vertex_count;
    added[0] = (float)point.x;
    added[1] = (float)point.y;
    added[2] = (float)point.z;
    return (uint32_t)level->vertex_count++;
}

void level_add_triangle(Level *level, uint32_t first, uint32_t second, uint32_t third) {
    if (level->triangle_count == level->triangle_capacity) {
        level->triangle_capacity = 2 * level->triangle_capacity + 64;
        level->indices =
            resized_array(level->indices, level->triangle_capacity, sizeof(uint32_t[3]));
    }
    uint32_t *added = level->indices + 3 * level->triangle_count++;
    added[0] = first;
    added[1] = second;
    added[2] = third;
}

void level_add_sheet(Level *level, Vec corner, const Vec sides[2], uint32_t cells,
                     double (*height)(double x, double z)) {
    uint32_t first = (uint32_t)level->vertex_count;
    for (uint32_t row = 0; row <= cells; row++)
        for (uint32_t column = 0; column <= cells; column++) {
            Vec point = add(corner, add(times(sides[0], (double)row / cells),
                                        times(sides[1], (double)column / cells)));
            level_add_vertex(level, raised(point, height ? height(point.x, point.z) : 0));
        }
    for (uint32_t row = 0; row < cells; row++)
        for (uint32_t column = 0; column < cells; column++) {
            uint32_t here = first + row * (cells + 1) + column, next_row = here + cells + 1;
            level_add_triangle(level, here, next_row, next_row + 1);
            level_add_triangle(level, here, next_row + 1, here + 1);
        }
}

void level_add_quad(Level *level, Vec corner, Vec first_side, Vec second_side) {
    level_add_sheet(level, corner, (Vec[]){first_side, second_side}, 1, NULL);
}

void level_add_box(Level *level, amble_pose pose, Vec half) {
    /* Bits 0, 1 and 2 of a corner's number say whether it is high in X, Y and Z. */
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    uint32_t corners[8];
    for (int i = 0; i < 8; i++) {
        Vec local = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
        corners[i] = level_add_vertex(level, amble_pose_to_world(pose, local));
    }
    for (int i = 0; i < 6; i++) {
        const uint32_t *face = faces[i];
        level_add_triangle(level, corners[face[0]], corners[face[1]], corners[face[2]]);
        level_add_triangle(level, corners[face[0]], corners[face[2]], corners[face[3]]);
    }
}

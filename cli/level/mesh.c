#include "level/mesh.h"

#include <stdlib.h>

#include "base/vector.h"

/* A corner of a face that is being cut up, in a ring of those that are left. */
typedef struct Corner {
    double x, y; /* in the face's plane, where the ring runs anticlockwise */
    uint32_t vertex;
    struct Corner *before, *after;
    bool ear; /* it can be cut off with its two neighbours */
} Corner;

static amble_vec3 face_normal(const amble_vec3 *vertices, const uint32_t *corners, size_t count) {
    amble_vec3 first = vertices[corners[0]];
    amble_vec3 sum = {0, 0, 0};
    for (size_t i = 2; i < count; i++) {
        sum = plus(
            sum, cross(minus(vertices[corners[i - 1]], first), minus(vertices[corners[i]], first)));
    }
    return sum;
}

/* A fan covers a face exactly if none of its triangles is turned over. */
static bool fans_out(const amble_vec3 *vertices, const uint32_t *corners, size_t count,
                     amble_vec3 normal) {
    amble_vec3 first = vertices[corners[0]];
    for (size_t i = 2; i < count; i++) {
        amble_vec3 blade =
            cross(minus(vertices[corners[i - 1]], first), minus(vertices[corners[i]], first));
        if (dot(blade, normal) < 0) return false;
    }
    return true;
}

/* Dropping a coordinate, unlike turning, keeps points that are in line exactly so. */
static Corner flatten(amble_vec3 point, amble_vec3 normal) {
    if (fabs(normal.x) >= fabs(normal.y) && fabs(normal.x) >= fabs(normal.z)) {
        return (Corner){.x = normal.x > 0 ? point.y : -point.y, .y = point.z};
    }
    if (fabs(normal.y) >= fabs(normal.z)) {
        return (Corner){.x = normal.y > 0 ? point.z : -point.z, .y = point.x};
    }
    return (Corner){.x = normal.z > 0 ? point.x : -point.x, .y = point.y};
}

static double turn(const Corner *a, const Corner *b, const Corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const Corner *a, const Corner *b) { return a->x == b->x && a->y == b->y; }

static bool is_ear(const Corner *tip) {
    const Corner *before = tip->before;
    const Corner *after = tip->after;
    double bend = turn(before, tip, after);
    if (bend <= 0) return bend == 0;
    for (const Corner *other = after->after; other != before; other = other->after) {
        if (turn(after, before, other) < 0 || turn(before, tip, other) < 0 ||
            turn(tip, after, other) < 0) {
            continue;
        }
        /* A face with a hole meets itself along the bridge to that hole. */
        if (!coincide(other, before) && !coincide(other, tip) && !coincide(other, after)) {
            return false;
        }
    }
    return true;
}

static void add_triangle(LevelMesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    mesh->triangles.items[mesh->triangles.count++] = (LevelTriangle){{a, b, c}};
}

static void clip_ears(LevelMesh *mesh, Corner *ring, size_t count) {
    for (size_t i = 0; i < count; i++) ring[i].ear = is_ear(&ring[i]);
    Corner *tip = ring;
    for (size_t left = count; left >= 3; left--) {
        /* A face that crosses itself may have no ear; then any corner has to do. */
        for (size_t tried = 0; tried < left && !tip->ear; tried++) tip = tip->after;
        Corner *before = tip->before;
        Corner *after = tip->after;
        add_triangle(mesh, before->vertex, tip->vertex, after->vertex);
        if (left == 3) break;
        before->after = after;
        after->before = before;
        before->ear = is_ear(before);
        after->ear = is_ear(after);
        tip = after->after;
    }
}

static bool add_concave_face(LevelMesh *mesh, const uint32_t *corners, size_t count,
                             amble_vec3 normal) {
    Corner *ring = malloc(count * sizeof *ring);
    if (!ring) return false;
    for (size_t i = 0; i < count; i++) {
        ring[i] = flatten(mesh->vertices.items[corners[i]], normal);
        ring[i].vertex = corners[i];
        ring[i].before = &ring[(i + count - 1) % count];
        ring[i].after = &ring[(i + 1) % count];
    }
    clip_ears(mesh, ring, count);
    free(ring);
    return true;
}

bool import_allows(Import *import, double triangles) {
    size_t limit = import->limits->triangles;
    return triangles <= (double)limit ||
           problem_set(import->problem, "more than the limit of %zu triangles", limit);
}

bool import_face(Import *import, bool mirrored) {
    LevelMesh *mesh = &import->mesh;
    Problem *problem = import->problem;
    uint32_t *corners = mesh->corners.items;
    size_t count = mesh->corners.count;
    mesh->corners.count = 0;
    if (count < 3) return problem_set(problem, "a face needs 3 corners or more, not %zu", count);
    if (!LIST_RESERVE(mesh->triangles, count - 2)) return problem_no_memory(problem);
    for (size_t i = 1, k = count - 1; mirrored && i < k; i++, k--) {
        uint32_t swapped = corners[i];
        corners[i] = corners[k];
        corners[k] = swapped;
    }
    amble_vec3 normal = face_normal(mesh->vertices.items, corners, count);
    if (count == 3 || fans_out(mesh->vertices.items, corners, count, normal)) {
        for (size_t i = 2; i < count; i++)
            add_triangle(mesh, corners[0], corners[i - 1], corners[i]);
        return true;
    }
    if (count > import->limits->concave_corners) {
        return problem_set(problem, "a concave face has more than the limit of %zu corners",
                           import->limits->concave_corners);
    }
    return add_concave_face(mesh, corners, count, normal) || problem_no_memory(problem);
}

bool import_vertex(Import *import, amble_vec3 vertex) {
    Problem *problem = import->problem;
    if (!is_coordinate(vertex.x) || !is_coordinate(vertex.y) || !is_coordinate(vertex.z)) {
        return problem_set(problem, "a coordinate must be finite, and within the limit of 1e9");
    }
    if (import->mesh.vertices.count >= import->limits->vertices) {
        return problem_set(problem, "more than the limit of %zu vertices",
                           import->limits->vertices);
    }
    return LIST_ADD(import->mesh.vertices, vertex) || problem_no_memory(problem);
}

bool import_corner(Import *import, size_t vertex) {
    LevelMesh *mesh = &import->mesh;
    return import_allows(import, (double)(mesh->triangles.count + mesh->corners.count) - 1) &&
           (LIST_ADD(mesh->corners, (uint32_t)vertex) || problem_no_memory(import->problem));
}

bool import_corner_at(Import *import, amble_vec3 point) {
    return import_corner(import, import->mesh.vertices.count) && import_vertex(import, point);
}

amble_mesh_def level_mesh_def(const LevelMesh *mesh) {
    amble_mesh_def def = amble_mesh_defaults();
    def.vertices = (amble_points){mesh->vertices.items, mesh->vertices.count, 0, AMBLE_DOUBLE};
    def.indices = mesh->triangles.items;
    def.triangle_count = mesh->triangles.count;
    return def;
}

void level_mesh_free(LevelMesh *mesh) {
    free(mesh->vertices.items);
    free(mesh->triangles.items);
    free(mesh->corners.items);
    *mesh = (LevelMesh){0};
}

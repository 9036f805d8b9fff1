/* Shapes that are made of many samples: meshes, chains, height fields and distance fields. */
#include <math.h>
#include <stdlib.h>

#include "level/level.h"
#include "scene/read.h"

static void *scratch(Node node, size_t count, size_t size) {
    void *memory = failed(node) ? NULL : calloc(count + 1, size);
    if (!memory) node_fail(node, "out of memory");
    return memory;
}

uint16_t *read_materials(Node list, size_t count) {
    if (!is_list_of(list, count, "materials")) return NULL;
    uint16_t *materials = scratch(list, count, sizeof *materials);
    for (size_t i = 0; materials && i < count; i++) materials[i] = read_material(item(&list, i), 0);
    return materials;
}

static void read_inline_mesh(Node node, LevelMesh *mesh) {
    Node vertices = required(&node, "vertices");
    Node triangles = member(&node, "triangles");
    mesh->vertices.items = read_points(vertices, &mesh->vertices.count);
    int64_t last = (int64_t)mesh->vertices.count - 1;
    if (!triangles.json && mesh->vertices.count % 3) {
        node_fail(vertices, "without \"triangles\", vertices must come in threes");
    }
    size_t count = triangles.json ? read_count(triangles) : mesh->vertices.count / 3;
    mesh->triangles.items = scratch(node, count, sizeof(LevelTriangle));
    for (size_t i = 0; i < count && !failed(node); i++, mesh->triangles.count++) {
        Node triangle = item(&triangles, i);
        is_list_of(triangle, 3, "indices");
        for (size_t k = 0; k < 3; k++) {
            int64_t index = read_whole(item(&triangle, k), 0, UINT32_MAX, (int64_t)(3 * i + k));
            if (index > last) {
                node_fail(item(&triangle, k), "vertex %lld is out of range: there are %zu, from 0",
                          (long long)index, mesh->vertices.count);
            }
            mesh->triangles.items[i].corners[k] = (uint32_t)index;
        }
    }
}

static SceneShape make_mesh(Node node, LevelMesh *mesh, amble_vec3 scale) {
    SceneShape shape = {.parts = 1};
    node_spend(node, &node.reader->scene->triangles, (double)mesh->triangles.count,
               node.reader->limits->triangles, "triangles");
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        node_fail(member(&node, "scale"), "must not be zero");
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        amble_vec3 *vertex = &mesh->vertices.items[i];
        *vertex = (amble_vec3){vertex->x * scale.x, vertex->y * scale.y, vertex->z * scale.z};
    }
    uint16_t *materials = read_materials(member(&node, "materials"), mesh->triangles.count);
    amble_mesh_def def = level_mesh_def(mesh);
    def.materials = materials;
    if (!failed(node)) node_check(node, amble_shape_mesh(world_of(node), &def, &shape.id));
    free(materials);
    level_mesh_free(mesh);
    return shape;
}

/* A file is read once, however many colliders use it as it is. */
static SceneShape read_mesh_file(Node node, const char *path, amble_vec3 scale) {
    Reader *reader = node.reader;
    bool as_it_is = scale.x == 1 && scale.y == 1 && scale.z == 1;
    json_t *place = as_it_is ? json_object_get(reader->mesh_files, path) : NULL;
    if (place) return reader->shared.items[json_integer_value(place)];
    LevelMesh mesh = {0};
    if (!level_read_mesh(path, reader->limits, &mesh, reader->problem)) {
        problem_locate(reader->problem, "%s", path);
        node_locate(member(&node, "file"));
    }
    SceneShape shape = make_mesh(node, &mesh, scale);
    if (as_it_is) share_shape(node, reader->mesh_files, path, shape);
    return shape;
}

SceneShape read_mesh(Node node, amble_vec3 scale) {
    if (!member(&node, "file").json) {
        LevelMesh mesh = {0};
        read_inline_mesh(node, &mesh);
        return make_mesh(node, &mesh, scale);
    }
    forbid_both(node, "file", "vertices");
    forbid_both(node, "file", "triangles");
    forbid_both(node, "file", "materials");
    char *path = read_level_path(member(&node, "file"));
    SceneShape shape = path ? read_mesh_file(node, path, scale) : (SceneShape){0};
    free(path);
    return shape;
}

SceneShape read_chain(Node node) {
    amble2_chain_def def = amble2_chain_defaults();
    amble_vec3 *points = read_points(required(&node, "points"), &def.count);
    amble2_vec *line = flat_points(points, def.count);
    def.loop = read_bool(member(&node, "loop"), false);
    if (def.count < 2) node_fail(member(&node, "points"), "must have 2 points or more");
    if (!line) node_fail(node, "out of memory");
    uint16_t *materials = read_materials(member(&node, "materials"), def.count - !def.loop);
    def.points = line;
    def.materials = materials;
    SceneShape shape = {.parts = 1};
    if (!failed(node)) node_check(node, amble2_shape_chain(world_of(node), &def, &shape.id));
    free(points);
    free(line);
    free(materials);
    return shape;
}

/* Checked before any room is made, since the first row alone could promise a huge table. */
static bool is_table_of(Node table, size_t rows, size_t columns, const char *what) {
    bool right = is_list_of(table, rows, "rows");
    for (size_t k = 0; right && k < rows; k++) right = is_list_of(item(&table, k), columns, what);
    return right;
}

static double *read_heights(Node table, size_t rows, size_t columns) {
    if (rows < 2 || columns < 2) node_fail(table, "must have at least 2 rows of 2 heights");
    if (!is_table_of(table, rows, columns, "heights, as the first row does")) return NULL;
    double *heights = scratch(table, rows * columns, sizeof *heights);
    for (size_t k = 0; heights && k < rows; k++) {
        Node row = item(&table, k);
        for (size_t i = 0; i < columns; i++) {
            Node height = item(&row, i);
            heights[k * columns + i] = json_is_null(height.json) ? NAN : read_number(height, 0);
        }
    }
    return heights;
}

static uint16_t *read_cell_materials(Node table, size_t rows, size_t columns) {
    if (!is_table_of(table, rows, columns, "materials")) return NULL;
    uint16_t *materials = scratch(table, rows * columns, sizeof *materials);
    for (size_t k = 0; materials && k < rows; k++) {
        Node row = item(&table, k);
        for (size_t i = 0; i < columns; i++) {
            materials[k * columns + i] = read_material(item(&row, i), 0);
        }
    }
    return materials;
}

SceneShape read_heightfield(Node node) {
    amble_heightfield_def def = amble_heightfield_defaults();
    Node cell = member(&node, "cell");
    bool uneven = json_is_array(cell.json) && is_list_of(cell, 2, "numbers (x, z)");
    def.cell_x = read_number(uneven ? item(&cell, 0) : cell, 1);
    def.cell_z = read_number(uneven ? item(&cell, 1) : cell, 1);
    if (def.cell_x <= 0 || def.cell_z <= 0) node_fail(cell, "must be above 0");
    Node table = required(&node, "heights");
    def.rows = (uint32_t)read_count(table);
    def.columns = (uint32_t)read_count(item(&table, 0));
    double *heights = read_heights(table, def.rows, def.columns);
    uint16_t *materials =
        read_cell_materials(member(&node, "materials"), def.rows - 1, def.columns - 1);
    def.type = AMBLE_DOUBLE;
    def.heights = heights;
    def.materials = materials;
    SceneShape shape = {.parts = 1};
    if (!failed(node)) node_check(node, amble_shape_heightfield(world_of(node), &def, &shape.id));
    free(heights);
    free(materials);
    return shape;
}

SceneShape read_sdf(Node node) {
    amble_sdf_def def = amble_sdf_defaults();
    def.cell = read_number(member(&node, "cell"), 1);
    Node size = required(&node, "size");
    is_list_of(size, 3, "whole numbers");
    double promised = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        def.counts[axis] = (uint32_t)read_whole(item(&size, axis), 2, AMBLE_MAX_SAMPLES, 2);
        promised *= def.counts[axis];
    }
    Node list = required(&node, "values");
    size_t count = read_count(list);
    if ((double)count != promised) {
        node_fail(list, "must have %.15g numbers, as \"size\" says, not %zu", promised, count);
    }
    double *values = scratch(list, count, sizeof *values);
    for (size_t i = 0; values && i < count; i++) values[i] = read_number(item(&list, i), 0);
    def.type = AMBLE_DOUBLE;
    def.values = values;
    SceneShape shape = {.parts = 1};
    if (!failed(node)) node_check(node, amble_shape_sdf(world_of(node), &def, &shape.id));
    free(values);
    return shape;
}

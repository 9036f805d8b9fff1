/* Voxel grids and tile maps. */
#include <math.h>
#include <stdlib.h>

#include "level/level.h"
#include "scene/read.h"

enum {
    CHUNK_SIDE = 16, /* as voxels.h states */
    FREE_CHUNKS = 32 /* a column of terrain: it costs in proportion to its own text */
};

static int32_t read_index(Node node) {
    return (int32_t)read_whole(node, -AMBLE_MAX_CELL, AMBLE_MAX_CELL, 0);
}

static amble_cell read_cell(Node node) {
    amble_cell cell = {0, 0, 0};
    if (!is_list_of(node, (size_t)space_of(node)->dimensions, "whole numbers")) return cell;
    cell.x = read_index(item(&node, 0));
    cell.y = read_index(item(&node, 1));
    cell.z = read_index(item(&node, 2));
    return cell;
}

static double span(int32_t min, int32_t max) { return (double)max - min + 1; }

static double chunk_span(int32_t min, int32_t max) {
    return floor((double)max / CHUNK_SIDE) - floor((double)min / CHUNK_SIDE) + 1;
}

static double inner(double chunks) { return chunks > 2 ? chunks - 2 : 0; }

/* A fill costs by the chunks that its surface crosses. */
static bool pay_for_fill(Node node, amble_cell min, amble_cell max) {
    double x = chunk_span(min.x, max.x);
    double y = chunk_span(min.y, max.y);
    double z = chunk_span(min.z, max.z);
    double crossed = x * y * z - inner(x) * inner(y) * inner(z);
    if (crossed > AMBLE_MAX_FILL_CHUNKS) {
        node_fail(node,
                  "too many cells: its surface crosses more than the limit of %d chunks of "
                  "%d cells a side",
                  AMBLE_MAX_FILL_CHUNKS, CHUNK_SIDE);
    }
    return node_spend(node, &node.reader->fill_chunks, crossed > FREE_CHUNKS ? crossed : 0,
                      node.reader->limits->fill_chunks, "chunks in all large fills");
}

static Fill read_fill(Node node) {
    Fill fill = {0};
    if (!is_object_of(node, "min max material cells", "")) return fill;
    forbid_both(node, "material", "cells");
    amble_cell min = fill.min = read_cell(required(&node, "min"));
    amble_cell max = fill.max = read_cell(required(&node, "max"));
    if (max.x < min.x || max.y < min.y || max.z < min.z) {
        node_fail(member(&node, "max"), "must not be below \"min\" on any axis");
    }
    if (!pay_for_fill(node, min, max)) return fill;
    fill.material = read_material(member(&node, "material"), 1);
    size_t count = (size_t)(span(min.x, max.x) * span(min.y, max.y) * span(min.z, max.z));
    uint16_t *cells = read_materials(member(&node, "cells"), count);
    if (cells) fill.cells = node_keep_copy(node, cells, count * sizeof *cells);
    free(cells);
    return fill;
}

static Node fill_at(const Node *fills, size_t index) {
    return json_is_object(fills->json) ? *fills : item(fills, index);
}

const Fill *read_fills(Node node, size_t *count) {
    *count = json_is_object(node.json) ? 1 : read_count(node);
    Fill *fills = node_keep(node, *count, sizeof *fills);
    for (size_t i = 0; fills && i < *count; i++) fills[i] = read_fill(fill_at(&node, i));
    return fills;
}

static void read_boxes(Node list, amble_aabb *boxes, size_t *count) {
    if (read_count(list) > AMBLE_MAX_CELL_BOXES) {
        node_fail(list, "more than the limit of %d boxes", AMBLE_MAX_CELL_BOXES);
    }
    for (*count = 0; *count < read_count(list); ++*count) {
        Node box = item(&list, *count);
        is_object_of(box, "min max", "");
        boxes[*count].min = read_vector(required(&box, "min"), ZERO);
        boxes[*count].max = read_vector(required(&box, "max"), ZERO);
    }
}

static void define(Node node, Node material, amble_shape_id grid, const amble_material_def *def) {
    uint16_t number = (uint16_t)read_whole(material, 1, UINT16_MAX, 1);
    if (!failed(node)) node_check(node, space_of(node)->define(world_of(node), grid, number, def));
}

static void read_material_def(Node node, amble_shape_id grid) {
    if (!is_object_of(node, "material role one_way boxes hull", "")) return;
    amble_aabb boxes[AMBLE_MAX_CELL_BOXES];
    amble_material_def def = amble_material_defaults();
    Node one_way = member(&node, "one_way");
    def.role = read_role(member(&node, "role"), one_way.json ? AMBLE_ROLE_ONE_WAY : def.role);
    def.one_way = read_vector(one_way, def.one_way);
    read_boxes(member(&node, "boxes"), boxes, &def.box_count);
    amble_vec3 *hull = read_points(member(&node, "hull"), &def.hull_count);
    def.boxes = boxes;
    def.hull = hull;
    define(node, required(&node, "material"), grid, &def);
    free(hull);
}

static void read_material_defs(Node node, amble_shape_id grid) {
    Node materials = member(&node, "materials");
    for (size_t i = 0; i < read_count(materials); i++) read_material_def(item(&materials, i), grid);
    amble_material_def open = amble_material_defaults();
    open.role = AMBLE_ROLE_PASSABLE;
    Node passable = member(&node, "passable");
    for (size_t i = 0; i < read_count(passable); i++) {
        define(item(&passable, i), item(&passable, i), grid, &open);
    }
}

static void read_cell_file(Node file, amble_shape_id grid) {
    Reader *reader = file.reader;
    char *path = read_level_path(file);
    if (!path) return;
    VoxScene vox;
    if (level_read_cells(path, reader->limits, &vox, reader->problem)) {
        node_spend(file, &reader->file_cells, (double)vox.count, VOX_MAX_CELLS, "cells from files");
        for (size_t i = 0; i < vox.count && !failed(file); i++) {
            VoxCell cell = vox.cells[i];
            node_check(file, amble_voxels_set(world_of(file), grid, cell.cell, cell.material));
        }
        vox_release(&vox);
    } else {
        problem_locate(reader->problem, "%s", path);
        node_locate(file);
    }
    free(path);
}

SceneShape read_grid(Node node) {
    SceneShape shape = {.parts = 1, .is_grid = true};
    amble_voxels_def def = amble_voxels_defaults();
    def.cell = read_size(member(&node, "cell"), def.cell);
    def.unloaded = read_material(member(&node, "unloaded"), 0);
    Node list = member(&node, "fill");
    size_t count;
    const Fill *fills = read_fills(list, &count);
    if (!node_check(node, space_of(node)->create_grid(world_of(node), &def, &shape.id))) {
        return shape;
    }
    read_material_defs(node, shape.id);
    if (member(&node, "file").json) read_cell_file(member(&node, "file"), shape.id);
    for (size_t i = 0; i < count && !failed(node); i++) {
        node_check(fill_at(&list, i), scene_fill(node.reader->scene, shape.id, &fills[i]));
    }
    return shape;
}

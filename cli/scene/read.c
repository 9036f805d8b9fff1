#include "scene/read.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"

void remember(Node node, json_t *names, const char *name, size_t place) {
    if (json_object_set_new_nocheck(names, name, json_integer((json_int_t)place))) {
        node_fail(node, "out of memory");
    }
}

const char *read_name(Node node, const char *kind, size_t number) {
    char numbered[48];
    snprintf(numbered, sizeof numbered, "%s %zu", kind, number);
    const char *name = read_kept_text(node, numbered);
    return name ? name : "";
}

char *read_level_path(Node node) {
    const char *name = read_text(node, NULL);
    const char *scene_path = node.reader->path;
    if (!scene_path) node_fail(node, "this scene cannot refer to files");
    if (!name || !scene_path) return NULL;
    const char *slash = strrchr(scene_path, '/');
    size_t folder = slash && name[0] != '/' ? (size_t)(slash + 1 - scene_path) : 0;
    char *path = malloc(folder + strlen(name) + 1);
    if (!path) {
        node_fail(node, "out of memory");
        return NULL;
    }
    memcpy(path, scene_path, folder);
    memcpy(path + folder, name, strlen(name) + 1);
    /* Scenes written on Windows separate folders with backslashes. */
    for (char *at = path + folder; (at = strchr(at, '\\'));) *at = '/';
    return path;
}

static void *allocate_within_limit(void *context, size_t size) {
    Scene *scene = context;
    void *memory = size <= scene->spare_bytes ? malloc(size) : NULL;
    if (memory) scene->spare_bytes -= size;
    return memory;
}

static void release_within_limit(void *context, void *memory, size_t size) {
    Scene *scene = context;
    scene->spare_bytes += size;
    free(memory);
}

static double read_dt(Node node) {
    double dt = read_number(node, 1.0 / 60);
    if (dt < 0 || dt > AMBLE_MAX_COORDINATE) node_fail(node, "must be a number from 0 to 1e9");
    return dt;
}

static void read_lags(Node list) {
    Scene *scene = list.reader->scene;
    scene->lag_count = read_count(list);
    Lag *lags = node_keep(list, scene->lag_count, sizeof *lags);
    for (size_t i = 0; i < scene->lag_count && !failed(list); i++) {
        Node lag = item(&list, i);
        is_object_of(lag, "tick dt", "");
        Node tick = required(&lag, "tick");
        lags[i].tick = (size_t)read_whole(tick, 1, INT64_C(1) << 53, 1);
        lags[i].dt = read_dt(required(&lag, "dt"));
        if (i && lags[i].tick <= lags[i - 1].tick) node_fail(tick, "must be after the one before");
    }
    scene->lags = lags;
}

static bool read_header(Node root) {
    Scene *scene = root.reader->scene;
    Node format = member(&root, "format");
    if (read_number(format, 1) != 1) node_fail(format, "this version reads only format 1");
    is_object_of(root, "format about dt lags dimensions surfaces shapes colliders characters edits",
                 "");
    required(&root, "format");
    scene->about = read_kept_text(member(&root, "about"), NULL);
    scene->dt = read_dt(member(&root, "dt"));
    read_lags(member(&root, "lags"));
    Node dimensions = member(&root, "dimensions");
    double count = read_number(dimensions, 3);
    if (count != 2 && count != 3) node_fail(dimensions, "must be 2 or 3");
    if (failed(root)) return false;

    scene->space = count == 2 ? &SPACE_2D : &SPACE_3D;
    scene->spare_bytes = root.reader->limits->world_bytes;
    amble_world_def def = amble_world_defaults();
    def.allocator = (amble_allocator){allocate_within_limit, release_within_limit, scene};
    return node_check(root, scene->space->create_world(&def, &scene->world));
}

static void read_surfaces(Node list) {
    for (size_t i = 0, count = read_count(list); i < count && !failed(list); i++) {
        Node node = item(&list, i);
        is_object_of(node, "material friction speed", "");
        uint16_t material = (uint16_t)read_whole(required(&node, "material"), 0, UINT16_MAX, 0);
        amble_surface_def surface = {read_number(member(&node, "friction"), 1),
                                     read_number(member(&node, "speed"), 1)};
        node_check(node, amble_world_set_surface(list.reader->scene->world, material, surface));
    }
}

static void read_colliders(Node list, Node edits) {
    Scene *scene = list.reader->scene;
    scene->starting_colliders = read_count(list);
    size_t room = scene->starting_colliders;
    for (size_t i = 0; i < json_array_size(edits.json); i++) {
        room += json_object_get(json_array_get(edits.json, i), "add") != NULL;
    }
    scene->colliders = node_keep(list, room, sizeof *scene->colliders);
    for (size_t i = 0; i < scene->starting_colliders && !failed(list); i++) {
        read_collider(item(&list, i), NULL);
    }
}

static void empty_the_world(Node root) {
    Scene *scene = root.reader->scene;
    for (size_t i = scene->character_count; i-- > 0;) {
        node_check(root, amble_character_destroy(scene->world, scene->characters[i].id));
    }
    for (size_t i = scene->collider_count; i-- > 0;) {
        SceneCollider *collider = &scene->colliders[i];
        if (collider->id.index) node_check(root, scene_remove_collider(scene, collider));
    }
}

static void read_scene(Node root) {
    if (!read_header(root)) return;
    read_surfaces(member(&root, "surfaces"));
    read_shared_shapes(member(&root, "shapes"));
    read_colliders(member(&root, "colliders"), member(&root, "edits"));
    read_edits(member(&root, "edits"));
    read_characters(member(&root, "characters"));
    if (!failed(root)) empty_the_world(root);
}

Scene *scene_read(json_t *root, const char *path, const Limits *limits, Problem *problem) {
    Reader reader = {.scene = calloc(1, sizeof(Scene)),
                     .path = path,
                     .limits = limits,
                     .problem = problem,
                     .named_shapes = json_object(),
                     .mesh_files = json_object(),
                     .named_colliders = json_object(),
                     .present_colliders = json_object()};
    if (reader.scene) {
        read_scene((Node){.reader = &reader, .json = root});
    } else {
        problem_no_memory(problem);
    }
    json_decref(reader.named_shapes);
    json_decref(reader.mesh_files);
    json_decref(reader.named_colliders);
    json_decref(reader.present_colliders);
    free(reader.shared.items);
    if (!problem->found) return reader.scene;
    scene_free(reader.scene);
    return NULL;
}

Scene *scene_parse(Bytes *bytes, const char *path, const Limits *limits, Problem *problem) {
    if (!bytes_decode_text(bytes, problem)) return NULL;
    json_t *root = json_parse_within(bytes->data, bytes->size, limits, problem);
    Scene *scene = root ? scene_read(root, path, limits, problem) : NULL;
    json_decref(root);
    return scene;
}

Scene *scene_load(const char *path, const Limits *limits, Problem *problem) {
    Bytes bytes;
    if (!file_read(path, limits->scene_bytes, &bytes, problem)) return NULL;
    Scene *scene = scene_parse(&bytes, path, limits, problem);
    free(bytes.data);
    return scene;
}

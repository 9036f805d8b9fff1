#include <stdlib.h>
#include <string.h>

#include "scene/read.h"

static const char *const KIND_KEYS[] = {[EDIT_ADD] = "add",
                                        [EDIT_REMOVE] = "remove",
                                        [EDIT_POSE] = "pose",
                                        [EDIT_FILL] = "fill",
                                        [EDIT_SET] = "set"};

static Edit read_heading(Node node) {
    Edit edit = {.place = node.index};
    is_object_of(node, "tick collider add remove pose fill set teleport", "");
    edit.tick = (size_t)read_whole(required(&node, "tick"), 0, INT64_C(1) << 53, 0);
    int kinds = 0;
    for (EditKind kind = EDIT_ADD; kind <= EDIT_SET; kind++) {
        if (!member(&node, KIND_KEYS[kind]).json) continue;
        edit.kind = kind;
        kinds++;
    }
    if (kinds != 1) node_fail(node, "an edit needs exactly one of add, remove, pose, fill and set");
    if (edit.kind != EDIT_POSE) forbid_both(node, KIND_KEYS[edit.kind], "teleport");
    return edit;
}

static int compare_edits(const void *left, const void *right) {
    const Edit *a = left;
    const Edit *b = right;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static SceneCollider *read_target(Node node, size_t tick) {
    const char *name = read_text(node, "");
    json_t *place = json_object_get(node.reader->present_colliders, name);
    if (!place) node_fail(node, "no collider is named \"%.60s\" at tick %zu", name, tick);
    if (json_is_null(place)) node_fail(node, "several colliders are named \"%.60s\"", name);
    return failed(node) ? NULL : &node.reader->scene->colliders[json_integer_value(place)];
}

static void read_addition(Node node, Edit *edit) {
    Node target = member(&node, "collider");
    const char *name = read_text(target, NULL);
    edit->collider = read_collider(member(&node, "add"), name);
    if (name && !failed(node) && strcmp(name, edit->collider->name.text) != 0) {
        node_fail(target, "differs from the name of the collider that is added");
    }
}

static void read_removal(Node value, Edit *edit) {
    if (!read_bool(value, true)) node_fail(value, "must be true");
    json_object_del(value.reader->present_colliders, edit->collider->name.text);
    node_check(value, scene_remove_collider(value.reader->scene, edit->collider));
}

static void read_new_pose(Node node, Node value, Edit *edit) {
    is_object_of(value, "position rotation", "");
    edit->pose = read_pose(value);
    edit->has_position = member(&value, "position").json != NULL;
    edit->has_rotation = member(&value, "rotation").json != NULL;
    edit->teleport = read_bool(member(&node, "teleport"), false);
    node_check(value,
               space_of(node)->teleport_collider(world_of(node), edit->collider->id, edit->pose));
}

/* `latest` is the collider's def after the edits so far, or null if there were none. */
static void read_new_properties(Node value, Edit *edit, const amble_collider_def **latest) {
    amble_collider_def def = *latest ? **latest : edit->collider->def;
    is_object_of(value, COLLIDER_PROPERTIES, "");
    read_collider_properties(value, &def);
    node_check(value, space_of(value)->set_collider(world_of(value), edit->collider->id, &def));
    edit->def = *latest = node_keep_copy(value, &def, sizeof def);
}

static void read_edit(Node node, Edit *edit, const amble_collider_def **latest_defs) {
    if (edit->kind == EDIT_ADD) {
        read_addition(node, edit);
        return;
    }
    edit->collider = read_target(required(&node, "collider"), edit->tick);
    if (!edit->collider) return;
    Node value = member(&node, KIND_KEYS[edit->kind]);
    if (edit->kind == EDIT_REMOVE) {
        read_removal(value, edit);
    } else if (edit->kind == EDIT_POSE) {
        read_new_pose(node, value, edit);
    } else if (edit->kind == EDIT_SET) {
        size_t place = (size_t)(edit->collider - node.reader->scene->colliders);
        read_new_properties(value, edit, &latest_defs[place]);
    } else {
        if (!edit->collider->is_grid) node_fail(value, "only voxels and tiles can be filled");
        edit->fills = read_fills(value, &edit->fill_count);
    }
}

void read_edits(Node list) {
    Scene *scene = list.reader->scene;
    size_t count = read_count(list);
    scene->edits = node_keep(list, count, sizeof *scene->edits);
    const amble_collider_def **latest_defs =
        node_keep(list, scene->collider_count + count, sizeof *latest_defs);
    for (size_t i = 0; i < count && !failed(list); i++) {
        scene->edits[i] = read_heading(item(&list, i));
    }
    if (failed(list)) return;
    scene->edit_count = count;
    qsort(scene->edits, count, sizeof *scene->edits, compare_edits);
    for (size_t i = 0; i < count && !failed(list); i++) {
        read_edit(item(&list, scene->edits[i].place), &scene->edits[i], latest_defs);
    }
}

#include "scene/read.h"

void read_collider_properties(Node node, amble_collider_def *def) {
    Node one_way = member(&node, "one_way");
    def->role = read_role(member(&node, "role"), def->role);
    def->one_way = read_vector(one_way, def->one_way);
    if (one_way.json && def->role == AMBLE_ROLE_SOLID) def->role = AMBLE_ROLE_ONE_WAY;
    if (one_way.json && def->role != AMBLE_ROLE_ONE_WAY) {
        node_fail(one_way, "only a solid collider can be one-way");
    }
    def->scale = read_size(member(&node, "scale"), def->scale);
    def->layer = read_bits(member(&node, "layer"), def->layer);
    def->surface_velocity = read_vector(member(&node, "surface_velocity"), def->surface_velocity);
    def->mass = read_number(member(&node, "mass"), def->mass);
    def->material = read_material(member(&node, "material"), def->material);
}

static Leg read_leg(Node node) {
    Leg leg = {0};
    is_object_of(node, "ticks velocity spin", "");
    leg.ticks = (size_t)read_whole(member(&node, "ticks"), 0, INT64_C(1) << 53, 1);
    leg.velocity = read_vector(member(&node, "velocity"), ZERO);
    Node spin = member(&node, "spin");
    if (space_of(node)->dimensions == 2) {
        leg.spin.z = read_number(spin, 0);
    } else {
        leg.spin = read_vector(spin, ZERO);
    }
    return leg;
}

static void read_motion(Node list, SceneCollider *collider) {
    collider->leg_count = read_count(list);
    Leg *legs = collider->leg_count ? node_keep(list, collider->leg_count, sizeof *legs) : NULL;
    for (size_t i = 0; legs && i < collider->leg_count; i++) legs[i] = read_leg(item(&list, i));
    collider->legs = legs;
}

static uint64_t read_key(Node node) {
    uint64_t key = read_bits(node, 0);
    if (key) return key;
    do {
        key = ++node.reader->collider_key;
    } while (amble_collider_find(world_of(node), key).index);
    return key;
}

/* Colliders may share a name: `ignore` then means them all, and an edit can mean none. */
static void remember_name(Node node, const char *name, size_t place) {
    Reader *reader = node.reader;
    json_t *places = json_object_get(reader->named_colliders, name);
    if (!places && json_object_set_new(reader->named_colliders, name, places = json_array())) {
        places = NULL;
    }
    if (json_array_append_new(places, json_integer((json_int_t)place))) {
        node_fail(node, "out of memory");
    }
    if (!json_object_get(reader->present_colliders, name)) {
        remember(node, reader->present_colliders, name, place);
    } else if (json_object_set_new(reader->present_colliders, name, json_null())) {
        node_fail(node, "out of memory");
    }
}

SceneCollider *read_collider(Node node, const char *name) {
    Scene *scene = node.reader->scene;
    size_t place = scene->collider_count++;
    SceneCollider *collider = &scene->colliders[place];
    SceneShape shape =
        read_shape(node, "name position rotation motion key " COLLIDER_PROPERTIES, false);
    collider->name.text = name ? read_kept_text(member(&node, "name"), name)
                               : read_name(member(&node, "name"), "collider", place);
    collider->is_grid = shape.is_grid;
    collider->pose = read_pose(node);
    collider->def = amble_collider_defaults();
    collider->def.shape = shape.id;
    collider->def.user = &collider->name;
    collider->def.key = read_key(member(&node, "key"));
    read_collider_properties(node, &collider->def);
    read_motion(member(&node, "motion"), collider);
    if (!failed(node) && node_check(node, scene_add_collider(scene, collider))) {
        remember_name(node, collider->name.text, place);
    }
    return collider;
}

/* Which spaces there are, and which nodes are in them. */
#include "scene/space.h"
#include "scene/watcher.h"

/* Long enough for a watcher to be attached, and for CSG to rebuild its mesh. */
enum { SETTLING_TICKS = 3 };

static Space **spaces;
static ObjectId connected_tree;

static Rid space_of(Dimension dimension, Object node) {
    Scope scope = {0};
    Variant world =
        CALL(&scope, from_node(node), dimension == IN_3D ? "get_world_3d" : "get_world_2d");
    Rid rid = to_object(world) ? to_rid(CALL(&scope, world, "get_space")) : 0;
    scope_close(&scope);
    return rid;
}

static Object parent_of(Object node) {
    Scope scope = {0};
    Object parent = to_object(CALL(&scope, from_node(node), "get_parent"));
    scope_close(&scope);
    return parent;
}

static void destroy(Space *space) {
    for (ptrdiff_t i = 0; i < hmlen(space->bodies); i++) body_destroy(space->bodies[i].value);
    hmfree(space->bodies);
    hmfree(space->awake);
    hmfree(space->grids);
    hmfree(space->pending);
    hmfree(space->shapes);
    hmfree(space->visitors);
    arrfree(space->surfaces);
    amble_world_destroy(space->world);
    free(space);
}

void spaces_prune(void) {
    if (scene_is_frozen) return;
    for (ptrdiff_t i = arrlen(spaces) - 1; i >= 0; i--) {
        if (hmlen(spaces[i]->visitors) > 0 || hmlen(spaces[i]->bodies) > 0) continue;
        destroy(spaces[i]);
        arrdelswap(spaces, i);
    }
}

void spaces_destroy(void) {
    FOR_EACH (space, spaces) destroy(*space);
    arrfree(spaces);
    watchers_forget();
}

void space_mark_stale(Body *body) {
    if (!body->stale) hmput(body->space->pending, body->id, body);
    body->stale = true;
}

static void enqueue(Space *space, Object node) {
    if (!body_kind_of(space->dimension, node)) return;
    ObjectId id = gd.object_get_instance_id(node);
    Body *body = hmget(space->bodies, id);
    if (body) {
        space_mark_stale(body);
    } else {
        hmput(space->pending, id, NULL);
    }
}

void space_refresh(Space *space, Object node) {
    enqueue(space, node);
    Scope scope = {0};
    Variant children = CALL(&scope, from_node(node), "get_children", from_bool(true));
    for (int64_t i = 0, count = gd_size(children); i < count; i++) {
        space_refresh(space, to_object(gd_item(&scope, children, i)));
    }
    scope_close(&scope);
}

static bool is_volume(Object area) {
    static Method is_in_group = METHOD("Node", "is_in_group", 2619796661);
    return ASK(bool, &is_in_group, area, NAME(WATER_GROUP)) ||
           ASK(bool, &is_in_group, area, NAME(LADDER_GROUP));
}

static Body *admit(Space *space, ObjectId id) {
    Object node = gd.object_get_instance_from_id(id);
    if (!node || hmgeti(space->visitors, id) >= 0) return NULL;
    if ((IS(node, "Area2D") || IS(node, "Area3D")) && !is_volume(node)) return NULL;
    if (IS(node, "CSGShape3D") && IS(parent_of(node), "CSGShape3D")) return NULL;
    if (space_of(space->dimension, node) != space->rid) return NULL;
    Body *body = body_create(space, body_kind_of(space->dimension, node), node);
    hmput(space->bodies, id, body);
    return body;
}

/* Godot does not signal that a node has joined a group. */
static void seek_volumes(Space *space) {
    static Method count_in = METHOD("SceneTree", "get_node_count_in_group", 2458036349);
    int64_t count = ASK(int64_t, &count_in, space->tree, NAME(WATER_GROUP)) +
                    (ASK(int64_t, &count_in, space->tree, NAME(LADDER_GROUP)) << 32);
    if (count == space->volume_count) return;
    space->volume_count = count;
    Scope scope = {0};
    for (int group = 0; group < 2; group++) {
        Variant nodes = CALL(&scope, from_node(space->tree), "get_nodes_in_group",
                             from_text(&scope, group ? LADDER_GROUP : WATER_GROUP));
        for (int64_t i = 0, size = gd_size(nodes); i < size; i++) {
            enqueue(space, to_object(gd_item(&scope, nodes, i)));
        }
    }
    scope_close(&scope);
}

static void scan(Space *space) {
    Scope scope = {0};
    space_refresh(space, to_object(CALL(&scope, from_node(space->tree), "get_root")));
    scope_close(&scope);
    space->scanned = true;
}

void space_admit_pending(Space *space) {
    if (!space->scanned) scan(space);
    if (space->volumes_sought != space->round) seek_volumes(space);
    space->volumes_sought = space->round;
    for (ptrdiff_t i = 0; i < hmlen(space->pending); i++) {
        Body *body = space->pending[i].value;
        if (!body) body = admit(space, space->pending[i].key);
        if (!body) continue;
        body_read(body);
        space_wake(body, SETTLING_TICKS);
    }
    hmfree(space->pending);
}

/* The body whose shape a node gives, if it is that kind of node. */
static Object shaped_by(Object node) {
    bool is_csg = IS(node, "CSGShape3D");
    if (is_shape_node(node)) return parent_of(node);
    Object root = NULL;
    while (is_csg && IS(node = parent_of(node), "CSGShape3D")) root = node;
    return root;
}

static void note_shape(Object node) {
    Object owner = shaped_by(node);
    if (!owner) return;
    ObjectId id = gd.object_get_instance_id(owner);
    FOR_EACH (space, spaces) {
        Body *body = hmget((*space)->bodies, id);
        if (body) space_mark_stale(body);
    }
}

static void on_node_added(Object node) {
    if (arrlen(spaces) == 0) return;
    FOR_EACH (space, spaces) {
        if ((*space)->scanned) enqueue(*space, node);
    }
    note_shape(node);
}

static void destroy_body(void *body) { body_destroy(body); }

static void on_node_removed(Object node) {
    if (arrlen(spaces) == 0) return;
    note_shape(node);
    ObjectId id = gd.object_get_instance_id(node);
    FOR_EACH (each, spaces) {
        Space *space = *each;
        Body *body = hmget(space->bodies, id);
        (void)hmdel(space->pending, id);
        if (!body) continue;
        (void)hmdel(space->bodies, id);
        (void)hmdel(space->awake, id);
        when_thawed(destroy_body, body);
    }
    spaces_prune();
}

static void on_physics_frame(Object unused) {
    (void)unused;
    watchers_attach();
}

void spaces_wake(ObjectId id) {
    FOR_EACH (space, spaces) {
        Body *body = hmget((*space)->bodies, id);
        if (body) space_wake(body, SETTLING_TICKS);
    }
}

static Space *create(const Holder *holder, Rid rid) {
    Scope scope = {0};
    Object tree = to_object(CALL(&scope, from_node(holder->node), "get_tree"));
    scope_close(&scope);
    amble_world *world;
    amble_status status =
        (holder->dimension == IN_3D ? amble_world_create : amble2_world_create)(NULL, &world);
    if (!succeeded(holder->node, status)) return NULL;
    if (connected_tree != gd.object_get_instance_id(tree)) {
        connected_tree = gd.object_get_instance_id(tree);
        gd_connect(tree, "node_added", on_node_added);
        gd_connect(tree, "node_removed", on_node_removed);
        gd_connect(tree, "physics_frame", on_physics_frame);
    }
    Space *space = allocate(sizeof *space);
    *space = (Space){
        .dimension = holder->dimension, .rid = rid, .tree = tree, .world = world, .frame = -1};
    arrput(spaces, space);
    return space;
}

Space *space_enter(Visitor *visitor) {
    Rid rid = space_of(visitor->holder.dimension, visitor->holder.node);
    Space *space = NULL;
    FOR_EACH (each, spaces) {
        if ((*each)->rid == rid && (*each)->dimension == visitor->holder.dimension) space = *each;
    }
    if (!space) space = create(&visitor->holder, rid);
    if (space) hmput(space->visitors, visitor->id, visitor);
    return space;
}

void space_leave(Space *space, Visitor *visitor) {
    (void)hmdel(space->visitors, visitor->id);
    arrfree(visitor->parts);
    visitor->near = EMPTY_BOX;
    spaces_prune();
}

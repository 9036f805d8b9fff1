/* How collision objects and CSG are read. */
#include "scene/space.h"
#include "scene/watcher.h"

static bool read_object(Body *body, Traits *traits) {
    const Holder *holder = &body->holder;
    traits->layer = holder->is_area ? area_layers(holder_mask(holder)) : holder_layer(holder);
    traits->absent = !holder_is_present(holder);
    return (uint64_t)holder_shape_count(holder) == body->signature;
}

/* Godot stops its own bodies at a character, though a hair within its skin. One that Amble took for
 * moving would creep on and shove it, so only those that are ridden or pushed are. */
static bool read_moving(Body *body, Traits *traits) {
    uint64_t tick = body->space->tick;
    traits->carries =
        body->holder.is_area || body->ridden_until >= tick || body->pushed_until >= tick;
    return read_object(body, traits);
}

static bool read_static(Body *body, Traits *traits) {
    static Method velocity[] =
        METHODS("StaticBody", "get_constant_linear_velocity", 3341600327, 3360562783);
    static Method spin[] =
        METHODS("StaticBody", "get_constant_angular_velocity", 1740695150, 3360562783);
    Dimension dimension = body->holder.dimension;
    Object node = body->holder.node;
    traits->velocity = ask_vector(dimension, &velocity[dimension], node, NULL);
    traits->spin = dimension == IN_3D ? ask_vector(IN_3D, &spin[IN_3D], node, NULL)
                                      : (Vec){0, 0, ASK(double, &spin[IN_2D], node)};
    return read_object(body, traits);
}

static bool read_animatable(Body *body, Traits *traits) {
    traits->carries = true;
    return read_static(body, traits);
}

static bool read_rigid(Body *body, Traits *traits) {
    static Method mass[] = METHODS("RigidBody", "get_mass", 1740695150, 1740695150);
    static Method frozen[] = METHODS("RigidBody", "is_freeze_enabled", 36873697, 36873697);
    const Holder *holder = &body->holder;
    if (!ASK(bool, &frozen[holder->dimension], holder->node)) {
        traits->mass = ASK(double, &mass[holder->dimension], holder->node);
    }
    return read_moving(body, traits);
}

static bool read_bone(Body *body, Traits *traits) {
    static Method mass = METHOD("PhysicalBone3D", "get_mass", 1740695150);
    static Method simulated = METHOD("PhysicalBone3D", "is_simulating_physics", 2240911060);
    Object node = body->holder.node;
    if (ASK(bool, &simulated, node)) traits->mass = ASK(double, &mass, node);
    return read_moving(body, traits);
}

static void read_slot(const Holder *holder, PartDef *def) {
    def->local = slot_transform(holder, &def->slot);
    def->disabled = slot_is_disabled(holder, &def->slot);
    def->one_way = slot_is_one_way(holder, &def->slot);
}

static bool check_slot(Body *body, PartDef *def) {
    if (!slot_stands(&body->holder, &def->slot, (int64_t)body->signature)) return false;
    if (body->glancing) {
        def->disabled = slot_is_disabled(&body->holder, &def->slot);
    } else {
        read_slot(&body->holder, def);
    }
    return true;
}

static void read_slots(Body *body) {
    Scope scope = {0};
    Slot *slots = slots_read(&body->holder);
    body->signature = (uint64_t)holder_shape_count(&body->holder);
    FOR_EACH (slot, slots) {
        PartDef def = {.slot = *slot};
        def.shape = shape_acquire(body->space, slot_resource(&scope, &body->holder, slot));
        read_slot(&body->holder, &def);
        body_put_part(body, (uint64_t)slot->owner << 32 | (uint64_t)slot->place, &def);
        shape_release(body->space, def.shape);

        Object owner = slot_owner(&body->holder, slot);
        watch(IS(owner, "Node2D") || IS(owner, "Node3D") ? owner : body->holder.node, body->id);
    }
    arrfree(slots);
    scope_close(&scope);
}

/* The root of a CSG tree makes a new mesh after each change to it. Other nodes have none. */
static uint64_t csg_mesh_id(Object node) {
    static Method collides = METHOD("CSGShape3D", "is_using_collision", 36873697);
    static Method get_meshes = METHOD("CSGShape3D", "get_meshes", 3995934104);
    if (!ASK(bool, &collides, node)) return 0;
    Scope scope = {0};
    Variant meshes;
    gd.object_method_bind_call(gd_bind(&get_meshes), node, NULL, 0, &meshes,
                               &(GDExtensionCallError){0});
    Variant mesh = gd_item(&scope, scope_hold(&scope, meshes), 1);
    uint64_t id = gd.variant_get_object_instance_id(&mesh);
    scope_close(&scope);
    return id;
}

static bool read_csg(Body *body, Traits *traits) {
    static Method layer = METHOD("CSGShape3D", "get_collision_layer", 3905245786);
    traits->layer = (uint32_t)ASK(int64_t, &layer, body->holder.node);
    return csg_mesh_id(body->holder.node) == body->signature;
}

static void watch_csg_tree(Scope *scope, Object node, ObjectId root) {
    if (!IS(node, "CSGShape3D")) return;
    watch(node, root);
    Variant children = CALL(scope, from_node(node), "get_children");
    for (int64_t i = 0, count = gd_size(children); i < count; i++) {
        watch_csg_tree(scope, to_object(gd_item(scope, children, i)), root);
    }
}

static void read_csg_mesh(Body *body) {
    body->signature = csg_mesh_id(body->holder.node);
    if (!body->signature) return;
    Scope scope = {0};
    Variant baked = CALL(&scope, from_node(body->holder.node), "bake_collision_shape");
    PartDef def = {.shape = shape_acquire(body->space, baked), .local = IDENTITY};
    body_put_part(body, 0, &def);
    shape_release(body->space, def.shape);
    watch_csg_tree(&scope, body->holder.node, body->id);
    scope_close(&scope);
}

static const BodyKind STATIC = {read_static, read_slots, check_slot};
static const BodyKind ANIMATABLE = {read_animatable, read_slots, check_slot};
static const BodyKind RIGID = {read_rigid, read_slots, check_slot};
static const BodyKind BONE = {read_bone, read_slots, check_slot};
static const BodyKind MOVING = {read_moving, read_slots, check_slot};
static const BodyKind CSG = {read_csg, read_csg_mesh, NULL};

const BodyKind *body_kind_of(Dimension dimension, Object node) {
#define IS_OWN(stem) (dimension == IN_3D ? IS(node, stem "3D") : IS(node, stem "2D"))
    if (IS_OWN("CollisionObject")) {
        if (IS_OWN("AnimatableBody")) return &ANIMATABLE;
        if (IS_OWN("StaticBody")) return &STATIC;
        if (IS_OWN("RigidBody")) return &RIGID;
        return IS(node, "PhysicalBone3D") ? &BONE : &MOVING;
    }
#undef IS_OWN
    if (dimension == IN_2D) return IS(node, "TileMapLayer") ? &TILE_MAP : NULL;
    if (IS(node, "GridMap")) return &GRID_MAP;
    return IS(node, "CSGShape3D") ? &CSG : NULL;
}

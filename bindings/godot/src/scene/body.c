/* Keeping a body's colliders in step with what is read of it. */
#include "scene/grid.h"
#include "scene/space.h"
#include "scene/surfaces.h"

uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

uint64_t key_from_path(Object node) {
    Scope scope = {0};
    uint64_t key = 1;
    for (const char *c = to_text(&scope, CALL(&scope, from_node(node), "get_path")); *c; c++) {
        key = mix(key, (unsigned char)*c);
    }
    scope_close(&scope);
    return key;
}

Shape *shape_acquire(Space *space, Variant resource) {
    ObjectId id = gd.variant_get_object_instance_id(&resource);
    Shape *shape = hmget(space->shapes, id);
    if (!shape || has_changed(&shape->source)) {
        Scope scope = {0};
        Geometry geometry = geometry_read(&scope, space->dimension, resource);
        shape = allocate(sizeof *shape);
        *shape = (Shape){.id = id, .form = geometry.form, .frame = geometry_frame(&geometry)};
        listen_to(&shape->source, resource);
        hmput(space->shapes, id, shape);
        scope_close(&scope);
    }
    shape->users++;
    return shape;
}

void shape_release(Space *space, Shape *shape) {
    if (--shape->users > 0) return;
    if (hmget(space->shapes, shape->id) == shape) (void)hmdel(space->shapes, shape->id);
    if (shape->built.index) amble_shape_release(space->world, shape->built);
    listen_to(&shape->source, NIL);
    free(shape);
}

static amble_status build(Space *space, const Shape *shape, const Affine *stretch,
                          amble_shape_id *built) {
    Scope scope = {0};
    Geometry geometry = geometry_read(&scope, space->dimension, shape->source.resource);
    amble_status status = geometry_build(space->world, &geometry, stretch, built);
    scope_close(&scope);
    return status;
}

/* All of a collider but its shape, scale and pose. */
static void describe(const Part *part, Vec velocity, amble_collider_def *def) {
    const Traits *traits = &part->body->traits;
    Affine back = transposed(&part->rigid);
    bool absent = traits->absent || part->def.disabled;
    def->layer = LAYER_ANY | (absent ? 0 : traits->layer | part->def.layer);
    def->role =
        traits->role == AMBLE_ROLE_SOLID && part->def.one_way ? AMBLE_ROLE_ONE_WAY : traits->role;
    def->one_way = (Vec){0, part->body->space->dimension == IN_3D ? 1 : -1, 0};
    def->surface_velocity = map_vector(&back, add(velocity, part->def.velocity));
    def->mass = traits->mass > 0 ? PUSHABLE_MASS : 0;
    def->material = part->def.material ? part->def.material : traits->material;
}

static void remove_collider(Part *part) {
    if (!part->collider.index) return;
    amble_collider_destroy(part->body->space->world, part->collider);
    part->collider = (amble_collider_id){0};
    part->body->space->layout++;
}

static void create_collider(Part *part) {
    Body *body = part->body;
    Space *space = body->space;
    Shape *shape = part->def.shape;
    amble_collider_def def = amble_collider_defaults();
    describe(part, body->traits.velocity, &def);
    def.user = part;
    def.key = mix(body->key, part->name);
    while (!def.key || amble_collider_find(space->world, def.key).index) def.key++;

    amble_status status = AMBLE_OK;
    bool shared = form_takes(space->dimension, shape->form, &part->stretch, &def.scale);
    if (shared) {
        if (!shape->built.index) status = build(space, shape, NULL, &shape->built);
        def.shape = shape->built;
    } else {
        def.scale = (Vec){1, 1, 1};
        status = build(space, shape, &part->stretch, &def.shape);
    }
    if (!status) status = collider_create(space, &def, &part->rigid, &part->collider);
    if (!shared && def.shape.index) amble_shape_release(space->world, def.shape);
    succeeded(body->holder.node, status);
    space->layout++;
}

static void set_surface(Part *part, Vec velocity) {
    if (!part->collider.index) return;
    amble_collider_def def = amble_collider_defaults();
    describe(part, velocity, &def);
    succeeded(part->body->holder.node, collider_change(part->body->space, part->collider, &def));
}

void body_convey_at(Body *body, Vec point) {
    const Traits *traits = &body->traits;
    if (same(traits->spin, ZERO)) return;
    Vec velocity =
        add(traits->velocity, cross(traits->spin, subtract(point, traits->transform.origin)));
    for (ptrdiff_t i = 0; i < hmlen(body->parts); i++) set_surface(body->parts[i].value, velocity);
}

/* A part that `carries` goes to its new place over the tick; any other is put there at once. */
static void place(Part *part, bool carries) {
    Body *body = part->body;
    Affine local = compose(&part->def.local, &part->def.shape->frame);
    Affine transform = compose(&body->traits.transform, &local), rigid, stretch;
    if (part->def.shape->form == FORM_NONE || !split_transform(&transform, &rigid, &stretch)) {
        remove_collider(part);
        return;
    }
    bool moved = !same_affine(&rigid, &part->rigid);
    part->rigid = rigid;
    if (!part->collider.index || !nearly_same_stretch(&stretch, &part->stretch)) {
        remove_collider(part);
        part->stretch = stretch;
        create_collider(part);
    } else if (moved) {
        succeeded(body->holder.node, collider_place(body->space, part->collider, &rigid, carries));
    }
}

/* Godot does not tell a jump from a motion, but nothing gains this much speed within a tick. */
static bool is_jump(const Space *space, double step, double last_step) {
    return step - last_step > 2 * space->tallest;
}

static bool update(Part *part, const PartDef *def) {
    PartDef old = part->def;
    part->def = *def;
    bool moved = !same_affine(&old.local, &def->local) || old.shape != def->shape;
    bool changed = old.layer != def->layer || old.disabled != def->disabled ||
                   old.one_way != def->one_way || old.material != def->material ||
                   !same(old.velocity, def->velocity);
    if (old.shape != def->shape) {
        def->shape->users++;
        remove_collider(part);
        if (old.shape) shape_release(part->body->space, old.shape);
    }
    if (changed) set_surface(part, part->body->traits.velocity);
    if (moved) {
        double step = length(subtract(def->local.origin, old.local.origin));
        place(part, part->body->traits.carries && !is_jump(part->body->space, step, 0));
    }
    return moved || changed;
}

void body_put_part(Body *body, uint64_t name, const PartDef *def) {
    Part *part = hmget(body->parts, name);
    if (!part) {
        part = allocate(sizeof *part);
        *part = (Part){.body = body, .name = name};
        hmput(body->parts, name, part);
    }
    part->reading = body->reading;
    update(part, def);
}

void body_drop_part(Body *body, uint64_t name) {
    Part *part = hmget(body->parts, name);
    if (!part) return;
    (void)hmdel(body->parts, name);
    remove_collider(part);
    shape_release(body->space, part->def.shape);
    free(part);
}

bool part_check(Part *part) {
    Body *body = part->body;
    if (body->stale) return true;
    if (!body->kind->check_part) return false;
    PartDef def = part->def;
    if (body->kind->check_part(body, &def)) return update(part, &def);
    space_mark_stale(body);
    return true;
}

static amble_role role_of(const Holder *holder) {
    static Method is_in_group = METHOD("Node", "is_in_group", 2619796661);
    if (holder->is_area) {
        if (ASK(bool, &is_in_group, holder->node, NAME(WATER_GROUP))) return AMBLE_ROLE_WATER;
        if (ASK(bool, &is_in_group, holder->node, NAME(LADDER_GROUP))) return AMBLE_ROLE_LADDER;
        return AMBLE_ROLE_PASSABLE;
    }
    bool one_way = ASK(bool, &is_in_group, holder->node, NAME(ONE_WAY_GROUP));
    return one_way ? AMBLE_ROLE_ONE_WAY : AMBLE_ROLE_SOLID;
}

static bool same_surface(const Traits *a, const Traits *b) {
    return a->layer == b->layer && a->absent == b->absent && a->role == b->role &&
           a->mass == b->mass && a->material == b->material && same(a->velocity, b->velocity) &&
           same(a->spin, b->spin);
}

bool body_check(Body *body) {
    Traits old = body->traits, *traits = &body->traits;
    *traits = (Traits){.transform = old.transform, .role = old.role, .material = old.material};
    if (!body->glancing) {
        traits->transform = global_transform(body->holder.dimension, body->holder.node);
        traits->role = role_of(&body->holder);
        traits->material = material_of_node(body->space, body->holder.node);
    }
    if (!body->kind->read_traits(body, traits)) space_mark_stale(body);

    bool moved = !same_affine(&old.transform, &traits->transform);
    /* A surface's velocity is kept in its own frame, so a turn changes it. */
    bool changed = !same_surface(&old, traits) || (moved && !same(traits->velocity, ZERO));
    double step = length(subtract(traits->transform.origin, old.transform.origin));
    bool carries = traits->carries && !is_jump(body->space, step, body->last_step);
    body->last_step = step;
    if (!moved && !changed) return body->stale;
    for (ptrdiff_t i = 0; i < hmlen(body->parts); i++) {
        Part *part = body->parts[i].value;
        if (moved) place(part, carries);
        if (changed) set_surface(part, traits->velocity);
    }
    return true;
}

/* Drops the parts that the last reading did not put. */
static void drop_unread(Body *body) {
    for (ptrdiff_t i = hmlen(body->parts) - 1; i >= 0; i--) {
        if (body->parts[i].value->reading != body->reading)
            body_drop_part(body, body->parts[i].key);
    }
}

void body_read(Body *body) {
    body->stale = true;
    body->glancing = false;
    body_check(body);
    body->reading++;
    body->kind->read_parts(body);
    drop_unread(body);
    body->stale = false;
}

Body *body_create(Space *space, const BodyKind *kind, Object node) {
    Body *body = allocate(sizeof *body);
    *body = (Body){.kind = kind,
                   .space = space,
                   .holder = {.dimension = space->dimension, .node = node},
                   .id = gd.object_get_instance_id(node),
                   .key = key_from_path(node),
                   .traits.transform = global_transform(space->dimension, node)};
    if (IS(node, "CollisionObject2D") || IS(node, "CollisionObject3D")) {
        body->holder = holder_of(space->dimension, node);
    }
    return body;
}

void body_destroy(Body *body) {
    body->reading++;
    drop_unread(body);
    grid_destroy(body);
    hmfree(body->parts);
    arrfree(body->exceptions.list);
    free(body);
}

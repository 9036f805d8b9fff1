/* Adding, changing, moving and removing colliders. */
#include "world/world.h"

/* Factors that came out of an engine's matrix of floats differ by up to this share. */
#define EVEN_SCALE_SLACK 1e-5

/* Further from 1 than this, a scale would take sizes out of the range that doubles can square. */
static const double SMALLEST_SCALE = 1e-9;

/* A collider that keeps its pace outgrows its leaf once in this many ticks. */
enum { LEAF_TICKS = 16 };

amble_collider_def amble_collider_defaults(void) {
    return (amble_collider_def){.size = sizeof(amble_collider_def),
                                .pose = amble_pose_at(v_all(0)),
                                .scale = v_all(1),
                                .layer = 1,
                                .one_way = {0, 1, 0}};
}

amble_status am_collider_lookup(const amble_world *world, amble_collider_id id,
                                Collider **collider) {
    REQUIRE_GIVEN(world);
    *collider = slots_get(&world->colliders, id.index, id.generation);
    if (*collider) return AMBLE_OK;
    REQUIRE_OWN_ID(&world->colliders, id, "collider");
    FAIL(AMBLE_ERROR_STALE_ID, "collider", "collider is a null id, or one that was destroyed");
}

static amble_status lookup_changeable(const amble_world *world, amble_collider_id id,
                                      Collider **collider) {
    REQUIRE_EDITABLE(world);
    TRY(am_collider_lookup(world, id, collider));
    REQUIRE(!(*collider)->is_source, "collider", "is a source, which cannot be moved or changed");
    return AMBLE_OK;
}

/* Counts an actor in with 1, or out with -1. */
static void count_holder(amble_world *world, const Actor *actor, int change) {
    const Shape *shape = actor->shape;
    bool any_role = shape->edits || (shape->kind->one_way && aabb_is_endless(shape->bounds));
    if (any_role || actor->role == AMBLE_ROLE_SENSOR) world->sensor_holders += change;
    if (any_role || actor->role == AMBLE_ROLE_WATER || actor->role == AMBLE_ROLE_LADDER)
        world->volume_holders += change;
}

/* Puts into an actor, whose shape is set, all of a def but the pose and the key. */
static amble_status read_collider_def(const amble_collider_def *def, Actor *actor) {
    Vec3 scale = def->scale;
    REQUIRE(v_in_range(scale) && v_smallest(v_abs(scale)) >= SMALLEST_SCALE, "scale",
            "must be from 1e-9 to 1e9 in size on every axis");
    if (!actor->shape->kind->any_scale) {
        REQUIRE(v_largest(scale) - v_smallest(scale) <= EVEN_SCALE_SLACK * scale.x, "scale",
                "must be positive and the same on all axes, for this kind of shape");
        scale = v_all(scale.x);
    }
    actor->placement.scale = scale;
    actor->role = def->role;
    actor->layer = def->layer;
    actor->one_way = def->one_way;
    actor->surface_velocity = def->surface_velocity;
    actor->mass = def->mass;
    actor->material = def->material;
    actor->owner.user = def->user;
    return am_actor_check(actor);
}

static Aabb leaf_box(const Collider *collider) {
    Vec3 position = collider->actor.pose.position;
    return aabb_is_empty(collider->bounds) ? (Aabb){position, position} : collider->bounds;
}

static BoxTree *tree_of(amble_world *world, const Collider *collider) {
    return collider->has_moved ? &world->mobile : &world->fixed;
}

/* How far any side of a moving collider's bounds has come, by its travel or by its turn. */
static double bounds_pace(const Collider *collider, Aabb before) {
    Aabb now = collider->bounds;
    if (!collider->actor.moving || aabb_is_empty(before) || aabb_is_empty(now)) return 0;
    return v_largest(v_max(v_abs(v_sub(now.min, before.min)), v_abs(v_sub(now.max, before.max))));
}

/* Each collider has its own turn for a new leaf, or all that set off together would need one on the
 * same tick ever after. The half tick keeps rounding from bringing that forward. */
static double ticks_of_slack(const amble_world *world, const Collider *collider) {
    uint64_t phase = collider->actor.owner.collider.index;
    return LEAF_TICKS - 0.5 - (double)((world->tick + phase) % LEAF_TICKS);
}

static void refit_collider(amble_world *world, Collider *collider, bool moved) {
    Aabb before = collider->bounds;
    collider->bounds = am_actor_box_to_world(&collider->actor, am_actor_bounds(&collider->actor));
    if (!collider->leaf) {
        collider->has_moved |= moved;
        return;
    }
    Vec3 slack = v_all(ticks_of_slack(world, collider) * bounds_pace(collider, before));
    if (collider->has_moved || !moved) {
        am_tree_update(tree_of(world, collider), collider->leaf, leaf_box(collider), slack,
                       world->store.revision);
        return;
    }
    collider->has_moved = true;
    am_tree_remove(&world->fixed, collider->leaf);
    collider->leaf = am_tree_insert(&world->mobile, collider, aabb_grown(leaf_box(collider), slack),
                                    world->store.revision);
}

void am_collider_refit(amble_world *world, Collider *collider) {
    refit_collider(world, collider, false);
}

static void set_membership(amble_world *world, Collider *collider, ColliderSet set, bool member) {
    uint32_t place = collider->place_in[set];
    if (member == (place != 0)) return;
    if (member) {
        *set_item(world, set, world->sets[set].count++) = collider;
        collider->place_in[set] = world->sets[set].count;
        return;
    }
    Collider *last = *set_item(world, set, --world->sets[set].count);
    *set_item(world, set, place - 1) = last;
    last->place_in[set] = place;
    collider->place_in[set] = 0;
}

void am_collider_update_sets(amble_world *world, Collider *collider) {
    const Actor *actor = &collider->actor;
    amble_pose home = collider_home(collider, world->origin);
    set_membership(world, collider, ACTIVE,
                   actor->moving || !pose_equal(&actor->pose, &collider->target));
    set_membership(world, collider, DISPLACED,
                   collider->actor.teleport_tick || !pose_identical(&actor->pose, &home) ||
                       !pose_identical(&actor->previous, &home) ||
                       !pose_identical(&collider->target, &home));
}

void am_collider_place(amble_world *world, Collider *collider, amble_pose previous, amble_pose pose,
                       amble_pose target) {
    Actor *actor = &collider->actor;
    if (!pose_equal(&previous, &actor->previous) || !pose_equal(&pose, &actor->pose)) {
        am_actor_place(actor, previous, pose, actor->placement.scale);
        collider->revision = ++world->store.revision;
        refit_collider(world, collider, true);
    }
    collider->target = target;
    am_collider_update_sets(world, collider);
}

static bool reserve_collider(amble_world *world) {
    const amble_allocator *allocator = world_allocator(world);
    for (int set = 0; set < COLLIDER_SETS; set++) {
        if (!am_paged_reserve(&world->sets[set], allocator, world->collider_keys.count + 1,
                              sizeof(Collider *)))
            return false;
    }
    return am_slots_reserve(&world->colliders, allocator) &&
           am_map_reserve(&world->collider_keys, allocator) &&
           am_tree_reserve(&world->fixed, allocator) &&
           am_tree_reserve_for(&world->mobile, allocator, world->collider_keys.count + 1) &&
           ARRAY_RESERVE(allocator, world->endless, world->endless.count + 1);
}

static void enter_collider(amble_world *world, Collider *collider, uint64_t key) {
    amble_owner *owner = &collider->actor.owner;
    owner->key =
        key ? key : (world->last_key = am_map_free_key(&world->collider_keys, world->last_key));
    am_map_put(&world->collider_keys, owner->key, collider);
    am_slots_add(&world->colliders, collider, &owner->collider.index, &owner->collider.generation);

    Shape *shape = collider->actor.shape;
    shape->references++;
    collider->next_user = shape->first_collider;
    if (collider->next_user) collider->next_user->previous_user = collider;
    shape->first_collider = collider;

    count_holder(world, &collider->actor, 1);
    collider->revision = ++world->store.revision;
    am_collider_refit(world, collider);
    if (aabb_is_endless(shape->bounds)) {
        world->endless.items[world->endless.count++] = collider;
    } else {
        collider->leaf =
            am_tree_insert(&world->fixed, collider, leaf_box(collider), collider->revision);
    }
}

amble_status amble_collider_create(amble_world *world, const amble_collider_def *def,
                                   amble_collider_id *collider) {
    REQUIRE_EDITABLE(world);
    REQUIRE_DEF(def, amble_collider_defaults);
    Collider draft = {0};
    TRY(am_shape_find(world, def->shape, &draft.actor.shape));
    TRY(am_pose_clean(def->pose, &draft.target));
    TRY(read_collider_def(def, &draft.actor));
    REQUIRE(!am_map_get(&world->collider_keys, def->key), "key", "is already another collider's");
    am_actor_place(&draft.actor, draft.target, draft.target, draft.actor.placement.scale);
    draft.home = draft.target;
    draft.home_origin = world->origin;

    Collider *made =
        reserve_collider(world) ? am_allocate(world_allocator(world), 1, sizeof *made) : NULL;
    if (!made) return am_no_memory();
    *made = draft;
    enter_collider(world, made, def->key);
    if (collider) *collider = made->actor.owner.collider;
    return AMBLE_OK;
}

amble_status amble_collider_destroy(amble_world *world, amble_collider_id collider) {
    REQUIRE_EDITABLE(world);
    Collider *found;
    TRY(am_collider_lookup(world, collider, &found));
    if (found->leaf) {
        am_tree_remove(tree_of(world, found), found->leaf);
    } else {
        Collider **place = world->endless.items;
        while (*place != found) place++;
        *place = world->endless.items[--world->endless.count];
    }
    for (int set = 0; set < COLLIDER_SETS; set++) set_membership(world, found, set, false);
    am_map_remove(&world->collider_keys, found->actor.owner.key);
    am_slots_remove(&world->colliders, collider.index);
    count_holder(world, &found->actor, -1);
    world->store.revision++;

    if (found->next_user) found->next_user->previous_user = found->previous_user;
    if (found->previous_user) {
        found->previous_user->next_user = found->next_user;
    } else {
        found->actor.shape->first_collider = found->next_user;
    }
    am_shape_drop_in(world, found->actor.shape);
    am_release(world_allocator(world), found, 1, sizeof *found);
    return AMBLE_OK;
}

amble_status amble_collider_move(amble_world *world, amble_collider_id collider, amble_pose pose) {
    Collider *found;
    TRY(lookup_changeable(world, collider, &found));
    TRY(am_pose_clean(pose, &pose));
    am_collider_place(world, found, found->actor.previous, found->actor.pose, pose);
    return AMBLE_OK;
}

amble_status amble_collider_teleport(amble_world *world, amble_collider_id collider,
                                     amble_pose pose) {
    Collider *found;
    TRY(lookup_changeable(world, collider, &found));
    TRY(am_pose_clean(pose, &pose));
    found->actor.teleport_tick = world->tick + 1;
    am_collider_place(world, found, pose, pose, pose);
    return AMBLE_OK;
}

amble_status amble_collider_get(const amble_world *world, amble_collider_id collider,
                                amble_collider_def *def) {
    Collider *found;
    TRY(am_collider_lookup(world, collider, &found));
    REQUIRE_GIVEN(def);
    const Actor *actor = &found->actor;
    *def = (amble_collider_def){.size = sizeof *def,
                                .role = actor->role,
                                .shape = actor->shape->id,
                                .pose = actor->pose,
                                .scale = actor->placement.scale,
                                .layer = actor->layer,
                                .one_way = actor->one_way,
                                .surface_velocity = actor->surface_velocity,
                                .mass = actor->mass,
                                .material = actor->material,
                                .key = actor->owner.key,
                                .user = actor->owner.user};
    return AMBLE_OK;
}

amble_status amble_collider_set(amble_world *world, amble_collider_id collider,
                                const amble_collider_def *def) {
    Collider *found;
    TRY(lookup_changeable(world, collider, &found));
    REQUIRE_DEF(def, amble_collider_defaults);
    Actor actor = found->actor;
    REQUIRE(!def->shape.index || AMBLE_SAME_ID(def->shape, actor.shape->id), "shape",
            "of a collider cannot change: make another collider");
    REQUIRE(!def->key || def->key == actor.owner.key, "key", "of a collider cannot change");
    TRY(read_collider_def(def, &actor));
    am_actor_place(&actor, actor.previous, actor.pose, actor.placement.scale);
    count_holder(world, &found->actor, -1);
    count_holder(world, &actor, 1);
    found->actor = actor;
    found->revision = ++world->store.revision;
    am_collider_refit(world, found);
    return AMBLE_OK;
}

amble_collider_id amble_collider_find(const amble_world *world, uint64_t key) {
    const Collider *collider = world ? am_map_get(&world->collider_keys, key) : NULL;
    return collider ? collider->actor.owner.collider : (amble_collider_id){0};
}

/* The life of a world, and its ticks. */
#include "world/world.h"

#include "math/processor.h"

static void on_shape_edited(ShapeStore *store, Shape *shape) {
    amble_world *world = (amble_world *)store;
    /* A compound's colliders cannot be found from its child. */
    if (shape->parents) world->flush_revision = store->revision;
    for (Collider *user = shape->first_collider; user; user = user->next_user)
        am_collider_refit(world, user);
}

amble_world_def amble_world_defaults(void) {
    return (amble_world_def){.size = sizeof(amble_world_def)};
}

amble_status amble_world_create(const amble_world_def *def, amble_world **world) {
    amble_world_def defaults = amble_world_defaults();
    if (!def) def = &defaults;
    REQUIRE_DEF(def, amble_world_defaults);
    REQUIRE_GIVEN(world);
    REQUIRE((unsigned)def->simd <= AMBLE_SIMD_256, "simd", "must be one of amble_simd");
    amble_allocator allocator;
    TRY(am_allocator_read(&def->allocator, &allocator));
    amble_world *made = am_allocate_zeroed(&allocator, 1, sizeof *made);
    if (!made) return am_no_memory();
    made->store.allocator = allocator;
    made->store.shapes.first_generation = am_first_generation(made);
    made->colliders.first_generation = made->store.shapes.first_generation;
    made->store.edited = on_shape_edited;
    amble_simd simd = am_usable_simd(def->simd);
    made->cull = am_cull_choose(simd);
    made->quads = simd == AMBLE_SIMD_256;
    *world = made;
    return AMBLE_OK;
}

void amble_world_destroy(amble_world *world) {
    if (!world || callers_check(&world->store.callers)) return;
    am_callers_enter(&world->store.callers); /* for the hosts' release functions */
    amble_allocator allocator = world->store.allocator;
    if (world->roster) world->release_roster(world);
    for (uint32_t i = 0; i < world->colliders.table.count; i++) {
        Collider *collider = slot_at(&world->colliders, i)->object;
        if (collider) am_shape_drop(collider->actor.shape);
        am_release(&allocator, collider, 1, sizeof *collider);
    }
    for (uint32_t i = 0; i < world->store.shapes.table.count; i++) {
        Shape *shape = slot_at(&world->store.shapes, i)->object;
        if (shape) am_shape_drop(shape);
    }
    am_slots_release(&world->store.shapes, &allocator);
    am_slots_release(&world->colliders, &allocator);
    am_tree_release(&world->fixed, &allocator);
    am_tree_release(&world->mobile, &allocator);
    ARRAY_RELEASE(&allocator, world->endless);
    ARRAY_RELEASE(&allocator, world->surfaces);
    ARRAY_RELEASE(&allocator, world->planar_crowd);
    for (int set = 0; set < COLLIDER_SETS; set++)
        am_paged_release(&world->sets[set], &allocator, sizeof(Collider *));
    am_map_release(&world->collider_keys, &allocator);
    am_release(&allocator, world, 1, sizeof *world);
}

amble_status amble_world_advance(amble_world *world, double dt) {
    REQUIRE_EDITABLE(world);
    REQUIRE_NOT_NEGATIVE(dt, "dt");
    world->tick++;
    world->dt = dt;
    /* Backwards, since one that comes to rest leaves the list and the last takes its place. */
    for (uint32_t i = world->sets[ACTIVE].count; i-- > 0;) {
        Collider *collider = *set_item(world, ACTIVE, i);
        am_collider_place(world, collider, collider->actor.pose, collider->target,
                          collider->target);
    }
    return AMBLE_OK;
}

amble_status amble_world_set_surface(amble_world *world, uint16_t material,
                                     amble_surface_def surface) {
    REQUIRE_EDITABLE(world);
    REQUIRE_NOT_NEGATIVE(surface.friction, "friction");
    REQUIRE_NOT_NEGATIVE(surface.speed, "speed");
    if (!ARRAY_RESERVE(world_allocator(world), world->surfaces, material + 1))
        return am_no_memory();
    while (world->surfaces.count <= material)
        world->surfaces.items[world->surfaces.count++] = NEUTRAL_SURFACE;
    /* It may be one side of a groove in which someone rests. */
    if (surface.friction < min_of(world->surfaces.items[material].friction, 1))
        world->flush_revision = ++world->store.revision;
    world->surfaces.items[material] = surface;
    return AMBLE_OK;
}

amble_surface_def amble_world_surface(const amble_world *world, uint16_t material) {
    return world ? world_surface(world, material) : NEUTRAL_SURFACE;
}

uint64_t amble_world_tick(const amble_world *world) { return world ? world->tick : 0; }

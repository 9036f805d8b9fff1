#include "world/neighbourhood.h"

#include "base/sort.h"
#include "world/source.h"

enum { SPARE_GATHERINGS = 3 };

/* Gathering this many pieces of one shape costs about what asking it anew for each sweep does. */
enum { FINE_PIECES = 1024 };

/* Finding that out costs as much too, so for this many gatherings it is taken as still true. */
enum { FINE_GATHERINGS = 8 };

static bool enlist_collider(void *context, void *item) {
    Gatherer *gatherer = context;
    const Collider *collider = item;
    return !aabb_overlaps(collider->bounds, gatherer->near->box) ||
           !am_filter_admits(gatherer->filter, &collider->actor) ||
           am_gather_member(gatherer, &collider->actor, 0);
}

static bool member_precedes(const Member *a, const Member *b) {
    return a->actor->owner.key < b->actor->owner.key;
}

DEFINE_SORT(sort_members, Member, member_precedes)

static bool visit_colliders(const amble_world *world, const Aabb *box, const Beam *beam,
                            uint64_t since, TreeVisitor *visit, void *context) {
    for (uint32_t i = 0; i < world->endless.count; i++) {
        if (!visit(context, world->endless.items[i])) return false;
    }
    return am_tree_visit_along(&world->fixed, box, beam, since, visit, context) &&
           am_tree_visit_along(&world->mobile, box, beam, since, visit, context);
}

static bool gather_shape(Gatherer *gatherer, const Shape *shape) {
    Neighbourhood *near = gatherer->near;
    Member *member = &near->members.items[gatherer->member];
    if (near->fine_gatherings && member->id.index == near->fine_collider) {
        member->fine = true;
    } else {
        uint32_t entries = near->entries.count, stash = near->stash.count;
        gatherer->most_entries = entries + FINE_PIECES;
        bool whole = shape->kind->collect(shape, &gatherer->collector);
        gatherer->most_entries = UINT32_MAX;
        if (!member->fine) return whole;
        near->entries.count = entries;
        near->stash.count = stash;
        near->fine_collider = member->id.index;
        near->fine_gatherings = FINE_GATHERINGS;
    }
    near->fine = member->has_pieces = true;
    near->roles |= possible_roles(member->actor);
    return true;
}

static bool gather_colliders(Gatherer *gatherer) {
    Neighbourhood *near = gatherer->near;
    if (!visit_colliders(gatherer->world, &near->box, gatherer->beam, 0, enlist_collider, gatherer))
        return false;
    uint32_t count = near->members.count;
    sort_members(near->members.items, count);
    for (uint32_t i = 0; i < count; i++) {
        const Collider *collider = (const Collider *)near->members.items[i].actor;
        const Shape *shape = collider->actor.shape;
        am_gather_actor(gatherer, &collider->actor, i);
        /* Water that is given by its surface is there even where that is far above. */
        if (collider->actor.role == AMBLE_ROLE_WATER) near->roles |= ROLE_BIT(AMBLE_ROLE_WATER);
        bool whole = collider->is_source ? am_source_gather(gatherer, collider)
                                         : gather_shape(gatherer, shape);
        if (!whole) return false;
    }
    return true;
}

/* Or every character would come to hold room for the densest place that it has ever been. */
static void give_back_spare_room(Neighbourhood *near, const amble_allocator *allocator) {
    if (has_long_been_spare(&near->spare_times, entries_are_roomy(&near->entries),
                            SPARE_GATHERINGS))
        am_entries_release(&near->entries, allocator);
}

/* The stash may have moved. */
static void find_host_bodies(Neighbourhood *near) {
    for (uint32_t i = 0; i < near->members.count; i++) {
        Member *member = &near->members.items[i];
        if (member->body) member->actor = (const Actor *)(near->stash.items + member->body - 1);
    }
}

static bool set_entries_aside(Gatherer *gatherer) {
    Neighbourhood *near = gatherer->near;
    near->kept.count = 0;
    near->kept_stash = near->stash.count;
    if (!entries_reserve(&near->kept, world_allocator(gatherer->world), near->entries.count))
        return gather_fails(gatherer);
    for (uint32_t i = 0; i < near->entries.count; i++)
        entries_append(&near->kept, &near->entries, i);
    return true;
}

amble_status am_gather(Neighbourhood *near, const amble_world *world, const amble_filter *filter,
                       Aabb box, const Beam *beam, double budget) {
    if (!near->fine_gatherings) give_back_spare_room(near, world_allocator(world));
    if (near->fine_gatherings) near->fine_gatherings--;
    near->box = box;
    near->size = v_sub(box.max, box.min);
    near->fineness = COARSE_STEPS / max_of(v_largest(near->size), 1 / ENDLESS);
    near->revision = world->store.revision;
    near->has_motion = near->narrowed = near->expires = near->fine = false;
    near->roles = 0;
    near->recent.mask = 0;
    near->entries.count = near->members.count = near->stash.count = 0;

    Gatherer gatherer;
    am_gather_begin(&gatherer, near, world, filter, budget);
    gatherer.box = box;
    gatherer.beam = beam;
    near->valid = gather_colliders(&gatherer) && (!near->fine || set_entries_aside(&gatherer));
    if (!near->valid) near->entries.count = near->members.count = 0;
    if (!near->fine_gatherings && near->kept.bounds)
        am_entries_release(&near->kept, world_allocator(world));

    find_host_bodies(near);
    for (uint32_t i = 0; i < near->members.count; i++) {
        const Member *member = &near->members.items[i];
        near->expires |= member->body && member->actor->moving;
        near->has_motion |= member->has_pieces &&
                            (member->actor->moving || !v_is_zero(member->actor->surface_velocity));
    }
    return gatherer.status;
}

static bool refine_member(Gatherer *gatherer, uint32_t index, const Focus *focus) {
    const Actor *actor = gatherer->near->members.items[index].actor;
    am_gather_actor(gatherer, actor, index);
    /* What moves is wanted if it passes through the box at any time in the tick. */
    Region region = region_unplaced(&focus->region, &actor->placement);
    gatherer->collector.region = actor->moving ? NULL : &region;
    bool whole = actor->shape->kind->collect(actor->shape, &gatherer->collector);
    gatherer->collector.region = NULL;
    return whole;
}

bool am_refine(Neighbourhood *near, const amble_world *world, const amble_filter *filter,
               const Focus *focus, double budget, amble_status *status) {
    Gatherer gatherer;
    am_gather_begin(&gatherer, near, world, filter, budget);
    gatherer.box = focus->box;
    gatherer.beam = focus->beam;
    near->entries.count = 0;
    near->stash.count = near->kept_stash;
    near->recent.mask = 0;
    bool whole = true;
    for (uint32_t i = 0, next = 0; whole && i < near->members.count; i++) {
        if (near->members.items[i].wanted) whole = refine_member(&gatherer, i, focus);
        for (; whole && next < near->kept.count && entry_tags(&near->kept)[next].member == i;
             next++) {
            whole = entries_reserve(&near->entries, world_allocator(world), 1) ||
                    gather_fails(&gatherer);
            if (whole) entries_append(&near->entries, &near->kept, next);
        }
        near->members.items[i].end = near->entries.count;
    }
    find_host_bodies(near);
    *status = gatherer.status;
    return whole;
}

typedef struct StaleCheck {
    const Neighbourhood *near;
    const amble_filter *filter;
} StaleCheck;

static bool leaves_undisturbed(void *context, void *item) {
    const StaleCheck *check = context;
    const Neighbourhood *near = check->near;
    const Collider *collider = item;
    const Actor *actor = &collider->actor;
    if (collider->revision > near->revision) {
        return !aabb_overlaps(collider->bounds, near->box) ||
               !am_filter_admits(check->filter, actor);
    }
    const EditLog *edits = actor->shape->edits;
    return !edits ||
           !edit_log_touches(edits, near->revision, am_actor_box_to_local(actor, near->box));
}

bool am_neighbourhood_is_stale(const Neighbourhood *near, const amble_world *world,
                               const amble_filter *filter) {
    if (world->flush_revision > near->revision) return true;
    /* What has left the box, or the world, can be seen only from here. */
    for (uint32_t i = 0; i < near->members.count; i++) {
        amble_collider_id id = near->members.items[i].id;
        const Collider *collider = slots_get(&world->colliders, id.index, id.generation);
        if (!collider || collider->revision > near->revision) return true;
    }
    StaleCheck check = {near, filter};
    return !visit_colliders(world, &near->box, NULL, near->revision, leaves_undisturbed, &check);
}

void am_neighbourhood_release(Neighbourhood *near, const amble_allocator *allocator) {
    am_entries_release(&near->entries, allocator);
    am_entries_release(&near->kept, allocator);
    ARRAY_RELEASE(allocator, near->members);
    ARRAY_RELEASE(allocator, near->stash);
    *near = (Neighbourhood){0};
}

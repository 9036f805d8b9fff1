#include "world/neighbourhood.h"

#include <string.h>

#include "base/sort.h"
#include "shape/mesh.h"
#include "world/source.h"

enum { SPARE_GATHERINGS = 3 };

/* Gathering this many pieces of one shape costs about what asking it anew for each sweep does. */
enum { FINE_PIECES = 1024 };

/* Finding that out costs as much too, so for this many gatherings it is taken as still true. */
enum { FINE_GATHERINGS = 8 };

static bool gather_fails(Gatherer *gatherer) {
    gatherer->status = am_no_memory();
    return false;
}

static bool gather_spend(Collector *collector, double work) {
    Gatherer *gatherer = (Gatherer *)collector;
    gatherer->budget -= work;
    return gatherer->budget >= 0;
}

static bool is_only_shifted(const Actor *actor) {
    return !actor->moving && !actor->placement.turned && !actor->placement.scaled;
}

static bool make_room(Gatherer *gatherer, uint32_t count) {
    Neighbourhood *near = gatherer->near;
    if (near->entries.count > gatherer->most_entries) {
        near->members.items[gatherer->member].fine = true;
        return false;
    }
    return entries_reserve(&near->entries, world_allocator(gatherer->world), count) ||
           gather_fails(gatherer);
}

static void note_entries(Gatherer *gatherer, amble_role role) {
    Neighbourhood *near = gatherer->near;
    near->members.items[gatherer->member].end = near->entries.count;
    near->members.items[gatherer->member].has_pieces = true;
    near->roles |= ROLE_BIT(role);
}

static bool gather_add(Collector *collector, const Aabb *bounds, uint32_t ref, amble_role role) {
    Gatherer *gatherer = (Gatherer *)collector;
    Neighbourhood *near = gatherer->near;
    const Actor *actor = gatherer->actor;
    if (role == AMBLE_ROLE_SOLID) role = actor->role;
    if (role == AMBLE_ROLE_PASSABLE || !beam_touches(collector->beam, bounds)) return true;
    if (!gather_spend(collector, 1) || !make_room(gatherer, 1)) return false;

    bool only_shifted = is_only_shifted(actor);
    Aabb box = only_shifted ? *bounds : am_actor_box_to_world(actor, *bounds);
    Vec3 shift = v_sub(only_shifted ? actor->placement.offset : v_all(0), near->box.min);
    CullBox coarse = coarse_box(near, near_clamp(near, aabb_shifted(box, shift)));
    Entries *entries = &near->entries;
    uint32_t index = entries->count++;
    for (int axis = 0; axis < 3; axis++) {
        entry_row(entries, axis)[index] = coarse.min[axis];
        entry_row(entries, 3 + axis)[index] = coarse.max[axis];
    }
    entry_refs(entries)[index] = ref;
    entry_tags(entries)[index] = (Tag){gatherer->member, role};
    note_entries(gatherer, role);
    return true;
}

static Lanes lanes_near(Vec3 v) { return lanes_of((float)v.x, (float)v.y, (float)v.z); }

/* From the frame of an actor that is only shifted to that of the neighbourhood's lowest corner. */
static Vec3 shift_to_near(const Gatherer *gatherer) {
    return v_sub(gatherer->actor->placement.offset, gatherer->near->box.min);
}

/* What a float loses of that shift, in coarse steps. */
static Vec3 steps_lost(const Gatherer *gatherer) {
    Vec3 shift = shift_to_near(gatherer);
    Vec3 kept = vec3((float)shift.x, (float)shift.y, (float)shift.z);
    return v_scale(v_sub(shift, kept), gatherer->near->fineness);
}

/* As coarse_box, in floats, whose rounding is a small part of a step. */
static bool gather_add_many(Collector *collector, const FloatBounds *bounds, const uint32_t *refs,
                            uint32_t count) {
    Gatherer *gatherer = (Gatherer *)collector;
    if (!gather_spend(collector, count) || !make_room(gatherer, (count + 3) / 4 * 4)) return false;
    Entries entries = gatherer->near->entries;
    Tag tag = {gatherer->member, gatherer->actor->role};
    Lanes shift = lanes_near(shift_to_near(gatherer));
    Lanes lost = lanes_near(steps_lost(gatherer));
    Lanes fineness = lanes_all((float)gatherer->near->fineness);
    for (uint32_t i = 0; i < count; i += 4) {
        size_t index = (size_t)entries.count + i;
        for (int end = 0; end < 2; end++) {
            Lanes steps[4];
            for (uint32_t j = 0; j < 4; j++) {
                Lanes place = lanes_add(end ? bounds[i + j].max : bounds[i + j].min, shift);
                steps[j] = lanes_add(lanes_mul(place, fineness), lost);
            }
            lanes_transpose(steps);
            for (int axis = 0; axis < 3; axis++) {
                Lanes row =
                    lanes_min(lanes_max(steps[axis], lanes_all(0)), lanes_all(COARSE_STEPS));
                lanes_store_short(&entry_row(&entries, 3 * end + axis)[index],
                                  end ? lanes_add(row, lanes_all(2)) : row);
            }
        }
        memcpy(&entry_refs(&entries)[index], &refs[i], 4 * sizeof *refs);
        for (uint32_t j = 0; j < 4; j++) entry_tags(&entries)[index + j] = tag;
    }
    gatherer->near->entries.count += count;
    note_entries(gatherer, tag.role);
    return true;
}

static void *gather_stash(Collector *collector, size_t size, uint32_t *offset) {
    Gatherer *gatherer = (Gatherer *)collector;
    Neighbourhood *near = gatherer->near;
    size_t end = near->stash.count + (size + 7) / 8 * 8;
    if (!ARRAY_RESERVE(world_allocator(gatherer->world), near->stash, end)) {
        gather_fails(gatherer);
        return NULL;
    }
    *offset = near->stash.count;
    near->stash.count = (uint32_t)end;
    return near->stash.items + *offset;
}

static amble_role gather_role_of(Collector *collector, uint16_t material, amble_role role) {
    const Gatherer *gatherer = (const Gatherer *)collector;
    const amble_filter *filter = gatherer->filter;
    for (size_t i = 0; i < filter->role_count; i++) {
        if (filter->roles[i].material == material) role = filter->roles[i].role;
    }
    if (!filter->role_of) return role;
    role = filter->role_of(filter->context, &gatherer->actor->owner, material, role);
    return (unsigned)role <= AMBLE_ROLE_ONE_WAY ? role : AMBLE_ROLE_SOLID;
}

static bool add_member(Gatherer *gatherer, const Actor *actor, uint32_t body) {
    if (!gather_spend(&gatherer->collector, 1)) return false;
    Member *member = ARRAY_APPEND(world_allocator(gatherer->world), gatherer->near->members);
    if (!member) return gather_fails(gatherer);
    *member = (Member){.actor = actor, .id = actor->owner.collider, .body = body, .accepted = true};
    return true;
}

static void start_actor(Gatherer *gatherer, const Actor *actor, uint32_t member) {
    gatherer->actor = actor;
    gatherer->member = member;
    gatherer->collector.box = am_actor_box_to_local(actor, gatherer->box);
    gatherer->collector.beam =
        beam_unplaced(gatherer->beam, &actor->placement, &gatherer->own_beam);
    bool floats_serve = is_only_shifted(actor) && !gatherer->beam &&
                        actor->role != AMBLE_ROLE_PASSABLE &&
                        v_largest(v_abs(steps_lost(gatherer))) <= COARSE_STEPS;
    gatherer->collector.add_many = floats_serve ? gather_add_many : NULL;
}

bool am_gather_body(Gatherer *gatherer, const Actor *body) {
    uint32_t offset;
    Actor *copy = gather_stash(&gatherer->collector, sizeof *copy, &offset);
    if (!copy) return false;
    /* The stash may move while the pieces come in, so they are placed by a second copy. */
    gatherer->host_body = *copy = *body;
    start_actor(gatherer, &gatherer->host_body, gatherer->near->members.count);
    return add_member(gatherer, &gatherer->host_body, offset + 1);
}

static bool enlist_collider(void *context, void *item) {
    Gatherer *gatherer = context;
    const Collider *collider = item;
    return !aabb_overlaps(collider->bounds, gatherer->near->box) ||
           !am_filter_admits(gatherer->filter, &collider->actor) ||
           add_member(gatherer, &collider->actor, 0);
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
        start_actor(gatherer, &collider->actor, i);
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

/* It is not cleared: it is large, and `host_body` is seldom used. */
static void begin_gathering(Gatherer *gatherer, Neighbourhood *near, const amble_world *world,
                            const amble_filter *filter, double budget) {
    gatherer->collector = (Collector){
        .add = gather_add, .stash = gather_stash, .spend = gather_spend, .role_of = gather_role_of};
    gatherer->world = world;
    gatherer->filter = filter;
    gatherer->near = near;
    gatherer->budget = budget;
    gatherer->most_entries = UINT32_MAX;
    gatherer->status = AMBLE_OK;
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
    near->fineness = COARSE_STEPS / max_of(v_largest(v_sub(box.max, box.min)), 1 / ENDLESS);
    near->revision = world->store.revision;
    near->has_motion = near->narrowed = near->expires = near->fine = false;
    near->roles = 0;
    near->entries.count = near->members.count = near->stash.count = 0;

    Gatherer gatherer;
    begin_gathering(&gatherer, near, world, filter, budget);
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
    start_actor(gatherer, actor, index);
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
    begin_gathering(&gatherer, near, world, filter, budget);
    gatherer.box = focus->box;
    gatherer.beam = focus->beam;
    near->entries.count = 0;
    near->stash.count = near->kept_stash;
    bool whole = true;
    for (uint32_t i = 0, next = 0; whole && i < near->members.count; i++) {
        if (near->members.items[i].wanted) whole = refine_member(&gatherer, i, focus);
        for (; whole && next < near->kept.count && entry_tags(&near->kept)[next].member == i;
             next++) {
            whole = make_room(&gatherer, 1);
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

void am_neighbourhood_prefetch(const Neighbourhood *near, const amble_world *world, Aabb core,
                               double reach) {
    const Entries *entries = &near->entries;
    if (!near->valid || entries->count == 0) return;
    Aabb box = near_clamp(near, aabb_shifted(core, v_neg(near->box.min)));
    CullQuery query = coarse_query(near, box, min_of(reach, COARSE_STEPS / near->fineness));
    for (uint64_t mask = entries_cull(entries, world->cull, 0, &query); mask; mask &= mask - 1) {
        uint32_t lane = lowest_lane(mask);
        const Member *member = &near->members.items[entry_tags(entries)[lane].member];
        const Collider *collider =
            slots_get(&world->colliders, member->id.index, member->id.generation);
        if (!collider || collider->revision > near->revision) continue;
        const FloatTriangle *triangles = collider->actor.shape->triangles;
        if (triangles) prefetch_bytes(&triangles[entry_refs(entries)[lane]], 1);
    }
}

void am_neighbourhood_release(Neighbourhood *near, const amble_allocator *allocator) {
    am_entries_release(&near->entries, allocator);
    am_entries_release(&near->kept, allocator);
    ARRAY_RELEASE(allocator, near->members);
    ARRAY_RELEASE(allocator, near->stash);
    *near = (Neighbourhood){0};
}

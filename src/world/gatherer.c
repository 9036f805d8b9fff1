/* Takes pieces from shapes, and makes them a neighbourhood's entries. */
#include "world/gatherer.h"

#include <string.h>

#include "shape/mesh.h"

/* With bounds that are looser than this, in steps, it pays to place them in doubles. */
enum { MOST_ROUNDING_STEPS = 1000 };

static bool gather_spend(Collector *collector, double work) {
    Gatherer *gatherer = (Gatherer *)collector;
    gatherer->budget -= work;
    return gatherer->budget >= 0;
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

    bool only_shifted = !actor->moving && is_only_shifted(&actor->placement);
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

/* Four at a time. Unless they are `in_steps`, the bounds are those of an actor that is only
 * shifted. */
HOT bool store_steps(Gatherer *gatherer, const FloatBounds *bounds, const uint32_t *refs,
                     uint32_t count, bool in_steps) {
    if (!gather_spend(&gatherer->collector, count) || !make_room(gatherer, (count + 3) / 4 * 4))
        return false;
    Entries entries = gatherer->near->entries;
    Tag tag = {gatherer->member, gatherer->actor->role};
    const StepFrame *frame = &gatherer->steps;
    Lanes shift = lanes_load(frame->shift), fineness = lanes_all((float)gatherer->near->fineness);
    for (uint32_t i = 0; i < count; i += 4) {
        size_t index = (size_t)entries.count + i;
        for (int end = 0; end < 2; end++) {
            Lanes steps[4];
            for (uint32_t j = 0; j < 4; j++) {
                Lanes place = end ? bounds[i + j].max : bounds[i + j].min;
                if (!in_steps) place = lanes_mul(lanes_add(place, shift), fineness);
                steps[j] = lanes_add(place, end ? frame->high : frame->low);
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

/* As coarse_box, in floats, whose rounding is a small part of a step. */
static bool gather_add_shifted(Collector *collector, FloatBounds *bounds, uint32_t *refs,
                               uint32_t count) {
    return store_steps((Gatherer *)collector, bounds, refs, count, false);
}

HOT Lanes steps_along(const StepFrame *frame, const float *point, int axis) {
    return lanes_mul(frame->axes[axis], lanes_all(point[axis] + frame->shift[axis]));
}

HOT FloatBounds turned_triangle(const StepFrame *frame, const FloatTriangle *triangle) {
    Lanes corner[3];
    for (int i = 0; i < 3; i++) {
        const float *point = triangle->corner[i];
        corner[i] = lanes_add(lanes_add(steps_along(frame, point, 0), steps_along(frame, point, 1)),
                              steps_along(frame, point, 2));
    }
    return (FloatBounds){lanes_min(corner[0], lanes_min(corner[1], corner[2])),
                         lanes_max(corner[0], lanes_max(corner[1], corner[2]))};
}

HOT FloatBounds turned_bounds(const StepFrame *frame, FloatBounds bounds) {
    float min[4], max[4];
    lanes_store(min, bounds.min);
    lanes_store(max, bounds.max);
    FloatBounds turned = {lanes_all(0), lanes_all(0)};
    for (int axis = 0; axis < 3; axis++) {
        Lanes low = steps_along(frame, min, axis), high = steps_along(frame, max, axis);
        turned = (FloatBounds){lanes_add(turned.min, lanes_min(low, high)),
                               lanes_add(turned.max, lanes_max(low, high))};
    }
    return turned;
}

/* The shape was asked for a larger box than the neighbourhood's, so some pieces are left out. */
static bool gather_add_turned(Collector *collector, FloatBounds *bounds, uint32_t *refs,
                              uint32_t count) {
    Gatherer *gatherer = (Gatherer *)collector;
    const StepFrame *frame = &gatherer->steps;
    const FloatTriangle *triangles = gatherer->actor->shape->triangles;
    Lanes most = lanes_near(v_along(v_all(2), gatherer->near->size, gatherer->near->fineness));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        FloatBounds turned = triangles ? turned_triangle(frame, &triangles[refs[i]])
                                       : turned_bounds(frame, bounds[i]);
        uint32_t axes = lanes_at_most(lanes_add(turned.min, frame->low), most) &
                        lanes_at_most(lanes_all(-2), lanes_add(turned.max, frame->high));
        bounds[kept] = turned;
        refs[kept] = refs[i];
        kept += (axes & 7) == 7;
    }
    return kept == 0 || store_steps(gatherer, bounds, refs, kept, true);
}

/* Lets a shape hand over many pieces at once, if floats can place them well enough. */
static void offer_floats(Gatherer *gatherer) {
    const Neighbourhood *near = gatherer->near;
    const Actor *actor = gatherer->actor;
    const Placement *placement = &actor->placement;
    StepFrame *frame = &gatherer->steps;
    Vec3 corner = unplace_point(placement, near->box.min);
    if (v_largest(v_abs(corner)) > ENDLESS) return;
    Vec3 shift = vec3((float)-corner.x, (float)-corner.y, (float)-corner.z);
    lanes_store(frame->shift, lanes_near(shift));
    Vec3 lost = v_scale(place_vector(placement, v_sub(v_neg(corner), shift)), near->fineness);
    double rounding = 0;
    if (!is_only_shifted(placement)) {
        for (int axis = 0; axis < 3; axis++)
            frame->axes[axis] = lanes_near(place_vector(placement, v_axis(axis, near->fineness)));
        /* A far corner of a large triangle rounds by its own distance. */
        Aabb all = aabb_shifted(actor->shape->bounds, shift);
        double furthest = v_largest(v_max(v_abs(all.min), v_abs(all.max)));
        double from_origin = v_largest(v_max(v_abs(near->box.min), v_abs(placement->offset)));
        rounding = 8 * near->fineness *
                   (FLT_EPSILON * furthest * v_largest(v_abs(placement->scale)) +
                    DBL_EPSILON * from_origin);
    }
    if (!(v_largest(v_abs(lost)) <= COARSE_STEPS && rounding <= MOST_ROUNDING_STEPS)) return;
    frame->low = lanes_near(v_sub(lost, v_all(rounding)));
    frame->high = lanes_near(v_add(lost, v_all(rounding)));
    gatherer->collector.add_many =
        is_only_shifted(placement) ? gather_add_shifted : gather_add_turned;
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

bool am_gather_member(Gatherer *gatherer, const Actor *actor, uint32_t body) {
    if (!gather_spend(&gatherer->collector, 1)) return false;
    Member *member = ARRAY_APPEND(world_allocator(gatherer->world), gatherer->near->members);
    if (!member) return gather_fails(gatherer);
    *member = (Member){.actor = actor, .id = actor->owner.collider, .body = body, .accepted = true};
    return true;
}

void am_gather_actor(Gatherer *gatherer, const Actor *actor, uint32_t member) {
    gatherer->actor = actor;
    gatherer->member = member;
    gatherer->collector.box = am_actor_box_to_local(actor, gatherer->box);
    gatherer->collector.beam =
        beam_unplaced(gatherer->beam, &actor->placement, &gatherer->own_beam);
    gatherer->collector.add_many = NULL;
    bool is_surface = actor->shape->triangles || actor->shape->heights;
    if (is_surface && !actor->moving && !gatherer->beam && actor->role != AMBLE_ROLE_PASSABLE)
        offer_floats(gatherer);
}

bool am_gather_body(Gatherer *gatherer, const Actor *body) {
    uint32_t offset;
    Actor *copy = gather_stash(&gatherer->collector, sizeof *copy, &offset);
    if (!copy) return false;
    /* The stash may move while the pieces come in, so they are placed by a second copy. */
    gatherer->host_body = *copy = *body;
    am_gather_actor(gatherer, &gatherer->host_body, gatherer->near->members.count);
    return am_gather_member(gatherer, &gatherer->host_body, offset + 1);
}

/* It is not cleared: it is large, and `host_body` is seldom used. */
void am_gather_begin(Gatherer *gatherer, Neighbourhood *near, const amble_world *world,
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

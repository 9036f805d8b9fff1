/* Keeps a view's neighbourhood gathered, and makes pieces from its entries. */
#include "world/view.h"

#include "math/lanes.h"

/* A one-way face holds a body if it leans this much towards the solid side. An edge must do so by
 * 45 degrees, or it would catch feet that are still well below it. */
static const double ONE_WAY_FACE = 0.05;
static const double ONE_WAY_EDGE = 0.7071;

bool am_owner_listed(const OwnerList *owners, const amble_owner *owner) {
    for (uint32_t i = 0; owners && i < owners->count; i++) {
        if (owner_compare(&owners->items[i], owner) == 0) return true;
    }
    return false;
}

void am_view_list_owner(View *view, OwnerList *owners, const amble_owner *owner) {
    if (am_owner_listed(owners, owner)) return;
    amble_owner *added = ARRAY_APPEND(world_allocator(view->world), *owners);
    if (added) {
        *added = *owner;
    } else {
        view->status = am_no_memory();
    }
}

static bool selects(const Selection *selection, const amble_owner *owner, bool moving) {
    return !(moving ? selection->no_moving : selection->no_still) &&
           !am_owner_listed(selection->hidden, owner) &&
           !am_owner_listed(selection->also_hidden, owner) &&
           (!selection->only || am_owner_listed(selection->only, owner));
}

static void select_members(View *view, bool ask_filter) {
    const amble_filter *filter = view->filter;
    Neighbourhood *near = view->near;
    near->narrowed = false;
    for (uint32_t i = 0; i < near->members.count; i++) {
        Member *member = &near->members.items[i];
        if (!member->has_pieces) continue;
        const Actor *actor = member->actor;
        if (ask_filter && filter->accept)
            member->accepted = filter->accept(filter->context, &actor->owner);
        member->selected =
            member->accepted && selects(&view->selection, &actor->owner, actor->moving);
        near->narrowed |= !member->selected;
    }
}

static void forget_pieces(View *view) {
    view->placed = NULL;
    view->memo_filled = 0;
}

void am_view_open(View *view, const amble_world *world, const amble_filter *filter,
                  Neighbourhood *near, Vec3 origin, const Mat3 *axes, double size) {
    view->world = world;
    view->filter = filter;
    view->near = near;
    view->status = AMBLE_OK;
    view->origin = origin;
    view->axes = axes;
    view->size = size;
    view->margin = view->lookahead = v_all(0);
    view->roles = BLOCKING_ROLES;
    view->one_way_is_solid = false;
    view->one_way_least = view->one_way_top = view->nearest = ENDLESS;
    view->beam = NULL;
    view->obstacles = NULL;
    view->obstacle_count = view->sweeps = view->shift_count = 0;
    view->selection = (Selection){0};
    view->time = 1;
    view->largest_shift = 0;
    forget_pieces(view);

    if (near->valid && near->revision != world->store.revision) {
        near->valid = !am_neighbourhood_is_stale(near, world, filter);
        near->revision = world->store.revision;
    }
    if (filter->role_of || near->fleeting) near->valid = false;
    view->changed = !near->valid || filter->accept;
    if (near->valid && (near->narrowed || filter->accept)) select_members(view, true);
}

void am_view_select(View *view, Selection selection) {
    view->selection = selection;
    if (view->near->valid) select_members(view, false);
}

void am_view_set_time(View *view, double time) {
    if (time != view->time) forget_pieces(view);
    view->time = time;
}

bool am_view_shift(View *view, const amble_owner *owner, Vec3 offset) {
    if (view->shift_count == VIEW_SHIFTS) return false;
    view->shifts[view->shift_count++] = (Shift){*owner, offset};
    view->largest_shift = max_of(view->largest_shift, v_length(offset));
    forget_pieces(view);
    return true;
}

/* From the view's frame to the world's axes, still relative to the view's origin. */
static Aabb turned_out(const View *view, Aabb box) {
    if (!view->axes) return box;
    Mat3 spread = mat_abs(view->axes);
    return aabb_about(mat_apply(view->axes, aabb_centre(box)), mat_apply(&spread, aabb_half(box)));
}

static Aabb box_shifted(Aabb box, Vec3 by) {
    return (Aabb){v_add(box.min, by), v_add(box.max, by)};
}

static void gather_round(View *view, Aabb box, double budget) {
    box = aabb_grown(aabb_union(box, box_shifted(box, view->lookahead)), view->margin);
    box = box_shifted(turned_out(view, box), view->origin);
    /* So that rounding in a shape's own frame drops nothing that only touches the box. */
    box =
        aabb_grown(box, v_all(16 * DBL_EPSILON * v_largest(v_max(v_abs(box.min), v_abs(box.max)))));
    view->status = am_gather(view->near, view->world, view->filter, box, view->beam, budget);
    forget_pieces(view);
    select_members(view, true);
}

bool am_view_covers(const View *view, Aabb box) {
    return view->near->valid &&
           aabb_contains(view->near->box, box_shifted(turned_out(view, box), view->origin));
}

bool am_view_find(View *view, Aabb box, double budget, Cursor *cursor) {
    const Neighbourhood *near = view->near;
    if (view->shift_count) box = aabb_grown(box, v_all(view->largest_shift));
    Aabb turned = turned_out(view, box);
    bool covered = near->valid && aabb_contains(near->box, box_shifted(turned, view->origin));
    if (!covered && !view->status) gather_round(view, box, budget);
    bool found = near->valid && !view->status;
    cursor->view = view;
    cursor->mask = 0;
    cursor->block = found ? 0 : UINT32_MAX;
    cursor->obstacle = found ? 0 : UINT32_MAX;
    if (found)
        cursor->box = coarse_box(near, box_shifted(turned, v_sub(view->origin, near->box.min)));
    return found;
}

static const Entry *indexed_entry(const View *view, uint32_t index) {
    return &view->near->blocks.items[index / CULL_WIDTH].entries[index % CULL_WIDTH];
}

static const Actor *actor_at(const View *view, uint32_t index) {
    return view->near->members.items[indexed_entry(view, index)->member].actor;
}

const Piece *am_cursor_next(Cursor *cursor) {
    View *view = cursor->view;
    const Neighbourhood *near = view->near;
    for (;;) {
        while (cursor->mask) {
            cursor->index = (cursor->block - 1) * CULL_WIDTH + lowest_lane(cursor->mask);
            cursor->mask &= cursor->mask - 1;
            const Entry *entry = indexed_entry(view, cursor->index);
            if (!(view->roles & ROLE_BIT(entry->role))) continue;
            if (near->narrowed && !near->members.items[entry->member].selected) continue;
            return am_view_piece(view, cursor->index);
        }
        if (cursor->block >= near->blocks.count) break;
        cursor->mask = view->world->cull(&near->blocks.items[cursor->block++].bounds, &cursor->box);
    }
    while (cursor->obstacle < view->obstacle_count && view->roles & ROLE_BIT(AMBLE_ROLE_SOLID)) {
        cursor->index = near->count + cursor->obstacle;
        const Obstacle *obstacle = &view->obstacles[cursor->obstacle++];
        if (selects(&view->selection, &obstacle->owner, false)) return &obstacle->piece;
    }
    return NULL;
}

static void place_actor(View *view, const Actor *actor) {
    Placement *placement = &view->placement;
    if (actor->moving && view->time < 1) {
        *placement = am_placement(am_pose_between(&actor->previous, &actor->pose, view->time),
                                  actor->placement.scale);
    } else {
        *placement = actor->placement;
    }
    placement->offset = view_point_in(view, placement->offset);
    if (view->axes) {
        placement->rotation = mat_relative(view->axes, &placement->rotation);
        placement->turned = true;
    }
    for (uint32_t i = 0; i < view->shift_count; i++) {
        if (owner_compare(&view->shifts[i].owner, &actor->owner) != 0) continue;
        placement->offset = v_add(placement->offset, view->shifts[i].offset);
    }
    view->placed = actor;
}

/* From an actor's frame to the view's. */
static const Placement *placement_of(View *view, const Actor *actor) {
    if (view->placed != actor) place_actor(view, actor);
    return &view->placement;
}

static PieceRef ref_at(const View *view, uint32_t index) {
    return (PieceRef){indexed_entry(view, index)->ref, view->near->stash.items};
}

const Piece *am_view_piece(View *view, uint32_t index) {
    if (index >= view->near->count) return &view->obstacles[index - view->near->count].piece;
    uint32_t slot = index % VIEW_MEMO;
    Piece *piece = &view->memo[slot];
    if (view->memo_filled >> slot & 1 && view->memo_entry[slot] == index) return piece;
    view->memo_filled |= (uint64_t)1 << slot;
    view->memo_entry[slot] = index;
    const Actor *actor = actor_at(view, index);
    actor->shape->kind->piece(actor->shape, ref_at(view, index), placement_of(view, actor), piece);
    return piece;
}

amble_role am_view_role(const View *view, uint32_t index) {
    return index < view->near->count ? (amble_role)indexed_entry(view, index)->role
                                     : AMBLE_ROLE_SOLID;
}

const amble_owner *am_view_owner(const View *view, uint32_t index) {
    uint32_t count = view->near->count;
    return index < count ? &actor_at(view, index)->owner : &view->obstacles[index - count].owner;
}

static Vec3 normal_in_plane(const View *view, Vec3 normal) {
    Vec3 outside = view_vector_out(view, normal);
    if (outside.z == 0) return normal;
    outside.z = 0;
    return view_vector_in(view, v_is_zero(outside) ? vec3(-1, 0, 0) : v_direction(outside));
}

void am_view_touch(View *view, uint32_t index, const Gap *gap, Touch *touch) {
    touch->gap = *gap;
    if (view->world->planar) touch->gap.normal = normal_in_plane(view, gap->normal);
    touch->surface = (amble_surface){.owner = *am_view_owner(view, index),
                                     .face = -1,
                                     .role = (uint8_t)am_view_role(view, index)};
    touch->mass = 0;
    touch->moving = false;
    if (index >= view->near->count) return;
    const Actor *actor = actor_at(view, index);
    touch->mass = actor->mass;
    touch->moving = actor->moving;
    touch->surface.material = actor->material;
    const ShapeKind *kind = actor->shape->kind;
    if (!kind->describe) return;
    const Placement *placement = placement_of(view, actor);
    Vec3 normal = placement->turned ? mat_unapply(&placement->rotation, gap->normal) : gap->normal;
    if (placement->scaled) normal = v_mul(normal, placement->scale);
    kind->describe(actor->shape, ref_at(view, index), unplace_point(placement, gap->point), normal,
                   &touch->surface);
}

/* The piece's own, or else its one-way actor's, or else up. */
static Vec3 solid_side(View *view, uint32_t index) {
    const Actor *actor = actor_at(view, index);
    const ShapeKind *kind = actor->shape->kind;
    Vec3 side = kind->one_way ? kind->one_way(actor->shape, ref_at(view, index)) : v_all(0);
    if (v_is_zero(side) && actor->role == AMBLE_ROLE_ONE_WAY) side = actor->one_way;
    if (v_is_zero(side)) return vec3(0, 1, 0);
    return v_direction(place_vector(placement_of(view, actor), v_direction(side)));
}

bool am_view_blocks(View *view, uint32_t index, const Gap *gap) {
    if (am_view_role(view, index) != AMBLE_ROLE_ONE_WAY || view->one_way_is_solid) return true;
    if (gap->distance < view->one_way_least || gap->point.y > view->one_way_top) return false;
    double facing = v_dot(gap->normal, solid_side(view, index));
    return facing >= (gap->feature == FEATURE_EDGE ? ONE_WAY_EDGE : ONE_WAY_FACE);
}

const Actor *am_view_actor(const View *view, uint64_t key, uint64_t body) {
    const Neighbourhood *near = view->near;
    for (uint32_t i = 0; near->valid && (body || i == 0) && i < near->members.count; i++) {
        const Actor *actor = near->members.items[i].actor;
        if (actor->owner.key == key && actor->owner.body == body) return actor;
    }
    const Collider *collider = body ? NULL : am_map_get(&view->world->collider_keys, key);
    return collider ? &collider->actor : NULL;
}

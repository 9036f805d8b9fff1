/* Makes pieces and contacts from a view's entries. */
#include "world/cursor.h"
#include "world/scan.h"

/* A one-way face holds a body if it leans this much towards the solid side. An edge must do so by
 * 45 degrees, or it would catch feet that are still well below it. */
static const double ONE_WAY_FACE = 0.05;
static const double ONE_WAY_EDGE = 0.7071;

const Actor *am_view_actor_of(const View *view, uint32_t index) {
    return view->near->members.items[view_tag(view, index).member].actor;
}

/* An actor that is on its way, is being pushed, or is seen from a turned frame. */
SELDOM static void place_otherwise(View *view, const Actor *actor) {
    Placement *placement = &view->placement;
    if (actor->moving && view->scope->time < 1) {
        *placement =
            am_placement(am_pose_between(&actor->previous, &actor->pose, view->scope->time),
                         actor->placement.scale);
        placement->offset = view_point_in(view, placement->offset);
    }
    if (view->axes) {
        placement->rotation = placement->turned ? mat_relative(view->axes, &placement->rotation)
                                                : mat_transposed(view->axes);
        placement->turned = true;
    }
    for (uint32_t i = 0; i < view->scope->shift_count; i++) {
        if (!is_same_owner(&view->scope->shifts[i].owner, &actor->owner)) continue;
        placement->offset = v_add(placement->offset, view->scope->shifts[i].offset);
    }
}

BUSY void am_view_place(View *view, uint32_t member) {
    const Actor *actor = view->near->members.items[member].actor;
    Placement *placement = &view->placement;
    *placement = actor->placement;
    placement->offset = view_point_in(view, actor->placement.offset);
    if (RARELY(actor->moving || view->axes || view->scope->shift_count))
        place_otherwise(view, actor);
    view->placed = actor;
    view->placed_member = member;
    view->placed_plainly = (actor->shape->triangles || actor->shape->heights) &&
                           is_scaled_evenly(placement) && actor->role != AMBLE_ROLE_ONE_WAY;
    FaceScan *quads =
        view->placed_plainly && view->world->quads ? am_quad_scan(actor->shape, placement) : NULL;
    view->placed_quads = quads;
    view->placed_scan = quads                   ? quads
                        : !view->placed_plainly ? am_scan_pieces
                        : actor->shape->heights ? am_scan_heights
                                                : am_scan_mesh;
}

const Piece *am_view_piece(View *view, uint32_t index) {
    uint32_t count = view->near->entries.count;
    return index < count ? view_entry_piece(view, index)
                         : &view->scope->obstacles[index - count].piece;
}

amble_role am_view_role(const View *view, uint32_t index) {
    return index < view->near->entries.count ? (amble_role)view_tag(view, index).role
                                             : AMBLE_ROLE_SOLID;
}

const amble_owner *am_view_owner(const View *view, uint32_t index) {
    uint32_t count = view->near->entries.count;
    return index < count ? &am_view_actor_of(view, index)->owner
                         : &view->scope->obstacles[index - count].owner;
}

SELDOM static void keep_in_plane(const View *view, Vec3 *normal) {
    Vec3 outside = view_vector_out(view, *normal);
    if (outside.z == 0) return;
    outside.z = 0;
    *normal = view_vector_in(view, v_is_zero(outside) ? vec3(-1, 0, 0) : v_direction(outside));
}

static void describe_obstacle(const Obstacle *obstacle, Contact *contact) {
    contact->surface = (amble_surface){.owner = obstacle->owner, .face = -1};
    contact->velocity = obstacle->velocity;
    contact->mass = obstacle->mass;
    contact->slick = obstacle->slick;
    contact->pushable = obstacle->pushable;
    contact->claimed = obstacle->claimed;
    contact->moving = contact->buries = false;
}

/* What depends on where the placed actor was met. */
SELDOM static void describe_spot(const View *view, PieceRef ref, const Gap *gap, Contact *contact) {
    const Actor *actor = view->placed;
    const Placement *placement = &view->placement;
    if (actor->moving)
        contact->velocity = view_velocity(view, actor, gap->point, view->scope->time, INSTANT);
    if (!actor->shape->kind->describe) return;
    Spot spot = {unplace_point(placement, gap->point), gap->normal};
    if (placement->turned) spot.normal = mat_unapply(&placement->rotation, spot.normal);
    if (placement->scaled) spot.normal = v_mul(spot.normal, placement->scale);
    actor->shape->kind->describe(actor->shape, ref, &spot, &contact->surface);
    contact->buries = contact->surface.face >= 0;
}

BUSY void am_view_contact(View *view, uint32_t index, const Gap *gap, Contact *contact) {
    contact->gap = *gap;
    if (RARELY(view->world->planar) && (view->axes || gap->normal.z != 0))
        keep_in_plane(view, &contact->gap.normal);
    if (RARELY(index >= view->near->entries.count)) {
        describe_obstacle(&view->scope->obstacles[index - view->near->entries.count], contact);
        return;
    }
    PieceRef ref = view_place(view, index);
    const Actor *actor = view->placed;
    contact->surface = (amble_surface){.owner = actor->owner,
                                       .material = actor->material,
                                       .face = -1,
                                       .role = view_tag(view, index).role};
    contact->mass = actor->mass;
    contact->moving = actor->moving;
    contact->velocity = v_all(0);
    contact->buries = contact->slick = contact->pushable = contact->claimed = false;
    if (RARELY(actor->moving || !view->placed_plainly)) {
        describe_spot(view, ref, gap, contact);
    } else {
        actor->shape->kind->describe(actor->shape, ref, NULL, &contact->surface);
    }
}

/* The piece's own, or else its one-way actor's, or else up. */
static Vec3 solid_side(View *view, uint32_t index) {
    PieceRef ref = view_place(view, index);
    const Actor *actor = view->placed;
    const ShapeKind *kind = actor->shape->kind;
    Vec3 side = kind->one_way ? kind->one_way(actor->shape, ref) : v_all(0);
    if (v_is_zero(side) && actor->role == AMBLE_ROLE_ONE_WAY) side = actor->one_way;
    if (v_is_zero(side)) return vec3(0, 1, 0);
    return v_direction(place_vector(&view->placement, v_direction(side)));
}

bool am_view_blocks(View *view, uint32_t index, const Gap *gap) {
    if (am_view_role(view, index) != AMBLE_ROLE_ONE_WAY || one_way_is_solid(view->scope))
        return true;
    const OneWay *bounds = &view->scope->one_way;
    if (gap->distance < bounds->least_distance || gap->point.y > bounds->highest ||
        gap->normal.y < bounds->least_rise)
        return false;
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

void am_view_find_user(View *view, Probe probe, amble_owner *owner) {
    Scope scope = SCOPE_OF_ROLES(UINT8_MAX);
    view_cursor(view, &scope, &probe);
    const Actor *actor = am_view_actor(view, owner->key, owner->body);
    if (actor) owner->user = actor->owner.user;
}

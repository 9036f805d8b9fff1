/* Keeps a view's neighbourhood gathered, and finds the entries that a question is about. */
#include "world/cursor.h"

/* A body's neighbourhood reaches this far beyond what is asked for, in radii: to all sides, and
 * ahead by so many moves like this one, up to a limit. These trade gathering often against
 * gathering much. */
static const double GATHER_MARGIN = 0.9;
static const double GATHER_MOVES_AHEAD = 24;
static const double GATHER_FURTHEST_AHEAD = 8;
static const double GATHER_FURTHER_IN_VOID = 3;
/* Up and down there is seldom much more to gather, and slopes and jumps soon lead a body there. */
static const double GATHER_VERTICAL_MARGIN = 4;
/* In a plane, a box holds pieces by its length and not its area, so a larger one pays. */
static const double GATHER_MARGIN_IN_PLANE = 6;

bool am_owner_listed(const OwnerList *owners, const amble_owner *owner) {
    for (uint32_t i = 0; owners && i < owners->count; i++) {
        if (is_same_owner(&owners->items[i], owner)) return true;
    }
    return false;
}

void am_view_list_owner(View *view, OwnerList *owners, const amble_owner *owner) {
    if (am_owner_listed(owners, owner)) return;
    amble_owner *added = VIEW_APPEND_AT(view, *owners, owners->count);
    if (added) *added = *owner;
}

static bool selects(const Scope *scope, const amble_owner *owner, bool moving) {
    return !(moving ? scope->no_moving : scope->no_still) &&
           !am_owner_listed(scope->hidden, owner) && !am_owner_listed(scope->also_hidden, owner) &&
           (!scope->only || am_owner_listed(scope->only, owner));
}

static void ask_filter(View *view) {
    const amble_filter *filter = view->filter;
    Neighbourhood *near = view->near;
    near->narrowed = false;
    for (uint32_t i = 0; i < near->members.count; i++) {
        Member *member = &near->members.items[i];
        if (!member->has_pieces) continue;
        member->accepted = filter->accept(filter->context, &member->actor->owner);
        near->narrowed |= !member->accepted;
    }
}

OFTEN void am_view_open(View *view, const amble_world *world, const amble_filter *filter,
                        Neighbourhood *near, Vec3 origin, const Mat3 *axes, double size) {
    view->world = world;
    view->filter = filter;
    view->near = near;
    view->status = AMBLE_OK;
    view->origin = origin;
    view->axes = axes;
    view->size = size;
    view->inexact = view->gathered = false;
    view->sweeps = view->crowded_pieces = 0;
    view->placed_time = 1;
    view_forget_pieces(view);

    if (near->valid) neighbourhood_stays_fresh(near, world, filter);
    if (RARELY(filter->role_of) || RARELY(near->expires)) near->valid = false;
    view->changed = !near->valid || filter->accept;
    if (RARELY(filter->accept) && near->valid) ask_filter(view);
    view->heading = (Heading){0};
}

bool am_view_covers(const View *view, const Aabb *core, double reach) {
    return view->near->valid &&
           near_holds(view->near, box_in_near(view, turned_out(view, *core)), reach);
}

static Aabb with_room_ahead(const View *view, Aabb box) {
    const Heading *heading = &view->heading;
    Vec3 travel = heading->travel;
    /* A small probe beside the body must not take the body's own surroundings away. */
    if (heading->radius > 0 && v_largest(v_abs(aabb_centre(box))) < view->size) {
        Vec3 beside = vec3(aabb_centre(box).x, view->size / 2, aabb_centre(box).z);
        box = aabb_union(
            box, aabb_about(beside, vec3(heading->radius, view->size / 2, heading->radius)));
    }
    double margin =
        (view->world->planar ? GATHER_MARGIN_IN_PLANE : GATHER_MARGIN) * heading->radius;
    double furthest = GATHER_FURTHEST_AHEAD * heading->radius;
    /* A fast body rises and falls with the ground by about its own move. */
    double pace = v_largest(v_abs(travel));
    double vertical = min_of(GATHER_MOVES_AHEAD * pace, GATHER_VERTICAL_MARGIN * heading->radius);
    Vec3 margins = vec3(margin, clamp(max_of(pace, vertical), margin, furthest), margin);
    if (heading->grounded) travel.y = 0;
    if (!heading->grounded && view->near->roles == 0) furthest *= GATHER_FURTHER_IN_VOID;
    Vec3 ahead = clamp_to_half(v_scale(travel, GATHER_MOVES_AHEAD), v_all(furthest));
    return aabb_grown(aabb_swept(box, ahead), margins);
}

/* Grown, so that rounding in a shape's own frame drops nothing that only touches the box. */
static Aabb box_in_world(const View *view, Aabb box) {
    box = aabb_shifted(turned_out(view, box), view->origin);
    return aabb_grown(box,
                      v_all(16 * DBL_EPSILON * v_largest(v_max(v_abs(box.min), v_abs(box.max)))));
}

SELDOM static void gather_round(View *view, Aabb box, double budget) {
    box = box_in_world(view, with_room_ahead(view, box));
    view->status = am_gather(view->near, view->world, view->filter, box, view->scope->beam, budget);
    view->gathered = true;
    view_forget_pieces(view);
    if (view->filter->accept) ask_filter(view);
}

static bool sees_member(const View *view, const Member *member) {
    return member->accepted &&
           (!view->selective || selects(view->scope, &member->actor->owner, member->actor->moving));
}

SELDOM static bool refine_round(View *view, Aabb core, Vec3 delta, double reach, double budget) {
    Mat3 frame = mat_identity();
    Region in_view = {frame, v_neg(aabb_centre(core)), aabb_half(core), delta, reach};
    Placement world_in_view = {.offset = view_point_in(view, v_all(0)),
                               .turned = view->axes,
                               .rotation = view->axes ? mat_transposed(view->axes) : frame};
    Focus focus = {box_in_world(view, aabb_grown(aabb_swept(core, delta), v_all(reach))),
                   region_unplaced(&in_view, &world_in_view), view->scope->beam};
    for (uint32_t i = 0; i < view->near->members.count; i++) {
        Member *member = &view->near->members.items[i];
        member->wanted = member->fine && possible_roles(member->actor) & view->scope->roles &&
                         sees_member(view, member);
    }
    view_forget_pieces(view);
    return am_refine(view->near, view->world, view->filter, &focus, budget, &view->status);
}

static bool aim_query(View *view, Aabb start, Vec3 delta, double reach, double budget,
                      CullQuery *query) {
    const Neighbourhood *near = view->near;
    Aabb core = aabb_swept(start, delta);
    for (uint32_t i = 0; i < view->scope->shift_count; i++)
        reach += v_length(view->scope->shifts[i].offset);
    if (!view->status && !am_view_covers(view, &core, reach))
        gather_round(view, aabb_grown(core, v_all(reach)), budget);
    if (view->status || !near->valid) return false;
    if (near->fine && !refine_round(view, start, delta, reach, budget)) return false;
    *query = coarse_query(near, near_clamp(near, box_in_near(view, turned_out(view, core))), reach);
    return true;
}

bool am_view_find_along(View *view, const Scope *scope, Aabb core, Vec3 delta, double reach,
                        double budget, Cursor *cursor) {
    view_begin_question(view, scope);
    bool found = aim_query(view, core, delta, reach, budget, &cursor->query);
    cursor->view = view;
    cursor->mask = 0;
    cursor->next = cursor->obstacle = found ? 0 : UINT32_MAX;
    return found;
}

SELDOM uint64_t am_view_narrow(const View *view, uint32_t first, uint64_t mask) {
    uint32_t asked = UINT32_MAX;
    bool selected = false;
    for (uint64_t left = mask; left; left &= left - 1) {
        Tag tag = view_tag(view, first + lowest_lane(left));
        if (tag.member != asked)
            selected = sees_member(view, &view->near->members.items[tag.member]);
        asked = tag.member;
        mask ^= (uint64_t) !(selected && view->scope->roles & ROLE_BIT(tag.role))
                << lowest_lane(left);
    }
    return mask;
}

const Piece *am_view_obstacle(const View *view, uint32_t number) {
    const Obstacle *obstacle = &view->scope->obstacles[number];
    bool seen = view->scope->roles & ROLE_BIT(AMBLE_ROLE_SOLID) &&
                selects(view->scope, &obstacle->owner, false);
    return seen ? &obstacle->piece : NULL;
}

const Piece *am_cursor_next(Cursor *cursor) {
    View *view = cursor->view;
    for (; !cursor->mask && cursor->next < view->near->entries.count; cursor->next += GROUP_SIZE)
        cursor->mask = view_cull(view, &cursor->query, cursor->next);
    if (cursor->mask) {
        cursor->index = cursor->next - GROUP_SIZE + lowest_lane(cursor->mask);
        cursor->mask &= cursor->mask - 1;
        return view_entry_piece(view, cursor->index);
    }
    while (cursor->obstacle < view->scope->obstacle_count) {
        cursor->index = view->near->entries.count + cursor->obstacle;
        const Piece *piece = am_view_obstacle(view, cursor->obstacle++);
        if (piece) return piece;
    }
    return NULL;
}

void am_cursor_skip_owner(Cursor *cursor) {
    const View *view = cursor->view;
    if (cursor->index >= view->near->entries.count) return;
    uint32_t end = view->near->members.items[view_tag(view, cursor->index).member].end;
    if (end < cursor->next) {
        cursor->mask &= UINT64_MAX << end % GROUP_SIZE;
        return;
    }
    cursor->mask = 0;
    cursor->next = end - end % GROUP_SIZE;
}

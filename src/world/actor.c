/* An actor's motion over a tick, and which actors a filter meets. */
#include "world/world.h"

static bool is_role(amble_role role) { return (unsigned)role <= AMBLE_ROLE_ONE_WAY; }

amble_status am_actor_check(const Actor *actor) {
    REQUIRE(is_role(actor->role), "role", "must be one of amble_role");
    REQUIRE(v_is_finite(actor->one_way), "one_way", "must be finite");
    REQUIRE(actor->role != AMBLE_ROLE_ONE_WAY || !v_is_zero(actor->one_way), "one_way",
            "must not be zero in a one-way collider");
    REQUIRE_VECTOR(actor->surface_velocity, "surface_velocity");
    REQUIRE(actor->mass >= 0 && actor->mass <= ENDLESS, "mass", "must be a number from 0 to 1e30");
    return AMBLE_OK;
}

void am_actor_place(Actor *actor, amble_pose previous, amble_pose pose, Vec3 scale) {
    actor->previous = previous;
    actor->pose = pose;
    actor->moving = !pose_equal(&previous, &pose);
    actor->placement = am_placement(pose, scale);
}

/* At least the angle of this tick's turn, without trigonometry: the angle is 4 asin(chord / 2) for
 * the chord between the quaternions, and that is at most 2.23 chords. */
static double turn_bound(const Actor *actor) {
    amble_quat a = actor->previous.rotation;
    amble_quat b = actor->pose.rotation;
    double sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
    Vec3 chord = v_along(vec3(a.x, a.y, a.z), vec3(b.x, b.y, b.z), -sign);
    double chord_w = a.w - sign * b.w;
    return 2.23 * sqrt(v_length2(chord) + chord_w * chord_w);
}

static double furthest_corner(Aabb box, Vec3 from) {
    return v_length(v_max(v_abs(v_sub(box.min, from)), v_abs(v_sub(box.max, from))));
}

/* A surface is flat if it is at least so many times as long as it is high. */
static const double FLAT_RATIO = 8;

/* A stream may fall by more than its width, so its height need not be its least side. It is taken
 * to be at most so many times that, or every long river would be near everyone on its banks. */
static const double MOST_FALL_RATIO = 64;

Aabb am_actor_bounds(const Actor *actor) {
    const Shape *shape = actor->shape;
    if (actor->role != AMBLE_ROLE_WATER || !shape->kind->is_surface) return shape->bounds;
    Vec3 half = v_mul(aabb_half(shape->bounds), v_abs(actor->placement.scale));
    if (v_smallest(half) < 0) return shape->bounds;
    double highest = min_of(v_largest(half) / FLAT_RATIO, v_smallest(half) * MOST_FALL_RATIO);
    Aabb bounds = shape->bounds;
    for (int axis = 0; axis < 3; axis++) {
        if (v_at(half, axis) <= highest)
            bounds = aabb_grown(bounds, v_axis(axis, AMBLE_MAX_COORDINATE));
    }
    return bounds;
}

/* In both of these a path strays from its chord by at most an eighth of its second derivative. */

Aabb am_actor_box_to_world(const Actor *actor, Aabb box) {
    Aabb now = am_place_box(&actor->placement, box);
    if (!actor->moving || aabb_is_empty(now)) return now;
    Placement before = am_placement(actor->previous, actor->placement.scale);
    double turn = turn_bound(actor);
    double stray = turn * turn * furthest_corner(now, actor->pose.position) / 8;
    return aabb_grown(aabb_union(now, am_place_box(&before, box)), v_all(stray));
}

Aabb am_actor_box_to_local(const Actor *actor, Aabb box) {
    Aabb now = am_unplace_box(&actor->placement, box);
    if (!actor->moving) return now;
    Placement before = am_placement(actor->previous, actor->placement.scale);
    double turn = turn_bound(actor);
    double shift = v_distance(actor->previous.position, actor->pose.position);
    double arm = furthest_corner(box, actor->pose.position) + shift;
    Vec3 stray = v_div(v_all(turn * (turn * arm + 2 * shift) / 8), v_abs(before.scale));
    return aabb_grown(aabb_union(now, am_unplace_box(&before, box)), stray);
}

Vec3 am_actor_velocity(const Actor *actor, Vec3 point, double time, double span, double dt) {
    if (!actor->moving || dt < 1 / ENDLESS) return v_all(0);
    Vec3 travel = v_sub(actor->pose.position, actor->previous.position);
    if (!quat_equal(actor->pose.rotation, actor->previous.rotation)) {
        Vec3 arm = v_sub(point, v_along(actor->previous.position, travel, time));
        Vec3 turn = am_turn_between(actor->previous.rotation, actor->pose.rotation);
        Vec3 turned = amble_rotate(amble_quat_from_axis_angle(turn, v_length(turn) * span), arm);
        travel = v_along(travel, v_sub(turned, arm), 1 / span);
    }
    return v_div(travel, v_all(dt));
}

amble_filter amble_filter_defaults(void) {
    return (amble_filter){.size = sizeof(amble_filter), .mask = UINT64_MAX};
}

amble_status am_filter_check(const amble_world *world, const amble_filter *filter) {
    enum { LONGEST_LIST = 1 << 20 };
    REQUIRE_DEF(filter, amble_filter_defaults);
    REQUIRE(filter->ignore || filter->ignore_count == 0, "ignore", "must not be null");
    REQUIRE(filter->roles || filter->role_count == 0, "roles", "must not be null");
    REQUIRE_WITHIN_LIMIT(filter->ignore_count <= LONGEST_LIST, "ignore_count",
                         "must be at most 2^20");
    REQUIRE_WITHIN_LIMIT(filter->role_count <= LONGEST_LIST, "role_count", "must be at most 2^20");
    REQUIRE_OWN_ID(&world->colliders, filter->ignore_character, "ignore_character");
    for (size_t i = 0; i < filter->ignore_count; i++)
        REQUIRE_OWN_ID(&world->colliders, filter->ignore[i], "ignore");
    for (size_t i = 0; i < filter->role_count; i++) {
        REQUIRE(is_role(filter->roles[i].role), "roles", "must each be one of amble_role");
    }
    return AMBLE_OK;
}

bool am_filter_admits(const amble_filter *filter, const Actor *actor) {
    if (!(filter->mask & actor->layer) || actor->role == AMBLE_ROLE_PASSABLE) return false;
    for (size_t i = 0; i < filter->ignore_count; i++) {
        if (AMBLE_SAME_ID(filter->ignore[i], actor->owner.collider)) return false;
    }
    return true;
}

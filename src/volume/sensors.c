/* Which sensors a body is in, and which it has been in on its way. */
#include "volume/volume.h"

/* A turning sensor is followed in chords of at most this many radians, which stray by an
 * eight-hundredth of its arm. */
static const double LONGEST_CHORD = 0.1;

void am_sensors_round(View *view, const Probe *body, double time, OwnerList *inside) {
    Scope scope = scope_of_role(AMBLE_ROLE_SENSOR, time);
    if (view_may_hold(view, scope.roles, aabb_about(body->centre, body->half), body->reach))
        am_view_owners(view, &scope, body, inside);
}

static Sweep sweep_along(const Path *path, Vec3 from, Vec3 to) {
    double reach = max_of(path->body.reach, 2 * path->graze);
    Vec3 centre = v_add(from, vec3(0, path->middle, 0));
    return (Sweep){path->body.half, centre, v_sub(to, from), reach, reach - path->graze, 0};
}

static void sense_sweep(View *view, const Scope *scope, const Sweep *sweep, OwnerList *sensed) {
    Stretch stretch = {0};
    Cursor cursor;
    while (am_view_stretch(view, scope, sweep, &stretch, &cursor)) {
        if (!(view->near->roles & scope->roles)) continue;
        for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
            Hit hit = {.time = 1};
            if (am_piece_sweep(piece, sweep, &hit))
                am_view_list_owner(view, sensed, am_view_owner(view, cursor.index));
        }
    }
}

/* The last corner on the straight way that leads on from one. Strides in a line so make one leg,
 * which is sensed in long stretches. */
static uint32_t end_of_leg(const Path *path, uint32_t first) {
    uint32_t last = first + 1;
    for (; last + 1 < path->count; last++) {
        const Vec3 *corner = &path->corners[last];
        Vec3 before = v_sub(corner[0], path->corners[first]), after = v_sub(corner[1], corner[0]);
        double slack = max_of(path->graze, 4 * DBL_EPSILON * v_largest(v_abs(corner[1])));
        if (v_dot(before, after) <= 0 ||
            v_length(v_cross(before, after)) > slack * v_length(v_add(before, after)))
            break;
    }
    return last;
}

void am_sense_still(View *view, const Path *path, OwnerList *sensed) {
    Scope scope = scope_of_role(AMBLE_ROLE_SENSOR, path->to);
    scope.no_moving = path->from < path->to;
    for (uint32_t first = 0, last; first + 1 < path->count; first = last) {
        last = end_of_leg(path, first);
        Sweep sweep = sweep_along(path, path->corners[first], path->corners[last]);
        sense_sweep(view, &scope, &sweep, sensed);
    }
}

/* A part of the path in which the feet go straight and steadily. */
typedef struct Span {
    Vec3 from, to;
    double start, end; /* times in the tick */
} Span;

/* The moving sensor near a sweep that comes next after `last`, in the order of owners. */
static bool next_moving_sensor(View *view, const Sweep *sweep, Actor *last) {
    Scope scope = scope_of_role(AMBLE_ROLE_SENSOR, 1);
    scope.no_still = true;
    amble_owner after = last->owner;
    bool found = false;
    Stretch stretch = {0};
    Cursor cursor;
    while (am_view_stretch(view, &scope, sweep, &stretch, &cursor)) {
        while (view->near->has_motion && am_cursor_next(&cursor)) {
            const amble_owner *owner = am_view_owner(view, cursor.index);
            if (owner_compare(owner, &after) <= 0 ||
                (found && owner_compare(owner, &last->owner) >= 0))
                continue;
            *last = *am_view_actor(view, owner->key, owner->body);
            found = true;
        }
    }
    return found;
}

/* Sweeps the body along its path as the sensor sees it, with the sensor where it ends. */
static void sense_relative(View *view, const Path *path, const Span *span, Actor *sensor,
                           OwnerList *sensed) {
    double turn = v_length(am_turn_between(sensor->previous.rotation, sensor->pose.rotation));
    int chords = 1 + (int)(turn * (span->end - span->start) / LONGEST_CHORD);
    Vec3 to_centre = vec3(0, path->middle, 0);
    amble_pose before = am_pose_between(&sensor->previous, &sensor->pose, span->start);
    for (int i = 0; i < chords; i++) {
        double share = (i + 1.0) / chords;
        Scope scope =
            scope_of_role(AMBLE_ROLE_SENSOR, span->start + (span->end - span->start) * share);
        scope.only = &(OwnerList){&sensor->owner, 1, 1};
        amble_pose after = am_pose_between(&sensor->previous, &sensor->pose, scope.time);
        Vec3 centre = v_add(v_lerp(span->from, span->to, (double)i / chords), to_centre);
        centre =
            amble_pose_to_world(after, amble_pose_to_local(before, view_point_out(view, centre)));
        Sweep sweep = sweep_along(path, v_sub(view_point_in(view, centre), to_centre),
                                  v_lerp(span->from, span->to, share));
        sense_sweep(view, &scope, &sweep, sensed);
        before = after;
    }
}

static void sense_span(View *view, const Path *path, const Span *span, OwnerList *sensed) {
    Sweep sweep = sweep_along(path, span->from, span->to);
    Actor sensor;
    sensor.owner = (amble_owner){0};
    while (next_moving_sensor(view, &sweep, &sensor))
        sense_relative(view, path, span, &sensor, sensed);
}

void am_sense_moving(View *view, const Path *path, Vec3 carry, OwnerList *sensed) {
    if (path->from >= path->to) return;
    const Vec3 *corners = path->corners;
    double length = 0;
    for (uint32_t i = 1; i < path->count; i++) length += v_distance(corners[i - 1], corners[i]);
    Span span = {.to = v_sub(corners[0], carry), .end = path->from};
    double gone = 0;
    for (uint32_t first = 0, last = 0; span.end < path->to; first = last) {
        if (first + 1 < path->count) last = end_of_leg(path, first);
        gone += v_distance(corners[first], corners[last]);
        bool is_last = last + 1 == path->count || gone >= length;
        double share = is_last ? 1 : gone / length;
        span = (Span){span.to, v_along(corners[last], carry, share - 1), span.end,
                      is_last ? path->to : path->from + (path->to - path->from) * share};
        sense_span(view, path, &span, sensed);
    }
}

/* Checks what a host hands back, and keeps what is wanted of it. */
#include "world/source_sink.h"

amble_source_body amble_source_body_defaults(void) {
    amble_pose origin = amble_pose_at(v_all(0));
    return (amble_source_body){.size = sizeof(amble_source_body),
                               .role = AMBLE_ROLE_SOLID,
                               .pose = origin,
                               .previous_pose = origin,
                               .layer = 1,
                               .one_way = {0, 1, 0}};
}

/* Whether the sink goes on after a check. The first failure is the one that is reported. */
static bool sink_passes(amble_sink *sink, amble_status status) {
    if (status) {
        sink->status = status;
        sink->stopped = true;
    }
    return !sink->stopped;
}

static void *sink_stash(amble_sink *sink, size_t size, uint32_t *offset) {
    Collector *collector = &sink->gatherer->collector;
    void *room = collector->stash(collector, size, offset);
    if (!room) sink->stopped = true;
    return room;
}

static amble_status start_host_body(amble_sink *sink, const amble_source_body *body) {
    REQUIRE_DEF(body, amble_source_body_defaults);
    REQUIRE(body->id > 0, "id", "of a host's body must be above 0");
    amble_pose pose, previous;
    TRY(am_pose_clean(body->pose, &pose));
    TRY(am_pose_clean(body->moving ? body->previous_pose : body->pose, &previous));
    Actor *actor = &sink->body;
    *actor = (Actor){.shape = sink->source->shape,
                     .owner = sink->source->owner,
                     .layer = body->layer,
                     .role = body->role,
                     .mass = body->mass,
                     .surface_velocity = body->surface_velocity,
                     .one_way = body->one_way,
                     .teleport_tick = body->teleport_tick};
    actor->owner.body = body->id;
    actor->owner.user = body->user;
    TRY(am_actor_check(actor));
    am_actor_place(actor, previous, pose, v_all(1));

    bool wanted = am_filter_admits(sink->filter, actor);
    if (sink->gatherer)
        sink->box = wanted ? am_actor_box_to_local(actor, sink->gatherer->near->box) : aabb_empty();
    sink->is_surface = wanted && actor->role == AMBLE_ROLE_WATER;
    sink->surfaces += sink->is_surface;
    sink->started = true;
    sink->stashed = false;
    sink->stopped = body->id == sink->sought;
    return AMBLE_OK;
}

bool amble_sink_body(amble_sink *sink, const amble_source_body *body) {
    return sink && !sink->stopped && sink_passes(sink, start_host_body(sink, body));
}

/* Room for a piece that is wanted; otherwise null. Only these count against the budget, since a
 * smaller box need not make a host hand back less. */
static void *keep_host_piece(amble_sink *sink, Aabb bounds, size_t size) {
    if (!sink->gatherer || !aabb_overlaps(bounds, sink->box)) return NULL;
    Collector *collector = &sink->gatherer->collector;
    if (!collector->spend(collector, 1)) {
        sink->stopped = true;
        return NULL;
    }
    if (!sink->stashed) {
        Actor *body = sink_stash(sink, sizeof *body, &sink->body_offset);
        if (!body) return NULL;
        *body = sink->body;
        sink->stashed = true;
    }
    uint32_t offset;
    unsigned char *room = sink_stash(sink, size + sizeof(Receipt), &offset);
    if (!room) return NULL;
    *(Receipt *)(room + size) = (Receipt){bounds, offset, sink->body_offset, sink->latest};
    sink->latest = offset + (uint32_t)size;
    sink->count++;
    return room;
}

static amble_status check_body_started(const amble_sink *sink) {
    REQUIRE(sink->started, "sink", "must be given a body before its pieces");
    return AMBLE_OK;
}

static amble_status take_host_triangle(amble_sink *sink, HostPiece piece, const Vec3 corners[3]) {
    TRY(check_body_started(sink));
    REQUIRE_GIVEN(corners);
    for (int i = 0; i < 3; i++) REQUIRE_VECTOR(corners[i], "corners");
    if (sink->visit && sink->body.role == AMBLE_ROLE_WATER &&
        am_filter_admits(sink->filter, &sink->body))
        return sink->visit(sink->context, &sink->body, piece.id, corners);
    Aabb bounds = aabb_with(aabb_spanning(corners[0], corners[1]), corners[2]);
    HostTriangle *kept = keep_host_piece(sink, bounds, sizeof *kept);
    if (kept) *kept = (HostTriangle){piece, {corners[0], corners[1], corners[2]}};
    return AMBLE_OK;
}

bool amble_sink_triangle(amble_sink *sink, uint32_t id, const amble_vec3 corners[3],
                         uint16_t material) {
    HostPiece piece = {id, material, HOST_TRIANGLE};
    return sink && !sink->stopped && sink_passes(sink, take_host_triangle(sink, piece, corners));
}

static amble_status take_host_convex(amble_sink *sink, const amble_source_convex *convex) {
    TRY(check_body_started(sink));
    REQUIRE_DEF(convex, amble_source_convex_defaults);
    HostConvex made;
    TRY(am_host_convex(convex, &made));
    sink->surfaces -= sink->is_surface;
    sink->is_surface = false;
    Aabb bounds = am_host_convex_bounds(&made, &convex->points);
    HostConvex *kept = keep_host_piece(sink, bounds, am_host_piece_bytes(&made.piece));
    if (!kept) return AMBLE_OK;
    *kept = made;
    Vec3 *points = (Vec3 *)(kept + 1);
    for (size_t i = 0; i < made.point_count; i++) points[i] = am_points_get(&convex->points, i);
    return AMBLE_OK;
}

bool amble_sink_convex(amble_sink *sink, const amble_source_convex *convex) {
    return sink && !sink->stopped && sink_passes(sink, take_host_convex(sink, convex));
}

/* Water that is given by its surface: a plane, a mesh or a height field. A point is in it if it is
 * within am_actor_bounds and has an odd number of its faces above it. Those faces may be far
 * from the body, so they are asked for directly, not through the neighbourhood. */
#include "volume/volume.h"

/* A ray along up, in a shape's frame. Distances along it are the world's. */
typedef struct UpwardRay {
    Collector collector;
    const Shape *shape;
    Vec3 from, up, right, ahead;
    double least, nearest;
    bool inside;
    double stash[2]; /* for one reference of a compound */
} UpwardRay;

static bool ray_passes_through(const UpwardRay *ray, const Triangle *triangle) {
    Vec3 seen[3];
    for (int i = 0; i < 3; i++) {
        Vec3 corner = v_sub(triangle->corner[i], ray->from);
        seen[i] = vec3(v_dot(corner, ray->right), v_dot(corner, ray->ahead), 0);
    }
    return surrounds_origin(seen);
}

static bool count_crossing(Collector *collector, const Aabb *bounds, uint32_t ref,
                           amble_role role) {
    static const Placement in_place = {.rotation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                       .scale = {1, 1, 1}};
    UpwardRay *ray = (UpwardRay *)collector;
    (void)bounds;
    (void)role;
    Piece piece;
    PieceRef stashed = {ref, (const unsigned char *)ray->stash};
    ray->shape->kind->piece(ray->shape, stashed, &in_place, &piece);

    Plane plane;
    if (piece.kind == PIECE_PLANE) {
        plane = piece.plane;
    } else if (piece.kind == PIECE_TRIANGLE && ray_passes_through(ray, &piece.triangle)) {
        plane.normal = piece.triangle.normal;
        plane.offset = v_dot(plane.normal, piece.triangle.corner[0]);
    } else {
        return true;
    }
    double rate = v_dot(plane.normal, ray->up);
    double distance = rate != 0 ? (plane.offset - v_dot(plane.normal, ray->from)) / rate : 0;
    if (distance > ray->least && distance <= AMBLE_MAX_COORDINATE) {
        ray->inside = !ray->inside;
        ray->nearest = min_of(ray->nearest, distance);
    }
    return true;
}

static void *stash_for_ray(Collector *collector, size_t size, uint32_t *offset) {
    UpwardRay *ray = (UpwardRay *)collector;
    *offset = 0;
    return size <= sizeof ray->stash ? ray->stash : NULL;
}

static bool spend_freely(Collector *collector, double work) {
    (void)collector;
    (void)work;
    return true;
}

/* Cells are filled, which the neighbourhood has. A compound that holds any is endless. */
static bool may_be_sheet(const Member *member) {
    const Shape *shape = member->actor->shape;
    return member->actor->role == AMBLE_ROLE_WATER && !member->body && !shape->edits &&
           !(shape->kind->one_way && aabb_is_endless(shape->bounds));
}

static double depth_in_sheet(const View *view, double time, const Actor *actor, Vec3 point,
                             double slack) {
    Placement placement = actor->moving && time < 1
                              ? am_placement(actor->previous, actor->placement.scale)
                              : actor->placement;
    const Shape *shape = actor->shape;
    Vec3 from = unplace_point(&placement, view_point_out(view, point));
    Vec3 up = unplace_vector(&placement, view_vector_out(view, vec3(0, 1, 0)));
    Vec3 margin = v_div(v_all(slack / 2), v_abs(placement.scale));
    if (!aabb_overlaps(am_actor_bounds(actor), aabb_about(from, margin))) return 0;

    double furthest =
        v_distance(from, aabb_centre(shape->bounds)) + v_length(aabb_half(shape->bounds));
    double length = min_of(furthest / v_length(up) + slack, AMBLE_MAX_COORDINATE);
    Aabb column = aabb_grown(aabb_spanning(from, v_along(from, up, length)), margin);
    Vec3 right = v_perpendicular(up);
    UpwardRay ray = {.collector = {.box = column,
                                   .add = count_crossing,
                                   .stash = stash_for_ray,
                                   .spend = spend_freely},
                     .shape = shape,
                     .from = from,
                     .up = up,
                     .right = right,
                     .ahead = v_cross(right, up),
                     .least = slack,
                     .nearest = ENDLESS};
    shape->kind->collect(shape, &ray.collector);
    return ray.inside ? ray.nearest : 0;
}

Depth am_depth_in_sheets(const View *view, double time, Vec3 point, double slack) {
    const amble_filter *filter = view->filter;
    Depth deepest = {0};
    for (uint32_t i = 0; i < view->near->members.count; i++) {
        const Member *member = &view->near->members.items[i];
        if (!may_be_sheet(member)) continue;
        double depth = depth_in_sheet(view, time, member->actor, point, slack);
        if (depth <= deepest.depth) continue;
        if (!filter->accept || filter->accept(filter->context, &member->actor->owner))
            deepen(&deepest, view, member->actor, depth, point, time);
    }
    return deepest;
}

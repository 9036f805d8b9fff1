#include "geometry/ray.h"

#include "geometry/search.h"

/* How far past a contact, in tolerances, to look for whether the ray has gone in. */
#define RAY_LOOK_AHEAD 1e4
/* Two normals on the way to a smooth surface agree better than this; those at an edge do not. */
#define SAME_SURFACE 0.9999

Ray am_ray(Vec3 from, Vec3 delta, double magnitude) {
    Ray ray = {.from = from, .delta = delta, .length = v_length(delta)};
    Vec3 direction = v_direction(delta);
    ray.across[0] = v_perpendicular(direction);
    ray.across[1] = v_cross(direction, ray.across[0]);
    ray.noise = RAY_NOISE * magnitude + DBL_EPSILON * ray.length;
    return ray;
}

/* A sheet has no inside. A ray that starts on one hits it only if it goes behind its front. */
static RayOutcome ray_to_sheet(const Ray *ray, Vec3 front, double height, double limit, Hit *hit) {
    double approach = -v_dot(front, ray->delta);
    if (fabs(approach) <= RAY_NOISE * ray->length) return RAY_MISSES;
    bool touches = fabs(height) <= ray->noise;
    double time = touches ? 0 : height / approach;
    if (time < 0 || time > limit || (touches && approach < 0)) return RAY_MISSES;
    Vec3 point = v_along(ray->from, ray->delta, time);
    *hit = (Hit){time, {0, approach > 0 ? front : v_neg(front), point, FEATURE_FACE}};
    return RAY_ENTERS;
}

/* Seen along the ray, an edge gives opposite numbers to the two triangles that share it, so no ray
 * passes between them. The tolerance closes joints that are only flush to within rounding. */
static bool ray_is_over_triangle(const Triangle *triangle, const Ray *ray) {
    double right[3];
    double above[3];
    double furthest = 0;
    for (int i = 0; i < 3; i++) {
        Vec3 corner = v_sub(triangle->corner[i], ray->from);
        right[i] = v_dot(corner, ray->across[0]);
        above[i] = v_dot(corner, ray->across[1]);
        furthest = max_of(furthest, v_largest(v_abs(corner)));
    }
    double tolerance = ray->noise + RAY_NOISE * furthest;
    bool left_of_some = false;
    bool right_of_some = false;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        double side = right[i] * above[next] - above[i] * right[next];
        double slack = tolerance * (fabs(right[next] - right[i]) + fabs(above[next] - above[i]));
        left_of_some |= side > slack;
        right_of_some |= side < -slack;
    }
    return !(left_of_some && right_of_some);
}

static RayOutcome ray_to_triangle(const Triangle *triangle, const Ray *ray, double limit,
                                  Hit *hit) {
    if (!ray_is_over_triangle(triangle, ray)) return RAY_MISSES;
    double height = v_dot(triangle->normal, v_sub(ray->from, triangle->corner[0]));
    if (ray_to_sheet(ray, triangle->normal, height, limit, hit) == RAY_MISSES) return RAY_MISSES;
    /* Seen edge on, a triangle is over the whole of its line. */
    Aabb bounds =
        aabb_with(aabb_spanning(triangle->corner[0], triangle->corner[1]), triangle->corner[2]);
    Aabb near = aabb_about(
        hit->gap.point, v_all(v_largest(aabb_half(bounds)) / 1024 + ray_tolerance(ray, hit->time)));
    return aabb_overlaps(bounds, near) ? RAY_ENTERS : RAY_MISSES;
}

static Gap gap_on_ray(const Piece *piece, const Ray *ray, double time) {
    return am_piece_gap(piece, v_all(0), v_along(ray->from, ray->delta, time));
}

static RayOutcome judge_contact(const Piece *piece, const Ray *ray, double time) {
    double tolerance = ray_tolerance(ray, time);
    double ahead = gap_on_ray(piece, ray, time + RAY_LOOK_AHEAD * tolerance / ray->length).distance;
    if (fabs(ahead) <= tolerance) return RAY_GRAZES;
    return ahead < 0 || time > 0 ? RAY_ENTERS : RAY_MISSES;
}

/* Newton's method, which on a convex shape never passes the hit. */
static RayOutcome ray_to_convex(const Piece *piece, const Ray *ray, Gap gap, double limit,
                                Hit *hit) {
    *hit = (Hit){0, gap};
    for (int step = 0; step < SEARCH_STEPS && gap.distance > ray_tolerance(ray, hit->time);
         step++) {
        double approach = -v_dot(gap.normal, ray->delta);
        if (gap.distance - ray_tolerance(ray, limit) > approach * (limit - hit->time) ||
            approach <= 0)
            return RAY_MISSES;
        *hit = (Hit){hit->time + gap.distance / approach, gap};
        gap = gap_on_ray(piece, ray, hit->time);
    }
    /* On an edge the last normal could be either face's; the one before is that which was crossed.
     */
    if (v_dot(gap.normal, hit->gap.normal) > SAME_SURFACE) hit->gap = gap;
    hit->time = min_of(hit->time, limit);
    hit->gap.point = v_along(ray->from, ray->delta, hit->time);
    return judge_contact(piece, ray, hit->time);
}

/* The face that a ray enters a box by is the last of those that it comes to. If it enters on an
 * edge, that may be a seam, where one of the two faces lies against another box. */
static RayOutcome name_box_face(const Box *box, const Ray *ray, Hit *hit) {
    Vec3 point = mat_unapply(&box->axes, v_sub(hit->gap.point, box->centre));
    Vec3 delta = mat_unapply(&box->axes, ray->delta);
    double latest = -ENDLESS;
    int faces_met = 0;
    for (int axis = 0; axis < 3; axis++) {
        double speed = v_at(delta, axis);
        if (fabs(speed) <= RAY_NOISE * ray->length) continue;
        double outside = -sign_of(speed) * v_at(point, axis) - v_at(box->half, axis);
        faces_met += outside >= -ray_tolerance(ray, hit->time);
        if (outside / fabs(speed) <= latest) continue;
        latest = outside / fabs(speed);
        hit->gap.normal = mat_apply(&box->axes, v_axis(axis, -sign_of(speed)));
    }
    return faces_met > 1 ? RAY_GRAZES : RAY_ENTERS;
}

static RayOutcome ray_to_field(const Field *field, const Ray *ray, double limit, Hit *hit) {
    Sweep sweep = {.from = ray->from, .delta = ray->delta, .graze = -ray->noise};
    hit->time = ENDLESS;
    return am_field_sweep(field, &sweep, hit) && hit->time <= limit ? RAY_ENTERS : RAY_MISSES;
}

RayOutcome am_piece_ray(const Piece *piece, const Ray *ray, double limit, Hit *hit) {
    if (piece->kind == PIECE_TRIANGLE) return ray_to_triangle(&piece->triangle, ray, limit, hit);
    if (piece->kind == PIECE_PLANE) {
        double height = v_dot(piece->plane.normal, ray->from) - piece->plane.offset;
        return ray_to_sheet(ray, piece->plane.normal, height, limit, hit);
    }
    Gap gap = gap_on_ray(piece, ray, 0);
    if (gap.distance < -ray->noise) {
        *hit = (Hit){0, gap};
        return RAY_STARTS_INSIDE;
    }
    if (piece->kind == PIECE_FIELD) return ray_to_field(&piece->field, ray, limit, hit);
    RayOutcome outcome = ray_to_convex(piece, ray, gap, limit, hit);
    bool enters_box = outcome == RAY_ENTERS && piece->kind == PIECE_BOX && hit->time > 0;
    return enters_box ? name_box_face(&piece->box, ray, hit) : outcome;
}

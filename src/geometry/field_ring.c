/* Between a core and a torus: the least distance from the core to the ring inside the tube.
 *
 * Round the ring that distance may have several minima. So arcs are halved, those that a plane
 * parts from the core by enough are dropped, and each short one that is left is searched downhill.
 */
#include "geometry/field_source.h"
#include "geometry/search.h"

/* An arc is short once it strays from its chord by this share of the core: no more than that can
 * hide between two minima on it. */
#define SHORT_ARC_BULGE 1e-4
/* This bounds the work for a core on the axis, from which the whole of a huge ring is as near. */
enum { MOST_ARC_HALVINGS = 12 };
/* A smaller slope, as a sine, is flat. */
#define FLAT_ARC 1e-13

typedef struct RingPoint {
    Vec3 spoke;  /* from the ring's centre */
    Vec3 normal; /* towards the core; zero inside it */
    double distance, slope;
} RingPoint;

/* The core's centre is the origin. */
typedef struct RingSearch {
    Vec3 half, centre, axis;
    double radius, noise, short_chord2;
    RingPoint nearest;
} RingSearch;

static Vec3 nearest_in_core(const RingSearch *ring, Vec3 spoke) {
    return clamp_to_half(v_add(ring->centre, spoke), ring->half);
}

static RingPoint ring_point(const RingSearch *ring, Vec3 direction) {
    Vec3 outward = v_scale(direction, 1 / v_length(direction));
    Vec3 spoke = v_scale(outward, ring->radius);
    Vec3 away = v_sub(nearest_in_core(ring, spoke), v_add(ring->centre, spoke));
    double distance = v_length(away);
    Vec3 normal = v_scale(away, distance > ring->noise ? 1 / distance : 0);
    return (RingPoint){spoke, normal, distance, v_dot(normal, v_cross(outward, ring->axis))};
}

/* Finds the minimum of an arc that falls at its start and rises at its end. */
static bool descend_arc(RingSearch *ring, const RingPoint *from, const RingPoint *to) {
    if (from->slope > 0 || to->slope <= 0) return false;
    Bracket bracket = {0, from->slope, 1, to->slope};
    RingPoint point = *from;
    for (int step = 0; step < SEARCH_STEPS && fabs(point.slope) > FLAT_ARC; step++) {
        double share = bracket_next(&bracket, step);
        point = ring_point(ring, v_lerp(from->spoke, to->spoke, share));
        bracket_narrow(&bracket, share, point.slope);
        if (bracket_width(&bracket) <= 4 * DBL_EPSILON) break;
    }
    if (point.distance > ring->nearest.distance + ring->noise) return false;
    ring->nearest = point;
    return true;
}

static void search_arc(RingSearch *ring, const RingPoint *from, const RingPoint *to, int halvings) {
    Vec3 sum = v_add(from->spoke, to->spoke);
    RingPoint middle = ring_point(ring, sum);
    if (middle.distance < ring->nearest.distance - ring->noise) ring->nearest = middle;
    /* The arc lies in the triangle of its ends and the point where their tangents meet. */
    Vec3 apex = v_scale(sum, 2 * ring->radius * ring->radius / v_length2(sum));
    double foremost = max_of(v_dot(middle.normal, apex), max_of(v_dot(middle.normal, from->spoke),
                                                                v_dot(middle.normal, to->spoke)));
    double at_least = middle.distance - (foremost - v_dot(middle.normal, middle.spoke));
    if (max_of(at_least, 0) >= ring->nearest.distance - ring->noise) return;

    const RingPoint *ends[3] = {from, &middle, to};
    bool is_short = halvings == 0 || v_length2(v_sub(to->spoke, from->spoke)) <= ring->short_chord2;
    for (int i = 0; i < 2; i++) {
        int part = i ^ (middle.slope < 0); /* downhill first */
        if (is_short) {
            descend_arc(ring, ends[part], ends[part + 1]);
        } else {
            search_arc(ring, ends[part], ends[part + 1], halvings - 1);
        }
    }
}

/* The first quarter is the one that faces the core. */
static void search_ring(RingSearch *ring, const Mat3 *axes) {
    Vec3 facing = v_unit(vec3(-v_dot(ring->centre, axes->x), 0, -v_dot(ring->centre, axes->z)));
    Vec3 ahead = v_is_zero(facing) ? axes->x : mat_apply(axes, facing);
    Vec3 aside = v_cross(ring->axis, ahead);
    RingPoint ends[5] = {ring_point(ring, v_sub(ahead, aside)),
                         ring_point(ring, v_add(ahead, aside))};
    ring->nearest = ends[0];
    /* From outside, the minimum is that of the disc too, which is convex and so has only one. */
    if (descend_arc(ring, &ends[0], &ends[1]) &&
        v_dot(ring->nearest.normal, ring->nearest.spoke) >= 0)
        return;
    ends[2] = ring_point(ring, v_neg(ends[0].spoke));
    ends[3] = ring_point(ring, v_neg(ends[1].spoke));
    ends[4] = ends[0];
    for (int i = 0; i < 4; i++) search_arc(ring, &ends[i], &ends[i + 1], MOST_ARC_HALVINGS);
}

FieldSample am_torus_least(const Field *torus, Vec3 half, Vec3 centre) {
    RingSearch ring = {.half = half,
                       .centre = v_sub(torus->origin, centre),
                       .axis = torus->axes.y,
                       .radius = torus->source->major * torus->scale,
                       .noise = am_field_noise(torus, half, centre)};
    ring.short_chord2 = 8 * ring.radius * SHORT_ARC_BULGE * v_largest(half);
    search_ring(&ring, &torus->axes);
    const RingPoint *nearest = &ring.nearest;
    return (FieldSample){v_add(centre, nearest_in_core(&ring, nearest->spoke)),
                         nearest->distance - torus->source->minor * torus->scale,
                         v_is_zero(nearest->normal) ? am_field_sample(torus, centre).gradient
                                                    : nearest->normal};
}

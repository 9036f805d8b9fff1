/* Faces of the hull of a bare cloud of points, found where they are needed by gift wrapping. */
#include "geometry/convex_pair.h"

/* Directions closer than this, in radians, are one: far above rounding, far below any design. */
#define CLOUD_FLUSH 1e-9

/* A tilt in no special direction, so that of points that tie a true corner is the furthest. */
#define CLOUD_TIE_BREAK (100 * CLOUD_FLUSH)

/* Bounds the walk round a corner, should rounding keep it from closing. */
enum { MOST_FACES_AT_A_CORNER = 64 };

/* A plane that touches the cloud, to be turned about a line in it through `corner`. */
typedef struct Wrapping {
    const Convex *cloud;
    Vec3 corner, normal;
    Vec3 hinge; /* unit */
} Wrapping;

static Vec3 cloud_point(const Convex *cloud, uint32_t index) {
    return v_mul(cloud->points[index], cloud->size);
}

/* Rises with the angle from +X to (x, -depth), over half a turn, without trigonometry. */
static double turn_rank(double x, double depth) { return -x / (fabs(x) + max_of(depth, 0)); }

/* Turns the plane towards hinge x normal until it meets a point. The new hinge leads to that point;
 * of several, to the one that is furthest round from the old hinge. False if the cloud is a line.
 */
static bool wrap_once(Wrapping *wrap) {
    Vec3 ahead = v_cross(wrap->hinge, wrap->normal);
    Vec3 met = v_all(0);
    double least = ENDLESS;
    for (uint32_t i = 0; i < wrap->cloud->point_count; i++) {
        Vec3 to = v_unit(v_sub(cloud_point(wrap->cloud, i), wrap->corner));
        double x = v_dot(to, ahead);
        double depth = -v_dot(to, wrap->normal);
        if (fabs(x) + max_of(depth, 0) <= CLOUD_FLUSH) continue;
        double rank = turn_rank(x, depth);
        bool further_round = v_dot(to, wrap->hinge) < v_dot(met, wrap->hinge);
        if (rank < least - CLOUD_FLUSH || (rank <= least + CLOUD_FLUSH && further_round)) {
            least = rank;
            met = to;
        }
    }
    if (least == ENDLESS) return false;
    wrap->normal = v_unit(v_cross(met, wrap->hinge));
    wrap->hinge = met;
    return true;
}

void am_cloud_faces(const Convex *cloud, Vec3 direction, CloudFaceVisitor *visit, void *context) {
    direction = v_unit(v_along(direction, vec3(0.31, 0.83, 0.47), CLOUD_TIE_BREAK));
    Wrapping wrap = {cloud, am_convex_support(cloud, direction), direction,
                     v_perpendicular(direction)};
    /* The first turn finds an edge, and each later one a face and its far edge. */
    if (!wrap_once(&wrap)) return;
    Vec3 first = v_all(0);
    for (int face = 0; face < MOST_FACES_AT_A_CORNER && wrap_once(&wrap); face++) {
        if (v_distance(wrap.normal, first) <= CLOUD_FLUSH) return;
        if (face == 0) first = wrap.normal;
        visit(context, wrap.normal, v_dot(wrap.normal, wrap.corner));
    }
}

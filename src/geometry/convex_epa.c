/* The expanding polytope algorithm: the way out for a core that intersects a shape.
 *
 * It grows a polytope of differences, always at the face that is least far out from the origin.
 * That distance is signed, so the first tetrahedron need not hold the origin. */
#include "geometry/convex_pair.h"

/* On a curved shape it stops within this share of the depth, and am_pair_depth refines that. */
#define EPA_CURVED_SHARE 1e-3
/* About 10 KB of stack. */
enum { EPA_CORNERS = 96, EPA_FACES = 2 * EPA_CORNERS };

typedef struct EpaFace {
    Vec3 outward;
    double offset;
    uint8_t corners[3];
} EpaFace;

typedef struct Polytope {
    Vec3 corners[EPA_CORNERS];
    EpaFace faces[EPA_FACES];
    int corner_count, face_count;
} Polytope;

typedef struct EpaHorizon {
    uint8_t edges[3 * EPA_FACES][2];
    int count;
} EpaHorizon;

static Vec3 furthest_difference(const ConvexPair *pair, Vec3 direction) {
    return pair_difference(pair, v_neg(direction)).offset;
}

static bool polytope_add_face(Polytope *polytope, uint8_t first, uint8_t second, uint8_t third) {
    Vec3 corner = polytope->corners[first];
    Vec3 edge = v_unit(v_sub(polytope->corners[second], corner));
    Vec3 outward = v_unit(v_cross(edge, v_across(v_sub(polytope->corners[third], corner), edge)));
    if (polytope->face_count == EPA_FACES || v_is_zero(outward)) return false;
    polytope->faces[polytope->face_count++] =
        (EpaFace){outward, v_dot(outward, corner), {first, second, third}};
    return true;
}

/* Adds the difference that is furthest from the first corner along a direction or against it. False
 * if there is no thickness that way. */
static bool polytope_widen(Polytope *polytope, const ConvexPair *pair, Vec3 direction) {
    Vec3 ahead = furthest_difference(pair, direction);
    Vec3 behind = furthest_difference(pair, v_neg(direction));
    double forward = v_dot(v_sub(ahead, polytope->corners[0]), direction);
    double backward = v_dot(v_sub(polytope->corners[0], behind), direction);
    polytope->corners[polytope->corner_count++] = forward >= backward ? ahead : behind;
    return max_of(forward, backward) > CONVEX_TIE * pair->noise;
}

/* False if the differences are flat, across `thin`. */
static bool polytope_start(Polytope *polytope, const ConvexPair *pair, Vec3 *thin) {
    const Vec3 *corners = polytope->corners;
    polytope->corner_count = 1;
    polytope->face_count = 0;
    *thin = vec3(-1, 0, 0);
    polytope->corners[0] = furthest_difference(pair, *thin);
    if (!polytope_widen(polytope, pair, *thin)) return false;
    Vec3 edge = v_unit(v_sub(corners[1], corners[0]));
    *thin = v_perpendicular(edge);
    if (!polytope_widen(polytope, pair, *thin)) return false;
    *thin = v_unit(v_cross(edge, v_across(v_sub(corners[2], corners[0]), edge)));
    if (!polytope_widen(polytope, pair, *thin)) return false;
    uint8_t left = v_dot(v_sub(corners[3], corners[0]), *thin) > 0 ? 2 : 1;
    uint8_t right = (uint8_t)(3 - left);
    return polytope_add_face(polytope, 0, left, right) && polytope_add_face(polytope, left, 0, 3) &&
           polytope_add_face(polytope, right, left, 3) && polytope_add_face(polytope, 0, right, 3);
}

/* An edge between two removed faces comes once each way, and cancels. */
static void horizon_toggle(EpaHorizon *horizon, uint8_t from, uint8_t to) {
    for (int i = 0; i < horizon->count; i++) {
        if (horizon->edges[i][0] != to || horizon->edges[i][1] != from) continue;
        horizon->count--;
        horizon->edges[i][0] = horizon->edges[horizon->count][0];
        horizon->edges[i][1] = horizon->edges[horizon->count][1];
        return;
    }
    horizon->edges[horizon->count][0] = from;
    horizon->edges[horizon->count++][1] = to;
}

static bool polytope_expand(Polytope *polytope, Vec3 corner, double noise) {
    if (polytope->corner_count == EPA_CORNERS) return false;
    uint8_t added = (uint8_t)polytope->corner_count++;
    polytope->corners[added] = corner;
    EpaHorizon horizon;
    horizon.count = 0;
    int kept = 0;
    for (int i = 0; i < polytope->face_count; i++) {
        EpaFace face = polytope->faces[i];
        if (v_dot(face.outward, corner) - face.offset <= noise) {
            polytope->faces[kept++] = face;
            continue;
        }
        for (int k = 0; k < 3; k++)
            horizon_toggle(&horizon, face.corners[k], face.corners[(k + 1) % 3]);
    }
    polytope->face_count = kept;
    for (int i = 0; i < horizon.count; i++) {
        if (!polytope_add_face(polytope, horizon.edges[i][0], horizon.edges[i][1], added))
            return false;
    }
    return polytope->face_count > 0;
}

Vec3 am_pair_epa(const ConvexPair *pair) {
    Polytope polytope;
    Vec3 way_out;
    if (!polytope_start(&polytope, pair, &way_out)) return way_out;
    double least_depth = DBL_MAX;
    for (;;) {
        const EpaFace *inmost = polytope.faces;
        for (int i = 1; i < polytope.face_count; i++) {
            if (polytope.faces[i].offset < inmost->offset) inmost = &polytope.faces[i];
        }
        Vec3 corner = furthest_difference(pair, inmost->outward);
        double depth = v_dot(corner, inmost->outward);
        if (depth < least_depth) {
            least_depth = depth;
            way_out = v_neg(inmost->outward);
        }
        double enough = pair->convex.kind == CONVEX_HULL ? 0 : EPA_CURVED_SHARE * least_depth;
        if (least_depth - inmost->offset <= enough + CONVEX_TIE * pair->noise) return way_out;
        if (!polytope_expand(&polytope, corner, pair->noise)) return way_out;
    }
}

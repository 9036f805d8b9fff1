/* The faces of a convex shape: which one a contact is on, and which is the most upward there. */
#include "geometry/convex_pair.h"
#include "geometry/hull.h"

/* A search among the faces near a point, in the shape's own frame. */
typedef struct FaceSearch {
    const Convex *convex;
    Vec3 point, normal;
    double slack;
    Aabb near;   /* round the point, in a hull's unscaled frame */
    Vec3 wanted; /* the face whose normal is nearest to this wins */
    double miss; /* the square of how far off the winner is */
    Vec3 face;
    Feature feature;
} FaceSearch;

static void offer_face(FaceSearch *search, Vec3 face, double offset, Feature feature) {
    if (fabs(v_dot(face, search->point) - offset) > search->slack) return;
    if (v_dot(face, search->normal) <= NORMAL_AGREEMENT) return;
    double miss = v_length2(v_sub(face, search->wanted));
    if (miss >= search->miss) return;
    search->miss = miss;
    search->face = face;
    search->feature = feature;
}

static void offer_box_faces(FaceSearch *search) {
    for (int axis = 0; axis < 3; axis++) {
        Vec3 face = v_axis(axis, v_at(search->normal, axis) > 0 ? 1 : -1);
        offer_face(search, face, v_at(search->convex->size, axis), FEATURE_FACE);
    }
}

static void offer_lathed_faces(FaceSearch *search) {
    Vec3 size = search->convex->size;
    bool cone = search->convex->kind == CONVEX_CONE;
    offer_face(search, vec3(0, -1, 0), size.y, FEATURE_FACE);
    if (!cone) offer_face(search, vec3(0, 1, 0), size.y, FEATURE_FACE);
    Vec3 outward = vec3(search->normal.x, 0, search->normal.z);
    if (v_length(outward) <= NORMAL_AGREEMENT) return;
    outward = v_unit(outward);
    Vec3 side = cone ? v_unit(v_along(vec3(0, size.x, 0), outward, 2 * size.y)) : outward;
    offer_face(search, side, cone ? side.y * size.y : size.x, FEATURE_CURVE);
}

static bool offer_hull_face(void *context, uint32_t index) {
    FaceSearch *search = context;
    const HullFace *face = &search->convex->faces->faces.items[index];
    if (!aabb_overlaps(face->bounds, search->near)) return true;
    Vec3 normal = v_div(face->normal, search->convex->size);
    if (v_dot(normal, search->normal) <= 0) return true;
    double length = v_length(normal);
    offer_face(search, v_div(normal, v_all(length)), face->offset / length, FEATURE_FACE);
    return true;
}

static void offer_cloud_face(void *search, Vec3 face, double offset) {
    offer_face(search, face, offset, FEATURE_FACE);
}

static void offer_hull_faces(FaceSearch *search) {
    const Convex *hull = search->convex;
    if (hull->faces) {
        search->near = aabb_about(v_div(search->point, hull->size),
                                  v_div(v_all(search->slack), v_abs(hull->size)));
        am_split_tree_visit(&hull->faces->face_tree, &search->near, NULL, offer_hull_face, search);
    } else {
        am_cloud_faces(hull, search->normal, offer_cloud_face, search);
    }
}

static FaceSearch search_faces(const Convex *convex, Vec3 point, Vec3 normal, double slack,
                               Vec3 wanted) {
    FaceSearch search = {.convex = convex,
                         .point = mat_unapply(&convex->axes, v_sub(point, convex->centre)),
                         .normal = mat_unapply(&convex->axes, normal),
                         .slack = slack,
                         .wanted = mat_unapply(&convex->axes, wanted),
                         .miss = DBL_MAX};
    switch (convex->kind) {
    case CONVEX_BOX: offer_box_faces(&search); break;
    case CONVEX_CYLINDER:
    case CONVEX_CONE: offer_lathed_faces(&search); break;
    case CONVEX_HULL: offer_hull_faces(&search); break;
    case CONVEX_SEGMENT:
    case CONVEX_ELLIPSOID: break;
    }
    return search;
}

static bool convex_is_smooth(const Convex *convex) {
    return convex->kind == CONVEX_ELLIPSOID || convex->rounding > 0;
}

Vec3 am_convex_face(const Convex *convex, Vec3 point, Vec3 normal, double slack) {
    if (convex_is_smooth(convex)) return normal;
    FaceSearch search = search_faces(convex, point, normal, slack, vec3(0, 1, 0));
    return search.miss < DBL_MAX ? mat_apply(&convex->axes, search.face) : normal;
}

static Feature triangle_feature(const Vec3 corners[3], Vec3 normal) {
    Vec3 face = v_cross(v_sub(corners[1], corners[0]), v_sub(corners[2], corners[0]));
    return v_length2(v_cross(face, normal)) < NORMAL_AGREEMENT * NORMAL_AGREEMENT * v_length2(face)
               ? FEATURE_FACE
               : FEATURE_EDGE;
}

void am_pair_find_feature(const ConvexPair *pair, Gap *gap) {
    if (pair->is_triangle) {
        gap->feature = triangle_feature(pair->corners, gap->normal);
        return;
    }
    const Convex *convex = &pair->convex;
    gap->feature = convex_is_smooth(convex) ? FEATURE_CURVE : FEATURE_EDGE;
    if (convex->kind == CONVEX_SEGMENT || convex->kind == CONVEX_ELLIPSOID) return;
    double slack = pair->noise * (NORMAL_AGREEMENT / CONVEX_NOISE);
    FaceSearch search = search_faces(convex, gap->point, gap->normal, slack, gap->normal);
    if (search.miss > NORMAL_AGREEMENT * NORMAL_AGREEMENT) return;
    gap->feature = search.feature;
    Vec3 face = mat_apply(&convex->axes, search.face);
    if (search.feature != FEATURE_FACE || v_equal(face, gap->normal)) return;
    gap->normal = face;
    gap->distance = pair_separation(pair, face);
}

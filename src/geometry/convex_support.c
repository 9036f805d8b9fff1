/* The furthest point of each convex solid along a direction. */
#include "geometry/convex_pair.h"
#include "geometry/hull.h"

/* Up to here, trying every point is quicker than the tree. */
enum { FEW_HULL_POINTS = 48 };

typedef struct Furthest {
    Vec3 direction;
    double extent;
    uint32_t index;
} Furthest;

static void furthest_try(Furthest *furthest, const Vec3 *points, uint32_t index) {
    double extent = v_dot(points[index], furthest->direction);
    if (extent <= furthest->extent) return;
    furthest->extent = extent;
    furthest->index = index;
}

static double furthest_bound(const SplitTree *tree, SplitNode node, Vec3 direction) {
    const Aabb *box = &tree->boxes[node.index];
    Vec3 most = v_max(v_mul(box->min, direction), v_mul(box->max, direction));
    return most.x + most.y + most.z;
}

/* Climbing from corner to corner would be quicker, but stalls on faces that are nearly flush. */
static void furthest_in_node(Furthest *furthest, const HullFaces *hull, SplitNode node) {
    const SplitTree *tree = &hull->point_tree;
    if (node.count <= SPLIT_TREE_LEAF) {
        for (uint32_t i = 0; i < node.count; i++) {
            furthest_try(furthest, hull->points.items, tree->order[node.first + i]);
        }
        return;
    }
    SplitNode halves[2] = {split_lower(node), split_upper(node)};
    double bounds[2] = {furthest_bound(tree, halves[0], furthest->direction),
                        furthest_bound(tree, halves[1], furthest->direction)};
    int first = bounds[1] > bounds[0];
    if (bounds[first] > furthest->extent) furthest_in_node(furthest, hull, halves[first]);
    if (bounds[!first] > furthest->extent) furthest_in_node(furthest, hull, halves[!first]);
}

static Vec3 hull_support(const Convex *hull, Vec3 direction) {
    Furthest furthest = {v_mul(direction, hull->size), -DBL_MAX, 0};
    if (hull->faces && hull->point_count > FEW_HULL_POINTS) {
        furthest_in_node(&furthest, hull->faces, split_root(&hull->faces->point_tree));
    } else {
        for (uint32_t i = 0; i < hull->point_count; i++) furthest_try(&furthest, hull->points, i);
    }
    return v_mul(hull->points[furthest.index], hull->size);
}

static Vec3 rim_support(double radius, double height, Vec3 direction) {
    Vec3 outward = v_unit(vec3(direction.x, 0, direction.z));
    return vec3(outward.x * radius, height, outward.z * radius);
}

Vec3 am_convex_support(const Convex *convex, Vec3 direction) {
    Vec3 size = convex->size;
    switch (convex->kind) {
    case CONVEX_SEGMENT: return vec3(0, direction.y > 0 ? size.y : -size.y, 0);
    case CONVEX_BOX: return corner_along(size, direction);
    case CONVEX_CYLINDER: return rim_support(size.x, direction.y > 0 ? size.y : -size.y, direction);
    case CONVEX_CONE: {
        Vec3 rim = rim_support(size.x, -size.y, direction);
        return v_dot(rim, direction) > size.y * direction.y ? rim : vec3(0, size.y, 0);
    }
    case CONVEX_ELLIPSOID: return v_mul(size, v_unit(v_mul(size, direction)));
    case CONVEX_HULL: break;
    }
    return hull_support(convex, direction);
}

double am_convex_extent(const Convex *convex, Vec3 direction) {
    Vec3 own = mat_unapply(&convex->axes, direction);
    return v_dot(convex->centre, direction) + v_dot(am_convex_support(convex, own), own) +
           convex->rounding;
}

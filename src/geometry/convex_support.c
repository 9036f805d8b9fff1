/* The furthest point of each convex shape along a direction. */
#include "geometry/convex_pair.h"
#include "geometry/hull.h"

/* Up to here, trying every point is quicker than the tree. */
enum { FEW_HULL_POINTS = 32 };
/* A climb leaves it to the tree past this many corners that tie with the top. */
enum { MOST_TIED_CORNERS = 12 };

typedef struct Furthest {
    Vec3 direction;
    double extent;
    uint32_t index;
} Furthest;

static double furthest_try(Furthest *furthest, const Vec3 *points, uint32_t index) {
    double extent = v_dot(points[index], furthest->direction);
    if (extent <= furthest->extent) return extent;
    furthest->extent = extent;
    furthest->index = index;
    return extent;
}

static double furthest_bound(const SplitTree *tree, SplitNode node, Vec3 direction) {
    const Aabb *box = &tree->boxes[node.index];
    Vec3 most = v_max(v_mul(box->min, direction), v_mul(box->max, direction));
    return most.x + most.y + most.z;
}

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

static void furthest_in_likeliest_leaf(Furthest *furthest, const HullFaces *hull) {
    const SplitTree *tree = &hull->point_tree;
    SplitNode node = split_root(tree);
    while (node.count > SPLIT_TREE_LEAF) {
        double lower =
            v_dot(aabb_centre(tree->boxes[split_lower(node).index]), furthest->direction);
        double upper =
            v_dot(aabb_centre(tree->boxes[split_upper(node).index]), furthest->direction);
        node = upper > lower ? split_upper(node) : split_lower(node);
    }
    furthest_in_node(furthest, hull, node);
}

static bool corner_is_listed(const uint32_t *corners, int count, uint32_t corner) {
    for (int i = 0; i < count; i++) {
        if (corners[i] == corner) return true;
    }
    return false;
}

/* Climbs from corner to corner. Rounding may leave a false summit on a face whose corners nearly
 * tie, so all that tie with the summit are looked round too. False if they are too many. */
static bool climb_to_furthest(Furthest *furthest, const HullFaces *hull) {
    Vec3 size = v_max(v_abs(hull->bounds.min), v_abs(hull->bounds.max));
    double slack = 2 * HULL_FLUSH * core_extent(size, furthest->direction);
    uint32_t tied[MOST_TIED_CORNERS] = {furthest->index};
    int count = 1;
    for (int next = 0; next < count;) {
        const uint32_t *first = &hull->first_links.items[tied[next++]];
        double summit = furthest->extent;
        for (uint32_t link = first[0]; link < first[1]; link++) {
            uint32_t corner = hull->links.items[link];
            double extent = furthest_try(furthest, hull->points.items, corner);
            if (fabs(extent - summit) > slack || corner_is_listed(tied, count, corner)) continue;
            if (count == MOST_TIED_CORNERS) return false;
            tied[count++] = corner;
        }
        if (furthest->extent - summit <= slack) continue;
        tied[0] = furthest->index;
        count = 1;
        next = 0;
    }
    return true;
}

static Vec3 hull_support(const Convex *hull, Vec3 direction) {
    Furthest furthest = {v_mul(direction, hull->size), -DBL_MAX, 0};
    if (hull->faces && hull->point_count > FEW_HULL_POINTS) {
        furthest_in_likeliest_leaf(&furthest, hull->faces);
        if (!climb_to_furthest(&furthest, hull->faces)) {
            furthest_in_node(&furthest, hull->faces, split_root(&hull->faces->point_tree));
        }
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

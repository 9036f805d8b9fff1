/* Makes a hull's corners, faces and edges from its triangles. */
#include "geometry/hull.h"

#include "geometry/quickhull.h"

/* A triangle lower than this share of the hull's size is no face: it is what rounding to float32
 * makes of three points along an edge, and may tilt any way. */
#define SLIVER_HEIGHT 3e-7

typedef struct HullMaker {
    HullFaces *hull;
    const amble_allocator *allocator;
    const Vec3 *cloud;
    Quickhull work;
    double size;
    uint32_t *face_of;     /* by facet */
    uint32_t *corner_of;   /* by point of the cloud */
    ARRAY(HullEdge) sides; /* of the facets, between points of the cloud */
} HullMaker;

static bool facet_has_apex(const HullMaker *maker, const Facet *facet) {
    uint32_t apex = maker->work.count;
    return facet->corners[0] == apex || facet->corners[1] == apex || facet->corners[2] == apex;
}

/* Twice its area along its normal; zero for a sliver. */
static Vec3 facet_area(const HullMaker *maker, const Facet *facet) {
    Vec3 corner = maker->cloud[facet->corners[0]];
    Vec3 first = v_sub(maker->cloud[facet->corners[1]], corner);
    Vec3 second = v_sub(maker->cloud[facet->corners[2]], corner);
    Vec3 area = v_cross(first, second);
    double longest = max_of(v_length(first), v_length(second));
    return v_length(area) > SLIVER_HEIGHT * maker->size * longest ? area : v_all(0);
}

static bool facet_is_flush(const HullMaker *maker, const Facet *facet, Vec3 normal, Vec3 anchor) {
    if (facet_has_apex(maker, facet)) return false;
    for (int i = 0; i < 3; i++) {
        double height = v_dot(v_sub(maker->cloud[facet->corners[i]], anchor), normal);
        if (fabs(height) > HULL_FLUSH * maker->size) return false;
    }
    return v_dot(facet_area(maker, facet), normal) >= 0;
}

/* Makes one face of a facet and all that are joined to it in its plane. */
static bool merge_face(HullMaker *maker, uint32_t seed, Vec3 normal) {
    const Facet *facets = maker->work.facets.items;
    IndexList *merged = &maker->work.seen;
    Vec3 anchor = maker->cloud[facets[seed].corners[0]];
    Vec3 area = v_all(0);
    Aabb bounds = aabb_empty();
    merged->count = 0;
    maker->face_of[seed] = maker->hull->faces.count;
    if (!ARRAY_PUSH(maker->allocator, *merged, seed)) return false;
    for (uint32_t i = 0; i < merged->count; i++) {
        const Facet *facet = &facets[merged->items[i]];
        area = v_add(area, facet_area(maker, facet));
        for (int edge = 0; edge < 3; edge++) {
            bounds = aabb_with(bounds, maker->cloud[facet->corners[edge]]);
            uint32_t beyond = facet->neighbours[edge];
            if (maker->face_of[beyond] != NO_INDEX) continue;
            if (!facet_is_flush(maker, &facets[beyond], normal, anchor)) continue;
            maker->face_of[beyond] = maker->face_of[seed];
            if (!ARRAY_PUSH(maker->allocator, *merged, beyond)) return false;
        }
    }
    normal = v_unit(area);
    return ARRAY_PUSH(maker->allocator, maker->hull->faces,
                      (HullFace){normal, v_dot(normal, anchor), bounds});
}

static bool make_hull_faces(HullMaker *maker) {
    bool flat = false;
    for (uint32_t i = 0; i < maker->work.facets.count; i++) {
        const Facet *facet = &maker->work.facets.items[i];
        if (facet->removed || maker->face_of[i] != NO_INDEX) continue;
        flat = flat || facet_has_apex(maker, facet);
        Vec3 area = facet_has_apex(maker, facet) ? v_all(0) : facet_area(maker, facet);
        if (!v_is_zero(area) && !merge_face(maker, i, v_unit(area))) return false;
    }
    if (!flat || maker->hull->faces.count == 0) return true;
    HullFace front = maker->hull->faces.items[0];
    return ARRAY_PUSH(maker->allocator, maker->hull->faces,
                      (HullFace){v_neg(front.normal), -front.offset, maker->hull->bounds});
}

static bool add_hull_corner(HullMaker *maker, uint32_t point) {
    if (maker->corner_of[point] != NO_INDEX) return true;
    maker->corner_of[point] = maker->hull->points.count;
    return ARRAY_PUSH(maker->allocator, maker->hull->points, maker->cloud[point]);
}

static bool add_hull_edge(HullMaker *maker, uint32_t from, uint32_t to) {
    return add_hull_corner(maker, from) && add_hull_corner(maker, to) &&
           ARRAY_PUSH(maker->allocator, maker->hull->edges,
                      (HullEdge){maker->corner_of[from], maker->corner_of[to]});
}

static bool make_corners_and_edges(HullMaker *maker) {
    const Quickhull *work = &maker->work;
    for (uint32_t i = 0; i < work->facets.count; i++) {
        const Facet *facet = &work->facets.items[i];
        for (int edge = 0; edge < 3 && !facet->removed; edge++) {
            uint32_t from = facet->corners[edge];
            uint32_t to = facet->corners[(edge + 1) % 3];
            if (from == work->count || to == work->count) continue;
            if (!add_hull_corner(maker, from) ||
                !ARRAY_PUSH(maker->allocator, maker->sides, (HullEdge){from, to}))
                return false;
            if (from > to || maker->face_of[i] == maker->face_of[facet->neighbours[edge]]) continue;
            if (!add_hull_edge(maker, from, to)) return false;
        }
    }
    return maker->hull->edges.count > 0 || add_hull_edge(maker, work->ends[0], work->ends[1]);
}

/* A counting sort of the sides, by the corner where each starts. */
static bool make_hull_links(HullMaker *maker) {
    HullFaces *hull = maker->hull;
    uint32_t corners = hull->points.count, count = maker->sides.count;
    if (!ARRAY_RESERVE(maker->allocator, hull->first_links, corners + 1) ||
        !ARRAY_RESERVE(maker->allocator, hull->links, count))
        return false;
    const HullEdge *sides = maker->sides.items;
    const uint32_t *corner_of = maker->corner_of;
    uint32_t *first = hull->first_links.items;
    for (uint32_t i = 0; i <= corners; i++) first[i] = 0;
    for (uint32_t i = 0; i < count; i++) first[corner_of[sides[i].from]]++;
    for (uint32_t i = 0; i < corners; i++) first[i + 1] += first[i];
    for (uint32_t i = 0; i < count; i++)
        hull->links.items[--first[corner_of[sides[i].from]]] = corner_of[sides[i].to];
    hull->first_links.count = corners + 1;
    hull->links.count = count;
    return true;
}

bool am_hull_build_trees(HullFaces *hull, const amble_allocator *allocator) {
    uint32_t most = hull->points.count > hull->faces.count ? hull->points.count : hull->faces.count;
    Aabb *boxes = am_allocate(allocator, most, sizeof *boxes);
    if (!boxes) return false;
    for (uint32_t i = 0; i < hull->points.count; i++)
        boxes[i] = aabb_about(hull->points.items[i], v_all(0));
    bool built = am_split_tree_build(&hull->point_tree, allocator, boxes, hull->points.count);
    for (uint32_t i = 0; i < hull->faces.count; i++) boxes[i] = hull->faces.items[i].bounds;
    built = built && am_split_tree_build(&hull->face_tree, allocator, boxes, hull->faces.count);
    am_release(allocator, boxes, most, sizeof *boxes);
    return built;
}

static uint32_t *allocate_unset(const amble_allocator *allocator, uint32_t count) {
    uint32_t *indices = am_allocate(allocator, count, sizeof *indices);
    for (uint32_t i = 0; indices && i < count; i++) indices[i] = NO_INDEX;
    return indices;
}

bool am_hull_build(HullFaces *hull, const amble_allocator *allocator, const Vec3 *cloud,
                   uint32_t count) {
    hull->bounds = aabb_empty();
    for (uint32_t i = 0; i < count; i++) hull->bounds = aabb_with(hull->bounds, cloud[i]);
    HullMaker maker = {.hull = hull,
                       .allocator = allocator,
                       .cloud = cloud,
                       .size = 2 * v_largest(aabb_half(hull->bounds))};
    if (am_quickhull(&maker.work, allocator, cloud, count)) {
        maker.face_of = allocate_unset(allocator, maker.work.facets.count);
        maker.corner_of = allocate_unset(allocator, count);
    }
    bool built = maker.face_of && maker.corner_of && make_hull_faces(&maker) &&
                 make_corners_and_edges(&maker) && make_hull_links(&maker);
    am_release(allocator, maker.face_of, maker.work.facets.count, sizeof *maker.face_of);
    am_release(allocator, maker.corner_of, count, sizeof *maker.corner_of);
    ARRAY_RELEASE(allocator, maker.sides);
    am_quickhull_release(&maker.work);
    return built && am_hull_build_trees(hull, allocator);
}

void am_hull_release(HullFaces *hull, const amble_allocator *allocator) {
    ARRAY_RELEASE(allocator, hull->points);
    ARRAY_RELEASE(allocator, hull->faces);
    ARRAY_RELEASE(allocator, hull->edges);
    ARRAY_RELEASE(allocator, hull->first_links);
    ARRAY_RELEASE(allocator, hull->links);
    am_split_tree_release(&hull->point_tree, allocator);
    am_split_tree_release(&hull->face_tree, allocator);
}

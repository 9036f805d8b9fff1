#include "oracle/triangle.h"

/* Edges reach out this far, so that a path through a seam is not missed. */
static const double EDGE_SLACK = 1e-10;

Triangle triangle_make(Vec first, Vec second, Vec third) {
    Vec normal = cross(sub(second, first), sub(third, first));
    double doubled_area = length(normal);
    if (doubled_area > 0) normal = times(normal, 1 / doubled_area);
    return (Triangle){{first, second, third}, normal, doubled_area / 2};
}

static Vec nearest_on_segment(Vec point, Vec from, Vec to) {
    Vec along = sub(to, from);
    if (dot(along, along) == 0) return from;
    return mix(from, to, fmin(1, fmax(0, dot(sub(point, from), along) / dot(along, along))));
}

static double height_over(const Triangle *triangle, Vec point) {
    return dot(sub(point, triangle->corners[0]), triangle->normal);
}

static bool projects_inside(const Triangle *triangle, Vec point) {
    for (int i = 0; i < 3; i++) {
        Vec edge = sub(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        double inward = dot(cross(edge, sub(point, triangle->corners[i])), triangle->normal);
        if (inward < -EDGE_SLACK * length(edge)) return false;
    }
    return triangle->area > 0;
}

Vec triangle_nearest(const Triangle *triangle, Vec point) {
    if (projects_inside(triangle, point))
        return sub(point, times(triangle->normal, height_over(triangle, point)));
    Vec best = triangle->corners[0];
    for (int i = 0; i < 3; i++) {
        Vec on_edge =
            nearest_on_segment(point, triangle->corners[i], triangle->corners[(i + 1) % 3]);
        if (distance(point, on_edge) < distance(point, best)) best = on_edge;
    }
    return best;
}

double triangle_crossing(const Triangle *triangle, Vec from, Vec to) {
    double before = height_over(triangle, from), after = height_over(triangle, to);
    if ((before > 0) == (after > 0)) return -1;
    double share = before / (before - after);
    return projects_inside(triangle, mix(from, to, share)) ? share : -1;
}

/* The least distance is at a crossing, at an end of the segment, at a corner, or inside both the
 * segment and an edge. */
double triangle_segment_distance(const Triangle *triangle, Vec from, Vec to) {
    if (triangle_crossing(triangle, from, to) >= 0) return 0;
    double least = fmin(distance(from, triangle_nearest(triangle, from)),
                        distance(to, triangle_nearest(triangle, to)));
    for (int i = 0; i < 3; i++) {
        Vec start = triangle->corners[i], end = triangle->corners[(i + 1) % 3];
        least = fmin(least, distance(start, nearest_on_segment(start, from, to)));
        Vec across = cross(sub(to, from), sub(end, start));
        if (dot(across, across) == 0) continue;
        double share = dot(cross(sub(start, from), sub(end, start)), across) / dot(across, across);
        if (share <= 0 || share >= 1) continue;
        Vec point = mix(from, to, share);
        least = fmin(least, distance(point, nearest_on_segment(point, start, end)));
    }
    return least;
}

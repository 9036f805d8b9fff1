/* The Gilbert-Johnson-Keerthi distance between a core and a shape with corners.
 *
 * Normals come from the simplex's own edges, not from its nearest point, so they stay accurate
 * however small the gap. */
#include "geometry/convex_pair.h"

/* A hull of a million points takes about thirty. */
enum { GJK_STEPS = 64 };

/* A point, segment or triangle of differences, and its nearest point to the origin. */
typedef struct Simplex {
    int count;
    uint8_t corners[3]; /* indices of differences, the newest first */
    double weights[3];
    Vec3 towards; /* along the nearest point, of any length; zero at the origin */
} Simplex;

static Simplex simplex_of_point(const Difference *found, uint8_t corner) {
    return (Simplex){1, {corner, 0, 0}, {1, 0, 0}, found[corner].offset};
}

static Simplex simplex_of_segment(const Difference *found, uint8_t newest, uint8_t other) {
    Vec3 from = found[newest].offset;
    Vec3 edge = v_sub(found[other].offset, from);
    double along = -v_dot(from, edge);
    double beyond = v_dot(found[other].offset, edge);
    if (along <= 0) return simplex_of_point(found, newest);
    if (beyond <= 0) return simplex_of_point(found, other);
    double share = along / (along + beyond);
    Vec3 towards = v_cross(v_cross(edge, from), edge);
    return (Simplex){2, {newest, other, 0}, {1 - share, share, 0}, towards};
}

/* How far a plane across the simplex's normal parts the origin from some differences. Rival
 * simplices differ in this by first-order amounts, but in their distances only by second-order
 * ones, which rounding hides. */
static double simplex_merit(const Simplex *simplex, const Difference *found, const uint8_t *corners,
                            int count) {
    double least = DBL_MAX;
    for (int i = 0; i < count; i++) {
        least = min_of(least, v_dot(simplex->towards, found[corners[i]].offset));
    }
    double length = v_length(simplex->towards);
    return length > 0 ? least / length : 0;
}

static Simplex simplex_of_triangle(const Difference *found, const uint8_t corners[3]) {
    Vec3 newest = found[corners[0]].offset;
    Vec3 first = v_sub(found[corners[1]].offset, newest);
    Vec3 second = v_sub(found[corners[2]].offset, newest);
    /* With the part along `first` taken out beforehand, a thin triangle's normal errs only about
     * its long axis, which moves none of its corners. */
    double length2 = v_length2(first);
    Vec3 across = length2 > 0 ? v_along(second, first, -v_dot(first, second) / length2) : second;
    Vec3 normal = v_cross(first, across);
    double area2 = v_length2(normal);
    double of_first = v_dot(v_cross(second, newest), normal);
    double of_second = v_dot(v_cross(newest, first), normal);
    if (of_first > 0 && of_second > 0 && of_first + of_second <= area2) {
        return (Simplex){3,
                         {corners[0], corners[1], corners[2]},
                         {1 - (of_first + of_second) / area2, of_first / area2, of_second / area2},
                         v_dot(normal, newest) < 0 ? v_neg(normal) : normal};
    }
    Simplex one = simplex_of_segment(found, corners[0], corners[1]);
    Simplex other = simplex_of_segment(found, corners[0], corners[2]);
    return simplex_merit(&one, found, corners, 3) >= simplex_merit(&other, found, corners, 3)
               ? one
               : other;
}

/* False if it holds the origin. */
static bool simplex_of_tetrahedron(const Difference *found, const uint8_t corners[4],
                                   Simplex *best) {
    Vec3 newest = found[corners[0]].offset;
    Vec3 edges[3];
    for (int i = 0; i < 3; i++) edges[i] = v_sub(found[corners[i + 1]].offset, newest);
    double best_merit = -DBL_MAX;
    for (int i = 0; i < 3; i++) {
        Vec3 normal = v_cross(edges[i], edges[(i + 1) % 3]);
        if (v_dot(normal, newest) * v_dot(normal, edges[(i + 2) % 3]) < 0) continue;
        uint8_t face[3] = {corners[0], corners[1 + i], corners[1 + (i + 1) % 3]};
        Simplex simplex = simplex_of_triangle(found, face);
        double merit = simplex_merit(&simplex, found, corners, 4);
        if (merit <= best_merit) continue;
        best_merit = merit;
        *best = simplex;
    }
    return best_merit > -DBL_MAX;
}

static bool simplex_add(Simplex *simplex, const Difference *found, uint8_t newest) {
    uint8_t corners[4] = {newest, simplex->corners[0], simplex->corners[1], simplex->corners[2]};
    if (simplex->count == 3) return simplex_of_tetrahedron(found, corners, simplex);
    *simplex = simplex->count == 1 ? simplex_of_segment(found, newest, corners[1])
                                   : simplex_of_triangle(found, corners);
    return true;
}

static Vec3 simplex_on_convex(const Simplex *simplex, const Difference *found) {
    Vec3 first = found[simplex->corners[0]].on_convex;
    Vec3 point = first;
    for (int i = 1; i < simplex->count; i++) {
        Vec3 edge = v_sub(found[simplex->corners[i]].on_convex, first);
        point = v_along(point, edge, simplex->weights[i]);
    }
    return point;
}

bool am_pair_gjk(const ConvexPair *pair, Vec3 guess, Gap *gap) {
    Difference found[GJK_STEPS];
    found[0] = pair_difference(pair, guess);
    Simplex simplex = simplex_of_point(found, 0);
    Simplex best = simplex;
    gap->distance = -DBL_MAX;
    for (int step = 1; step < GJK_STEPS; step++) {
        Vec3 normal = v_unit(simplex.towards);
        double at_most = v_dot(normal, found[simplex.corners[0]].offset);
        if (at_most <= pair->noise) break;
        found[step] = pair_difference(pair, normal);
        double at_least = v_dot(normal, found[step].offset);
        bool converged = at_most - at_least <= pair->noise;
        if (converged || at_least > gap->distance) {
            gap->distance = at_least;
            gap->normal = normal;
            best = simplex;
        }
        if (converged || !simplex_add(&simplex, found, (uint8_t)step)) break;
    }
    gap->point = simplex_on_convex(&best, found);
    return gap->distance > 0;
}

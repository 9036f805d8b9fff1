/* Vectors and transforms in doubles. 2D lies in the XY plane. */
#ifndef AMBLE_GODOT_AFFINE_H
#define AMBLE_GODOT_AFFINE_H

#include <amble/amble.h>
#include <math.h>

typedef amble_vec3 Vec;

/* The images of the axes, and of the origin. */
typedef struct Affine {
    Vec x, y, z, origin;
} Affine;

#define ZERO ((Vec){0, 0, 0})
#define IDENTITY ((Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec subtract(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec times(Vec a, double k) { return (Vec){a.x * k, a.y * k, a.z * k}; }
static inline Vec absolute(Vec a) { return (Vec){fabs(a.x), fabs(a.y), fabs(a.z)}; }
static inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length(Vec a) { return sqrt(dot(a, a)); }
static inline bool same(Vec a, Vec b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static inline Vec cross(Vec a, Vec b) {
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Zero stays zero. */
static inline Vec unit(Vec a) {
    double size = length(a);
    return size > 0 ? (Vec){a.x / size, a.y / size, a.z / size} : ZERO;
}

static inline Vec across(Vec a, Vec normal) { return subtract(a, times(normal, dot(a, normal))); }

static inline Vec map_vector(const Affine *t, Vec v) {
    return add(add(times(t->x, v.x), times(t->y, v.y)), times(t->z, v.z));
}

static inline Vec map_point(const Affine *t, Vec p) { return add(map_vector(t, p), t->origin); }

/* The half extents of the box round the image of a box. */
static inline Vec map_extents(const Affine *t, Vec half) {
    return map_vector(&(Affine){absolute(t->x), absolute(t->y), absolute(t->z), ZERO}, half);
}

static inline Affine compose(const Affine *outer, const Affine *inner) {
    return (Affine){map_vector(outer, inner->x), map_vector(outer, inner->y),
                    map_vector(outer, inner->z), map_point(outer, inner->origin)};
}

static inline Affine transposed(const Affine *t) {
    return (Affine){
        {t->x.x, t->y.x, t->z.x}, {t->x.y, t->y.y, t->z.y}, {t->x.z, t->y.z, t->z.z}, ZERO};
}

static inline double determinant(const Affine *t) { return dot(t->x, cross(t->y, t->z)); }

static inline Affine inverse(const Affine *t) {
    double k = 1 / determinant(t);
    Affine result = transposed(&(Affine){times(cross(t->y, t->z), k), times(cross(t->z, t->x), k),
                                         times(cross(t->x, t->y), k), ZERO});
    result.origin = times(map_vector(&result, t->origin), -1);
    return result;
}

static inline bool same_affine(const Affine *a, const Affine *b) {
    return same(a->origin, b->origin) && same(a->x, b->x) && same(a->y, b->y) && same(a->z, b->z);
}

static inline amble_aabb box_around(Vec centre, Vec half) {
    return (amble_aabb){subtract(centre, half), add(centre, half)};
}

static inline amble_aabb box_including(amble_aabb box, Vec p) {
    return (amble_aabb){{fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)},
                        {fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)}};
}

static inline bool box_holds(amble_aabb box, Vec p) {
    return p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y &&
           p.z >= box.min.z && p.z <= box.max.z;
}

static inline Vec box_centre(amble_aabb box) { return times(add(box.min, box.max), 0.5); }
static inline Vec box_half(amble_aabb box) { return times(subtract(box.max, box.min), 0.5); }

#define EMPTY_BOX ((amble_aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline amble2_vec flat(Vec v) { return (amble2_vec){v.x, v.y}; }
static inline Vec raised(amble2_vec v) { return (Vec){v.x, v.y, 0}; }

#endif

/* Pieces: the few kinds of geometry that every shape comes down to, and the kernels on one piece
 * and one body.
 *
 * All of it is in the body's frame, where up is +Y. A body is a *core*, the box of half extents
 * `half` about `centre`, grown by a radius that only the caller knows. A capsule's core is the
 * segment (0, h, 0), and a sphere's is a point. */
#ifndef AM_GEOMETRY_PIECE_H
#define AM_GEOMETRY_PIECE_H

#include "geometry/convex.h"
#include "geometry/field.h"
#include "geometry/gap.h"

typedef struct Triangle {
    Vec3 corner[3];
    Vec3 normal; /* zero if it has no area to speak of */
} Triangle;

typedef struct Plane {
    Vec3 normal;
    double offset;
} Plane;

typedef struct Box {
    Vec3 centre, half;
    Mat3 axes;
    bool aligned; /* the axes are the frame's own */
} Box;

typedef enum PieceKind {
    PIECE_TRIANGLE,
    PIECE_PLANE,
    PIECE_BOX,
    PIECE_CONVEX,
    PIECE_FIELD
} PieceKind;

typedef struct Piece {
    PieceKind kind;
    union {
        Triangle triangle;
        Plane plane;
        Box box;
        Convex convex;
        Field field;
    };
} Piece;

/* Corners whose angle has a smaller sine than this make a line, whose normal would be noise. */
#define THINNEST_TRIANGLE 1e-10

static inline Vec3 triangle_normal(Vec3 a, Vec3 b, Vec3 c) {
    Vec3 ab = v_sub(b, a);
    Vec3 ac = v_sub(c, a);
    Vec3 normal = v_cross(ab, ac);
    double area2 = v_length2(normal);
    bool thin = area2 <= THINNEST_TRIANGLE * THINNEST_TRIANGLE * v_length2(ab) * v_length2(ac);
    return thin ? v_all(0) : v_div(normal, v_all(sqrt(area2)));
}

static inline void piece_set_triangle(Piece *piece, Vec3 a, Vec3 b, Vec3 c) {
    piece->kind = PIECE_TRIANGLE;
    piece->triangle = (Triangle){{a, b, c}, triangle_normal(a, b, c)};
}

static inline void piece_set_plane(Piece *piece, Vec3 normal, double offset) {
    piece->kind = PIECE_PLANE;
    piece->plane = (Plane){normal, offset};
}

/* A triangle of a shape's frame, whose scale is even. */
HOT void piece_place_triangle(Piece *piece, const Triangle *own, const Placement *placement) {
    piece->kind = PIECE_TRIANGLE;
    for (int i = 0; i < 3; i++) piece->triangle.corner[i] = place_point(placement, own->corner[i]);
    piece->triangle.normal =
        placement->turned ? mat_apply(&placement->rotation, own->normal) : own->normal;
}

HOT double triangle_extent(const Triangle *triangle, Vec3 direction) {
    const Vec3 *corner = triangle->corner;
    return max_of(v_dot(corner[0], direction),
                  max_of(v_dot(corner[1], direction), v_dot(corner[2], direction)));
}

/* A box given in a shape's frame. */
void am_piece_set_box(Piece *piece, Vec3 centre, Vec3 half, const Placement *placement);

/* Grows a box or a convex piece all round. */
void am_piece_thicken(Piece *piece, double by);

/* Between a piece and a body's core. */
Gap am_piece_gap(const Piece *piece, Vec3 half, Vec3 centre);

/* The same, with no call if the piece is another's capsule. */
HOT Gap piece_gap(const Piece *piece, Vec3 half, Vec3 centre) {
    Gap gap;
    if (piece->kind == PIECE_CONVEX && apart_from_post(&piece->convex, half, centre, &gap))
        return gap;
    return am_piece_gap(piece, half, centre);
}

/* Whether that gap is less than `distance`. Often quicker; `gap` is good only if it is. */
bool am_piece_within(const Piece *piece, Vec3 half, Vec3 centre, double distance, Gap *gap);

/* The same without the gap, which is quicker still. */
bool am_piece_touches(const Piece *piece, Vec3 half, Vec3 centre, double distance);

/* The largest dot product of a point of the piece with a unit direction, or a bound above it. */
double am_piece_extent(const Piece *piece, Vec3 direction);

/* The normal of the most upward face that passes within `slack` of a point on the piece, among
 * those that face along `normal`. It is `normal` itself on a smooth surface, or with no such face.
 */
Vec3 am_piece_face(const Piece *piece, Vec3 point, Vec3 normal, double slack);

/* Whether the sweep meets the piece before `hit->time`; if so, sets `hit`. */
bool am_piece_sweep(const Piece *piece, const Sweep *sweep, Hit *hit);

#endif

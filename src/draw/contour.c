/* Surfaces with no edges of their own, as the lines in which evenly spaced planes cut them. */
#include "draw/wireframe.h"
#include "geometry/field_source.h"

/* Cuts along each axis, and squares along each side of a cut through a distance field. */
enum { CONTOUR_CUTS = 12, CONTOUR_SQUARES = 32 };

/* A rectangle, by its corners in order round it, with a signed distance at each. */
typedef struct ContourSquare {
    Vec3 corners[4];
    double values[4];
} ContourSquare;

static void draw_contour_square(const Pen *pen, const ContourSquare *square) {
    Vec3 crossings[4];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        double here = square->values[i];
        double next = square->values[(i + 1) % 4];
        if ((here < 0) == (next < 0)) continue;
        crossings[count++] =
            v_lerp(square->corners[i], square->corners[(i + 1) % 4], here / (here - next));
    }
    for (int i = 0; i + 1 < count; i += 2) pen_line(pen, crossings[i], crossings[i + 1]);
}

/* A corner of a square of a cut through a box, which has `squares` of them along each side. */
static Vec3 contour_corner(Aabb box, int cut, int square, int squares, int corner) {
    int axis = cut / CONTOUR_CUTS;
    int column = square % squares + (corner == 1 || corner == 2);
    int row = square / squares + (corner >= 2);
    Vec3 share = v_axis(axis, (cut % CONTOUR_CUTS + 0.5) / CONTOUR_CUTS);
    share = v_add(share, v_axis((axis + 1) % 3, (double)column / squares));
    share = v_add(share, v_axis((axis + 2) % 3, (double)row / squares));
    return v_add(box.min, v_mul(v_sub(box.max, box.min), share));
}

void am_draw_plane(const Pen *pen, const Plane *plane) {
    for (int cut = 0; cut < 3 * CONTOUR_CUTS; cut++) {
        ContourSquare square;
        for (int i = 0; i < 4; i++) {
            square.corners[i] = contour_corner(aabb_about(v_all(0), pen->half), cut, 0, 1, i);
            square.values[i] = v_dot(plane->normal, square.corners[i]) - plane->offset;
        }
        draw_contour_square(pen, &square);
    }
}

void am_draw_sdf(const Pen *pen, const Field *field) {
    Placement placement = {field->origin, true, true, field->axes, v_all(field->scale)};
    /* A square's width beyond the bounds shows where they cut the shape. */
    Aabb box = field->source->bounds;
    box = aabb_grown(box, v_scale(aabb_half(box), 2.0 / CONTOUR_SQUARES));
    box = aabb_common(box, am_unplace_box(&placement, aabb_about(v_all(0), pen->half)));
    for (int cut = 0; cut < 3 * CONTOUR_CUTS && !aabb_is_empty(box); cut++) {
        for (int index = 0; index < CONTOUR_SQUARES * CONTOUR_SQUARES; index++) {
            ContourSquare square;
            for (int i = 0; i < 4; i++) {
                Vec3 own = contour_corner(box, cut, index, CONTOUR_SQUARES, i);
                square.corners[i] = place_point(&placement, own);
                square.values[i] = am_field_value(field->source, own);
            }
            draw_contour_square(pen, &square);
        }
    }
}

#include "draw/wireframe.h"

#include "geometry/field_source.h"
#include "geometry/hull.h"

/* Lines in a whole circle, and circles round a torus's tube. */
enum { CIRCLE_LINES = 24, TORUS_RIBS = 12 };

static Vec3 round_circle(Vec3 first, Vec3 second, double turns) {
    double angle = 2 * AMBLE_PI * turns;
    return v_along(v_scale(first, amble_cos(angle)), second, amble_sin(angle));
}

/* Part of an ellipse, from the end of one half axis towards the other. */
static void draw_arc(const Pen *pen, Vec3 centre, Vec3 first, Vec3 second, int lines) {
    Vec3 from = v_add(centre, first);
    for (int i = 1; i <= lines; i++) {
        Vec3 to = v_add(centre, round_circle(first, second, (double)i / CIRCLE_LINES));
        pen_line(pen, from, to);
        from = to;
    }
}

static Mat3 scaled_axes(const Mat3 *axes, Vec3 size) {
    return (Mat3){v_scale(axes->x, size.x), v_scale(axes->y, size.y), v_scale(axes->z, size.z)};
}

static void draw_box(const Pen *pen, Vec3 centre, Mat3 half) {
    for (int edge = 0; edge < 12; edge++) {
        int axis = edge / 4;
        Vec3 own = v_add(v_axis((axis + 1) % 3, edge & 1 ? 1 : -1),
                         v_axis((axis + 2) % 3, edge & 2 ? 1 : -1));
        Vec3 middle = v_add(centre, mat_apply(&half, own));
        Vec3 along = mat_apply(&half, v_axis(axis, 1));
        pen_line(pen, v_sub(middle, along), v_add(middle, along));
    }
}

/* A cylinder, or a cone if the top has no width. */
static void draw_lathed(const Pen *pen, Vec3 centre, Mat3 half, bool cone) {
    Vec3 bottom = v_sub(centre, half.y);
    Vec3 top = v_add(centre, half.y);
    draw_arc(pen, bottom, half.x, half.z, CIRCLE_LINES);
    if (!cone) draw_arc(pen, top, half.x, half.z, CIRCLE_LINES);
    for (int i = 0; i < 4; i++) {
        Vec3 outward = round_circle(half.x, half.z, i / 4.0);
        pen_line(pen, v_add(bottom, outward), cone ? top : v_add(top, outward));
    }
}

/* An ellipsoid whose two halves are drawn apart by `to_top` each way. */
static void draw_rounded(const Pen *pen, Vec3 centre, Mat3 radii, Vec3 to_top) {
    for (int side = -1; side <= 1; side += 2) {
        Vec3 middle = v_along(centre, to_top, side);
        draw_arc(pen, middle, radii.x, v_scale(radii.y, side), CIRCLE_LINES / 2);
        draw_arc(pen, middle, radii.z, v_scale(radii.y, side), CIRCLE_LINES / 2);
    }
    if (v_is_zero(to_top))
        draw_arc(pen, centre, radii.x, radii.z, CIRCLE_LINES);
    else
        draw_lathed(pen, centre, (Mat3){radii.x, to_top, radii.z}, false);
}

static void draw_hull_edges(const Pen *pen, Vec3 centre, Mat3 axes, const HullFaces *hull) {
    for (uint32_t i = 0; i < hull->edges.count; i++) {
        HullEdge edge = hull->edges.items[i];
        pen_line(pen, v_add(centre, mat_apply(&axes, hull->points.items[edge.from])),
                 v_add(centre, mat_apply(&axes, hull->points.items[edge.to])));
    }
}

static bool draw_hull(const Pen *pen, const Convex *convex, Mat3 axes) {
    HullFaces made = {0};
    bool known =
        convex->faces || am_hull_build(&made, pen->allocator, convex->points, convex->point_count);
    if (known) draw_hull_edges(pen, convex->centre, axes, convex->faces ? convex->faces : &made);
    am_hull_release(&made, pen->allocator);
    return known;
}

static bool draw_convex(const Pen *pen, const Convex *convex) {
    Mat3 half = scaled_axes(&convex->axes, convex->size);
    switch (convex->kind) {
    case CONVEX_SEGMENT:
        draw_rounded(pen, convex->centre, scaled_axes(&convex->axes, v_all(convex->rounding)),
                     half.y);
        break;
    case CONVEX_BOX: draw_box(pen, convex->centre, half); break;
    case CONVEX_CYLINDER:
    case CONVEX_CONE: draw_lathed(pen, convex->centre, half, convex->kind == CONVEX_CONE); break;
    case CONVEX_ELLIPSOID: draw_rounded(pen, convex->centre, half, v_all(0)); break;
    case CONVEX_HULL: return draw_hull(pen, convex, half);
    }
    return true;
}

static void draw_torus(const Pen *pen, const Field *torus) {
    Mat3 axes = scaled_axes(&torus->axes, v_all(torus->scale));
    double major = torus->source->major;
    double minor = torus->source->minor;
    for (int i = 0; i < TORUS_RIBS; i++) {
        Vec3 outward = round_circle(axes.x, axes.z, (double)i / TORUS_RIBS);
        draw_arc(pen, v_along(torus->origin, outward, major), v_scale(outward, minor),
                 v_scale(axes.y, minor), CIRCLE_LINES);
    }
    for (int i = 0; i < 4; i++) {
        Vec3 on_tube = round_circle(vec3(minor, 0, 0), vec3(0, minor, 0), i / 4.0);
        draw_arc(pen, v_along(torus->origin, axes.y, on_tube.y), v_scale(axes.x, major + on_tube.x),
                 v_scale(axes.z, major + on_tube.x), CIRCLE_LINES);
    }
}

bool am_draw_piece(const Pen *pen, const Piece *piece) {
    switch (piece->kind) {
    case PIECE_TRIANGLE:
        for (int i = 0; i < 3; i++)
            pen_line(pen, piece->triangle.corner[i], piece->triangle.corner[(i + 1) % 3]);
        break;
    case PIECE_PLANE: am_draw_plane(pen, &piece->plane); break;
    case PIECE_BOX:
        draw_box(pen, piece->box.centre, scaled_axes(&piece->box.axes, piece->box.half));
        break;
    case PIECE_CONVEX: return draw_convex(pen, &piece->convex);
    case PIECE_FIELD:
        if (piece->field.source->kind == FIELD_TORUS)
            draw_torus(pen, &piece->field);
        else
            am_draw_sdf(pen, &piece->field);
        break;
    }
    return true;
}

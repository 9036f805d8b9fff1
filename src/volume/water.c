/* How deep a point is under water. Volumes that touch or overlap are one body of water, so the
 * search climbs from piece to piece until it comes out. */
#include <amble/walker.h>

#include "volume/volume.h"

/* Stacked volumes from float32 data may be this far apart, as a share of the depth so far. */
#define WATER_SEAM 1e-6

/* Of a point's coordinates: a few hundred roundings. */
#define WATER_ROUNDING 1e-13

enum {
    WATER_SAMPLES =
        8, /* up a body, for water that its feet are not in; a thinner layer is missed */
    MOST_WATER_LAYERS = 65536, /* the search stops at this many pieces, one above another */
    MOST_SURFACE_STEPS = 64    /* Newton's method needs a few; halving, one for each bit */
};

static double distance_to(const Piece *piece, Vec3 point) {
    return am_piece_gap(piece, v_all(0), point).distance;
}

static double depth_in_box(const Box *box, Vec3 point) {
    Vec3 from = v_sub(point, box->centre);
    if (box->aligned) return box->half.y - from.y;
    from = mat_unapply(&box->axes, from);
    Vec3 up = mat_unapply(&box->axes, vec3(0, 1, 0));
    double depth = ENDLESS;
    for (int axis = 0; axis < 3; axis++) {
        double rate = v_at(up, axis);
        if (fabs(rate) <= WATER_SEAM) continue; /* an upright side, which up never leaves by */
        double room = v_at(box->half, axis) - sign_of(rate) * v_at(from, axis);
        depth = min_of(depth, room / fabs(rate));
    }
    return depth;
}

/* Newton's method from above, which on a convex shape never overshoots. */
static double depth_in_convex(const Piece *piece, Vec3 point) {
    double depth = am_piece_extent(piece, vec3(0, 1, 0)) - point.y;
    double enough = depth * WATER_ROUNDING;
    for (int step = 0; step < MOST_SURFACE_STEPS && depth > 0; step++) {
        Gap gap = am_piece_gap(piece, v_all(0), vec3(point.x, point.y + depth, point.z));
        if (gap.distance <= enough || gap.normal.y <= 0) break;
        depth -= gap.distance / gap.normal.y;
    }
    return depth;
}

/* Steps up until it is outside, then halves the last step. */
static double water_depth_in_field(const Piece *piece, Vec3 point, double most) {
    double top = min_of(am_piece_extent(piece, vec3(0, 1, 0)) - point.y, most);
    double wet = 0;
    double dry = 0;
    for (;;) {
        double distance = distance_to(piece, vec3(point.x, point.y + dry, point.z));
        if (distance > 0) break;
        if (dry >= top) return top;
        wet = dry;
        dry = min_of(dry + max_of(top / MOST_SURFACE_STEPS, -distance), top);
    }
    for (int step = 0; step < MOST_SURFACE_STEPS && dry - wet > dry * WATER_ROUNDING; step++) {
        double middle = (wet + dry) / 2;
        if (distance_to(piece, vec3(point.x, point.y + middle, point.z)) > 0) {
            dry = middle;
        } else {
            wet = middle;
        }
    }
    return wet;
}

/* How far up it is to the outside of one piece, or at least `most`; 0 or less from outside. */
static double depth_in_piece(const Piece *piece, Vec3 point, double slack, double most) {
    bool is_sheet = piece->kind == PIECE_TRIANGLE || piece->kind == PIECE_PLANE;
    if (is_sheet || distance_to(piece, point) > slack) return 0;
    switch (piece->kind) {
    case PIECE_BOX: return depth_in_box(&piece->box, point);
    case PIECE_CONVEX: return depth_in_convex(piece, point);
    default: return water_depth_in_field(piece, point, most);
    }
}

/* The greatest depth in any one piece. */
static Depth depth_in_layer(const Column *column, Vec3 point, double slack, double most) {
    View *view = column->view;
    double time = column->time;
    Scope scope = scope_of_role(AMBLE_ROLE_WATER, time);
    Cursor cursor;
    if (!am_view_find(view, &scope, aabb_about(point, v_all(slack)), 0, ENDLESS, &cursor))
        return (Depth){0};
    Depth deepest = am_depth_in_sheets(view, time, point, slack);
    Depth hosted = am_depth_in_hosts(column, point, slack);
    if (hosted.depth > deepest.depth) deepest = hosted;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));)
        deepen(&deepest, view, am_view_actor_of(view, cursor.index),
               depth_in_piece(piece, point, slack, most), point, time);
    return deepest;
}

/* It looks no further than `most`. */
static Depth water_depth(const Column *column, Vec3 point, double slack, double most) {
    Depth found = depth_in_layer(column, point, slack, most);
    for (int layer = 1; layer < MOST_WATER_LAYERS && found.depth > 0 && found.depth < most;
         layer++) {
        Vec3 reached = vec3(point.x, point.y + found.depth, point.z);
        double seam = slack + found.depth * WATER_SEAM;
        double more = depth_in_layer(column, reached, seam, most - found.depth).depth;
        if (more <= seam) break;
        found.depth += more;
    }
    found.depth = min_of(found.depth, most);
    return found;
}

/* From a height above the feet, and no further than `most`. */
static Depth depth_at(const PlacedBody *swimmer, const Column *column, double height, double most) {
    Vec3 point = v_add(swimmer->feet, vec3(0, height, 0));
    return water_depth(column, point, swimmer->body->tolerance.graze, most);
}

static bool is_wet_at(const PlacedBody *swimmer, const Column *column, double height) {
    return depth_at(swimmer, column, height, swimmer->body->tolerance.graze).depth > 0;
}

static void open_at_feet(Column *column, const PlacedBody *swimmer) {
    am_column_open(column, swimmer->view, swimmer->time, swimmer->feet, 2 * swimmer->stance.middle);
}

bool am_is_wet_at(const PlacedBody *swimmer, double height) {
    Column column;
    open_at_feet(&column, swimmer);
    return is_wet_at(swimmer, &column, height);
}

/* The height at which water begins, between a dry one and a wet one. */
static double bottom_of_water(const PlacedBody *swimmer, const Column *column, double dry,
                              double wet) {
    while (wet - dry > swimmer->body->tolerance.graze) {
        double middle = (dry + wet) / 2;
        if (middle == dry || middle == wet) break;
        *(is_wet_at(swimmer, column, middle) ? &wet : &dry) = middle;
    }
    return wet;
}

Water am_water_round(const PlacedBody *swimmer, bool swimming) {
    double height = 2 * swimmer->stance.middle;
    Column column;
    open_at_feet(&column, swimmer);
    Depth deepest = depth_at(swimmer, &column, 0, height);
    double wet = deepest.depth, reached = wet;
    for (int sample = 1; sample <= WATER_SAMPLES && reached < height; sample++) {
        double above = height * sample / WATER_SAMPLES;
        if (above <= reached) continue;
        if (is_wet_at(swimmer, &column, above)) {
            double bottom = bottom_of_water(swimmer, &column, reached, above);
            Depth layer = depth_at(swimmer, &column, above, height);
            reached = min_of(above + layer.depth, height);
            layer.depth = swimming && reached == height ? height : reached - bottom;
            wet += layer.depth;
            if (layer.depth > deepest.depth) deepest = layer;
        } else {
            reached = above;
        }
    }
    return (Water){min_of(wet / height, 1), deepest.velocity};
}

amble_status amble_water_depth(const amble_world *world, amble_vec3 point, amble_vec3 up,
                               const amble_filter *filter, double *depth) {
    const amble_filter everything = amble_filter_defaults();
    REQUIRE_GIVEN(world);
    REQUIRE_GIVEN(depth);
    REQUIRE_VECTOR(point, "point");
    REQUIRE_DIRECTION(up, "up");
    if (!filter) filter = &everything;
    TRY(am_filter_check(world, filter));
    Seat *seat = callbacks_begin(world, filter);
    up = v_direction(up);
    Mat3 axes = {v_perpendicular(up), up, v_all(0)};
    axes.z = v_cross(axes.x, up);
    Neighbourhood near = {0};
    View view;
    am_view_open(&view, world, filter, &near, point, &axes, 1);
    double slack = v_largest(v_abs(point)) * WATER_ROUNDING;
    Column column;
    am_column_open(&column, &view, 1, v_all(0), view.size);
    double found = water_depth(&column, v_all(0), slack, AMBLE_MAX_COORDINATE).depth;
    callers_leave(seat);
    am_neighbourhood_release(&near, world_allocator(world));
    if (!view.status) *depth = found;
    return view.status;
}

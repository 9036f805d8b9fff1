#include "world/escape.h"

#include "geometry/half_spaces.h"

enum {
    MOST_PUSHES = 32,
    MOST_DIRECTIONS = 32,
    /* Each step leaves every piece that the body is in, so this is a great depth. It bounds the
     * work in a solid that has no end. */
    MOST_ESCAPE_STEPS = 4096
};

/* A direction that may lead out, and how far along it the body is known to be still inside. */
typedef struct Exit {
    Vec3 direction;
    double distance;
} Exit;

typedef struct Exits {
    uint32_t count;
    Exit items[MOST_DIRECTIONS];
} Exits;

static Sweep probe_sweep(const Probe *probe, Vec3 delta, double tolerance) {
    return (Sweep){
        probe->half, probe->centre, delta, probe->reach, probe->reach - tolerance / 4, 0};
}

/* Whether going by `offset` meets an owner that the probe is not in. One-way pieces are no overlap,
 * so only this keeps it from going into their solid side. */
static bool meets_another(View *view, const Probe *probe, const OwnerList *inside, Vec3 offset,
                          double tolerance, Cast *cast) {
    Selection before = view->selection;
    Selection others = before;
    others.also_hidden = inside;
    double rise = view->one_way_rise;
    view->one_way_rise = -ENDLESS;
    am_view_select(view, others);
    *cast = (Cast){.sweep = probe_sweep(probe, offset, tolerance)};
    bool met = am_view_cast(view, cast);
    am_view_select(view, before);
    view->one_way_rise = rise;
    return met;
}

static bool meets_one_way(View *view, const Probe *probe, const OwnerList *inside, Vec3 offset,
                          double tolerance, Cast *cast) {
    uint32_t roles = view->roles;
    view->roles &= ROLE_BIT(AMBLE_ROLE_ONE_WAY);
    bool met = meets_another(view, probe, inside, offset, tolerance, cast);
    view->roles = roles;
    return met;
}

/* Whether the centre, going by `offset`, passes through a surface from outside. A centre that
 * starts within a solid may go on through solids, but still not through a sheet. */
static bool centre_crosses(View *view, Vec3 centre, Vec3 offset, double tolerance, bool buried) {
    Probe point = {v_all(0), centre, tolerance};
    Touch touch;
    buried = buried || am_view_deepest(view, &point, &touch);
    Sweep ray = probe_sweep(&point, offset, tolerance);
    Stretch stretch = {0};
    Cursor cursor;
    while (am_view_stretch(view, &ray, &stretch, &cursor)) {
        for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
            bool sheet = piece->kind == PIECE_TRIANGLE || piece->kind == PIECE_PLANE;
            if (am_view_role(view, cursor.index) != AMBLE_ROLE_SOLID || (buried && !sheet))
                continue;
            Hit hit = {.time = 1};
            if (am_piece_sweep(piece, &ray, &hit) && hit.time > 0) return true;
        }
    }
    return false;
}

bool am_way_nearby(View *view, const Probe *probe, const OwnerList *inside, double tolerance,
                   double limit, Way *way) {
    HalfSpaces room = {0};
    *way = (Way){0};
    /* A shorter way than this cannot take the body through anything solid. */
    double narrowest = v_smallest(probe->half) + probe->reach;
    while (way->pushes < MOST_PUSHES) {
        Probe moved = {probe->half, v_add(probe->centre, way->offset), probe->reach - tolerance};
        Touch touch;
        Cast cast;
        double least;
        if (am_view_deepest(view, &moved, &touch)) {
            double depth = probe->reach - touch.gap.distance;
            least = v_dot(touch.gap.normal, way->offset) + depth;
            way->travel += depth;
        } else {
            bool is_short = v_length(way->offset) < narrowest;
            if (!(is_short ? meets_one_way : meets_another)(view, probe, inside, way->offset,
                                                            tolerance, &cast))
                return is_short ||
                       !centre_crosses(view, probe->centre, way->offset, tolerance, false);
            touch = cast.touch;
            least = v_dot(touch.gap.normal, way->offset) * cast.time;
        }
        way->pushes++;
        am_half_spaces_add(&room, touch.gap.normal, least);
        if (!am_half_spaces_nearest(&room, v_all(0), tolerance / 4, &way->offset)) return false;
        if (v_length(way->offset) > limit) return false;
    }
    return false;
}

static void add_exit(const View *view, Exits *exits, Vec3 direction) {
    if (exits->count == MOST_DIRECTIONS || v_is_zero(direction)) return;
    if (view->world->planar && fabs(view_vector_out(view, direction).z) > 1e-9) return;
    for (uint32_t i = 0; i < exits->count; i++) {
        if (v_dot(exits->items[i].direction, direction) > 1 - 1e-12) return;
    }
    exits->items[exits->count++] = (Exit){direction, 0};
}

static void add_exits_along(const View *view, Exits *exits, const Mat3 *axes) {
    const Vec3 each[] = {axes->x, axes->y, axes->z};
    for (int i = 0; i < 3; i++) {
        add_exit(view, exits, v_neg(each[i]));
        add_exit(view, exits, each[i]);
    }
}

static bool solid_within(const Cursor *cursor, const Piece *piece, const Probe *probe,
                         double tolerance, Gap *gap) {
    return (am_view_role(cursor->view, cursor->index) != AMBLE_ROLE_ONE_WAY ||
            cursor->view->one_way_is_solid) &&
           am_piece_within(piece, probe->half, probe->centre, probe->reach - tolerance, gap);
}

static void list_exits(View *view, const Probe *probe, double tolerance, Exits *exits) {
    Mat3 frame = mat_identity();
    Mat3 world = view->axes ? mat_relative(view->axes, &frame) : frame;
    add_exits_along(view, exits, &world);
    add_exits_along(view, exits, &frame);
    Cursor cursor;
    am_view_find(view, probe_box(probe), ENDLESS, &cursor);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!solid_within(&cursor, piece, probe, tolerance, &gap)) continue;
        add_exit(view, exits, gap.normal);
        if (piece->kind == PIECE_BOX) add_exits_along(view, exits, &piece->box.axes);
        if (piece->kind != PIECE_TRIANGLE) continue;
        add_exit(view, exits, piece->triangle.normal);
        add_exit(view, exits, v_neg(piece->triangle.normal));
    }
}

/* How far a probe must go along a direction to leave one piece; for a field, a step of the way. */
static double way_out_of(const Piece *piece, const Probe *probe, const Gap *gap, Vec3 direction,
                         double tolerance) {
    double depth = probe->reach - gap->distance;
    double rate = v_dot(gap->normal, direction);
    if (piece->kind == PIECE_PLANE) return rate > 1e-6 ? depth / rate : ENDLESS;
    if (piece->kind == PIECE_FIELD) return depth / max_of(rate, 0.5);
    /* A convex piece is left where a sweep back from beyond it would stop. */
    double beyond = am_piece_extent(piece, direction) - v_dot(probe->centre, direction) +
                    core_extent(probe->half, direction) + probe->reach + depth;
    Probe outside = {probe->half, v_along(probe->centre, direction, beyond), probe->reach};
    Sweep back = probe_sweep(&outside, v_scale(direction, -beyond), tolerance);
    Hit hit = {.time = 1};
    return am_piece_sweep(piece, &back, &hit) ? max_of(beyond * (1 - hit.time), tolerance) : depth;
}

/* Takes an exit past every piece that it is in; false if it is in none. */
static bool advance_exit(View *view, const Probe *probe, double tolerance, Exit *exit) {
    Probe moved = {probe->half, v_along(probe->centre, exit->direction, exit->distance),
                   probe->reach};
    Cursor cursor;
    am_view_find(view, probe_box(&moved), ENDLESS, &cursor);
    double step = 0;
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        Gap gap;
        if (!solid_within(&cursor, piece, &moved, tolerance, &gap)) continue;
        step = max_of(step, way_out_of(piece, &moved, &gap, exit->direction, tolerance));
    }
    exit->distance += step;
    return step > 0;
}

static Exit *shortest_exit(Exits *exits, double tolerance) {
    Exit *shortest = &exits->items[0];
    for (uint32_t i = 1; i < exits->count; i++) {
        if (exits->items[i].distance < shortest->distance - tolerance) shortest = &exits->items[i];
    }
    return shortest;
}

/* Always advancing the shortest exit makes the first that comes clear the shortest of all. */
bool am_way_straight(View *view, const Probe *probe, const OwnerList *inside, double tolerance,
                     double limit, Vec3 *offset) {
    Selection all = view->selection;
    Selection within = all;
    within.only = inside;
    am_view_select(view, within);
    Exits exits = {0};
    list_exits(view, probe, tolerance, &exits);
    bool found = false;
    for (int step = 0; step < MOST_ESCAPE_STEPS && !found && !view->status; step++) {
        Exit *exit = shortest_exit(&exits, tolerance);
        if (exit->distance > min_of(limit, AMBLE_MAX_COORDINATE)) break;
        if (advance_exit(view, probe, tolerance, exit)) continue;
        *offset = v_scale(exit->direction, exit->distance);
        exit->distance = ENDLESS;
        if (centre_crosses(view, probe->centre, *offset, tolerance, limit >= ENDLESS)) continue;
        Cast cast;
        am_view_select(view, all);
        found = !meets_another(view, probe, inside, *offset, tolerance, &cast);
        am_view_select(view, within);
    }
    am_view_select(view, all);
    return found && !view->status;
}

#include "geometry/flat.h"

static Vec3 box_axis(const Box *box, int axis) {
    return axis == 0 ? box->axes.x : axis == 1 ? box->axes.y : box->axes.z;
}

static bool is_along_an_axis(Vec3 v) { return (v.x != 0) + (v.y != 0) + (v.z != 0) == 1; }

void am_piece_set_box(Piece *piece, Vec3 centre, Vec3 half, const Placement *placement) {
    const Mat3 *axes = &placement->rotation;
    Box *box = &piece->box;
    piece->kind = PIECE_BOX;
    box->centre = place_point(placement, centre);
    box->half = placement->scaled ? v_mul(half, v_abs(placement->scale)) : half;
    box->aligned = !placement->turned || (is_along_an_axis(axes->x) && is_along_an_axis(axes->y) &&
                                          is_along_an_axis(axes->z));
    if (box->aligned && placement->turned) box->half = v_abs(mat_apply(axes, box->half));
    box->axes = box->aligned ? mat_identity() : *axes;
}

static Gap aligned_box_gap(const Box *box, Vec3 half, Vec3 centre) {
    Vec3 offset = v_sub(centre, box->centre);
    Vec3 apart = v_sub(v_sub(v_abs(offset), box->half), half);
    Vec3 side = vec3(offset.x > 0 ? 1 : -1, offset.y > 0 ? 1 : -1, offset.z > 0 ? 1 : -1);
    Vec3 point = clamp_to_half(offset, box->half);
    if ((apart.x > 0) + (apart.y > 0) + (apart.z > 0) > 1) {
        Vec3 away = v_mul(v_max(apart, v_all(0)), side);
        double distance = v_length(away);
        return (Gap){distance, v_div(away, v_all(distance)), v_add(box->centre, point),
                     FEATURE_EDGE};
    }
    int axis = apart.x >= apart.y && apart.x >= apart.z ? 0 : apart.y >= apart.z ? 1 : 2;
    Vec3 normal = v_axis(axis, v_at(side, axis));
    point = v_along(v_across(point, normal), normal, v_at(box->half, axis));
    return (Gap){v_at(apart, axis), normal, v_add(box->centre, point), FEATURE_FACE};
}

Gap am_box_gap(const Box *box, Vec3 half, Vec3 centre) {
    if (box->aligned) return aligned_box_gap(box, half, centre);
    Convex convex = {
        .kind = CONVEX_BOX, .centre = box->centre, .axes = box->axes, .size = box->half};
    return am_convex_gap(&convex, half, centre);
}

/* Whether a gap to the plane of one of the box's faces is to that face. */
static bool box_face_covers(const Box *box, int axis, const Gap *gap) {
    Vec3 beyond = v_sub(v_abs(mat_unapply(&box->axes, v_sub(gap->point, box->centre))), box->half);
    return v_at(beyond, (axis + 1) % 3) <= 0 && v_at(beyond, (axis + 2) % 3) <= 0;
}

/* Most of an aligned box's misses, on all three axes at once. */
static Screen aligned_box_screen(const Box *box, const Sweep *sweep, Rest *rest) {
    Vec3 sizes = v_add(box->half, sweep->half);
    Vec3 first = v_sub(sweep->from, box->centre);
    Vec3 last = v_add(first, sweep->delta);
    Vec3 apart = v_sub(v_max(v_min(first, last), v_neg(v_max(first, last))), sizes);
    if (v_largest(apart) < sweep->graze) return SCREEN_UNSURE;
    double above = last.y - sizes.y;
    if (rest->least_rise > 1 || fabs(above - sweep->reach) > sweep_band(sweep)) return SCREEN_MISS;
    if (fabs(last.x) > sizes.x || fabs(last.z) > sizes.z) return SCREEN_MISS;
    rest->gap = aligned_box_gap(box, sweep->half, v_add(sweep->from, sweep->delta));
    return SCREEN_RESTS;
}

Screen am_box_screen(const Box *box, const Sweep *sweep, Hit *hit, Rest *rest) {
    Screen quick = box->aligned ? aligned_box_screen(box, sweep, rest) : SCREEN_UNSURE;
    if (quick != SCREEN_UNSURE) return quick;
    FacePass passes[3];
    for (int axis = 0; axis < 3; axis++) {
        Vec3 normal = box_axis(box, axis);
        FacePass *pass = &passes[axis];
        *pass = face_pass(normal, v_dot(normal, v_sub(sweep->from, box->centre)), sweep);
        pass->start -= v_at(box->half, axis);
        if (!pass_stays_clear(pass, sweep)) continue;
        if (!pass_rests(pass, sweep, rest)) return SCREEN_MISS;
        rest->gap = pass_gap(pass, sweep, 1);
        return box_face_covers(box, axis, &rest->gap) ? SCREEN_RESTS : SCREEN_MISS;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (!pass_enters(&passes[axis], sweep)) continue;
        double time = pass_time(&passes[axis], sweep);
        if (time >= hit->time) return SCREEN_MISS;
        Gap gap = pass_gap(&passes[axis], sweep, time);
        if (!box_face_covers(box, axis, &gap)) continue;
        *hit = (Hit){time, gap};
        return SCREEN_HIT;
    }
    return SCREEN_UNSURE;
}

Vec3 am_box_face(const Box *box, Vec3 point, Vec3 normal, double slack) {
    Vec3 top = normal;
    bool found = false;
    for (int axis = 0; axis < 3; axis++) {
        Vec3 face = box_axis(box, axis);
        if (v_dot(face, normal) < 0) face = v_neg(face);
        bool meets = v_dot(face, v_sub(point, box->centre)) >= v_at(box->half, axis) - slack;
        if (!meets || (found && face.y <= top.y)) continue;
        top = face;
        found = true;
    }
    return top;
}

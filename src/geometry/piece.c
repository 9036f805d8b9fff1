/* Sends each question about a piece to its kind's kernel. */
#include "geometry/triangle.h"

static Gap plane_gap(const Plane *plane, Vec3 half, Vec3 centre) {
    Sweep at_rest = {.half = half, .from = centre};
    FacePass pass =
        face_pass(plane->normal, v_dot(plane->normal, centre) - plane->offset, &at_rest);
    return pass_gap(&pass, &at_rest, 0);
}

void am_piece_thicken(Piece *piece, double by) {
    if (piece->kind == PIECE_BOX) {
        Box box = piece->box;
        piece->kind = PIECE_CONVEX;
        piece->convex =
            (Convex){.kind = CONVEX_BOX, .centre = box.centre, .axes = box.axes, .size = box.half};
    }
    piece->convex.rounding += by;
}

Gap am_piece_gap(const Piece *piece, Vec3 half, Vec3 centre) {
    switch (piece->kind) {
    case PIECE_TRIANGLE: return am_triangle_gap(&piece->triangle, half, centre);
    case PIECE_PLANE: return plane_gap(&piece->plane, half, centre);
    case PIECE_BOX: return am_box_gap(&piece->box, half, centre);
    case PIECE_CONVEX: return am_convex_gap(&piece->convex, half, centre);
    default: return am_field_gap(&piece->field, half, centre);
    }
}

bool am_piece_touches(const Piece *piece, Vec3 half, Vec3 centre, double distance) {
    if (piece->kind == PIECE_TRIANGLE) {
        Vec3 apart = v_sub(v_abs(v_sub(piece->triangle.corner[0], centre)), half);
        if (distance > 0 ? v_length2(v_max(apart, v_all(0))) < distance * distance
                         : v_largest(apart) < distance)
            return true;
    }
    Gap gap;
    return am_piece_within(piece, half, centre, distance, &gap);
}

bool am_piece_within(const Piece *piece, Vec3 half, Vec3 centre, double distance, Gap *gap) {
    if (piece->kind == PIECE_TRIANGLE &&
        triangle_is_beyond(&piece->triangle, half, centre, distance))
        return false;
    if (piece->kind == PIECE_CONVEX && is_post_for(&piece->convex, half) && distance > 0) {
        double least = distance + piece->convex.rounding;
        if (v_length2(horizontal(v_sub(centre, piece->convex.centre))) > least * least)
            return false;
    }
    if (piece->kind == PIECE_FIELD && am_field_is_clear(&piece->field, half, centre, distance))
        return false;
    *gap = am_piece_gap(piece, half, centre);
    return gap->distance < distance;
}

double am_piece_extent(const Piece *piece, Vec3 direction) {
    const Box *box = &piece->box;
    switch (piece->kind) {
    case PIECE_TRIANGLE: return triangle_extent(&piece->triangle, direction);
    case PIECE_PLANE: return ENDLESS;
    case PIECE_BOX:
        return v_dot(box->centre, direction) +
               core_extent(box->half, mat_unapply(&box->axes, direction));
    case PIECE_CONVEX: return am_convex_extent(&piece->convex, direction);
    default: return am_field_extent(&piece->field, direction);
    }
}

Vec3 am_piece_face(const Piece *piece, Vec3 point, Vec3 normal, double slack) {
    if (piece->kind == PIECE_BOX) return am_box_face(&piece->box, point, normal, slack);
    if (piece->kind == PIECE_CONVEX) return am_convex_face(&piece->convex, point, normal, slack);
    if (piece->kind == PIECE_FIELD) return normal;
    Vec3 face = piece->kind == PIECE_PLANE ? piece->plane.normal : piece->triangle.normal;
    if (v_is_zero(face)) return normal;
    return v_dot(face, normal) < 0 ? v_neg(face) : face;
}

#include "geometry/sweep.h"

#include "geometry/triangle_gap.h"

/* A graze halves what is left at each step, so this is enough for any double. */
enum { MOST_NEWTON_STEPS = 64 };

/* An edge at a smaller sine than this to a gap's tangent plane lies in it. */
static const double IN_TANGENT_PLANE = 1e-7;

static Screen plane_screen(const Plane *plane, const Sweep *sweep, Hit *hit, Rest *rest) {
    FacePass pass =
        face_pass(plane->normal, v_dot(plane->normal, sweep->from) - plane->offset, sweep);
    if (pass_stays_clear(&pass, sweep)) {
        if (!pass_rests(&pass, sweep, rest)) return SCREEN_MISS;
        rest->gap = pass_gap(&pass, sweep, 1);
        return SCREEN_RESTS;
    }
    if (!pass_enters(&pass, sweep)) return SCREEN_UNSURE;
    double time = pass_time(&pass, sweep);
    if (time >= hit->time) return SCREEN_MISS;
    *hit = (Hit){time, pass_gap(&pass, sweep, time)};
    return SCREEN_HIT;
}

HOT Screen face_screen(const Triangle *triangle, const Sweep *sweep, Hit *hit, Rest *rest) {
    static const Placement IN_PLACE = {.turned = false};
    Vec3 normal = triangle->normal;
    FacePass pass =
        face_pass(normal, v_dot(normal, v_sub(sweep->from, triangle->corner[0])), sweep);
    if (pass.start <= 0 && v_is_zero(normal)) return SCREEN_UNSURE;
    return triangle_screen(triangle, &IN_PLACE, &pass, sweep, hit, rest);
}

/* Seen from above, a capsule that passes a post is a point that passes a disc. */
static Screen post_screen(const Convex *post, const Sweep *sweep) {
    Vec3 from = horizontal(v_sub(sweep->from, post->centre)), delta = horizontal(sweep->delta);
    double approach = -v_dot(from, delta), length2 = v_length2(delta);
    Vec3 nearest = approach <= 0 ? from : v_along(from, delta, min_of(approach / length2, 1));
    double least = sweep->graze + post->rounding;
    return v_length2(nearest) >= least * least ? SCREEN_MISS : SCREEN_UNSURE;
}

Screen am_piece_screen(const Piece *piece, const Sweep *sweep, Hit *hit, Rest *rest) {
    if (piece->kind == PIECE_TRIANGLE) return face_screen(&piece->triangle, sweep, hit, rest);
    if (piece->kind == PIECE_BOX) return am_box_screen(&piece->box, sweep, hit, rest);
    if (piece->kind == PIECE_PLANE) return plane_screen(&piece->plane, sweep, hit, rest);
    if (piece->kind == PIECE_CONVEX && is_post_for(&piece->convex, sweep->half))
        return post_screen(&piece->convex, sweep);
    return SCREEN_UNSURE;
}

/* A surface grown by the reach curves no more than a ball of that radius. A path that enters such a
 * ball at a slope s dips into it by reach * s^2 / 2, so a steep one cannot be a graze. */
static bool surely_dips(const Sweep *sweep, double approach) {
    return approach * approach * sweep->reach > 8 * sweep_band(sweep) * v_length2(sweep->delta);
}

/* How long a capsule takes to come within `reach` of the edge or corner that it is nearest to, if
 * it stays nearest to that; or 0 if it never does. It passes one as a point passes a rod or a ball.
 */
HOT double time_to_edge(const Triangle *triangle, const Sweep *sweep, const Gap *gap,
                        double approach, double reach) {
    bool is_beside = gap->normal.y == 0;
    double across2 = v_length2(is_beside ? horizontal(sweep->delta) : sweep->delta);
    for (int i = 0; i < 3; i++) {
        Vec3 edge = v_sub(triangle->corner[i], triangle->corner[(i + 1) % 3]);
        if (is_beside) edge.y = 0;
        double lean = v_dot(edge, gap->normal), along = v_dot(edge, sweep->delta);
        double length2 = v_length2(edge);
        if (lean * lean >= IN_TANGENT_PLANE * IN_TANGENT_PLANE * length2) continue;
        across2 -= along * along / length2;
        break;
    }
    double closing = gap->distance * approach,
           excess = gap->distance * gap->distance - reach * reach;
    double discriminant = closing * closing - across2 * excess;
    return discriminant > 0 ? excess / (closing + sqrt(discriminant)) : 0;
}

/* Newton's method on the distance, which is convex in time, so that a step never overshoots. It
 * goes to `reach`, where the body would stop; then on to `graze`, to see whether it must. The
 * first step towards an edge is a guess instead, which stands unless it overshoots. */
BUSY static bool newton_search(const Piece *piece, const Sweep *sweep, Hit *hit, double *nearest) {
    double precision = sweep_precision(sweep);
    bool reached = false;
    double time = 0, sure_time = 0;
    Hit stop = *hit;
    for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
        Vec3 centre = v_along(sweep->from, sweep->delta, time);
        Gap gap = piece->kind == PIECE_TRIANGLE
                      ? triangle_gap(&piece->triangle, sweep->half, centre)
                      : piece_gap(piece, sweep->half, centre);
        double approach = -v_dot(gap.normal, sweep->delta);
        if (RARELY(time > sure_time && (gap.distance < sweep->reach || approach <= 0))) {
            time = sure_time;
            continue;
        }
        *nearest = min_of(*nearest, gap.distance);
        if (approach <= least_approach(sweep)) return false;
        if (gap.distance - approach * (1 - time) >= sweep->graze) return false;
        if (!reached) {
            /* A tie goes to the hit already found, which is a face's if any face was hit. */
            if ((hit->time - time) * approach <= (hit->time < 1 ? precision : 0)) return false;
            stop = (Hit){time, gap};
            reached = gap.distance <= sweep->reach + precision;
            if (reached && surely_dips(sweep, approach)) break;
        }
        if (gap.distance <= sweep->graze + precision) break;
        time += (gap.distance - (reached ? sweep->graze : sweep->reach)) / approach;
        sure_time = time;
        if (!reached && time >= hit->time) return false;
        if (step > 0 || reached || piece->kind != PIECE_TRIANGLE || core_is_box(sweep->half))
            continue;
        double guess =
            time_to_edge(&piece->triangle, sweep, &gap, approach, sweep->reach + precision / 4);
        if (guess < hit->time) time = max_of(time, guess);
    }
    *hit = stop;
    return true;
}

bool am_piece_search(const Piece *piece, const Sweep *sweep, Hit *hit, double *nearest) {
    if (piece->kind != PIECE_FIELD) return newton_search(piece, sweep, hit, nearest);
    *nearest = min_of(*nearest, sweep->graze - sweep->give);
    return am_field_sweep(&piece->field, sweep, hit);
}

bool am_piece_sweep(const Piece *piece, const Sweep *sweep, Hit *hit) {
    Rest no_rest;
    no_rest.least_rise = NO_REST;
    Screen screen = am_piece_screen(piece, sweep, hit, &no_rest);
    double nearest = ENDLESS;
    return screen == SCREEN_UNSURE ? am_piece_search(piece, sweep, hit, &nearest)
                                   : screen == SCREEN_HIT;
}

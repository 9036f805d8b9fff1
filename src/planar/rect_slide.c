/* Moving and sliding among walls: straight to the first wall, then along it. */
#include "planar/rect_kit.h"

/* The safe form's gap, as a share of the body's longer side: too small to see, and still more than
 * a float's rounding a hundred bodies from the origin. */
#define RECT_SLACK 0x1p-16

/* A wall that is entered this late in a leg is one that the leg's end was rounded into. */
#define RECT_ARRIVING (1 - 0x1p-30)

typedef struct RectSlide {
    amble2_rect body;
    const amble2_rect *walls;
    size_t count;
    double slack;
} RectSlide;

/* Keeps a coordinate that is on its way from `start` from going past `limit`, or backwards. */
static double held_at(double start, double wanted, double limit) {
    return clamp(limit, min_of(start, wanted), max_of(start, wanted));
}

/* Draws `corner` back along one axis until it is `gap` short of a wall. */
static amble2_vec short_of_wall(const RectSlide *slide, amble2_vec corner, amble2_rect wall,
                                int axis, double gap) {
    double start = on_axis(slide->body.corner, axis), wanted = on_axis(corner, axis);
    double side = sign_of(start - wanted);
    double limit = am_rect_beside(slide->body, wall, axis, side) + side * gap;
    set_on_axis(&corner, axis, held_at(start, wanted, limit));
    return corner;
}

/* Undoes an overlap that rounding made, on an axis along which the body was clear of the wall. */
static amble2_vec backed_out(const RectSlide *slide, amble2_vec corner, amble2_rect wall) {
    amble2_vec in_x = short_of_wall(slide, corner, wall, 0, 0);
    amble2_vec in_y = short_of_wall(slide, corner, wall, 1, 0);
    if (rects_overlap_on(slide->body, wall, 0)) return in_y;
    if (rects_overlap_on(slide->body, wall, 1)) return in_x;
    return fabs(in_x.x - corner.x) <= fabs(in_y.y - corner.y) ? in_x : in_y;
}

/* Moves the body to a corner that is clear but for rounding. Left inside a wall by even an ulp, it
 * would go through that wall on its next move. */
static void arrive_at(RectSlide *slide, amble2_vec corner) {
    for (size_t i = 0; i < slide->count;) {
        amble2_rect wall = slide->walls[i++];
        if (rects_overlap(slide->body, wall)) continue;
        RectEntry entry = am_rect_entry(slide->body, corner, wall);
        if (entry.hit && entry.time >= RECT_ARRIVING) {
            corner = short_of_wall(slide, corner, wall, entry.axis, 0);
        } else if (rects_overlap((amble2_rect){corner, slide->body.size}, wall)) {
            corner = backed_out(slide, corner, wall);
        } else {
            continue;
        }
        i = 0; /* the corner only ever goes back, so this ends */
    }
    slide->body.corner = corner;
}

/* At one time a side comes before a corner, so that a seam in a floor is not a wall. */
static bool entry_is_earlier(RectEntry entry, RectEntry than) {
    if (!than.hit || entry.time != than.time) return !than.hit || entry.time < than.time;
    return than.at_corner && !entry.at_corner;
}

/* Goes straight for the target until a wall stops it; the target then loses that axis. */
static bool slide_rect_leg(RectSlide *slide, amble2_vec *target, amble2_slide_result *result) {
    RectEntry first = {0};
    size_t wall = AMBLE2_NO_WALL;
    amble2_vec start = slide->body.corner, reach = *target;
    for (size_t i = 0; i < slide->count; i++) {
        RectEntry entry = am_rect_entry(slide->body, *target, slide->walls[i]);
        if (!entry.hit) continue;
        /* Whichever comes first, rounding must not carry it past any of them. */
        reach = short_of_wall(slide, reach, slide->walls[i], entry.axis, slide->slack);
        if (!entry_is_earlier(entry, first)) continue;
        first = entry;
        wall = i;
    }
    if (!first.hit) {
        arrive_at(slide, *target);
        return false;
    }
    int axis = first.axis, other = 1 - axis;
    double from = on_axis(start, other);
    double along = from + (on_axis(*target, other) - from) * first.time;
    set_on_axis(&reach, other, held_at(from, on_axis(reach, other), along));
    arrive_at(slide, reach);

    *(axis ? &result->wall_y : &result->wall_x) = wall;
    set_on_axis(&result->normal, axis, sign_of(on_axis(start, axis) - on_axis(*target, axis)));
    set_on_axis(target, axis, on_axis(slide->body.corner, axis));
    return true;
}

static amble2_slide_result slide_rect(RectSlide *slide, amble2_vec displacement) {
    amble2_slide_result result = {.wall_x = AMBLE2_NO_WALL, .wall_y = AMBLE2_NO_WALL};
    amble2_vec target = {slide->body.corner.x + displacement.x,
                         slide->body.corner.y + displacement.y};
    if (slide_rect_leg(slide, &target, &result)) slide_rect_leg(slide, &target, &result);
    result.corner = slide->body.corner;
    result.overlapped = am_rect_first_overlap(slide->body, slide->walls, slide->count);
    result.overlap = result.overlapped != AMBLE2_NO_WALL;
    return result;
}

static amble_status check_rect_slide(const RectSlide *slide, amble2_vec displacement,
                                     const amble2_slide_result *result) {
    REQUIRE_RECT(slide->body, "moving");
    REQUIRE_VECTOR(vec3(displacement.x, displacement.y, 0), "displacement");
    REQUIRE(slide->walls || slide->count == 0, "walls", "must not be null");
    REQUIRE_GIVEN(result);
    for (size_t i = 0; i < slide->count; i++) REQUIRE_RECT(slide->walls[i], "walls");
    return AMBLE_OK;
}

amble_status amble2_rect_slide(amble2_rect moving, amble2_vec displacement,
                               const amble2_rect *walls, size_t count,
                               amble2_slide_result *result) {
    RectSlide slide = {moving, walls, count, 0};
    TRY(check_rect_slide(&slide, displacement, result));
    *result = slide_rect(&slide, displacement);
    return AMBLE_OK;
}

amble_status amble2_rect_slide_safe(amble2_rect moving, amble2_vec displacement,
                                    const amble2_rect *walls, size_t count,
                                    amble2_slide_result *result) {
    RectSlide slide = {moving, walls, count, RECT_SLACK * max_of(moving.size.x, moving.size.y)};
    TRY(check_rect_slide(&slide, displacement, result));
    amble2_vec way_out = am_rect_way_out(moving, walls, count);
    if (way_out.x != moving.corner.x || way_out.y != moving.corner.y) {
        slide.body.corner = way_out;
        slide_rect(&slide, (amble2_vec){slide.slack * sign_of(way_out.x - moving.corner.x),
                                        slide.slack * sign_of(way_out.y - moving.corner.y)});
    }
    amble2_vec pushed = {slide.body.corner.x - moving.corner.x,
                         slide.body.corner.y - moving.corner.y};
    *result = slide_rect(&slide, displacement);
    result->pushed = pushed;
    return AMBLE_OK;
}

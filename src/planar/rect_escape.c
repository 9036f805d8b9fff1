/* The way out of several walls at once. Pushing out of one at a time can bounce between two for
 * ever, so this compares whole ways out instead. */
#include "planar/rect_kit.h"

typedef struct RectEscape {
    amble2_rect body;
    const amble2_rect *walls;
    size_t count;
    amble2_vec best;
    double best_length2; /* ENDLESS until there is a way */
} RectEscape;

static double escape_length2(const RectEscape *escape, amble2_vec corner) {
    return v_length2(vec3(corner.x - escape->body.corner.x, corner.y - escape->body.corner.y, 0));
}

static amble2_vec rect_centre(amble2_rect rect) {
    return (amble2_vec){rect.corner.x + rect.size.x / 2, rect.corner.y + rect.size.y / 2};
}

/* Takes a corner that is nearer than the best and is clear, unless the way there enters a wall or
 * takes the centre through one. */
static void consider_corner(RectEscape *escape, amble2_vec corner) {
    double length2 = escape_length2(escape, corner);
    if (length2 >= escape->best_length2) return;
    amble2_rect moved = {corner, escape->body.size}, centre = {.corner = rect_centre(escape->body)};
    for (size_t i = 0; i < escape->count; i++) {
        amble2_rect wall = escape->walls[i];
        if (rects_overlap(moved, wall) || am_rect_entry(escape->body, corner, wall).hit ||
            am_rect_entry(centre, rect_centre(moved), wall).hit) {
            return;
        }
    }
    escape->best = corner;
    escape->best_length2 = length2;
}

/* Given X, the walls that it started in and still overlaps there decide Y. */
static void consider_column(RectEscape *escape, double x) {
    amble2_rect moved = {{x, escape->body.corner.y}, escape->body.size};
    if (escape_length2(escape, moved.corner) >= escape->best_length2) return;
    double low = moved.corner.y, high = moved.corner.y;
    for (size_t i = 0; i < escape->count; i++) {
        amble2_rect wall = escape->walls[i];
        if (!rects_overlap(escape->body, wall) || !rects_overlap(moved, wall)) continue;
        low = min_of(low, am_rect_beside(moved, wall, 1, -1));
        high = max_of(high, am_rect_beside(moved, wall, 1, 1));
    }
    consider_corner(escape, (amble2_vec){x, low});
    consider_corner(escape, (amble2_vec){x, high});
}

static bool interval_holds(amble2_interval interval, double value) {
    return value >= interval.start && value <= interval_end(interval);
}

/* Whether its centre is in or on a wall that it overlaps. Then it is on no side of anything. */
static bool rect_is_buried(const RectEscape *escape) {
    amble2_vec centre = rect_centre(escape->body);
    for (size_t i = 0; i < escape->count; i++) {
        amble2_rect wall = escape->walls[i];
        if (rects_overlap(escape->body, wall) && interval_holds(rect_on_axis(wall, 0), centre.x) &&
            interval_holds(rect_on_axis(wall, 1), centre.y)) {
            return true;
        }
    }
    return false;
}

/* Digs along -X, +X, -Y and +Y, always on the one that has gone least far, until one is clear. */
static void dig_rect_out(RectEscape *escape) {
    amble2_rect tips[4] = {escape->body, escape->body, escape->body, escape->body};
    for (;;) {
        int way = 0;
        for (int other = 1; other < 4; other++) {
            if (escape_length2(escape, tips[other].corner) <
                escape_length2(escape, tips[way].corner))
                way = other;
        }
        if (escape_length2(escape, tips[way].corner) >= escape->best_length2) return;
        size_t wall = am_rect_first_overlap(tips[way], escape->walls, escape->count);
        if (wall == AMBLE2_NO_WALL) {
            escape->best = tips[way].corner;
            return;
        }
        double beside = am_rect_beside(tips[way], escape->walls[wall], way / 2, way % 2 ? 1 : -1);
        set_on_axis(&tips[way].corner, way / 2, beside);
    }
}

amble2_vec am_rect_way_out(amble2_rect moving, const amble2_rect *walls, size_t count) {
    if (am_rect_first_overlap(moving, walls, count) == AMBLE2_NO_WALL) return moving.corner;
    RectEscape escape = {moving, walls, count, moving.corner, ENDLESS};
    for (int side = -1; side <= 1; side += 2) {
        for (size_t i = 0; i < count; i++) {
            if (rects_overlap(moving, walls[i]))
                consider_column(&escape, am_rect_beside(moving, walls[i], 0, side));
        }
    }
    consider_column(&escape, moving.corner.x);
    if (rect_is_buried(&escape)) dig_rect_out(&escape);
    return escape.best;
}

/* One interval or rectangle against another. */
#include "planar/rect_kit.h"

/* The times at which a moving interval begins and ceases to overlap a still one. */
typedef struct IntervalPassage {
    double enter, leave;
    bool crosses; /* it enters during this move */
    bool thin;    /* neither has a size, so they never overlap, but must not pass each other */
} IntervalPassage;

static bool both_are_thin(amble2_interval moving, amble2_interval still) {
    return interval_end(still) == still.start && still.start - moving.size == still.start;
}

static IntervalPassage interval_passage(amble2_interval moving, double target,
                                        amble2_interval still) {
    double distance = fabs(target - moving.start);
    if (distance == 0) {
        bool inside = intervals_overlap(moving, still);
        return (IntervalPassage){.enter = inside ? -ENDLESS : ENDLESS,
                                 .leave = inside ? ENDLESS : -ENDLESS};
    }
    bool forward = target > moving.start;
    double before = still.start - interval_end(moving), after = moving.start - interval_end(still);
    double gap = forward ? before : after;
    double gap_left = forward ? still.start - (target + moving.size) : target - interval_end(still);

    IntervalPassage passage = {.enter = gap / distance,
                               .leave = -(forward ? after : before) / distance};
    passage.thin = both_are_thin(moving, still);
    passage.crosses = passage.thin ? gap > 0 && gap_left <= 0 : gap >= 0 && gap_left < 0;
    if (passage.crosses) passage.enter = min_of(passage.enter, 1);
    return passage;
}

RectEntry am_rect_entry(amble2_rect moving, amble2_vec target, amble2_rect still) {
    IntervalPassage passages[2];
    for (int axis = 0; axis < 2; axis++) {
        passages[axis] = interval_passage(rect_on_axis(moving, axis), on_axis(target, axis),
                                          rect_on_axis(still, axis));
    }
    for (int axis = 0; axis < 2; axis++) {
        const IntervalPassage *own = &passages[axis], *other = &passages[1 - axis];
        if (!own->crosses || other->enter > own->enter) continue;
        /* A thin wall includes its ends, or a point would slip out where two of them meet. */
        if (own->enter < other->leave || (own->thin && own->enter == other->leave)) {
            return (RectEntry){true, other->enter == own->enter, axis, own->enter};
        }
    }
    return (RectEntry){0};
}

double am_rect_beside(amble2_rect moving, amble2_rect still, int axis, double side) {
    amble2_interval own = rect_on_axis(moving, axis), other = rect_on_axis(still, axis);
    double rounding = max_of(DBL_EPSILON * (fabs(other.start) + own.size), DBL_MIN);
    /* Exactly on a thin wall, it would no longer be on either side of it. */
    if (both_are_thin(own, other)) return other.start + side * rounding;
    if (side > 0) return interval_end(other);
    double start = other.start - own.size;
    return start + own.size > other.start ? start - rounding : start;
}

size_t am_rect_first_overlap(amble2_rect moving, const amble2_rect *walls, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (rects_overlap(moving, walls[i])) return i;
    }
    return AMBLE2_NO_WALL;
}

amble_status amble2_interval_sweep(amble2_interval moving, double displacement,
                                   amble2_interval still, amble2_interval_hit *hit) {
    REQUIRE(interval_is_valid(moving), "moving",
            "must have finite numbers of at most 1e9, and no negative size");
    REQUIRE(interval_is_valid(still), "still",
            "must have finite numbers of at most 1e9, and no negative size");
    REQUIRE_VECTOR(v_all(displacement), "displacement");
    REQUIRE_GIVEN(hit);
    IntervalPassage passage = interval_passage(moving, moving.start + displacement, still);
    *hit = (amble2_interval_hit){0};
    if (passage.crosses) *hit = (amble2_interval_hit){true, passage.enter, -sign_of(displacement)};
    return AMBLE_OK;
}

amble_status amble2_rect_sweep(amble2_rect moving, amble2_vec displacement, amble2_rect still,
                               amble2_rect_hit *hit) {
    REQUIRE_RECT(moving, "moving");
    REQUIRE_RECT(still, "still");
    REQUIRE_VECTOR(vec3(displacement.x, displacement.y, 0), "displacement");
    REQUIRE_GIVEN(hit);
    amble2_vec target = {moving.corner.x + displacement.x, moving.corner.y + displacement.y};
    RectEntry entry = am_rect_entry(moving, target, still);
    *hit = (amble2_rect_hit){.hit = entry.hit, .time = entry.time};
    if (entry.hit)
        set_on_axis(&hit->normal, entry.axis, -sign_of(on_axis(displacement, entry.axis)));
    return AMBLE_OK;
}

/* The push to one side that still separates them once the caller has added it to the corner. */
static double push_beside(amble2_rect moving, amble2_rect still, int axis, double side) {
    double start = on_axis(moving.corner, axis), wanted = am_rect_beside(moving, still, axis, side);
    double push = wanted - start;
    if (side * (start + push - wanted) >= 0) return push;
    return push + side * DBL_EPSILON * fabs(push);
}

amble_status amble2_rect_penetration(amble2_rect moving, amble2_rect still, amble2_vec *push) {
    REQUIRE_RECT(moving, "moving");
    REQUIRE_RECT(still, "still");
    REQUIRE_GIVEN(push);
    *push = (amble2_vec){0, 0};
    if (!rects_overlap(moving, still)) return AMBLE_OK;
    int best_axis = 0;
    double shortest = ENDLESS;
    for (int way = 0; way < 4; way++) {
        double length = push_beside(moving, still, way / 2, way % 2 ? 1 : -1);
        if (fabs(length) >= fabs(shortest)) continue;
        shortest = length;
        best_axis = way / 2;
    }
    set_on_axis(push, best_axis, shortest);
    return AMBLE_OK;
}

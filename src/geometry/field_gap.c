/* Between a core and a field.
 *
 * A field may have many hollows, so the core is halved into parts, those that cannot hold the least
 * value are dropped, and each small part that is left is searched downhill. */
#include "base/hints.h"
#include "geometry/field_source.h"
#include "geometry/search.h"

/* The rounding of a value, as a share of the coordinates that went into it, with room to spare. */
#define FIELD_NOISE 1e-13
/* A smaller slope is the rounding of a callback's differences. */
#define FLAT_SLOPE 1e-8
/* Parts are this share of the core's longest side, or down to the second on a finer field. Each
 * is a little over a power of two, so that rounding does not decide. */
#define COARSEST_PART (1.01 / 8)
#define FINEST_PART (1.01 / 32)
/* A way out is sought in steps of at least this share of the core, then halved this many times. */
#define SHORTEST_WAY_OUT_STEP 0.25
enum { WAY_OUT_HALVINGS = 32 };
/* A way out that leaves this share of the depth is good enough to spare that search. */
#define DEPTH_SLACK (1.0 / 1024)
/* The quick test gives up on a part that has been halved this often. */
enum { CLEAR_HALVINGS = 7 };

typedef struct CoreSearch {
    const Field *field;
    Aabb core;
    double part_half, noise, enough;
    FieldSample least;
} CoreSearch;

double am_field_noise(const Field *field, Vec3 half, Vec3 centre) {
    double own = field->source->kind == FIELD_TORUS ? field->source->major * field->scale : 0;
    return FIELD_NOISE *
           (own + v_largest(half) + v_largest(v_abs(centre)) + v_largest(v_abs(field->origin)));
}

static Vec3 with_coordinate(Vec3 point, int axis, double value) {
    return vec3(axis == 0 ? value : point.x, axis == 1 ? value : point.y,
                axis == 2 ? value : point.z);
}

static Tangent tangent_along(const FieldSample *sample, int axis) {
    return (Tangent){v_at(sample->point, axis), sample->value, v_at(sample->gradient, axis)};
}

static FieldSample descend(const CoreSearch *search, const Aabb *part, Vec3 start, int axis);

/* At a kink neither side's gradient is that of the minimum; the mix of them that is flat is. */
static FieldSample descend_valley(const CoreSearch *search, const Aabb *part, FieldSample falling,
                                  FieldSample rising, int axis) {
    double at;
    for (int step = 0; step < SEARCH_STEPS / 2; step++) {
        if (!valley_next(tangent_along(&falling, axis), tangent_along(&rising, axis), step,
                         search->noise, &at)) {
            break;
        }
        Vec3 start = falling.value <= rising.value ? falling.point : rising.point;
        FieldSample sample = descend(search, part, with_coordinate(start, axis, at), axis - 1);
        if (sample.value < search->enough) return sample;
        *(v_at(sample.gradient, axis) < 0 ? &falling : &rising) = sample;
    }
    double fall = -v_at(falling.gradient, axis);
    FieldSample least = falling.value <= rising.value ? falling : rising;
    Vec3 mixed =
        v_lerp(falling.gradient, rising.gradient, fall / (fall + v_at(rising.gradient, axis)));
    least.gradient = with_coordinate(mixed, axis, 0);
    return least;
}

/* A local minimum in a part, over the axes up to `axis`: a line search of line searches. */
static FieldSample descend(const CoreSearch *search, const Aabb *part, Vec3 start, int axis) {
    if (axis < 0) return am_field_sample(search->field, start);
    FieldSample here = descend(search, part, start, axis - 1);
    double slope = v_at(here.gradient, axis);
    double end = v_at(slope > 0 ? part->min : part->max, axis);
    if (fabs(slope) <= FLAT_SLOPE || fabs(slope * (end - v_at(start, axis))) <= search->noise)
        return here;
    if (here.value < search->enough) return here;
    FieldSample there = descend(search, part, with_coordinate(here.point, axis, end), axis - 1);
    if (v_at(there.gradient, axis) * slope >= 0) return there.value < here.value ? there : here;
    return slope < 0 ? descend_valley(search, part, here, there, axis)
                     : descend_valley(search, part, there, here, axis);
}

static void keep_if_least(CoreSearch *search, FieldSample sample) {
    if (sample.value < search->least.value - search->noise) search->least = sample;
}

static void search_small_part(CoreSearch *search, const Aabb *part) {
    FieldSample middle = am_field_sample(search->field, aabb_centre(*part));
    Vec3 downhill = {middle.gradient.x < 0 ? part->max.x : part->min.x,
                     middle.gradient.y < 0 ? part->max.y : part->min.y,
                     middle.gradient.z < 0 ? part->max.z : part->min.z};
    /* A bulge lies above its tangent, and a hollow is lowest at a corner. */
    double on_tangent = middle.value + v_dot(middle.gradient, v_sub(downhill, middle.point)) +
                        FLAT_SLOPE * v_largest(aabb_half(*part));
    double to_beat = search->least.value - search->noise;
    if (on_tangent >= to_beat && am_field_value_at(search->field, downhill) >= to_beat) return;
    FieldSample found = descend(search, part, downhill, 2);
    keep_if_least(search,
                  found.value > middle.value ? descend(search, part, middle.point, 2) : found);
}

HOT void halve_part(Aabb part, Aabb halves[2]) {
    Vec3 half = aabb_half(part);
    double longest = v_largest(half);
    int axis = half.y == longest ? 1 : half.x == longest ? 0 : 2;
    double cut = v_at(aabb_centre(part), axis);
    halves[0] = (Aabb){part.min, with_coordinate(part.max, axis, cut)};
    halves[1] = (Aabb){with_coordinate(part.min, axis, cut), part.max};
}

static void search_part(CoreSearch *search, Aabb part, double at_middle) {
    Vec3 half = aabb_half(part);
    double at_least = at_middle - search->field->source->steepness * v_length(half);
    if (at_least >= search->least.value - search->noise) return;
    if (search->least.value < search->enough) return;
    if (v_largest(half) <= search->part_half) {
        search_small_part(search, &part);
        return;
    }
    Aabb halves[2];
    halve_part(part, halves);
    double middles[2];
    for (int i = 0; i < 2; i++)
        middles[i] = am_field_value_at(search->field, aabb_centre(halves[i]));
    int first = middles[1] < middles[0];
    search_part(search, halves[first], middles[first]);
    search_part(search, halves[!first], middles[!first]);
}

/* In a crease, going downhill from inside a part may lead away from the lower corner. */
static FieldSample least_corner(const CoreSearch *search) {
    const Aabb *core = &search->core;
    bool box = core->min.x < core->max.x || core->min.z < core->max.z;
    Vec3 lowest = core->min;
    double least = DBL_MAX;
    for (int i = 0; i < (box ? 8 : 2); i++) {
        Vec3 corner = {i & 2 ? core->max.x : core->min.x, i & 1 ? core->max.y : core->min.y,
                       i & 4 ? core->max.z : core->min.z};
        double value = am_field_value_at(search->field, corner);
        if (value >= least - search->noise) continue;
        least = value;
        lowest = corner;
    }
    return am_field_sample(search->field, lowest);
}

/* Along an axis on which the least value is inside the core, a small move changes nothing. */
static Vec3 gradient_for_core(const CoreSearch *search) {
    Vec3 gradient = search->least.gradient;
    for (int axis = 0; axis < 3; axis++) {
        double end = v_at(v_at(gradient, axis) > 0 ? search->core.min : search->core.max, axis);
        if (v_at(search->least.point, axis) != end) gradient = with_coordinate(gradient, axis, 0);
    }
    return v_is_zero(gradient) ? search->least.gradient : gradient;
}

static double part_half_for(const Field *field, double longest) {
    const FieldSource *source = field->source;
    double grain = source->kind == FIELD_GRID ? source->cell : ENDLESS;
    return clamp(grain * field->scale, longest * FINEST_PART, longest * COARSEST_PART);
}

FieldSample am_field_least(const Field *field, Vec3 half, Vec3 centre, double enough) {
    double noise = am_field_noise(field, half, centre);
    if (v_largest(half) <= noise) return am_field_sample(field, centre);
    if (field->source->kind == FIELD_TORUS) return am_torus_least(field, half, centre);
    double at_middle = am_field_value_at(field, centre);
    if (at_middle < enough) return am_field_sample(field, centre);
    CoreSearch search = {.field = field,
                         .core = aabb_about(centre, half),
                         .part_half = part_half_for(field, v_largest(half)),
                         .noise = noise,
                         .enough = enough};
    search.least = least_corner(&search);
    search_part(&search, search.core, at_middle);
    search.least.gradient = gradient_for_core(&search);
    return search.least;
}

static bool part_is_clear(const Field *field, Aabb part, double distance, int halvings) {
    double spare = am_field_value_at(field, aabb_centre(part)) - distance;
    if (spare >= field->source->steepness * v_length(aabb_half(part))) return true;
    if (spare <= 0 || halvings == 0) return false;
    Aabb halves[2];
    halve_part(part, halves);
    return part_is_clear(field, halves[0], distance, halvings - 1) &&
           part_is_clear(field, halves[1], distance, halvings - 1);
}

bool am_field_is_clear(const Field *field, Vec3 half, Vec3 centre, double distance) {
    int halvings = v_is_zero(half) ? 0 : CLEAR_HALVINGS;
    return part_is_clear(field, aabb_about(centre, half), distance, halvings);
}

bool am_field_reaches(const Field *field, Vec3 half, Vec3 centre, double distance, Gap *gap) {
    Aabb bounds = {0};
    for (int axis = 0; axis < 3; axis++) {
        bounds.min = with_coordinate(bounds.min, axis, -am_field_extent(field, v_axis(axis, -1)));
        bounds.max = with_coordinate(bounds.max, axis, am_field_extent(field, v_axis(axis, 1)));
    }
    /* Only what is near the field is searched, so a core may be any amount larger than it. */
    Aabb core = aabb_common(aabb_about(centre, half), aabb_grown(bounds, v_all(fabs(distance))));
    if (aabb_is_empty(core)) return false;
    FieldSample least = am_field_least(field, aabb_half(core), aabb_centre(core), distance);
    *gap = gap_of_sample(&least);
    return least.value < distance;
}

/* How far a core must go along a direction to be out, if that is less than `limit`. */
static double way_out_of_field(const Field *field, Vec3 half, Vec3 centre, Vec3 direction,
                               double limit) {
    double touching = -2 * am_field_noise(field, half, centre);
    double inside = 0;
    double outside = 0;
    for (int step = 0;; step++) {
        double value =
            am_field_least(field, half, v_along(centre, direction, outside), touching).value;
        if (value >= touching) break;
        if (outside >= limit) return DBL_MAX;
        /* The step grows in the end, so that even a field that understates its depth is left. */
        double shortest = step < SEARCH_STEPS ? SHORTEST_WAY_OUT_STEP * v_largest(half) : outside;
        inside = outside;
        outside = min_of(limit, outside + max_of(-value, shortest));
    }
    for (int step = 0; step < WAY_OUT_HALVINGS; step++) {
        double middle = (inside + outside) / 2;
        double value =
            am_field_least(field, half, v_along(centre, direction, middle), touching).value;
        *(value < touching ? &inside : &outside) = middle;
    }
    return outside;
}

/* The deepest point's way out is the core's too, unless the shape reaches far into the core. Then
 * this takes the shortest of that direction and the six axes. */
static Gap core_depth_in_field(const Field *field, Vec3 half, Vec3 centre, Gap deepest) {
    double slack = -deepest.distance * DEPTH_SLACK + am_field_noise(field, half, centre);
    Vec3 out = v_along(centre, deepest.normal, -deepest.distance);
    if (am_field_least(field, half, out, -slack).value >= -slack) return deepest;
    Gap best = deepest;
    best.distance = -ENDLESS;
    for (int i = -1; i < 6; i++) {
        Vec3 direction = i < 0 ? deepest.normal : v_axis(i / 2, i % 2 ? 1 : -1);
        double limit = max_of(-best.distance - slack, 0);
        double depth = way_out_of_field(field, half, centre, direction, limit);
        if (depth > limit) continue;
        best.distance = -depth;
        best.normal = direction;
    }
    return best;
}

Gap am_field_gap(const Field *field, Vec3 half, Vec3 centre) {
    FieldSample least = am_field_least(field, half, centre, -DBL_MAX);
    Gap gap = gap_of_sample(&least);
    return gap.distance >= 0 || v_is_zero(half) ? gap
                                                : core_depth_in_field(field, half, centre, gap);
}

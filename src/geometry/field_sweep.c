/* Sweeps a core against a field, by marching.
 *
 * A step as long as the clearance meets nothing, but shrinks to nothing along a surface. So steps
 * are never shorter than a length that the body's own thickness covers, and wherever the distance
 * fell at one end of a step and rose at the other, the low point between them is looked at too. */
#include "geometry/field_source.h"
#include "geometry/search.h"
#include "geometry/sweep.h"

/* A share of the body's half thickness. A ball cuts a corner by at most 1/128 of its radius. */
#define SHORTEST_MARCH_STEP 0.25
/* A ray has no thickness. After the first count of steps it is taken to skim a surface. After the
 * second it is in a slot with no room to skim, and hurries so as to arrive in the third. */
enum { PLAIN_STEPS = 32, SKIM_STEPS = 90000, HURRIED_STEPS = 40000 };
/* A skim's slack as a share of the march, and its shortest step in bands. */
#define SKIM_SLACK 5e-7
#define SKIM_BANDS 4
/* A body that slides further than this many shortest steps in one sweep is stopped there. */
enum { MARCH_STEPS = 1 << 17 };
/* The sine of the angle up to which a surface ahead counts as the hollow that is being followed. */
#define HOLLOW_APPROACH 0.25
/* A share of the body's half thickness: a shorter look into a hollow may not get out of a crease.
 */
#define SHORTEST_CHORD 0.125
enum { HOLLOW_HALVINGS = 10 };
/* A path that came no more than this many bands nearer to a surface was along its tangent. */
#define TANGENT_BANDS 8
/* A stop that gains less than this many bands on a surface is taken back, or it would creep. */
#define CREEP_BANDS (1.0 / 16)
/* How far past a hit, in steps of its differences, a callback's normal is that of one surface. */
#define PAST_CREASE 32
/* A normal that opposes a sweep more than another by this share of it is another surface's. */
#define OTHER_SURFACE 0.01

typedef struct March {
    const Field *field;
    const Sweep *sweep;
    double length;     /* of the whole sweep */
    double begin, end; /* the times between which it is near the bounds */
    double latest;     /* a hit after this is of no use */
    double noise, band;
    double precision; /* a value this near to the reach has arrived */
} March;

typedef struct MarchPoint {
    Tangent along; /* over time */
    FieldSample sample;
} MarchPoint;

static MarchPoint march_point(const March *march, double time) {
    const Sweep *sweep = march->sweep;
    Vec3 centre = v_along(sweep->from, sweep->delta, time);
    FieldSample sample = am_field_least(march->field, sweep->half, centre, -DBL_MAX);
    return (MarchPoint){{time, sample.value, v_dot(sample.gradient, sweep->delta)}, sample};
}

static bool clip_to_bounds(March *march) {
    const Field *field = march->field;
    const Sweep *sweep = march->sweep;
    Vec3 axes[3] = {field->axes.x, field->axes.y, field->axes.z};
    for (int i = 0; i < 3; i++) {
        /* Twice the reach, so that the march begins clear. */
        double margin = core_extent(sweep->half, axes[i]) + 2 * (sweep->reach + march->band);
        double from = v_dot(v_sub(sweep->from, field->origin), axes[i]);
        double low = v_at(field->source->bounds.min, i) * field->scale - margin - from;
        double high = v_at(field->source->bounds.max, i) * field->scale + margin - from;
        double speed = v_dot(sweep->delta, axes[i]);
        if (speed == 0 && (low > 0 || high < 0)) return false;
        if (speed == 0) continue;
        march->begin = max_of(march->begin, (speed > 0 ? low : high) / speed);
        march->end = min_of(march->end, (speed > 0 ? high : low) / speed);
    }
    return march->begin < march->end;
}

static bool heads_steeply_in(const March *march, const MarchPoint *point) {
    return march->sweep->reach > 0 && point->along.slope < -HOLLOW_APPROACH * march->length;
}

static double thin_step(const March *march, const MarchPoint *here, int step, Skim *skim) {
    const Sweep *sweep = march->sweep;
    double span = (march->end - march->begin) * march->length;
    /* A skim proves nothing where the value is not the true distance, so its steps stay short. */
    double longest = 2 * span / HURRIED_STEPS;
    double hurry = max_of(step - SKIM_STEPS, 0) / HURRIED_STEPS;
    skim->slack = SKIM_SLACK * span;
    skim->least = max_of(SKIM_BANDS * march->band, hurry * longest);
    Vec3 centre = v_along(sweep->from, sweep->delta, here->along.at);
    return min_of(am_field_skim(march->field, sweep, centre, &here->sample, skim), longest);
}

static double next_march_time(const March *march, const MarchPoint *here, int step, Skim *skim) {
    const Sweep *sweep = march->sweep;
    double clear = (here->along.value - sweep->reach) / march->field->source->steepness;
    double shortest = SHORTEST_MARCH_STEP * (sweep->reach + v_smallest(sweep->half));
    if (sweep->give == 0 && step >= PLAIN_STEPS && shortest * SKIM_STEPS < march->length)
        shortest = max_of(shortest, thin_step(march, here, step, skim));
    double time = max_of(clear, shortest) / march->length;
    /* Newton's step, which lands on a flat surface at once. */
    double above = here->along.value - sweep->reach;
    if (heads_steeply_in(march, here) && above > march->precision)
        time = min_of(time, above / -here->along.slope);
    return min_of(here->along.at + time, march->end);
}

/* A point below `threshold` between two that are not, if there is one; else the later one. */
static MarchPoint dip_between(const March *march, MarchPoint falling, MarchPoint later,
                              double threshold) {
    MarchPoint rising = later;
    double time;
    for (int step = 0; step < SEARCH_STEPS && falling.along.slope < 0 && rising.along.slope > 0;
         step++) {
        double width = rising.along.at - falling.along.at;
        double at_least = max_of(falling.along.value + falling.along.slope * width,
                                 rising.along.value - rising.along.slope * width);
        if (at_least >= threshold) break;
        if (!valley_next(falling.along, rising.along, step, march->noise, &time)) break;
        MarchPoint point = march_point(march, time);
        if (point.along.value < threshold) return point;
        *(point.along.slope < 0 ? &falling : &rising) = point;
    }
    return later;
}

/* Where the value comes down to `threshold`, between a point above it and one below. */
static MarchPoint crossing_between(const March *march, MarchPoint above, MarchPoint below,
                                   double threshold, double tolerance) {
    Bracket bracket = {above.along.at, above.along.value - threshold, below.along.at,
                       below.along.value - threshold};
    for (int step = 0; step < SEARCH_STEPS; step++) {
        /* Newton's method from below, which a flat stretch above does not slow. */
        double time = below.along.slope < 0
                          ? below.along.at - (below.along.value - threshold) / below.along.slope
                          : -1;
        if (step % 2 || !(time > above.along.at && time < below.along.at))
            time = bracket_next(&bracket, step);
        MarchPoint point = march_point(march, time);
        double excess = point.along.value - threshold;
        if (fabs(excess) <= tolerance && point.along.slope < 0) return point;
        *(excess < 0 ? &below : &above) = point;
        bracket_narrow(&bracket, time, excess);
        if (bracket_width(&bracket) * march->length <= tolerance) break;
    }
    below.along.at = above.along.at;
    below.along.value = below.sample.value = above.along.value;
    return below;
}

static Hit hit_at_point(const MarchPoint *point) {
    return (Hit){point->along.at, gap_of_sample(&point->sample)};
}

/* A core that already touches one part of the field can tell another only once that is nearer. It
 * then backs off along the tangent, so that pressing into a corner does not creep. */
static Hit stop_at_reach(const March *march, const MarchPoint *above, const MarchPoint *below) {
    double reach = march->sweep->reach;
    bool was_clear = above->along.value > reach + march->band;
    double threshold =
        was_clear ? reach : max_of(above->along.value - 2 * march->band, below->along.value);
    double tolerance = was_clear ? march->precision : max_of(march->band / 2, march->noise);
    MarchPoint stop = threshold > below->along.value
                          ? crossing_between(march, *above, *below, threshold, tolerance)
                          : *below;
    Hit hit = hit_at_point(&stop);
    if (was_clear) return hit;
    double back = stop.along.slope < 0 ? (stop.along.value - reach) / stop.along.slope : 1;
    hit.time = clamp(stop.along.at - back, above->along.at, stop.along.at);
    if ((hit.time - above->along.at) * -stop.along.slope <= march->band * CREEP_BANDS)
        hit.time = above->along.at;
    hit.gap.distance += stop.along.slope * (hit.time - stop.along.at);
    return hit;
}

static double approach_to(const March *march, Vec3 normal) {
    return -v_dot(normal, march->sweep->delta);
}

/* In a crease, differences may give the normal of either side. The one that is being entered is
 * found just beyond. */
static void look_past_crease(const March *march, Hit *hit) {
    double blur = am_field_blur(march->field, hit->gap.point, hit->gap.distance);
    if (blur == 0) return;
    double ahead = PAST_CREASE * blur / march->length;
    MarchPoint point = march_point(march, hit->time + ahead);
    Gap beyond = gap_of_sample(&point.sample);
    if (approach_to(march, v_sub(beyond.normal, hit->gap.normal)) <= OTHER_SURFACE * march->length)
        return;
    hit->gap.normal = beyond.normal;
    hit->gap.point = v_along(beyond.point, v_across(march->sweep->delta, beyond.normal), -ahead);
}

/* No straight path follows a hollow: one along the tangent meets it again at once. So such a hit
 * takes the normal from further on, as if the hollow were made of flat faces. The path across that
 * normal is a chord, which clears the surface by about `give`. */
static void look_into_hollow(const March *march, const MarchPoint *above, Hit *hit) {
    const Sweep *sweep = march->sweep;
    double approach = approach_to(march, hit->gap.normal);
    double steepest = HOLLOW_APPROACH * march->length;
    if (sweep->give == 0 || approach > steepest) return;
    double thickness = (sweep->reach + v_smallest(sweep->half)) / march->length;
    double ahead = clamp(1 - hit->time, SHORTEST_CHORD * thickness, thickness);
    for (int halving = 0; halving < HOLLOW_HALVINGS; halving++, ahead /= 2) {
        MarchPoint point = march_point(march, hit->time + ahead);
        Vec3 normal = hit_at_point(&point).gap.normal;
        double approach_there = approach_to(march, normal);
        double sunk = hit->gap.distance - approach * ahead - point.along.value;
        if (sunk <= march->band / 2) return;
        if (sunk > sweep->give || approach_there > steepest || approach_there <= approach) continue;
        /* The chord starts where the tangent did, or a body that stops on it would creep. */
        if (approach * (hit->time - above->along.at) <= TANGENT_BANDS * march->band)
            *hit = hit_at_point(above);
        hit->gap.normal = normal;
        return;
    }
}

/* Gives a hit the normal to slide along. False if that would not turn the sweep, as happens where
 * the search comes upon a bump that it had missed: the body then goes on within its give. A higher
 * bump is met as the ramp that leads over it. */
static bool face_the_sweep(const March *march, const MarchPoint *above, const MarchPoint *below,
                           Hit *hit) {
    const Sweep *sweep = march->sweep;
    if (sweep->reach == 0) return true;
    look_past_crease(march, hit);
    look_into_hollow(march, above, hit);
    if (approach_to(march, hit->gap.normal) > march->band || sweep->give == 0) return true;
    double depth = sweep->reach - below->along.value;
    if (depth <= sweep->give) return false;
    Vec3 normal = hit->gap.normal;
    Vec3 way_over = v_along(v_scale(sweep->delta, below->along.at - hit->time), normal, depth);
    if (below->along.at > hit->time) hit->gap.normal = v_unit(v_across(normal, v_unit(way_over)));
    return true;
}

static bool march_along(const March *march, Hit *hit) {
    const Sweep *sweep = march->sweep;
    MarchPoint here = march_point(march, march->begin);
    double too_near = min_of(sweep->graze, here.along.value - march->noise);
    double arrived = sweep->reach + march->precision;
    Skim skim = {0};
    for (int step = 0; step < MARCH_STEPS; step++) {
        if (heads_steeply_in(march, &here) && here.along.value <= arrived &&
            here.along.value + here.along.slope * (1 - here.along.at) < too_near) {
            *hit = hit_at_point(&here);
            return face_the_sweep(march, &here, &here, hit);
        }
        if (here.along.at >= min_of(march->end, march->latest)) return false;
        MarchPoint next = march_point(march, next_march_time(march, &here, step, &skim));
        if (next.along.value >= too_near) next = dip_between(march, here, next, too_near);
        bool overshot = heads_steeply_in(march, &next) && here.along.value > arrived &&
                        next.along.value < sweep->reach - march->precision;
        if (next.along.value < too_near || overshot) {
            *hit = stop_at_reach(march, &here, &next);
            if (face_the_sweep(march, &here, &next, hit)) return true;
            too_near = min_of(too_near, next.along.value - march->band);
        }
        here = next;
    }
    *hit = hit_at_point(&here);
    hit->gap.normal = v_unit(v_neg(sweep->delta));
    return true;
}

static bool whole_path_is_clear(const March *march) {
    const Sweep *sweep = march->sweep;
    Vec3 half = v_along(sweep->half, v_abs(sweep->delta), (march->end - march->begin) / 2);
    Vec3 middle = v_along(sweep->from, sweep->delta, (march->begin + march->end) / 2);
    return march->length <= v_largest(sweep->half) + sweep->reach &&
           am_field_is_clear(march->field, half, middle, sweep->reach + march->band);
}

bool am_field_sweep(const Field *field, const Sweep *sweep, Hit *hit) {
    March march = {.field = field,
                   .sweep = sweep,
                   .length = v_length(sweep->delta),
                   .end = 1,
                   .latest = hit->time};
    march.noise = am_field_noise(field, sweep->half, sweep->from) + march.length * DBL_EPSILON;
    march.band = max_of(sweep_band(sweep), march.noise);
    march.precision = max_of(sweep_precision(sweep), march.noise);
    if (march.length == 0 || !clip_to_bounds(&march) || march.begin >= hit->time) return false;
    Hit found;
    if (whole_path_is_clear(&march) || !march_along(&march, &found) || found.time >= hit->time)
        return false;
    *hit = found;
    return true;
}

/* Sweeps a core against a field, by marching.
 *
 * A step as long as the clearance meets nothing, but shrinks to nothing along a surface. So steps
 * are never shorter than a stride that the body's own thickness covers, and wherever the distance
 * fell at one end of a step and rose at the other, the low point between them is looked at too. */
#include "geometry/field_source.h"
#include "geometry/search.h"

/* A share of the body's half thickness. A ball cuts a corner by at most 1/128 of its radius. */
#define MARCH_STRIDE 0.25
/* A ray has no thickness. Its stride starts at nothing, and grows so as to arrive in this many. */
enum { THIN_MARCH_STEPS = 2048 };
/* A body that slides further than this many strides in one sweep is stopped there. */
enum { MARCH_STEPS = 1 << 16 };
/* The sine of the angle up to which a surface ahead counts as the hollow that is being followed. */
#define HOLLOW_APPROACH 0.25

typedef struct March {
    const Field *field;
    const Sweep *sweep;
    double length;     /* of the whole sweep */
    double begin, end; /* the times between which it is near the bounds */
    double noise, band;
    double too_near; /* a lower value is a hit, */
    double deepest;  /* or while following a hollow, one lower than this */
} March;

typedef struct Station {
    Tangent along; /* over time */
    FieldProbe probe;
} Station;

static Station station_at(const March *march, double time) {
    const Sweep *sweep = march->sweep;
    Vec3 centre = v_along(sweep->from, sweep->delta, time);
    FieldProbe probe = am_field_least(march->field, sweep->half, centre, -DBL_MAX);
    return (Station){{time, probe.value, v_dot(probe.gradient, sweep->delta)}, probe};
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

static double next_march_time(const March *march, const Station *here, int step) {
    const Sweep *sweep = march->sweep;
    double clear = (here->along.value - sweep->reach) / march->field->source->steepness;
    double stride = MARCH_STRIDE * (sweep->reach + v_smallest(sweep->half));
    double time = max_of(clear, stride) / march->length;
    if (sweep->give == 0) {
        double share = (double)(step + 1) / THIN_MARCH_STEPS;
        time = max_of(time, (march->end - march->begin) * 3 * share * share / THIN_MARCH_STEPS);
    }
    return min_of(here->along.at + time, march->end);
}

/* A station below `level` between two that are not, if there is one; else the later of the two. */
static Station dip_between(const March *march, Station falling, Station later, double level) {
    Station rising = later;
    double time;
    for (int step = 0; step < SEARCH_STEPS && falling.along.slope < 0 && rising.along.slope > 0;
         step++) {
        double width = rising.along.at - falling.along.at;
        double at_least = max_of(falling.along.value + falling.along.slope * width,
                                 rising.along.value - rising.along.slope * width);
        if (at_least >= level) break;
        if (!valley_next(falling.along, rising.along, step, march->noise, &time)) break;
        Station station = station_at(march, time);
        if (station.along.value < level) return station;
        *(station.along.slope < 0 ? &falling : &rising) = station;
    }
    return later;
}

/* Where the value comes down to `level`, between a station above it and one below. */
static Station crossing_between(const March *march, Station above, Station below, double level) {
    Bracket bracket = {above.along.at, above.along.value - level, below.along.at,
                       below.along.value - level};
    for (int step = 0; step < SEARCH_STEPS; step++) {
        /* Newton's method from below, which a flat stretch above does not slow. */
        double time = below.along.slope < 0
                          ? below.along.at - (below.along.value - level) / below.along.slope
                          : -1;
        if (step % 2 || !(time > above.along.at && time < below.along.at))
            time = bracket_next(&bracket, step);
        Station station = station_at(march, time);
        double excess = station.along.value - level;
        if (fabs(excess) <= march->noise && station.along.slope < 0) return station;
        *(excess < 0 ? &below : &above) = station;
        bracket_narrow(&bracket, time, excess);
        if (bracket_width(&bracket) * march->length <= march->noise) break;
    }
    below.along.at = above.along.at;
    below.along.value = below.probe.value = above.along.value;
    return below;
}

static Hit hit_at_station(const Station *station) {
    return (Hit){station->along.at, gap_of_probe(&station->probe)};
}

/* A core that already touches one part of the field can tell another only once that is nearer. It
 * then backs off along the tangent, so that pressing into a corner does not creep. */
static Hit stop_at_reach(const March *march, const Station *above, const Station *below) {
    double reach = march->sweep->reach;
    bool was_clear = above->along.value > reach + march->band;
    double level =
        was_clear ? reach : max_of(above->along.value - 2 * march->band, below->along.value);
    Station stop =
        level > below->along.value ? crossing_between(march, *above, *below, level) : *below;
    Hit hit = hit_at_station(&stop);
    if (was_clear) return hit;
    double back = stop.along.slope < 0 ? (stop.along.value - reach) / stop.along.slope : 1;
    hit.time = clamp(stop.along.at - back, above->along.at, stop.along.at);
    if ((hit.time - above->along.at) * -stop.along.slope <= march->band / 16)
        hit.time = above->along.at;
    hit.gap.distance += stop.along.slope * (hit.time - stop.along.at);
    return hit;
}

/* Whether the step between two stations ends the march. */
static bool step_is_blocked(const March *march, const Station *here, Station next, Hit *hit) {
    if (next.along.value >= march->too_near) return false;
    bool gives = march->deepest < march->too_near;
    bool too_deep = next.along.value < march->deepest;
    if (gives && too_deep) next = crossing_between(march, *here, next, march->deepest);
    if (!gives || next.along.slope < -HOLLOW_APPROACH * march->length) {
        *hit = stop_at_reach(march, here, &next);
        return true;
    }
    *hit = hit_at_station(&next);
    return too_deep;
}

static bool march_along(March *march, Hit *hit) {
    const Sweep *sweep = march->sweep;
    Station here = station_at(march, march->begin);
    march->too_near = min_of(sweep->graze, here.along.value - march->noise);
    march->deepest = march->too_near;
    if (here.along.value <= sweep->reach + march->band && sweep->give > 0) {
        *hit = hit_at_station(&here);
        bool heads_in = here.along.value + here.along.slope < march->too_near - march->band;
        if (heads_in && here.along.value <= sweep->reach) return true;
        if (!heads_in)
            march->deepest = min_of(sweep->reach - sweep->give, here.along.value - march->band);
    }
    for (int step = 0; step < MARCH_STEPS; step++) {
        Station next = station_at(march, next_march_time(march, &here, step));
        if (next.along.value >= march->deepest)
            next = dip_between(march, here, next, march->deepest);
        if (step_is_blocked(march, &here, next, hit)) return true;
        if (next.along.at >= march->end) return false;
        here = next;
    }
    *hit = hit_at_station(&here);
    hit->gap.normal = v_unit(v_neg(sweep->delta));
    return true;
}

bool am_field_sweep(const Field *field, const Sweep *sweep, Hit *hit) {
    March march = {.field = field, .sweep = sweep, .length = v_length(sweep->delta), .end = 1};
    march.noise = am_field_noise(field, sweep->half, sweep->from) + march.length * DBL_EPSILON;
    march.band = max_of(sweep->reach - sweep->graze, march.noise);
    Hit found;
    if (march.length == 0 || !clip_to_bounds(&march) || march.begin >= hit->time) return false;
    if (!march_along(&march, &found) || found.time >= hit->time) return false;
    *hit = found;
    return true;
}

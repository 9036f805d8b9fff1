/* The value and gradient of each kind of field at a point. */
#include "geometry/field_source.h"

#include "base/hints.h"

/* Central differences step by these shares of the value, the coordinates and the bounds. The first
 * keeps the step well inside the curve round a sharp edge; the others keep it clear of rounding. */
#define STEP_OF_VALUE 1e-5
#define STEP_OF_POINT 1e-7
#define STEP_OF_BOUNDS 1e-11
/* A slope that changes by more than this within a step has met a crease. */
#define CREASE_BEND 1e-3
/* In steps. Uneven, so as to leave a crease that lies at any simple angle. */
static const Vec3 OFF_CREASE = {3.1, 6.7, 4.9};

static FieldSample sample_torus(const FieldSource *torus, Vec3 point) {
    Vec3 outward = v_unit(vec3(point.x, 0, point.z));
    if (v_is_zero(outward)) outward = vec3(1, 0, 0);
    Vec3 away = v_along(point, outward, -torus->major);
    return (FieldSample){point, v_length(away) - torus->minor, v_unit(away)};
}

/* Splits a coordinate within the grid, in cells, into a cell and the share of the way across it. */
HOT size_t cell_and_share(double *coordinate, uint32_t count) {
    int32_t cell = (int32_t)clamp(*coordinate, 0, count - 2);
    *coordinate -= cell;
    return (size_t)cell;
}

HOT double mix_of(double from, double to, double share) { return from + (to - from) * share; }

/* A point on a cell's edge along X. */
typedef struct OnEdge {
    double value, rise;
} OnEdge;

HOT OnEdge on_grid_edge(const FieldSource *grid, size_t index, double share) {
    double low = sample_at(&grid->samples, index);
    double rise = sample_at(&grid->samples, index + 1) - low;
    return (OnEdge){low + rise * share, rise};
}

/* For a point within the bounds. Inlined, it costs only what is used of it. */
HOT FieldSample sample_grid(const FieldSource *grid, Vec3 point) {
    Vec3 share = v_scale(point, grid->per_cell);
    size_t row = grid->counts[0];
    size_t layer = row * grid->counts[1];
    size_t first = cell_and_share(&share.x, grid->counts[0]);
    first += row * cell_and_share(&share.y, grid->counts[1]);
    first += layer * cell_and_share(&share.z, grid->counts[2]);
    OnEdge near_low = on_grid_edge(grid, first, share.x);
    OnEdge near_high = on_grid_edge(grid, first + row, share.x);
    OnEdge far_low = on_grid_edge(grid, first + layer, share.x);
    OnEdge far_high = on_grid_edge(grid, first + layer + row, share.x);
    double near = mix_of(near_low.value, near_high.value, share.y);
    double far = mix_of(far_low.value, far_high.value, share.y);
    Vec3 gradient = {
        mix_of(mix_of(near_low.rise, near_high.rise, share.y),
               mix_of(far_low.rise, far_high.rise, share.y), share.z),
        mix_of(near_high.value - near_low.value, far_high.value - far_low.value, share.z),
        far - near};
    return (FieldSample){point, mix_of(near, far, share.z), v_scale(gradient, grid->per_cell)};
}

/* An answer that is not a number counts as empty space. */
static double ask_callback(const FieldSource *source, Vec3 point) {
    double value = source->distance(source->context, point);
    double limit = 4 * AMBLE_MAX_COORDINATE;
    return value <= limit ? max_of(value, -limit) : limit;
}

/* Negative inside the bounds. */
HOT double beyond_bounds(const FieldSource *source, Vec3 point) {
    return v_largest(v_max(v_sub(source->bounds.min, point), v_sub(point, source->bounds.max)));
}

/* Beyond a grid, the shape is taken as the wedge between the border and the plane that the nearest
 * samples describe. That is right both for a shape that the border cuts and for one just inside. */
static double value_beyond_grid(const FieldSource *grid, Vec3 border, Vec3 away) {
    FieldSample sample = sample_grid(grid, border);
    double outside = v_length(away);
    if (sample.value <= 0 || outside == 0) return max_of(outside, sample.value);
    double cosine = clamp(v_dot(sample.gradient, away) / outside, 0, 1);
    double from_plane = sample.value + cosine * outside;
    if (outside <= cosine * from_plane) return from_plane;
    if (cosine == 1) return from_plane;
    return sqrt(outside * outside + sample.value * sample.value / (1 - cosine * cosine));
}

SELDOM static double value_beyond_bounds(const FieldSource *source, Vec3 point) {
    Vec3 border = v_min(v_max(point, source->bounds.min), source->bounds.max);
    Vec3 away = v_sub(point, border);
    if (source->kind == FIELD_GRID) return value_beyond_grid(source, border, away);
    double at_border = max_of(ask_callback(source, border), 0);
    return max_of(ask_callback(source, point), sqrt(v_length2(away) + at_border * at_border));
}

HOT double value_of_source(const FieldSource *source, Vec3 point) {
    if (source->kind == FIELD_TORUS) {
        double off_ring = sqrt(point.x * point.x + point.z * point.z) - source->major;
        return sqrt(off_ring * off_ring + point.y * point.y) - source->minor;
    }
    double beyond = beyond_bounds(source, point);
    if (!(beyond <= 0)) return value_beyond_bounds(source, point);
    return max_of(beyond, source->kind == FIELD_GRID ? sample_grid(source, point).value
                                                     : ask_callback(source, point));
}

double am_field_value(const FieldSource *source, Vec3 point) {
    return value_of_source(source, point);
}

/* Sets the gradient by central differences. False if they straddle a crease, and so blend its
 * sides. */
static bool take_differences(const FieldSource *source, FieldSample *sample, double step) {
    double slopes[3];
    double bend = 0;
    for (int axis = 0; axis < 3; axis++) {
        Vec3 ahead = v_add(sample->point, v_axis(axis, step));
        Vec3 behind = v_sub(sample->point, v_axis(axis, step));
        double rise = am_field_value(source, ahead) - sample->value;
        double fall = am_field_value(source, behind) - sample->value;
        slopes[axis] = (rise - fall) / v_at(v_sub(ahead, behind), axis);
        bend += fabs(rise + fall);
    }
    sample->gradient = vec3(slopes[0], slopes[1], slopes[2]);
    return bend <= CREASE_BEND * step;
}

/* A blend is the normal of no surface, and would put a contact in mid air. So this looks to each
 * side of the crease, and takes the gradient that best leads back to the sample's own value. */
SELDOM static void take_own_side(const FieldSource *source, FieldSample *sample, double step) {
    double least_miss = ENDLESS;
    for (int corner = 0; corner < 4; corner++) {
        Vec3 signs = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1,
                      corner == 1 || corner == 2 ? 1 : -1};
        Vec3 offset = v_scale(v_mul(OFF_CREASE, signs), step);
        FieldSample aside = {.point = v_add(sample->point, offset)};
        aside.value = am_field_value(source, aside.point);
        if (!take_differences(source, &aside, step)) continue;
        double miss = fabs(aside.value - v_dot(aside.gradient, offset) - sample->value);
        if (miss >= least_miss) continue;
        least_miss = miss;
        sample->gradient = aside.gradient;
    }
}

static double difference_step(const FieldSource *source, Vec3 point, double value) {
    return STEP_OF_VALUE * fabs(value) + STEP_OF_POINT * v_largest(v_abs(point)) +
           STEP_OF_BOUNDS * v_largest(aabb_half(source->bounds));
}

static FieldSample sample_source(const FieldSource *source, Vec3 point) {
    if (source->kind == FIELD_TORUS) return sample_torus(source, point);
    double beyond = beyond_bounds(source, point);
    if (source->kind == FIELD_GRID && beyond <= 0) {
        FieldSample sample = sample_grid(source, point);
        if (sample.value > beyond) return sample;
    }
    FieldSample sample = {.point = point, .value = am_field_value(source, point)};
    double step = difference_step(source, point, sample.value);
    if (!take_differences(source, &sample, step)) take_own_side(source, &sample, step);
    return sample;
}

HOT Vec3 point_in_field(const Field *field, Vec3 point) {
    return v_scale(mat_unapply(&field->axes, v_sub(point, field->origin)), 1 / field->scale);
}

double am_field_value_at(const Field *field, Vec3 point) {
    return value_of_source(field->source, point_in_field(field, point)) * field->scale;
}

FieldSample am_field_sample(const Field *field, Vec3 point) {
    FieldSample sample = sample_source(field->source, point_in_field(field, point));
    return (FieldSample){point, sample.value * field->scale,
                         mat_apply(&field->axes, sample.gradient)};
}

double am_field_blur(const Field *field, Vec3 point, double value) {
    if (field->source->kind != FIELD_CALLBACK) return 0;
    return field->scale *
           difference_step(field->source, point_in_field(field, point), value / field->scale);
}

double am_field_extent(const Field *field, Vec3 direction) {
    const FieldSource *source = field->source;
    Vec3 own = mat_unapply(&field->axes, direction);
    double extent =
        source->kind == FIELD_TORUS
            ? source->major * sqrt(own.x * own.x + own.z * own.z) + source->minor
            : v_dot(aabb_centre(source->bounds), own) + core_extent(aabb_half(source->bounds), own);
    return v_dot(field->origin, direction) + extent * field->scale;
}

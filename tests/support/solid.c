#include "support/solid.h"

static amble_quat awkward_rotation(uint64_t *seed) {
    uint64_t choice = random_bits(seed) % 9;
    if (choice > 2) return random_rotation(seed);
    if (choice == 0) return (amble_quat){0, 0, 0, 1};
    int axis = (int)(random_bits(seed) % 3);
    double quarters = (double)(random_bits(seed) % 4);
    amble_quat square = amble_quat_from_axis_angle(v_axis(axis, 1), quarters * AMBLE_PI / 2);
    if (choice == 1) return square;
    double hair = pow(10, random_between(seed, -14, -3));
    return amble_quat_multiply(amble_quat_from_axis_angle(random_direction(seed), hair), square);
}

static void scatter_points(Solid *solid, uint64_t *seed) {
    solid->count = solid->kind == SOLID_TRIANGLE ? 3 : SOLID_POINTS;
    bool on_lattice = random_bits(seed) % 3 == 0;
    for (uint32_t i = 0; i < solid->count; i++) {
        Vec3 point = random_point(seed, 1.5);
        if (on_lattice) point = vec3(round(point.x), round(point.y), round(point.z));
        if (solid->kind == SOLID_FLAT_HULL)
            point.y = on_lattice ? 0 : 0.3 * point.x - 0.7 * point.z;
        if (solid->kind == SOLID_LINE_HULL) point = v_scale(vec3(1, 0.3, -0.7), point.x);
        solid->points[i] = point;
    }
    if (random_bits(seed) % 2) solid->size.x = -solid->size.x;
}

Solid random_solid(uint64_t *seed, SolidKind kind, double unit) {
    Solid solid = {.kind = kind};
    solid.pose.position = random_point(seed, unit);
    solid.pose.rotation = awkward_rotation(seed);
    solid.size = v_add(random_point(seed, 0.9 * unit), v_all(unit));
    if (kind == SOLID_CYLINDER || kind == SOLID_CONE) solid.size.z = solid.size.x;
    if (kind == SOLID_SPHERE || kind == SOLID_CAPSULE) {
        solid.rounding = solid.size.x / 2;
        solid.size = vec3(0, kind == SOLID_CAPSULE ? solid.size.y : 0, 0);
    }
    if (kind >= SOLID_HULL) scatter_points(&solid, seed);
    return solid;
}

Solid upright_solid(Vec3 half, Vec3 centre, double radius) {
    return (Solid){
        .kind = SOLID_BOX, .pose = amble_pose_at(centre), .size = half, .rounding = radius};
}

static double own_extent(const Solid *solid, Vec3 direction) {
    Vec3 size = solid->size;
    double sideways = hypot(direction.x, direction.z);
    switch (solid->kind) {
    case SOLID_SPHERE:
    case SOLID_CAPSULE:
    case SOLID_BOX: return v_dot(size, v_abs(direction));
    case SOLID_CYLINDER: return size.x * sideways + size.y * fabs(direction.y);
    case SOLID_CONE: return fmax(size.y * direction.y, size.x * sideways - size.y * direction.y);
    case SOLID_ELLIPSOID: return v_length(v_mul(size, direction));
    default: break;
    }
    double most = -INFINITY;
    for (uint32_t i = 0; i < solid->count; i++) {
        most = max_of(most, v_dot(v_mul(solid->points[i], size), direction));
    }
    return most;
}

double solid_extent(const Solid *solid, Vec3 direction) {
    Vec3 own = amble_rotate(amble_quat_inverse(solid->pose.rotation), direction);
    return v_dot(solid->pose.position, direction) + own_extent(solid, own) + solid->rounding;
}

static double excess_either_way(const Solid *solid, Vec3 point, Vec3 direction) {
    Vec3 unit = v_unit(direction);
    if (v_is_zero(unit)) return -INFINITY;
    double along = v_dot(point, unit);
    return fmax(along - own_extent(solid, unit), -along - own_extent(solid, v_neg(unit)));
}

/* Tries the plane of every three points, and the directions in which flat clouds end. */
static double hull_excess(const Solid *solid, Vec3 point) {
    double most = -INFINITY;
    for (uint32_t i = 0; i < solid->count; i++) {
        Vec3 corner = v_mul(solid->points[i], solid->size);
        Vec3 to_point = v_sub(point, corner);
        most = fmax(most, excess_either_way(solid, point, to_point));
        for (uint32_t j = 0; j < i; j++) {
            Vec3 edge = v_sub(v_mul(solid->points[j], solid->size), corner);
            most = fmax(most, excess_either_way(solid, point, v_across(to_point, v_unit(edge))));
            for (uint32_t k = 0; k < j; k++) {
                Vec3 other = v_sub(v_mul(solid->points[k], solid->size), corner);
                most = fmax(most, excess_either_way(solid, point, v_cross(edge, other)));
            }
        }
    }
    return is_finite(most) ? most : 0;
}

double solid_excess(const Solid *solid, Vec3 point) {
    Vec3 own = amble_pose_to_local(solid->pose, point);
    Vec3 size = solid->size;
    double radial = hypot(own.x, own.z);
    Vec3 beyond = v_sub(v_abs(own), size);
    switch (solid->kind) {
    case SOLID_SPHERE:
    case SOLID_CAPSULE:
    case SOLID_BOX:
        return v_length(v_max(beyond, v_all(0))) + fmin(v_largest(beyond), 0) - solid->rounding;
    case SOLID_CYLINDER: return fmax(radial - size.x, beyond.y);
    case SOLID_CONE:
        return fmax(-size.y - own.y,
                    (2 * size.y * radial - size.x * (size.y - own.y)) / hypot(size.x, 2 * size.y));
    case SOLID_ELLIPSOID: return (v_length(v_div(own, size)) - 1) * v_smallest(size);
    default: return hull_excess(solid, own);
    }
}

double solid_parting(const Solid *solid, const Solid *body, Vec3 normal) {
    return -solid_extent(body, v_neg(normal)) - solid_extent(solid, normal);
}

double solid_best_parting(const Solid *solid, const Solid *body) {
    enum { ANYWHERE = 200, NEARBY = 500 };
    uint64_t seed = 1;
    Vec3 best = vec3(0, 1, 0);
    double most = solid_parting(solid, body, best);
    double stride = 0.3;
    for (int i = 0; i < ANYWHERE + NEARBY; i++) {
        Vec3 normal = random_direction(&seed);
        if (i >= ANYWHERE) normal = v_unit(v_along(best, normal, stride *= 0.98));
        double parting = solid_parting(solid, body, normal);
        if (parting <= most) continue;
        most = parting;
        best = normal;
    }
    return most;
}

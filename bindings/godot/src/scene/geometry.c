#include "scene/geometry.h"

/* Godot's transforms are floats, so a chain of turns leaves scale and shear of about this size. */
static const double FLOAT_NOISE = 1e-5;
/* Round a circle, where an unevenly stretched capsule or cylinder becomes a hull. */
enum { SIDES = 64 };

static Geometry read_round(Scope *scope, Variant resource, Form form) {
    double radius = to_real(gd_get(scope, resource, "radius"));
    double half = form == FORM_BALL ? radius : to_real(gd_get(scope, resource, "height")) / 2;
    return (Geometry){.form = radius > 0 && half > 0 ? form : FORM_NONE,
                      .half = {radius, half, radius}};
}

static Geometry read_points(Variant array, Form form) {
    Geometry geometry = {0};
    geometry.numbers = to_items(array, &geometry.count);
    geometry.form = geometry.count > 0 ? form : FORM_NONE;
    return geometry;
}

static Geometry read_form(Scope *scope, Variant resource) {
#define FIELD(name) gd_get(scope, resource, name)
    Object shape = to_object(resource);
    if (IS(shape, "BoxShape3D") || IS(shape, "RectangleShape2D")) {
        return (Geometry){.form = FORM_BOX, .half = times(to_vector(FIELD("size")), 0.5)};
    }
    if (IS(shape, "SphereShape3D") || IS(shape, "CircleShape2D")) {
        return read_round(scope, resource, FORM_BALL);
    }
    if (IS(shape, "CapsuleShape3D") || IS(shape, "CapsuleShape2D")) {
        return read_round(scope, resource, FORM_CAPSULE);
    }
    if (IS(shape, "CylinderShape3D")) return read_round(scope, resource, FORM_CYLINDER);
    if (IS(shape, "ConvexPolygonShape3D") || IS(shape, "ConvexPolygonShape2D")) {
        return read_points(FIELD("points"), FORM_CONVEX);
    }
    if (IS(shape, "ConcavePolygonShape3D")) {
        return read_points(CALL(scope, resource, "get_faces"), FORM_CONCAVE);
    }
    if (IS(shape, "ConcavePolygonShape2D")) return read_points(FIELD("segments"), FORM_CONCAVE);
    if (IS(shape, "SegmentShape2D")) {
        Variant ends = new_value(scope, TYPE(PACKED_VECTOR2_ARRAY));
        CALL(scope, ends, "append", FIELD("a"));
        CALL(scope, ends, "append", FIELD("b"));
        return read_points(ends, FORM_CONCAVE);
    }
    if (IS(shape, "HeightMapShape3D")) {
        Geometry map = read_points(FIELD("map_data"), FORM_HEIGHTS);
        map.columns = (uint32_t)to_int(FIELD("map_width"));
        map.rows = (uint32_t)to_int(FIELD("map_depth"));
        return map.columns > 1 && map.rows > 1 ? map : (Geometry){0};
    }
    if (IS(shape, "WorldBoundaryShape3D")) {
        return (Geometry){.form = FORM_PLANE,
                          .normal = to_vector(gd_get(scope, FIELD("plane"), "normal")),
                          .offset = to_real(gd_get(scope, FIELD("plane"), "d"))};
    }
    if (IS(shape, "WorldBoundaryShape2D")) {
        return (Geometry){.form = FORM_PLANE,
                          .normal = to_vector(FIELD("normal")),
                          .offset = to_real(FIELD("distance"))};
    }
    return (Geometry){0};
#undef FIELD
}

Geometry geometry_read(Scope *scope, Dimension dimension, Variant resource) {
    Geometry geometry = read_form(scope, resource);
    geometry.dimension = dimension;
    if (dimension == IN_2D) geometry.half.z = 0;
    return geometry;
}

static Vec point_at(const Geometry *geometry, size_t index) {
    size_t stride = geometry->dimension == IN_3D ? 3 : 2;
    return read_vector(geometry->dimension, geometry->numbers + index * stride);
}

amble_aabb geometry_bounds(const Geometry *geometry) {
    if (geometry->form != FORM_CONVEX && geometry->form != FORM_CONCAVE) {
        return box_around(ZERO, geometry->half);
    }
    amble_aabb box = EMPTY_BOX;
    for (size_t i = 0; i < geometry->count; i++) box = box_including(box, point_at(geometry, i));
    return box;
}

/* A height map is centred, and its cells are split along the other diagonal, as in a mirror. */
Affine geometry_frame(const Geometry *geometry) {
    Affine frame = IDENTITY;
    if (geometry->form != FORM_HEIGHTS) return frame;
    frame.x.x = -1;
    frame.origin = (Vec){(geometry->columns - 1) / 2.0, 0, (geometry->rows - 1) / -2.0};
    return frame;
}

static bool nearly(double a, double b) { return fabs(a - b) <= FLOAT_NOISE * fabs(b); }

static bool nearly_along(Vec a, Vec b) { return length(subtract(a, b)) <= FLOAT_NOISE * length(b); }

bool nearly_same_stretch(const Affine *a, const Affine *b) {
    return nearly_along(a->x, b->x) && nearly_along(a->y, b->y) && nearly_along(a->z, b->z);
}

/* Y is kept, so a mirror falls on X and a one-way side stays where it is. */
bool split_transform(const Affine *transform, Affine *rigid, Affine *stretch) {
    if (!isnormal(determinant(transform)) || !isfinite(length(transform->origin))) return false;
    Vec y = unit(transform->y), z = unit(across(transform->z, y));
    *rigid = (Affine){cross(y, z), y, z, transform->origin};
    Affine back = transposed(rigid);
    *stretch = compose(&back, transform);
    stretch->origin = ZERO;
    if (nearly_same_stretch(stretch, &IDENTITY)) *stretch = IDENTITY;
    return true;
}

static bool is_sheared(const Affine *s) {
    return !nearly_same_stretch(s, &(Affine){{s->x.x, 0, 0}, {0, s->y.y, 0}, {0, 0, s->z.z}, ZERO});
}

bool form_takes(Dimension dimension, Form form, const Affine *stretch, Vec *scale) {
    *scale = (Vec){stretch->x.x, stretch->y.y, stretch->z.z};
    if (form == FORM_HEIGHTS) return true; /* without its shear */
    if (is_sheared(stretch)) return false;
    if (form == FORM_BALL || form == FORM_CAPSULE || form == FORM_CYLINDER) {
        scale->x = fabs(scale->x);
    } else if (form != FORM_CONCAVE || dimension == IN_3D) {
        return true;
    }
    bool even = nearly(scale->x, scale->y) && (dimension == IN_2D || nearly(scale->z, scale->y));
    *scale = (Vec){scale->y, scale->y, scale->y};
    return even;
}

static void add_ring(Vec **points, Dimension dimension, double radius, double y) {
    int sides = dimension == IN_3D ? SIDES : 2;
    for (int i = 0; i < sides; i++) {
        double angle = 2 * AMBLE_PI * i / sides;
        double z = dimension == IN_3D ? radius * amble_sin(angle) : 0;
        arrput(*points, ((Vec){radius * amble_cos(angle), y, z}));
    }
}

/* The geometry's own points, or ones that it is the hull of. */
static Vec *points_of(const Geometry *geometry, const Affine *stretch) {
    Vec *points = NULL, half = geometry->half;
    for (size_t i = 0; i < geometry->count; i++) arrput(points, point_at(geometry, i));
    for (int i = 0; i < 8 && geometry->form == FORM_BOX; i++) {
        arrput(points, ((Vec){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                              i & 4 ? half.z : -half.z}));
    }
    bool capped = geometry->form == FORM_BALL || geometry->form == FORM_CAPSULE;
    int rings = capped ? SIDES / 4 + 1 : geometry->form == FORM_CYLINDER;
    for (int i = 0; i < rings; i++) {
        double angle = 2 * AMBLE_PI * i / SIDES;
        double y = capped ? half.y - half.x + half.x * amble_sin(angle) : half.y;
        add_ring(&points, geometry->dimension, half.x * amble_cos(angle), y);
        add_ring(&points, geometry->dimension, half.x * amble_cos(angle), -y);
    }
    if (stretch)
        FOR_EACH (point, points) *point = map_vector(stretch, *point);
    return points;
}

/* Segments that join end to start become one chain. */
static amble_status build_chains(amble_world *world, const amble2_vec *ends, size_t count,
                                 amble_shape_id *shape) {
    amble2_child *chains = NULL;
    amble2_vec *run = NULL;
    amble_status status = AMBLE_OK;
    for (size_t i = 0; i + 1 < count && !status; i += 2) {
        if (arrlen(run) == 0) arrput(run, ends[i]);
        arrput(run, ends[i + 1]);
        if (i + 3 < count && same(raised(ends[i + 1]), raised(ends[i + 2]))) continue;
        amble2_chain_def def = amble2_chain_defaults();
        def.points = run;
        def.count = arrlenu(run);
        amble2_child child = {0};
        status = amble2_shape_chain(world, &def, &child.shape);
        if (!status) arrput(chains, child);
        arrfree(run);
    }
    if (!status) status = amble2_shape_compound(world, chains, arrlenu(chains), shape);
    FOR_EACH (chain, chains) amble_shape_release(world, chain->shape);
    arrfree(chains);
    return status;
}

static amble_status build_from_points(amble_world *world, const Geometry *geometry,
                                      const Affine *stretch, amble_shape_id *shape) {
    Vec *points = points_of(geometry, stretch);
    amble_points cloud = {points, arrlenu(points), 0, AMBLE_DOUBLE};
    amble_status status;
    if (geometry->dimension == IN_2D) {
        amble2_vec *outline = NULL;
        FOR_EACH (point, points) arrput(outline, flat(*point));
        status = geometry->form == FORM_CONCAVE
                     ? build_chains(world, outline, cloud.count, shape)
                     : amble2_shape_polygon(world, outline, cloud.count, shape);
        arrfree(outline);
    } else if (geometry->form == FORM_CONCAVE) {
        amble_mesh_def def = amble_mesh_defaults();
        def.vertices = cloud;
        if (!stretch) def.vertices = (amble_points){geometry->numbers, cloud.count, 0, AMBLE_FLOAT};
        def.triangle_count = cloud.count / 3;
        status = amble_shape_mesh(world, &def, shape);
    } else {
        status = amble_shape_hull(world, &cloud, shape);
    }
    arrfree(points);
    return status;
}

static amble_status build_heights(amble_world *world, const Geometry *map, amble_shape_id *shape) {
    float *mirrored = allocate(map->count * sizeof *mirrored);
    for (size_t row = 0; row < map->count; row += map->columns) {
        for (size_t i = 0; i < map->columns; i++) {
            mirrored[row + i] = map->numbers[row + map->columns - 1 - i];
        }
    }
    amble_heightfield_def def = amble_heightfield_defaults();
    def.heights = mirrored;
    def.columns = map->columns;
    def.rows = map->rows;
    amble_status status = amble_shape_heightfield(world, &def, shape);
    free(mirrored);
    return status;
}

static amble_status build_plane(amble_world *world, const Geometry *plane, const Affine *stretch,
                                amble_shape_id *shape) {
    Vec normal = unit(plane->normal), point = times(normal, plane->offset);
    if (stretch) {
        Affine back = inverse(stretch), for_normals = transposed(&back);
        normal = unit(map_vector(&for_normals, normal));
        point = map_vector(stretch, point);
    }
    return plane->dimension == IN_3D
               ? amble_shape_plane(world, normal, dot(normal, point), shape)
               : amble2_shape_line(world, flat(normal), dot(normal, point), shape);
}

amble_status geometry_build(amble_world *world, const Geometry *geometry, const Affine *stretch,
                            amble_shape_id *shape) {
    Form form = geometry->form;
    if (form == FORM_HEIGHTS) return build_heights(world, geometry, shape);
    if (form == FORM_PLANE) return build_plane(world, geometry, stretch, shape);

    bool in_3d = geometry->dimension == IN_3D;
    Vec half = stretch ? map_extents(stretch, geometry->half) : geometry->half;
    bool upright = !stretch || !is_sheared(stretch);
    if (form == FORM_BOX && upright) {
        return in_3d ? amble_shape_box(world, half, shape)
                     : amble2_shape_box(world, flat(half), shape);
    }
    if (form == FORM_BALL && !stretch) {
        return (in_3d ? amble_shape_sphere : amble2_shape_circle)(world, half.x, shape);
    }
    if (form == FORM_BALL && upright) {
        return in_3d ? amble_shape_ellipsoid(world, half, shape)
                     : amble2_shape_ellipse(world, flat(half), shape);
    }
    if (form == FORM_CAPSULE && !stretch) {
        return (in_3d ? amble_shape_capsule : amble2_shape_capsule)(world, half.x, 2 * half.y,
                                                                    shape);
    }
    if (form == FORM_CYLINDER && upright && nearly(half.x, half.z)) {
        return amble_shape_cylinder(world, half.x, 2 * half.y, shape);
    }
    return build_from_points(world, geometry, stretch, shape);
}

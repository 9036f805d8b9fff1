/* Cutting each kind of shape into the reference's parts, from its definition in the headers. */
#include <string.h>

#include "reference.h"

enum { MOST_PARTS = 1024 };

typedef struct Cutter {
    Part parts[MOST_PARTS];
    int count;
    Vec3 scale;
    amble_pose pose; /* of the child being cut */
} Cutter;

static Part *add_part(Cutter *cutter, PartKind kind, Vec3 centre, Vec3 size, double rounding) {
    assert_true(cutter->count < MOST_PARTS);
    Part *part = &cutter->parts[cutter->count++];
    *part = (Part){.kind = kind,
                   .centre = amble_pose_to_world(cutter->pose, v_mul(centre, cutter->scale)),
                   .size = v_mul(size, v_abs(cutter->scale)),
                   .axes = axes_of(cutter->pose.rotation),
                   .rounding = rounding * cutter->scale.x};
    return part;
}

static void add_points(Cutter *cutter, const Vec3 *points, int count) {
    Vec3 *scaled = scenario_memory(count, sizeof(Vec3));
    for (int i = 0; i < count; i++) scaled[i] = v_mul(v_sub(points[i], points[0]), cutter->scale);
    Part *part = add_part(cutter, PART_POINTS, points[0], v_all(0), 0);
    part->points = scaled;
    part->count = count;
}

static void cut_wedge(Cutter *cutter, Vec3 half) {
    Vec3 corners[] = {{-1, -1, -1}, {-1, -1, 1}, {1, -1, -1}, {1, -1, 1}, {1, 1, -1}, {1, 1, 1}};
    for (size_t i = 0; i < COUNT(corners); i++) corners[i] = v_mul(corners[i], half);
    add_points(cutter, corners, COUNT(corners));
}

static Vec3 sample_of(const Form *form, int i, int k) {
    return vec3(i * form->size.x, form->values[k * form->counts[0] + i], k * form->size.z);
}

static void cut_heightfield(Cutter *cutter, const Form *form) {
    for (int k = 0; k + 1 < form->counts[2]; k++) {
        for (int i = 0; i + 1 < form->counts[0]; i++) {
            for (int half = 0; half < 2; half++) {
                Vec3 corners[] = {sample_of(form, i, k), sample_of(form, i + half, k + !half),
                                  sample_of(form, i + 1, k + 1)};
                if (!isnan(corners[0].y + corners[1].y + corners[2].y))
                    add_points(cutter, corners, 3);
            }
        }
    }
}

static void cut_voxels(Cutter *cutter, const Form *form) {
    const int *counts = form->counts;
    for (int i = 0; i < counts[0] * counts[1] * counts[2]; i++) {
        if (!form->cells[i]) continue;
        int row = i / counts[0];
        int layer = row / counts[1];
        Vec3 cell = vec3(i % counts[0] + 0.5, row % counts[1] + 0.5, layer + 0.5);
        add_part(cutter, PART_BOX, v_mul(cell, form->size), v_scale(form->size, 0.5), 0);
    }
}

/* Interpolation is off by at most cell * cell / 8 times the curvature along each axis. */
static void cut_sampled_torus(Cutter *cutter, const Form *form) {
    double cell = form->size.z;
    double error = 3 * cell * cell / 8 / (form->size.y - cell);
    Vec3 middle = vec3(form->counts[0] - 1, form->counts[1] - 1, form->counts[2] - 1);
    add_part(cutter, PART_RING, v_scale(middle, cell / 2), vec3(form->size.x, 0, 0),
             form->size.y - error);
}

static void cut(Cutter *cutter, const Form *form) {
    const Vec3 origin = {0, 0, 0};
    Vec3 size = form->size;
    switch (form->kind) {
    case FORM_PLANE: add_part(cutter, PART_PLANE, origin, origin, 0); break;
    case FORM_BOX: add_part(cutter, PART_BOX, origin, size, 0); break;
    case FORM_SPHERE: add_part(cutter, PART_BOX, origin, origin, size.x); break;
    case FORM_CAPSULE:
        add_part(cutter, PART_BOX, origin, vec3(0, max_of(size.y - size.x, 0), 0), size.x);
        break;
    case FORM_CYLINDER: add_part(cutter, PART_CYLINDER, origin, size, 0); break;
    case FORM_CONE: add_part(cutter, PART_CONE, origin, size, 0); break;
    case FORM_ELLIPSOID: add_part(cutter, PART_ELLIPSOID, origin, size, 0); break;
    case FORM_TORUS: add_part(cutter, PART_RING, origin, vec3(size.x, 0, 0), size.y); break;
    case FORM_WEDGE: cut_wedge(cutter, size); break;
    case FORM_HULL: add_points(cutter, form->points, form->count); break;
    case FORM_MESH:
        for (int i = 0; i < form->count; i += 3) add_points(cutter, form->points + i, 3);
        break;
    case FORM_HEIGHTFIELD: cut_heightfield(cutter, form); break;
    case FORM_SDF: cut_sampled_torus(cutter, form); break;
    case FORM_VOXELS: cut_voxels(cutter, form); break;
    case FORM_COMPOUND:
        for (int i = 0; i < form->count; i++) {
            cutter->pose = form->children[i].pose;
            cutter->pose.position = v_mul(cutter->pose.position, cutter->scale);
            cut(cutter, &form->children[i]);
        }
        break;
    }
}

void cut_into_parts(Prop *prop) {
    static Cutter cutter;
    cutter.count = 0;
    cutter.scale = prop->scale;
    cutter.pose = amble_pose_at(v_all(0));
    cut(&cutter, &prop->form);
    prop->bounds = aabb_empty();
    for (Part *part = cutter.parts; part < cutter.parts + cutter.count; part++) {
        part->bounds = bounds_of(part);
        prop->bounds = aabb_union(prop->bounds, part->bounds);
    }
    prop->part_count = cutter.count;
    prop->parts = memcpy(scenario_memory(cutter.count, sizeof(Part)), cutter.parts,
                         cutter.count * sizeof(Part));
}

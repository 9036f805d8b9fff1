#include "shape/voxel_material.h"

#include <string.h>

amble_material_def amble_material_defaults(void) {
    return (amble_material_def){.size = sizeof(amble_material_def), .role = AMBLE_ROLE_SOLID};
}

/* False for NaN too. */
static bool is_near_its_cell(Vec3 point) {
    return aabb_contains((Aabb){v_all(-1), v_all(2)}, (Aabb){point, point});
}

static amble_status check_material(const amble_material_def *def) {
    REQUIRE_DEF(def, amble_material_defaults);
    REQUIRE((unsigned)def->role <= AMBLE_ROLE_ONE_WAY, "role", "must be an amble_role");
    REQUIRE(v_is_finite(def->one_way), "one_way", "must be finite");
    REQUIRE_WITHIN_LIMIT(def->box_count <= AMBLE_MAX_CELL_BOXES, "box_count", "must be at most 8");
    REQUIRE_WITHIN_LIMIT(def->hull_count <= AMBLE_MAX_CELL_HULL_POINTS, "hull_count",
                         "must be at most 256");
    REQUIRE(def->boxes || def->box_count == 0, "boxes", "must not be null");
    REQUIRE(def->hull || def->hull_count == 0, "hull", "must not be null");
    for (size_t i = 0; i < def->box_count; i++) {
        Aabb box = def->boxes[i];
        REQUIRE(is_near_its_cell(box.min) && is_near_its_cell(box.max), "boxes",
                "must have coordinates from -1 to 2");
        REQUIRE(!aabb_is_empty(box), "boxes", "must not have a min above their max");
    }
    for (size_t i = 0; i < def->hull_count; i++) {
        REQUIRE(is_near_its_cell(def->hull[i]), "hull", "must have coordinates from -1 to 2");
    }
    return AMBLE_OK;
}

static bool add_hull_part(const amble_allocator *allocator, VoxelMaterial *material,
                          const amble_material_def *def) {
    Aabb bounds = aabb_empty();
    for (size_t i = 0; i < def->hull_count; i++) bounds = aabb_with(bounds, def->hull[i]);
    material->part_bounds[material->part_count++] = bounds;
    Vec3 cloud[AMBLE_MAX_CELL_HULL_POINTS];
    for (size_t i = 0; i < def->hull_count; i++)
        cloud[i] = v_sub(def->hull[i], aabb_centre(bounds));
    return am_hull_build(&material->hull, allocator, cloud, (uint32_t)def->hull_count);
}

amble_status am_voxel_material_new(const amble_allocator *allocator, const amble_material_def *def,
                                   VoxelMaterial **made) {
    TRY(check_material(def));
    VoxelMaterial *material = am_allocate_zeroed(allocator, 1, sizeof *material);
    if (!material) return am_no_memory();
    material->role = def->role;
    material->one_way = v_direction(def->one_way);
    material->part_count = material->box_count = (uint32_t)def->box_count;
    if (def->box_count) memcpy(material->part_bounds, def->boxes, def->box_count * sizeof(Aabb));
    if (def->hull_count && !add_hull_part(allocator, material, def)) {
        am_voxel_material_release(allocator, material);
        return am_no_memory();
    }
    *made = material;
    return AMBLE_OK;
}

void am_voxel_material_release(const amble_allocator *allocator, VoxelMaterial *material) {
    if (!material) return;
    am_hull_release(&material->hull, allocator);
    am_release(allocator, material, 1, sizeof *material);
}

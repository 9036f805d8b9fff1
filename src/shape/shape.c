/* The life of a shape, whatever its kind. */
#include "shape/shape.h"

#include <string.h>

amble_status am_shape_new(amble_world *world, const ShapeKind *kind, amble_shape_id *shape,
                          Shape **made) {
    REQUIRE_GIVEN(world);
    REQUIRE_GIVEN(shape);
    *made = am_allocate_zeroed(&shape_store(world)->allocator, 1, kind->size);
    if (!*made) return am_no_memory();
    (*made)->kind = kind;
    (*made)->references = 1;
    return AMBLE_OK;
}

amble_status am_shape_publish(amble_world *world, Shape *made, amble_shape_id *shape) {
    ShapeStore *store = shape_store(world);
    if (!am_slots_reserve(&store->shapes, &store->allocator)) {
        am_shape_drop(store, made);
        return am_no_memory();
    }
    am_slots_add(&store->shapes, made, &made->id.index, &made->id.generation);
    *shape = made->id;
    return AMBLE_OK;
}

void am_shape_drop(ShapeStore *store, Shape *shape) {
    if (--shape->references > 0) return;
    if (shape->host.release) shape->host.release(shape->host.context);
    if (shape->kind->release) shape->kind->release(shape, store);
    am_release(&store->allocator, shape->edits, 1, sizeof(EditLog));
    am_release(&store->allocator, shape, 1, shape->kind->size);
}

amble_status am_shape_find(const amble_world *world, amble_shape_id id, Shape **shape) {
    REQUIRE_GIVEN(world);
    *shape = slots_get(&((const ShapeStore *)world)->shapes, id.index, id.generation);
    if (!*shape)
        FAIL(AMBLE_ERROR_STALE_ID, "shape", "shape is a null id, or one that was released");
    return AMBLE_OK;
}

amble_status amble_shape_release(amble_world *world, amble_shape_id shape) {
    Shape *found;
    TRY(am_shape_find(world, shape, &found));
    am_slots_remove(&shape_store(world)->shapes, shape.index);
    am_shape_drop(shape_store(world), found);
    return AMBLE_OK;
}

bool am_shape_make_editable(ShapeStore *store, Shape *shape) {
    shape->edits = am_allocate(&store->allocator, 1, sizeof(EditLog));
    if (shape->edits) shape->edits->count = 0;
    return shape->edits != NULL;
}

void am_shape_edited(ShapeStore *store, Shape *shape, Aabb box) {
    edit_log_add(shape->edits, ++store->revision, box);
    store->edited(store, shape);
}

amble_status amble_shape_changed(amble_world *world, amble_shape_id shape, amble_aabb box) {
    Shape *found;
    TRY(am_shape_find(world, shape, &found));
    REQUIRE(found->edits, "shape", "cannot change: it is neither a grid nor read by a callback");
    REQUIRE_BOX(box);
    am_shape_edited(shape_store(world), found, aabb_common(box, aabb_endless()));
    return AMBLE_OK;
}

static size_t packed_size(const amble_points *points) {
    return 3 * (points->type == AMBLE_FLOAT ? sizeof(float) : sizeof(double));
}

amble_status am_points_check(const amble_points *points) {
    REQUIRE_GIVEN(points);
    REQUIRE(points->data || points->count == 0, "points", "must not have null data");
    REQUIRE(points->type == AMBLE_FLOAT || points->type == AMBLE_DOUBLE, "type",
            "must be AMBLE_FLOAT or AMBLE_DOUBLE");
    REQUIRE(points->stride == 0 || points->stride >= packed_size(points), "stride",
            "must be 0, or at least the size of three numbers");
    for (size_t i = 0; i < points->count; i++) {
        if (v_in_range(am_points_get(points, i))) continue;
        FAIL(AMBLE_ERROR_INVALID, "points", "a vertex is NaN, infinite, or larger than 1e9");
    }
    return AMBLE_OK;
}

Vec3 am_points_get(const amble_points *points, size_t index) {
    size_t stride = points->stride ? points->stride : packed_size(points);
    const char *at = (const char *)points->data + index * stride;
    if (points->type == AMBLE_FLOAT) {
        float point[3];
        memcpy(point, at, sizeof point);
        return vec3(point[0], point[1], point[2]);
    }
    Vec3 point;
    memcpy(&point, at, sizeof point);
    return point;
}

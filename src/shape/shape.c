/* The life of a shape, whatever its kind. */
#include "shape/shape.h"

#include <string.h>

amble_status am_allocator_read(const amble_allocator *given, amble_allocator *allocator) {
    *allocator = given ? *given : (amble_allocator){0};
    REQUIRE(!allocator->allocate == !allocator->release, "allocator",
            "must have both functions, or neither");
    return AMBLE_OK;
}

amble_status am_shape_may_add(amble_world *world, amble_shape_id *shape) {
    REQUIRE_EDITABLE(world);
    REQUIRE_GIVEN(shape);
    return AMBLE_OK;
}

static void release_contents(Shape *shape) {
    if (shape->kind->release) shape->kind->release(shape);
    am_release(&shape->allocator, shape->edits, 1, sizeof(EditLog));
}

amble_status am_shape_add(amble_world *world, Shape *made, amble_shape_id *shape) {
    TRY(am_shape_may_add(world, shape));
    ShapeStore *store = shape_store(world);
    const ShapeKind *kind = made->kind;
    made->allocator = store->allocator;
    made->references = 1;
    if (kind->editable) made->edits = am_allocate(&made->allocator, 1, sizeof(EditLog));
    bool has_room =
        (made->edits || !kind->editable) && am_slots_reserve(&store->shapes, &store->allocator);
    Shape *copy = has_room ? am_allocate(&made->allocator, 1, kind->size) : NULL;
    if (!copy) {
        release_contents(made);
        return am_no_memory();
    }
    if (made->edits) made->edits->count = 0;
    store->has_callbacks |= made->host.is_read || made->host.release;
    return am_shape_publish(world, memcpy(copy, made, kind->size), shape);
}

amble_status am_bake_begin(const amble_allocator *allocator, const ShapeKind *kind,
                           amble_baked **baked, Shape **made) {
    REQUIRE_GIVEN(baked);
    amble_allocator checked;
    TRY(am_allocator_read(allocator, &checked));
    *made = am_allocate_zeroed(&checked, 1, kind->size);
    if (!*made) return am_no_memory();
    **made = (Shape){.kind = kind, .allocator = checked, .references = 1};
    return AMBLE_OK;
}

amble_status am_bake_end(Shape *made, amble_status status, amble_baked **baked) {
    if (status) {
        am_shape_drop(made);
    } else {
        *baked = (amble_baked *)made;
    }
    return status;
}

amble_status amble_shape_baked(amble_world *world, amble_baked *baked, amble_shape_id *shape) {
    TRY(am_shape_may_add(world, shape));
    REQUIRE_GIVEN(baked);
    REQUIRE(!((Shape *)baked)->id.index, "baked", "already belongs to a world");
    ShapeStore *store = shape_store(world);
    if (!am_slots_reserve(&store->shapes, &store->allocator)) return am_no_memory();
    return am_shape_publish(world, (Shape *)baked, shape);
}

void amble_baked_destroy(amble_baked *baked) {
    if (baked && !((Shape *)baked)->id.index) am_shape_drop((Shape *)baked);
}

amble_status am_shape_publish(amble_world *world, Shape *made, amble_shape_id *shape) {
    ShapeStore *store = shape_store(world);
    if (!am_slots_reserve(&store->shapes, &store->allocator)) {
        am_shape_drop(made);
        return am_no_memory();
    }
    am_slots_add(&store->shapes, made, &made->id.index, &made->id.generation);
    *shape = made->id;
    return AMBLE_OK;
}

void am_shape_drop(Shape *shape) {
    if (--shape->references > 0) return;
    if (shape->host.release) shape->host.release(shape->host.context);
    release_contents(shape);
    amble_allocator allocator = shape->allocator;
    am_release(&allocator, shape, 1, shape->kind->size);
}

void am_shape_drop_in(amble_world *world, Shape *shape) {
    const ShapeStore *store = shape_store(world);
    Seat *seat = store->has_callbacks ? am_callers_enter(&store->callers) : NULL;
    am_shape_drop(shape);
    callers_leave(seat);
}

amble_status am_shape_find(const amble_world *world, amble_shape_id id, Shape **shape) {
    REQUIRE_GIVEN(world);
    *shape = slots_get(&((const ShapeStore *)world)->shapes, id.index, id.generation);
    if (*shape) return AMBLE_OK;
    REQUIRE_OWN_ID(&((const ShapeStore *)world)->shapes, id, "shape");
    FAIL(AMBLE_ERROR_STALE_ID, "shape", "shape is a null id, or one that was released");
}

amble_status amble_shape_release(amble_world *world, amble_shape_id shape) {
    REQUIRE_EDITABLE(world);
    Shape *found;
    TRY(am_shape_find(world, shape, &found));
    am_slots_remove(&shape_store(world)->shapes, shape.index);
    am_shape_drop_in(world, found);
    return AMBLE_OK;
}

void am_shape_edited(ShapeStore *store, Shape *shape, Aabb box) {
    edit_log_add(shape->edits, ++store->revision, box);
    store->edited(store, shape);
}

amble_status amble_shape_changed(amble_world *world, amble_shape_id shape, amble_aabb box) {
    REQUIRE_EDITABLE(world);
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

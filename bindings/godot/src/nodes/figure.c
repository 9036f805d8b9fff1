#include "nodes/figure.h"

/* Changes a shape in the physics server alone. */
static void serve_shape(const Holder *holder, Slot *slot, Variant shape, const Affine *local) {
    Scope scope = {0};
    Variant server = from_node(physics_server(holder->dimension));
    Variant body = from_rid(holder->rid), index = from_int(slot->index);
    slot->shape = to_rid(CALL(&scope, shape, "get_rid"));
    CALL(&scope, server, "body_set_shape", body, index, from_rid(slot->shape));
    CALL(&scope, server, "body_set_shape_transform", body, index,
         from_affine(&scope, holder->dimension, local));
    scope_close(&scope);
}

static Variant new_shape(Scope *scope, Dimension dimension, bool is_box, Vec half) {
    static const char *const classes[2][2] = {{"CapsuleShape2D", "RectangleShape2D"},
                                              {"CapsuleShape3D", "BoxShape3D"}};
    Variant shape = gd_new(scope, classes[dimension][is_box]);
    if (is_box) {
        gd_set(shape, "size", from_vector(dimension, times(half, 2)));
    } else {
        gd_set(shape, "radius", from_real(half.x));
        gd_set(shape, "height", from_real(2 * fmax(half.x, half.y)));
    }
    return shape;
}

void figure_lower(Figure *figure, const Holder *holder, double share) {
    bool is_lowered = type_of(figure->lowered) != TYPE(NIL);
    if (!figure->read || !figure->chosen) return;
    if (is_lowered ? share == figure->share : share >= 1) return;
    Scope scope = {0};
    scope_hold(&scope, figure->lowered); /* until the body no longer has it */
    figure->lowered = NIL;
    figure->share = share;
    if (share >= 1) {
        serve_shape(holder, figure->chosen, figure->shape.resource, &figure->local);
    } else {
        Vec half = map_extents(&figure->local, box_half(figure->bounds));
        Affine local = IDENTITY;
        local.origin = map_point(&figure->local, box_centre(figure->bounds));
        local.origin.y += half.y * (1 - share) * (holder->dimension == IN_3D ? -1 : 1);
        half.y *= share;
        figure->lowered = keep(new_shape(&scope, holder->dimension, figure->is_box, half));
        serve_shape(holder, figure->chosen, figure->lowered, &local);
    }
    scope_close(&scope);
}

static bool slots_stand(const Figure *figure, const Holder *holder) {
    if (!figure->read || holder_shape_count(holder) != figure->count) return false;
    FOR_EACH (slot, figure->slots) {
        if (!slot_stands(holder, slot, figure->count)) return false;
    }
    return true;
}

static void read_slots(Figure *figure, const Holder *holder) {
    Scope scope = {0};
    Rid lowered = to_object(figure->lowered) ? to_rid(CALL(&scope, figure->lowered, "get_rid")) : 0;
    arrfree(figure->slots);
    figure->slots = slots_read(holder);
    for (ptrdiff_t i = arrlen(figure->slots) - 1; i >= 0; i--) {
        Slot *slot = &figure->slots[i];
        Variant resource = slot_resource(&scope, holder, slot);
        Affine local = slot_transform(holder, slot);
        if (slot->shape == lowered) serve_shape(holder, slot, resource, &local);
        Object shape = to_object(resource);
        if (IS(shape, "SeparationRayShape2D") || IS(shape, "SeparationRayShape3D")) {
            arrdel(figure->slots, i);
        }
    }
    drop(&figure->lowered);
    figure->count = holder_shape_count(holder);
    figure->chosen = NULL;
    figure->read = true;
    scope_close(&scope);
}

static void measure(Figure *figure, const Holder *holder) {
    Scope scope = {0};
    Variant resource = slot_resource(&scope, holder, figure->chosen);
    Geometry geometry = geometry_read(&scope, holder->dimension, resource);
    figure->is_box = geometry.form == FORM_BOX;
    figure->bounds = geometry_bounds(&geometry);
    listen_to(&figure->shape, resource);
    scope_close(&scope);
}

/* A body that is made of several pieces, as a polygon is, takes the box round all of them. */
static void measure_other_pieces(Figure *figure, const Holder *holder) {
    Scope scope = {0};
    FOR_EACH (slot, figure->slots) {
        if (slot == figure->chosen || slot->owner != figure->chosen->owner) continue;
        Geometry piece =
            geometry_read(&scope, holder->dimension, slot_resource(&scope, holder, slot));
        amble_aabb box = geometry_bounds(&piece);
        figure->bounds = box_including(box_including(figure->bounds, box.min), box.max);
    }
    scope_close(&scope);
}

bool figure_update(Figure *figure, const Holder *holder) {
    if (!slots_stand(figure, holder)) read_slots(figure, holder);
    Slot *first = NULL;
    FOR_EACH (slot, figure->slots) {
        if (!first && !slot_is_disabled(holder, slot)) first = slot;
    }
    Affine local = first ? slot_transform(holder, first) : IDENTITY;
    bool reshaped = first != figure->chosen || has_changed(&figure->shape);
    if (reshaped || !same_affine(&local, &figure->local)) {
        if (first == figure->chosen) figure->local = local;
        figure_lower(figure, holder, 1);
    }
    figure->chosen = first;
    figure->local = local;
    if (first && reshaped) {
        measure(figure, holder);
        measure_other_pieces(figure, holder);
    }
    return first && box_half(figure->bounds).x > 0;
}

/* Turning a node rounds the lengths of its axes, which is no change of size. */
static double steady_scale(Vec axis) { return round(length(axis) * 0x1p14) / 0x1p14; }

Size figure_size(const Figure *figure, const Affine *node, Dimension dimension, bool top_down) {
    Vec half = map_extents(&figure->local, box_half(figure->bounds));
    half = (Vec){half.x * steady_scale(node->x), half.y * steady_scale(node->y),
                 half.z * steady_scale(node->z)};
    /* The narrower side, so that it fits wherever the shape did. */
    double radius = dimension == IN_3D ? fmin(half.x, half.z) : half.x;
    if (top_down || !figure->is_box) radius = fmin(radius, half.y);
    return (Size){figure->is_box, radius, 2 * (top_down ? radius : half.y),
                  map_vector(node, map_point(&figure->local, box_centre(figure->bounds)))};
}

void figure_free(Figure *figure) {
    arrfree(figure->slots);
    listen_to(&figure->shape, NIL);
    drop(&figure->lowered);
}

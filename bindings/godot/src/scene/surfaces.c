#include "scene/surfaces.h"

#define FRICTION "amble_friction"
#define SPEED "amble_speed"

/* Values are rounded to this many steps a unit, so that one which is animated uses few materials.
 */
enum { STEPS = 1000 };

/* Nil unless it is there, and is a number. */
static Variant metadata(Object node, const Text *name) {
    static Method has = METHOD("Object", "has_meta", 2619796661);
    static Method get = METHOD("Object", "get_meta", 3990617847);
    if (!ASK(bool, &has, node, name)) return NIL;
    Variant value = ASK(Variant, &get, node, name, &NIL);
    if (type_of(value) != TYPE(FLOAT) && type_of(value) != TYPE(INT)) drop(&value);
    return value;
}

static double factor(Variant value) {
    return type_of(value) == TYPE(NIL) ? 1 : round(to_real(value) * STEPS) / STEPS;
}

static uint16_t material_for(Space *space, Object node, Variant friction, Variant speed) {
    amble_surface_def surface = {factor(friction), factor(speed)};
    if (surface.friction == 1 && surface.speed == 1) return 0;
    FOR_EACH (known, space->surfaces) {
        bool is_same = known->friction == surface.friction && known->speed == surface.speed;
        if (is_same) return (uint16_t)(known - space->surfaces + 1);
    }
    if (arrlen(space->surfaces) == UINT16_MAX) {
        gd_error(node, "a world has at most 65535 pairs of " FRICTION " and " SPEED);
        return 0;
    }
    arrput(space->surfaces, surface);
    uint16_t material = (uint16_t)arrlen(space->surfaces);
    succeeded(node, amble_world_set_surface(space->world, material, surface));
    return material;
}

uint16_t material_of_node(Space *space, Object node) {
    return material_for(space, node, metadata(node, NAME(FRICTION)), metadata(node, NAME(SPEED)));
}

/* A tile that leaves a number alone has 0 there. */
static Variant custom_data(Scope *scope, Variant tile_data, const char *name) {
    if (!to_bool(CALL(scope, tile_data, "has_custom_data", from_text(scope, name)))) return NIL;
    Variant value = CALL(scope, tile_data, "get_custom_data", from_text(scope, name));
    return to_real(value) != 0 ? value : NIL;
}

uint16_t material_of_tile(const Body *layer, Variant tile_data) {
    Scope scope = {0};
    uint16_t material =
        material_for(layer->space, layer->holder.node, custom_data(&scope, tile_data, FRICTION),
                     custom_data(&scope, tile_data, SPEED));
    scope_close(&scope);
    return material;
}

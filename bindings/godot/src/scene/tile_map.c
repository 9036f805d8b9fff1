/* How a TileMapLayer is read. */
#include "scene/grid.h"
#include "scene/surfaces.h"

/* Bits of a cell's alternative. */
enum { FLIP_H = 1 << 12, FLIP_V = 1 << 13, TRANSPOSE = 1 << 14 };
/* Tiles may be staggered, and their polygons larger than a cell. */
enum { OVERHANG = 3 };

static Method map_to_local = METHOD("TileMapLayer", "map_to_local", 108438297);
static Method local_to_map = METHOD("TileMapLayer", "local_to_map", 837806996);
static Method get_source = METHOD("TileMapLayer", "get_cell_source_id", 2485466453);
static Method get_coordinates = METHOD("TileMapLayer", "get_cell_atlas_coords", 3050897911);
static Method get_alternative = METHOD("TileMapLayer", "get_cell_alternative_tile", 2485466453);

static uint64_t content(Object node, Cell cell) {
    int64_t source = ASK(int64_t, &get_source, node, &cell);
    if (source < 0) return 0;
    Cell tile = ASK(Cell, &get_coordinates, node, &cell);
    return (uint64_t)(source + 1) << 48 | (uint64_t)(uint16_t)tile.x << 32 |
           (uint64_t)(uint16_t)tile.y << 16 | (uint16_t)ASK(int64_t, &get_alternative, node, &cell);
}

/* Nil for a scene tile, and for one that the tile set no longer has. */
static Variant tile_data(Scope *scope, Variant tile_set, Object node, Cell cell) {
    Variant id = from_int(ASK(int64_t, &get_source, node, &cell));
    if (!to_bool(CALL(scope, tile_set, "has_source", id))) return NIL;
    Variant source = CALL(scope, tile_set, "get_source", id);
    Cell coordinates = ASK(Cell, &get_coordinates, node, &cell);
    Variant tile = from_native(scope, TYPE(VECTOR2I), &coordinates);
    Variant alternative = from_int(ASK(int64_t, &get_alternative, node, &cell) & (FLIP_H - 1));
    bool exists = IS(to_object(source), "TileSetAtlasSource") &&
                  to_bool(CALL(scope, source, "has_tile", tile)) &&
                  to_bool(CALL(scope, source, "has_alternative_tile", tile, alternative));
    return exists ? CALL(scope, source, "get_tile_data", tile, alternative) : NIL;
}

/* The points are flipped, not the shape, since a flipped one-way tile still holds from above. */
static Variant flipped(Scope *scope, Variant points, int64_t alternative) {
    Affine flip = IDENTITY;
    flip.x.x = alternative & FLIP_H ? -1 : 1;
    flip.y.y = alternative & FLIP_V ? -1 : 1;
    if (alternative & TRANSPOSE) flip = (Affine){flip.y, flip.x, flip.z, ZERO};
    Variant result = new_value(scope, TYPE(PACKED_VECTOR2_ARRAY));
    for (int64_t i = 0, count = gd_size(points); i < count; i++) {
        Vec point = map_vector(&flip, to_vector(gd_item(scope, points, i)));
        CALL(scope, result, "append", from_vector(IN_2D, point));
    }
    return result;
}

static void add_polygon(Scope *scope, Body *body, Variant points, PartDef def, PartDef **defs) {
    if (gd_size(points) < 3) return;
    Variant pieces =
        CALL(scope, from_node(gd_singleton("Geometry2D")), "decompose_polygon_in_convex", points);
    for (int64_t i = 0, count = gd_size(pieces); i < count; i++) {
        Variant shape = gd_new(scope, "ConvexPolygonShape2D");
        CALL(scope, shape, "set_points", gd_item(scope, pieces, i));
        def.shape = shape_acquire(body->space, shape);
        arrput(*defs, def);
    }
}

static PartDef *read_content(Body *body, Cell cell) {
    Scope held = {0}, *scope = &held;
    Variant tile_set = body->grid->library.resource;
    Variant data = tile_data(scope, tile_set, body->holder.node, cell);
    int64_t alternative = ASK(int64_t, &get_alternative, body->holder.node, &cell);
    int64_t layers =
        to_object(data) ? to_int(CALL(scope, tile_set, "get_physics_layers_count")) : 0;
    PartDef *defs = NULL;
    for (int64_t each = 0; each < layers; each++) {
        Variant layer = from_int(each);
        PartDef def = {.local = IDENTITY, .material = material_of_tile(body, data)};
        def.layer =
            (uint32_t)to_int(CALL(scope, tile_set, "get_physics_layer_collision_layer", layer));
        def.velocity = to_vector(CALL(scope, data, "get_constant_linear_velocity", layer));
        int64_t count = to_int(CALL(scope, data, "get_collision_polygons_count", layer));
        for (int64_t i = 0; i < count; i++) {
            def.one_way =
                to_bool(CALL(scope, data, "is_collision_polygon_one_way", layer, from_int(i)));
            Variant points = CALL(scope, data, "get_collision_polygon_points", layer, from_int(i));
            add_polygon(scope, body, flipped(scope, points, alternative), def, &defs);
        }
    }
    scope_close(scope);
    return defs;
}

static uint64_t signature_of(Object node) {
    static Method get_tile_set = METHOD("TileMapLayer", "get_tile_set", 2678226422);
    return ask_resource(&get_tile_set, node);
}

static bool read_traits(Body *body, Traits *traits) {
    static Method enabled = METHOD("TileMapLayer", "is_enabled", 36873697);
    static Method collides = METHOD("TileMapLayer", "is_collision_enabled", 36873697);
    static Method kinematic = METHOD("TileMapLayer", "is_using_kinematic_bodies", 36873697);
    Object node = body->holder.node;
    traits->absent = !ASK(bool, &enabled, node) || !ASK(bool, &collides, node);
    traits->carries = ASK(bool, &kinematic, node);
    return signature_of(node) == body->signature;
}

static void read_parts(Body *body) {
    static const GridKind kind = {&map_to_local, &local_to_map, content, read_content};
    Scope scope = {0};
    Variant tile_set = gd_get(&scope, from_node(body->holder.node), "tile_set");
    bool collides =
        to_object(tile_set) && to_int(CALL(&scope, tile_set, "get_physics_layers_count"));
    body->signature = signature_of(body->holder.node);
    grid_read(body, &kind, tile_set, collides ? OVERHANG : -1);
    scope_close(&scope);
}

const BodyKind TILE_MAP = {read_traits, read_parts, NULL};

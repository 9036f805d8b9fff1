/* How a GridMap is read. */
#include "scene/grid.h"

enum { MOST_OVERHANG = 8 };

static Method map_to_local = METHOD("GridMap", "map_to_local", 1088329196);
static Method local_to_map = METHOD("GridMap", "local_to_map", 1257687843);
static Method get_item = METHOD("GridMap", "get_cell_item", 3724960147);
static Method get_orientation = METHOD("GridMap", "get_cell_item_orientation", 3724960147);
static Method get_scale = METHOD("GridMap", "get_cell_scale", 1740695150);

static uint64_t content(Object node, Cell cell) {
    int64_t item = ASK(int64_t, &get_item, node, &cell);
    if (item < 0) return 0;
    return (uint64_t)(item + 1) << 8 | (uint64_t)ASK(int64_t, &get_orientation, node, &cell);
}

/* An item's shapes come as a list of shape, transform, shape, transform. */
static PartDef *read_content(Body *body, Cell cell) {
    Scope scope = {0};
    Object node = body->holder.node;
    Variant library = body->grid->library.resource;
    Variant item = from_int(ASK(int64_t, &get_item, node, &cell));
    Variant orientation = from_int(ASK(int64_t, &get_orientation, node, &cell));
    Affine turn =
        to_affine(CALL(&scope, from_node(node), "get_basis_with_orthogonal_index", orientation));
    double scale = ASK(double, &get_scale, node);
    turn = (Affine){times(turn.x, scale), times(turn.y, scale), times(turn.z, scale), ZERO};

    PartDef *defs = NULL;
    if (to_bool(CALL(&scope, CALL(&scope, library, "get_item_list"), "has", item))) {
        Variant shapes = CALL(&scope, library, "get_item_shapes", item);
        for (int64_t i = 0, count = gd_size(shapes); i + 1 < count; i += 2) {
            Affine local = to_affine(gd_item(&scope, shapes, i + 1));
            PartDef def = {.shape = shape_acquire(body->space, gd_item(&scope, shapes, i)),
                           .local = compose(&turn, &local)};
            arrput(defs, def);
        }
    }
    scope_close(&scope);
    return defs;
}

/* How far the library's shapes reach from the centre of their cell; -1 if it has none. */
static double reach_of(Scope *scope, Variant library) {
    double reach = -1;
    Variant items = CALL(scope, library, "get_item_list");
    for (int64_t item = 0, item_count = gd_size(items); item < item_count; item++) {
        Variant shapes = CALL(scope, library, "get_item_shapes", gd_item(scope, items, item));
        for (int64_t i = 0, count = gd_size(shapes); i + 1 < count; i += 2) {
            Geometry geometry = geometry_read(scope, IN_3D, gd_item(scope, shapes, i));
            amble_aabb box = geometry_bounds(&geometry);
            Affine local = to_affine(gd_item(scope, shapes, i + 1));
            Vec far = add(absolute(map_point(&local, box_centre(box))),
                          map_extents(&local, box_half(box)));
            reach = fmax(reach, fmax(far.x, fmax(far.y, far.z)));
        }
    }
    return reach;
}

static uint64_t signature_of(Object node) {
    static Method get_library = METHOD("GridMap", "get_mesh_library", 3350993772);
    Vec spacing = ask_vector(IN_3D, &map_to_local, node, &(Cell){1, 1, 1});
    const double layout[] = {spacing.x, spacing.y, spacing.z, ASK(double, &get_scale, node)};
    return mix(ask_resource(&get_library, node),
               stbds_hash_bytes((void *)layout, sizeof layout, 0));
}

static bool read_traits(Body *body, Traits *traits) {
    static Method get_layer = METHOD("GridMap", "get_collision_layer", 3905245786);
    traits->layer = (uint32_t)ASK(int64_t, &get_layer, body->holder.node);
    return signature_of(body->holder.node) == body->signature;
}

static void read_parts(Body *body) {
    static const GridKind kind = {&map_to_local, &local_to_map, content, read_content};
    Scope scope = {0};
    Object node = body->holder.node;
    Variant library = gd_get(&scope, from_node(node), "mesh_library");
    Vec size = to_vector(gd_get(&scope, from_node(node), "cell_size"));
    double reach = to_object(library) ? reach_of(&scope, library) : -1;
    double cells = reach * fabs(ASK(double, &get_scale, node)) / fmin(size.x, fmin(size.y, size.z));
    body->signature = signature_of(node);
    grid_read(body, &kind, library, reach < 0 ? -1 : (int)fmin(ceil(cells), MOST_OVERHANG));
    scope_close(&scope);
}

const BodyKind GRID_MAP = {read_traits, read_parts, NULL};

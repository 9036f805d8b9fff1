/* Several shapes as one. Nested compounds are flattened, so depth costs nothing. */
#include "geometry/split_tree.h"
#include "shape/shape.h"

/* A reference with this bit is the index of a part whose own reference is 0, as that of a single
 * shape is. Any other is the offset of a PartRef in the stash. */
#define WHOLE_PART 0x80000000U

typedef struct CompoundPart {
    Shape *shape;
    Placement placement;
    uint32_t child; /* which of the given children it came from */
} CompoundPart;

typedef struct Compound {
    Shape shape;
    ARRAY(CompoundPart) parts;
    SplitTree tree;
} Compound;

typedef struct PartRef {
    uint32_t part, ref;
} PartRef;

/* Stands between a part and the compound's own collector. */
typedef struct PartCollector {
    Collector collector;
    Collector *outer;
    const Compound *compound;
    uint32_t part;
    Beam beam; /* these two are in the part's frame */
    Region region;
} PartCollector;

static bool part_add(Collector *collector, const Aabb *bounds, uint32_t ref, amble_role role) {
    const PartCollector *relay = (const PartCollector *)collector;
    Aabb placed = am_place_box(&relay->compound->parts.items[relay->part].placement, *bounds);
    uint32_t outer_ref = WHOLE_PART | relay->part;
    if (ref != 0) {
        PartRef *stashed = relay->outer->stash(relay->outer, sizeof *stashed, &outer_ref);
        if (!stashed) return false;
        *stashed = (PartRef){relay->part, ref};
    }
    return relay->outer->add(relay->outer, &placed, outer_ref, role);
}

static void *part_stash(Collector *collector, size_t size, uint32_t *offset) {
    Collector *outer = ((PartCollector *)collector)->outer;
    return outer->stash(outer, size, offset);
}

static bool part_spend(Collector *collector, double work) {
    Collector *outer = ((PartCollector *)collector)->outer;
    return outer->spend(outer, work);
}

static amble_role part_role_of(Collector *collector, uint16_t material, amble_role role) {
    Collector *outer = ((PartCollector *)collector)->outer;
    return outer->role_of(outer, material, role);
}

static bool collect_part(void *context, uint32_t index) {
    PartCollector *relay = context;
    const CompoundPart *part = &relay->compound->parts.items[index];
    relay->part = index;
    relay->collector.beam = beam_unplaced(relay->outer->beam, &part->placement, &relay->beam);
    if (relay->outer->region) {
        relay->region = region_unplaced(relay->outer->region, &part->placement);
        relay->collector.region = &relay->region;
    }
    relay->collector.box = am_unplace_box(&part->placement, relay->outer->box);
    return !aabb_overlaps(part->shape->bounds, relay->collector.box) ||
           part->shape->kind->collect(part->shape, &relay->collector);
}

static bool compound_collect(const Shape *shape, Collector *collector) {
    PartCollector relay = {.collector = {.add = part_add,
                                         .stash = part_stash,
                                         .spend = part_spend,
                                         .role_of = part_role_of},
                           .outer = collector,
                           .compound = (const Compound *)shape};
    return am_split_tree_visit(&relay.compound->tree, &collector->box, collector->beam,
                               collect_part, &relay);
}

/* The part that a piece is of. Turns the reference into that part's own. */
static const CompoundPart *part_of_piece(const Shape *shape, PieceRef *ref) {
    PartRef found = {ref->ref & ~WHOLE_PART, 0};
    if (!(ref->ref & WHOLE_PART)) found = *(const PartRef *)(const void *)(ref->stash + ref->ref);
    ref->ref = found.ref;
    return &((const Compound *)shape)->parts.items[found.part];
}

static void compound_piece(const Shape *shape, PieceRef ref, const Placement *placement,
                           Piece *piece) {
    const CompoundPart *part = part_of_piece(shape, &ref);
    Placement chained = am_placement_chain(placement, &part->placement);
    part->shape->kind->piece(part->shape, ref, &chained, piece);
}

static void compound_describe(const Shape *shape, PieceRef ref, const Spot *spot,
                              amble_surface *surface) {
    const CompoundPart *part = part_of_piece(shape, &ref);
    surface->child = part->child;
    if (!part->shape->kind->describe) return;
    Spot in_part = {unplace_point(&part->placement, spot->point),
                    unplace_vector(&part->placement, spot->normal)};
    part->shape->kind->describe(part->shape, ref, &in_part, surface);
}

static Vec3 compound_one_way(const Shape *shape, PieceRef ref) {
    const CompoundPart *part = part_of_piece(shape, &ref);
    if (!part->shape->kind->one_way) return v_all(0);
    return place_vector(&part->placement, part->shape->kind->one_way(part->shape, ref));
}

static void compound_release(Shape *shape) {
    Compound *compound = (Compound *)shape;
    for (uint32_t i = 0; i < compound->parts.count; i++) {
        compound->parts.items[i].shape->parents--;
        am_shape_drop(compound->parts.items[i].shape);
    }
    ARRAY_RELEASE(&shape->allocator, compound->parts);
    am_split_tree_release(&compound->tree, &shape->allocator);
}

static const ShapeKind compound_kind = {.collect = compound_collect,
                                        .piece = compound_piece,
                                        .describe = compound_describe,
                                        .one_way = compound_one_way,
                                        .release = compound_release,
                                        .size = sizeof(Compound)};

static amble_status check_part_count(size_t count) {
    REQUIRE_WITHIN_LIMIT(count <= AMBLE_MAX_CHILDREN, "children",
                         "must number at most 100000, with those of nested compounds");
    return AMBLE_OK;
}

static amble_status add_part(Compound *compound, CompoundPart part) {
    TRY(check_part_count((size_t)compound->parts.count + 1));
    REQUIRE_VECTOR(part.placement.offset, "position");
    if (!ARRAY_PUSH(&compound->shape.allocator, compound->parts, part)) return am_no_memory();
    part.shape->references++;
    part.shape->parents++;
    return AMBLE_OK;
}

static amble_status add_child(Compound *compound, amble_world *world, const amble_child *child,
                              uint32_t index) {
    Shape *shape;
    amble_pose pose;
    TRY(am_shape_find(world, child->shape, &shape));
    TRY(am_pose_clean(child->pose, &pose));
    Placement placement = am_placement(pose, v_all(1));
    if (shape->kind != &compound_kind)
        return add_part(compound, (CompoundPart){shape, placement, index});
    const Compound *nested = (const Compound *)shape;
    for (uint32_t i = 0; i < nested->parts.count; i++) {
        const CompoundPart *part = &nested->parts.items[i];
        Placement chained = am_placement_chain(&placement, &part->placement);
        TRY(add_part(compound, (CompoundPart){part->shape, chained, index}));
    }
    return AMBLE_OK;
}

/* A part that can be edited may grow without the compound being told. */
static bool build_part_tree(Compound *compound, const amble_allocator *allocator) {
    uint32_t count = compound->parts.count;
    Aabb *boxes = am_allocate(allocator, count, sizeof *boxes);
    if (!boxes) return false;
    compound->shape.bounds = aabb_empty();
    for (uint32_t i = 0; i < count; i++) {
        const CompoundPart *part = &compound->parts.items[i];
        boxes[i] = part->shape->edits ? aabb_endless()
                                      : am_place_box(&part->placement, part->shape->bounds);
        compound->shape.bounds = aabb_union(compound->shape.bounds, boxes[i]);
    }
    bool built = am_split_tree_build(&compound->tree, allocator, boxes, count);
    am_release(allocator, boxes, count, sizeof *boxes);
    return built;
}

static amble_status fill_compound(Compound *compound, amble_world *world,
                                  const amble_child *children, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) TRY(add_child(compound, world, &children[i], i));
    return build_part_tree(compound, &shape_store(world)->allocator) ? AMBLE_OK : am_no_memory();
}

amble_status amble_shape_compound(amble_world *world, const amble_child *children, size_t count,
                                  amble_shape_id *shape) {
    REQUIRE(children || count == 0, "children", "must not be null");
    TRY(check_part_count(count));
    TRY(am_shape_may_add(world, shape));
    Compound made = {.shape = {.kind = &compound_kind, .allocator = shape_store(world)->allocator}};
    amble_status status = fill_compound(&made, world, children, (uint32_t)count);
    if (!status) return am_shape_add(world, &made.shape, shape);
    compound_release(&made.shape);
    return status;
}

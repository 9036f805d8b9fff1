#include "shape/mesh_tree.h"

#include <string.h>

enum { MESH_BINS = 16 };

typedef struct ItemRange {
    uint32_t first, count;
    FloatBounds bounds;
} ItemRange;

typedef struct MeshBuilder {
    MeshNodes *nodes;
    MeshItem *items;
    const amble_allocator *allocator;
} MeshBuilder;

/* Sorts items into bins by their centres along one axis. */
typedef struct Binning {
    int axis;
    double low, scale;
} Binning;

static FloatBounds no_bounds(void) {
    return (FloatBounds){lanes_all(FLT_MAX), lanes_all(-FLT_MAX)};
}

static FloatBounds bounds_union(FloatBounds a, FloatBounds b) {
    return (FloatBounds){lanes_min(a.min, b.min), lanes_max(a.max, b.max)};
}

static FloatBounds item_bounds(const MeshItem *item) {
    return (FloatBounds){lanes_load(item->min), lanes_load(item->max)};
}

static double bounds_area(FloatBounds bounds) {
    float min[4], max[4];
    lanes_store(min, bounds.min);
    lanes_store(max, bounds.max);
    Vec3 size = v_sub(vec3(max[0], max[1], max[2]), vec3(min[0], min[1], min[2]));
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static ItemRange item_range(const MeshItem *items, uint32_t first, uint32_t count) {
    ItemRange range = {first, count, no_bounds()};
    for (uint32_t i = first; i < first + count; i++) {
        range.bounds = bounds_union(range.bounds, item_bounds(&items[i]));
    }
    return range;
}

static double twice_centre(const MeshItem *item, int axis) {
    return (double)item->min[axis] + item->max[axis];
}

/* Along the axis on which the centres spread most. The scale is 0 if they do not. */
static Binning choose_binning(const MeshItem *items, uint32_t count) {
    Aabb centres = aabb_empty();
    for (const MeshItem *item = items; item < items + count; item++) {
        centres = aabb_with(
            centres, vec3(twice_centre(item, 0), twice_centre(item, 1), twice_centre(item, 2)));
    }
    Vec3 spread = v_sub(centres.max, centres.min);
    double widest = v_largest(spread);
    int axis = spread.x == widest ? 0 : spread.y == widest ? 1 : 2;
    return (Binning){axis, v_at(centres.min, axis), widest > 0 ? (MESH_BINS - 0.5) / widest : 0};
}

static int bin_of(const Binning *binning, const MeshItem *item) {
    return (int)((twice_centre(item, binning->axis) - binning->low) * binning->scale);
}

/* The first bin of the cheapest right half. Sets both halves' counts and bounds. */
static int choose_split(const MeshItem *items, uint32_t count, const Binning *binning,
                        ItemRange halves[2]) {
    ItemRange bins[MESH_BINS];
    for (int bin = 0; bin < MESH_BINS; bin++) bins[bin] = (ItemRange){0, 0, no_bounds()};
    for (const MeshItem *item = items; item < items + count; item++) {
        ItemRange *bin = &bins[bin_of(binning, item)];
        bin->count++;
        bin->bounds = bounds_union(bin->bounds, item_bounds(item));
    }
    FloatBounds from_here[MESH_BINS];
    FloatBounds right = no_bounds();
    for (int bin = MESH_BINS - 1; bin > 0; bin--)
        from_here[bin] = right = bounds_union(right, bins[bin].bounds);

    ItemRange left = bins[0];
    double least_cost = DBL_MAX;
    int split = 0;
    for (int bin = 1; bin < MESH_BINS; bin++) {
        if (bins[bin].count == 0) continue;
        uint32_t rest = count - left.count;
        double cost = bounds_area(left.bounds) * left.count + bounds_area(from_here[bin]) * rest;
        if (cost < least_cost) {
            least_cost = cost;
            split = bin;
            halves[0] = left;
            halves[1] = (ItemRange){0, rest, from_here[bin]};
        }
        left.count += bins[bin].count;
        left.bounds = bounds_union(left.bounds, bins[bin].bounds);
    }
    return split;
}

static void split_range(MeshItem *all, ItemRange range, bool by_area, ItemRange halves[2]) {
    MeshItem *items = all + range.first;
    Binning binning = choose_binning(items, range.count);
    int split = by_area ? choose_split(items, range.count, &binning, halves) : 0;
    if (split == 0) {
        halves[0] = item_range(all, range.first, range.count / 2);
        halves[1] = item_range(all, range.first + range.count / 2, range.count - range.count / 2);
        return;
    }
    MeshItem *middle = items + halves[0].count;
    MeshItem *right = middle;
    for (MeshItem *left = items; left < middle; left++) {
        if (bin_of(&binning, left) < split) continue;
        while (bin_of(&binning, right) >= split) right++;
        MeshItem swapped = *left;
        *left = *right;
        *right++ = swapped;
    }
    halves[0].first = range.first;
    halves[1].first = range.first + halves[0].count;
}

/* Splits a range into up to four, the most crowded first. Returns how many. */
static int split_in_four(MeshItem *items, ItemRange range, bool by_area, ItemRange parts[4]) {
    parts[0] = range;
    int count = 1;
    for (; count < 4; count++) {
        int fullest = 0;
        for (int i = 1; i < count; i++) {
            if (parts[i].count > parts[fullest].count) fullest = i;
        }
        if (parts[fullest].count <= MESH_LEAF_SIZE) break;
        memmove(&parts[fullest + 1], &parts[fullest], (size_t)(count - fullest) * sizeof *parts);
        split_range(items, parts[fullest], by_area, &parts[fullest]);
    }
    return count;
}

static bool build_mesh_node(MeshBuilder *builder, ItemRange range, int depth) {
    uint32_t place = builder->nodes->count;
    if (!ARRAY_RESERVE(builder->allocator, *builder->nodes, place + 1)) return false;
    builder->nodes->count++;
    ItemRange parts[4];
    int count = split_in_four(builder->items, range, depth < MESH_AREA_DEPTH, parts);
    MeshNode node;
    for (int i = 0; i < 4; i++) {
        ItemRange part = i < count ? parts[i] : (ItemRange){0, 0, no_bounds()};
        float min[4], max[4];
        lanes_store(min, part.bounds.min);
        lanes_store(max, part.bounds.max);
        for (int axis = 0; axis < 3; axis++) {
            node.min[axis][i] = min[axis];
            node.max[axis][i] = max[axis];
        }
        if (part.count <= MESH_LEAF_SIZE) {
            node.child[i] = part.first << MESH_COUNT_BITS | part.count;
            continue;
        }
        node.child[i] = builder->nodes->count << MESH_COUNT_BITS;
        if (!build_mesh_node(builder, part, depth + 1)) return false;
    }
    builder->nodes->items[place] = node;
    return true;
}

bool am_mesh_tree_build(MeshNodes *nodes, MeshItem *items, uint32_t count,
                        const amble_allocator *allocator) {
    MeshNodes roomy = {0};
    MeshBuilder builder = {&roomy, items, allocator};
    bool built = ARRAY_RESERVE(allocator, roomy, count / 5 + 1) &&
                 build_mesh_node(&builder, item_range(items, 0, count), 0) &&
                 ARRAY_RESERVE(allocator, *nodes, roomy.count);
    if (built) {
        memcpy(nodes->items, roomy.items, roomy.count * sizeof(MeshNode));
        nodes->count = roomy.count;
    }
    ARRAY_RELEASE(allocator, roomy);
    return built;
}

#include "shape/mesh_tree.h"

#include <string.h>

/* A large range is split as a sample of it suggests, so that it is read only once. */
enum { MESH_BINS = 16, MESH_SAMPLE = 256 };

typedef struct ItemRange {
    uint32_t first, count;
    FloatBounds bounds;
} ItemRange;

typedef struct MeshBuilder {
    MeshNodes *nodes;
    MeshItem *items;
    const amble_allocator *allocator;
    uint32_t most_nodes;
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

/* Along the axis on which the centres of items `spacing` apart spread most. The scale is 0 if they
 * do not. */
static Binning choose_binning(const MeshItem *items, uint32_t count, uint32_t spacing) {
    Aabb centres = aabb_empty();
    for (uint32_t i = 0; i < count; i += spacing) {
        const MeshItem *item = &items[i];
        centres = aabb_with(
            centres, vec3(twice_centre(item, 0), twice_centre(item, 1), twice_centre(item, 2)));
    }
    Vec3 spread = v_sub(centres.max, centres.min);
    double widest = v_largest(spread);
    int axis = spread.x == widest ? 0 : spread.y == widest ? 1 : 2;
    return (Binning){axis, v_at(centres.min, axis), widest > 0 ? (MESH_BINS - 0.5) / widest : 0};
}

static double place_in_bins(const Binning *binning, const MeshItem *item) {
    return (twice_centre(item, binning->axis) - binning->low) * binning->scale;
}

/* The first bin of the cheapest right half, by the same items; 0 if there is no split. */
static int choose_split(const MeshItem *items, uint32_t count, uint32_t spacing,
                        const Binning *binning) {
    ItemRange bins[MESH_BINS];
    for (int bin = 0; bin < MESH_BINS; bin++) bins[bin] = (ItemRange){0, 0, no_bounds()};
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i += spacing, total++) {
        ItemRange *bin = &bins[(int)place_in_bins(binning, &items[i])];
        bin->count++;
        bin->bounds = bounds_union(bin->bounds, item_bounds(&items[i]));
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
        double cost = bounds_area(left.bounds) * left.count +
                      bounds_area(from_here[bin]) * (total - left.count);
        if (cost < least_cost) {
            least_cost = cost;
            split = bin;
        }
        left.count += bins[bin].count;
        left.bounds = bounds_union(left.bounds, bins[bin].bounds);
    }
    return split;
}

/* In one pass, which also finds both halves' bounds. */
static void partition(MeshItem *all, ItemRange range, const Binning *binning, int split,
                      ItemRange halves[2]) {
    MeshItem *left = all + range.first, *right = left + range.count;
    FloatBounds lower = no_bounds(), upper = no_bounds();
    for (;;) {
        for (; left < right && place_in_bins(binning, left) < split; left++)
            lower = bounds_union(lower, item_bounds(left));
        for (; left < right && place_in_bins(binning, right - 1) >= split; right--)
            upper = bounds_union(upper, item_bounds(right - 1));
        if (left == right) break;
        MeshItem swapped = *left;
        *left = right[-1];
        right[-1] = swapped;
    }
    uint32_t middle = (uint32_t)(left - all);
    halves[0] = (ItemRange){range.first, middle - range.first, lower};
    halves[1] = (ItemRange){middle, range.first + range.count - middle, upper};
}

static void split_range(MeshItem *all, ItemRange range, bool by_area, ItemRange halves[2]) {
    const MeshItem *items = all + range.first;
    uint32_t spacing = range.count / MESH_SAMPLE | 1; /* odd, since triangles come in pairs */
    Binning binning = choose_binning(items, range.count, spacing);
    int split = by_area ? choose_split(items, range.count, spacing, &binning) : 0;
    if (split) {
        partition(all, range, &binning, split, halves);
        return;
    }
    halves[0] = item_range(all, range.first, range.count / 2);
    halves[1] = item_range(all, range.first + range.count / 2, range.count - range.count / 2);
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
    if (place == builder->nodes->capacity &&
        !ARRAY_RESERVE(builder->allocator, *builder->nodes, builder->most_nodes))
        return false;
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
    /* A node has four children, or else over four items. Most meshes need one for every seven. */
    MeshBuilder builder = {nodes, items, allocator, count / 3 + 1};
    return ARRAY_RESERVE(allocator, *nodes, count / 6 + 1) &&
           build_mesh_node(&builder, item_range(items, 0, count), 0);
}

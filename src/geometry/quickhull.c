#include "geometry/quickhull.h"

#define HULL_GRID_STEPS 0x1p35
/* On the grid a volume's rounding error is under 2^59. One that comes out smaller than this is
 * therefore known from its low 64 bits, which integers give exactly. */
#define SMALL_VOLUME 0x1p61
/* Points within this many steps of a line are a line. */
#define THINNEST_CLOUD 4

static uint64_t low_bits(double whole) { return (uint64_t)(int64_t)whole; }

static uint64_t low_bits_of_minor(double a, double b, double c, double d) {
    return low_bits(a) * low_bits(b) - low_bits(c) * low_bits(d);
}

/* Six times the volume between a triangle and a point: above 0 if, and only if, it is outside. */
static double volume_over(const Quickhull *work, const uint32_t corners[3], uint32_t point) {
    Vec3 base = work->grid[corners[0]];
    Vec3 one = v_sub(work->grid[corners[1]], base);
    Vec3 two = v_sub(work->grid[corners[2]], base);
    Vec3 out = v_sub(work->grid[point], base);
    double volume = v_dot(v_cross(one, two), out);
    if (fabs(volume) >= SMALL_VOLUME) return volume;
    uint64_t exact = low_bits(out.x) * low_bits_of_minor(one.y, two.z, one.z, two.y) +
                     low_bits(out.y) * low_bits_of_minor(one.z, two.x, one.x, two.z) +
                     low_bits(out.z) * low_bits_of_minor(one.x, two.y, one.y, two.x);
    return exact >> 63 ? -(double)(0 - exact) : (double)exact;
}

static double onto_grid(double value, double low, double high) {
    return high > low ? floor((value - low) / (high - low) * HULL_GRID_STEPS + 0.5) : 0;
}

static void snap_cloud(Quickhull *work, const Vec3 *cloud) {
    Aabb box = aabb_empty();
    for (uint32_t i = 0; i < work->count; i++) box = aabb_with(box, cloud[i]);
    for (uint32_t i = 0; i < work->count; i++) {
        work->grid[i] = vec3(onto_grid(cloud[i].x, box.min.x, box.max.x),
                             onto_grid(cloud[i].y, box.min.y, box.max.y),
                             onto_grid(cloud[i].z, box.min.z, box.max.z));
    }
}

/* The point furthest from a line through `from`, or from that point if the direction is zero. */
static uint32_t furthest_from_line(const Quickhull *work, uint32_t from, Vec3 direction,
                                   double *distance) {
    uint32_t furthest = from;
    double most = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        double length2 = v_length2(v_across(v_sub(work->grid[i], work->grid[from]), direction));
        if (length2 <= most) continue;
        most = length2;
        furthest = i;
    }
    *distance = sqrt(most);
    return furthest;
}

/* The point furthest from a triangle's plane, or a made-up apex if all are in it. */
static uint32_t furthest_from_plane(Quickhull *work, const uint32_t corners[3]) {
    Vec3 base = work->grid[corners[0]];
    Vec3 normal =
        v_abs(v_cross(v_sub(work->grid[corners[1]], base), v_sub(work->grid[corners[2]], base)));
    int axis = normal.x == v_largest(normal) ? 0 : normal.y >= normal.z ? 1 : 2;
    work->grid[work->count] = v_add(base, v_axis(axis, HULL_GRID_STEPS / 2));
    uint32_t furthest = work->count;
    double most = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        double volume = fabs(volume_over(work, corners, i));
        if (volume <= most) continue;
        most = volume;
        furthest = i;
    }
    return furthest;
}

static bool add_facet(Quickhull *work, Facet facet) {
    uint32_t index = work->first_free;
    if (index != NO_INDEX) {
        work->first_free = work->facets.items[index].link;
    } else {
        if (!ARRAY_RESERVE(work->allocator, work->facets, work->facets.count + 1)) return false;
        index = work->facets.count++;
    }
    facet.link = NO_INDEX;
    work->facets.items[index] = facet;
    work->new_facet[facet.corners[0]] = index;
    return ARRAY_PUSH(work->allocator, work->made, index);
}

/* Gives a point to the first new facet that it is outside, if any. */
static void assign_point(Quickhull *work, uint32_t point) {
    for (uint32_t i = 0; i < work->made.count; i++) {
        Facet *facet = &work->facets.items[work->made.items[i]];
        if (volume_over(work, facet->corners, point) <= 0) continue;
        work->next_outside[point] = facet->link;
        facet->link = point;
        return;
    }
}

static bool start_tetrahedron(Quickhull *work, uint32_t third) {
    uint32_t base[3] = {work->ends[0], work->ends[1], third};
    uint32_t apex = furthest_from_plane(work, base);
    if (volume_over(work, base, apex) > 0) {
        base[1] = third;
        base[2] = work->ends[1];
    }
    if (!add_facet(work,
                   (Facet){.corners = {base[0], base[1], base[2]}, .neighbours = {1, 2, 3}})) {
        return false;
    }
    for (uint32_t i = 0; i < 3; i++) {
        Facet side = {.corners = {base[(i + 1) % 3], base[i], apex},
                      .neighbours = {0, 1 + (i + 2) % 3, 1 + (i + 1) % 3}};
        if (!add_facet(work, side)) return false;
    }
    for (uint32_t point = 0; point < work->count; point++) assign_point(work, point);
    return true;
}

static uint32_t furthest_outside(const Quickhull *work, const Facet *facet) {
    uint32_t furthest = facet->link;
    double most = 0;
    for (uint32_t point = facet->link; point != NO_INDEX; point = work->next_outside[point]) {
        double volume = volume_over(work, facet->corners, point);
        if (volume <= most) continue;
        most = volume;
        furthest = point;
    }
    return furthest;
}

/* Joins the apex to an edge of a removed facet whose neighbour stays. */
static bool raise_on_edge(Quickhull *work, Facet removed, int edge, uint32_t apex) {
    uint32_t from = removed.corners[edge];
    uint32_t to = removed.corners[(edge + 1) % 3];
    uint32_t staying = removed.neighbours[edge];
    if (!add_facet(work, (Facet){.corners = {from, to, apex}, .neighbours = {staying}}))
        return false;
    Facet *beyond = &work->facets.items[staying];
    for (int i = 0; i < 3; i++) {
        if (beyond->corners[i] == to) beyond->neighbours[i] = work->new_facet[from];
    }
    return true;
}

/* Removes the facets that the apex sees, into `seen`, and covers the hole, into `made`. */
static bool replace_seen_facets(Quickhull *work, uint32_t first, uint32_t apex) {
    work->seen.count = work->made.count = 0;
    work->facets.items[first].removed = true;
    if (!ARRAY_PUSH(work->allocator, work->seen, first)) return false;
    for (uint32_t i = 0; i < work->seen.count; i++) {
        Facet facet = work->facets.items[work->seen.items[i]];
        for (int edge = 0; edge < 3; edge++) {
            Facet *beyond = &work->facets.items[facet.neighbours[edge]];
            if (beyond->removed) continue;
            beyond->removed = volume_over(work, beyond->corners, apex) > 0;
            bool added = beyond->removed
                             ? ARRAY_PUSH(work->allocator, work->seen, facet.neighbours[edge])
                             : raise_on_edge(work, facet, edge, apex);
            if (!added) return false;
        }
    }
    return true;
}

static bool expand_facet(Quickhull *work, uint32_t first) {
    uint32_t apex = furthest_outside(work, &work->facets.items[first]);
    if (!replace_seen_facets(work, first, apex)) return false;
    Facet *facets = work->facets.items;
    for (uint32_t i = 0; i < work->made.count; i++) {
        uint32_t index = work->made.items[i];
        uint32_t next = work->new_facet[facets[index].corners[1]];
        facets[index].neighbours[1] = next;
        facets[next].neighbours[2] = index;
    }
    for (uint32_t i = 0; i < work->seen.count; i++) {
        Facet *removed = &facets[work->seen.items[i]];
        for (uint32_t point = removed->link; point != NO_INDEX;) {
            uint32_t next = work->next_outside[point];
            if (point != apex) assign_point(work, point);
            point = next;
        }
        removed->link = work->first_free;
        work->first_free = work->seen.items[i];
    }
    return true;
}

/* Going round in passes grows the hull evenly, which keeps each step's work small. */
static bool expand_all_facets(Quickhull *work) {
    for (bool grew = true; grew;) {
        grew = false;
        uint32_t count = work->facets.count;
        for (uint32_t i = 0; i < count; i++) {
            if (work->facets.items[i].removed || work->facets.items[i].link == NO_INDEX) continue;
            if (!expand_facet(work, i)) return false;
            grew = true;
        }
    }
    return true;
}

bool am_quickhull(Quickhull *work, const amble_allocator *allocator, const Vec3 *cloud,
                  uint32_t count) {
    *work = (Quickhull){.allocator = allocator, .count = count, .first_free = NO_INDEX};
    work->grid = am_allocate(allocator, count + 1, sizeof *work->grid);
    work->next_outside = am_allocate(allocator, count, sizeof *work->next_outside);
    work->new_facet = am_allocate(allocator, count + 1, sizeof *work->new_facet);
    if (!work->grid || !work->next_outside || !work->new_facet) return false;
    snap_cloud(work, cloud);
    double distance;
    work->ends[0] = furthest_from_line(work, 0, v_all(0), &distance);
    work->ends[1] = furthest_from_line(work, work->ends[0], v_all(0), &distance);
    Vec3 along = v_unit(v_sub(work->grid[work->ends[1]], work->grid[work->ends[0]]));
    uint32_t third = furthest_from_line(work, work->ends[0], along, &distance);
    return distance <= THINNEST_CLOUD ||
           (start_tetrahedron(work, third) && expand_all_facets(work));
}

void am_quickhull_release(Quickhull *work) {
    am_release(work->allocator, work->grid, work->count + 1, sizeof *work->grid);
    am_release(work->allocator, work->next_outside, work->count, sizeof *work->next_outside);
    am_release(work->allocator, work->new_facet, work->count + 1, sizeof *work->new_facet);
    ARRAY_RELEASE(work->allocator, work->facets);
    ARRAY_RELEASE(work->allocator, work->seen);
    ARRAY_RELEASE(work->allocator, work->made);
}

#include "explore/findings.h"

#include <stdlib.h>

/* Points fall into cells of a grid, and cells that touch, corners included, make a cluster. */
typedef struct Clusters {
    const Site *site;
    double width, depth;
    IndexMap cell_at;
    LIST(uint32_t) parents; /* a forest over the cells, with a cluster in each tree */
} Clusters;

static uint32_t root_of(Clusters *clusters, uint32_t cell) {
    uint32_t *parents = clusters->parents.items;
    while (parents[cell] != cell) cell = parents[cell] = parents[parents[cell]];
    return cell;
}

static uint64_t cell_key(const Clusters *clusters, amble_vec3 point) {
    return grid_key(clusters->site, point, clusters->width, clusters->depth);
}

static bool cluster_add(Clusters *clusters, amble_vec3 point) {
    uint64_t key = cell_key(clusters, point);
    if (index_map_find(&clusters->cell_at, key) != NOWHERE) return true;
    uint32_t cell = (uint32_t)clusters->parents.count;
    if (!LIST_ADD(clusters->parents, cell) || !index_map_add(&clusters->cell_at, key, cell))
        return false;
    for (int i = 0; i < 27; i++) {
        int64_t step = (i % 3 - 1) * KEY_STRIDES[0] + (i / 3 % 3 - 1) * KEY_STRIDES[1] +
                       (i / 9 - 1) * KEY_STRIDES[2];
        uint32_t near = index_map_find(&clusters->cell_at, key + (uint64_t)step);
        if (near != NOWHERE) clusters->parents.items[root_of(clusters, near)] = cell;
    }
    return true;
}

/* A number below the count of cells. */
static uint32_t cluster_of(Clusters *clusters, amble_vec3 point) {
    return root_of(clusters, index_map_find(&clusters->cell_at, cell_key(clusters, point)));
}

static void clusters_free(Clusters *clusters) {
    free(clusters->cell_at.slots);
    free(clusters->parents.items);
}

typedef struct Gap {
    const Brink *plainest;
    amble_aabb extent;
    size_t falls;
} Gap;

static bool list_gaps(Findings *findings, Clusters *clusters, Gap *gaps) {
    const Search *search = findings->search;
    for (size_t i = 0; i < search->brinks.count; i++) {
        const Brink *brink = &search->brinks.items[i];
        Gap *gap = &gaps[cluster_of(clusters, brink->point)];
        if (!gap->plainest) gap->extent = NO_BOUNDS;
        if (!gap->plainest || is_plainer(brink, gap->plainest)) gap->plainest = brink;
        gap->extent = grown_to(gap->extent, to_map(clusters->site, brink->point));
        gap->falls += brink->falls;
    }
    for (const Gap *gap = gaps; gap < gaps + clusters->parents.count; gap++) {
        if (gap->plainest &&
            !LIST_ADD(findings->list, (Finding){.kind = FINDING_FALL,
                                                .position = gap->plainest->point,
                                                .extent = gap->extent,
                                                .route = gap->plainest->route,
                                                .outings = gap->falls,
                                                .jumped = gap->plainest->jumped})) {
            return false;
        }
    }
    return true;
}

static bool gather_falls(Findings *findings) {
    const Search *search = findings->search;
    const Site *site = search->atlas.site;
    double size = fmax(site->brief->settings.height, 3 * search->atlas.width);
    Clusters clusters = {.site = site, .width = size, .depth = size};
    Gap *gaps = calloc(search->brinks.count + 1, sizeof *gaps);
    bool going = gaps != NULL;
    for (size_t i = 0; going && i < search->brinks.count; i++) {
        going = cluster_add(&clusters, search->brinks.items[i].point);
    }
    going = going && list_gaps(findings, &clusters, gaps);
    clusters_free(&clusters);
    free(gaps);
    return going;
}

static bool gather_traps(Findings *findings) {
    const Atlas *atlas = &findings->search->atlas;
    for (uint32_t number = 0; number < atlas->regions.count; number++) {
        if (!search_is_trap(findings->search, number)) continue;
        const Region *region = &atlas->regions.items[number];
        const Spot *entry = &atlas->spots.items[region->first_spot];
        Finding trap = {.kind = FINDING_TRAP,
                        .position = entry->position,
                        .extent = NO_BOUNDS,
                        .route = entry->arrival,
                        .outings = region->launches,
                        .region = number};
        for (size_t i = 0; i < atlas->spots.count; i++) {
            const Spot *spot = &atlas->spots.items[i];
            if (spot->region != number) continue;
            trap.extent = grown_to(trap.extent, to_map(atlas->site, spot->position));
        }
        if (!LIST_ADD(findings->list, trap)) return false;
    }
    return true;
}

static int compare_numbers(double a, double b) { return (a > b) - (a < b); }

static int compare_points(amble_vec3 a, amble_vec3 b) {
    if (a.x != b.x) return compare_numbers(a.x, b.x);
    return a.y != b.y ? compare_numbers(a.y, b.y) : compare_numbers(a.z, b.z);
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    if (a->kind != b->kind) return compare_numbers(a->kind, b->kind);
    if (a->outings != b->outings) return a->outings > b->outings ? -1 : 1;
    return compare_points(a->position, b->position);
}

static int compare_patches(const void *left, const void *right) {
    const Patch *a = left;
    const Patch *b = right;
    return a->area != b->area ? compare_numbers(b->area, a->area)
                              : compare_points(a->position, b->position);
}

static bool gather_missed(Findings *findings) {
    const Atlas *atlas = &findings->search->atlas;
    const Spot *end = atlas->spots.items + atlas->spots.count;
    double spot_area = atlas->width * atlas->width;
    Clusters clusters = {.site = atlas->site, .width = atlas->width, .depth = atlas->depth};
    bool going = true;
    for (const Spot *spot = atlas->spots.items; going && spot < end; spot++) {
        going = !atlas_is_missed(atlas, spot) ||
                (cluster_add(&clusters, spot->position) &&
                 LIST_ADD(findings->missed, (Patch){spot->position, 0}));
    }
    /* Each spot has a cell to itself, so the cells are numbered as the patches are. */
    Patch *patches = findings->missed.items;
    for (uint32_t i = 0; going && i < findings->missed.count; i++) {
        patches[root_of(&clusters, i)].area += spot_area;
    }
    clusters_free(&clusters);
    findings->reached_area = atlas->reached_count * spot_area;
    findings->missed_area = (double)findings->missed.count * spot_area;
    if (patches) qsort(patches, findings->missed.count, sizeof *patches, compare_patches);
    while (patches && findings->missed.count && patches[findings->missed.count - 1].area == 0) {
        findings->missed.count--;
    }
    return going;
}

bool findings_gather(Findings *findings, const Search *search, Problem *problem) {
    findings->search = search;
    if (!gather_falls(findings) || !gather_traps(findings) || !gather_missed(findings)) {
        return problem_no_memory(problem);
    }
    Finding *list = findings->list.items;
    if (list) qsort(list, findings->list.count, sizeof *list, compare_findings);
    for (size_t i = 0; list && i < findings->list.count; i++) {
        list[i].number = ++findings->counts[list[i].kind];
    }
    return true;
}

void findings_free(Findings *findings) {
    free(findings->list.items);
    free(findings->missed.items);
}

/* Tells a level from the great flat floor, and perhaps the sky box, that it was built on. */
#include "explore/site.h"

/* A backdrop covers this share of the plan, as a disc does, and is this many times as wide as all
 * the rest. */
static const double LEAST_COVER = 0.75;
static const double LEAST_RATIO = 4;
static const double FOCUS_MARGIN = 3; /* body heights */

static bool lies_at(const Site *site, double low, double high, double plane) {
    return fmax(fabs(low - plane), fabs(high - plane)) <= site->brief->settings.skin;
}

/* Whether a face lies flat at that height, or in a side of the level's bounds. */
static bool is_plain(const Site *site, amble_aabb face, double ground) {
    amble_aabb all = site->bounds;
    return lies_at(site, face.min.y, face.max.y, ground) ||
           lies_at(site, face.min.y, face.max.y, all.min.y) ||
           lies_at(site, face.min.x, face.max.x, all.min.x) ||
           lies_at(site, face.min.x, face.max.x, all.max.x) ||
           lies_at(site, face.min.z, face.max.z, all.min.z) ||
           lies_at(site, face.min.z, face.max.z, all.max.z);
}

static double widest(amble_aabb box) { return fmax(size_of(box).x, size_of(box).z); }

void site_find_backdrop(Site *site) {
    site->focus = site->bounds;
    double ground = site->bounds.min.y;
    double largest_floor = 0;
    for (size_t i = 0; i < site->mesh.triangles.count; i++) {
        Facet facet = site_facet(site, i);
        double height = facet.box.min.y;
        bool is_sky = lies_at(site, height, height, site->bounds.max.y);
        if (is_sky || facet.normal.y * facet.area <= largest_floor) continue;
        largest_floor = facet.normal.y * facet.area;
        ground = height;
    }
    double cover = 0;
    amble_aabb rest = NO_BOUNDS;
    for (size_t i = 0; i < site->mesh.triangles.count; i++) {
        Facet facet = site_facet(site, i);
        bool is_sky = lies_at(site, facet.box.min.y, facet.box.max.y, site->bounds.max.y) &&
                      LEAST_RATIO * widest(facet.box) > widest(site->bounds);
        if (is_plain(site, facet.box, ground)) {
            cover += fabs(facet.normal.y) * facet.area;
        } else if (!is_sky) {
            rest = grown_to(grown_to(rest, facet.box.min), facet.box.max);
        }
    }
    amble_vec3 size = size_of(site->bounds);
    site->has_backdrop = cover >= LEAST_COVER * size.x * size.z && rest.min.x <= rest.max.x &&
                         LEAST_RATIO * widest(rest) <= widest(site->bounds);
    if (!site->has_backdrop) return;
    for (size_t i = 0; i < site->brief->starts.count; i++) {
        rest =
            grown_to(rest, to_map(site, times(site->brief->starts.items[i], site->brief->scale)));
    }
    double margin = FOCUS_MARGIN * site->brief->settings.height;
    site->focus = (amble_aabb){minus(rest.min, (amble_vec3){margin, 0, margin}),
                               plus(rest.max, (amble_vec3){margin, 0, margin})};
    site->backdrop_height = ground;
}

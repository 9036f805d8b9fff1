#include "explore/solids.h"

#include <stdlib.h>

#include "base/random.h"

enum { MOST_CROSSINGS = 7 }; /* of faces, by a ray that looks for the way out */

bool solids_build(const Site *site, amble_world **solids, Problem *problem) {
    size_t count = site->mesh.triangles.count;
    uint64_t seed = 1;
    amble_vec3 *corners = calloc(3 * count + 1, sizeof *corners);
    if (!corners) return problem_no_memory(problem);
    for (size_t i = 0; i < count; i++) {
        Facet facet = site_facet(site, i);
        double swelling = site->brief->settings.skin * (0.1 + draw_share(&seed));
        for (int k = 0; k < 3; k++) {
            corners[3 * i + k] =
                to_world(site, plus(facet.corners[k], times(facet.normal, swelling)));
        }
    }
    amble_mesh_def mesh = amble_mesh_defaults();
    mesh.vertices = (amble_points){corners, 3 * count, 0, AMBLE_DOUBLE};
    mesh.triangle_count = count;
    amble_collider_def collider = amble_collider_defaults();
    amble_status status = amble_world_create(NULL, solids);
    if (!status) status = amble_shape_mesh(*solids, &mesh, &collider.shape);
    if (!status) status = amble_collider_create(*solids, &collider, NULL);
    free(corners);
    return !status || problem_set(problem, "%s", status->message);
}

/* Whether a ray leaves more solids than it has entered. */
static bool starts_inside(const Site *site, const amble_world *solids, amble_vec3 from,
                          amble_vec3 direction) {
    amble_vec3 ray = times(direction, length(size_of(site->focus)));
    int depth = 0;
    for (int i = 0; i < MOST_CROSSINGS && depth >= 0; i++) {
        amble_hit hit = {0};
        amble_raycast(solids, from, ray, NULL, &hit);
        if (!hit.hit) break;
        depth += dot(site_facet(site, hit.surface.triangle).normal, to_map(site, ray)) > 0 ? -1 : 1;
        from = plus(hit.point, times(direction, site->brief->settings.skin / 1000));
    }
    return depth < 0;
}

bool solids_bury(const Site *site, const amble_world *solids, amble_vec3 point) {
    if (site->is_grid || !starts_inside(site, solids, point, site->brief->up)) return false;
    int outside = 0;
    for (int i = 0; i < BEARINGS && outside <= 1; i++)
        outside += !starts_inside(site, solids, point, bearing(site, i));
    return outside <= 1;
}

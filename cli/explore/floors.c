/* Finds where a body fits on a level's walkable faces. */
#include "base/random.h"
#include "explore/atlas.h"

enum {
    MOST_SPOTS = 150000, /* a larger level gets wider spots, so that outings can still cover it */
    SAMPLES_A_SPOT = 6
};

static bool is_walkable(const Site *site, const Facet *facet) {
    return facet->area > 0 &&
           fabs(facet->normal.y) >= amble_cos(site->brief->settings.max_slope) - 1e-4;
}

static void choose_spot_size(Atlas *atlas) {
    const Site *site = atlas->site;
    const amble_settings *body = &site->brief->settings;
    double area = 0;
    for (size_t i = 0; i < site->mesh.triangles.count; i++) {
        Facet facet = site_facet(site, i);
        if (is_walkable(site, &facet)) area += facet.area;
    }
    double finest = largest(size_of(site->bounds)) / (1 << (KEY_BITS - 1));
    atlas->width = fmax(fmax(2 * body->radius, sqrt(area / MOST_SPOTS)), finest);
    /* The foot of a ledge that is too high to climb must not share a spot with its top. */
    double climb = fmax(fmax(body->step_height, jump_height(body)), body->height / 8);
    atlas->depth = fmax(fmin(body->height / 2, climb), finest);
}

static amble_vec3 draw_point(const Facet *facet, uint64_t *seed) {
    double along = draw_share(seed);
    double across = draw_share(seed);
    if (along + across > 1) {
        along = 1 - along;
        across = 1 - across;
    }
    const amble_vec3 *corners = facet->corners;
    return plus(corners[0], plus(times(minus(corners[1], corners[0]), along),
                                 times(minus(corners[2], corners[0]), across)));
}

/* How far over a point of a slope the feet must be for the body to clear the slope. */
static double clearance(const amble_settings *body, amble_vec3 normal) {
    double reach =
        body->shape == AMBLE_BODY_BOX ? fabs(normal.x) + fabs(normal.z) : 1 - fabs(normal.y);
    return (body->radius * reach + body->skin) / fmax(fabs(normal.y), 0.01);
}

static bool has_room(const Site *site, amble_vec3 feet) {
    const amble_settings *body = &site->brief->settings;
    amble_vec3 up = site->brief->up;
    amble_vec3 centre = plus(feet, times(up, body->height / 2));
    amble_pose upright = {centre, amble_quat_between((amble_vec3){0, 1, 0}, up)};
    amble_volume volume =
        body->shape == AMBLE_BODY_BOX
            ? amble_volume_box(upright, (amble_vec3){body->radius, body->height / 2, body->radius})
            : amble_volume_capsule(centre, up, body->radius, body->height);
    bool overlaps = true;
    amble_overlaps(site->world, &volume, NULL, &overlaps);
    return !overlaps;
}

static float merit_of(const Site *site, amble_vec3 feet, const Facet *facet) {
    amble_vec3 skywards =
        times(site->brief->up, size_of(site->bounds).y + site->brief->settings.height);
    amble_hit roof = {0};
    amble_raycast(site->world, feet, skywards, NULL, &roof);
    return (roof.hit ? 1 : OPEN_SKY_MERIT) * (facet->normal.y > 0 ? 1 : BACK_FACE_MERIT);
}

static bool try_point(Atlas *atlas, const Facet *facet, amble_vec3 point) {
    const Site *site = atlas->site;
    point.y += clearance(&site->brief->settings, facet->normal);
    amble_vec3 feet = to_world(site, point);
    uint32_t place = index_map_find(&atlas->spot_at, spot_key(atlas, feet));
    bool may_gain = place == NOWHERE ||
                    (facet->normal.y > 0 && atlas->spots.items[place].merit < OPEN_SKY_MERIT);
    if (!may_gain || !has_room(site, feet)) return true;
    place = atlas_spot(atlas, feet);
    if (place != NOWHERE) atlas->spots.items[place].merit = merit_of(site, feet, facet);
    return place != NOWHERE;
}

bool atlas_find_floors(Atlas *atlas, const Site *site, Problem *problem) {
    atlas->site = site;
    choose_spot_size(atlas);
    uint64_t seed = site->brief->seed;
    double owed = 1; /* samples; small faces add up to one */
    for (size_t i = 0; i < site->mesh.triangles.count; i++) {
        Facet facet = site_facet(site, i);
        if (!is_walkable(site, &facet)) continue;
        owed += SAMPLES_A_SPOT * facet.area / (atlas->width * atlas->width);
        size_t samples = (size_t)owed;
        owed -= (double)samples;
        while (samples--) {
            if (!try_point(atlas, &facet, draw_point(&facet, &seed)))
                return problem_no_memory(problem);
        }
    }
    return true;
}

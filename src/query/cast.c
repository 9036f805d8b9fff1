/* Rays, and moving volumes. */
#include "geometry/ray.h"
#include "query/query.h"

/* A box has no radius to tell touching from hitting by, so it is cast as a core this many
 * tolerances smaller, with that much reach. The hit is then corrected for the true corner. */
#define BOX_MARGIN 64
/* A field's normals are found by differences, so there the margin is this share of the box. */
#define BOX_MARGIN_IN_FIELD 3e-5
/* A ray that runs along a surface is cast again, this many tolerances to each side. */
#define RAY_SIDESTEP 8
/* A cast goes in stretches of about this many pieces, so that it gathers little beyond its hit.
 * Each stretch that proves too long raises that, so that a dense heap cannot make it crawl. */
#define STRETCH_WORK 96
#define STRETCH_PATIENCE 1.2

typedef struct Caster {
    Query *query;
    Sweep sweep;
    Ray ray;
    Vec3 direction; /* in the world */
    double length;
    bool all;    /* it lists each owner's first hit */
    bool closed; /* a ray that runs along a filled shape hits it */
    double first_graze;
    amble_hit nearest;
} Caster;

static void record_hit(Caster *caster, const Cursor *cursor, const Hit *hit, bool inside) {
    Query *query = caster->query;
    amble_hit found = am_query_report(query, cursor, &hit->gap, hit->time * caster->length);
    found.started_inside = inside;
    if (inside && caster->length > 0) found.normal = v_neg(caster->direction);
    if (!caster->nearest.hit || hit_precedes(&found, &caster->nearest)) caster->nearest = found;
    amble_hit *entry = caster->all ? am_query_entry(query, &found.surface.owner) : NULL;
    if (entry && (!entry->hit || hit_precedes(&found, entry))) *entry = found;
}

/* A little past the nearest hit, so that ties are seen, and go by owner. */
static double latest_time(const Caster *caster) {
    if (caster->all || !caster->nearest.hit || caster->length == 0) return 1;
    return min_of((caster->nearest.distance + BOX_MARGIN * caster->query->tolerance) /
                          caster->length +
                      DBL_EPSILON,
                  1);
}

static void cast_ray_at(Caster *caster, const Cursor *cursor, const Piece *piece) {
    Hit hit;
    RayOutcome outcome = am_piece_ray(piece, &caster->ray, latest_time(caster), &hit);
    if (outcome == RAY_MISSES) return;
    if (outcome == RAY_GRAZES) caster->first_graze = min_of(caster->first_graze, hit.time);
    if (outcome == RAY_GRAZES && !(caster->closed && hit.time > 0)) return;
    record_hit(caster, cursor, &hit, outcome == RAY_STARTS_INSIDE);
}

static Sweep sweep_of_volume(const Query *query, Vec3 delta, double box_margin) {
    const Probe *probe = &query->probe;
    Sweep sweep = {.half = probe->half, .delta = delta, .reach = probe->reach};
    if (core_is_box(probe->half)) {
        sweep.reach =
            min_of(max_of(box_margin, BOX_MARGIN * query->tolerance), v_smallest(probe->half) / 2);
        sweep.half = v_sub(probe->half, v_all(sweep.reach));
    }
    sweep.graze = max_of(sweep.reach - 2 * query->tolerance, sweep.reach / 2);
    return sweep;
}

static void cast_volume_at(Caster *caster, const Cursor *cursor, const Piece *piece) {
    const Query *query = caster->query;
    double margin = piece->kind == PIECE_FIELD ? BOX_MARGIN_IN_FIELD * query->view.size : 0;
    Sweep sweep = sweep_of_volume(query, caster->sweep.delta, margin);
    Hit hit = {.time = latest_time(caster)};
    if (!am_piece_sweep(piece, &sweep, &hit)) return;
    double approach = -v_dot(hit.gap.normal, sweep.delta);
    if (core_is_box(query->probe.half) && approach > 0) {
        double corner = core_extent(v_all(sweep.reach), hit.gap.normal);
        hit.time = max_of(hit.time - (corner - sweep.reach) / approach, 0);
    }
    record_hit(caster, cursor, &hit, false);
}

/* The first piece of an owner that it starts in is the one reported. */
static void test_start(Caster *caster) {
    Query *query = caster->query;
    const Probe *probe = &query->probe;
    Cursor cursor;
    am_query_find(query, &query->scope, probe_box(probe), &cursor);
    for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
        if (is_surely_beyond(piece, probe, probe->reach)) continue;
        Hit hit = {0, am_piece_gap(piece, probe->half, probe->centre)};
        if (hit.gap.distance >= probe->reach - query->tolerance) continue;
        record_hit(caster, &cursor, &hit, true);
        am_cursor_skip_owner(&cursor);
    }
}

/* Gathers only along a part of the path. False if that is more work than `budget`. */
static bool find_along(Query *query, Vec3 from, Vec3 to, Vec3 half, double budget, Cursor *cursor) {
    View *view = &query->view;
    Beam beam = beam_along(view_point_out(view, from), view_vector_out(view, v_sub(to, from)),
                           view->axes ? mat_enclose(&query->axes, half) : half);
    query->scope.beam = &beam;
    query->near.valid = false;
    bool found = am_view_find(view, &query->scope, aabb_grown(aabb_spanning(from, to), half), 0,
                              budget, cursor);
    /* The cursor still works, but no later search may trust what was gathered. */
    query->scope.beam = NULL;
    query->near.valid = false;
    return found;
}

static void cast_in_stretches(Caster *caster,
                              void (*cast_at)(Caster *, const Cursor *, const Piece *)) {
    Query *query = caster->query;
    const Sweep *sweep = &caster->sweep;
    Vec3 half = v_add(sweep->half, v_all(sweep->reach + query->tolerance));
    double budget = STRETCH_WORK;
    double start = 0;
    double share = 1;
    while (start < 1 && start <= latest_time(caster) && !query->view.status) {
        double end = min_of(start + share, 1);
        Vec3 from = v_along(sweep->from, sweep->delta, start);
        Vec3 to = v_along(sweep->from, sweep->delta, end);
        Cursor cursor;
        if (share * caster->length <= v_largest(half)) {
            am_query_find(query, &query->scope, aabb_grown(aabb_spanning(from, to), half), &cursor);
        } else if (!find_along(query, from, to, half, budget, &cursor)) {
            share /= 4;
            budget *= STRETCH_PATIENCE;
            continue;
        }
        for (const Piece *piece; (piece = am_cursor_next(&cursor));)
            cast_at(caster, &cursor, piece);
        start = end;
        share *= 2;
    }
}

static void cast_ray_from(Caster *caster, Vec3 from) {
    caster->ray = am_ray(from, caster->sweep.delta, caster->query->magnitude);
    caster->sweep.from = from;
    caster->sweep.reach = caster->sweep.graze = ray_tolerance(&caster->ray, 1);
    caster->first_graze = ENDLESS;
    caster->nearest = (amble_hit){0};
    caster->query->found.count = 0;
    cast_in_stretches(caster, cast_ray_at);
}

/* Along the top of a floor a ray is free, but down the seam between two blocks it is not; and one
 * piece cannot tell which. So it takes the freest of four rays round it. */
static void cast_ray(Caster *caster) {
    cast_ray_from(caster, v_all(0));
    if (caster->first_graze > latest_time(caster)) return;
    double step = RAY_SIDESTEP * ray_tolerance(&caster->ray, caster->first_graze);
    Vec3 freest = v_all(0);
    double furthest = -1;
    caster->closed = true;
    for (int i = 0; i < 4; i++) {
        /* Uneven steps keep all four off planes that lie at a simple angle. */
        Vec3 from = v_scale(caster->ray.across[0], i & 1 ? step : -step);
        from = v_along(from, caster->ray.across[1], (i & 2 ? step : -step) * AMBLE_PI / 2);
        cast_ray_from(caster, from);
        if (!caster->nearest.hit) return;
        double distance = caster->nearest.started_inside ? -0.5 : caster->nearest.distance;
        if (distance <= furthest) continue;
        furthest = distance;
        freest = from;
    }
    cast_ray_from(caster, freest);
}

/* A ray that starts on a seam enters one piece at once, and may yet be buried in their owner. */
static void flag_if_buried(Caster *caster, amble_hit *hit) {
    if (!hit->hit || hit->distance > 0 || hit->started_inside) return;
    if (!am_query_overlaps_owner(caster->query, hit->surface.owner)) return;
    hit->started_inside = true;
    hit->normal = v_neg(caster->direction);
}

amble_hit am_query_cast(Query *query, Vec3 displacement, bool all) {
    Caster caster = {.query = query,
                     .sweep = sweep_of_volume(query, view_vector_in(&query->view, displacement), 0),
                     .direction = v_direction(displacement),
                     .length = v_length(displacement),
                     .all = all};
    am_query_meet_characters(query, displacement, 0);
    if (query_is_point(query) && caster.length > 0) {
        cast_ray(&caster);
        flag_if_buried(&caster, &caster.nearest);
        for (uint32_t i = 0; i < query->found.count; i++)
            flag_if_buried(&caster, &query->found.items[i]);
        return caster.nearest;
    }
    test_start(&caster);
    if (caster.length > 0 && (all || !caster.nearest.hit))
        cast_in_stretches(&caster, cast_volume_at);
    return caster.nearest;
}

amble_status amble_cast(const amble_world *world, const amble_volume *volume,
                        amble_vec3 displacement, const amble_filter *filter, amble_hit *hit) {
    REQUIRE_VECTOR(displacement, "displacement");
    REQUIRE_GIVEN(hit);
    Query query;
    TRY(am_query_open(&query, world, volume, filter));
    amble_hit nearest = am_query_cast(&query, displacement, false);
    TRY(am_query_close(&query));
    *hit = nearest;
    return AMBLE_OK;
}

amble_status amble_cast_all(const amble_world *world, const amble_volume *volume,
                            amble_vec3 displacement, const amble_filter *filter, amble_hits *hits) {
    REQUIRE_VECTOR(displacement, "displacement");
    TRY(am_hits_check(hits));
    Query query;
    TRY(am_query_open(&query, world, volume, filter));
    am_query_cast(&query, displacement, true);
    return am_query_close_with(&query, hits);
}

amble_status amble_raycast(const amble_world *world, amble_vec3 origin, amble_vec3 displacement,
                           const amble_filter *filter, amble_hit *hit) {
    REQUIRE_VECTOR(origin, "origin");
    amble_volume point = amble_volume_point(origin);
    return amble_cast(world, &point, displacement, filter, hit);
}

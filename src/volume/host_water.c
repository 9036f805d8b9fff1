/* Water that a host gives as triangles. As in sheets.c, a point is in a body that has an odd number
 * of faces above it; but a host's body has no bounds, so it is followed up in growing spans. */
#include "volume/volume.h"
#include "world/source.h"

/* Each span is this many times the last. A host that never runs out is asked for a million times
 * the first. */
enum { SPAN_GROWTH = 10, MOST_SPANS = 7 };

static amble_status add_water_crossing(void *context, const Actor *body, uint32_t id,
                                       const Vec3 corners[3]) {
    Column *column = context;
    Placement placement =
        body->moving && column->time < 1 ? am_placement(body->previous, v_all(1)) : body->placement;
    Vec3 placed[3], seen[3];
    for (int i = 0; i < 3; i++) {
        Vec3 corner = view_point_in(column->view, place_point(&placement, corners[i]));
        placed[i] = v_sub(corner, column->base);
        seen[i] = vec3(placed[i].x, placed[i].z, 0);
    }
    Vec3 normal = triangle_normal(placed[0], placed[1], placed[2]);
    if (normal.y == 0 || !surrounds_origin(seen)) return AMBLE_OK;
    double height = column->base.y + v_dot(normal, placed[0]) / normal.y;
    if (height <= column->base.y || height > column->top) return AMBLE_OK;
    for (const Crossing *known = column->crossings; known < column->crossings + column->count;
         known++) {
        if (known->triangle == id && is_same_owner(&known->owner, &body->owner)) return AMBLE_OK;
    }
    REQUIRE_WITHIN_LIMIT(column->count < MOST_CROSSINGS, "gather",
                         "must give at most 64 triangles of water above one point");
    column->crossings[column->count++] =
        (Crossing){body->owner, id, height,
                   view_velocity(column->view, body, column->base, column->time, INSTANT)};
    return AMBLE_OK;
}

static void follow_host_up(Column *column, const Collider *source, double length) {
    View *view = column->view;
    Vec3 from = column->base;
    bool goes_on = true;
    for (int span = 0; span < MOST_SPANS && goes_on && !view->status; span++) {
        Vec3 to = vec3(from.x, column->base.y + length, from.z);
        Aabb box = aabb_spanning(view_point_out(view, from), view_point_out(view, to));
        column->top = to.y;
        view->status =
            am_source_visit_water(source, view->filter, box, add_water_crossing, column, &goes_on);
        from = to;
        length = min_of(length * SPAN_GROWTH, AMBLE_MAX_COORDINATE);
    }
}

void am_column_open(Column *column, View *view, double time, Vec3 base, double length) {
    column->view = view;
    column->time = time;
    column->base = base;
    column->count = 0;
    Scope scope = scope_of_role(AMBLE_ROLE_WATER, time);
    Aabb first = aabb_swept((Aabb){base, base}, vec3(0, length, 0));
    for (uint32_t i = 0; i < view->world->endless.count; i++) {
        const Collider *source = view->world->endless.items[i];
        if (source->is_source && am_filter_admits(view->filter, &source->actor) &&
            am_view_find(view, &scope, first, 0, ENDLESS, &(Cursor){0}) &&
            view->near->roles & HOST_SURFACE)
            follow_host_up(column, source, length);
    }
}

/* Whether it is the first above `least` of an odd number of its body's. */
static bool is_way_out(const Column *column, const Crossing *crossing, double least) {
    bool odd = false;
    for (const Crossing *other = column->crossings; other < column->crossings + column->count;
         other++) {
        if (other->height <= least || owner_compare(&other->owner, &crossing->owner)) continue;
        if (other->height < crossing->height) return false;
        odd = !odd;
    }
    return odd && crossing->height > least;
}

Depth am_depth_in_hosts(const Column *column, Vec3 point, double slack) {
    const amble_filter *filter = column->view->filter;
    const Crossing *best = NULL;
    for (const Crossing *next = column->crossings; next < column->crossings + column->count;
         next++) {
        bool wins = !best || next->height > best->height ||
                    (next->height == best->height && owner_compare(&next->owner, &best->owner) < 0);
        if (wins && is_way_out(column, next, point.y + slack) &&
            (!filter->accept || filter->accept(filter->context, &next->owner)))
            best = next;
    }
    return best ? (Depth){best->height - point.y, best->velocity} : (Depth){0};
}

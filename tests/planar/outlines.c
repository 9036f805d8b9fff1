#include "outlines.h"

static Vec3 posed(amble2_pose pose, double x, double y) {
    double cosine = amble_cos(pose.angle), sine = amble_sin(pose.angle);
    return vec3(pose.position.x + x * cosine - y * sine, pose.position.y + x * sine + y * cosine,
                0);
}

static double point_to_edge(Vec3 point, Edge edge) {
    Vec3 along = v_sub(edge.to, edge.from);
    double share = v_is_zero(along) ? 0 : v_dot(v_sub(point, edge.from), along) / v_length2(along);
    return v_distance(point, v_along(edge.from, along, clamp(share, 0, 1)));
}

static bool straddles(Edge edge, Edge line) {
    Vec3 along = v_sub(line.to, line.from);
    return v_cross(along, v_sub(edge.from, line.from)).z *
               v_cross(along, v_sub(edge.to, line.from)).z <
           0;
}

static double edge_gap(Edge a, Edge b) {
    double ends = min_of(min_of(point_to_edge(a.from, b), point_to_edge(a.to, b)),
                         min_of(point_to_edge(b.from, a), point_to_edge(b.to, a)));
    return straddles(a, b) && straddles(b, a) ? -ENDLESS : ends - a.radius - b.radius;
}

static double gap_to_scene(const Scene *scene, Edge edge) {
    double least = ENDLESS;
    for (int i = 0; i < scene->edge_count; i++)
        least = min_of(least, edge_gap(edge, scene->edges[i]));
    return least;
}

double clearance(const Scene *scene, amble2_area body) {
    if (body.kind != AMBLE2_AREA_BOX) {
        double half = max_of(0, body.height / 2 - body.radius);
        return gap_to_scene(
            scene, (Edge){posed(body.pose, 0, -half), posed(body.pose, 0, half), body.radius});
    }
    double least = ENDLESS;
    for (int side = -1; side <= 1; side += 2) {
        Vec3 corner = posed(body.pose, side * body.half.x, side * body.half.y);
        for (int way = -1; way <= 1; way += 2) {
            Vec3 next = posed(body.pose, way * body.half.x, -way * body.half.y);
            least = min_of(least, gap_to_scene(scene, (Edge){corner, next, 0}));
        }
    }
    return least;
}

void note_outline(Scene *scene, amble2_pose pose, const amble2_vec *points, int count, int edges) {
    for (int i = 0; i < edges; i++) {
        amble2_vec from = points[i], to = points[(i + 1) % count];
        scene->edges[scene->edge_count++] =
            (Edge){posed(pose, from.x, from.y), posed(pose, to.x, to.y), 0};
    }
}

double draw_length(Scene *scene, double low, double high) {
    return scene->unit * random_between(&scene->seed, low, high);
}

void add_obstacle(Scene *scene, int kind) {
    amble_world *world = rig.world;
    amble2_collider_def def = amble2_collider_defaults();
    double bearing = random_between(&scene->seed, -AMBLE_PI, AMBLE_PI);
    Vec3 place = posed((amble2_pose){.angle = bearing}, draw_length(scene, 4.5, 8), 0);
    def.pose =
        (amble2_pose){xy(place.x, place.y), random_between(&scene->seed, -AMBLE_PI, AMBLE_PI)};
    double x = draw_length(scene, 0.1, 1.5), y = draw_length(scene, 0.1, 1.5);
    const amble2_vec corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    if (kind == 0) {
        assert_ok(amble2_shape_box(world, xy(x, y), &def.shape));
        note_outline(scene, def.pose, corners, 4, 4);
    } else if (kind == 1) {
        assert_ok(amble2_shape_polygon(world, corners, 3, &def.shape));
        note_outline(scene, def.pose, corners, 3, 3);
    } else if (kind == 2) {
        assert_ok(amble2_shape_circle(world, x, &def.shape));
        scene->edges[scene->edge_count++] = (Edge){place, place, x};
    } else if (kind == 3) {
        amble2_chain_def chain = amble2_chain_defaults();
        chain.points = corners;
        chain.count = 3;
        assert_ok(amble2_shape_chain(world, &chain, &def.shape));
        note_outline(scene, def.pose, corners, 3, 2);
    } else {
        amble2_tiles_def tiles = amble2_tiles_defaults();
        tiles.cell = xy(x, y);
        assert_ok(amble2_shape_tiles(world, &tiles, &def.shape));
        assert_ok(
            amble2_tiles_fill(world, def.shape, (amble2_tile){-1, -1}, (amble2_tile){0, 0}, 1));
        note_outline(scene, def.pose, corners, 4, 4);
    }
    add_collider_2d(def);
}

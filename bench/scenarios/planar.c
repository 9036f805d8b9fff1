/* Side views, each built in 2D and as a strip 8 m deep in 3D. Characters walk left and right. */
#include "level/generate.h"
#include "scenarios/report.h"
#include "scenarios/scenarios.h"

enum { LENGTH = 1024, HALF_DEPTH = 4, DROP_HEIGHT = 2 };

static bool is_flat(const Herd *herd) { return herd->driver == DRIVE_PLANAR; }

static void place(Herd *herd, amble_shape_id shape, double x, double y) {
    if (!is_flat(herd)) {
        herd_place(herd, shape, amble_pose_at((Vec){x, y, 0}));
        return;
    }
    amble2_collider_def def = amble2_collider_defaults();
    def.shape = shape;
    def.pose.position = (amble2_vec){x, y};
    must(amble2_collider_create(herd->world, &def, NULL));
}

static double hill_at(double x) { return hill_height(x, 0); }

static void build_tiles(Herd *herd) {
    amble_shape_id map;
    amble2_tiles_def tiles = amble2_tiles_defaults();
    amble_voxels_def voxels = amble_voxels_defaults();
    must(is_flat(herd) ? amble2_shape_tiles(herd->world, &tiles, &map)
                       : amble_shape_voxels(herd->world, &voxels, &map));
    for (int32_t x = 0; x < LENGTH; x++) {
        int32_t top = (int32_t)floor(hill_at(x)) - 1;
        must(is_flat(herd) ? amble2_tiles_fill(herd->world, map, (amble2_tile){x, -12},
                                               (amble2_tile){x, top}, 1)
                           : amble_voxels_fill(herd->world, map, (amble_cell){x, -12, -HALF_DEPTH},
                                               (amble_cell){x, top, HALF_DEPTH - 1}, 1));
    }
    place(herd, map, 0, 0);
}

static void build_chain(Herd *herd) {
    amble2_vec points[LENGTH + 1];
    for (int x = 0; x <= LENGTH; x++) points[x] = (amble2_vec){x, (float)hill_at(x)};
    amble_shape_id shape;
    if (is_flat(herd)) {
        amble2_chain_def def = amble2_chain_defaults();
        def.points = points;
        def.count = COUNT(points);
        must(amble2_shape_chain(herd->world, &def, &shape));
    } else {
        Level strip = {0};
        for (int x = 0; x < LENGTH; x++)
            level_add_quad(&strip, (Vec){x, points[x].y, -HALF_DEPTH}, (Vec){0, 0, 2 * HALF_DEPTH},
                           (Vec){1, points[x + 1].y - points[x].y, 0});
        shape = level_shape(&strip, herd->world);
        level_free(&strip);
    }
    place(herd, shape, 0, 0);
}

static void build_boxes(Herd *herd) {
    amble_shape_id box;
    must(is_flat(herd) ? amble2_shape_box(herd->world, (amble2_vec){0.5, 1}, &box)
                       : amble_shape_box(herd->world, (Vec){0.5, 1, HALF_DEPTH}, &box));
    for (int x = 0; x < LENGTH; x++) place(herd, box, x + 0.5, hill_at(x) - 1);
}

static Herd *side_view(Driver driver, void (*build)(Herd *), amble_body_shape body) {
    Herd *herd = herd_new(driver);
    herd->along_x = true;
    herd->settings.shape = body;
    build(herd);
    Vec spawns[WORKLOAD_CHARACTERS];
    for (int i = 0; i < WORKLOAD_CHARACTERS; i++) {
        double x = LENGTH / 4.0 + 2 * i + 0.5;
        spawns[i] = (Vec){x, hill_at(x) + DROP_HEIGHT, 0};
    }
    herd_populate(herd, spawns, COUNT(spawns));
    return herd;
}

static void flat_against_deep(const char *what, void (*build)(Herd *), amble_body_shape body) {
    report_herds(what, side_view(DRIVE_PLANAR, build, body), side_view(DRIVE_MOVER, build, body),
                 AT_MOST(1));
}

void scenario_planar(void) {
    flat_against_deep("a box on tiles, against voxels", build_tiles, AMBLE_BODY_BOX);
    flat_against_deep("a capsule on a chain, against a mesh", build_chain, AMBLE_BODY_CAPSULE);
    flat_against_deep("a capsule on boxes, against boxes", build_boxes, AMBLE_BODY_CAPSULE);
}

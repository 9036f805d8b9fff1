/* A host's world: a floor of triangles, each kind of convex piece, and a lift. */
#include "scene.h"

enum { CONVEX_KINDS = AMBLE_CONVEX_HULL + 1, BODIES = CONVEX_KINDS + 1 };

typedef struct Host {
    uint32_t order[BODIES]; /* in which it hands its bodies over */
    amble_collider_id source;
    int tick;
} Host;

static amble_pose pose_of(uint32_t kind, int tick) {
    double rise = kind == AMBLE_CONVEX_BOX ? 0.4 * amble_sin(0.1 * tick) : 0.1;
    return (amble_pose){{2.5 * kind, rise, 0}, amble_quat_from_axis_angle(v_all(1), 0.15)};
}

static void hand_floor(amble_sink *sink) {
    const Vec3 corners[] = {{-30, 0, -30}, {30, 0, -30}, {-30, 0, 30}, {30, -0.5, 30}};
    amble_source_body body = amble_source_body_defaults();
    body.id = BODIES;
    if (amble_sink_body(sink, &body) && amble_sink_triangle(sink, 0, corners, 1)) {
        amble_sink_triangle(sink, 1, corners + 1, 2);
    }
}

static void hand_convex(amble_sink *sink, uint32_t kind, int tick) {
    const Vec3 points[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 0.6, 0}, {0.4, 0.5, -0.3}};
    amble_source_body body = amble_source_body_defaults();
    body.id = kind + 1;
    body.pose = pose_of(kind, tick);
    body.previous_pose = pose_of(kind, tick - 1);
    body.moving = kind == AMBLE_CONVEX_BOX;
    body.mass = kind == AMBLE_CONVEX_SPHERE ? 20 : 0;

    amble_source_convex convex = amble_source_convex_defaults();
    convex.kind = (amble_convex_kind)kind;
    convex.half = vec3(1.2, 0.2, 1.5);
    convex.radius = kind == AMBLE_CONVEX_HULL ? 0.05 : 0.7;
    convex.height = 1.6;
    convex.points = (amble_points){points, 5, 0, AMBLE_DOUBLE};
    if (amble_sink_body(sink, &body)) amble_sink_convex(sink, &convex);
}

static void gather(void *context, amble_aabb box, amble_sink *sink) {
    (void)box; /* handing over more than was asked for is allowed */
    const Host *host = context;
    for (int i = 0; i < BODIES; i++) {
        if (host->order[i] == CONVEX_KINDS) {
            hand_floor(sink);
        } else {
            hand_convex(sink, host->order[i], host->tick);
        }
    }
}

static void step_host(Scene *scene, int tick) {
    Host *host = scene->context;
    host->tick = tick;
    scene_order(scene, host->order, BODIES);
    CALL(scene, amble_source_changed(scene->world, host->source, aabb_about(v_all(0), v_all(2.5))));
}

void play_source(Scene *scene) {
    Host host = {0};
    amble_source_def def = amble_source_defaults();
    def.gather = gather;
    def.context = &host;
    def.key = 1;
    CALL(scene, amble_source_create(scene->world, &def, &host.source));
    for (uint32_t i = 0; i < 2 * CONVEX_KINDS; i++) {
        Vec3 goal = pose_of(i / 2, 0).position;
        Actor *actor = scene_add_actor(scene, v_add(goal, vec3(0.1, 0.5, -2)), goal);
        actor->def.settings.shape = (amble_body_shape)(i % 2);
    }
    scene_open(scene);
    scene->context = &host;
    scene->edit = step_host;
    scene_play(scene, scene_tick_as_crowd);
}

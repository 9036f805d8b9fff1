/* Random 2D shapes, and plain 2D geometry on their outlines, which shares nothing with the library.
 */
#ifndef TESTS_PLANAR_OUTLINES_H
#define TESTS_PLANAR_OUTLINES_H

#include "support/rig_2d.h"

enum { OBSTACLE_KINDS = 5, OBSTACLES = 14, MOST_EDGES = 4 * OBSTACLES + 4 };

/* All points within `radius` of a segment. */
typedef struct Edge {
    Vec3 from, to;
    double radius;
} Edge;

typedef struct Scene {
    uint64_t seed;
    double unit;
    Edge edges[MOST_EDGES];
    int edge_count;
} Scene;

double draw_length(Scene *scene, double low, double high);

/* The first `edges` sides of a closed outline. */
void note_outline(Scene *scene, amble2_pose pose, const amble2_vec *points, int count, int edges);

/* A box, a triangle, a disc, a chain or tiles. Each is within 2.2 units of its own origin, and that
 * is 4.5 to 8 from the world's. */
void add_obstacle(Scene *scene, int kind);

/* From an area to the nearest outline. It is negative if they cross. */
double clearance(const Scene *scene, amble2_area body);

#endif

/* A sweep against one piece, in two parts: a cheap one on its faces, and a search that is needed
 * only where that is unsure. am_piece_sweep is the one, then the other. */
#ifndef AM_GEOMETRY_SWEEP_H
#define AM_GEOMETRY_SWEEP_H

#include "geometry/piece.h"

typedef enum Screen {
    SCREEN_MISS,
    SCREEN_RESTS, /* a miss that ends resting on a face */
    SCREEN_HIT,
    SCREEN_UNSURE
} Screen;

#define NO_REST 2.0

/* Asks for a face that the sweep ends on. */
typedef struct Rest {
    double least_rise; /* of its normal; NO_REST to ask for none */
    Gap gap;
} Rest;

static inline double sweep_band(const Sweep *sweep) { return sweep->reach - sweep->graze; }

/* A distance this near to another has reached it. */
static inline double sweep_precision(const Sweep *sweep) { return sweep_band(sweep) * 1e-3; }

/* Coming nearer by less than this over a whole sweep is rounding. */
static inline double least_approach(const Sweep *sweep) { return sweep_band(sweep) * 1e-4; }

/* Sets `hit` if a face is met before `hit->time`. */
Screen am_piece_screen(const Piece *piece, const Sweep *sweep, Hit *hit, Rest *rest);

/* Whether the piece is met before `hit->time`. Lowers `nearest` to any distance that it sees. */
bool am_piece_search(const Piece *piece, const Sweep *sweep, Hit *hit, double *nearest);

/* A sweep cannot meet what lies wholly behind this plane. */
typedef struct Parting {
    Vec3 normal;
    double offset;
} Parting;

/* The one across a unit `normal`, for the sweep until `time`. */
HOT Parting sweep_parting(const Sweep *sweep, Vec3 normal, double time) {
    double lowest = v_dot(normal, sweep->from) - time * positive_part(-v_dot(normal, sweep->delta));
    return (Parting){normal, lowest - core_extent(sweep->half, normal) - sweep->graze};
}

HOT bool piece_is_behind(const Piece *piece, const Parting *parting) {
    double extent = piece->kind == PIECE_TRIANGLE
                        ? triangle_extent(&piece->triangle, parting->normal)
                        : am_piece_extent(piece, parting->normal);
    return extent <= parting->offset;
}

#endif

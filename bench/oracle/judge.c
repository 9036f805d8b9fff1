#include "oracle/judge.h"

static const double ALLOWED_DEPTH = 0.001;
static const double GROUND_REACH = 0.1;
static const double LEAST_VISIBLE_MOVE = 0.001;

/* The search for a way round gives the peer the benefit of the doubt by this depth. */
static const double DETOUR_DEPTH = 0.05;
static const double DETOUR_LENGTH = 1.5; /* times the chord */
static const double LONGEST_CHORD = 20;
enum { LATTICE_HALF = 10, LATTICE = 2 * LATTICE_HALF + 1, SHAKING_REVERSALS = 3 };

static bool centre_crosses(Grid *grid, Vec from, Vec to) {
    return grid_first_crossed(grid, raised(from, BODY_HEIGHT / 2), raised(to, BODY_HEIGHT / 2));
}

static bool fits(Grid *grid, Vec feet) { return grid_clearance(grid, feet, 0) >= -DETOUR_DEPTH; }

static bool fits_along(Grid *grid, Vec from, Vec to) {
    if (centre_crosses(grid, from, to)) return false;
    int steps = 1 + (int)(distance(from, to) / DETOUR_DEPTH);
    for (int i = 0; i <= steps; i++)
        if (!fits(grid, mix(from, to, (double)i / steps))) return false;
    return true;
}

/* A legal move bends, so its chord can cut a corner that the body went round. This looks for two
 * legs that the body fits along, through a point of a lattice about the chord. */
static bool has_detour(Grid *grid, Vec from, Vec to) {
    double chord = distance(from, to), longest = DETOUR_LENGTH * chord;
    if (chord > LONGEST_CHORD || !fits(grid, from) || !fits(grid, to)) return false;
    for (int i = 0; i < LATTICE * LATTICE * LATTICE; i++) {
        int x = i % LATTICE, y = i / LATTICE % LATTICE, z = i / LATTICE / LATTICE;
        Vec offset = {x - LATTICE_HALF, y - LATTICE_HALF, z - LATTICE_HALF};
        Vec via = add(mix(from, to, 0.5), times(offset, longest / 2 / LATTICE_HALF));
        if (distance(from, via) + distance(via, to) <= longest && fits_along(grid, via, from) &&
            fits_along(grid, via, to))
            return true;
    }
    return false;
}

static bool is_supported(Grid *grid, Vec feet) {
    Vec foot = raised(feet, BODY_RADIUS);
    size_t count = grid_search(grid, foot, foot, BODY_RADIUS + GROUND_REACH);
    for (size_t i = 0; i < count; i++) {
        Vec nearest = triangle_nearest(grid->found[i], foot);
        if (distance(foot, nearest) <= BODY_RADIUS + GROUND_REACH &&
            nearest.y < foot.y - ALLOWED_DEPTH)
            return true;
    }
    return false;
}

static bool reverses(Vec before, Vec after) {
    return dot(before, after) < 0 && length(before) > LEAST_VISIBLE_MOVE &&
           length(after) > LEAST_VISIBLE_MOVE;
}

/* A character's last move, and how many times in a row it has turned back. */
typedef struct Shaking {
    Vec move;
    int in_plan, in_height;
} Shaking;

static Shaking shaking_after(Shaking was, Vec move) {
    Shaking now = {.move = move};
    if (reverses((Vec){was.move.x, 0, was.move.z}, (Vec){move.x, 0, move.z}))
        now.in_plan = was.in_plan + 1;
    if (reverses((Vec){0, was.move.y, 0}, (Vec){0, move.y, 0})) now.in_height = was.in_height + 1;
    return now;
}

static bool is_number(Vec point) { return isfinite(point.x + point.y + point.z); }

static void judge_character(Grid *grid, const Workload *work, size_t index, Faults *faults) {
    Shaking shaking = {0};
    for (int tick = 1; tick <= work->ticks; tick++) {
        const Sample *sample = &work->trace[tick][index];
        Vec from = work->trace[tick - 1][index].feet, to = sample->feet;
        bool input_changed = (tick - 1) % TICKS_A_HEADING == 0;
        if (input_changed || sample->teleported) shaking = (Shaking){0};
        faults->nans += !is_number(to);
        if (sample->teleported || !is_number(from) || !is_number(to)) continue;

        faults->penetrations += grid_clearance(grid, to, 0) < -ALLOWED_DEPTH;
        faults->false_ground += sample->grounded && !is_supported(grid, to);
        faults->tunnels += centre_crosses(grid, from, to) && !has_detour(grid, from, to);
        shaking = shaking_after(shaking, sub(to, from));
        faults->jitter +=
            shaking.in_plan >= SHAKING_REVERSALS || shaking.in_height >= SHAKING_REVERSALS;
    }
}

Faults judge(Grid *grid, const Workload *work) {
    Faults faults = {0};
    for (size_t i = 0; i < WORKLOAD_CHARACTERS; i++) judge_character(grid, work, i, &faults);
    return faults;
}

#include "world/escape.h"

#include "geometry/half_spaces.h"

enum {
    MOST_WAY_PUSHES = 32,
    /* Pushes that lead out soon leave a crowd of pieces behind. */
    MOST_CROWDED_PUSHES = 6,
    MOST_DIRECTIONS = 32,
    LIKELIEST_EVERY = 7, /* twice in so many ticks, which divides no usual number of directions */
    /* Each step leaves every piece that the body is in, so this is hundreds of cells of a grid. It
     * bounds the work in a shape that has no end. */
    MOST_ESCAPE_STEPS = 768,
    /* The search for a straight way gives up once its crowded probes have gone through this many
     * pieces, which takes about a millisecond. */
    MOST_CROWDED_PIECES = 8000
};

/* A direction that may lead out, and how far along it the body is known to be still inside. */
typedef struct Exit {
    Vec3 direction;
    double distance;
    double depth; /* the most that it was inside by, before its last step */
    int work;     /* of all its steps */
} Exit;

typedef struct Exits {
    uint32_t count;
    Exit items[MOST_DIRECTIONS];
} Exits;

static Sweep probe_sweep(const Probe *probe, Vec3 delta, double tolerance) {
    return (Sweep){
        probe->half, probe->centre, delta, probe->reach, probe->reach - tolerance / 4, 0};
}

/* Whether going by `offset` meets an owner of those roles that the probe is not in. One-way pieces
 * are no overlap, so only this keeps it from going into their solid side. */
static bool meets_another(const Escape *escape, uint32_t roles, Vec3 offset, Cast *cast) {
    Scope others = *escape->scope;
    others.roles &= roles;
    others.also_hidden = escape->inside;
    others.one_way.least_rise = -ENDLESS;
    *cast = (Cast){.sweep = probe_sweep(&escape->probe, offset, escape->tolerance)};
    return am_view_cast(escape->view, &others, cast);
}

/* Whether a direction leads through a triangle of the shell from behind. A mirror turns its corners
 * round. */
static bool leaves_by(View *view, const amble_owner *shell, uint32_t index, Vec3 direction) {
    const Piece *piece = am_view_piece(view, index);
    if (!shell || piece->kind != PIECE_TRIANGLE ||
        !is_same_owner(shell, am_view_owner(view, index)))
        return false;
    Vec3 scale = am_view_actor_of(view, index)->placement.scale;
    return v_dot(piece->triangle.normal, direction) * scale.x * scale.y * scale.z > 0;
}

/* Whether the first thing that the centre meets along `offset` is the back of the shell. */
static bool meets_its_back(const Escape *escape, const amble_owner *shell, Vec3 offset) {
    Probe point = {v_all(0), escape->probe.centre, escape->tolerance};
    Sweep ray = probe_sweep(&point, offset, escape->tolerance);
    Stretch stretch = {0};
    Cursor cursor;
    Hit hit = {.time = 1};
    bool is_back = false;
    while (am_view_stretch(escape->view, escape->scope, &ray, &stretch, &cursor)) {
        for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
            if (am_piece_sweep(piece, &ray, &hit))
                is_back = leaves_by(escape->view, shell, cursor.index, offset);
        }
    }
    return is_back;
}

const amble_owner *am_enclosing_shell(const Escape *escape) {
    double length = v_largest(escape->probe.half) + escape->probe.reach;
    for (size_t i = 0; i < escape->inside->count && !escape->view->world->planar; i++) {
        const amble_owner *shell = &escape->inside->items[i];
        for (int axis = 0; axis < 3; axis++) {
            if (meets_its_back(escape, shell, v_axis(axis, length)) &&
                meets_its_back(escape, shell, v_axis(axis, -length)))
                return shell;
        }
    }
    return NULL;
}

/* Whether the centre, going by `offset`, passes through a surface from outside. A centre that
 * starts within a filled shape may go on through others, but still not through a sheet. */
static bool centre_crosses(const Escape *escape, Vec3 offset, bool buried) {
    View *view = escape->view;
    Probe point = {v_all(0), escape->probe.centre, escape->tolerance};
    Contact contact;
    buried = buried || am_view_deepest(view, escape->scope, &point, &contact);
    Sweep ray = probe_sweep(&point, offset, escape->tolerance);
    Stretch stretch = {0};
    Cursor cursor;
    while (am_view_stretch(view, escape->scope, &ray, &stretch, &cursor)) {
        for (const Piece *piece; (piece = am_cursor_next(&cursor));) {
            bool sheet = piece->kind == PIECE_TRIANGLE || piece->kind == PIECE_PLANE;
            if (am_view_role(view, cursor.index) != AMBLE_ROLE_SOLID || (buried && !sheet))
                continue;
            Hit hit = {.time = 1};
            if (am_piece_sweep(piece, &ray, &hit) && hit.time > 0 &&
                !leaves_by(view, escape->shell, cursor.index, offset))
                return true;
        }
    }
    return false;
}

bool am_way_nearby(const Escape *escape, double limit, Way *way) {
    const Probe *probe = &escape->probe;
    double tolerance = escape->tolerance;
    HalfSpaces room = {0};
    *way = (Way){0};
    /* A shorter way than this cannot take the body through anything solid. */
    double narrowest = v_smallest(probe->half) + probe->reach;
    for (int crowded = 0; way->pushes < MOST_WAY_PUSHES && crowded < MOST_CROWDED_PUSHES;) {
        uint32_t before = escape->view->crowded_pieces;
        Probe moved = {probe->half, v_add(probe->centre, way->offset), probe->reach - tolerance};
        Cast cast;
        const Gap *gap = &cast.contact.gap;
        double least;
        if (am_view_deepest(escape->view, escape->scope, &moved, &cast.contact)) {
            double depth = probe->reach - gap->distance;
            least = v_dot(gap->normal, way->offset) + depth;
            way->travel += depth;
        } else {
            bool is_short = v_length(way->offset) < narrowest;
            uint32_t roles = is_short ? ROLE_BIT(AMBLE_ROLE_ONE_WAY) : UINT32_MAX;
            if (!meets_another(escape, roles, way->offset, &cast))
                return is_short || !centre_crosses(escape, way->offset, false);
            least = v_dot(gap->normal, way->offset) * cast.time;
        }
        way->pushes++;
        crowded += escape->view->crowded_pieces != before;
        am_half_spaces_add(&room, gap->normal, least);
        if (!am_half_spaces_nearest(&room, v_all(0), tolerance / 4, &way->offset)) return false;
        if (v_length(way->offset) > limit) return false;
    }
    return false;
}

static void add_exit(const View *view, Exits *exits, Vec3 direction) {
    if (exits->count == MOST_DIRECTIONS || v_is_zero(direction)) return;
    if (view->world->planar && fabs(view_vector_out(view, direction).z) > 1e-9) return;
    for (uint32_t i = 0; i < exits->count; i++) {
        if (v_dot(exits->items[i].direction, direction) > 1 - 1e-12) return;
    }
    exits->items[exits->count++] = (Exit){direction, 0, ENDLESS, 0};
}

static void add_exits_along(const View *view, Exits *exits, const Mat3 *axes) {
    const Vec3 each[] = {axes->x, axes->y, axes->z};
    for (int i = 0; i < 3; i++) {
        add_exit(view, exits, v_neg(each[i]));
        add_exit(view, exits, each[i]);
    }
}

static void list_exits(const Escape *escape, Exits *exits) {
    View *view = escape->view;
    Mat3 frame = mat_identity();
    Mat3 world = view->axes ? mat_relative(view->axes, &frame) : frame;
    add_exits_along(view, exits, &world);
    add_exits_along(view, exits, &frame);
    Innermost pieces;
    am_view_innermost(view, escape->scope, &escape->probe, &pieces);
    for (const Piece *piece;
         exits->count < MOST_DIRECTIONS && (piece = am_innermost_next(&pieces));) {
        Gap gap;
        if (!solid_within(&pieces.cursor, piece, &escape->probe, escape->tolerance, &gap)) continue;
        add_exit(view, exits, gap.normal);
        if (piece->kind == PIECE_BOX) add_exits_along(view, exits, &piece->box.axes);
        if (piece->kind != PIECE_TRIANGLE) continue;
        add_exit(view, exits, piece->triangle.normal);
        add_exit(view, exits, v_neg(piece->triangle.normal));
    }
}

/* How far a probe must go along a direction to leave one piece; for a field, a step of the way. */
static double way_out_of(const Piece *piece, const Probe *probe, const Gap *gap, Vec3 direction,
                         double tolerance) {
    double depth = probe->reach - gap->distance;
    double rate = v_dot(gap->normal, direction);
    if (piece->kind == PIECE_PLANE) return rate > 1e-6 ? depth / rate : ENDLESS;
    if (piece->kind == PIECE_FIELD) return depth / max_of(rate, 0.5);
    /* A convex piece is left where a sweep back from beyond it would stop. */
    double beyond = am_piece_extent(piece, direction) - v_dot(probe->centre, direction) +
                    core_extent(probe->half, direction) + probe->reach + depth;
    Probe outside = {probe->half, v_along(probe->centre, direction, beyond), probe->reach};
    Sweep back = probe_sweep(&outside, v_scale(direction, -beyond), tolerance);
    Hit hit = {.time = 1};
    return am_piece_sweep(piece, &back, &hit) ? max_of(beyond * (1 - hit.time), tolerance) : depth;
}

/* Takes an exit past every piece that it is in; false if it is in none. */
static bool advance_exit(const Escape *escape, Exit *exit) {
    double tolerance = escape->tolerance;
    Probe moved = escape->probe;
    moved.centre = v_along(moved.centre, exit->direction, exit->distance);
    Probe clear = {moved.half, moved.centre, moved.reach - tolerance};
    Innermost pieces;
    am_view_innermost(escape->view, escape->scope, &clear, &pieces);
    double step = 0;
    exit->depth = 0;
    for (const Piece *piece; (piece = am_innermost_next(&pieces));) {
        /* Most of a crowd are left by the step that an earlier one needs. */
        Vec3 beyond = v_along(clear.centre, exit->direction, step);
        if (pieces.crowded && !am_piece_touches(piece, clear.half, beyond, clear.reach)) continue;
        Gap gap;
        exit->work++;
        if (!solid_within(&pieces.cursor, piece, &moved, tolerance, &gap)) continue;
        exit->work += work_of_depth(piece, &gap);
        exit->depth = max_of(exit->depth, moved.reach - gap.distance);
        step = max_of(step, way_out_of(piece, &moved, &gap, exit->direction, tolerance));
    }
    exit->distance += step;
    return step > 0;
}

static Exit *shortest_exit(Exits *exits, double tolerance) {
    Exit *shortest = &exits->items[0];
    for (uint32_t i = 1; i < exits->count; i++) {
        if (exits->items[i].distance < shortest->distance - tolerance) shortest = &exits->items[i];
    }
    return shortest;
}

static bool has_run_long(const View *view, uint32_t pieces_at_start) {
    return view->crowded_pieces - pieces_at_start > MOST_CROWDED_PIECES;
}

static Exit *shallowest_exit(Exits *exits, double limit) {
    Exit *shallowest = NULL;
    for (Exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        if (exit->distance <= limit && (!shallowest || exit->depth < shallowest->depth))
            shallowest = exit;
    }
    return shallowest;
}

bool am_way_is_open(const Escape *escape, Vec3 offset, bool buried) {
    Scope only_inside = *escape->scope;
    only_inside.only = escape->inside;
    Escape within = *escape;
    within.scope = &only_inside;
    Cast cast;
    return !centre_crosses(&within, offset, buried) &&
           !meets_another(escape, UINT32_MAX, offset, &cast) && !escape->view->status;
}

typedef struct StraightSearch {
    const Escape *escape;
    Escape within; /* the same, meeting only what it is inside */
    double limit;
    bool buried;
} StraightSearch;

/* Takes one step along an exit. True if that comes clear by a way that is open; one that is not is
 * put past the limit. */
static bool leads_out(const StraightSearch *search, Exit *exit, Vec3 *offset) {
    if (advance_exit(&search->within, exit)) return false;
    *offset = v_scale(exit->direction, exit->distance);
    exit->distance = ENDLESS;
    return am_way_is_open(search->escape, *offset, search->buried);
}

bool am_way_along(const Escape *escape, Vec3 direction, double limit, bool buried, int *work_left,
                  Vec3 *offset) {
    Scope only_inside = *escape->scope;
    only_inside.only = escape->inside;
    Escape within = *escape;
    within.scope = &only_inside;
    uint32_t start = escape->view->crowded_pieces;
    Exit exit = {.direction = direction, .work = 1};
    bool inside = true;
    while (inside && exit.distance <= limit && exit.work < *work_left &&
           escape->view->crowded_pieces == start)
        inside = advance_exit(&within, &exit);
    *work_left = escape->view->crowded_pieces == start ? *work_left - exit.work : 0;
    if (inside || !am_way_is_open(escape, v_scale(direction, exit.distance), buried)) return false;
    *offset = v_scale(direction, exit.distance);
    return true;
}

/* Where there is no time to find the shortest way, any will do. Exits are followed to their ends,
 * from one that changes with the tick, so that all get their turn. Now and then the
 * likeliest goes first. */
static bool follow_exits(const StraightSearch *search, Exits *exits, Vec3 *offset) {
    const View *view = search->escape->view;
    uint32_t start = view->crowded_pieces;
    uint32_t next = (uint32_t)(view->world->tick % exits->count), last = next + exits->count;
    Exit *exit = view->world->tick % LIKELIEST_EVERY > 1 ? &exits->items[next++]
                                                         : shallowest_exit(exits, search->limit);
    for (int step = 0; exit && step < MOST_ESCAPE_STEPS && !has_run_long(view, start); step++) {
        if (exit->distance > search->limit) {
            exit = next < last ? &exits->items[next++ % exits->count] : NULL;
        } else if (leads_out(search, exit, offset)) {
            return true;
        }
    }
    return false;
}

/* Always advancing the shortest exit makes the first that comes clear the shortest of all. */
bool am_way_deep(const Escape *escape, double limit, Vec3 *offset) {
    const View *view = escape->view;
    Scope only_inside = *escape->scope;
    only_inside.only = escape->inside;
    StraightSearch search = {escape, *escape, min_of(limit, AMBLE_MAX_COORDINATE),
                             limit >= ENDLESS};
    search.within.scope = &only_inside;
    Exits exits = {0};
    list_exits(&search.within, &exits);
    uint32_t start = view->crowded_pieces;
    bool found = false;
    for (int step = 0; !found && !view->status; step++) {
        Exit *exit = shortest_exit(&exits, escape->tolerance);
        if (exit->distance > search.limit) break;
        if (step == MOST_ESCAPE_STEPS || has_run_long(view, start))
            return follow_exits(&search, &exits, offset);
        found = leads_out(&search, exit, offset);
    }
    if (view->crowded_pieces != start) return found;
    return am_way_slanted(escape, search.limit, search.buried, found, offset);
}

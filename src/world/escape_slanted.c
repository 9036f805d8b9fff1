/* The shortest way out of several pieces, by branch and bound. To leave a convex piece is to be
 * beyond one of its supporting planes. So each branch picks a plane for every piece met so far, and
 * its way is the shortest beyond them all. A way that ends clear is then slid round to its best. */
#include "geometry/half_spaces.h"
#include "world/escape.h"

/* The most work takes a few milliseconds. */
enum { MOST_BRANCHES = 256, MOST_SLIDES = 24, MOST_WORK = 4000 };

/* One slide goes at most this share of the way's length, and minds only the pieces that near. */
static const double SLIDE_SHARE = 0.25;

/* A few planes stand for a round piece, which makes a way longer than it need be: by up to the
 * diagonal of a cube, over its side. */
static const double MOST_OVERSHOOT = 1.75;

typedef struct Branch {
    HalfSpace beyond; /* and those of its parents */
    Vec3 way;
    int16_t parent; /* -1 for the first */
    bool tried;
} Branch;

typedef struct SlantedSearch {
    const Escape *escape;
    bool buried, found;
    bool barred;  /* a way that ended clear was not open */
    double limit; /* on the length of a better way */
    Vec3 best;
    int work, count;
    Branch branches[MOST_BRANCHES];
} SlantedSearch;

/* A cursor on the pieces near the body at the end of a way. */
typedef struct Nearby {
    Innermost pieces;
    Probe probe;
    Vec3 way;
} Nearby;

static void find_nearby(SlantedSearch *search, Vec3 way, double margin, Nearby *nearby) {
    const Escape *escape = search->escape;
    const Probe *body = &escape->probe;
    Probe probe = {body->half, v_add(body->centre, way), body->reach + margin};
    am_view_innermost(escape->view, escape->scope, &probe, &nearby->pieces);
    nearby->probe = probe;
    nearby->way = way;
    if (nearby->pieces.crowded) search->work = MOST_WORK;
}

/* `beyond` is set to the ways that end beyond the piece's nearest plane. */
static const Piece *next_nearby(SlantedSearch *search, Nearby *nearby, HalfSpace *beyond) {
    const Escape *escape = search->escape;
    for (const Piece *piece; (piece = am_innermost_next(&nearby->pieces));) {
        Gap gap;
        search->work++;
        if (!solid_within(&nearby->pieces.cursor, piece, &nearby->probe, escape->tolerance, &gap))
            continue;
        search->work += work_of_depth(piece, &gap);
        *beyond = (HalfSpace){gap.normal,
                              v_dot(gap.normal, nearby->way) + escape->probe.reach - gap.distance};
        return piece;
    }
    return NULL;
}

static HalfSpace beyond_along(const Probe *probe, const Piece *piece, Vec3 normal) {
    return (HalfSpace){normal, am_piece_extent(piece, normal) - v_dot(probe->centre, normal) +
                                   core_extent(probe->half, normal) + probe->reach};
}

static bool shortest_in(const Escape *escape, const HalfSpaces *room, Vec3 *way) {
    bool found = am_half_spaces_nearest(room, v_all(0), escape->tolerance / 4, way);
    *way = confined(escape->view, *way);
    return found;
}

/* Shortens a clear way, keeping to the same side of every piece. False if it cannot. */
static bool slide_once(SlantedSearch *search, Vec3 *way) {
    double length = v_length(*way), most = SLIDE_SHARE * length;
    HalfSpaces room = {0};
    HalfSpace beyond;
    Nearby nearby;
    find_nearby(search, *way, most, &nearby);
    while (next_nearby(search, &nearby, &beyond))
        am_half_spaces_add(&room, beyond.normal, beyond.least);
    Vec3 next;
    if (!shortest_in(search->escape, &room, &next)) return false;
    if (v_distance(*way, next) > most) next = v_along(*way, v_unit(v_sub(next, *way)), most);
    if (v_length(next) >= length - search->escape->tolerance) return false;
    /* A field is not convex, and the room may not have held every plane. */
    find_nearby(search, next, 0, &nearby);
    if (next_nearby(search, &nearby, &beyond)) return false;
    *way = next;
    return true;
}

/* It must win by more than the tolerance, so that ties stay with the axes. */
static void offer_way(SlantedSearch *search, Vec3 way) {
    double length = v_length(way) + 2 * search->escape->tolerance;
    if (length >= search->limit) return;
    if (!am_way_is_open(search->escape, way, search->buried)) {
        search->barred = true;
        return;
    }
    search->found = true;
    search->limit = v_length(way);
    search->best = way;
}

static void slide_to_best(SlantedSearch *search, Vec3 way) {
    offer_way(search, way);
    int slides = 0;
    while (slides < MOST_SLIDES && search->work < MOST_WORK && slide_once(search, &way)) slides++;
    offer_way(search, way);
}

static void add_branch(SlantedSearch *search, int parent, HalfSpace beyond) {
    if (search->count == MOST_BRANCHES) return;
    HalfSpaces room = {1, {beyond}};
    for (int i = parent; i > 0 && room.count < MOST_HALF_SPACES; i = search->branches[i].parent)
        am_half_spaces_add(&room, search->branches[i].beyond.normal,
                           search->branches[i].beyond.least);
    Vec3 way;
    if (!shortest_in(search->escape, &room, &way) ||
        v_length(way) > min_of(MOST_OVERSHOOT * search->limit, AMBLE_MAX_COORDINATE))
        return;
    for (int i = 0; i < search->count; i++) {
        if (v_distance(search->branches[i].way, way) <= search->escape->tolerance) return;
    }
    search->branches[search->count++] = (Branch){beyond, way, (int16_t)parent, false};
}

static void try_branch(SlantedSearch *search, Branch *branch) {
    const Probe *probe = &search->escape->probe;
    int parent = (int)(branch - search->branches);
    HalfSpace beyond;
    Nearby nearby;
    branch->tried = true;
    find_nearby(search, branch->way, 0, &nearby);
    const Piece *piece = next_nearby(search, &nearby, &beyond);
    if (!piece) {
        slide_to_best(search, branch->way);
        return;
    }
    /* No way is shorter than the depth in one piece. */
    if (parent == 0 && beyond.least + 2 * search->escape->tolerance >= search->limit) return;
    add_branch(search, parent, beyond);
    if (piece->kind != PIECE_BOX && piece->kind != PIECE_CONVEX) return;
    const Mat3 *axes = piece->kind == PIECE_BOX ? &piece->box.axes : &piece->convex.axes;
    const Vec3 each[] = {axes->x, axes->y, axes->z};
    for (int i = 0; i < 3; i++) {
        add_branch(search, parent, beyond_along(probe, piece, v_neg(each[i])));
        add_branch(search, parent, beyond_along(probe, piece, each[i]));
    }
    /* Unlike a box, it may face any way. */
    for (int i = 0; piece->kind == PIECE_CONVEX && i < 8; i++) {
        Vec3 diagonal = v_unit(vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
        add_branch(search, parent, beyond_along(probe, piece, mat_apply(axes, diagonal)));
    }
}

static Branch *shortest_untried(SlantedSearch *search) {
    Branch *shortest = NULL;
    double least = MOST_OVERSHOOT * search->limit;
    for (Branch *branch = search->branches; branch < search->branches + search->count; branch++) {
        if (branch->tried || v_length(branch->way) >= least) continue;
        shortest = branch;
        least = v_length(branch->way) - search->escape->tolerance;
    }
    return shortest;
}

bool am_way_slanted(const Escape *escape, double limit, bool buried, bool found, Vec3 *offset) {
    SlantedSearch search = {.escape = escape,
                            .buried = buried,
                            .limit = found ? v_length(*offset) : limit,
                            .count = 1,
                            .branches = {{.parent = -1}}};
    if (found) slide_to_best(&search, *offset);
    for (Branch *branch; search.work < MOST_WORK && (branch = shortest_untried(&search));)
        try_branch(&search, branch);
    if (search.found || !found) *offset = search.best;
    if (search.barred || search.count == MOST_BRANCHES)
        found |= am_way_by_fan(escape, search.limit, buried, offset);
    return (found || search.found) && !escape->view->status;
}

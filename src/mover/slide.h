/* The one loop that sweeps the body and goes on along what it meets. A SlideRule says where each
 * leg goes and what a contact means; walking, falling, settling and every probe are such rules. */
#ifndef AM_MOVER_SLIDE_H
#define AM_MOVER_SLIDE_H

#include "mover/clip.h"
#include "mover/move.h"
#include "mover/tolerances.h"

enum {
    /* Straight legs in one slide. They take the default body 600 m up a slope. */
    MOST_LEGS = 4096,
    /* Legs in a row that get nowhere, before the rest of a slide is dropped. */
    MOST_IDLE_LEGS = 10
};

/* What may be one side of a groove. */
typedef struct Side {
    amble_owner owner;
    Vec3 normal, velocity;
    Vec3 carry; /* the part of a character's velocity that is its ground's */
} Side;

/* One displacement on its way. */
typedef struct Slide {
    Vec3 rest;       /* what is left of it, as it was asked */
    Vec3 start;      /* the feet, when it began */
    double asked2;   /* the square of its horizontal length */
    bool rising;     /* it stays in the air, whatever it touches */
    bool snaps;      /* it follows the ground down */
    bool ducks;      /* it has had to come down from under a ceiling */
    bool unpropped;  /* its walls make no groove to stand in */
    void *notes;     /* the rule's own */
    double friction; /* the least of the faces that a fall has met */
    bool has_seat;
    Side seat;        /* the most upward that a fall has met, which would carry it */
    HalfSpaces walls; /* those that it is running along */
} Slide;

/* One straight sweep of a slide. */
typedef struct Leg {
    double share; /* how much of the slide's rest it stands for: 1 unless the rule cuts it short */
    Vec3 moved;
    Cast cast;
} Leg;

/* Its functions cannot be HOT: at -Og, gcc fails to inline through a pointer. */
typedef struct SlideRule {
    /* Gives the next leg's displacement; zero ends the slide. */
    Vec3 (*aim)(const Mover *mover, const Move *move, Slide *slide, Leg *leg);
    /* After each leg, hit or not. Returns whether what is left, if anything, goes on. */
    bool (*meet)(const Mover *mover, Move *move, Slide *slide, const Leg *leg);
} SlideRule;

/* A slide that neither rises nor snaps. It is filled in place because its walls are large. */
static inline void slide_begin(Slide *slide, const Move *move, Vec3 displacement) {
    slide->rest = displacement;
    slide->start = move->feet;
    slide->asked2 = v_length2(horizontal(displacement));
    slide->rising = slide->snaps = slide->ducks = slide->unpropped = slide->has_seat = false;
    slide->friction = 1;
    slide->walls.count = 0;
}

/* Notes where the feet are, for sensors. */
void am_add_corner(const Mover *mover, Move *move);

static inline void advance_feet(const Mover *mover, Move *move, Vec3 offset) {
    if (v_is_zero(offset)) return;
    move->feet = v_add(move->feet, offset);
    move->touching = false;
    if (RARELY(mover->view->world->sensor_holders)) am_add_corner(mover, move);
}

/* Of any piece from the core. */
static inline void note_distance(const Mover *mover, Move *move, double distance) {
    move->clear &= distance >= still_clear_reach(mover->body);
}

/* Completes a cast whose hints and `rest_rise` are set. It does not move the body. */
HOT bool cast_body(const Mover *mover, Move *move, Vec3 delta, Cast *cast) {
    cast->sweep = (Sweep){mover->stance.half,
                          centre_of(mover, move),
                          delta,
                          mover->reach,
                          mover->reach - mover->body->tolerance.graze,
                          mover->give};
    if (move->grounded) cast_hint(cast, move->support.normal);
    if (RARELY(move->pushes || move->drop_above < ENDLESS)) {
        Scope scope = scope_of(mover, move);
        am_view_cast(mover->view, &scope, cast);
    } else {
        am_view_cast(mover->view, &mover->scope, cast);
    }
    note_distance(mover, move, cast->nearest);
    return cast->hit;
}

/* Goes straight on until the first hit, and returns whether there was one. */
static inline bool sweep_body(const Mover *mover, Move *move, Vec3 delta, Cast *cast) {
    cast_begin(cast);
    cast_body(mover, move, delta, cast);
    advance_feet(mover, move, v_scale(delta, cast->time));
    return cast->hit;
}

/* Forgets the walls that a displacement has left behind. One that sent the body outward does so for
 * one leg only, or it could send it far along the crease with the next. */
static inline void leave_walls(const Mover *mover, HalfSpaces *walls, Vec3 moved) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < walls->count; i++) {
        HalfSpace wall = walls->items[i];
        if (v_dot(wall.normal, moved) <= max_of(wall.least, 0) + mover->body->tolerance.graze)
            walls->items[kept++] = (HalfSpace){wall.normal, min_of(wall.least, 0)};
    }
    walls->count = kept;
}

/* Returns false if it jammed: the rule would have gone on, but was getting nowhere. */
HOT bool slide_by(const Mover *mover, Move *move, Slide *slide, SlideRule rule) {
    HalfSpaces *walls = &slide->walls;
    for (int legs = 0, idle_legs = 0; legs < MOST_LEGS && idle_legs < MOST_IDLE_LEGS; legs++) {
        Leg leg;
        leg.share = 1;
        cast_begin(&leg.cast);
        Vec3 delta = rule.aim(mover, move, slide, &leg);
        if (!is_a_leg(mover->body, delta)) return true;
        if (walls->count) cast_hint(&leg.cast, walls->items[walls->count - 1].normal);
        cast_body(mover, move, delta, &leg.cast);

        double done = leg.share * leg.cast.time;
        leg.moved = v_scale(delta, leg.cast.time);
        advance_feet(mover, move, leg.moved);
        slide->rest = v_scale(slide->rest, 1 - done);
        leave_walls(mover, walls, leg.moved);
        if (!rule.meet(mover, move, slide, &leg) || (!leg.cast.hit && done == 1)) return true;
        idle_legs = v_largest(v_abs(leg.moved)) > mover->body->tolerance.clear ? 0 : idle_legs + 1;
    }
    return false;
}

HOT Vec3 clip_in_air(const Mover *mover, const HalfSpaces *walls, Vec3 wanted) {
    if (walls->count == 0) return wanted;
    return (mover->request->flies ? am_clip : am_clip_in_air)(walls, wanted,
                                                              mover->body->tolerance.leg);
}

/* The aim of the rules that move through the air. */
static inline Vec3 aim_in_air(const Mover *mover, const Move *move, Slide *slide, Leg *leg) {
    (void)move, (void)leg;
    return clip_in_air(mover, &slide->walls, slide->rest);
}

#endif

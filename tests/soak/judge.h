/* Playing a scene, and judging each tick of each character. */
#ifndef TESTS_SOAK_JUDGE_H
#define TESTS_SOAK_JUDGE_H

#include "base/problem.h"
#include "reference.h"

typedef enum FaultKind {
    FAULT_NONE,
    FAULT_NAN,           /* a number of the report is not finite */
    FAULT_TUNNEL,        /* it passed through something */
    FAULT_PENETRATION,   /* it was clear, is not, and reports no crush */
    FAULT_UNREPORTED,    /* it overlaps something, and does not say so */
    FAULT_FALSE_OVERLAP, /* it reports overlap with nothing near */
    FAULT_SKIN,          /* among still things, it has lost most of the skin that it had */
    FAULT_GAIN,          /* it went further in plan than it was asked to */
    FAULT_LIMIT,         /* it failed a ledge or slope within its limit, or climbed one beyond */
    FAULT_CREEP,         /* idle on still ground, it moved or lost the ground */
    FAULT_SHAKING,       /* under steady input it goes to and fro */
    FAULT_FLICKER,       /* under steady input, and getting nowhere, `grounded` comes and goes */
    FAULT_CROWD,         /* two solid characters that were apart overlap */
    FAULT_CACHE,         /* a cold cache gave other bits */
    FAULT_STEERED,       /* a twin that cannot see sensors or water went another way */
    FAULT_SENSOR,        /* its events do not match where it has been */
    FAULT_VELOCITY,      /* its velocity is not how it moves */
    FAULT_ENERGY,        /* something still made it faster, or sent it upward */
    FAULT_JUMP,          /* it stood, and did not jump when told to */
    FAULT_RATE,          /* shorter ticks take it somewhere else */
    FAULT_FRAME,         /* so does a steady motion of the whole world */
    FAULT_ORDER,         /* a restored crowd, listed backwards, gave other bits */
    FAULT_GAP,   /* another character held it back from afar, or took more than half the gap */
    FAULT_PERCH, /* it stays on a lone character's head */
    FAULT_HEAP,  /* characters with room about them stay in each other */
    FAULT_STALL, /* it is asked to walk, reports nothing in its way, and stays */
    FAULT_KINDS
} FaultKind;

extern const char *const fault_names[FAULT_KINDS];

/* Where a prop is. */
typedef struct Whereabouts {
    amble_pose pose;
    Mat3 axes;
} Whereabouts;

/* The world on one tick. */
typedef struct Stage {
    const Prop *props;
    int prop_count;
    double dt;
    bool lags; /* this tick is a long one */
    Whereabouts now[MOST_PROPS], before[MOST_PROPS];
} Stage;

static inline Vec3 seen_from(const Whereabouts *at, Vec3 point) {
    return mat_unapply(&at->axes, v_sub(point, at->pose.position));
}

static inline bool is_near_on_stage(const Stage *stage, int prop, const Part *body, double margin) {
    const Whereabouts *at = &stage->now[prop];
    return is_near_prop(body, &stage->props[prop], at->pose.position, &at->axes, margin);
}

/* A character. Its name says what it is for: see document.h. */
typedef struct Player {
    amble_character_def def;
    bool cold, blind;
    double lowest, highest;
} Player;

/* What the judge remembers of a character. All zero is one that has just been placed. */
typedef struct Dossier {
    bool known; /* the rest describes the last tick */
    bool clear, has_skin, grounded, overlap;
    bool kept_skin; /* it had its skin at both ends of the tick, and nothing disturbed it */
    bool wet, climbing, sliding, dropping, jump_down;
    bool disturbed;          /* something that moves may have touched it */
    bool jostled;            /* on the coming tick, another character may move it */
    bool may_be_eased;       /* another character may shift it, with no contact */
    bool pressed_on_another; /* on that tick or the last, it shoves a character or is shoved */
    bool reshaped; /* its size or `up` has just changed, so it may have its skin to regain */
    bool outgrown; /* it has overlapped something since then, and may be moving at its old size */
    bool shrank;   /* others have still met it at its old height */
    bool launched; /* and has not stood since, but for an animation, which keeps a launch apart */
    bool driven;   /* a dash, a mantle, a wall slide or an animation sets its velocity */
    bool upset;    /* it has just been given a velocity or a mode, or turned over */
    bool went_straight; /* or nowhere, meeting nothing */
    /* It was put into a barrier or grew into something, and is not clear yet. If it grew, it must
     * come out on the side of its anchor. */
    bool forced, anchored;
    Vec3 anchor;
    Part body;
    Vec3 centre; /* as the tick ended, before any change of size or `up` */
    Vec3 feet, step, velocity, world_velocity;
    double since_jump;         /* seconds since it last asked to */
    double most_energy;        /* that it may have in this flight, by mass, with its feet as zero */
    bool in_flight;            /* so that is known */
    int untrue;                /* ticks on end on which its velocity was not its travel */
    int steady;                /* ticks of the same input, with nothing moving nearby */
    int standing;              /* how many of the last of those were grounded */
    uint16_t reversals, flips; /* a bit for each of the last ticks */
} Dossier;

FaultKind judge_tick(const Stage *stage, const Player *player, const amble_command *command,
                     const amble_walk_result *report, Dossier *dossier);

/* Brings a dossier up to date with a change of settings, `up` or velocity between two ticks. */
void note_change(const Stage *stage, const Player *player, const amble_walk_result *now,
                 Dossier *dossier);

/* The sensor events of a tick, with a bit for each prop. */
typedef struct Sensed {
    uint64_t entered, stayed, left;
} Sensed;

/* Follows judge_tick. `inside` holds the sensors that it was in, and is brought up to date. */
FaultKind judge_sensors(const Stage *stage, const Player *player, const Dossier *dossier,
                        Sensed sensed, uint64_t *inside);

/* Motion below this share of the radius is rest: 0.03 mm for the default body. */
#define REST 1e-4
/* This share of the skin is all of it, but for rounding. */
#define WHOLE_SKIN 0.999

/* The fastest that steering takes it. */
static inline double top_speed(const amble_settings *settings, const amble_input *input) {
    double on_foot = input->sprint ? settings->sprint_speed : settings->walk_speed;
    double top = max_of(max_of(on_foot, settings->crouch_speed), settings->swim_speed);
    /* A sprint speeds a flier up in the same proportion. */
    if (settings->mode != AMBLE_MODE_WALK)
        top = settings->fly_speed * max_of(on_foot / settings->walk_speed, 1);
    return min_of(v_length(input->wish), 1) * top;
}

/* Whether it heads down a slope that falls further in a stride than it follows the ground. A
 * shorter tick may then keep it on a slope that a longer one leaves, as the settings ask. */
static inline bool outruns_its_snap(const amble_settings *settings, Vec3 up, Vec3 normal,
                                    Vec3 heading, double stride) {
    Vec3 downhill = v_across(normal, up);
    double snap = max_of(settings->snap_distance, settings->ground_probe);
    return v_dot(downhill, heading) > 0 && stride * v_length(downhill) > snap * v_dot(normal, up);
}

static inline bool is_held_back_by(const amble_contact *contact) {
    return contact->kind == AMBLE_CONTACT_WALL || contact->kind == AMBLE_CONTACT_CEILING;
}

/* The one contact that held it back, if there was just one. */
static inline const amble_contact *only_obstacle(const amble_move_result *move) {
    const amble_contact *found = NULL;
    for (uint32_t i = 0; i < move->contact_count; i++) {
        const amble_contact *contact = &move->contacts[i];
        if (contact->kind == AMBLE_CONTACT_GROUND) continue;
        if (found || !is_held_back_by(contact)) return NULL;
        found = contact;
    }
    return found;
}

/* How deep a body must be in something for that to count as overlap, and not as touching. */
static inline double overlap_margin(const Player *player) {
    return -1e-5 * player->def.settings.radius;
}

/* The first fault of a player. */
typedef struct Verdict {
    FaultKind kind;
    int tick; /* from 1 */
} Verdict;

/* Enough about a tick to start a scene again after it. */
typedef struct Snapshot {
    amble_pose poses[MOST_PROPS];
    Vec3 feet[MOST_PLAYERS], velocity[MOST_PLAYERS];
} Snapshot;

typedef struct Outcome {
    int players, ticks;
    Verdict verdicts[MOST_PLAYERS];
    Snapshot last;
} Outcome;

/* False if the scene could not be read or played. */
bool judge_scene(json_t *document, Outcome *outcome, Problem *problem);

/* A player's fault, and a scene that shows it. */
typedef struct Case {
    json_t *document;
    int player;
    Verdict verdict;
} Case;

/* The same kind of fault in a new document, with as little in it as will still show it. */
Case shrink(Case whole);

#endif

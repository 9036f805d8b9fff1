#include "workload.h"

#include "vector.h"

static const uint32_t FNV_START = 2166136261U;

static uint32_t fnv_hash(uint32_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)data)[i]) * 16777619U;
    return hash;
}

Vec draw_heading(uint64_t *seed, double speed) {
    for (;;) {
        uint64_t bits = draw_bits(seed);
        double x = (double)(bits & 65535) - 32768, z = (double)(bits >> 16 & 65535) - 32768;
        double squared = x * x + z * z; /* exact, so that every compiler draws the same */
        if (squared > 0 && squared <= 1 << 30)
            return (Vec){speed * x / sqrt(squared), 0, speed * z / sqrt(squared)};
    }
}

bool draw_input(uint64_t *seed, Vec *heading) {
    uint64_t bits = draw_bits(seed);
    double tangent = ((double)(bits >> 32 & 65535) - 32768) / (1 << 23); /* of half the turn */
    double squared = tangent * tangent;
    double cosine = (1 - squared) / (1 + squared), sine = 2 * tangent / (1 + squared);
    *heading =
        (Vec){cosine * heading->x - sine * heading->z, 0, sine * heading->x + cosine * heading->z};
    return bits % 120 == 0;
}

double next_vertical_speed(double speed, bool grounded, bool jump) {
    if (grounded && speed <= 0) speed = jump ? JUMP_SPEED : 0;
    return speed - GRAVITY / TICK_RATE;
}

Workload *workload_new(const Level *level, const Vec *spawns, double speed) {
    Workload *work = new_array(1, sizeof *work);
    work->ticks = WORKLOAD_TICKS;
    work->lowest_allowed = level_bounds(level).min.y - FALL_LIMIT;
    for (size_t i = 0; i < WORKLOAD_CHARACTERS; i++) {
        uint64_t seed = i;
        work->trace[0][i].feet = spawns[i];
        Vec heading = {0};
        for (int tick = 0; tick < WORKLOAD_TICKS; tick++) {
            if (tick % TICKS_A_HEADING == 0) heading = draw_heading(&seed, speed);
            work->jumps[tick][i] = draw_input(&seed, &heading);
            work->headings[tick][i][0] = heading.x;
            work->headings[tick][i][1] = heading.z;
        }
    }
    return work;
}

uint32_t workload_input_hash(const Workload *work) {
    uint32_t hash = fnv_hash(FNV_START, work->headings, sizeof work->headings);
    return fnv_hash(hash, work->jumps, sizeof work->jumps);
}

Run run_begin(Workload *work, const Peer *peer, void *self) {
    for (size_t i = 0; i < WORKLOAD_CHARACTERS; i++) peer->spawn(self, i, work->trace[0][i].feet);
    return (Run){.work = work, .peer = peer, .self = self};
}

double run_ticks(Run *run, int count) {
    Workload *work = run->work;
    const Peer *peer = run->peer;
    void *self = run->self;
    double *vertical = run->vertical;
    double start = cpu_seconds();
    while (count--) {
        int tick = run->tick++;
        if (peer->advance) peer->advance(self);
        for (size_t i = 0; i < WORKLOAD_CHARACTERS; i++) {
            const double *heading = work->headings[tick][i];
            vertical[i] = next_vertical_speed(vertical[i], work->trace[tick][i].grounded,
                                              work->jumps[tick][i]);
            Sample *sample = &work->trace[tick + 1][i];
            sample->grounded =
                peer->move(self, i, &(Vec){heading[0], vertical[i], heading[1]}, &sample->feet);
            sample->teleported = sample->feet.y < work->lowest_allowed;
            if (sample->teleported) {
                *sample = (Sample){.feet = work->trace[0][i].feet, .teleported = true};
                vertical[i] = 0;
                peer->teleport(self, i, sample->feet);
            }
        }
    }
    return cpu_seconds() - start;
}

void workload_summarise(const Workload *work, Outcome *outcome) {
    double travelled = 0, grounded = 0;
    for (int tick = 1; tick <= work->ticks; tick++)
        for (size_t i = 0; i < WORKLOAD_CHARACTERS; i++) {
            const Sample *sample = &work->trace[tick][i];
            double step = plan_distance(work->trace[tick - 1][i].feet, sample->feet);
            if (!sample->teleported && isfinite(step)) travelled += step;
            grounded += sample->grounded;
            outcome->teleports += sample->teleported;
        }
    outcome->mean_distance = travelled / WORKLOAD_CHARACTERS;
    outcome->grounded_share = grounded / WORKLOAD_CHARACTERS / work->ticks;
}

Outcome workload_measure(Workload *work, const Peer *peer, const Level *level, int runs) {
    Outcome outcome = {.best_ns = INFINITY, .repeatable = true};
    void *self = peer->create(WORKLOAD_CHARACTERS);
    double start = cpu_seconds();
    peer->build(self, level);
    outcome.build_ms = 1e3 * (cpu_seconds() - start);
    for (int i = 0; i < runs; i++) {
        Run run = run_begin(work, peer, self);
        double ns = 1e9 * run_ticks(&run, work->ticks) / WORKLOAD_CHARACTERS / work->ticks;
        outcome.best_ns = fmin(outcome.best_ns, ns);
        outcome.worst_ns = fmax(outcome.worst_ns, ns);
        uint32_t hash = fnv_hash(FNV_START, work->trace, sizeof work->trace);
        if (i > 0 && hash != outcome.trace_hash) outcome.repeatable = false;
        outcome.trace_hash = hash;
    }
    peer->destroy(self);
    workload_summarise(work, &outcome);
    return outcome;
}

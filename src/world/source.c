/* Sources: making them, and putting what a host hands back into an order of Amble's own. */
#include <string.h>

#include "base/sort.h"
#include "world/source_sink.h"

typedef struct SourceShape {
    Shape shape;
    amble_source_def def;
} SourceShape;

static const ShapeKind source_kind = {.piece = am_host_piece,
                                      .describe = am_host_describe,
                                      .size = sizeof(SourceShape),
                                      .editable = true};

amble_source_def amble_source_defaults(void) {
    return (amble_source_def){.size = sizeof(amble_source_def)};
}

amble_status amble_source_create(amble_world *world, const amble_source_def *def,
                                 amble_collider_id *source) {
    REQUIRE_DEF(def, amble_source_defaults);
    REQUIRE(def->gather, "gather", "must not be null");
    amble_collider_def collider_def = amble_collider_defaults();
    collider_def.key = def->key;
    collider_def.layer = UINT64_MAX; /* each body has its own */
    SourceShape made = {{.kind = &source_kind, .host.is_read = true, .bounds = aabb_endless()},
                        *def};
    TRY(am_shape_add(world, &made.shape, &collider_def.shape));
    amble_collider_id id;
    amble_status status = amble_collider_create(world, &collider_def, &id);
    amble_shape_release(world, collider_def.shape);
    TRY(status);
    Collider *collider;
    TRY(am_collider_lookup(world, id, &collider));
    collider->is_source = true;
    /* Only now, since a call that fails must not release the host's context. */
    collider->actor.shape->host = (HostContext){def->context, def->release, true};
    if (source) *source = id;
    return AMBLE_OK;
}

amble_status amble_source_changed(amble_world *world, amble_collider_id source, amble_aabb box) {
    REQUIRE_EDITABLE(world);
    Collider *collider;
    TRY(am_collider_lookup(world, source, &collider));
    REQUIRE(collider->is_source, "source", "must be a collider made by amble_source_create");
    REQUIRE_BOX(box);
    am_shape_edited(&world->store, collider->actor.shape, aabb_common(box, aabb_endless()));
    return AMBLE_OK;
}

typedef struct PieceRank {
    uint64_t body;
    uint32_t piece;
    uint32_t receipt; /* its offset */
} PieceRank;

/* Good until the stash next grows. */
static void *in_stash(const Gatherer *gatherer, uint32_t offset) {
    return gatherer->near->stash.items + offset;
}

static bool ranks_before(const PieceRank *a, const PieceRank *b) {
    return a->body != b->body ? a->body < b->body : a->piece < b->piece;
}

/* Ranks that tie name the same piece, or are an error. */
DEFINE_SORT(sort_ranks, PieceRank, ranks_before)

static void rank_pieces(const amble_sink *sink, PieceRank *ranks) {
    uint32_t offset = sink->latest;
    for (uint32_t i = sink->count; i-- > 0;) {
        const Receipt *receipt = in_stash(sink->gatherer, offset);
        const Actor *body = in_stash(sink->gatherer, receipt->body);
        const HostPiece *piece = in_stash(sink->gatherer, receipt->piece);
        ranks[i] = (PieceRank){body->owner.body, piece->id, offset};
        offset = receipt->earlier;
    }
    sort_ranks(ranks, sink->count);
}

static bool same_host_body(const Actor *a, const Actor *b) {
    return pose_equal(&a->pose, &b->pose) && pose_equal(&a->previous, &b->previous) &&
           a->layer == b->layer && a->role == b->role && a->mass == b->mass &&
           v_equal(a->surface_velocity, b->surface_velocity) && v_equal(a->one_way, b->one_way) &&
           a->teleport_tick == b->teleport_tick && a->owner.user == b->owner.user;
}

static bool same_host_piece(const HostPiece *a, const HostPiece *b) {
    size_t size = am_host_piece_bytes(a);
    return size == am_host_piece_bytes(b) && memcmp(a, b, size) == 0;
}

/* A host's broad phase may find a thing twice. If two things share an id, though, the result would
 * depend on which came first. */
static amble_status check_repeats(const Gatherer *gatherer, const PieceRank *ranks,
                                  uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        if (ranks[i].body != ranks[i - 1].body) continue;
        const Receipt *a = in_stash(gatherer, ranks[i - 1].receipt);
        const Receipt *b = in_stash(gatherer, ranks[i].receipt);
        REQUIRE(a->body == b->body ||
                    same_host_body(in_stash(gatherer, a->body), in_stash(gatherer, b->body)),
                "id", "was given to two different bodies of a host");
        REQUIRE(ranks[i].piece != ranks[i - 1].piece ||
                    same_host_piece(in_stash(gatherer, a->piece), in_stash(gatherer, b->piece)),
                "id", "was given to two different pieces of one host body");
    }
    return AMBLE_OK;
}

static bool hand_on_pieces(Gatherer *gatherer, uint32_t ranks_offset, uint32_t count) {
    PieceRank last = {0};
    for (uint32_t i = 0; i < count; i++) {
        PieceRank rank = ((const PieceRank *)in_stash(gatherer, ranks_offset))[i];
        if (rank.body == last.body && rank.piece == last.piece) continue;
        Receipt receipt = *(const Receipt *)in_stash(gatherer, rank.receipt);
        if (rank.body != last.body) {
            Actor body = *(const Actor *)in_stash(gatherer, receipt.body);
            if (!am_gather_body(gatherer, &body)) return false;
        }
        Collector *collector = &gatherer->collector;
        if (!collector->add(collector, &receipt.bounds, receipt.piece, AMBLE_ROLE_SOLID)) {
            return false;
        }
        last = rank;
    }
    return true;
}

static void ask_host(const Collider *source, Aabb box, amble_sink *sink) {
    const amble_source_def *def = &((const SourceShape *)source->actor.shape)->def;
    sink->source = &source->actor;
    def->gather(def->context, box, sink);
}

amble_status am_source_visit_water(const Collider *source, const amble_filter *filter, Aabb box,
                                   WaterVisitor *visit, void *context, bool *has_surface) {
    amble_sink sink = {.filter = filter, .visit = visit, .context = context};
    ask_host(source, box, &sink);
    *has_surface = sink.surfaces > 0;
    return sink.status;
}

amble_status am_source_find_body(const Collider *source, const amble_filter *filter, Aabb box,
                                 uint64_t id, Actor *body, bool *found) {
    amble_sink sink = {.filter = filter, .sought = id};
    ask_host(source, box, &sink);
    *body = sink.body;
    *found = sink.stopped && !sink.status;
    return sink.status;
}

bool am_source_gather(Gatherer *gatherer, const Collider *source) {
    amble_sink sink = {.filter = gatherer->filter, .gatherer = gatherer};
    ask_host(source, gatherer->near->box, &sink);
    if (sink.status) gatherer->status = sink.status;
    if (sink.surfaces) gatherer->near->roles |= ROLE_BIT(AMBLE_ROLE_WATER) | HOST_SURFACE;
    if (sink.stopped || sink.count == 0) return !sink.stopped;

    uint32_t offset;
    PieceRank *ranks =
        gatherer->collector.stash(&gatherer->collector, sink.count * sizeof *ranks, &offset);
    if (!ranks) return false;
    rank_pieces(&sink, ranks);
    gatherer->status = check_repeats(gatherer, ranks, sink.count);
    return !gatherer->status && hand_on_pieces(gatherer, offset, sink.count);
}

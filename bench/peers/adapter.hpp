// Presents a C++ class as a Peer.
#ifndef BENCH_ADAPTER_HPP
#define BENCH_ADAPTER_HPP

#include "peers/peer.h"

template <class World> const Peer *peer_of(const char *name) {
    static const Peer peer = {
        name,
        [](size_t characters) -> void * { return new World(characters); },
        [](void *self) { delete static_cast<World *>(self); },
        [](void *self, const Level *level) { static_cast<World *>(self)->build(*level); },
        [](void *self, size_t index, amble_vec3 feet) {
            static_cast<World *>(self)->spawn(index, feet);
        },
        [](void *self, size_t index, amble_vec3 feet) {
            static_cast<World *>(self)->teleport(index, feet);
        },
        nullptr,
        [](void *self, size_t index, const amble_vec3 *velocity, amble_vec3 *feet) {
            return static_cast<World *>(self)->move(index, *velocity, *feet);
        }};
    return &peer;
}

#endif

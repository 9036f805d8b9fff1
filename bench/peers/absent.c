/* Stands in for each peer that was not found at build time. */
#include "peers/peer.h"

#ifndef BENCH_HAS_JOLT
const Peer *peer_jolt(void) { return NULL; }
#endif

#ifndef BENCH_HAS_BULLET
const Peer *peer_bullet(void) { return NULL; }
#endif

/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 2298797295. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 44u
#define SELF_CHECK_HASH 0x8297ceeb33361edau

#endif

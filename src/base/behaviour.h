/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 1662698145. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 42u
#define SELF_CHECK_HASH 0xad37be8a44109147u

#endif

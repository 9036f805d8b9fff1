/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 0. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 0u
#define SELF_CHECK_HASH 0x0u

#endif

/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 2543099300. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 8u
#define SELF_CHECK_HASH 0x622969f0cf580a46u

#endif

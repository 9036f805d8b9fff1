/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 144314167. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 7u
#define SELF_CHECK_HASH 0x622969f0cf580a46u

#endif

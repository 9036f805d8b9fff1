/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 4024850001. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 9u
#define SELF_CHECK_HASH 0xda6b77fbc63fe332u

#endif

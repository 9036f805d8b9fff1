/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 2462262204. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 11u
#define SELF_CHECK_HASH 0x985abef0413d687bu

#endif

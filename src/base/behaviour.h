/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 3359416592. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 12u
#define SELF_CHECK_HASH 0x985abef0413d687bu

#endif

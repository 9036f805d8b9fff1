/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 2720839529. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 10u
#define SELF_CHECK_HASH 0x9a581bb85108568bu

#endif

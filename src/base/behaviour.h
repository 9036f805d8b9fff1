/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 3974423750. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 5u
#define SELF_CHECK_HASH 0x4ce0dc09883770dfu

#endif

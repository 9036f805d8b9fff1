/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 4245553093. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 39u
#define SELF_CHECK_HASH 0xfbb8a34289954c3cu

#endif

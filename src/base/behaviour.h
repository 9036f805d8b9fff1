/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 4013311554. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 38u
#define SELF_CHECK_HASH 0xfbb8a34289954c3cu

#endif

/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 2349324686. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 37u
#define SELF_CHECK_HASH 0xfbb8a34289954c3cu

#endif

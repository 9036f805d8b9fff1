/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 1355922755. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 14u
#define SELF_CHECK_HASH 0x3f63dd3c4f4f2d01u

#endif

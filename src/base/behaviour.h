/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 1039006347. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 3u
#define SELF_CHECK_HASH 0x742b9a8d8d0c46dau

#endif

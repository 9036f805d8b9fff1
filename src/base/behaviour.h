/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 3104491631. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 1u
#define SELF_CHECK_HASH 0xde8acc41aff52bf3u

#endif

/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 3908033212. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 32u
#define SELF_CHECK_HASH 0xe40f0ffa91ad709au

#endif

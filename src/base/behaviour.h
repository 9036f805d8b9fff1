/* Written by `make golden`, with tests/determinism/hashes.txt. Seal: 2448138237. */
#ifndef AM_BASE_BEHAVIOUR_H
#define AM_BASE_BEHAVIOUR_H

#define BEHAVIOUR_VERSION 34u
#define SELF_CHECK_HASH 0xe40f0ffa91ad709au

#endif

#ifndef AM_SELF_CHECK_SELF_CHECK_H
#define AM_SELF_CHECK_SELF_CHECK_H

#include <amble/base.h>

/* Runs the self-check's simulation. */
amble_status am_self_check_hash(uint64_t *hash);

#endif

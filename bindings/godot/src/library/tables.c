/* What the generator writes from the headers. */
#include "library/callbacks.h"
#include "library/calls.h"

const Type STATUS = {"amble_status", sizeof(amble_status)};
const Type TEXT = {"const char *", sizeof(const char *)};

#include "library/generated.inc"

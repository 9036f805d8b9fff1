/* Amble, a kinematic character controller. This header brings in the whole core library. */
#ifndef AMBLE_AMBLE_H
#define AMBLE_AMBLE_H

#include "baked.h"
#include "base.h"
#include "capsule.h"
#include "character.h"
#include "crowd.h"
#include "draw.h"
#include "math.h"
#include "planar.h"
#include "query.h"
#include "rect.h"
#include "settings.h"
#include "shape.h"
#include "smooth.h"
#include "source.h"
#include "state.h"
#include "tick.h"
#include "voxels.h"
#include "walker.h"
#include "world.h"

#endif

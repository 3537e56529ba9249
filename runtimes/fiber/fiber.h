/* The fiber runtime: real time, first come first served. */
#pragma once

#include "runtimes/runtime.h"

void ac_fiber_init(struct runtime *runtime);

/* The reactor runtime: the fiber runtime's loop, with the limits that production needs. */
#pragma once

#include "runtimes/runtime.h"

/* After ac_fiber_init(). ACTIUM_UNSUPPORTED in a build without libuv. */
int32_t ac_reactor_init(struct runtime *runtime);

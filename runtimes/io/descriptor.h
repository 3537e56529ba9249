/* Futures that settle when a descriptor of the user's is ready. */
#pragma once

#include "runtimes/runtime.h"

actium_future ac_descriptor_wait(actium_runtime *rt, int descriptor, enum readiness readiness);

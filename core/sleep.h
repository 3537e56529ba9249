/* Waiting for time to pass, or for others to have their turn. */
#pragma once

#include "core/future.h"

extern const struct future_kind ac_yield_kind;

actium_future ac_sleep(actium_runtime *rt, int64_t duration);
actium_future ac_yield(actium_runtime *rt);

/* Futures over other futures: all, first and timeout. */
#pragma once

#include "core/future.h"

enum combination { COMBINE_ALL, COMBINE_FIRST, COMBINE_TIMEOUT };

/* Only COMBINE_TIMEOUT uses `timeout`. */
actium_future ac_combine(actium_runtime *rt, enum combination combination,
                         const actium_future *members, int64_t count, int64_t timeout);

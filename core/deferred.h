/* Futures that the user settles. */
#pragma once

#include "core/future.h"

actium_future ac_deferred_new(actium_runtime *rt, bool for_host);
int32_t ac_deferred_resolve(actium_runtime *rt, actium_future handle, const actium_message *value);
int32_t ac_deferred_reject(actium_runtime *rt, actium_future handle, int64_t error,
                           const char *text);

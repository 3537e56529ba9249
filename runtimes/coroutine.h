/* C callbacks that suspend by leaving their stack: the C side of the suspension protocol. */
#pragma once

#include "core/frame.h"

int32_t ac_coroutine_call(actium_runtime *rt, struct call *call);
/* See actium_wait(). The caller gives up its reference afterwards. */
int32_t ac_coroutine_wait(actium_runtime *rt, actium_future future, actium_event *result);
bool ac_coroutine_is_running(const actium_runtime *rt);

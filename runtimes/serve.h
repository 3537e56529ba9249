/* Serving until a shutdown: on this thread with signals, or on a thread of its own. */
#pragma once

#include "runtimes/runtime.h"

/* Runs callbacks. */
int64_t ac_serve(actium_runtime *rt);
void ac_serve_take_signals(struct runtime *runtime, uint64_t signals);

int32_t ac_serve_in_thread(actium_runtime *rt);
/* If the calling thread handed the runtime over, shuts it down and takes it back. Returns what the
 * serving ended with, and otherwise ACTIUM_OK. */
int64_t ac_serve_join(actium_runtime *rt);

int32_t ac_disown(actium_runtime *rt);
int32_t ac_adopt(actium_runtime *rt);

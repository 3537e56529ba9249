/* Futures that settle at an operating-system signal. */
#pragma once

#include "runtimes/runtime.h"

actium_future ac_signal_wait(actium_runtime *rt, int number);
void ac_signals_deliver(struct runtime *runtime, uint64_t signals);
/* Stops catching those that were asked for. */
void ac_signals_forget(struct runtime *runtime);

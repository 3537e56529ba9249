/* For tests: an actor that keeps its messages, and runs that end when something has happened. */
#pragma once

#include "core/future.h"

actium_actor ac_probe_spawn(actium_runtime *rt, const char *name, int64_t size);
bool ac_probe_take(actium_runtime *rt, struct actor *probe, actium_event *event);

/* These two run callbacks. */
int64_t ac_probe_expect(actium_runtime *rt, const struct actor *probe, int64_t timeout);
int64_t ac_run_until(actium_runtime *rt, struct future *future, int64_t timeout);

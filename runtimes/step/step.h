/* The step runtime: virtual time, and the earliest-created actor first. */
#pragma once

#include "runtimes/runtime.h"

void ac_step_init(struct runtime *runtime, bool timed_sleep);

/* These three run callbacks. */
int64_t ac_step(actium_runtime *rt);
int64_t ac_step_drain(actium_runtime *rt, int64_t max_steps);
int64_t ac_step_advance_time(actium_runtime *rt, int64_t duration);

int32_t ac_step_advance_clock(actium_runtime *rt, int64_t duration);
int64_t ac_step_date(const actium_runtime *rt);
void ac_step_set_date(actium_runtime *rt, int64_t date);

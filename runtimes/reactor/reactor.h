/* The reactor runtime: the fiber runtime's loop, with the limits that production needs and libuv's
 * thread pool. A build has either reactor.c or absent.c. */
#pragma once

#include "runtimes/runtime.h"

struct job;

/* After ac_fiber_init(). */
int32_t ac_reactor_init(struct runtime *runtime);
/* Has the work done, and then ac_job_finish() called. Returns 0 or an errno. */
int ac_reactor_submit(struct runtime *runtime, struct job *job);
/* Jobs that are still under way are left to end by themselves. */
void ac_reactor_close(struct runtime *runtime);

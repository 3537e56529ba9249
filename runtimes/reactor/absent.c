/* Stands in for the reactor in a build without libuv. */
#include "runtimes/reactor/reactor.h"

#ifndef ACTIUM_REACTOR

#include <errno.h>

int32_t ac_reactor_init(struct runtime *runtime) {
    (void)runtime;
    return ACTIUM_UNSUPPORTED;
}

int ac_reactor_submit(struct runtime *runtime, struct job *job) {
    (void)runtime;
    (void)job;
    return ENOSYS;
}

void ac_reactor_close(struct runtime *runtime) {
    (void)runtime;
}

#endif

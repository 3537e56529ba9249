#include "runtimes/reactor/reactor.h"

int32_t ac_reactor_init(struct runtime *runtime) {
    runtime->system.policy.mailbox_capacity = 1000;
    runtime->system.policy.max_coroutines = 100000;
#ifdef ACTIUM_REACTOR
    return ACTIUM_OK;
#else
    return ACTIUM_UNSUPPORTED;
#endif
}

#include "abi/entry.h"

actium_port *actium_port_of(actium_runtime *rt) {
    return rt ? rt->port : NULL;
}

int64_t actium_continue(actium_runtime *rt) {
    CHECK(ac_enter_last(rt));
    int64_t outcome = rt->port ? rt->port->outcome : ACTIUM_DONE;
    /* The event outside a nested call must not inherit it. */
    if (rt->port)
        rt->port->outcome = ACTIUM_DONE;
    return ac_frame_continue(rt, outcome == (int32_t)outcome ? (int32_t)outcome : ACTIUM_FAILED);
}

int32_t actium_wake_descriptor(actium_runtime *rt) {
    CHECK(ac_enter_closed(rt));
    struct poller *poller = &ac_runtime_of(rt)->poller;
    int error = ac_poller_open(poller);
    return error ? ac_refuse_errno(rt, error, "make the wake-up descriptor")
                 : atomic_load(&poller->wakeup.writer);
}

int32_t actium_hold_signals(actium_runtime *rt, int32_t hold) {
    CHECK(ac_enter_last(rt));
    ac_poller_hold_signals(&ac_runtime_of(rt)->poller, hold != 0);
    return ACTIUM_OK;
}

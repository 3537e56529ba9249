#include "runtimes/io/signal.h"

#include "core/future.h"
#include "core/status.h"

#include <signal.h>

static void detach(actium_runtime *rt, struct future *future) {
    (void)future;
    rt->io_waits--;
}

static const struct future_kind signal_kind = {
    .description = "a signal", .follows_waiter = true, .detach = detach};

/* Returning from the handler of a fault would only repeat the fault. */
static bool can_be_awaited(int number) {
    return number >= 1 && number <= LAST_SIGNAL && number != SIGKILL && number != SIGSTOP &&
           number != SIGSEGV && number != SIGBUS && number != SIGFPE && number != SIGILL;
}

actium_future ac_signal_wait(actium_runtime *rt, int number) {
    struct runtime *runtime = ac_runtime_of(rt);
    if (!can_be_awaited(number))
        return ac_refuse(rt, ACTIUM_INVALID_ARGUMENT, "signal %d cannot be waited for", number);
    uint64_t bit = ac_signal_bit(number);
    int error = runtime->asked_signals & bit ? 0 : ac_signal_catch(&runtime->signals, number);
    if (error)
        return ac_refuse_errno(rt, error, "catch the signal");
    runtime->asked_signals |= bit;
    struct future *future = ac_future_new(rt, &signal_kind);
    if (!future)
        return ac_future_abort(rt, future);
    future->index = number;
    rt->io_waits++;
    list_append(&runtime->signal_waits, &future->link);
    ac_signals_deliver(runtime, runtime->unclaimed_signals & bit);
    return future->handle;
}

void ac_signals_deliver(struct runtime *runtime, uint64_t signals) {
    struct link waits;
    list_init(&waits);
    if (signals)
        list_splice(&waits, &runtime->signal_waits);
    runtime->unclaimed_signals |= signals & runtime->asked_signals;
    while (!list_is_empty(&waits)) {
        struct future *future = CONTAINER_OF(waits.next, struct future, link);
        uint64_t bit = ac_signal_bit((int)future->index);
        list_remove(&future->link);
        runtime->unclaimed_signals &= ~(signals & bit);
        if (signals & bit)
            ac_future_settle(&runtime->system, future, ACTIUM_OK);
        else
            list_append(&runtime->signal_waits, &future->link);
    }
}

void ac_signals_forget(struct runtime *runtime) {
    for (int number = 1; runtime->asked_signals && number <= LAST_SIGNAL; number++)
        if (runtime->asked_signals & ac_signal_bit(number))
            ac_signal_uncatch(&runtime->signals, number);
    runtime->asked_signals = 0;
}

#include "runtimes/serve.h"

#include "core/run.h"
#include "core/shutdown.h"
#include "core/status.h"
#include "runtimes/reactor/hook/hook.h"
#include "runtimes/remote.h"

#include <signal.h>

static void stop_handling_signals(actium_runtime *rt) {
    struct runtime *runtime = ac_runtime_of(rt);
    ac_signal_uncatch(&runtime->signals, SIGINT);
    ac_signal_uncatch(&runtime->signals, SIGTERM);
    runtime->server.handles_signals = false;
    atomic_store(&runtime->signals.interrupts, 0);
}

static int handle_signals(struct runtime *runtime) {
    int error = ac_signal_catch(&runtime->signals, SIGINT);
    if (!error && (error = ac_signal_catch(&runtime->signals, SIGTERM)))
        ac_signal_uncatch(&runtime->signals, SIGINT);
    runtime->server.handles_signals = !error;
    atomic_store(&runtime->signals.interrupts, !error);
    return error;
}

int64_t ac_serve(actium_runtime *rt) {
    struct runtime *runtime = ac_runtime_of(rt);
    int32_t status = ACTIUM_OK;
    struct frame *frame = ac_run_open(rt, "serve", &status);
    if (!frame)
        return status;
    int error = runtime->server.is_adopted ? 0 : handle_signals(runtime);
    if (runtime->server.handles_signals)
        frame->closed = stop_handling_signals;
    if (error)
        ac_frame_finish(frame, ac_refuse_errno(rt, error, "handle SIGINT and SIGTERM"));
    else
        ac_run_begin(rt, frame, AC_FOREVER, true);
    return ac_frame_drive(rt);
}

void ac_serve_take_signals(struct runtime *runtime, uint64_t signals) {
    if (runtime->server.handles_signals &&
        signals & (ac_signal_bit(SIGINT) | ac_signal_bit(SIGTERM)))
        ac_shutdown_begin(&runtime->system, AC_DEFAULT_GRACE);
}

int32_t ac_disown(actium_runtime *rt) {
    if (rt->frame)
        return ac_refuse(rt, ACTIUM_INVALID_STATE,
                         "a runtime cannot change threads inside a handler, task or callback");
    ac_hook_detach(ac_runtime_of(rt));
    atomic_store_explicit(&ac_runtime_of(rt)->owner->thread, OWNER_NOBODY, memory_order_release);
    return ACTIUM_OK;
}

int32_t ac_adopt(actium_runtime *rt) {
    struct runtime *runtime = ac_runtime_of(rt);
    uintptr_t owner = OWNER_NOBODY;
    if (atomic_compare_exchange_strong_explicit(&runtime->owner->thread, &owner, ac_this_thread(),
                                                memory_order_acquire, memory_order_relaxed)) {
        runtime->server.is_adopted = true;
        /* What this thread told before now goes before what it tells next. */
        ac_runtime_collect(rt);
        return ACTIUM_OK;
    }
    if (owner == ac_this_thread())
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "this thread owns the runtime already");
    return owner == OWNER_FORKED ? ACTIUM_FORKED : ACTIUM_WRONG_THREAD;
}

static void *serve_thread(void *rt) {
    if (ac_adopt(rt) == ACTIUM_OK) {
        ac_runtime_of(rt)->server.status = ac_serve(rt);
        ac_disown(rt);
    }
    return NULL;
}

int32_t ac_serve_in_thread(actium_runtime *rt) {
    struct server *server = &ac_runtime_of(rt)->server;
    if (rt->port)
        return ac_refuse(rt, ACTIUM_INVALID_STATE,
                         "a host with a port starts the thread itself: see actium_disown()");
    int32_t status = ac_disown(rt);
    if (status < 0)
        return status;
    int error = pthread_create(&server->thread, NULL, serve_thread, rt);
    if (error) {
        ac_adopt(rt);
        return ac_refuse_errno(rt, error, "start a thread");
    }
    atomic_store_explicit(&server->giver, ac_this_thread(), memory_order_relaxed);
    return ACTIUM_OK;
}

int64_t ac_serve_join(actium_runtime *rt) {
    struct runtime *runtime = ac_runtime_of(rt);
    struct server *server = &runtime->server;
    if (atomic_load_explicit(&server->giver, memory_order_relaxed) != ac_this_thread() ||
        ac_owner_thread(runtime->owner) == OWNER_FORKED)
        return ACTIUM_OK;
    int32_t status = ac_remote_shutdown(rt, AC_DEFAULT_GRACE);
    if (status < 0)
        return status;
    pthread_join(server->thread, NULL);
    atomic_store_explicit(&server->giver, 0, memory_order_relaxed);
    ac_adopt(rt);
    return server->status == ACTIUM_INTERRUPTED ? ACTIUM_OK : server->status;
}

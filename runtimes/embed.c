#include "runtimes/embed.h"

#include "core/port.h"
#include "core/run.h"
#include "core/shutdown.h"

/* Makes the descriptor readable. */
static void ring(struct runtime *runtime) {
    atomic_store(&runtime->poller.wakeup.is_asleep, true);
    ac_wakeup_ring(&runtime->poller.wakeup);
}

int32_t ac_embed(actium_runtime *rt, bool host_polls) {
    struct runtime *runtime = ac_runtime_of(rt);
    int error = ac_poller_open(&runtime->poller);
    if (error)
        return ac_refuse_errno(rt, error, "make the runtime's descriptor");
    rt->wakes_outer_loop = !host_polls;
    rt->is_gated = rt->port || !host_polls;
    if (rt->port)
        ac_port_update_credit(rt);
    ring(runtime);
    return runtime->poller.queue;
}

/* A loop that only watches the descriptor must hear of work that the poll has left. */
static void end_poll(actium_runtime *rt) {
    struct runtime *runtime = ac_runtime_of(rt);
    if (rt->outermost->result == ACTIUM_POLL_AGAIN)
        ring(runtime);
    else if (rt->outermost->result != ACTIUM_POLL_WAIT)
        atomic_store(&runtime->poller.wakeup.is_asleep, true);
}

int64_t ac_embed_poll(actium_runtime *rt, actium_goal goal, int64_t until) {
    struct runtime *runtime = ac_runtime_of(rt);
    int32_t status = ACTIUM_OK;
    struct frame *frame = ac_run_open(rt, "poll", &status);
    if (!frame)
        return status;
    atomic_store_explicit(&runtime->poller.wakeup.is_asleep, false, memory_order_relaxed);
    ac_runtime_poll(runtime);
    ac_run_begin(rt, frame, AC_FOREVER, goal != ACTIUM_GOAL_RUN);
    ac_run_as_poll(rt, frame, until);
    if (goal == ACTIUM_GOAL_CLOSE)
        ac_shutdown_for_close(rt);
    if (rt->wakes_outer_loop)
        frame->closed = end_poll;
    return ac_frame_drive(rt);
}

#include "runtimes/runtime.h"

#include "core/shutdown.h"
#include "core/spawn.h"
#include "core/status.h"
#include "runtimes/coroutine.h"
#include "runtimes/fiber/fiber.h"
#include "runtimes/inbox.h"
#include "runtimes/io/signal.h"
#include "runtimes/io/socket.h"
#include "runtimes/platform/clock.h"
#include "runtimes/reactor/hook/hook.h"
#include "runtimes/reactor/reactor.h"
#include "runtimes/serve.h"
#include "runtimes/step/explorer/chooser.h"
#include "runtimes/step/step.h"
#include "runtimes/ticket.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_STACK_SIZE = 256 * 1024, LARGEST_PAGE = 64 * 1024 };

/* Shares of `holds`. They differ, so that an unhold with no hold can be refused. */
enum { LIFE = 1, HOLD = 2 };

static bool wind_down(actium_runtime *rt, enum winding winding) {
    struct runtime *runtime = ac_runtime_of(rt);
    ac_sockets_wind_down(runtime, winding);
    return winding != WIND_AT_ONCE && (runtime->network.lingering || runtime->jobs);
}

static void seal(actium_runtime *rt) {
    ac_inbox_seal(rt);
    ac_signals_forget(ac_runtime_of(rt));
    ac_reactor_close(ac_runtime_of(rt));
}

static int32_t specialize(struct runtime *runtime, const actium_runtime_options *options) {
    int32_t status = ac_hook_init(runtime, options);
    if (status < 0)
        return status;
    if (options->kind == ACTIUM_RUNTIME_STEP) {
        ac_step_init(runtime, options->flags & (ACTIUM_TIMED_SLEEP | ACTIUM_HOOK_SLEEPS));
        return ACTIUM_OK;
    }
    ac_fiber_init(runtime);
    return options->kind == ACTIUM_RUNTIME_REACTOR ? ac_reactor_init(runtime) : ACTIUM_OK;
}

static int32_t init(struct runtime *runtime, const actium_runtime_options *options) {
    actium_runtime *rt = &runtime->system;
    rt->ops = (struct runtime_ops){.collect = ac_runtime_collect,
                                   .call_on_stack = ac_coroutine_call,
                                   .admitted = ac_inbox_admitted,
                                   .local_future = ac_ticket_local_future,
                                   .close_source = ac_socket_close_handle,
                                   .wind_down = wind_down,
                                   .seal = seal,
                                   .freeze = ac_tickets_freeze,
                                   .unshare = ac_tickets_unshare};
    rt->policy = (struct policy){
        .max_steps = INT64_MAX, .max_coroutines = INT64_MAX, .mailbox_capacity = AC_UNBOUNDED};
    runtime->kind = (actium_runtime_kind)options->kind;
    int32_t status = specialize(runtime, options);
    if (status < 0)
        return status;

    rt->policy.mailbox_capacity =
        ac_capacity_of(options->default_mailbox_capacity, rt->policy.mailbox_capacity);
    if (options->max_coroutines)
        rt->policy.max_coroutines =
            options->max_coroutines < 0 ? INT64_MAX : options->max_coroutines;
    size_t stack_size = options->stack_size ? (size_t)options->stack_size : DEFAULT_STACK_SIZE;
    runtime->stacks.size = (stack_size + LARGEST_PAGE - 1) / LARGEST_PAGE * LARGEST_PAGE;
    rt->course = &runtime->owner->course;
    atomic_init(rt->course, COURSE_CLEAR);
    rt->port = options->flags & ACTIUM_WITH_PORT ? &runtime->owner->port : NULL;

    uint64_t seed = (uintptr_t)runtime ^ (uint64_t)ac_clock_read(CLOCK_MONOTONIC);
    ac_slab_init(&runtime->network.sockets, sizeof(struct socket), seed);
    list_init(&runtime->signal_waits);
    ac_slab_init(&runtime->inbox.tickets, ac_ticket_size, seed);
    return ac_system_init(rt, options, seed);
}

/* True if that was the last share, and only the runtime's own memory is left to free. */
static bool drop_share(struct runtime *runtime, long share) {
    if (atomic_fetch_sub_explicit(&runtime->holds, share, memory_order_acq_rel) != share)
        return false;
    ac_slab_free(&runtime->inbox.tickets);
    pthread_mutex_destroy(&runtime->inbox.lock);
    return true;
}

static void let_go(struct runtime *runtime, long share) {
    if (!drop_share(runtime, share))
        return;
    ac_owner_free(runtime->owner);
    free(runtime);
}

static struct runtime *allocate(struct runtime *previous) {
    if (previous && drop_share(previous, HOLD)) {
        if (previous->system.port)
            memset(previous->system.port, 0, sizeof(actium_port));
        return previous;
    }
    struct runtime *runtime = malloc(sizeof *runtime);
    if (runtime && (runtime->owner = ac_owner_new()))
        return runtime;
    free(runtime);
    return NULL;
}

/* What is left serves only to tell callers that the runtime is gone. */
static void free_system(actium_runtime *rt) {
    struct runtime *runtime = ac_runtime_of(rt);
    if (runtime->kind == ACTIUM_RUNTIME_STEP)
        ac_chooser_free(runtime);
    ac_system_free(rt);
    ac_slab_free(&runtime->network.sockets);
    free(runtime->network.buffer);
    ac_hook_free(runtime);
    ac_stacks_free(&runtime->stacks);
    ac_poller_close(&runtime->poller);
    let_go(runtime, LIFE);
}

int32_t ac_runtime_new(const actium_runtime_options *options, struct runtime *previous,
                       actium_runtime **made) {
    struct runtime *runtime = allocate(previous);
    if (!runtime)
        return ACTIUM_NO_MEMORY;
    struct owner *owner = runtime->owner;
    atomic_store_explicit(&owner->thread, ac_this_thread(), memory_order_relaxed);
    memset(runtime, 0, offsetof(struct runtime, system.explanation));
    runtime->owner = owner;
    runtime->signals.wakeup = &runtime->poller.wakeup;
    atomic_init(&runtime->holds, LIFE);
    pthread_mutex_init(&runtime->inbox.lock, NULL);
    ac_poller_init(&runtime->poller);
    int32_t status = init(runtime, options);
    if (status < 0)
        free_system(&runtime->system);
    else
        *made = &runtime->system;
    return status;
}

int64_t ac_runtime_destroy(actium_runtime *rt) {
    struct frame *frame = ac_frame_open(rt);
    frame->closed = free_system;
    ac_shutdown_destroy(rt, frame);
    return ac_frame_drive(rt);
}

void ac_runtime_hold(struct runtime *runtime) {
    atomic_fetch_add_explicit(&runtime->holds, HOLD, memory_order_relaxed);
}

int32_t ac_runtime_unhold(struct runtime *runtime) {
    if (atomic_load_explicit(&runtime->holds, memory_order_relaxed) < HOLD)
        return ACTIUM_INVALID_STATE;
    let_go(runtime, HOLD);
    return ACTIUM_OK;
}

void ac_runtime_poll(struct runtime *runtime) {
    /* An error that lasts is returned by the next wait that blocks. */
    if (runtime->poller.queue >= 0)
        ac_poller_poll(&runtime->poller, false);
}

void ac_runtime_take_in(actium_runtime *rt) {
    struct runtime *runtime = ac_runtime_of(rt);
    if (atomic_load(&runtime->system.has_posts))
        ac_inbox_collect(runtime);
    if (atomic_load(&runtime->signals.caught)) {
        uint64_t signals = atomic_exchange(&runtime->signals.caught, 0);
        ac_signals_deliver(runtime, signals);
        ac_serve_take_signals(runtime, signals);
    }
}

/* False if something has come from outside already. */
static bool fall_asleep(struct runtime *runtime) {
    atomic_store(&runtime->poller.wakeup.is_asleep, true);
    return !atomic_load(&runtime->system.has_posts) && !atomic_load(&runtime->signals.caught) &&
           atomic_load(runtime->system.course) == COURSE_CLEAR;
}

int32_t ac_runtime_block(struct runtime *runtime, int64_t deadline, enum patience patience) {
    struct poller *poller = &runtime->poller;
    int error = ac_poller_open(poller);
    if (!error && !(error = ac_poller_set_deadline(poller, deadline))) {
        bool is_asleep = fall_asleep(runtime);
        if (is_asleep && patience == WAIT_ELSEWHERE)
            return ACTIUM_CONTINUE;
        error = ac_poller_poll(poller, is_asleep);
    }
    atomic_store_explicit(&poller->wakeup.is_asleep, false, memory_order_relaxed);
    if (error)
        return ac_refuse_errno(&runtime->system, error, "wait");
    ac_runtime_collect(&runtime->system);
    return ACTIUM_OK;
}

int32_t ac_refuse_errno(actium_runtime *rt, int error, const char *what) {
    rt->last_errno = error;
    return ac_refuse(rt, error == ENOMEM ? ACTIUM_NO_MEMORY : ACTIUM_SYSTEM_ERROR, "cannot %s: %s",
                     what, strerror(error));
}

#include "runtimes/reactor/hook/caller.h"

#ifdef ACTIUM_REACTOR

#include "core/sleep.h"
#include "core/status.h"
#include "core/task.h"
#include "core/wait.h"
#include "runtimes/coroutine.h"
#include "runtimes/io/descriptor.h"
#include "runtimes/reactor/hook/claim.h"
#include "runtimes/reactor/hook/imports.h"

#include <errno.h>
#include <stdlib.h>

_Thread_local struct hooked_thread ac_hooked AC_SIGNAL_SAFE_TLS;

static const struct future_kind parked_kind = {.description = "a blocking call",
                                               .follows_waiter = true};

struct hook *ac_hook_attach(struct runtime *runtime) {
    struct hook *hook = runtime->hook;
    if (!hook) {
        if (!(hook = runtime->hook = calloc(1, sizeof *hook)))
            return NULL;
        hook->runtime = runtime;
        ac_table_init(&hook->claims);
        list_init(&hook->callers);
    }
    if (!hook->is_attached) {
        hook->is_attached = true;
        hook->next = ac_hooked.hooks;
        ac_hooked.hooks = hook;
        ac_imports_redirect();
    }
    return hook;
}

void ac_hook_start(struct runtime *runtime) {
    if (UNLIKELY(!runtime->hook || !runtime->hook->is_attached))
        ac_hook_attach(runtime);
    else
        ac_imports_catch_up();
}

void ac_hook_detach(struct runtime *runtime) {
    for (struct hook **at = &ac_hooked.hooks; *at; at = &(*at)->next)
        if (*at == runtime->hook) {
            *at = runtime->hook->next;
            runtime->hook->is_attached = false;
            return;
        }
}

void ac_hook_free(struct runtime *runtime) {
    if (!runtime->hook)
        return;
    ac_hook_detach(runtime);
    ac_table_free(&runtime->hook->claims);
    free(runtime->hook);
    runtime->hook = NULL;
}

/* A forked child inherits the list. */
bool ac_hook_is_ours(const struct hook *hook) {
    return ac_owner_thread(hook->runtime->owner) == ac_this_thread();
}

/* A start or stop hook runs inside the call that caused it, and that call reports how it went. So
 * it is parked only if it has suspended before. */
static bool may_be_parked(const actium_runtime *rt) {
    actium_event_type type = rt->frame->call.handling.type;
    return rt->running->flags & FLAG_COUNTED ||
           (type != ACTIUM_EVENT_START && type != ACTIUM_EVENT_STOP &&
            type != ACTIUM_EVENT_PRE_RESTART);
}

/* The callback may have switched to a stack of its own, or to another runtime's. */
static bool is_on_stack(const struct runtime *runtime) {
    uintptr_t top = (uintptr_t)runtime->system.frame->call.handling.stack;
    return top && top - (uintptr_t)__builtin_frame_address(0) < runtime->stacks.size;
}

struct hook *ac_hook_running(void) {
    for (struct hook *hook = ac_hooked.hooks; hook; hook = hook->next) {
        const actium_runtime *rt = &hook->runtime->system;
        if (rt->running && ac_hook_is_ours(hook) && may_be_parked(rt) &&
            (hook->host.callback || is_on_stack(hook->runtime)))
            return hook;
    }
    return NULL;
}

static int64_t batch_position(const actium_runtime *rt) {
    return rt->port ? rt->port->batch_at : 0;
}

static void end_stretch(struct caller *caller) {
    ac_claims_release(caller);
    caller->uses_database = caller->must_block = caller->is_hurried = false;
}

/* A port's host goes through a batch of messages without telling the core where each ends. */
static struct caller *caller_of(const struct hook *hook) {
    const actium_runtime *rt = &hook->runtime->system;
    struct caller *caller = rt->running->extras ? rt->running->extras->suspension.caller : NULL;
    if (caller && caller->batch_at != batch_position(rt) && rt->batch_offered)
        end_stretch(caller);
    if (caller)
        caller->batch_at = batch_position(rt);
    return caller;
}

struct caller *ac_caller_existing(void) {
    const struct hook *hook = ac_hook_running();
    return hook ? caller_of(hook) : NULL;
}

struct caller *ac_caller_running(void) {
    struct hook *hook = ac_hook_running();
    struct caller *caller = hook ? caller_of(hook) : NULL;
    if (caller || !hook)
        return caller;
    actium_runtime *rt = &hook->runtime->system;
    if (!ac_actor_extras(rt, rt->running) || !(caller = malloc(sizeof *caller)))
        return NULL;
    *caller = (struct caller){.hook = hook, .actor = rt->running, .batch_at = batch_position(rt)};
    list_append(&hook->callers, &caller->link);
    list_init(&caller->claims);
    list_init(&caller->queued);
    list_init(&caller->waiters);
    rt->running->flags |= FLAG_UNTIDY;
    return rt->running->extras->suspension.caller = caller;
}

enum manner ac_caller_manner(const struct caller *caller) {
    if (!caller || caller->must_block)
        return MANNER_BLOCK;
    if (caller->hook->host.callback)
        return caller->hook->host.manner();
    return caller->client_calls ? MANNER_FINISH : MANNER_CUT;
}

void ac_caller_wake(struct caller *caller) {
    if (caller->future && ac_future_is_pending(caller->future))
        ac_future_settle(ac_caller_system(caller), caller->future, ACTIUM_OK);
}

static void wake_by(actium_runtime *rt, struct waiter *waiter) {
    (void)rt;
    ac_caller_wake(waiter->owner);
}

bool ac_caller_watch(struct caller *caller, actium_future future) {
    actium_runtime *rt = ac_caller_system(caller);
    if (future < 0)
        return false;
    bool is_watched =
        ac_waiter_new(rt, ac_future_find(rt, future), wake_by, caller, &caller->waiters);
    ac_future_release_held(rt, future);
    return is_watched;
}

static bool watch_descriptor(struct caller *caller, const struct pollfd *descriptor) {
    actium_runtime *rt = ac_caller_system(caller);
    bool reads = descriptor->events & (POLLIN | POLLRDNORM);
    bool writes = descriptor->events & (POLLOUT | POLLWRNORM);
    return descriptor->fd < 0 ||
           ((reads || writes) &&
            (!reads || ac_caller_watch(caller, ac_descriptor_wait(rt, descriptor->fd, READABLE))) &&
            (!writes || ac_caller_watch(caller, ac_descriptor_wait(rt, descriptor->fd, WRITABLE))));
}

static bool prepare(struct caller *caller, const struct pollfd *descriptors, nfds_t count,
                    int64_t timeout) {
    actium_runtime *rt = ac_caller_system(caller);
    for (nfds_t i = 0; i < count; i++)
        if (!watch_descriptor(caller, &descriptors[i]))
            return false;
    return (timeout == AC_FOREVER || ac_caller_watch(caller, ac_sleep(rt, timeout))) &&
           (caller->future = ac_future_new(rt, &parked_kind));
}

static void unpark(struct caller *caller) {
    actium_runtime *rt = ac_caller_system(caller);
    ac_waiters_free(rt, &caller->waiters);
    if (caller->future)
        ac_future_release_held(rt, caller->future->handle);
    caller->future = NULL;
    caller->batch_at = batch_position(rt);
}

/* Gives an actium_hook_answer. */
static int32_t suspend(struct caller *caller) {
    actium_runtime *rt = ac_caller_system(caller);
    const struct host *host = &caller->hook->host;
    if (host->callback)
        return host->ask(rt, host, ACTIUM_HOOK_SUSPEND, caller->future->handle);
    if (ac_wait_await(rt, caller->future->handle) < 0)
        return ACTIUM_HOOK_NOT_NOW;
    ac_stack_suspend(rt->frame->call.handling.stack);
    const actium_event *event = &rt->frame->call.event;
    if (event->type == ACTIUM_EVENT_RESUME)
        return event->subject == 0 && event->detail < 0 ? ACTIUM_HOOK_NOT_NOW : ACTIUM_HOOK_GO_ON;
    return event->type == ACTIUM_EVENT_CANCEL ? ACTIUM_HOOK_CANCELLED : ACTIUM_HOOK_ABANDONED;
}

int ac_caller_park(struct caller *caller, const struct pollfd *descriptors, nfds_t count,
                   int64_t timeout) {
    int error = errno;
    enum manner manner = ac_caller_manner(caller);
    bool is_prepared = manner != MANNER_BLOCK && prepare(caller, descriptors, count, timeout);
    int64_t database = ac_hooked.database;
    ac_hooked.database = 0;
    int32_t answer = is_prepared ? suspend(caller) : ACTIUM_HOOK_NOT_NOW;
    ac_hooked.database = database;
    unpark(caller);
    errno = error;
    if (answer == ACTIUM_HOOK_GO_ON)
        return 0;
    if (answer == ACTIUM_HOOK_CANCELLED && manner == MANNER_FINISH) {
        caller->is_cancellation_due = true;
        return 0;
    }
    if (answer != ACTIUM_HOOK_CANCELLED && answer != ACTIUM_HOOK_ABANDONED)
        return ENOTSUP;
    for (nfds_t i = 0; i < count; i++)
        ac_claim_cut(caller, descriptors[i].fd);
    caller->is_cancellation_due = false;
    const struct host *host = &caller->hook->host;
    if (host->callback) {
        host->ask(ac_caller_system(caller), host, ACTIUM_HOOK_CUT, 0);
        ac_hooked.doom = ECANCELED;
    }
    if (answer == ACTIUM_HOOK_ABANDONED)
        ac_claims_release(caller);
    return ECANCELED;
}

static void release_caller(struct actor *actor, bool has_ended) {
    struct caller *caller = actor->extras->suspension.caller;
    if (caller->future && !has_ended)
        return;
    end_stretch(caller);
    if (!has_ended)
        return;
    unpark(caller);
    list_remove(&caller->link);
    free(caller);
    actor->extras->suspension.caller = NULL;
}

int32_t ac_hook_init(struct runtime *runtime, const actium_runtime_options *options) {
    runtime->system.ops.release_caller = release_caller;
    if (options->kind == ACTIUM_RUNTIME_REACTOR)
        runtime->hooks_calls = !(options->flags & ACTIUM_NO_COROUTINE_HOOK);
    else if (options->kind == ACTIUM_RUNTIME_STEP)
        runtime->hooks_calls = options->flags & ACTIUM_HOOK_SLEEPS;
    return ACTIUM_OK;
}

bool ac_hook_take_cancellation(actium_runtime *rt) {
    struct caller *caller = rt->running->extras ? rt->running->extras->suspension.caller : NULL;
    if (!caller || !caller->is_cancellation_due)
        return false;
    caller->is_cancellation_due = false;
    return true;
}

int64_t ac_hook_hurry(actium_runtime *rt, struct actor *actor) {
    struct caller *caller = actor->extras ? actor->extras->suspension.caller : NULL;
    if (!caller || !caller->future || !(actor->flags & FLAG_SUSPENDED))
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "it is not parked in a blocking call");
    if ((rt->frame && rt->frame->depth >= MAX_NESTING) || !ac_frame_reserve(rt))
        return ac_refuse(rt, ACTIUM_LIMIT, "too many handlers are finishing inside each other");
    caller->must_block = caller->is_hurried = !caller->is_nudged;
    struct frame *frame = ac_frame_open(rt);
    if (ac_actor_is_task(actor))
        ac_task_begin_turn(rt, frame, actor);
    else
        ac_wait_resume(rt, frame, actor, ACTIUM_EVENT_RESUME);
    return ac_frame_drive(rt);
}

bool ac_caller_resume(struct caller *caller, bool to_end) {
    actium_runtime *rt = ac_caller_system(caller);
    const struct host *host = &caller->hook->host;
    caller->is_nudged = !to_end;
    if (host->callback)
        return host->ask(rt, host, ACTIUM_HOOK_HURRY, caller->actor->handle) == ACTIUM_HOOK_GO_ON;
    return !rt->port && ac_hook_hurry(rt, caller->actor) >= 0;
}

int ac_call_fail(int error) {
    errno = error;
    return -1;
}

#endif

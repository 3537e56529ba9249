#include "runtimes/ticket.h"

#include "runtimes/inbox.h"
#include "runtimes/platform/clock.h"
#include "runtimes/platform/latch.h"

#include <errno.h>
#include <sched.h>

struct ticket {
    struct slot slot;
    int64_t references;
    /* ACTIUM_NOT_SETTLED, then ACTIUM_OK with `result` filled, or why there will be none. */
    int32_t status;
    bool is_read;
    atomic_uint latch;
    actium_event result;
    /* Only for the runtime's thread. It holds the future, and so the memory behind `result`. */
    struct waiter *waiter;
};

const size_t ac_ticket_size = sizeof(struct ticket);

/* Takes the lock, also when it finds nothing. */
static struct ticket *lock(struct runtime *runtime, int64_t handle) {
    pthread_mutex_lock(&runtime->inbox.lock);
    return ac_slab_find(&runtime->inbox.tickets, handle);
}

static int32_t unlock(struct runtime *runtime, int32_t status) {
    pthread_mutex_unlock(&runtime->inbox.lock);
    return status;
}

int64_t ac_ticket_new(struct runtime *runtime) {
    lock(runtime, 0);
    struct ticket *ticket = ac_slab_take(&runtime->inbox.tickets, HANDLE_TICKET);
    if (!ticket)
        return unlock(runtime, ACTIUM_NO_MEMORY);
    int64_t handle = ticket->slot.handle;
    ticket->references = 1;
    ticket->status = ACTIUM_NOT_SETTLED;
    ticket->is_read = false;
    ticket->waiter = NULL;
    atomic_store(&ticket->latch, 0);
    unlock(runtime, ACTIUM_OK);
    return handle;
}

static void vacate(struct runtime *runtime, struct ticket *ticket) {
    ac_slab_retire(ticket);
    ac_slab_give(&runtime->inbox.tickets, ticket);
}

void ac_ticket_withdraw(struct runtime *runtime, int64_t handle) {
    vacate(runtime, lock(runtime, handle));
    unlock(runtime, ACTIUM_OK);
}

int32_t ac_ticket_retain(struct runtime *runtime, int64_t handle) {
    struct ticket *ticket = lock(runtime, handle);
    if (!ticket || ticket->references == 0)
        return unlock(runtime, ACTIUM_INVALID_HANDLE);
    ticket->references++;
    return unlock(runtime, ACTIUM_OK);
}

static void let_go(actium_runtime *rt, struct waiter *waiter, bool is_read) {
    if (waiter && is_read)
        ac_future_mark_read(rt, waiter->future);
    if (waiter)
        ac_waiter_free(rt, waiter);
}

static void free_ticket(actium_runtime *rt, const struct post *post) {
    struct runtime *runtime = ac_runtime_of(rt);
    struct ticket *ticket = lock(runtime, post->ticket);
    struct waiter *waiter = ticket->waiter;
    bool is_read = ticket->is_read;
    vacate(runtime, ticket);
    unlock(runtime, ACTIUM_OK);
    let_go(rt, waiter, is_read);
}

int32_t ac_ticket_release(struct runtime *runtime, int64_t handle) {
    struct ticket *ticket = lock(runtime, handle);
    if (!ticket || ticket->references == 0)
        return unlock(runtime, ACTIUM_INVALID_HANDLE);
    bool is_last = --ticket->references == 0;
    unlock(runtime, ACTIUM_OK);
    /* If the post is refused, the ticket goes with the runtime. */
    if (is_last)
        ac_inbox_post(runtime, (struct post){.action = free_ticket, .ticket = handle});
    return ACTIUM_OK;
}

int32_t ac_ticket_result(struct runtime *runtime, int64_t handle, int64_t timeout,
                         actium_event *result) {
    struct ticket *ticket = lock(runtime, handle);
    if (ticket && ticket->references > 0 && ticket->status == ACTIUM_NOT_SETTLED && timeout > 0) {
        unlock(runtime, ACTIUM_OK);
        int64_t deadline = ac_time_add(ac_clock_read(CLOCK_MONOTONIC), timeout);
        if (ac_latch_wait(&ticket->latch, deadline) == EINTR)
            return ACTIUM_INTERRUPTED;
        ticket = lock(runtime, handle);
    }
    if (!ticket || ticket->references == 0)
        return unlock(runtime, ACTIUM_INVALID_HANDLE);
    if (ticket->status == ACTIUM_OK && result) {
        *result = ticket->result;
        ticket->is_read = true;
    }
    return unlock(runtime, ticket->status);
}

static void publish(struct runtime *runtime, int64_t handle, const struct future *future,
                    int32_t status) {
    struct ticket *ticket = lock(runtime, handle);
    ticket->status = status;
    if (future) {
        ac_event_init(&ticket->result, ACTIUM_EVENT_SETTLED, 0);
        ac_future_show(future, &ticket->result);
        ticket->result.subject = handle;
    }
    unlock(runtime, ACTIUM_OK);
    ac_latch_open(&ticket->latch);
}

static void wake(actium_runtime *rt, struct waiter *waiter) {
    publish(ac_runtime_of(rt), waiter->context, waiter->future, ACTIUM_OK);
}

void ac_ticket_link(actium_runtime *rt, int64_t handle, struct future *future, int32_t refusal) {
    struct runtime *runtime = ac_runtime_of(rt);
    struct waiter *waiter = future ? ac_waiter_new(rt, future, wake, NULL, NULL) : NULL;
    if (!waiter) {
        publish(runtime, handle, NULL, future ? ACTIUM_NO_MEMORY : refusal);
        return;
    }
    waiter->context = handle;
    lock(runtime, handle)->waiter = waiter;
    unlock(runtime, ACTIUM_OK);
    if (!ac_future_is_pending(future))
        wake(rt, waiter);
}

actium_future ac_ticket_local_future(actium_runtime *rt, int64_t handle) {
    if (LIKELY(!ac_is_ticket(handle)))
        return handle;
    struct runtime *runtime = ac_runtime_of(rt);
    ac_inbox_collect(runtime);
    const struct ticket *ticket = lock(runtime, handle);
    if (ticket && ticket->waiter)
        handle = ticket->waiter->future->handle;
    unlock(runtime, ACTIUM_OK);
    return handle;
}

void ac_tickets_freeze(actium_runtime *rt) {
    lock(ac_runtime_of(rt), 0);
    ac_runtime_of(rt)->inbox.is_frozen = true;
    unlock(ac_runtime_of(rt), ACTIUM_OK);
}

int32_t ac_frozen_result(struct runtime *runtime, actium_future handle, actium_event *result) {
    /* The freeze follows the sealing at once, with no callback in between. */
    for (lock(runtime, 0); !runtime->inbox.is_frozen; lock(runtime, 0)) {
        unlock(runtime, ACTIUM_OK);
        sched_yield();
    }
    if (runtime->inbox.is_unshared)
        return unlock(runtime, ACTIUM_CLOSED);
    struct future *future = ac_future_find(&runtime->system, handle);
    if (future && result) {
        ac_event_init(result, ACTIUM_EVENT_SETTLED, 0);
        ac_future_show(future, result);
        future->is_read = true;
    }
    return unlock(runtime, future ? ACTIUM_OK : ACTIUM_INVALID_HANDLE);
}

void ac_tickets_unshare(actium_runtime *rt) {
    struct runtime *runtime = ac_runtime_of(rt);
    int64_t index = 0;
    lock(runtime, 0);
    runtime->inbox.is_unshared = true;
    for (struct ticket *ticket; (ticket = ac_slab_next(&runtime->inbox.tickets, &index));) {
        const actium_event *result = &ticket->result;
        /* An answer that is only an integer stays readable. */
        if (ticket->status == ACTIUM_OK &&
            (result->detail != ACTIUM_OK || result->message.tag < 0 || result->message.size > 0))
            ticket->status = ACTIUM_CLOSED;
        let_go(rt, ticket->waiter, ticket->is_read);
        ticket->waiter = NULL;
    }
    unlock(runtime, ACTIUM_OK);
}

/* What every entry point does first: check the thread, catch up with the port, check arguments. */
#pragma once

/* Before any other header, so that the declarations in actium.h are the exported ones. */
#pragma GCC visibility push(default)
#include "actium.h"
#pragma GCC visibility pop

#include "core/future.h"
#include "core/port.h"
#include "core/status.h"
#include "runtimes/ticket.h"

/* Returns from the entry point with any status that is an error. */
#define CHECK(call)                                                                                \
    do {                                                                                           \
        int32_t checked = (call);                                                                  \
        if (UNLIKELY(checked < 0))                                                                 \
            return checked;                                                                        \
    } while (0)

static inline bool ac_is_owner(const actium_runtime *rt) {
    return ac_owner_thread(ac_runtime_of(rt)->owner) == ac_this_thread();
}

/* Whether the call comes from another thread of the runtime's process. */
static inline bool ac_is_remote(const actium_runtime *rt) {
    return rt && UNLIKELY(!ac_is_owner(rt)) &&
           ac_owner_thread(ac_runtime_of(rt)->owner) != OWNER_FORKED;
}

/* For calls that work until the phase `end` begins. */
static inline int32_t ac_enter_before(actium_runtime *rt, int end) {
    if (UNLIKELY(!rt))
        return ACTIUM_INVALID_ARGUMENT;
    if (UNLIKELY(!ac_is_owner(rt)))
        return ac_is_remote(rt) ? ACTIUM_WRONG_THREAD : ACTIUM_FORKED;
    if (rt->port && rt->phase != PHASE_FREED)
        ac_port_sync(rt);
    if (UNLIKELY((int)rt->phase >= end))
        return ac_refuse_plainly(rt, ACTIUM_CLOSED);
    return ACTIUM_OK;
}

/* The call may make work, of which an outer loop has to hear. */
static inline void ac_stir(actium_runtime *rt) {
    if (UNLIKELY(rt->wakes_outer_loop) && !rt->frame)
        ac_wakeup_ring(&ac_runtime_of(rt)->poller.wakeup);
}

/* For calls that make work. */
static inline int32_t ac_enter(actium_runtime *rt) {
    CHECK(ac_enter_before(rt, PHASE_CLOSED));
    ac_stir(rt);
    return ACTIUM_OK;
}

/* For calls that still make sense on a closed system. */
static inline int32_t ac_enter_closed(actium_runtime *rt) {
    return ac_enter_before(rt, PHASE_DESTROYED);
}

/* For calls that the last callbacks of actium_destroy() need. */
static inline int32_t ac_enter_last(actium_runtime *rt) {
    return ac_enter_before(rt, PHASE_FREED);
}

/* For calls that any thread may make. */
static inline int32_t ac_enter_any_thread(actium_runtime *rt) {
    return ac_is_remote(rt) ? ACTIUM_OK : ac_enter(rt);
}

/* Returns ACTIUM_INVALID_ARGUMENT. It stores the sentence only on the runtime's own thread. */
int32_t ac_bad_argument(actium_runtime *rt, const char *sentence) __attribute__((cold));

static inline int32_t ac_require(actium_runtime *rt, bool holds, const char *sentence) {
    if (LIKELY(holds))
        return ACTIUM_OK;
    ac_bad_argument(rt, sentence);
    return ACTIUM_INVALID_ARGUMENT;
}

static inline int32_t ac_check_message(actium_runtime *rt, const actium_message *message) {
    CHECK(ac_require(rt, message != NULL, "the message is NULL"));
    CHECK(ac_require(rt, message->size >= 0 && message->size <= ACTIUM_MAX_BYTES,
                     "a message holds 0 to 1073741824 bytes"));
    return ac_require(rt, message->size == 0 || message->data,
                      "the message has a size but no data");
}

static inline int32_t ac_check_optional_message(actium_runtime *rt, const actium_message *message) {
    return message ? ac_check_message(rt, message) : ACTIUM_OK;
}

static inline int32_t ac_check_delay(actium_runtime *rt, int64_t delay) {
    return ac_require(rt, delay >= 0, "a delay or duration must not be negative");
}

/* Turns ACTIUM_NEVER into AC_FOREVER. */
static inline int32_t ac_check_timeout(actium_runtime *rt, int64_t *timeout) {
    if (*timeout == ACTIUM_NEVER)
        *timeout = AC_FOREVER;
    return ac_require(rt, *timeout >= 0, "a timeout must not be negative");
}

static inline int32_t ac_check_callback(actium_runtime *rt, actium_callback callback) {
    return ac_require(rt, callback || rt->port,
                      "the callback is NULL, and the runtime has no port");
}

/* `*actor` is NULL for one that has stopped. */
static inline int32_t ac_check_actor(actium_runtime *rt, actium_actor handle,
                                     struct actor **actor) {
    *actor = ac_actor_find(rt, handle);
    if (*actor || ac_actor_existed(rt, handle))
        return ACTIUM_OK;
    ac_refuse_handle(rt, handle, "an actor");
    return ACTIUM_INVALID_HANDLE;
}

static inline int32_t ac_check_future(actium_runtime *rt, actium_future handle,
                                      struct future **future) {
    *future = ac_future_find(rt, ac_ticket_local_future(rt, handle));
    if (*future)
        return ACTIUM_OK;
    ac_refuse_handle(rt, handle, "a future");
    return ACTIUM_INVALID_HANDLE;
}

int32_t ac_check_living_actor(actium_runtime *rt, actium_actor handle, struct actor **actor);

/* Copies a caller's option struct, which may be older or newer, over a zeroed one of ours. */
int32_t ac_read_options(actium_runtime *rt, void *ours, size_t size, const void *theirs);
int32_t ac_read_runtime_options(actium_runtime_options *options,
                                const actium_runtime_options *given);

/* NULL with the context 0 removes it. */
int32_t ac_set_listener(actium_runtime *rt, struct listener *listener, actium_callback callback,
                        int64_t context);

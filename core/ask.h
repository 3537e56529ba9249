/* Asks. An ask is a future whose handle travels as the sender of its message. */
#pragma once

#include "core/future.h"

extern const struct future_kind ac_ask_kind;

/* A pending ask with one reference and no message yet, or NULL. */
struct future *ac_ask_new(actium_runtime *rt, int64_t to, int64_t timeout);
actium_future ac_ask(actium_runtime *rt, int64_t to, const actium_message *message,
                     int64_t timeout);
bool ac_ask_existed(const actium_runtime *rt, int64_t handle);
void ac_ask_answer(actium_runtime *rt, int64_t ask, struct envelope *answer);

/* The rest take any sender, and do nothing unless it is a pending ask. */

/* Says which actor alone can answer, and has yet to take the message; NULL when others can too.
 * That is for good. */
void ac_ask_assign(actium_runtime *rt, int64_t sender, struct actor *receiver);
void ac_ask_lose(actium_runtime *rt, int64_t sender, int64_t recipient, actium_reason reason);
/* Its handler failed, or with a NULL `failure` was cancelled. */
void ac_ask_fail(actium_runtime *rt, int64_t sender, const struct actor *receiver,
                 struct failure *failure);
/* Fails the asks that the actor took and nobody else can answer. `cause` may be NULL. */
void ac_asks_fail_taken(actium_runtime *rt, struct actor *receiver, struct failure *cause);

static inline struct future *ac_ask_find(const actium_runtime *rt, int64_t sender) {
    if (LIKELY(ac_handle_kind(sender) != HANDLE_FUTURE))
        return NULL;
    struct future *ask = ac_future_find(rt, sender);
    return ask && ask->kind == &ac_ask_kind && ac_future_is_pending(ask) ? ask : NULL;
}

static inline void ac_ask_take(const actium_runtime *rt, int64_t sender) {
    struct future *ask = ac_ask_find(rt, sender);
    if (!ask)
        return;
    ask->is_taken = true;
    if (ask->actor && ask->actor->extras->asks.next != &ask->link) {
        list_remove(&ask->link);
        list_append(ask->actor->extras->asks.next, &ask->link);
    }
}

#include "core/ask.h"

#include "core/dead_letter.h"
#include "core/failure.h"
#include "core/mail.h"
#include "core/name.h"
#include "core/status.h"
#include "core/timer.h"

const struct future_kind ac_ask_kind = {
    .description = "an answer from", .outlives_holders = true, .follows_waiter = true};

static void time_out(actium_runtime *rt, void *owner) {
    struct future *ask = owner;
    ac_future_fail(rt, ask, ACTIUM_TIMEOUT, NULL, "%s did not answer in time: %s",
                   ac_label(rt, ask->subject).text,
                   ask->is_taken ? "it took the message, but no reply came"
                                 : "it had not got to the message yet");
}

static void link_to(struct future *ask, struct actor *receiver) {
    ask->actor = receiver;
    ask->subject = receiver->handle;
    ask->is_taken = false;
    list_append(&receiver->extras->asks, &ask->link);
}

static inline struct future *create(actium_runtime *rt, int64_t to, struct actor *receiver,
                                    int64_t timeout) {
    struct future *ask = ac_future_new(rt, &ac_ask_kind);
    if (!ask || (receiver && !ac_actor_extras(rt, receiver)) ||
        (timeout != AC_FOREVER && (!(ask->timer = ac_timer_new(rt, time_out, ask)) ||
                                   !ac_timer_start_soon(rt, ask->timer, timeout)))) {
        ac_future_abort(rt, ask);
        return NULL;
    }
    ask->subject = to;
    ask->asker = rt->teller;
    if (receiver)
        link_to(ask, receiver);
    return ask;
}

struct future *ac_ask_new(actium_runtime *rt, int64_t to, int64_t timeout) {
    return create(rt, to, ac_actor_find(rt, to), timeout);
}

actium_future ac_ask(actium_runtime *rt, int64_t to, const actium_message *message,
                     int64_t timeout) {
    struct actor *open = ac_mail_open_receiver(rt, to);
    if (!open && !ac_handle_is_actor(to))
        return ac_refuse_handle(rt, to, "an actor");
    int32_t status = open ? ACTIUM_OK : ac_mail_check(rt, to, false);
    if (status < 0)
        return status;
    struct future *ask = open ? create(rt, to, open, timeout) : ac_ask_new(rt, to, timeout);
    struct envelope *letter = ask ? ac_envelope_pack(rt, ask->handle, message) : NULL;
    if (!letter)
        return ac_future_abort(rt, ask);
    if (open)
        ac_mailbox_append_letter(rt, open, letter);
    else
        ac_mail_deliver(rt, to, letter);
    return ask->handle;
}

bool ac_ask_existed(const actium_runtime *rt, int64_t handle) {
    const struct future *future = ac_future_find(rt, handle);
    if (future)
        return future->kind == &ac_ask_kind;
    return ac_handle_kind(handle) == HANDLE_FUTURE && ac_slab_issued(&rt->futures, handle);
}

void ac_ask_answer(actium_runtime *rt, int64_t handle, struct envelope *answer) {
    struct future *ask = ac_ask_find(rt, handle);
    if (!ask) {
        ac_dead_letter(rt, answer, handle, ACTIUM_REASON_LATE_REPLY);
        return;
    }
    ask->value = answer;
    ac_future_settle(rt, ask, ACTIUM_OK);
}

void ac_ask_assign(actium_runtime *rt, int64_t sender, struct actor *receiver) {
    struct future *ask = ac_ask_find(rt, sender);
    if (!ask || !ask->actor)
        return;
    list_remove(&ask->link);
    ask->actor = NULL;
    if (receiver && ac_actor_extras(rt, receiver))
        link_to(ask, receiver);
}

void ac_ask_lose(actium_runtime *rt, int64_t sender, int64_t recipient, actium_reason reason) {
    struct future *ask = ac_ask_find(rt, sender);
    if (!ask)
        return;
    struct label label = ac_label(rt, recipient);
    if (reason == ACTIUM_REASON_OVERFLOW)
        ac_future_fail(rt, ask, ACTIUM_MAILBOX_FULL, NULL,
                       "mailbox of %s was full and dropped the ask", label.text);
    else if (reason == ACTIUM_REASON_UNHANDLED)
        ac_future_fail(rt, ask, ACTIUM_UNHANDLED, NULL, "%s did not handle the ask", label.text);
    else
        ac_future_fail(rt, ask, ACTIUM_ACTOR_STOPPED, NULL,
                       "%s cannot take the ask: it has stopped or is stopping", label.text);
}

static void fail(actium_runtime *rt, struct future *ask, const struct actor *receiver,
                 struct failure *failure) {
    struct label label = ac_label(rt, receiver->handle);
    if (failure)
        ac_future_fail(rt, ask, ACTIUM_ACTOR_FAILED, failure, "%s failed before it answered: %s",
                       label.text, ac_failure_text(failure));
    else
        ac_future_fail(rt, ask, ACTIUM_ACTOR_STOPPED, NULL, "%s was stopped before it answered",
                       label.text);
}

void ac_ask_fail(actium_runtime *rt, int64_t sender, const struct actor *receiver,
                 struct failure *failure) {
    struct future *ask = ac_ask_find(rt, sender);
    if (ask)
        fail(rt, ask, receiver, failure);
}

void ac_asks_fail_taken(actium_runtime *rt, struct actor *receiver, struct failure *cause) {
    const struct link *asks = &receiver->extras->asks;
    while (!list_is_empty(asks)) {
        struct future *ask = CONTAINER_OF(asks->next, struct future, link);
        if (!ask->is_taken && !(receiver->flags & FLAG_STOP))
            break;
        fail(rt, ask, receiver, cause);
    }
}

#include "core/send.h"

#include "core/dead_letter.h"
#include "core/mail.h"
#include "core/name.h"
#include "core/status.h"

static void detach(actium_runtime *rt, struct future *send) {
    if (send->is_from_thread && ac_handle_kind(send->subject) == HANDLE_REFUSING_ACTOR)
        rt->ops.admitted(rt);
    if (send->value)
        ac_envelope_discard(rt, send->value);
    send->value = NULL;
}

const struct future_kind ac_send_kind = {.description = "room in the mailbox of",
                                         .outlives_holders = true,
                                         .follows_waiter = true,
                                         .detach = detach};

static struct envelope *take_letter(struct future *send) {
    struct envelope *letter = send->value;
    send->value = NULL;
    return letter;
}

static void refuse(actium_runtime *rt, struct future *send) {
    send->references++;
    ac_dead_letter(rt, take_letter(send), send->subject, ACTIUM_REASON_STOPPED);
    ac_future_fail(rt, send, ACTIUM_ACTOR_STOPPED, NULL,
                   "%s cannot take the message: it has stopped or is stopping",
                   ac_label(rt, send->subject).text);
    ac_future_release(rt, send);
}

static void admit(actium_runtime *rt, struct actor *receiver, struct future *send) {
    ac_mailbox_append_letter(rt, receiver, take_letter(send));
    ac_future_settle(rt, send, ACTIUM_OK);
}

static struct future *begin(actium_runtime *rt, int64_t to, struct envelope *letter,
                            bool is_from_thread) {
    struct actor *receiver = ac_actor_find(rt, to);
    bool is_open = receiver && !(receiver->flags & FLAG_CLOSED) && !ac_mail_is_shut_out(rt);
    bool waits = is_open && ac_mailbox_is_full(receiver) &&
                 (!is_from_thread || receiver->overflow == ACTIUM_OVERFLOW_FAIL);
    if (waits && !ac_actor_extras(rt, receiver))
        return NULL;
    struct future *send = ac_future_new(rt, &ac_send_kind);
    if (!send)
        return NULL;
    send->subject = to;
    send->value = letter;
    send->is_from_thread = is_from_thread;
    if (waits) {
        list_append(&receiver->extras->blocked, &send->link);
        receiver->flags |= FLAG_HAS_BLOCKED_SENDERS;
        if (rt->running)
            rt->running->flags |= FLAG_HAS_SENT_BLOCKED;
    } else if (is_open) {
        ac_mail_deliver(rt, to, take_letter(send));
        ac_future_settle(rt, send, ACTIUM_OK);
    } else {
        refuse(rt, send);
    }
    return send;
}

actium_future ac_send(actium_runtime *rt, int64_t to, const actium_message *message) {
    if (!ac_actor_existed(rt, to))
        return ac_refuse_handle(rt, to, "an actor");
    struct envelope *letter = ac_envelope_pack(rt, rt->teller, message);
    const struct future *send = letter ? begin(rt, to, letter, false) : NULL;
    if (send)
        return send->handle;
    if (letter)
        ac_envelope_free(rt, letter);
    return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
}

struct future *ac_send_from_thread(actium_runtime *rt, int64_t to, struct envelope *letter) {
    return begin(rt, to, letter, true);
}

static struct future *first_blocked(struct actor *receiver) {
    struct link *blocked = &receiver->extras->blocked;
    if (!list_is_empty(blocked))
        return CONTAINER_OF(blocked->next, struct future, link);
    receiver->flags &= ~FLAG_HAS_BLOCKED_SENDERS;
    return NULL;
}

void ac_send_admit(actium_runtime *rt, struct actor *receiver) {
    for (struct future *send; (send = first_blocked(receiver)) && !ac_mailbox_is_full(receiver);)
        admit(rt, receiver, send);
}

static void admit_some(actium_runtime *rt, struct actor *receiver, bool from_threads,
                       int64_t sender) {
    if (!(receiver->flags & FLAG_HAS_BLOCKED_SENDERS))
        return;
    struct link *blocked = &receiver->extras->blocked;
    for (struct link *at = blocked->next, *next; at != blocked; at = next) {
        struct future *send = CONTAINER_OF(at, struct future, link);
        next = at->next;
        if (send->is_from_thread == from_threads && (from_threads || send->value->sender == sender))
            admit(rt, receiver, send);
    }
}

void ac_send_admit_from(actium_runtime *rt, struct actor *receiver, int64_t sender) {
    const struct actor *living =
        ac_handle_kind(sender) == HANDLE_FUTURE ? NULL : ac_slab_find(&rt->actors, sender);
    if (!living || living->flags & FLAG_HAS_SENT_BLOCKED)
        admit_some(rt, receiver, false, sender);
}

void ac_send_admit_from_threads(actium_runtime *rt, struct actor *receiver) {
    admit_some(rt, receiver, true, 0);
}

void ac_send_refuse_all(actium_runtime *rt, struct actor *receiver) {
    for (struct future *send; receiver->extras && (send = first_blocked(receiver));)
        refuse(rt, send);
}

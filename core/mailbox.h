/* An actor's queue of messages and signals, and the count of what takes room in it. */
#pragma once

#include "core/actor.h"

/* Tells the port that the mailbox's count has changed from `before`, and lets in blocked
 * senders. */
void ac_mailbox_recount(actium_runtime *rt, struct actor *actor, uint32_t before);

static inline bool ac_mailbox_is_full(const struct actor *actor) {
    return actor->count >= actor->capacity;
}

/* Queues anything that takes no room. */
static inline void ac_mailbox_append(actium_runtime *rt, struct actor *actor,
                                     struct envelope *envelope) {
    ac_queue_append(&actor->mailbox, envelope);
    rt->pending_messages++;
    if (!(actor->flags & (FLAGS_BUSY | FLAG_QUEUED)))
        ac_actor_enqueue(rt, actor);
}

/* Queues a letter, room or not. */
static inline void ac_mailbox_append_letter(actium_runtime *rt, struct actor *actor,
                                            struct envelope *letter) {
    actor->count++;
    if (UNLIKELY(actor->flags & FLAG_METERED))
        ac_mailbox_recount(rt, actor, actor->count - 1);
    ac_mailbox_append(rt, actor, letter);
}

/* Takes the first envelope, which must be a letter. */
static inline struct envelope *ac_mailbox_take_letter(actium_runtime *rt, struct actor *actor) {
    struct envelope *letter = actor->mailbox.head;
    actor->mailbox.head = letter->next;
    rt->pending_messages--;
    actor->count--;
    if (UNLIKELY(actor->flags & (FLAG_METERED | FLAG_HAS_BLOCKED_SENDERS)))
        ac_mailbox_recount(rt, actor, actor->count + 1);
    return letter;
}

/* The first envelope that has not lapsed, or NULL. */
static inline struct envelope *ac_mailbox_peek(actium_runtime *rt, struct actor *actor) {
    while (actor->mailbox.head && actor->mailbox.head->kind == ENVELOPE_LAPSED)
        ac_envelope_free(rt, ac_queue_take(&actor->mailbox));
    return actor->mailbox.head;
}

/* Takes that envelope. */
struct envelope *ac_mailbox_take(actium_runtime *rt, struct actor *actor);
struct envelope *ac_mailbox_take_oldest_letter(actium_runtime *rt, struct actor *actor);
/* Withdraws a queued signal or tick in constant time. */
void ac_mailbox_lapse(actium_runtime *rt, struct actor *actor, struct envelope *envelope);
/* Withdraws every queued CHILD_FAILED. Timers and watches withdraw their own. */
void ac_mailbox_lapse_failures(actium_runtime *rt, struct actor *actor);
/* Refuses new mail. The stash, queued mail and blocked sends become dead letters. */
void ac_mailbox_close(actium_runtime *rt, struct actor *actor);

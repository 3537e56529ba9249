/* Where a message goes: into a mailbox, into an ask, or to the dead letters. */
#pragma once

#include "core/mailbox.h"

/* Checks that `to` is an actor or an ask, and that a letter for it would not be refused for room.
 * With `quietly` a full mailbox gets no sentence. */
int32_t ac_mail_check(actium_runtime *rt, int64_t to, bool quietly);
/* Takes the envelope, whatever becomes of it. A letter that was not checked may overfill. */
void ac_mail_deliver(actium_runtime *rt, int64_t to, struct envelope *envelope);
int32_t ac_mail_tell(actium_runtime *rt, int64_t to, const actium_message *message, bool quietly);

/* During a shutdown only callbacks may still send. */
static inline bool ac_mail_is_shut_out(const actium_runtime *rt) {
    return rt->phase != PHASE_OPEN && !ac_call_running(rt);
}

/* The actor, if a letter for it would simply be queued; or else NULL. */
static inline struct actor *ac_mail_open_receiver(const actium_runtime *rt, int64_t to) {
    struct actor *actor = ac_actor_find(rt, to);
    if (UNLIKELY(!actor || actor->flags & FLAG_CLOSED || ac_mailbox_is_full(actor) ||
                 rt->phase != PHASE_OPEN))
        return NULL;
    return actor;
}

/* The whole of a tell in the common case. False, having done nothing, in any other. */
static inline bool ac_mail_tell_fast(actium_runtime *rt, int64_t to, int64_t tag, int64_t value) {
    struct actor *actor = ac_mail_open_receiver(rt, to);
    if (UNLIKELY(!actor || !rt->envelopes.spares))
        return false;
    ac_mailbox_append_letter(rt, actor, ac_envelope_new(rt, rt->teller, tag, value));
    return true;
}

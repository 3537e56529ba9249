#include "core/mail.h"

#include "core/ask.h"
#include "core/dead_letter.h"
#include "core/name.h"
#include "core/send.h"
#include "core/status.h"

#include <inttypes.h>

static bool is_refusing(const actium_runtime *rt, const struct actor *actor) {
    return ac_mailbox_is_full(actor) && actor->overflow == ACTIUM_OVERFLOW_FAIL &&
           !(actor->flags & FLAG_CLOSED) && !ac_mail_is_shut_out(rt);
}

int32_t ac_mail_check(actium_runtime *rt, int64_t to, bool quietly) {
    const struct actor *actor = ac_actor_find(rt, to);
    if (!actor)
        return ac_actor_existed(rt, to) || ac_ask_existed(rt, to)
                   ? ACTIUM_OK
                   : ac_refuse_handle(rt, to, "an actor or an ask");
    if (!is_refusing(rt, actor))
        return ACTIUM_OK;
    if (quietly)
        return ACTIUM_MAILBOX_FULL;
    return ac_refuse(rt, ACTIUM_MAILBOX_FULL,
                     "mailbox of %s is full (%" PRIu32
                     " message%s): await send() to wait for room, or raise its capacity",
                     ac_label(rt, to).text, actor->capacity, actor->capacity == 1 ? "" : "s");
}

static void put(actium_runtime *rt, struct actor *actor, struct envelope *envelope) {
    /* What gets in without waiting must not overtake a send of the same sender. */
    if (actor->flags & FLAG_HAS_BLOCKED_SENDERS &&
        (envelope->kind == ENVELOPE_EXEMPT || actor->overflow == ACTIUM_OVERFLOW_DROP_OLDEST))
        ac_send_admit_from(rt, actor, envelope->sender);
    if (envelope->kind == ENVELOPE_EXEMPT) {
        ac_mailbox_append(rt, actor, envelope);
        return;
    }
    if (ac_mailbox_is_full(actor) && actor->overflow == ACTIUM_OVERFLOW_DROP_NEWEST) {
        ac_dead_letter(rt, envelope, actor->handle, ACTIUM_REASON_OVERFLOW);
        return;
    }
    if (ac_mailbox_is_full(actor) && actor->overflow == ACTIUM_OVERFLOW_DROP_OLDEST)
        ac_dead_letter(rt, ac_mailbox_take_oldest_letter(rt, actor), actor->handle,
                       ACTIUM_REASON_OVERFLOW);
    ac_mailbox_append_letter(rt, actor, envelope);
}

void ac_mail_deliver(actium_runtime *rt, int64_t to, struct envelope *envelope) {
    struct actor *actor = ac_actor_find(rt, to);
    if (actor && !(actor->flags & FLAG_CLOSED) && !ac_mail_is_shut_out(rt))
        put(rt, actor, envelope);
    else if (ac_handle_kind(to) == HANDLE_FUTURE)
        ac_ask_answer(rt, to, envelope);
    else
        ac_dead_letter(rt, envelope, to,
                       ac_actor_existed(rt, to) ? ACTIUM_REASON_STOPPED
                                                : ACTIUM_REASON_UNREACHABLE);
}

int32_t ac_mail_tell(actium_runtime *rt, int64_t to, const actium_message *message, bool quietly) {
    int32_t status = ac_mail_check(rt, to, quietly);
    if (status < 0)
        return status;
    struct envelope *envelope = ac_envelope_pack(rt, rt->teller, message);
    if (!envelope)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    ac_mail_deliver(rt, to, envelope);
    return ACTIUM_OK;
}

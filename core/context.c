#include "core/context.h"

#include "core/ask.h"
#include "core/dead_letter.h"
#include "core/mail.h"
#include "core/name.h"
#include "core/status.h"

/* The envelope that `self` is handling right now, or NULL with the status in `*status`. */
static inline struct envelope *handled_by(actium_runtime *rt, int64_t self, const char *verb,
                                          int32_t *status) {
    if (self && rt->teller == self && rt->frame->call.handling.mail)
        return rt->frame->call.handling.mail;
    if (ac_actor_existed(rt, self))
        *status = ac_refuse(rt, ACTIUM_INVALID_STATE,
                            "%s needs a message: use it in the handler of %s itself", verb,
                            ac_label(rt, self).text);
    else
        *status = ac_refuse_handle(rt, self, "an actor");
    return NULL;
}

/* Why the message being handled cannot be passed on as it is, or NULL. */
static const char *obstacle(const struct envelope *mail) {
    if (!ac_envelope_is_message(mail))
        return "it is a signal";
    if (mail->kind == ENVELOPE_INPUT)
        return "it comes from a socket, so pass on a message of your own";
    if (mail->tag < 0 && mail->marks & MARK_LENT)
        return "its object is only lent";
    if (mail->tag < 0 && mail->marks & MARK_HANDED_BACK)
        return "its object has been passed on already";
    return NULL;
}

/* A new letter from the sender of `mail`, or NULL with the status in `*status`. */
static struct envelope *pass_on(actium_runtime *rt, struct envelope *mail,
                                const actium_message *message, int32_t *status) {
    if (!message && obstacle(mail)) {
        *status = ac_refuse(rt, ACTIUM_INVALID_STATE, "what %s is handling cannot be passed on: %s",
                            ac_label(rt, rt->teller).text, obstacle(mail));
        return NULL;
    }
    struct envelope *letter =
        message ? ac_envelope_pack(rt, mail->sender, message) : ac_pool_take(&rt->envelopes);
    if (!letter) {
        *status = ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    } else if (!message) {
        ac_envelope_copy(letter, mail);
        mail->marks |= MARK_HANDED_BACK;
    }
    return letter;
}

static struct envelope *set_aside(actium_runtime *rt, struct envelope *mail,
                                  const actium_message *message, int32_t *status) {
    if (mail->marks & MARK_SET_ASIDE) {
        *status = ac_refuse(rt, ACTIUM_INVALID_STATE,
                            "%s has already stashed this message or called it unhandled",
                            ac_label(rt, rt->teller).text);
        return NULL;
    }
    struct envelope *letter = pass_on(rt, mail, message, status);
    if (letter)
        mail->marks |= MARK_SET_ASIDE;
    return letter;
}

int64_t ac_context_sender(actium_runtime *rt, int64_t self) {
    int32_t status = ACTIUM_OK;
    const struct envelope *mail = handled_by(rt, self, "sender", &status);
    if (!mail)
        return status;
    if (!(mail->marks & MARK_FORWARDED))
        ac_ask_assign(rt, mail->sender, NULL);
    return ac_envelope_sender(mail);
}

int32_t ac_context_reply(actium_runtime *rt, int64_t self, const actium_message *message) {
    int32_t status = ACTIUM_OK;
    const struct envelope *mail = handled_by(rt, self, "reply", &status);
    if (!mail)
        return status;
    struct envelope *reply = ac_envelope_pack(rt, self, message);
    if (!reply)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    reply->kind = ENVELOPE_EXEMPT;
    if (ac_handle_kind(mail->sender) == HANDLE_FUTURE)
        ac_ask_answer(rt, mail->sender, reply);
    else
        ac_mail_deliver(rt, ac_envelope_sender(mail), reply);
    return ACTIUM_OK;
}

int32_t ac_context_forward(actium_runtime *rt, int64_t self, int64_t to,
                           const actium_message *message) {
    int32_t status = ACTIUM_OK;
    struct envelope *mail = handled_by(rt, self, "forward", &status);
    if (!mail || (status = ac_mail_check(rt, to, false)) < 0)
        return status;
    struct envelope *letter = pass_on(rt, mail, message, &status);
    if (!letter)
        return status;
    /* An ask that more than one actor can answer is no single one's to lose. */
    bool is_shared = mail->marks & (MARK_FORWARDED | MARK_SET_ASIDE);
    ac_ask_assign(rt, mail->sender, is_shared ? NULL : ac_actor_find(rt, to));
    mail->marks |= MARK_FORWARDED;
    ac_mail_deliver(rt, to, letter);
    return ACTIUM_OK;
}

int32_t ac_context_stash(actium_runtime *rt, int64_t self, const actium_message *message) {
    int32_t status = ACTIUM_OK;
    struct envelope *mail = handled_by(rt, self, "stash", &status);
    if (!mail)
        return status;
    if (!ac_envelope_is_message(mail))
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "%s cannot stash a signal, only a message",
                         ac_label(rt, self).text);
    struct actor *actor = rt->running;
    struct extras *extras = ac_actor_extras(rt, actor);
    if (!extras)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    struct envelope *letter = set_aside(rt, mail, message, &status);
    if (!letter)
        return status;
    letter->kind = ENVELOPE_EXEMPT;
    ac_queue_append(&extras->stash, letter);
    extras->just_stashed = letter;
    actor->flags |= FLAG_UNTIDY;
    ac_ask_assign(rt, mail->sender, mail->marks & MARK_FORWARDED ? NULL : actor);
    return ACTIUM_OK;
}

int32_t ac_context_unhandled(actium_runtime *rt, int64_t self, const actium_message *message) {
    int32_t status = ACTIUM_OK;
    struct envelope *mail = handled_by(rt, self, "unhandled", &status);
    if (!mail)
        return status;
    if (!ac_envelope_is_message(mail))
        return 1;
    struct envelope *letter = set_aside(rt, mail, message, &status);
    if (letter)
        ac_dead_letter(rt, letter, self, ACTIUM_REASON_UNHANDLED);
    return status;
}

void ac_unstash_all(actium_runtime *rt, struct actor *actor) {
    struct queue *stash = actor->extras ? &actor->extras->stash : NULL;
    /* The stash of an actor that is stopping waits to become dead letters. */
    if (!stash || !stash->head || actor->flags & FLAG_STOP)
        return;
    for (const struct envelope *letter = stash->head; letter; letter = letter->next)
        rt->pending_messages++;
    stash->tail->next = actor->mailbox.head;
    if (!actor->mailbox.head)
        actor->mailbox.tail = stash->tail;
    actor->mailbox.head = stash->head;
    stash->head = NULL;
    ac_actor_offer(rt, actor);
}

void ac_stash_settle(actium_runtime *rt, struct actor *actor, bool failed) {
    struct envelope *letter = actor->extras->just_stashed;
    actor->extras->just_stashed = NULL;
    if (!letter || !failed)
        return;
    if (!ac_queue_remove(&actor->extras->stash, letter)) {
        ac_queue_remove(&actor->mailbox, letter);
        rt->pending_messages--;
    }
    ac_envelope_discard(rt, letter);
}

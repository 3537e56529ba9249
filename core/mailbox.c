#include "core/mailbox.h"

#include "core/dead_letter.h"
#include "core/failure.h"
#include "core/life.h"
#include "core/port.h"
#include "core/reminder.h"
#include "core/send.h"
#include "core/silence.h"
#include "core/source.h"
#include "core/watch.h"

void ac_mailbox_recount(actium_runtime *rt, struct actor *actor, uint32_t before) {
    if (actor->flags & FLAG_METERED)
        ac_port_meter(rt, actor, before);
    if (actor->flags & FLAG_HAS_BLOCKED_SENDERS && actor->count < before)
        ac_send_admit(rt, actor);
}

struct envelope *ac_mailbox_take(actium_runtime *rt, struct actor *actor) {
    struct envelope *first = ac_mailbox_peek(rt, actor);
    if (!first)
        return NULL;
    if (first->kind == ENVELOPE_LETTER)
        return ac_mailbox_take_letter(rt, actor);
    rt->pending_messages--;
    return ac_queue_take(&actor->mailbox);
}

struct envelope *ac_mailbox_take_oldest_letter(actium_runtime *rt, struct actor *actor) {
    struct envelope *letter = actor->mailbox.head;
    while (letter->kind != ENVELOPE_LETTER)
        letter = letter->next;
    ac_queue_remove(&actor->mailbox, letter);
    rt->pending_messages--;
    actor->count--;
    if (actor->flags & FLAG_METERED)
        ac_port_meter(rt, actor, actor->count + 1);
    return letter;
}

void ac_mailbox_lapse(actium_runtime *rt, struct actor *actor, struct envelope *envelope) {
    envelope->kind = ENVELOPE_LAPSED;
    rt->pending_messages--;
    /* That may have been the last thing that it was waiting to handle. */
    if ((actor->flags & (FLAG_DRAINING | FLAGS_BUSY | FLAG_STOP)) == FLAG_DRAINING)
        ac_life_postpone(rt, actor);
}

void ac_mailbox_lapse_failures(actium_runtime *rt, struct actor *actor) {
    for (struct envelope *at = actor->mailbox.head; actor->extras->failed_children; at = at->next)
        if (at->kind == ENVELOPE_CHILD_FAILED) {
            actor->extras->failed_children--;
            ac_failure_release(rt, at->failure);
            ac_mailbox_lapse(rt, actor, at);
        }
}

static void bury_all(actium_runtime *rt, struct actor *actor, struct queue *queue) {
    for (struct envelope *letter; (letter = ac_queue_take(queue));)
        ac_dead_letter(rt, letter, actor->handle, ACTIUM_REASON_STOPPED);
}

void ac_mailbox_close(actium_runtime *rt, struct actor *actor) {
    bool had_blocked_senders = actor->flags & FLAG_HAS_BLOCKED_SENDERS;
    actor->flags = (actor->flags | FLAG_CLOSED) & ~FLAG_HAS_BLOCKED_SENDERS;
    if (actor->flags & FLAG_METERED)
        ac_port_unmeter(rt, actor);
    if (actor->extras) {
        actor->extras->just_stashed = NULL;
        bury_all(rt, actor, &actor->extras->stash);
        ac_reminders_cancel(rt, actor);
        ac_silence_cancel(rt, actor);
        ac_watches_drop(rt, actor);
        ac_sources_silence(rt, actor);
        ac_mailbox_lapse_failures(rt, actor);
    }
    for (struct envelope *letter; (letter = ac_mailbox_take(rt, actor));)
        ac_dead_letter(rt, letter, actor->handle, ACTIUM_REASON_STOPPED);
    if (had_blocked_senders)
        ac_send_refuse_all(rt, actor);
}

#include "core/reminder.h"

#include "core/mailbox.h"
#include "core/status.h"
#include "core/timer.h"

#include <stdlib.h>
#include <string.h>

struct reminder {
    struct entry entry;
    struct link link;
    struct actor *actor;
    struct timer *timer;
    struct envelope *message;
    /* Its ticks in the mailbox. */
    struct envelope *first;
    struct envelope *last;
    char key[];
};

static void fire(actium_runtime *rt, void *owner) {
    struct reminder *reminder = owner;
    if (reminder->actor->flags & FLAG_CLOSED)
        return;
    struct envelope *tick = ac_envelope_new(rt, 0, 0, 0);
    if (!tick) {
        rt->starved = true;
        return;
    }
    tick->kind = ENVELOPE_TICK;
    tick->tick.reminder = reminder;
    tick->tick.next = NULL;
    if (reminder->first)
        reminder->last->tick.next = tick;
    else
        reminder->first = tick;
    reminder->last = tick;
    ac_mailbox_append(rt, reminder->actor, tick);
}

static void drop(actium_runtime *rt, struct reminder *reminder) {
    for (struct envelope *tick = reminder->first; tick; tick = tick->tick.next)
        ac_mailbox_lapse(rt, reminder->actor, tick);
    if (reminder->actor->extras->lent == reminder->message)
        reminder->actor->extras->lent_is_orphan = true;
    else
        ac_envelope_discard(rt, reminder->message);
    ac_timer_free(rt, reminder->timer);
    ac_table_remove(&rt->reminders, &reminder->entry);
    list_remove(&reminder->link);
    free(reminder);
}

int32_t ac_reminder_start(actium_runtime *rt, struct actor *actor, struct key key,
                          const actium_message *message, int64_t delay, int64_t period) {
    struct reminder *reminder =
        ac_actor_extras(rt, actor) ? malloc(sizeof *reminder + key.size) : NULL;
    struct timer *timer = reminder ? ac_timer_new(rt, fire, reminder) : NULL;
    struct envelope *envelope =
        timer && ac_timer_start(rt, timer, delay) ? ac_envelope_pack(rt, 0, message) : NULL;
    if (!envelope) {
        ac_timer_free(rt, timer);
        free(reminder);
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    }
    ac_reminder_cancel(rt, key);
    timer->period = period;
    reminder->actor = actor;
    reminder->timer = timer;
    reminder->message = envelope;
    reminder->first = NULL;
    key.bytes = memcpy(reminder->key, key.bytes, key.size);
    ac_table_add(&rt->reminders, &reminder->entry, key);
    list_append(&actor->extras->reminders, &reminder->link);
    if (rt->phase != PHASE_OPEN || actor->flags & FLAG_STOP)
        drop(rt, reminder);
    return ACTIUM_OK;
}

bool ac_reminder_cancel(actium_runtime *rt, struct key key) {
    struct entry *entry = ac_table_find(&rt->reminders, key);
    if (entry)
        drop(rt, CONTAINER_OF(entry, struct reminder, entry));
    return entry != NULL;
}

void ac_reminders_cancel(actium_runtime *rt, struct actor *actor) {
    struct link *reminders = &actor->extras->reminders;
    for (struct link *at = reminders->next, *next; at != reminders; at = next) {
        next = at->next;
        drop(rt, CONTAINER_OF(at, struct reminder, link));
    }
}

void ac_reminder_take_back(actium_runtime *rt, struct actor *actor) {
    if (actor->extras->lent_is_orphan)
        ac_envelope_discard(rt, actor->extras->lent);
    actor->extras->lent = NULL;
    actor->extras->lent_is_orphan = false;
}

void ac_reminder_open(actium_runtime *rt, struct envelope *tick) {
    struct reminder *reminder = tick->tick.reminder;
    reminder->first = tick->tick.next;
    ac_envelope_copy(tick, reminder->message);
    if (reminder->timer->period) {
        tick->marks = MARK_LENT;
        reminder->actor->extras->lent = reminder->message;
        return;
    }
    /* Its object goes to the handler. */
    reminder->message->tag = 0;
    drop(rt, reminder);
}

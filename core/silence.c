#include "core/silence.h"

#include "core/mailbox.h"
#include "core/status.h"
#include "core/timer.h"

static void fire(actium_runtime *rt, void *owner) {
    struct actor *actor = owner;
    if (actor->flags & FLAG_CLOSED)
        return;
    struct envelope *signal = ac_envelope_new(rt, 0, 0, 0);
    if (!signal) {
        rt->starved = true;
        return;
    }
    signal->kind = ENVELOPE_RECEIVE_TIMEOUT;
    actor->extras->receive_timeout.queued = signal;
    ac_mailbox_append(rt, actor, signal);
}

int32_t ac_silence_set(actium_runtime *rt, struct actor *actor, int64_t duration) {
    ac_silence_cancel(rt, actor);
    if (duration == AC_FOREVER || rt->phase != PHASE_OPEN || actor->flags & FLAG_STOP)
        return ACTIUM_OK;
    struct timer *timer = ac_actor_extras(rt, actor) ? ac_timer_new(rt, fire, actor) : NULL;
    if (!timer || !ac_timer_start(rt, timer, duration)) {
        ac_timer_free(rt, timer);
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    }
    actor->extras->receive_timeout = (struct receive_timeout){duration, timer, NULL};
    actor->flags |= FLAG_HAS_RECEIVE_TIMEOUT;
    return ACTIUM_OK;
}

void ac_silence_cancel(actium_runtime *rt, struct actor *actor) {
    if (!(actor->flags & FLAG_HAS_RECEIVE_TIMEOUT))
        return;
    ac_silence_end(rt, actor);
    ac_timer_free(rt, actor->extras->receive_timeout.timer);
    actor->flags &= ~FLAG_HAS_RECEIVE_TIMEOUT;
}

void ac_silence_begin(actium_runtime *rt, struct actor *actor) {
    const struct receive_timeout *timeout = &actor->extras->receive_timeout;
    ac_silence_end(rt, actor);
    rt->starved |= !ac_timer_start_soon(rt, timeout->timer, timeout->duration);
}

void ac_silence_end(actium_runtime *rt, struct actor *actor) {
    struct receive_timeout *timeout = &actor->extras->receive_timeout;
    ac_timer_stop(rt, timeout->timer);
    if (timeout->queued)
        ac_mailbox_lapse(rt, actor, timeout->queued);
    timeout->queued = NULL;
}

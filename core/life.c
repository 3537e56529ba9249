#include "core/life.h"

#include "core/ask.h"
#include "core/context.h"
#include "core/deadlock.h"
#include "core/failure.h"
#include "core/mailbox.h"
#include "core/name.h"
#include "core/reminder.h"
#include "core/send.h"
#include "core/silence.h"
#include "core/source.h"
#include "core/supervision.h"
#include "core/turn.h"
#include "core/wait.h"
#include "core/watch.h"

static void set_state(struct actor *actor, enum state state) {
    actor->state = (uint8_t)state;
    actor->flags = state == STATE_LIVE ? actor->flags & ~FLAG_PAUSED : actor->flags | FLAG_PAUSED;
}

static actium_event *start(struct frame *frame, struct actor *actor) {
    set_state(actor, STATE_STARTING);
    actor->flags |= FLAG_STARTED;
    return ac_turn_call(frame, actor, ACTIUM_EVENT_START);
}

actium_actor ac_life_start(actium_runtime *rt, struct actor *actor) {
    if (actor->skips & ACTIUM_SKIP_FIRST_START) {
        set_state(actor, STATE_LIVE);
        actor->flags |= FLAG_STARTED;
        return actor->handle;
    }
    struct frame *frame = ac_frame_open(rt);
    frame->result = frame->spawning = actor->handle;
    frame->starts++;
    start(frame, actor);
    return ac_frame_drive(rt);
}

void ac_life_request_stop(actium_runtime *rt, struct actor *actor) {
    if (actor != rt->running)
        actor->flags &= ~FLAG_SPARED;
    if (actor->flags & FLAG_STOP)
        return;
    actor->flags |= FLAG_STOP | (actor == rt->running ? FLAG_SPARED : 0);
    ac_mailbox_close(rt, actor);
}

static void request_drain(actium_runtime *rt, struct actor *actor) {
    actor->flags |= FLAG_DRAINING | FLAG_CLOSED;
    ac_send_admit_from_threads(rt, actor);
    ac_send_refuse_all(rt, actor);
}

int64_t ac_life_stop(actium_runtime *rt, struct actor *actor, bool after_drain) {
    if (after_drain)
        request_drain(rt, actor);
    else
        ac_life_request_stop(rt, actor);
    if (actor->flags & FLAG_RUNNING)
        return ACTIUM_OK;
    /* Stop hooks that each stop the next actor would otherwise use up the C stack. */
    if ((rt->frame && rt->frame->depth >= MAX_NESTING) || !ac_frame_reserve(rt)) {
        ac_life_postpone(rt, actor);
        return ACTIUM_OK;
    }
    ac_frame_open(rt)->focus = actor->handle;
    return ac_frame_drive(rt);
}

void ac_life_halt(struct actor *actor, bool later) {
    set_state(actor, later ? STATE_DOOMED : STATE_CANCELLING);
}

void ac_life_postpone(actium_runtime *rt, const struct actor *actor) {
    struct envelope *note = ac_envelope_new(rt, 0, 0, actor->handle);
    if (note)
        ac_queue_append(&rt->postponed, note);
    rt->starved |= !note;
    rt->attention = true;
}

bool ac_life_resume_postponed(actium_runtime *rt, struct frame *frame) {
    struct envelope *note = ac_queue_take(&rt->postponed);
    if (!note)
        return false;
    frame->focus = note->value;
    ac_envelope_free(rt, note);
    return true;
}

void ac_life_after_suspension(actium_runtime *rt, struct frame *frame) {
    const struct actor *actor = frame->call.actor;
    if (frame->spawning == actor->handle)
        frame->spawning = 0;
    if (actor->flags & (FLAG_PAUSED | FLAG_STOP | FLAG_FAILING) || rt->phase == PHASE_ABANDON)
        frame->focus = actor->handle;
}

void ac_life_after_handling(actium_runtime *rt, struct frame *frame, struct failure *failure,
                            bool was_aborted) {
    struct actor *actor = frame->call.actor;
    bool is_spawning = frame->spawning == actor->handle;
    if (is_spawning)
        frame->spawning = 0;
    if (frame->call.handling.type == ACTIUM_EVENT_START && (failure || was_aborted)) {
        actor->flags &= ~FLAG_STARTED;
        if (is_spawning)
            frame->result = failure ? ACTIUM_USER_ERROR : ACTIUM_INTERRUPTED;
        if (is_spawning || was_aborted)
            ac_life_request_stop(rt, actor);
    }
    if (failure && is_spawning)
        frame->error = ac_failure_retain(failure);
    else if (failure)
        ac_supervision_fail(rt, actor, failure, ac_is_input(frame->call.handling.type));

    if (actor->flags & (FLAG_PAUSED | FLAG_STOP | FLAG_DRAINING | FLAG_FAILING))
        frame->focus = actor->handle;
    else
        ac_actor_offer(rt, actor);
}

void ac_life_abandon(actium_runtime *rt, struct frame *frame, struct actor *actor) {
    struct text wait = {0};
    ac_describe_wait(rt, actor, &wait);
    ac_log(rt, ACTIUM_LEVEL_WARNING, NULL, "clean-up was abandoned at the shutdown's deadline: %s",
           wait.bytes);
    ac_wait_resume(rt, frame, actor, ACTIUM_EVENT_ABANDON);
}

/* What a restart does not keep. */
static void forget_instance(actium_runtime *rt, struct actor *actor) {
    ac_actor_unbecome(actor);
    ac_reminders_cancel(rt, actor);
    ac_silence_cancel(rt, actor);
    ac_watches_drop(rt, actor);
    ac_sources_close(rt, actor);
    ac_mailbox_lapse_failures(rt, actor);
    ac_unstash_all(rt, actor);
    ac_asks_fail_taken(rt, actor, ac_supervision_cause(actor));
}

static void die(actium_runtime *rt, struct frame *frame, struct actor *actor) {
    if (actor->extras) {
        ac_mailbox_close(rt, actor);
        ac_sources_close(rt, actor);
        ac_asks_fail_taken(rt, actor, ac_supervision_cause(actor));
        ac_supervision_report_death(rt, actor);
        ac_watchers_notify(rt, actor);
        ac_supervision_free(rt, actor);
    }
    struct actor *parent = actor->parent;
    if (parent->flags & (FLAG_PAUSED | FLAG_FAILING) || ac_supervision_has_group(parent))
        frame->focus = parent->handle;
    if (!(actor->skips & ACTIUM_SKIP_FREE))
        ac_actor_call(frame, actor, ACTIUM_EVENT_FREE, ac_call_end_aside);
    ac_name_bury(rt, actor);
    ac_actor_free(rt, actor);
}

/* Each of the following does what is due in one state. It returns true if the actor is in a new
 * state that needs a look at once. */

static bool live(actium_runtime *rt, struct actor *actor) {
    if (actor->flags & FLAG_SUSPENDED)
        return false;
    set_state(actor, STATE_LIVE);
    if (actor->flags & FLAG_DRAINING && !ac_mailbox_peek(rt, actor)) {
        ac_life_request_stop(rt, actor);
        return true;
    }
    ac_actor_offer(rt, actor);
    return false;
}

static bool cancel_handler(actium_runtime *rt, struct frame *frame, struct actor *actor) {
    if (actor->flags & FLAG_SUSPENDED) {
        if (!(actor->flags & FLAG_CANCELLED))
            ac_wait_resume(rt, frame, actor, ACTIUM_EVENT_CANCEL);
        return false;
    }
    set_state(actor, STATE_PRE_RESTART);
    if ((actor->flags & (FLAG_STOP | FLAG_STARTED)) != FLAG_STARTED ||
        actor->skips & ACTIUM_SKIP_PRE_RESTART)
        return true;
    ac_failure_show(ac_supervision_cause(actor),
                    ac_turn_call(frame, actor, ACTIUM_EVENT_PRE_RESTART));
    return false;
}

static bool stop_children(actium_runtime *rt, struct frame *frame, struct actor *actor) {
    if (actor->flags & FLAG_SUSPENDED)
        return false;
    set_state(actor, STATE_STOPPING_CHILDREN);
    if (actor->youngest) {
        ac_supervision_dissolve_group(actor);
        ac_life_request_stop(rt, actor->youngest);
        frame->focus = actor->youngest->handle;
        return false;
    }
    set_state(actor, STATE_STOP_HOOK);
    bool has_hook = actor->flags & FLAG_STARTED && !(actor->skips & ACTIUM_SKIP_STOP);
    actor->flags &= ~FLAG_STARTED;
    if (has_hook)
        ac_turn_call(frame, actor, ACTIUM_EVENT_STOP);
    return !has_hook;
}

static bool halt(actium_runtime *rt, struct actor *actor) {
    if (actor->flags & FLAG_SUSPENDED)
        return false;
    set_state(actor, STATE_HALTED);
    if (!(actor->flags & FLAG_STOP))
        forget_instance(rt, actor);
    return true;
}

static bool step(actium_runtime *rt, struct frame *frame, struct actor *actor) {
    bool is_spared = actor->flags & FLAG_SPARED && actor->flags & FLAG_SUSPENDED;
    if (actor->flags & FLAG_STOP && actor->state <= STATE_DOOMED && !is_spared)
        set_state(actor, STATE_CANCELLING);
    switch (actor->state) {
    case STATE_STARTING:
    case STATE_LIVE:
        return live(rt, actor);
    case STATE_CANCELLING:
        return cancel_handler(rt, frame, actor);
    case STATE_PRE_RESTART:
    case STATE_STOPPING_CHILDREN:
        return stop_children(rt, frame, actor);
    case STATE_STOP_HOOK:
        return halt(rt, actor);
    default:
        return false;
    }
}

static bool is_overdue(const actium_runtime *rt, const struct actor *actor) {
    return rt->phase == PHASE_ABANDON && actor->flags & FLAG_SUSPENDED &&
           (actor->flags & FLAG_CANCELLED || actor->state > STATE_CANCELLING);
}

/* False if the actor has nothing to do itself. */
static bool advance_own(actium_runtime *rt, struct frame *frame, struct actor *actor) {
    if (actor->flags & (FLAG_RUNNING | FLAG_DECIDING))
        return false;
    if (is_overdue(rt, actor)) {
        ac_life_abandon(rt, frame, actor);
        return true;
    }
    if (actor->flags & FLAG_FAILING && !ac_supervision_decide(rt, frame, actor))
        return true;
    while (step(rt, frame, actor)) {
    }
    if (actor->state != STATE_HALTED || actor == rt->root)
        return frame->call.end || frame->focus;
    if (actor->flags & FLAG_STOP)
        die(rt, frame, actor);
    else if (ac_supervision_release(rt, actor))
        start(frame, actor)->detail = 1;
    else
        return false;
    return true;
}

void ac_life_advance(actium_runtime *rt, struct frame *frame) {
    struct actor *actor = ac_slab_find(&rt->actors, frame->focus);
    frame->focus = 0;
    if (!actor || advance_own(rt, frame, actor))
        return;
    const struct actor *member = ac_supervision_next_in_group(rt, actor);
    if (member)
        frame->focus = member->handle;
    else if (actor->parent && ac_supervision_has_group(actor->parent))
        frame->focus = actor->parent->handle;
}

#include "core/turn.h"

#include "core/ask.h"
#include "core/context.h"
#include "core/failure.h"
#include "core/life.h"
#include "core/mailbox.h"
#include "core/monitor.h"
#include "core/reminder.h"
#include "core/silence.h"
#include "core/source.h"
#include "core/task.h"
#include "core/wait.h"
#include "core/watch.h"

static void close_mail(actium_runtime *rt, struct actor *actor, struct envelope *mail,
                       struct failure *failure, bool was_cut) {
    bool is_lost = failure || (was_cut && !(mail->marks & MARK_SET_ASIDE));
    if (is_lost && !(mail->marks & MARK_FORWARDED))
        ac_ask_fail(rt, mail->sender, actor, failure);
    if (actor->flags & FLAG_HAS_RECEIVE_TIMEOUT && ac_envelope_is_message(mail))
        ac_silence_begin(rt, actor);
    if (mail->marks & MARK_LENT)
        ac_reminder_take_back(rt, actor);
    if (mail->marks & MARK_LAST)
        rt->ops.close_source(rt, mail->value);
    if (mail->kind == ENVELOPE_CHILD_FAILED)
        ac_failure_release(rt, mail->failure);
    ac_envelope_free(rt, mail);
}

static void end_handling(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    struct call *call = &frame->call;
    struct actor *actor = call->actor;
    struct failure *failure = ac_call_take_failure(rt, call, outcome);
    bool was_cut = actor->flags & FLAG_CANCELLED || outcome == ACTIUM_ABORTED;
    call->refusal = ACTIUM_OK;
    actor->flags &= ~(FLAG_RUNNING | FLAG_CANCELLED);
    if (actor->flags & (FLAG_UNTIDY | FLAG_COUNTED)) {
        ac_stash_settle(rt, actor, failure != NULL);
        ac_wait_finish(rt, actor);
    }
    if (ac_actor_is_task(actor)) {
        ac_task_end(rt, actor, failure, was_cut);
    } else {
        if (failure)
            ac_failure_blame_actor(rt, failure, actor, call->handling.mail);
        if (call->handling.mail)
            close_mail(rt, actor, call->handling.mail, failure, was_cut);
        ac_life_after_handling(rt, frame, failure, outcome == ACTIUM_ABORTED);
    }
    if (failure)
        ac_failure_release(rt, failure);
}

static void end_turn(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    struct call *call = &frame->call;
    struct actor *actor = call->actor;
    if (call->resumed_by)
        ac_waiter_free(rt, call->resumed_by);
    call->resumed_by = NULL;
    if (outcome != ACTIUM_PENDING || call->event.type == ACTIUM_EVENT_ABANDON) {
        end_handling(rt, frame, outcome == ACTIUM_PENDING ? ACTIUM_DONE : outcome);
        return;
    }
    if (call->failure)
        ac_call_take_failure(rt, call, ACTIUM_DONE);
    if (!ac_wait_suspend(rt, frame))
        return;
    if (!ac_actor_is_task(actor)) {
        ac_life_after_suspension(rt, frame);
    } else if (actor->flags & FLAG_STOP) {
        actor->flags |= FLAG_WOKEN;
        ac_actor_enqueue(rt, actor);
    }
}

actium_event *ac_turn_call(struct frame *frame, struct actor *actor, actium_event_type type) {
    actium_event *event = ac_actor_call(frame, actor, type, end_turn);
    frame->call.actor = actor;
    actor->flags |= FLAG_RUNNING;
    return event;
}

void ac_turn_go_on(struct frame *frame, struct actor *actor, actium_event_type type) {
    struct call *call = &frame->call;
    call->end = end_turn;
    call->actor = actor;
    ac_event_init(&call->event, type, call->handling.context);
    call->event.self = actor->handle;
    actor->flags |= FLAG_RUNNING;
}

/* It counts as read, so that only what follows from it can fail a test. */
static int32_t sabotage(actium_runtime *rt, const actium_event *event) {
    struct call *call = &rt->frame->call;
    if (event->message.tag < 0 && !(call->handling.mail->marks & MARK_LENT))
        ac_envelope_discard_copy(rt, call->handling.mail);
    call->failure = ac_failure_new(rt, 0, "the explorer injected a fault");
    ac_failure_mark_read(rt, call->failure);
    return ACTIUM_FAILED;
}

static void begin_message(actium_runtime *rt, struct frame *frame, struct actor *actor,
                          struct envelope *mail) {
    if (actor->flags & FLAG_HAS_RECEIVE_TIMEOUT)
        ac_silence_end(rt, actor);
    ac_ask_take(rt, mail->sender);
    frame->call.handling =
        (struct handling){actor->callback, actor->context, ACTIUM_EVENT_MESSAGE, mail, NULL};
    if (UNLIKELY(actor->flags & FLAG_SABOTAGED)) {
        actor->flags &= ~FLAG_SABOTAGED;
        frame->call.handling.callback = sabotage;
    }
    ac_turn_go_on(frame, actor, ACTIUM_EVENT_MESSAGE);
    ac_envelope_show(mail, &frame->call.event.message);
    frame->call.event.detail = mail->marks & MARK_LENT;
}

/* The source may have nothing after all, and then there is no turn. */
static void begin_input(actium_runtime *rt, struct frame *frame, struct actor *actor,
                        struct envelope *mail) {
    struct call *call = &frame->call;
    call->handling = (struct handling){.callback = actor->callback, .context = actor->context};
    ac_turn_go_on(frame, actor, ACTIUM_EVENT_DATA);
    if (ac_source_open(rt, mail, &call->event)) {
        call->handling.type = (actium_event_type)call->event.type;
        call->handling.mail = mail;
        if (actor->flags & FLAG_HAS_RECEIVE_TIMEOUT)
            ac_silence_end(rt, actor);
        return;
    }
    ac_envelope_free(rt, mail);
    ac_call_end(rt, frame, ACTIUM_DONE);
}

static void begin_signal(actium_runtime *rt, struct frame *frame, struct actor *actor,
                         struct envelope *signal) {
    if (signal->kind == ENVELOPE_TERMINATED) {
        ac_watch_open(rt, signal);
        ac_turn_call(frame, actor, ACTIUM_EVENT_TERMINATED);
    } else if (signal->kind == ENVELOPE_CHILD_FAILED) {
        actor->extras->failed_children--;
        ac_failure_show(signal->failure, ac_turn_call(frame, actor, ACTIUM_EVENT_CHILD_FAILED));
    } else {
        actor->extras->receive_timeout.queued = NULL;
        ac_turn_call(frame, actor, ACTIUM_EVENT_RECEIVE_TIMEOUT);
    }
    frame->call.event.subject = signal->value;
    frame->call.handling.mail = signal;
}

static void begin_turn(actium_runtime *rt, struct frame *frame, struct actor *actor) {
    rt->turns++;
    if (UNLIKELY(rt->is_monitored))
        ac_monitor_turn(rt);
    if (ac_actor_is_task(actor)) {
        ac_task_begin_turn(rt, frame, actor);
    } else if (actor->flags & FLAG_WOKEN) {
        ac_wait_resume(rt, frame, actor, ACTIUM_EVENT_RESUME);
    } else {
        struct envelope *mail = ac_mailbox_take(rt, actor);
        actor->flags |= FLAG_RUNNING;
        if (mail->kind == ENVELOPE_TICK)
            ac_reminder_open(rt, mail);
        if (mail->kind == ENVELOPE_SOURCE)
            begin_input(rt, frame, actor, mail);
        else if (ac_envelope_is_message(mail))
            begin_message(rt, frame, actor, mail);
        else
            begin_signal(rt, frame, actor, mail);
    }
}

static void dequeue(actium_runtime *rt, struct actor *actor) {
    if (actor->flags & FLAG_YIELDED)
        actor->order = actor->extras->suspension.order;
    actor->flags &= ~(FLAG_QUEUED | FLAG_YIELDED);
    if (actor->state == STATE_DEAD)
        ac_slab_give(&rt->actors, actor);
}

struct actor *ac_turn_peek(actium_runtime *rt) {
    struct actor *actor;
    while ((actor = rt->ops.peek(rt)) && !ac_turn_is_due(rt, actor))
        dequeue(rt, rt->ops.pop(rt));
    return actor;
}

static inline bool has_letter_first(const struct actor *actor) {
    return actor->mailbox.head && actor->mailbox.head->kind == ENVELOPE_LETTER;
}

static inline bool is_plain(const struct actor *actor) {
    return !(actor->flags & FLAGS_UNUSUAL) && actor->callback && has_letter_first(actor);
}

/* Most turns hand a letter to a C callback that answers DONE and leaves nothing to tidy. This takes
 * a run of those without going round the frame's loop, which would double their cost. It returns
 * false as soon as a turn needed more. */
static inline bool take_plain_turns(actium_runtime *rt, struct frame *frame, struct actor *actor) {
    struct call *call = &frame->call;
    int64_t end = rt->turns + rt->policy.quantum;
    end = end < frame->slice_end ? end : frame->slice_end;
    actor->flags ^= FLAG_QUEUED | FLAG_RUNNING;
    rt->running = call->actor = actor;
    rt->teller = call->event.self = actor->handle;
    do {
        struct envelope *letter = ac_mailbox_take_letter(rt, actor);
        rt->turns++;
        ac_ask_take(rt, letter->sender);
        call->handling.mail = letter;
        call->handling.callback = actor->callback;
        call->handling.context = call->event.context = actor->context;
        ac_envelope_show(letter, &call->event.message);
        int32_t outcome = actor->callback(rt, &call->event);
        if (UNLIKELY(outcome != ACTIUM_DONE || actor->flags & FLAGS_UNUSUAL || rt->attention ||
                     ac_course(rt) != COURSE_CLEAR)) {
            ac_call_end(rt, frame, outcome);
            return false;
        }
        ac_envelope_free(rt, letter);
    } while (has_letter_first(actor) && rt->turns < end && actor->callback);
    actor->flags &= ~FLAG_RUNNING;
    ac_actor_offer(rt, actor);
    return true;
}

/* Returns the first actor that it popped and found not plain, or NULL. */
static struct actor *run_plain_actors(actium_runtime *rt, struct frame *frame,
                                      struct actor *actor) {
    ac_call_begin(frame, ACTIUM_EVENT_MESSAGE, NULL, 0, end_turn);
    do {
        if (!take_plain_turns(rt, frame, actor))
            return NULL;
        actor = rt->turns < frame->slice_end ? rt->ops.pop(rt) : NULL;
    } while (actor && is_plain(actor));
    frame->call.end = NULL;
    rt->running = NULL;
    rt->teller = 0;
    return actor;
}

bool ac_turn_next(actium_runtime *rt, struct frame *frame) {
    int64_t turns = rt->turns;
    for (struct actor *actor; (actor = rt->ops.pop(rt));) {
        if (is_plain(actor) && !rt->is_monitored && !(actor = run_plain_actors(rt, frame, actor)))
            break;
        bool takes_turn = ac_turn_is_due(rt, actor);
        dequeue(rt, actor);
        if (takes_turn) {
            begin_turn(rt, frame, actor);
            break;
        }
    }
    return rt->turns != turns;
}

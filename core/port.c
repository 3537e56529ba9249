#include "core/port.h"

#include "core/context.h"
#include "core/dead_letter.h"
#include "core/life.h"
#include "core/mail.h"
#include "core/timer.h"
#include "core/wait.h"

/* Mailboxes are counted by the bit length of their room, so that a change costs constant time. */
static int class_of(const struct actor *actor, uint32_t count) {
    uint32_t room = count < actor->capacity ? actor->capacity - count : 0;
    int bits = room ? 32 - __builtin_clz(room) : 0;
    return bits < ROOM_CLASSES ? bits : ROOM_CLASSES - 1;
}

void ac_port_update_credit(actium_runtime *rt) {
    _Static_assert(1 << (ROOM_CLASSES - 2) == ACTIUM_PORT_POSTS, "the last class fills the posts");
    int tightest = 0;
    while (tightest < ROOM_CLASSES - 1 && rt->rooms[tightest] == 0)
        tightest++;
    bool takes_posts = rt->phase < PHASE_CLOSED && (rt->frame || !rt->wakes_outer_loop);
    rt->port->credit = tightest && takes_posts ? INT64_C(1) << (tightest - 1) : 0;
}

static void count_room(actium_runtime *rt, int class, int64_t change) {
    rt->rooms[class] += change;
    if (class < ROOM_CLASSES - 1 && rt->rooms[class] == (change > 0))
        ac_port_update_credit(rt);
}

void ac_port_add_actor(actium_runtime *rt, struct actor *actor) {
    rt->port->serial = actor->serial;
    rt->port->spawned = actor->handle;
    if (actor->capacity == AC_UNBOUNDED)
        return;
    actor->flags |= FLAG_METERED;
    count_room(rt, class_of(actor, 0), 1);
}

void ac_port_meter(actium_runtime *rt, const struct actor *actor, uint32_t count_before) {
    int before = class_of(actor, count_before);
    int after = class_of(actor, actor->count);
    if (before == after)
        return;
    count_room(rt, after, 1);
    count_room(rt, before, -1);
}

void ac_port_unmeter(actium_runtime *rt, struct actor *actor) {
    actor->flags &= ~FLAG_METERED;
    count_room(rt, class_of(actor, actor->count), -1);
}

static bool is_bare_object(const struct envelope *envelope) {
    return envelope->tag == ACTIUM_OBJECT && envelope->size == 0 && !envelope->marks;
}

/* An ask is left out, because its reply would end the batch anyway. */
static bool can_batch(const struct envelope *envelope) {
    return envelope && envelope->kind == ENVELOPE_LETTER && is_bare_object(envelope) &&
           ac_handle_kind(envelope->sender) != HANDLE_FUTURE;
}

static int64_t offer_batch(actium_runtime *rt, const struct frame *frame) {
    const struct call *call = &frame->call;
    const struct envelope *next = call->actor->mailbox.head;
    if (!can_batch(next) || !can_batch(call->handling.mail) || call->actor->flags & FLAGS_UNUSUAL ||
        rt->is_monitored)
        return 1;
    int64_t most = frame->slice_end - rt->turns + 1;
    most = most < rt->policy.quantum ? most : rt->policy.quantum;
    int64_t size = 0;
    rt->port->batch[size++] = call->handling.mail->value;
    for (; size < most && size < ACTIUM_PORT_BATCH && can_batch(next); next = next->next)
        rt->port->batch[size++] = next->value;
    return size;
}

int64_t ac_port_show(actium_runtime *rt, const struct frame *frame) {
    const struct call *call = &frame->call;
    actium_port *port = rt->port;
    port->event = call->event;
    port->outcome = ACTIUM_DONE;
    if (call->event.type != ACTIUM_EVENT_MESSAGE || !is_bare_object(call->handling.mail))
        return ACTIUM_CONTINUE;
    int64_t size = offer_batch(rt, frame);
    if (size == 1)
        return ACTIUM_CONTINUE_MAIL;
    port->batch_at = 0;
    port->batch_size = rt->batch_offered = size;
    return ACTIUM_CONTINUE_BATCH;
}

/* The letters before the one that the host has reached are handled, and that one is current. */
static void end_batch(actium_runtime *rt) {
    struct call *call = &rt->frame->call;
    int64_t reached = rt->port->batch_at;
    for (int64_t i = 0; i < reached && i < rt->batch_offered - 1; i++) {
        ac_envelope_free(rt, call->handling.mail);
        call->handling.mail = ac_mailbox_take_letter(rt, call->actor);
        rt->turns++;
    }
    rt->batch_offered = 0;
}

static void post_tell(actium_runtime *rt, int64_t to, int64_t object) {
    if (ac_mail_tell_fast(rt, to, ACTIUM_OBJECT, object))
        return;
    struct envelope *letter = ac_envelope_new(rt, rt->teller, ACTIUM_OBJECT, object);
    if (letter)
        ac_mail_deliver(rt, to, letter);
    rt->starved |= !letter;
}

static void post_reply(actium_runtime *rt, int64_t object) {
    actium_message reply = {.tag = ACTIUM_OBJECT, .value = object};
    if (ac_context_reply(rt, rt->teller, &reply) < 0)
        post_tell(rt, 0, object);
}

static void post_await(actium_runtime *rt, int64_t future) {
    int32_t status = ac_wait_await(rt, rt->ops.local_future(rt, future));
    if (status < 0 && rt->running)
        rt->frame->call.refusal = status;
}

static void post_cancel(actium_runtime *rt, int64_t handle) {
    struct future *future = ac_future_find(rt, rt->ops.local_future(rt, handle));
    if (future)
        ac_future_cancel(rt, future);
    else if (ac_handle_kind(handle) == HANDLE_TIMER)
        ac_timer_cancel(rt, handle);
}

static void post_stop(actium_runtime *rt, int64_t handle) {
    struct actor *actor = ac_actor_find(rt, handle);
    if (!actor)
        return;
    ac_life_request_stop(rt, actor);
    if (!(actor->flags & FLAG_RUNNING))
        ac_life_postpone(rt, actor);
}

static void carry_out(actium_runtime *rt, int64_t post, int64_t word) {
    if (post > 0)
        post_tell(rt, post, word);
    else if (post == ACTIUM_POST_REPLY)
        post_reply(rt, word);
    else if (post == ACTIUM_POST_AWAIT)
        post_await(rt, word);
    else if (post == ACTIUM_POST_RELEASE)
        ac_future_release_for_user(rt, word);
    else if (post == ACTIUM_POST_CANCEL)
        post_cancel(rt, word);
    else if (post == ACTIUM_POST_STOP_SELF)
        post_stop(rt, word);
}

void ac_port_catch_up(actium_runtime *rt) {
    if (rt->batch_offered)
        end_batch(rt);
    int64_t *posts = rt->port->posts;
    for (int64_t *post = posts; post < posts + (ptrdiff_t)2 * ACTIUM_PORT_POSTS && post[0];
         post += 2) {
        int64_t first = post[0];
        post[0] = 0;
        carry_out(rt, first, post[1]);
    }
}

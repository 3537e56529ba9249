#include "runtimes/remote.h"

#include "core/ask.h"
#include "core/dead_letter.h"
#include "core/deferred.h"
#include "core/failure.h"
#include "core/mail.h"
#include "core/send.h"
#include "core/shutdown.h"
#include "core/wait.h"
#include "runtimes/inbox.h"
#include "runtimes/ticket.h"

#include <string.h>

static bool may_wait(int64_t to) {
    return ac_handle_kind(to) == HANDLE_REFUSING_ACTOR;
}

/* Returns the send with one reference, or NULL when the letter is lost for lack of memory. */
static struct future *send_letter(actium_runtime *rt, const struct post *post, int64_t sender) {
    struct envelope *letter = ac_envelope_pack(rt, sender, &post->message);
    struct future *send = letter ? ac_send_from_thread(rt, post->handle, letter) : NULL;
    if (send)
        return send;
    if (letter)
        ac_dead_letter(rt, letter, post->handle, ACTIUM_REASON_OVERFLOW);
    if (may_wait(post->handle))
        ac_inbox_admitted(rt);
    rt->starved = true;
    return NULL;
}

static void release(actium_runtime *rt, struct future *future) {
    if (future)
        ac_future_release_held(rt, future->handle);
}

static void do_send(actium_runtime *rt, const struct post *post) {
    struct future *send = send_letter(rt, post, 0);
    if (post->ticket)
        ac_ticket_link(rt, post->ticket, send, ACTIUM_NO_MEMORY);
    release(rt, send);
}

static void do_ask(actium_runtime *rt, const struct post *post) {
    struct future *ask = ac_ask_new(rt, post->handle, post->number);
    ac_ticket_link(rt, post->ticket, ask, ACTIUM_NO_MEMORY);
    release(rt, send_letter(rt, post, ask ? ask->handle : 0));
    release(rt, ask);
}

/* Also makes the dead letter of a value for a deferred that has settled. */
static void do_answer(actium_runtime *rt, const struct post *post) {
    struct envelope *answer = ac_envelope_pack(rt, 0, &post->message);
    if (answer)
        ac_ask_answer(rt, post->handle, answer);
    rt->starved |= !answer;
}

static int32_t post_letter(actium_runtime *rt, struct post post) {
    if (!ac_handle_is_actor(post.handle))
        return ACTIUM_INVALID_HANDLE;
    if (may_wait(post.handle) && !ac_inbox_reserve(ac_runtime_of(rt)))
        return ACTIUM_MAILBOX_FULL;
    int32_t status = ac_inbox_post(ac_runtime_of(rt), post);
    if (status < 0 && may_wait(post.handle))
        ac_inbox_admitted(rt);
    return status;
}

static int32_t post_plain(actium_runtime *rt, struct post post) {
    return ac_inbox_post(ac_runtime_of(rt), post);
}

static int32_t post_for_future(actium_runtime *rt, struct post post) {
    if (ac_handle_kind(post.handle) != HANDLE_FUTURE && !ac_is_ticket(post.handle))
        return ACTIUM_INVALID_HANDLE;
    return post_plain(rt, post);
}

static int64_t with_ticket(actium_runtime *rt, int32_t (*submit)(actium_runtime *, struct post),
                           struct post post) {
    post.ticket = ac_ticket_new(ac_runtime_of(rt));
    int32_t status = post.ticket < 0 ? (int32_t)post.ticket : submit(rt, post);
    if (status < 0 && post.ticket > 0)
        ac_ticket_withdraw(ac_runtime_of(rt), post.ticket);
    return status < 0 ? status : post.ticket;
}

int32_t ac_remote_tell(actium_runtime *rt, int64_t to, const actium_message *message) {
    if (ac_handle_kind(to) == HANDLE_FUTURE)
        return post_plain(rt,
                          (struct post){.action = do_answer, .handle = to, .message = *message});
    return post_letter(rt, (struct post){.action = do_send, .handle = to, .message = *message});
}

actium_future ac_remote_send(actium_runtime *rt, int64_t to, const actium_message *message) {
    return with_ticket(rt, post_letter,
                       (struct post){.action = do_send, .handle = to, .message = *message});
}

actium_future ac_remote_ask(actium_runtime *rt, int64_t to, const actium_message *message,
                            int64_t timeout) {
    return with_ticket(
        rt, post_letter,
        (struct post){.action = do_ask, .handle = to, .number = timeout, .message = *message});
}

static void do_resolve(actium_runtime *rt, const struct post *post) {
    if (ac_deferred_resolve(rt, post->handle, &post->message) == ACTIUM_OK)
        return;
    struct envelope *value = ac_envelope_pack(rt, 0, &post->message);
    if (value)
        ac_dead_letter(rt, value, post->handle, ACTIUM_REASON_LATE_REPLY);
    rt->starved |= !value;
}

int32_t ac_remote_resolve(actium_runtime *rt, actium_future deferred, const actium_message *value) {
    return post_for_future(rt, (struct post){.action = do_resolve,
                                             .handle = deferred,
                                             .message = value ? *value : (actium_message){0}});
}

static void do_reject(actium_runtime *rt, const struct post *post) {
    if (ac_deferred_reject(rt, post->handle, post->number, post->message.data) == ACTIUM_OK)
        return;
    struct failure *failure = ac_failure_new(rt, post->number, post->message.data);
    ac_log(rt, ACTIUM_LEVEL_WARNING, failure, "a deferred was rejected after it had settled: %s",
           ac_failure_text(failure));
    ac_failure_release(rt, failure);
}

int32_t ac_remote_reject(actium_runtime *rt, actium_future deferred, int64_t error,
                         const char *text) {
    actium_message copied = {.data = text, .size = (int64_t)strlen(text) + 1};
    return post_for_future(
        rt,
        (struct post){.action = do_reject, .handle = deferred, .number = error, .message = copied});
}

static struct future *future_of(actium_runtime *rt, const struct post *post) {
    return ac_future_find(rt, ac_ticket_local_future(rt, post->handle));
}

static void do_cancel(actium_runtime *rt, const struct post *post) {
    struct future *future = future_of(rt, post);
    if (future)
        ac_future_cancel(rt, future);
}

int32_t ac_remote_cancel(actium_runtime *rt, actium_future future) {
    if (ac_handle_kind(future) == HANDLE_TIMER)
        return ACTIUM_WRONG_THREAD;
    int32_t status = post_for_future(rt, (struct post){.action = do_cancel, .handle = future});
    return status < 0 ? status : 1;
}

static void do_retain(actium_runtime *rt, const struct post *post) {
    ac_future_retain_held(rt, post->handle);
}

int32_t ac_remote_retain(actium_runtime *rt, actium_future future) {
    if (ac_is_ticket(future))
        return ac_ticket_retain(ac_runtime_of(rt), future);
    return post_for_future(rt, (struct post){.action = do_retain, .handle = future});
}

static void do_release(actium_runtime *rt, const struct post *post) {
    ac_future_release_held(rt, post->handle);
}

int32_t ac_remote_release(actium_runtime *rt, actium_future future) {
    if (ac_is_ticket(future))
        return ac_ticket_release(ac_runtime_of(rt), future);
    return post_for_future(rt, (struct post){.action = do_release, .handle = future});
}

static void do_link(actium_runtime *rt, const struct post *post) {
    ac_ticket_link(rt, post->ticket, future_of(rt, post), ACTIUM_INVALID_HANDLE);
}

int32_t ac_remote_result(actium_runtime *rt, actium_future future, int64_t timeout,
                         actium_event *result) {
    struct runtime *runtime = ac_runtime_of(rt);
    if (ac_is_ticket(future))
        return ac_ticket_result(runtime, future, timeout, result);
    int64_t ticket =
        with_ticket(rt, post_for_future, (struct post){.action = do_link, .handle = future});
    if (ticket < 0)
        return ticket == ACTIUM_CLOSED ? ac_frozen_result(runtime, future, result)
                                       : (int32_t)ticket;
    int32_t status = ac_ticket_result(runtime, ticket, timeout, result);
    ac_ticket_release(runtime, ticket);
    if (status == ACTIUM_OK && result)
        result->subject = future;
    return status;
}

static void do_on_settled(actium_runtime *rt, const struct post *post) {
    struct future *future = future_of(rt, post);
    if (future)
        rt->starved |= ac_future_on_settled(rt, future, post->callback, post->number) < 0;
    else
        ac_log(rt, ACTIUM_LEVEL_ERROR, NULL,
               "another thread gave a callback to a future that had been released");
}

int32_t ac_remote_on_settled(actium_runtime *rt, actium_future future, actium_callback callback,
                             int64_t context) {
    return post_for_future(rt, (struct post){.action = do_on_settled,
                                             .handle = future,
                                             .callback = callback,
                                             .number = context});
}

static void do_wake(actium_runtime *rt, const struct post *post) {
    struct actor *actor = ac_slab_find(&rt->actors, post->handle);
    if (actor)
        ac_wait_wake(rt, actor);
}

int32_t ac_remote_wake(actium_runtime *rt, int64_t self) {
    if (!ac_handle_is_actor(self) && ac_handle_kind(self) != HANDLE_TASK)
        return ACTIUM_INVALID_HANDLE;
    return post_plain(rt, (struct post){.action = do_wake, .handle = self});
}

static void do_shutdown(actium_runtime *rt, const struct post *post) {
    ac_shutdown_begin(rt, post->number);
}

int32_t ac_remote_shutdown(actium_runtime *rt, int64_t deadline) {
    int32_t status = post_plain(rt, (struct post){.action = do_shutdown, .number = deadline});
    return status == ACTIUM_CLOSED ? ACTIUM_OK : status;
}

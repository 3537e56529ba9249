#include "abi/entry.h"

#include "core/ask.h"
#include "core/context.h"
#include "core/mail.h"
#include "core/send.h"
#include "runtimes/remote.h"

static int32_t enter_with(actium_runtime *rt, const actium_message *message) {
    CHECK(ac_enter_any_thread(rt));
    return ac_check_message(rt, message);
}

static int32_t tell(actium_runtime *rt, int64_t to, const actium_message *message, bool quietly) {
    CHECK(enter_with(rt, message));
    if (ac_is_remote(rt))
        return ac_remote_tell(rt, to, message);
    if (message->size == 0 && ac_mail_tell_fast(rt, to, message->tag, message->value))
        return ACTIUM_OK;
    return ac_mail_tell(rt, to, message, quietly);
}

/* Out of line, so that the common case needs no stack frame. */
__attribute__((noinline)) static int32_t tell_slowly(actium_runtime *rt, int64_t to, int64_t tag,
                                                     int64_t value) {
    return tell(rt, to, &(actium_message){.tag = tag, .value = value}, false);
}

int32_t actium_tell(actium_runtime *rt, int64_t to, int64_t tag, int64_t value) {
    if (LIKELY(rt && ac_is_owner(rt) && !rt->is_gated && ac_mail_tell_fast(rt, to, tag, value)))
        return ACTIUM_OK;
    return tell_slowly(rt, to, tag, value);
}

int32_t actium_tell_message(actium_runtime *rt, int64_t to, const actium_message *message) {
    return tell(rt, to, message, false);
}

int32_t actium_try_tell(actium_runtime *rt, int64_t to, const actium_message *message) {
    int32_t status = tell(rt, to, message, true);
    if (status == ACTIUM_OK || status == ACTIUM_MAILBOX_FULL)
        return status == ACTIUM_OK;
    return status;
}

actium_future actium_send(actium_runtime *rt, actium_actor to, const actium_message *message) {
    CHECK(enter_with(rt, message));
    return ac_is_remote(rt) ? ac_remote_send(rt, to, message) : ac_send(rt, to, message);
}

static actium_future ask(actium_runtime *rt, actium_actor to, const actium_message *message,
                         int64_t timeout) {
    CHECK(enter_with(rt, message));
    CHECK(ac_check_timeout(rt, &timeout));
    return ac_is_remote(rt) ? ac_remote_ask(rt, to, message, timeout)
                            : ac_ask(rt, to, message, timeout);
}

actium_future actium_ask(actium_runtime *rt, actium_actor to, int64_t tag, int64_t value,
                         int64_t timeout) {
    return ask(rt, to, &(actium_message){.tag = tag, .value = value}, timeout);
}

actium_future actium_ask_message(actium_runtime *rt, actium_actor to, const actium_message *message,
                                 int64_t timeout) {
    return ask(rt, to, message, timeout);
}

int64_t actium_sender(actium_runtime *rt, actium_actor self) {
    CHECK(ac_enter(rt));
    return ac_context_sender(rt, self);
}

int32_t actium_reply(actium_runtime *rt, actium_actor self, int64_t tag, int64_t value) {
    CHECK(ac_enter(rt));
    return ac_context_reply(rt, self, &(actium_message){.tag = tag, .value = value});
}

int32_t actium_reply_message(actium_runtime *rt, actium_actor self, const actium_message *message) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_message(rt, message));
    return ac_context_reply(rt, self, message);
}

int32_t actium_forward(actium_runtime *rt, actium_actor self, actium_actor to,
                       const actium_message *message) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_optional_message(rt, message));
    return ac_context_forward(rt, self, to, message);
}

int32_t actium_stash(actium_runtime *rt, actium_actor self, const actium_message *message) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_optional_message(rt, message));
    return ac_context_stash(rt, self, message);
}

int32_t actium_unhandled(actium_runtime *rt, actium_actor self, const actium_message *message) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_optional_message(rt, message));
    return ac_context_unhandled(rt, self, message);
}

int32_t actium_unstash_all(actium_runtime *rt, actium_actor handle) {
    struct actor *actor;
    CHECK(ac_enter(rt));
    CHECK(ac_check_living_actor(rt, handle, &actor));
    ac_unstash_all(rt, actor);
    return ACTIUM_OK;
}

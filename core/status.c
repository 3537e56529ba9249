#include "core/status.h"

#include "core/system.h"

#include <inttypes.h>

#define STATUSES(X)                                                                                \
    X(OK, "ok", "no error")                                                                        \
    X(CONTINUE, "continue", "the port holds an event")                                             \
    X(CONTINUE_MAIL, "continue_mail", "the port holds a message")                                  \
    X(CONTINUE_BATCH, "continue_batch", "the port holds a batch of messages")                      \
    X(INVALID_ARGUMENT, "invalid_argument", "an argument is missing or out of range")              \
    X(INVALID_HANDLE, "invalid_handle",                                                            \
      "the handle is stale, of another kind or another runtime's")                                 \
    X(INVALID_STATE, "invalid_state", "the call is not allowed at this point")                     \
    X(NO_MEMORY, "no_memory", "out of memory")                                                     \
    X(UNSUPPORTED, "unsupported", "this build of the library has no reactor: build it with libuv") \
    X(WRONG_THREAD, "wrong_thread",                                                                \
      "the runtime belongs to another thread: from this one only tell, send, ask, settle or "      \
      "cancel futures, or shut down")                                                              \
    X(FORKED, "forked", "the runtime belongs to the parent process: make a new one after a fork")  \
    X(CLOSED, "closed", "the actor system is closed")                                              \
    X(INVALID_NAME, "invalid_name", "the name is not valid")                                       \
    X(NAME_TAKEN, "name_taken", "a living sibling has that name")                                  \
    X(MAILBOX_FULL, "mailbox_full",                                                                \
      "65536 messages from other threads are waiting for room: wait for send(), or raise the "     \
      "mailbox's capacity")                                                                        \
    X(ACTOR_STOPPED, "actor_stopped", "the actor has stopped")                                     \
    X(ACTOR_FAILED, "actor_failed", "the actor failed before it answered")                         \
    X(UNHANDLED, "unhandled", "the actor did not handle the message")                              \
    X(USER_ERROR, "user_error", "a callback failed")                                               \
    X(TIMEOUT, "timeout", "the wait timed out")                                                    \
    X(CANCELLED, "cancelled", "the wait was cancelled")                                            \
    X(DEADLOCK, "deadlock", "everything that is left waits for something that cannot happen")      \
    X(LIVELOCK, "livelock", "the system did not become idle")                                      \
    X(LIMIT, "limit", "a limit was reached")                                                       \
    X(NOT_SETTLED, "not_settled", "the future has not settled yet")                                \
    X(ALREADY_SETTLED, "already_settled", "the future has already settled")                        \
    X(INTERRUPTED, "interrupted", "the call was interrupted")                                      \
    X(SYSTEM_ERROR, "system_error", "the operating system refused a call")                         \
    X(SOCKET_CLOSED, "socket_closed", "the socket is closed")                                      \
    X(SOCKET_FULL, "socket_full",                                                                  \
      "the peer is not reading what is written: await write() to wait for it, or close the "       \
      "socket")                                                                                    \
    X(UNKNOWN_HOST, "unknown_host", "the host's name could not be looked up")

#define DESCRIBE(status, name, text) [-ACTIUM_##status] = {name, text},

static const struct description {
    const char *name;
    const char *text;
} descriptions[] = {STATUSES(DESCRIBE)};

static struct description describe(int64_t status) {
    if (status > 0 || status <= -(int64_t)(sizeof descriptions / sizeof *descriptions))
        return (struct description){"unknown", "an unknown status"};
    return descriptions[-status];
}

const char *ac_status_name(int64_t status) {
    return describe(status).name;
}

const char *ac_status_text(int64_t status) {
    return describe(status).text;
}

int32_t ac_refuse(actium_runtime *rt, int32_t status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rt->explanation.size = 0;
    ac_text_add_list(&rt->explanation, format, arguments);
    va_end(arguments);
    rt->explained = status;
    return status;
}

int32_t ac_refuse_plainly(actium_runtime *rt, int32_t status) {
    rt->explained = ACTIUM_OK;
    return status;
}

int32_t ac_refuse_handle(actium_runtime *rt, int64_t handle, const char *expected) {
    return ac_refuse(rt, ACTIUM_INVALID_HANDLE, "handle %#" PRIx64 " is not %s of this runtime",
                     (uint64_t)handle, expected);
}

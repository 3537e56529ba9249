#include "runtimes/io/connect.h"

#include "core/status.h"
#include "runtimes/io/input.h"
#include "runtimes/io/lookup.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct connecting {
    struct future *future;
    /* It keeps the lookup's text, of which `untried` is the rest. */
    struct waiter *lookup;
    actium_message untried;
    struct address address;
    char what[sizeof "connect to " + sizeof(struct address)];
};

/* Returns its future. */
static struct future *end_connecting(actium_runtime *rt, struct socket *socket) {
    struct connecting *connecting = socket->connecting;
    struct future *future = connecting->future;
    socket->connecting = NULL;
    if (connecting->lookup)
        ac_waiter_free(rt, connecting->lookup);
    free(connecting);
    return future;
}

static void detach(actium_runtime *rt, struct future *future) {
    struct socket *socket = ac_socket_record(rt, future->subject);
    if (!socket || !socket->connecting)
        return;
    end_connecting(rt, socket);
    if (future->status == ACTIUM_OK)
        ac_socket_review(rt, socket);
    else
        ac_socket_close(rt, socket);
}

static const struct future_kind connect_kind = {.description = "a connection to be made",
                                                .follows_waiter = true,
                                                .logs_unread_error = true,
                                                .detach = detach,
                                                .drop = ac_input_drop_connection};

void ac_connect_abandon(actium_runtime *rt, struct socket *socket) {
    if (socket->connecting)
        ac_future_settle(rt, end_connecting(rt, socket), ACTIUM_SOCKET_CLOSED);
}

static bool take_address(struct connecting *connecting) {
    actium_message *untried = &connecting->untried;
    if (untried->size == 0)
        return false;
    const char *line = untried->data;
    size_t size = (size_t)((const char *)memchr(line, '\n', (size_t)untried->size) - line);
    memcpy(connecting->address.name, line, size);
    connecting->address.name[size] = '\0';
    untried->data = line + size + 1;
    untried->size -= (int64_t)size + 1;
    return true;
}

static int attempt(actium_runtime *rt, struct socket *socket) {
    int error = ac_transport(rt)->connect(ac_runtime_of(rt), socket, &socket->connecting->address);
    socket->is_open = !error || error == EINPROGRESS;
    socket->has_hung_up = false;
    return error;
}

static void conclude(actium_runtime *rt, struct socket *socket, int error) {
    struct connecting *connecting = socket->connecting;
    while (error && error != EINPROGRESS && take_address(connecting))
        error = attempt(rt, socket);
    if (error == EINPROGRESS) {
        ac_socket_review(rt, socket);
    } else if (error) {
        ac_io_fail(rt, connecting->future, error, connecting->what);
    } else {
        connecting->future->index = socket->handle;
        ac_future_settle(rt, connecting->future, ACTIUM_OK);
    }
}

void ac_connect_go_on(actium_runtime *rt, struct socket *socket) {
    int error = ac_transport(rt)->outcome(socket);
    if (error && error != EINPROGRESS) {
        socket->is_open = false;
        ac_transport(rt)->close(ac_runtime_of(rt), socket);
    }
    conclude(rt, socket, error);
}

static void looked_up(actium_runtime *rt, struct waiter *waiter) {
    struct socket *socket = waiter->owner;
    struct connecting *connecting = socket->connecting;
    actium_event result = {.text = ""};
    ac_future_show(waiter->future, &result);
    ac_future_mark_read(rt, waiter->future);
    if (result.detail != ACTIUM_OK) {
        connecting->future->index = result.message.value;
        ac_future_fail(rt, connecting->future, (int32_t)result.detail, NULL, "%s", result.text);
        return;
    }
    connecting->untried = result.message;
    conclude(rt, socket, EHOSTUNREACH);
}

static int32_t look_up(actium_runtime *rt, struct socket *socket) {
    actium_future handle = ac_lookup(rt, socket->connecting->address.name);
    if (handle < 0)
        return (int32_t)handle;
    struct future *lookup = ac_future_find(rt, handle);
    struct waiter *waiter = ac_waiter_new(rt, lookup, looked_up, socket, NULL);
    socket->connecting->lookup = waiter;
    if (waiter && !ac_future_is_pending(lookup))
        looked_up(rt, waiter);
    ac_future_release_held(rt, handle);
    return waiter ? ACTIUM_OK : ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
}

actium_future ac_connect(actium_runtime *rt, const char *text, int64_t timeout) {
    struct address address;
    int32_t status = ac_address_parse(rt, text, &address);
    if (status < 0)
        return status;
    struct future *future = ac_future_new(rt, &connect_kind);
    struct connecting *connecting =
        future && ac_io_set_timeout(rt, future, timeout) ? malloc(sizeof *connecting) : NULL;
    struct socket *socket = connecting ? ac_socket_new(rt, ac_socket_maker(rt)) : NULL;
    if (!socket) {
        free(connecting);
        return ac_future_abort(rt, future);
    }
    *connecting = (struct connecting){.future = future, .address = address, .what = "connect to "};
    size_t start = strlen(connecting->what);
    ac_address_format(&address, connecting->what + start, sizeof connecting->what - start);
    socket->connecting = connecting;
    future->subject = socket->handle;
    if (address.is_unix || ac_host_is_numeric(address.name))
        conclude(rt, socket, attempt(rt, socket));
    else if ((status = look_up(rt, socket)) < 0)
        ac_future_release_held(rt, future->handle);
    return status < 0 ? status : future->handle;
}

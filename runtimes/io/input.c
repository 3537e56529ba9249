#include "runtimes/io/input.h"

#include "core/status.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_STREAK = 16, ACCEPT_PAUSE = 100 * 1000 * 1000 };

/* The envelope's `value` counts the bytes that have been read again. */
static ssize_t receive_returned(actium_runtime *rt, struct socket *socket, size_t most) {
    struct envelope *first = socket->returned;
    actium_message bytes;
    ac_envelope_show(first, &bytes);
    size_t size =
        (size_t)(bytes.size - bytes.value) < most ? (size_t)(bytes.size - bytes.value) : most;
    memcpy(ac_runtime_of(rt)->network.buffer, (const char *)bytes.data + bytes.value, size);
    first->value += (int64_t)size;
    if (first->value == bytes.size) {
        socket->returned = first->next;
        ac_envelope_free(rt, first);
    }
    return (ssize_t)size;
}

ssize_t ac_input_receive(actium_runtime *rt, struct socket *socket, size_t most) {
    struct network *network = &ac_runtime_of(rt)->network;
    if (socket->returned)
        return receive_returned(rt, socket, most);
    if (!socket->may_read)
        return socket->error ? -socket->error : -EAGAIN;
    if (!network->buffer && !(network->buffer = malloc(ACTIUM_MAX_READ)))
        return -ENOMEM;
    ssize_t size = network->transport->receive(ac_runtime_of(rt), socket, network->buffer, most);
    /* A short read has emptied the socket, which saves a call to be told so. Its end may be there
     * already, though, and would not be announced again. */
    if (size == -EAGAIN || (size > 0 && (size_t)size < most && !socket->has_hung_up))
        socket->may_read = false;
    if (size < 0 && size != -EAGAIN)
        socket->error = (int)-size;
    return size <= 0 && socket->error ? -socket->error : size;
}

static bool is_shortage(int error) {
    return error == EMFILE || error == ENFILE || error == ENOMEM || error == ENOBUFS ||
           error == ENOSPC;
}

/* The connection stays in the system's queue, which would announce it without end. */
static void wait_out_shortage(actium_runtime *rt, struct socket *listener, int error) {
    if (!listener->is_short_of_descriptors)
        ac_log(rt, ACTIUM_LEVEL_WARNING, NULL,
               "cannot accept a connection, and will try every 100 ms: %s", strerror(error));
    listener->is_short_of_descriptors = true;
    ac_socket_pause(rt, listener, ACCEPT_PAUSE);
}

int64_t ac_input_accept(actium_runtime *rt, struct socket *listener, struct actor *owner) {
    if (!listener->may_read)
        return -EAGAIN;
    struct socket *socket = ac_socket_new(rt, owner);
    int error = socket ? ac_transport(rt)->accept(ac_runtime_of(rt), listener, socket) : ENOMEM;
    if (!error) {
        socket->is_open = socket->is_accepted = true;
        return socket->handle;
    }
    if (socket)
        ac_socket_close(rt, socket);
    if (error == EAGAIN)
        listener->may_read = listener->is_short_of_descriptors = false;
    else if (is_shortage(error))
        wait_out_shortage(rt, listener, error);
    else /* The error was that connection's, not the listener's. */
        ac_socket_pause(rt, listener, ACCEPT_PAUSE / 100);
    return -EAGAIN;
}

static void detach(actium_runtime *rt, struct future *future) {
    if (list_is_empty(&future->link))
        return;
    list_remove(&future->link);
    ac_socket_review(rt, ac_socket_record(rt, future->subject));
}

void ac_input_drop_connection(actium_runtime *rt, struct future *future) {
    ac_socket_close_handle(rt, future->index);
}

/* A read that loses a race to a timeout or a cancellation must not take its bytes with it. */
static void return_bytes(actium_runtime *rt, struct future *read) {
    struct socket *socket = ac_socket_record(rt, read->subject);
    if (!socket || socket->is_closed || read->value->size == 0)
        return;
    if (read->end != socket->position) {
        ac_log(rt, ACTIUM_LEVEL_WARNING, NULL,
               "bytes from a socket were lost: their read was dropped after a later one had ended");
        return;
    }
    socket->position -= read->value->size;
    read->value->next = socket->returned;
    socket->returned = read->value;
    read->value = NULL;
    if (!list_is_empty(&socket->readers) && !socket->is_paused)
        ac_socket_pause(rt, socket, 0);
    ac_socket_review(rt, socket);
}

static const struct future_kind read_kind = {.description = "data from a socket",
                                             .follows_waiter = true,
                                             .detach = detach,
                                             .drop = return_bytes};
static const struct future_kind accept_kind = {.description = "a connection to accept",
                                               .follows_waiter = true,
                                               .detach = detach,
                                               .drop = ac_input_drop_connection};

/* While a future waits, its envelope's `value` is the most to read, or who will own a
 * connection. */
static bool serve(actium_runtime *rt, struct socket *socket, struct future *future) {
    struct envelope *result = future->value;
    int64_t got = socket->is_listener
                      ? ac_input_accept(rt, socket, ac_actor_find(rt, result->value))
                      : ac_input_receive(rt, socket, (size_t)result->value);
    if (got == -EAGAIN)
        return false;
    list_remove(&future->link);
    result->value = future->index = socket->is_listener ? got : 0;
    if (got > 0 && !socket->is_listener &&
        !ac_envelope_fill(result, ac_runtime_of(rt)->network.buffer, (size_t)got))
        got = -(socket->error = ENOMEM);
    future->end = socket->position += result->size;
    if (got < 0)
        ac_io_fail(rt, future, (int)-got, "read from the socket");
    else
        ac_future_settle(rt, future, ACTIUM_OK);
    return true;
}

static struct future *first_reader(const struct socket *socket) {
    const struct link *readers = &socket->readers;
    return list_is_empty(readers) ? NULL : CONTAINER_OF(readers->next, struct future, link);
}

void ac_input_serve(actium_runtime *rt, struct socket *socket) {
    for (struct future *future; !socket->is_paused && (future = first_reader(socket));)
        if (!serve(rt, socket, future))
            break;
}

void ac_input_refuse(actium_runtime *rt, struct socket *socket) {
    for (struct future *future; (future = first_reader(socket));) {
        list_remove(&future->link);
        ac_future_settle(rt, future, ACTIUM_SOCKET_CLOSED);
    }
    for (struct envelope *next; socket->returned; socket->returned = next) {
        next = socket->returned->next;
        ac_envelope_free(rt, socket->returned);
    }
}

static actium_future begin(actium_runtime *rt, struct socket *socket,
                           const struct future_kind *kind, int64_t wish, int64_t timeout) {
    if (socket->is_delivering)
        return ac_refuse(rt, ACTIUM_INVALID_STATE,
                         "the socket delivers to its owner, so it cannot also be awaited");
    struct future *future = ac_future_new(rt, kind);
    if (!future || !(future->value = ac_envelope_new(rt, 0, 0, wish)) ||
        !ac_io_set_timeout(rt, future, timeout))
        return ac_future_abort(rt, future);
    future->subject = socket->handle;
    list_append(&socket->readers, &future->link);
    /* A reader that never has to wait would never end its turn. */
    if (!rt->policy.is_virtual && socket->may_read && ++socket->streak > LONGEST_STREAK &&
        !socket->is_paused)
        ac_socket_pause(rt, socket, 0);
    ac_input_serve(rt, socket);
    ac_socket_review(rt, socket);
    return future->handle;
}

actium_future ac_read(actium_runtime *rt, struct socket *socket, size_t most, int64_t timeout) {
    return begin(rt, socket, &read_kind, (int64_t)most, timeout);
}

actium_future ac_accept(actium_runtime *rt, struct socket *listener, int64_t timeout) {
    return begin(rt, listener, &accept_kind, rt->teller, timeout);
}

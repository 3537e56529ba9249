#include "runtimes/io/delivery.h"

#include "core/status.h"
#include "runtimes/io/input.h"

#include <errno.h>
#include <string.h>

void ac_delivery_count_client(const struct socket *socket) {
    struct extras *extras = socket->source.owner ? socket->source.owner->extras : NULL;
    if (extras && (socket->is_listener || socket->is_accepted))
        extras->clients = socket->is_listener || extras->clients ? 2 : 1;
}

static int32_t give(actium_runtime *rt, struct socket *socket, struct actor *owner, bool delivers) {
    bool is_new = owner != socket->source.owner;
    if (!ac_source_give(rt, &socket->source, owner))
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    if (is_new)
        ac_delivery_count_client(socket);
    socket->is_delivering = delivers;
    ac_socket_review(rt, socket);
    return ACTIUM_OK;
}

int32_t ac_own(actium_runtime *rt, struct socket *socket, struct actor *owner) {
    return give(rt, socket, owner, false);
}

/* A connection may be gone before its actor starts, and that actor must still hear of it. */
static int32_t deliver_closed(actium_runtime *rt, actium_socket handle, struct actor *owner) {
    const struct socket *closed = ac_socket_record(rt, handle);
    if (closed && closed->is_delivering && closed->source.owner == owner)
        return ACTIUM_OK;
    struct socket *stand_in = ac_socket_new(rt, owner);
    if (!stand_in)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    stand_in->subject = handle;
    stand_in->is_closed = true;
    if (!owner->extras->clients)
        owner->extras->clients = 1;
    return give(rt, stand_in, owner, true);
}

int32_t ac_deliver(actium_runtime *rt, actium_socket handle, struct actor *owner) {
    struct socket *socket;
    int32_t status = ac_socket_find(rt, handle, &socket);
    if (status == ACTIUM_SOCKET_CLOSED)
        return deliver_closed(rt, handle, owner);
    if (status < 0)
        return status;
    if (!list_is_empty(&socket->readers))
        return ac_refuse(rt, ACTIUM_INVALID_STATE,
                         "the socket is being awaited, so it cannot also deliver");
    return give(rt, socket, owner, true);
}

void ac_delivery_review(actium_runtime *rt, struct socket *socket) {
    bool is_shut_out = rt->phase != PHASE_OPEN && socket->is_accepted;
    if (socket->is_closed || socket->error ||
        ((socket->may_read || socket->returned) && !socket->is_paused && !is_shut_out))
        ac_source_signal(rt, &socket->source);
}

static void show_end(struct socket *socket, int error, struct envelope *input,
                     actium_event *event) {
    event->type = ACTIUM_EVENT_CLOSED;
    event->message.value = error;
    if (error) {
        event->detail = ACTIUM_SYSTEM_ERROR;
        event->text = strerror(error);
    } else {
        event->detail = socket->is_closed ? ACTIUM_SOCKET_CLOSED : ACTIUM_OK;
        event->text = socket->is_closed ? "the socket was closed" : "the peer has finished";
    }
    input->marks |= MARK_LAST;
    input->value = socket->handle;
    socket->is_delivering = false;
}

static bool take_data(actium_runtime *rt, struct socket *socket, struct envelope *input,
                      actium_event *event) {
    ssize_t size = ac_input_receive(rt, socket, ACTIUM_MAX_READ);
    if (size > 0 && !ac_envelope_fill(input, ac_runtime_of(rt)->network.buffer, (size_t)size))
        size = -(socket->error = ENOMEM);
    socket->position += input->size;
    if (size > 0)
        ac_envelope_show(input, &event->message);
    else if (size != -EAGAIN)
        show_end(socket, (int)-size, input, event);
    return size != -EAGAIN;
}

static bool take_connection(actium_runtime *rt, struct socket *listener, actium_event *event) {
    event->type = ACTIUM_EVENT_ACCEPTED;
    event->message.value = ac_input_accept(rt, listener, listener->source.owner);
    return event->message.value > 0;
}

static bool open_input(actium_runtime *rt, struct source *source, struct envelope *input,
                       actium_event *event) {
    struct socket *socket = CONTAINER_OF(source, struct socket, source);
    bool has_input = true;
    event->subject = socket->subject;
    if (socket->is_closed)
        show_end(socket, 0, input, event);
    else if (socket->is_listener)
        has_input = take_connection(rt, socket, event);
    else
        has_input = take_data(rt, socket, input, event);
    ac_socket_review(rt, socket);
    return has_input;
}

static void close_with_owner(actium_runtime *rt, struct source *source) {
    struct socket *socket = CONTAINER_OF(source, struct socket, source);
    socket->is_delivering = false;
    ac_socket_close(rt, socket);
}

const struct source_kind ac_socket_source = {open_input, close_with_owner};

#include "runtimes/io/socket.h"

#include "core/status.h"
#include "core/timer.h"
#include "runtimes/io/connect.h"
#include "runtimes/io/delivery.h"
#include "runtimes/io/input.h"
#include "runtimes/io/linger.h"
#include "runtimes/io/lookup.h"
#include "runtimes/io/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

struct socket *ac_socket_new(actium_runtime *rt, struct actor *owner) {
    if (owner && !ac_actor_extras(rt, owner))
        return NULL;
    struct socket *socket = ac_slab_take(&ac_runtime_of(rt)->network.sockets, HANDLE_SOCKET);
    if (!socket)
        return NULL;
    *socket = (struct socket){.handle = socket->handle,
                              .subject = socket->handle,
                              .source.kind = &ac_socket_source,
                              .may_read = true,
                              .may_write = true};
    list_init(&socket->readers);
    list_init(&socket->chunks);
    ac_source_give(rt, &socket->source, owner);
    return socket;
}

struct actor *ac_socket_maker(const actium_runtime *rt) {
    return ac_handle_is_actor(rt->teller) ? rt->running : NULL;
}

int32_t ac_socket_find(actium_runtime *rt, actium_socket handle, struct socket **socket) {
    *socket = ac_socket_record(rt, handle);
    if (*socket && !(*socket)->is_closed && !(*socket)->connecting)
        return ACTIUM_OK;
    if (ac_handle_kind(handle) == HANDLE_SOCKET &&
        ac_slab_issued(&ac_runtime_of(rt)->network.sockets, handle))
        return ac_refuse_plainly(rt, ACTIUM_SOCKET_CLOSED);
    return ac_refuse_handle(rt, handle, "a socket");
}

actium_socket ac_socket_listen(actium_runtime *rt, const char *text) {
    struct address address;
    int32_t status = ac_address_parse(rt, text, &address);
    if (status == ACTIUM_OK && rt->phase != PHASE_OPEN)
        status = ac_refuse(rt, ACTIUM_CLOSED, "the system is shutting down, and listens no more");
    if (status < 0 || (!address.is_unix && (status = ac_lookup_at_once(rt, &address)) < 0))
        return status;
    struct socket *socket = ac_socket_new(rt, ac_socket_maker(rt));
    if (!socket)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    socket->is_listener = true;
    int error = ac_transport(rt)->listen(ac_runtime_of(rt), socket, &address);
    if (!error) {
        socket->is_open = true;
        ac_delivery_count_client(socket);
        return socket->handle;
    }
    ac_socket_close(rt, socket);
    char what[sizeof address.name + 32];
    snprintf(what, sizeof what, "listen on %s", text);
    return ac_refuse_errno(rt, error, what);
}

int32_t ac_socket_address(actium_runtime *rt, struct socket *socket, bool peer, char *text) {
    struct address address = {0};
    int error = ac_transport(rt)->address(socket, peer, &address);
    return error ? ac_refuse_errno(rt, error, "get the socket's address")
                 : ac_address_format(&address, text, ACTIUM_MAX_ADDRESS);
}

/* The in-memory network is not counted: only the system itself can make anything happen there. */
static void recount(actium_runtime *rt, struct socket *socket) {
    bool is_busy = !list_is_empty(&socket->readers) || !list_is_empty(&socket->chunks) ||
                   socket->connecting || socket->is_lingering;
    bool counts = socket->is_open && !rt->policy.is_virtual && (is_busy || socket->is_delivering);
    rt->io_waits += counts - socket->is_counted;
    rt->idle_io_waits += (counts && !is_busy) - socket->is_counted_idle;
    socket->is_counted = counts;
    socket->is_counted_idle = counts && !is_busy;
}

static void let_transport_go(actium_runtime *rt, struct socket *socket) {
    ac_timer_free(rt, socket->timer);
    socket->timer = NULL;
    if (socket->is_open) {
        socket->is_open = false;
        ac_transport(rt)->close(ac_runtime_of(rt), socket);
    }
}

void ac_socket_review(actium_runtime *rt, struct socket *socket) {
    if (socket->is_closing)
        return;
    if (socket->is_closed && !ac_linger(rt, socket))
        let_transport_go(rt, socket);
    recount(rt, socket);
    if (socket->is_delivering) {
        ac_delivery_review(rt, socket);
    } else if (socket->is_closed && !socket->is_open) {
        ac_source_give(rt, &socket->source, NULL);
        ac_slab_retire(socket);
        ac_slab_give(&ac_runtime_of(rt)->network.sockets, socket);
    }
}

static void end_pause(actium_runtime *rt, void *owner) {
    struct socket *socket = owner;
    socket->is_paused = false;
    ac_socket_ready(rt, socket, 0);
}

void ac_socket_pause(actium_runtime *rt, struct socket *socket, int64_t delay) {
    if (!socket->timer)
        socket->timer = ac_timer_new(rt, end_pause, socket);
    socket->is_paused = socket->timer && ac_timer_start_soon(rt, socket->timer, delay);
    rt->starved |= !socket->is_paused;
}

void ac_socket_ready(actium_runtime *rt, struct socket *socket, unsigned readiness) {
    socket->may_read |= (readiness & READABLE) != 0;
    socket->may_write |= (readiness & WRITABLE) != 0;
    socket->has_hung_up |= (readiness & HUNG_UP) != 0;
    socket->streak = 0;
    if (socket->connecting) {
        if (readiness & WRITABLE)
            ac_connect_go_on(rt, socket);
        return;
    }
    if (!list_is_empty(&socket->chunks))
        ac_output_flush(rt, socket);
    ac_input_serve(rt, socket);
    ac_socket_review(rt, socket);
}

void ac_socket_close(actium_runtime *rt, struct socket *socket) {
    if (!socket->is_closed) {
        socket->is_closed = socket->is_closing = true;
        ac_connect_abandon(rt, socket);
        ac_input_refuse(rt, socket);
        ac_output_refuse_waiting(rt, socket);
        socket->is_closing = false;
    }
    ac_socket_review(rt, socket);
}

void ac_socket_close_handle(actium_runtime *rt, int64_t handle) {
    struct socket *socket = ac_socket_record(rt, handle);
    if (socket)
        ac_socket_close(rt, socket);
}

void ac_sockets_wind_down(struct runtime *runtime, enum winding winding) {
    actium_runtime *rt = &runtime->system;
    int64_t index = 0;
    for (struct socket *socket; (socket = ac_slab_next(&runtime->network.sockets, &index));) {
        socket->is_given_up = winding == WIND_AT_ONCE;
        if (winding != WIND_LISTENERS || socket->is_listener)
            ac_socket_close(rt, socket);
    }
}

static void time_out(actium_runtime *rt, void *owner) {
    struct future *future = owner;
    ac_future_fail(rt, future, ACTIUM_TIMEOUT, NULL, "timed out waiting for %s",
                   future->kind->description);
}

bool ac_io_set_timeout(actium_runtime *rt, struct future *future, int64_t timeout) {
    return timeout == AC_FOREVER || ((future->timer = ac_timer_new(rt, time_out, future)) &&
                                     ac_timer_start_soon(rt, future->timer, timeout));
}

void ac_io_fail(actium_runtime *rt, struct future *future, int error, const char *what) {
    future->index = error;
    ac_future_fail(rt, future, error == ENOMEM ? ACTIUM_NO_MEMORY : ACTIUM_SYSTEM_ERROR, NULL,
                   "cannot %s: %s", what, strerror(error));
}

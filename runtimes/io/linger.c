/* The system's buffer counts too: once a socket is closed there, one more byte from the peer resets
 * the connection and discards what has not been sent. */
#include "runtimes/io/linger.h"

#include "runtimes/io/output.h"

#define PATIENCE (5 * AC_SECOND)
/* Nothing announces that the system's buffer has emptied. */
enum { LOOK_AGAIN = 10 * 1000 * 1000 };

static size_t left_to_send(actium_runtime *rt, struct socket *socket) {
    if (!socket->is_open || socket->is_listener || socket->error)
        return 0;
    return socket->taken + ac_transport(rt)->unsent(socket, socket->taken == 0);
}

static bool keep_waiting(actium_runtime *rt, struct socket *socket, size_t left) {
    int64_t now = rt->ops.now(rt);
    if (!socket->is_lingering || left < socket->left)
        socket->linger_end = ac_time_add(now, PATIENCE);
    socket->left = left;
    if (socket->is_given_up || now >= socket->linger_end)
        return false;
    ac_socket_pause(rt, socket, socket->taken ? socket->linger_end - now : LOOK_AGAIN);
    return socket->is_paused;
}

bool ac_linger(actium_runtime *rt, struct socket *socket) {
    size_t left = left_to_send(rt, socket);
    bool lingers = left > 0 && keep_waiting(rt, socket, left);
    if (left > 0 && !lingers)
        ac_log(rt, ACTIUM_LEVEL_WARNING, NULL,
               "a closed socket gave up %zu bytes that its peer did not read", left);
    if (!lingers)
        ac_output_drop(rt, socket);
    ac_runtime_of(rt)->network.lingering += lingers - socket->is_lingering;
    socket->is_lingering = lingers;
    return lingers;
}

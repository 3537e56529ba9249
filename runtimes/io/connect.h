/* Connecting: looking the host up, and trying each of its addresses in turn. */
#pragma once

#include "runtimes/io/socket.h"

actium_future ac_connect(actium_runtime *rt, const char *address, int64_t timeout);
/* The attempt that was under way has an outcome. */
void ac_connect_go_on(actium_runtime *rt, struct socket *socket);
/* The socket is being closed. If it was connecting, that fails. */
void ac_connect_abandon(actium_runtime *rt, struct socket *socket);

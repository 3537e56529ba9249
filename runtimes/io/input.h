/* Reading and accepting, and the futures that wait for them. */
#pragma once

#include "runtimes/io/socket.h"

/* Both give -EAGAIN when there is nothing yet, and another negated errno when the socket has
 * failed. The first leaves its bytes in the network's buffer. The second returns a handle. */
ssize_t ac_input_receive(actium_runtime *rt, struct socket *socket, size_t most);
int64_t ac_input_accept(actium_runtime *rt, struct socket *listener, struct actor *owner);

actium_future ac_read(actium_runtime *rt, struct socket *socket, size_t most, int64_t timeout);
actium_future ac_accept(actium_runtime *rt, struct socket *listener, int64_t timeout);
/* Settles as many waiting futures as it can. */
void ac_input_serve(actium_runtime *rt, struct socket *socket);
/* Fails them, at the close. */
void ac_input_refuse(actium_runtime *rt, struct socket *socket);

/* The `drop` of a future whose value is a connection. */
void ac_input_drop_connection(actium_runtime *rt, struct future *future);

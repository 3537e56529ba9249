/* Who owns a socket, and turning what it reads into that actor's mail. */
#pragma once

#include "runtimes/io/socket.h"

extern const struct source_kind ac_socket_source;

int32_t ac_deliver(actium_runtime *rt, actium_socket handle, struct actor *owner);
/* `owner` may be NULL. */
int32_t ac_own(actium_runtime *rt, struct socket *socket, struct actor *owner);
/* Signals the owner if the socket has something for it. */
void ac_delivery_review(actium_runtime *rt, struct socket *socket);
/* Notes on its owner that this socket's peers are clients, for supervision. */
void ac_delivery_count_client(const struct socket *socket);

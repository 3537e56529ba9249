/* Writing: a bounded buffer, and behind it the writes that wait. */
#pragma once

#include "runtimes/io/socket.h"

int32_t ac_try_write(actium_runtime *rt, struct socket *socket, const void *data, size_t size);
actium_future ac_write(actium_runtime *rt, struct socket *socket, const void *data, size_t size,
                       int64_t timeout);
/* Sends what it can. */
void ac_output_flush(actium_runtime *rt, struct socket *socket);
/* Fails the writes that wait. */
void ac_output_refuse_waiting(actium_runtime *rt, struct socket *socket);
/* Does that, and drops the buffer too. */
void ac_output_drop(actium_runtime *rt, struct socket *socket);

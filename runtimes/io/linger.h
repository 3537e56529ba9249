/* Letting a closed socket's last bytes reach its peer. */
#pragma once

#include "runtimes/io/socket.h"

/* For a closed socket, whenever it has changed. True while the transport must keep it. */
bool ac_linger(actium_runtime *rt, struct socket *socket);

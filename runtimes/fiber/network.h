/* The system's sockets as a transport. */
#pragma once

#include "runtimes/io/socket.h"

extern const struct transport ac_system_transport;

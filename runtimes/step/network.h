/* A network in memory, as a transport. */
#pragma once

#include "runtimes/io/socket.h"

void ac_memory_init(struct runtime *runtime);
/* Tells sockets what their peers have done. That also happens by itself between turns. */
void ac_memory_tell_news(struct runtime *runtime);

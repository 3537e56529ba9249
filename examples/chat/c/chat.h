/* A chat with rooms that speaks lines. It has one actor for each connection and each room. */
#ifndef CHAT_H
#define CHAT_H

#include <actium.h>

enum { CHAT_MAX_LINE = 4096 };

/* Starts the actor that takes the listener's connections, and returns it or an error. */
actium_actor chat_start(actium_runtime *runtime, actium_socket listener);

#endif

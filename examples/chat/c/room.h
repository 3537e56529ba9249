/* A room: the actor that knows who is in it. It lives for as long as somebody is. */
#ifndef CHAT_ROOM_H
#define CHAT_ROOM_H

#include <actium.h>

/* These two wait for the room, so they need a stack. Rooms are children of `server`. */
actium_actor room_join(actium_runtime *runtime, actium_actor server, const char *name,
                       actium_socket socket);
int32_t room_say(actium_runtime *runtime, actium_actor room, const char *line, int64_t size);

void room_leave(actium_runtime *runtime, actium_actor room, actium_socket socket);

/* Nobody waits for a client. One that has fallen too far behind to take the line is closed. */
void write_or_close(actium_runtime *runtime, actium_socket client, const char *line, int64_t size);

#endif

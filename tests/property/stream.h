/* The sockets of a random program. They are Unix sockets in the working folder. */
#ifndef STREAM_H
#define STREAM_H

#include "program.h"

void streams_reset(void);
void streams_close(void);

/* One random call on a socket. */
void stream_move(struct agent *agent);
/* Checks DATA, ACCEPTED or CLOSED. */
void stream_check_mail(const struct agent *agent, const actium_event *event);

#endif

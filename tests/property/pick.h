/* Random picks among what a program has made. */
#ifndef PICK_H
#define PICK_H

#include "program.h"

int64_t some_time(void);
/* Mostly a living one. The first agent is an actor that has started. */
struct agent *some_actor(void);
/* One of the latest, or NULL. */
struct held_future *some_future(void);

/* Adds the future to those that can be picked. A negative one is only returned. */
actium_future hold(actium_future future);

#endif

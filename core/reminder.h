/* An actor's keyed timers. Each firing queues a tick, which becomes the message when it is taken,
 * so that a timer can be cancelled up to the last moment. */
#pragma once

#include "core/actor.h"

/* `key.owner` is the actor's handle. */
int32_t ac_reminder_start(actium_runtime *rt, struct actor *actor, struct key key,
                          const actium_message *message, int64_t delay, int64_t period);
bool ac_reminder_cancel(actium_runtime *rt, struct key key);
void ac_reminders_cancel(actium_runtime *rt, struct actor *actor);
/* The handler of a repeating timer's message has ended. */
void ac_reminder_take_back(actium_runtime *rt, struct actor *actor);
/* Turns a tick that has left the mailbox into its timer's message. */
void ac_reminder_open(actium_runtime *rt, struct envelope *tick);

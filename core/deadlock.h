/* Finding waits that can never end, and saying who waits for what. */
#pragma once

#include "core/actor.h"

/* The actor is about to suspend in `handling`. If that closes a circle of asks, its ask fails. */
void ac_deadlock_break_circle(actium_runtime *rt, struct actor *actor,
                              const struct handling *handling);
/* Describes everything that is suspended, and returns ACTIUM_DEADLOCK. */
int32_t ac_deadlock_refuse(actium_runtime *rt);
/* Appends such as "/user/a waits for an answer from /user/b". */
void ac_describe_wait(const actium_runtime *rt, const struct actor *actor, struct text *text);
/* Appends only the part after "waits for". */
void ac_describe_awaited(const actium_runtime *rt, const struct actor *actor, struct text *text);

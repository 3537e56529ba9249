/* Receive timeouts. Silence lasts from the end of one message's handling to the start of the
 * next. */
#pragma once

#include "core/actor.h"

int32_t ac_silence_set(actium_runtime *rt, struct actor *actor, int64_t duration);
void ac_silence_cancel(actium_runtime *rt, struct actor *actor);
void ac_silence_begin(actium_runtime *rt, struct actor *actor);
void ac_silence_end(actium_runtime *rt, struct actor *actor);

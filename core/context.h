/* What a handler can do with the message that it is handling. */
#pragma once

#include "core/actor.h"

/* A NULL `message` stands for the one being handled. */
int64_t ac_context_sender(actium_runtime *rt, int64_t self);
int32_t ac_context_reply(actium_runtime *rt, int64_t self, const actium_message *message);
int32_t ac_context_forward(actium_runtime *rt, int64_t self, int64_t to,
                           const actium_message *message);
int32_t ac_context_stash(actium_runtime *rt, int64_t self, const actium_message *message);
int32_t ac_context_unhandled(actium_runtime *rt, int64_t self, const actium_message *message);

void ac_unstash_all(actium_runtime *rt, struct actor *actor);
/* The handler has ended. If it failed, what it stashed is not tried again. */
void ac_stash_settle(actium_runtime *rt, struct actor *actor, bool failed);

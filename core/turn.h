/* Turns: choosing what an actor or task does next, and tidying up after its callback. */
#pragma once

#include "core/mailbox.h"

/* The actor or task that would take the next turn, or NULL. */
struct actor *ac_turn_peek(actium_runtime *rt);
/* Sets up the next turn, or takes as many as the frame's slice allows. False if none was ready. */
bool ac_turn_next(actium_runtime *rt, struct frame *frame);

/* Sets up a call of a hook, which may wait. */
actium_event *ac_turn_call(struct frame *frame, struct actor *actor, actium_event_type type);
/* Sets up another event for the handling that the frame's call holds. */
void ac_turn_go_on(struct frame *frame, struct actor *actor, actium_event_type type);

/* The queue may hold those that have since stopped, or lost what made them ready. */
static inline bool ac_turn_is_due(actium_runtime *rt, struct actor *actor) {
    return actor->flags & FLAG_WOKEN ||
           (!(actor->flags & FLAGS_BUSY) && ac_mailbox_peek(rt, actor));
}

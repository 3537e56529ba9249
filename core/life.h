/* An actor's life, from its start hook to its last event. Every change of state is in life.c.
 *
 * A change that involves several actors is a chain: each step names the next actor as the frame's
 * focus. So no tree is too deep, and a chain that meets a waiting hook simply ends, to be taken up
 * again when that hook does. */
#pragma once

#include "core/actor.h"

/* Starts a new actor. If it has a start hook, a frame must have been reserved. Runs callbacks. */
actium_actor ac_life_start(actium_runtime *rt, struct actor *actor);
/* Runs callbacks. */
int64_t ac_life_stop(actium_runtime *rt, struct actor *actor, bool after_drain);
/* Only marks it. Unless it is running, the caller must focus on it or postpone it. */
void ac_life_request_stop(actium_runtime *rt, struct actor *actor);
/* Begins a restart, or with `later` holds the actor until its siblings have halted. */
void ac_life_halt(struct actor *actor, bool later);

/* Takes the frame's focus one step on. */
void ac_life_advance(actium_runtime *rt, struct frame *frame);
/* The frame's call of an actor has ended for good, or has suspended. `failure` may be NULL. */
void ac_life_after_handling(actium_runtime *rt, struct frame *frame, struct failure *failure,
                            bool was_aborted);
void ac_life_after_suspension(actium_runtime *rt, struct frame *frame);
/* Drops the suspended clean-up of an actor or task, with a log line. */
void ac_life_abandon(actium_runtime *rt, struct frame *frame, struct actor *actor);

/* Has the outermost frame focus on the actor once no turn is running. */
void ac_life_postpone(actium_runtime *rt, const struct actor *actor);
bool ac_life_resume_postponed(actium_runtime *rt, struct frame *frame);

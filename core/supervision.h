/* What a failure leads to: the directive, the budget of restarts, the backoff and the scope. */
#pragma once

#include "core/actor.h"

/* False when out of memory. */
bool ac_supervision_give(actium_runtime *rt, struct actor *actor,
                         const actium_supervision *options);
void ac_supervision_free(actium_runtime *rt, struct actor *actor);

/* Reports the actor's failure, and sets FLAG_FAILING unless the actor is already on its way
 * down. */
void ac_supervision_fail(actium_runtime *rt, struct actor *actor, struct failure *failure,
                         bool in_input);
/* Acts on that. False if it has to ask the behaviour first, which the frame then does. */
bool ac_supervision_decide(actium_runtime *rt, struct frame *frame, struct actor *actor);
/* For the running DECIDE. */
int32_t ac_supervision_answer(actium_runtime *rt, actium_directive directive);

/* The failure that is restarting or stopping the actor, or NULL. */
struct failure *ac_supervision_cause(const struct actor *actor);
/* Whether a halted actor may start again now. */
bool ac_supervision_release(actium_runtime *rt, struct actor *actor);
/* Tells the parent, if a failure has stopped the actor. */
void ac_supervision_report_death(actium_runtime *rt, struct actor *actor);

/* A group is the children of one parent that restart together. */
bool ac_supervision_has_group(const struct actor *parent);
void ac_supervision_dissolve_group(const struct actor *parent);
/* Lets the next member halt or start, and returns it; or NULL if none can yet. */
struct actor *ac_supervision_next_in_group(const actium_runtime *rt, const struct actor *parent);

/* Suspension: what a handler, hook or task waits for, and how it is resumed or cancelled. */
#pragma once

#include "core/future.h"

/* For the running callback. */
int32_t ac_wait_await(actium_runtime *rt, actium_future handle);
int32_t ac_wait_follow(actium_runtime *rt, actium_future handle);
int32_t ac_wait_await_host(actium_runtime *rt);
void ac_wait_wake(actium_runtime *rt, struct actor *actor);

/* The frame's call has answered PENDING. True if it is now suspended, and false if it need not or
 * may not wait, in which case the frame holds its RESUME. */
bool ac_wait_suspend(actium_runtime *rt, struct frame *frame);
/* Sets up RESUME, CANCEL or ABANDON for a suspended actor or task. */
void ac_wait_resume(actium_runtime *rt, struct frame *frame, struct actor *actor,
                    actium_event_type type);
void ac_wait_unfollow(actium_runtime *rt, struct actor *actor);
/* Its handler has ended. */
void ac_wait_finish(actium_runtime *rt, struct actor *actor);

/* The one future that it waits for, or NULL if there are none or several. */
struct future *ac_wait_only_future(const struct actor *actor);
/* Refuses one more coroutine when max_coroutines are alive. */
int32_t ac_wait_check_limit(actium_runtime *rt);

/* Tasks: coroutines with no mailbox. They share the actors' record and ready queue. */
#pragma once

#include "core/future.h"

extern const struct future_kind ac_task_kind;

actium_future ac_task_spawn(actium_runtime *rt, actium_callback callback, int64_t context,
                            uint32_t flags);
int32_t ac_task_set_result(actium_runtime *rt, const actium_message *result);
/* Sets up its next turn: START, RESUME, or CANCEL if that was asked for. */
void ac_task_begin_turn(actium_runtime *rt, struct frame *frame, struct actor *task);
/* `failure` may be NULL. */
void ac_task_end(actium_runtime *rt, struct actor *task, struct failure *failure, bool was_cut);

/* Marks every task for ac_tasks_cancel_next(). */
void ac_tasks_doom(actium_runtime *rt);
/* Cancels the next of those, or abandons it if its time is up. False when none is left. */
bool ac_tasks_cancel_next(actium_runtime *rt, struct frame *frame);

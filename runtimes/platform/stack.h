/* Pooled C stacks with guard pages, on which a callback can be suspended. */
#pragma once

#include "actium.h"

#include <stdbool.h>
#include <stddef.h>

struct stack;

struct stacks {
    size_t size;
    struct stack *spares;
    size_t spare_count;
};

/* NULL, with errno set, when the system has no room for another. */
struct stack *ac_stack_take(struct stacks *stacks);
/* Takes a stack back, whether its callback has ended or is dropped where it stands. */
void ac_stack_give(struct stacks *stacks, struct stack *stack);
void ac_stacks_free(struct stacks *stacks);

/* The two that switch return nothing, so that the switch is their tail call: the processor
 * mispredicts every return that follows one. */

/* Runs the callback on the stack, or if one is suspended there, resumes that with the event. */
void ac_stack_run(struct stack *stack, actium_runtime *runtime, actium_callback callback,
                  const actium_event *event);
/* From the stack itself. */
void ac_stack_suspend(struct stack *stack);
/* True if the callback has ended, with its answer in `*outcome`. */
bool ac_stack_has_ended(const struct stack *stack, int32_t *outcome);

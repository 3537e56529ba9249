/* The hook for blocking calls, as the rest of the library sees it. See docs/hook.md.
 * A build without the reactor has absent.c in place of this folder's other files. */
#pragma once

#include "runtimes/runtime.h"

int32_t ac_hook_init(struct runtime *runtime, const actium_runtime_options *options);
/* Before a callback starts or goes on on a stack, where `runtime->hooks_calls`. */
void ac_hook_start(struct runtime *runtime);
/* The runtime leaves this thread. */
void ac_hook_detach(struct runtime *runtime);
void ac_hook_free(struct runtime *runtime);

/* True, once, if the running handler was cancelled during a call that had to finish. */
bool ac_hook_take_cancellation(actium_runtime *rt);

/* See the entry points of the same names. */
int32_t ac_hook_claim(actium_runtime *rt, int64_t connection);
int64_t ac_hook_hurry(actium_runtime *rt, struct actor *actor);
int32_t ac_hook_php(actium_runtime *rt, actium_callback host, int64_t context);
int32_t ac_hook_php_gate(actium_runtime *rt, const char *class_name, const char *function,
                         int64_t flags);

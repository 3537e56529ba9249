/* Stands in for the hook in a build without the reactor. */
#include "runtimes/reactor/hook/hook.h"

#ifndef ACTIUM_REACTOR

#include "core/status.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

int32_t ac_hook_init(struct runtime *runtime, const actium_runtime_options *options) {
    return options->flags & ACTIUM_HOOK_SLEEPS ? ACTIUM_UNSUPPORTED : ACTIUM_OK;
}

void ac_hook_start(struct runtime *runtime) {
}

void ac_hook_detach(struct runtime *runtime) {
}

void ac_hook_free(struct runtime *runtime) {
}

bool ac_hook_take_cancellation(actium_runtime *rt) {
    return false;
}

int32_t ac_hook_claim(actium_runtime *rt, int64_t connection) {
    return ac_refuse_plainly(rt, ACTIUM_UNSUPPORTED);
}

int64_t ac_hook_hurry(actium_runtime *rt, struct actor *actor) {
    return ac_refuse_plainly(rt, ACTIUM_UNSUPPORTED);
}

int32_t ac_hook_php(actium_runtime *rt, actium_callback host, int64_t context) {
    return ac_refuse_plainly(rt, ACTIUM_UNSUPPORTED);
}

int32_t ac_hook_php_gate(actium_runtime *rt, const char *class_name, const char *function,
                         int64_t flags) {
    return ac_refuse_plainly(rt, ACTIUM_UNSUPPORTED);
}

#endif

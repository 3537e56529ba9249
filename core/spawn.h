/* Making an actor. */
#pragma once

#include "core/actor.h"

enum {
    SKIP_FLAGS =
        ACTIUM_SKIP_FIRST_START | ACTIUM_SKIP_STOP | ACTIUM_SKIP_FREE | ACTIUM_SKIP_PRE_RESTART
};

/* `options` is complete, and has been checked but for its name and parent. Runs callbacks. */
actium_actor ac_spawn(actium_runtime *rt, actium_callback behavior, int64_t context,
                      const actium_spawn_options *options);

/* 0 gives `fallback`. */
static inline uint32_t ac_capacity_of(int64_t option, uint32_t fallback) {
    if (option == 0)
        return fallback;
    return option < 0 || option > AC_UNBOUNDED ? AC_UNBOUNDED : (uint32_t)option;
}

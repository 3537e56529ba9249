/* Running inside another event loop, which does the blocking. */
#pragma once

#include "runtimes/runtime.h"

/* Returns the descriptor for that loop to watch. */
int32_t ac_embed(actium_runtime *rt, bool host_polls);
/* Runs callbacks. */
int64_t ac_embed_poll(actium_runtime *rt, actium_goal goal, int64_t until);

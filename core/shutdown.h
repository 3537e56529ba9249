/* The phases from a request to shut down until everything is freed. */
#pragma once

#include "core/frame.h"

#define AC_DEFAULT_GRACE (5 * AC_SECOND)

/* Asking again can only bring the deadline forward. */
void ac_shutdown_begin(actium_runtime *rt, int64_t grace);
/* Begins one if none has begun. Under virtual time, a close skips the grace. */
void ac_shutdown_for_close(actium_runtime *rt);
/* Takes the next step that is due. False if there is none. */
bool ac_shutdown_advance(actium_runtime *rt, struct frame *frame);
/* Has the frame end whatever is left, and give every object back. */
void ac_shutdown_destroy(actium_runtime *rt, struct frame *frame);

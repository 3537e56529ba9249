/* The event loop: slices of turns, rounds of timers, waiting, and knowing when to end. */
#pragma once

#include "core/frame.h"

/* Opens the outermost frame for `verb`, such as "run"; or returns NULL with the status. */
struct frame *ac_run_open(actium_runtime *rt, const char *verb, int32_t *status);
/* Has the frame run for `duration`, and with `serves` also when nothing is left to do. */
void ac_run_begin(actium_runtime *rt, struct frame *frame, int64_t duration, bool serves);

/* Makes that run a poll, which returns an actium_progress where a run would block or go on long. */
void ac_run_as_poll(actium_runtime *rt, struct frame *frame, int64_t until);

/* The parts that the step runtime's own loops share. */

/* Ends the frame if an interrupt has come. */
bool ac_run_is_interrupted(actium_runtime *rt, struct frame *frame);
void ac_run_begin_slice(actium_runtime *rt, struct frame *frame);
/* Whether a turn is ready. Observing a dead letter that an observer made counts as one. */
bool ac_run_has_work(actium_runtime *rt);
/* Names the busiest actors, and returns ACTIUM_LIVELOCK. */
int32_t ac_run_refuse_livelock(actium_runtime *rt, struct frame *frame);
void ac_run_begin_round(actium_runtime *rt, struct frame *frame);

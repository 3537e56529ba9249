/* Backpressure: letters that wait, in order, for room in a mailbox. */
#pragma once

#include "core/future.h"

extern const struct future_kind ac_send_kind;

actium_future ac_send(actium_runtime *rt, int64_t to, const actium_message *message);
/* Takes a letter from another thread. It obeys a dropping mailbox, and otherwise waits for room.
 * Returns the send, with one reference; or NULL when out of memory, having taken nothing. */
struct future *ac_send_from_thread(actium_runtime *rt, int64_t to, struct envelope *letter);

/* Lets in as many as there is room for. */
void ac_send_admit(actium_runtime *rt, struct actor *receiver);
/* These let in, room or not, the letters of one sender on this thread, and those of other
 * threads. */
void ac_send_admit_from(actium_runtime *rt, struct actor *receiver, int64_t sender);
void ac_send_admit_from_threads(actium_runtime *rt, struct actor *receiver);
void ac_send_refuse_all(actium_runtime *rt, struct actor *receiver);

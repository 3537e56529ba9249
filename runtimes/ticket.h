/* Tickets: the futures of other threads. One can be handed out before the runtime's thread has made
 * the future behind it, and gets a copy of the result that can be read under the inbox's lock. */
#pragma once

#include "core/future.h"
#include "runtimes/runtime.h"

extern const size_t ac_ticket_size;

/* Any thread. */
int64_t ac_ticket_new(struct runtime *runtime);
/* Frees a ticket whose post was refused. */
void ac_ticket_withdraw(struct runtime *runtime, int64_t ticket);
int32_t ac_ticket_retain(struct runtime *runtime, int64_t ticket);
int32_t ac_ticket_release(struct runtime *runtime, int64_t ticket);
int32_t ac_ticket_result(struct runtime *runtime, int64_t ticket, int64_t timeout,
                         actium_event *result);

/* Reads a future itself, once the inbox has been sealed. */
int32_t ac_frozen_result(struct runtime *runtime, actium_future future, actium_event *result);

/* The runtime's thread. With no future, reading the ticket gives `refusal`. */
void ac_ticket_link(actium_runtime *rt, int64_t ticket, struct future *future, int32_t refusal);
actium_future ac_ticket_local_future(actium_runtime *rt, int64_t handle);
void ac_tickets_freeze(actium_runtime *rt);
/* Cuts all tickets loose from memory that is about to be freed. */
void ac_tickets_unshare(actium_runtime *rt);

static inline bool ac_is_ticket(int64_t handle) {
    return ac_handle_kind(handle) == HANDLE_TICKET;
}

/* A query that blocks the thread may be waiting for a lock that a parked handler holds on another
 * connection. Without the hook that handler would have finished first. So when such a query is
 * slow, the parked users of databases get turns inside it, with the connections that they already
 * have. */
#pragma once

#include "runtimes/reactor/hook/caller.h"

/* How long a blocked query waits before the first such turns, and then between them. */
enum { STALL_PATIENCE = 500 * 1000 * 1000, STALL_INTERVAL = 2 * 1000 * 1000 };

/* Gives each of them a turn. False if there was none. */
bool ac_stall_relieve(void);

/* Holds a caller back from a new connection for as long as it runs inside another's query, whose
 * code may be in the middle of using that one too. As ac_caller_park(). */
int ac_stall_outwait(struct caller *caller);

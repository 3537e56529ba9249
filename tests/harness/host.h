/* A host for a runtime with a port. It hands each event to one callback, as a binding would. */
#ifndef HOST_H
#define HOST_H

#include "fixture.h"

extern actium_port *port;

/* Opens the fixture with a port, which `port` then points to. */
actium_runtime *host_open(actium_runtime_options options, actium_callback callback);

/* For a runtime that is not the fixture. `port` is NULL if it has none. */
void host_attach(actium_runtime *runtime, actium_callback callback);

/* Sees a call that runs callbacks to its end, given its first result. Each message of a batch
 * reaches the callback as an event of its own. */
int64_t host_finish(actium_runtime *runtime, int64_t status);

void host_post(int64_t first, int64_t second);

/* The callback says so when it calls into the library, which ends a batch. */
void host_end_batch(void);

#endif

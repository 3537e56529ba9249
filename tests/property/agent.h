/* The one callback of a random program. It checks each event against the rules, and makes moves. */
#ifndef AGENT_H
#define AGENT_H

#include "program.h"

/* The context of an actor or task is its agent, and that of SETTLED its held_future. */
int32_t agent_receive(actium_runtime *runtime, const actium_event *event);

uint64_t agent_bit(const struct agent *agent);

#endif

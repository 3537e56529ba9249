/* The port: memory shared with a host, through which events go out and posts come in. */
#pragma once

#include "core/actor.h"

/* Shows the frame's call, and returns the ACTIUM_CONTINUE that suits it. */
int64_t ac_port_show(actium_runtime *rt, const struct frame *frame);
void ac_port_catch_up(actium_runtime *rt);

/* The credit is a lower bound on the room in every bounded mailbox. */
void ac_port_add_actor(actium_runtime *rt, struct actor *actor);
void ac_port_meter(actium_runtime *rt, const struct actor *actor, uint32_t count_before);
void ac_port_unmeter(actium_runtime *rt, struct actor *actor);
void ac_port_update_credit(actium_runtime *rt);

/* Takes note of all that the host has done since its last call. */
static inline void ac_port_sync(actium_runtime *rt) {
    if (rt->batch_offered || rt->port->posts[0])
        ac_port_catch_up(rt);
}

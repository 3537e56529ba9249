/* The step runtime's ready queue: a pairing heap inside the actors, by their order of creation. */
#pragma once

#include "core/system.h"

void ac_order_ready(actium_runtime *rt, struct actor *actor);
struct actor *ac_order_peek(actium_runtime *rt);
struct actor *ac_order_pop(actium_runtime *rt);

/* Playing a scenario from start to end, and judging its trace. */
#ifndef PERFORMANCE_H
#define PERFORMANCE_H

#include "stage.h"

void performance_give(json_t *scenario, actium_runtime_kind kind);

/* For an exploration. An ordinary scenario is one that must give its trace in every order. */
void performance_explore(json_t *scenario);

#endif

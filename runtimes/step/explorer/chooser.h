/* The ready queue of a step runtime under the explorer. It lets the trial pick each turn, among
 * those that the rules allow, and carries out its faults. */
#pragma once

#include "runtimes/runtime.h"
#include "runtimes/step/explorer/trial.h"

/* For a new step runtime. False when out of memory. */
bool ac_chooser_attach(struct runtime *runtime, struct trial *trial);
/* The runtime, if the trial still has one, goes on in the default order. */
void ac_chooser_detach(struct trial *trial);
void ac_chooser_free(struct runtime *runtime);

/* The fault, if any, for a write of this size. */
struct move ac_chooser_write(struct runtime *runtime, size_t size);

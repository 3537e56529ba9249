/* The random calls that a program makes. */
#ifndef MOVE_H
#define MOVE_H

#include "program.h"

/* Makes a few moves, while there is fuel. `agent` is NULL outside any handler, hook or task. */
void moves_make(struct agent *agent);

/* A future to wait for, which the program holds; or no handle. */
actium_future move_for_wait(void);

void move_spawn(struct agent *agent);

#endif

/* The actor tree and the tasks, as they are now. */
#pragma once

#include "core/system.h"

#include <stdio.h>

void ac_write_snapshot(FILE *out, const actium_runtime *rt, bool as_json);

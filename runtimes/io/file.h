/* Reading and writing files, as blocking work. */
#pragma once

#include "actium.h"

#include <stdbool.h>
#include <stddef.h>

/* A negative `most` reads all the rest. */
actium_future ac_read_file(actium_runtime *rt, const char *path, int64_t offset, int64_t most);
actium_future ac_write_file(actium_runtime *rt, const char *path, const void *data, size_t size,
                            bool append);

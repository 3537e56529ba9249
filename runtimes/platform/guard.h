/* Memory for a stack, whose lowest bytes fault when touched. */
#pragma once

#include <stddef.h>

/* NULL with errno set when it cannot be had. munmap() frees it. */
char *ac_map_guarded(size_t size, size_t guard_size);

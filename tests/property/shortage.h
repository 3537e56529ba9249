/* Makes the library's allocations fail. The linker sends them here: see meson.build. */
#ifndef SHORTAGE_H
#define SHORTAGE_H

#include <stdint.h>

/* From now on one allocation in that many fails, or with 0 none. */
void shortage_set(int64_t chances);

#endif

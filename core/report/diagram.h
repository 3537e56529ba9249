/* A trace as text, as a Mermaid sequence diagram, and for Perfetto. Each takes a NULL trace. */
#pragma once

#include "core/trace.h"

#include <stdio.h>

/* `briefly` leaves out the middle of long stretches in which nothing stands out. */
void ac_write_trace(FILE *out, const struct trace *trace, bool briefly);
/* These two return false when out of memory. */
bool ac_write_mermaid(FILE *out, const struct trace *trace);
bool ac_write_perfetto(FILE *out, const struct trace *trace);

/* Reports: the trace, the snapshot and the counters. */
#pragma once

#include "core/system.h"

/* Leaves it in `rt->report`, and returns its length. */
int64_t ac_report(actium_runtime *rt, actium_report_kind kind);

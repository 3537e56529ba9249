/* The bounds on what is kept and logged of dead letters and of failures. */
#pragma once

#include "core/system.h"

/* How a dead letter or failure is linked into its `struct recent`. */
struct record {
    struct link link;
    int64_t weight;
};

void ac_recent_add(struct recent *recent, struct record *record);
void ac_recent_weigh(struct recent *recent, struct record *record, int64_t weight);
/* Unlinks and returns the oldest record while too many are kept, or with `all` while any is. */
struct record *ac_recent_evict(struct recent *recent, bool all);
struct record *ac_recent_at(const struct recent *recent, int64_t index);

/* Whether one more may be logged in this second. `what` is such as "dead letters". */
bool ac_recent_may_log(actium_runtime *rt, struct recent *recent, int64_t rate, const char *what);
/* Logs how many were not logged, if any. */
void ac_recent_log_rest(actium_runtime *rt, struct recent *recent, const char *what);

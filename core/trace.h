/* The last things that happened, in words. A trace refers to nothing, so it can outlive its
 * runtime. */
#pragma once

#include "core/system.h"

enum entry_kind {
    ENTRY_MAIL,
    ENTRY_ANSWER,
    /* A dead letter. */
    ENTRY_LOST,
    ENTRY_NOTE,
    /* A note that stands out: a failure, or something that the explorer did. */
    ENTRY_REMARK,
};

struct trace_entry {
    enum entry_kind kind;
    int64_t turn;
    int64_t time;
    int64_t duration;
    /* Handles, or 0 for the outside. The names and the text share one allocation. */
    int64_t from;
    int64_t to;
    char *from_name;
    char *to_name;
    char *text;
};

struct trace {
    /* Entries are numbered from `first_number`, so that one of an earlier trace is not mistaken. */
    int64_t first_number;
    int64_t total;
    int64_t capacity;
    struct trace_entry entries[];
};

struct trace *ac_trace_new(int64_t capacity, int64_t first_number);
/* This and the two below take a NULL trace, and an entry that is no longer kept. */
void ac_trace_free(struct trace *trace);
void ac_trace_reword(struct trace *trace, int64_t number, const char *text);
void ac_trace_end(struct trace *trace, int64_t number, int64_t duration);
/* Returns the entry's number, or -1 when out of memory. */
int64_t ac_trace_add(actium_runtime *rt, struct trace *trace, enum entry_kind kind, int64_t turn,
                     int64_t from, int64_t to, const char *text);

static inline int64_t ac_trace_size(const struct trace *trace) {
    return !trace ? 0 : trace->total < trace->capacity ? trace->total : trace->capacity;
}

/* 0 is the oldest that is kept. */
static inline const struct trace_entry *ac_trace_at(const struct trace *trace, int64_t index) {
    return &trace->entries[(trace->total - ac_trace_size(trace) + index) % trace->capacity];
}

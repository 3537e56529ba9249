#include "core/trace.h"

#include "core/name.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 120 };

struct trace *ac_trace_new(int64_t capacity, int64_t first_number) {
    struct trace *trace = calloc(1, sizeof *trace + (size_t)capacity * sizeof *trace->entries);
    if (trace)
        *trace = (struct trace){.first_number = first_number, .capacity = capacity};
    return trace;
}

void ac_trace_free(struct trace *trace) {
    for (int64_t i = 0; i < ac_trace_size(trace); i++)
        free(trace->entries[i].from_name);
    free(trace);
}

static void copy_text(char *kept, const char *text) {
    size_t size = strnlen(text, LONGEST_TEXT + 1);
    bool is_cut = size > LONGEST_TEXT;
    for (size -= is_cut; is_cut && size > 0 && (text[size] & 0xc0) == 0x80;)
        size--;
    memcpy(kept, text, size);
    stpcpy(kept + size, is_cut ? "..." : "");
}

static struct label name_of(const actium_runtime *rt, int64_t handle) {
    return handle ? ac_label(rt, handle) : (struct label){"outside"};
}

int64_t ac_trace_add(actium_runtime *rt, struct trace *trace, enum entry_kind kind, int64_t turn,
                     int64_t from, int64_t to, const char *text) {
    struct label from_name = name_of(rt, from);
    struct label to_name = name_of(rt, to);
    char *words =
        malloc(strlen(from_name.text) + strlen(to_name.text) + 2 + LONGEST_TEXT + sizeof "...");
    if (!words)
        return -1;
    struct trace_entry *entry = &trace->entries[trace->total % trace->capacity];
    free(entry->from_name);
    *entry = (struct trace_entry){
        .kind = kind, .turn = turn, .time = rt->ops.now(rt), .from = from, .to = to};
    entry->from_name = words;
    entry->to_name = stpcpy(words, from_name.text) + 1;
    entry->text = stpcpy(entry->to_name, to_name.text) + 1;
    copy_text(entry->text, text);
    return trace->first_number + trace->total++;
}

static struct trace_entry *find(struct trace *trace, int64_t number) {
    int64_t index = trace ? number - trace->first_number : -1;
    if (index < 0 || index < trace->total - trace->capacity || index >= trace->total)
        return NULL;
    return &trace->entries[index % trace->capacity];
}

void ac_trace_reword(struct trace *trace, int64_t number, const char *text) {
    struct trace_entry *entry = find(trace, number);
    if (entry)
        copy_text(entry->text, text);
}

void ac_trace_end(struct trace *trace, int64_t number, int64_t duration) {
    struct trace_entry *entry = find(trace, number);
    if (entry)
        entry->duration = duration;
}

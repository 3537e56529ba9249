#include "core/report/diagram.h"

#include "core/report/escape.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SHORT_TRACE = 24, BEFORE_REMARK = 2, AFTER_REMARK = 4, AT_END = 6, MOST_LINES = 60 };

static bool is_arrow(const struct trace_entry *entry) {
    return entry->kind <= ENTRY_LOST;
}

static bool matters(const struct trace *trace, int64_t index) {
    int64_t size = ac_trace_size(trace);
    if (size <= SHORT_TRACE || index >= size - AT_END)
        return true;
    for (int64_t near = index - AFTER_REMARK; near <= index + BEFORE_REMARK; near++)
        if (near >= 0 && ac_trace_at(trace, near)->kind == ENTRY_REMARK)
            return true;
    return false;
}

static void write_line(FILE *out, const struct trace_entry *entry) {
    fprintf(out, "%c turn %" PRId64 ": ", entry->kind == ENTRY_REMARK ? '*' : ' ', entry->turn);
    if (is_arrow(entry))
        fprintf(out, "%s %s %s: ", entry->from_name, entry->kind == ENTRY_ANSWER ? "answers" : "->",
                entry->to_name);
    else if (entry->to)
        fprintf(out, "%s ", entry->to_name);
    ac_put_line(out, entry->text);
    fputc('\n', out);
}

void ac_write_trace(FILE *out, const struct trace *trace, bool briefly) {
    int64_t size = ac_trace_size(trace);
    bool is_skipping = false;
    for (int64_t i = 0, lines = 0; i < size; i++) {
        bool is_shown =
            !briefly || ((lines < MOST_LINES || i >= size - AT_END) && matters(trace, i));
        if (is_shown)
            write_line(out, ac_trace_at(trace, i));
        else if (!is_skipping)
            fputs("  ...\n", out);
        is_skipping = !is_shown;
        lines += is_shown;
    }
}

/* Numbers the actors and tasks in the order in which they appear, since handles differ each run. */
struct cast {
    struct table table;
    struct entry *members;
    int64_t count;
    /* Writes what introduces a new member. */
    void (*introduce)(FILE *out, int64_t number, const char *name);
};

static int64_t number_of(FILE *out, struct cast *cast, int64_t handle, const char *name) {
    struct key key = {handle, "", 0};
    const struct entry *member = ac_table_find(&cast->table, key);
    if (member)
        return member - cast->members + 1;
    ac_table_add(&cast->table, &cast->members[cast->count++], key);
    cast->introduce(out, cast->count, name);
    return cast->count;
}

typedef void (*entry_writer)(FILE *out, const struct trace_entry *entry, int64_t from, int64_t to);

/* The first pass introduces the cast. */
static bool write_all(FILE *out, const struct trace *trace, struct cast cast, entry_writer write) {
    int64_t size = ac_trace_size(trace);
    cast.members = calloc(2 * (size_t)size + 1, sizeof *cast.members);
    if (!cast.members)
        return false;
    ac_table_init(&cast.table);
    for (int64_t i = 0; i < 2 * size; i++) {
        const struct trace_entry *entry = ac_trace_at(trace, i % size);
        int64_t from = is_arrow(entry) ? number_of(out, &cast, entry->from, entry->from_name) : 0;
        int64_t to = number_of(out, &cast, entry->to, entry->to_name);
        if (i >= size)
            write(out, entry, from, to);
    }
    ac_table_free(&cast.table);
    free(cast.members);
    return true;
}

static void introduce_participant(FILE *out, int64_t number, const char *name) {
    fprintf(out, "    participant p%" PRId64 " as ", number);
    ac_put_mermaid(out, name);
    fputc('\n', out);
}

static void write_signal(FILE *out, const struct trace_entry *entry, int64_t from, int64_t to) {
    static const char *const arrows[] = {
        [ENTRY_MAIL] = "->>", [ENTRY_ANSWER] = "-->>", [ENTRY_LOST] = "-x"};
    if (is_arrow(entry))
        fprintf(out, "    p%" PRId64 "%sp%" PRId64 ": ", from, arrows[entry->kind], to);
    else
        fprintf(out, "    Note over p%" PRId64 ": ", to);
    ac_put_mermaid(out, *entry->text ? entry->text : "(empty)");
    fputc('\n', out);
}

bool ac_write_mermaid(FILE *out, const struct trace *trace) {
    fputs("sequenceDiagram\n", out);
    return write_all(out, trace, (struct cast){.introduce = introduce_participant}, write_signal);
}

static void introduce_track(FILE *out, int64_t number, const char *name) {
    fprintf(out, ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%" PRId64 ",\"name\":\"thread_name\",",
            number);
    fputs("\"args\":{\"name\":", out);
    ac_put_json(out, name);
    fputs("}}", out);
}

/* Not with %f, which would follow the program's locale. */
static void write_microseconds(FILE *out, const char *key, int64_t time) {
    fprintf(out, "\"%s\":%" PRId64 ".%03d,", key, time / 1000, (int)(time % 1000));
}

static void write_slice(FILE *out, const struct trace_entry *entry, int64_t from, int64_t to) {
    fprintf(out, ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%" PRId64 ",", to);
    write_microseconds(out, "ts", entry->time);
    write_microseconds(out, "dur", entry->duration);
    fputs("\"name\":", out);
    ac_put_json(out, entry->text);
    fprintf(out, ",\"args\":{\"turn\":%" PRId64, entry->turn);
    if (from) {
        fputs(",\"from\":", out);
        ac_put_json(out, entry->from_name);
    }
    fputs("}}", out);
}

bool ac_write_perfetto(FILE *out, const struct trace *trace) {
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
          "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"actium\"}}",
          out);
    bool is_whole = write_all(out, trace, (struct cast){.introduce = introduce_track}, write_slice);
    fputs("\n]}\n", out);
    return is_whole;
}

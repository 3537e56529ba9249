#include "core/report/snapshot.h"

#include "core/deadlock.h"
#include "core/name.h"
#include "core/report/escape.h"

#include <inttypes.h>

enum { DEEPEST_INDENT = 40 };

struct row {
    const struct actor *actor;
    int64_t depth;
    int64_t mailbox;
    int64_t stash;
    struct text wait;
};

static const char *state_of(const struct actor *actor) {
    if (actor->flags & FLAG_STOP || actor->flags & FLAG_DRAINING)
        return "stopping";
    if (actor->state > STATE_LIVE)
        return "restarting";
    if (actor->flags & (FLAG_RUNNING | FLAG_SUSPENDED))
        return actor->flags & FLAG_RUNNING ? "running" : "suspended";
    return actor->flags & FLAG_WOKEN || actor->mailbox.head ? "ready" : "idle";
}

static int64_t count(const struct envelope *envelope) {
    int64_t total = 0;
    for (; envelope; envelope = envelope->next)
        total += envelope->kind != ENVELOPE_LAPSED;
    return total;
}

static void write_text(FILE *out, const struct row *row) {
    int indent = 2 * (int)(row->depth < DEEPEST_INDENT ? row->depth : DEEPEST_INDENT);
    fprintf(out, "%*s%s: %s", ac_actor_is_task(row->actor) ? 0 : indent + 2, "",
            ac_own_name(row->actor).text, state_of(row->actor));
    if (!ac_actor_is_task(row->actor))
        fprintf(out, ", mailbox %" PRId64, row->mailbox);
    if (row->stash)
        fprintf(out, ", stash %" PRId64, row->stash);
    fprintf(out, "%s%s\n", row->wait.size ? ", waits for " : "", row->wait.bytes);
}

static void write_json(FILE *out, const struct row *row) {
    fprintf(out, "{\"handle\":%" PRId64 ",\"name\":", row->actor->handle);
    ac_put_json(out, ac_own_name(row->actor).text);
    fprintf(out,
            ",\"depth\":%" PRId64 ",\"kind\":\"%s\",\"state\":\"%s\",\"mailbox\":%" PRId64
            ",\"stash\":%" PRId64 ",\"waits_for\":",
            row->depth, ac_actor_is_task(row->actor) ? "task" : "actor", state_of(row->actor),
            row->mailbox, row->stash);
    if (row->wait.size)
        ac_put_json(out, row->wait.bytes);
    else
        fputs("null", out);
    fputc('}', out);
}

struct writer {
    FILE *out;
    const actium_runtime *rt;
    bool as_json;
    const char *separator;
};

static void write_row(struct writer *writer, const struct actor *actor, int64_t depth) {
    struct row row = {.actor = actor, .depth = depth, .mailbox = count(actor->mailbox.head)};
    row.stash = actor->extras ? count(actor->extras->stash.head) : 0;
    if ((actor->flags & (FLAG_SUSPENDED | FLAG_WOKEN)) == FLAG_SUSPENDED)
        ac_describe_awaited(writer->rt, actor, &row.wait);
    if (!writer->as_json) {
        write_text(writer->out, &row);
        return;
    }
    fputs(writer->separator, writer->out);
    writer->separator = ",\n";
    write_json(writer->out, &row);
}

static void write_tree(struct writer *writer) {
    int64_t depth = 0;
    for (const struct actor *at = ac_actor_oldest_child(writer->rt->root); at;) {
        write_row(writer, at, depth);
        if (at->youngest) {
            at = ac_actor_oldest_child(at);
            depth++;
            continue;
        }
        for (; at && !at->younger; depth--)
            at = at->parent;
        at = at ? at->younger : NULL;
    }
}

static void write_tasks(struct writer *writer, const struct link *tasks) {
    for (const struct link *at = tasks->next; at != tasks; at = at->next)
        write_row(writer, CONTAINER_OF(at, struct extras, task)->actor, 0);
}

void ac_write_snapshot(FILE *out, const actium_runtime *rt, bool as_json) {
    struct writer writer = {out, rt, as_json, ""};
    fputs(as_json ? "[" : "/user\n", out);
    write_tree(&writer);
    write_tasks(&writer, &rt->tasks);
    write_tasks(&writer, &rt->doomed_tasks);
    fputs(as_json ? "]\n" : "", out);
}

#include "core/report/report.h"

#include "core/dead_letter.h"
#include "core/monitor.h"
#include "core/report/diagram.h"
#include "core/report/snapshot.h"
#include "core/status.h"

#include <inttypes.h>
#include <stdlib.h>

static void write_heading(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP actium_%s %s\n# TYPE actium_%s %s\n", name, help, name, type);
}

static void write_metrics(FILE *out, const actium_runtime *rt) {
    const struct {
        const char *name;
        const char *type;
        const char *help;
        int64_t value;
    } metrics[] = {
        {"turns_total", "counter", "Turns taken.", rt->turns - rt->other_steps},
        {"spawns_total", "counter", "Actors spawned.", rt->serial},
        {"restarts_total", "counter", "Restarts of actors.", rt->restarts},
        {"tasks_total", "counter", "Tasks started.", rt->task_serial},
        {"failures_total", "counter", "Failures recorded.", rt->failures.total},
        {"actors", "gauge", "Living actors.", rt->serial - (int64_t)rt->burials},
        {"pending_messages", "gauge", "Messages and signals in mailboxes.", rt->pending_messages},
        {"coroutines", "gauge", "Tasks and suspended handlers.", rt->coroutines},
        {"timers", "gauge", "Timers, sleeps and timeouts that are running.",
         (int64_t)(rt->timers.count - rt->timers.cancelled)},
    };
    for (size_t i = 0; i < sizeof metrics / sizeof *metrics; i++) {
        write_heading(out, metrics[i].name, metrics[i].type, metrics[i].help);
        fprintf(out, "actium_%s %" PRId64 "\n", metrics[i].name, metrics[i].value);
    }
    write_heading(out, "dead_letters_total", "counter", "Dead letters.");
    for (actium_reason reason = ACTIUM_REASON_STOPPED; reason <= ACTIUM_REASON_UNREACHABLE;
         reason++)
        fprintf(out, "actium_dead_letters_total{reason=\"%s\"} %" PRId64 "\n",
                ac_reason_name(reason), rt->dead_letters_by_reason[reason]);
}

static bool write_report(FILE *out, const actium_runtime *rt, actium_report_kind kind) {
    const struct trace *trace = rt->monitor ? rt->monitor->trace : NULL;
    if (kind == ACTIUM_REPORT_MERMAID)
        return ac_write_mermaid(out, trace);
    if (kind == ACTIUM_REPORT_PERFETTO)
        return ac_write_perfetto(out, trace);
    if (kind == ACTIUM_REPORT_TRACE)
        ac_write_trace(out, trace, false);
    else if (kind == ACTIUM_REPORT_METRICS)
        write_metrics(out, rt);
    else
        ac_write_snapshot(out, rt, kind == ACTIUM_REPORT_SNAPSHOT_JSON);
    return true;
}

int64_t ac_report(actium_runtime *rt, actium_report_kind kind) {
    if (kind <= ACTIUM_REPORT_PERFETTO && !(rt->monitor && rt->monitor->trace))
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "no trace is being kept: start one first");
    free(rt->report);
    rt->report = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&rt->report, &size);
    bool is_whole = out && write_report(out, rt, kind) && !ferror(out);
    if (out && fclose(out) == 0 && is_whole)
        return (int64_t)size;
    return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
}

#include "abi/entry.h"

#include "core/monitor.h"
#include "core/report/report.h"
#include "core/trace.h"

enum { LONGEST_TRACE = 10 * 1000 * 1000 };

static int32_t enter_monitor(actium_runtime *rt) {
    CHECK(ac_enter(rt));
    return ac_monitor(rt) ? ACTIUM_OK : ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
}

int32_t actium_on_event(actium_runtime *rt, actium_callback hook, int64_t context) {
    CHECK(enter_monitor(rt));
    CHECK(ac_set_listener(rt, &rt->monitor->hook, hook, context));
    ac_monitor_update(rt);
    return ACTIUM_OK;
}

int32_t actium_trace(actium_runtime *rt, int64_t capacity) {
    CHECK(enter_monitor(rt));
    CHECK(ac_require(rt, capacity >= 0 && capacity <= LONGEST_TRACE,
                     "a trace keeps 0 to 10000000 events"));
    const struct trace *old = rt->monitor->trace;
    struct trace *trace = NULL;
    if (capacity && !(trace = ac_trace_new(capacity, old ? old->first_number + old->total : 0)))
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    ac_monitor_set_trace(rt, trace, false);
    return ACTIUM_OK;
}

int32_t actium_describe(actium_runtime *rt, const char *text) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, text != NULL, "the description is NULL"));
    return ac_monitor_describe(rt, text);
}

int32_t actium_warn_when_slow(actium_runtime *rt, int64_t threshold) {
    CHECK(enter_monitor(rt));
    CHECK(ac_check_timeout(rt, &threshold));
    rt->monitor->slow = threshold;
    ac_monitor_update(rt);
    return ACTIUM_OK;
}

int64_t actium_report(actium_runtime *rt, int64_t kind, const char **text) {
    CHECK(ac_enter_closed(rt));
    CHECK(ac_require(rt, kind >= 0 && kind <= ACTIUM_REPORT_METRICS,
                     "the kind is not one of actium_report_kind"));
    CHECK(ac_require(rt, text != NULL, "there is nowhere to store the report"));
    int64_t size = ac_report(rt, (actium_report_kind)kind);
    *text = size < 0 ? "" : rt->report;
    return size;
}

#include "abi/entry.h"

#include "core/monitor.h"
#include "core/probe.h"
#include "core/random.h"

int64_t actium_run_until(actium_runtime *rt, actium_future handle, int64_t timeout) {
    struct future *future;
    CHECK(ac_enter(rt));
    CHECK(ac_check_future(rt, handle, &future));
    CHECK(ac_check_timeout(rt, &timeout));
    return ac_run_until(rt, future, timeout);
}

actium_actor actium_probe(actium_runtime *rt, const char *name, int64_t name_size) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, name || name_size == 0, "the name has a size but is NULL"));
    return ac_probe_spawn(rt, name, name_size);
}

static int32_t enter_probe(actium_runtime *rt, actium_actor handle, struct actor **probe) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_living_actor(rt, handle, probe));
    return (*probe)->flags & FLAG_PROBE ? ACTIUM_OK : ac_refuse_handle(rt, handle, "a probe");
}

int64_t actium_expect(actium_runtime *rt, actium_actor handle, int64_t timeout) {
    struct actor *probe;
    CHECK(enter_probe(rt, handle, &probe));
    CHECK(ac_check_timeout(rt, &timeout));
    return ac_probe_expect(rt, probe, timeout);
}

int32_t actium_take(actium_runtime *rt, actium_actor handle, actium_event *message) {
    struct actor *probe;
    CHECK(enter_probe(rt, handle, &probe));
    CHECK(ac_require(rt, message != NULL, "there is nowhere to store the message"));
    return ac_probe_take(rt, probe, message);
}

int32_t actium_add_invariant(actium_runtime *rt, actium_callback invariant, int64_t context) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_callback(rt, invariant));
    return ac_monitor_add_invariant(rt, (struct listener){invariant, context, true});
}

int64_t actium_random(actium_runtime *rt, int64_t bound) {
    CHECK(ac_enter_closed(rt));
    CHECK(ac_require(rt, bound > 0, "the bound of a random number must be at least 1"));
    rt->has_drawn = true;
    return (int64_t)ac_random_below(&rt->random, (uint64_t)bound);
}

#include "abi/entry.h"

#include "runtimes/step/step.h"

static inline int32_t enter_step(actium_runtime *rt) {
    CHECK(ac_enter(rt));
    if (ac_runtime_of(rt)->kind != ACTIUM_RUNTIME_STEP)
        return ac_refuse(rt, ACTIUM_UNSUPPORTED,
                         "only the step runtime can be stepped or have its clock moved");
    return ACTIUM_OK;
}

int64_t actium_step(actium_runtime *rt) {
    CHECK(enter_step(rt));
    return ac_step(rt);
}

int64_t actium_drain(actium_runtime *rt, int64_t max_steps) {
    CHECK(enter_step(rt));
    CHECK(ac_require(rt, max_steps >= 0, "max_steps must not be negative"));
    return ac_step_drain(rt, max_steps);
}

int64_t actium_advance_time(actium_runtime *rt, int64_t duration) {
    CHECK(enter_step(rt));
    CHECK(ac_check_delay(rt, duration));
    return ac_step_advance_time(rt, duration);
}

int32_t actium_clock_advance(actium_runtime *rt, int64_t duration) {
    CHECK(enter_step(rt));
    CHECK(ac_check_delay(rt, duration));
    return ac_step_advance_clock(rt, duration);
}

int32_t actium_clock_set(actium_runtime *rt, int64_t date) {
    CHECK(enter_step(rt));
    ac_step_set_date(rt, date);
    return ACTIUM_OK;
}

#include "abi/entry.h"

#include "core/reminder.h"
#include "core/silence.h"
#include "core/timer.h"

static actium_timer schedule(actium_runtime *rt, int64_t delay, int64_t period,
                             actium_callback callback, int64_t context) {
    CHECK(ac_check_delay(rt, delay));
    CHECK(ac_check_callback(rt, callback));
    return ac_timer_schedule(rt, delay, period, callback, context);
}

actium_timer actium_schedule_once(actium_runtime *rt, int64_t delay, actium_callback callback,
                                  int64_t context) {
    CHECK(ac_enter(rt));
    return schedule(rt, delay, 0, callback, context);
}

actium_timer actium_schedule_repeatedly(actium_runtime *rt, int64_t first, int64_t period,
                                        actium_callback callback, int64_t context) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, period > 0, "a period must be at least 1 ns"));
    return schedule(rt, first, period, callback, context);
}

static int32_t enter_keyed(actium_runtime *rt, actium_actor handle, const char *key, int64_t size,
                           struct actor **actor) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_living_actor(rt, handle, actor));
    return ac_require(rt, key && size >= 0 && size <= ACTIUM_MAX_NAME,
                      "a timer's key must be 0 to 255 bytes");
}

int32_t actium_start_timer(actium_runtime *rt, actium_actor handle, const char *key,
                           int64_t key_size, const actium_message *message, int64_t delay,
                           int64_t period) {
    struct actor *actor;
    CHECK(enter_keyed(rt, handle, key, key_size, &actor));
    CHECK(ac_check_message(rt, message));
    CHECK(ac_check_delay(rt, delay));
    CHECK(ac_require(rt, period >= 0, "a period must be at least 1 ns"));
    return ac_reminder_start(rt, actor, (struct key){handle, key, (size_t)key_size}, message, delay,
                             period);
}

int32_t actium_cancel_timer(actium_runtime *rt, actium_actor handle, const char *key,
                            int64_t key_size) {
    struct actor *actor;
    CHECK(enter_keyed(rt, handle, key, key_size, &actor));
    ac_reminder_cancel(rt, (struct key){handle, key, (size_t)key_size});
    return ACTIUM_OK;
}

int32_t actium_set_receive_timeout(actium_runtime *rt, actium_actor handle, int64_t timeout) {
    struct actor *actor;
    CHECK(ac_enter(rt));
    CHECK(ac_check_living_actor(rt, handle, &actor));
    CHECK(ac_check_timeout(rt, &timeout));
    return ac_silence_set(rt, actor, timeout);
}

#include "abi/entry.h"

#include "core/notice.h"
#include "core/run.h"
#include "core/shutdown.h"
#include "core/turn.h"
#include "runtimes/platform/clock.h"
#include "runtimes/remote.h"
#include "runtimes/serve.h"
#include "runtimes/step/step.h"

enum {
    RUNTIME_FLAGS =
        ACTIUM_TIMED_SLEEP | ACTIUM_WITH_PORT | ACTIUM_NO_COROUTINE_HOOK | ACTIUM_HOOK_SLEEPS
};

int32_t ac_read_runtime_options(actium_runtime_options *options,
                                const actium_runtime_options *given) {
    *options = (actium_runtime_options){0};
    CHECK(ac_read_options(NULL, options, sizeof *options, given));
    if (options->kind < 0 || options->kind > ACTIUM_RUNTIME_REACTOR ||
        options->flags & ~(int64_t)RUNTIME_FLAGS ||
        options->default_mailbox_capacity < ACTIUM_UNBOUNDED ||
        options->max_coroutines < ACTIUM_UNBOUNDED || options->stack_size < 0 ||
        options->stack_size > ACTIUM_MAX_BYTES)
        return ACTIUM_INVALID_ARGUMENT;
    return ACTIUM_OK;
}

int32_t actium_create(const actium_runtime_options *given, actium_runtime **made) {
    actium_runtime_options options;
    CHECK(ac_read_runtime_options(&options, given));
    return made ? ac_runtime_new(&options, NULL, made) : ACTIUM_INVALID_ARGUMENT;
}

int64_t actium_close(actium_runtime *rt) {
    if (rt)
        CHECK((int32_t)ac_serve_join(rt));
    CHECK(ac_enter_closed(rt));
    int32_t status = ACTIUM_OK;
    struct frame *frame = ac_run_open(rt, "close", &status);
    if (!frame)
        return status;
    ac_run_begin(rt, frame, AC_FOREVER, true);
    ac_shutdown_for_close(rt);
    return ac_frame_drive(rt);
}

int64_t actium_destroy(actium_runtime *rt) {
    if (rt)
        ac_serve_join(rt);
    CHECK(ac_enter_closed(rt));
    if (rt->frame)
        return ac_refuse(rt, ACTIUM_INVALID_STATE,
                         "a runtime cannot be destroyed inside a handler, task or callback");
    return ac_runtime_destroy(rt);
}

/* Neither the thread nor the phase matters to these. */
static int32_t check_process(const actium_runtime *rt) {
    if (!rt)
        return ACTIUM_INVALID_ARGUMENT;
    return ac_owner_thread(ac_runtime_of(rt)->owner) == OWNER_FORKED ? ACTIUM_FORKED : ACTIUM_OK;
}

int32_t actium_hold(actium_runtime *rt) {
    CHECK(check_process(rt));
    ac_runtime_hold(ac_runtime_of(rt));
    return ACTIUM_OK;
}

int32_t actium_unhold(actium_runtime *rt) {
    CHECK(check_process(rt));
    return ac_runtime_unhold(ac_runtime_of(rt));
}

int32_t actium_interrupt(actium_runtime *rt) {
    CHECK(check_process(rt));
    /* Sequentially consistent, as the wake-up needs. */
    atomic_store(rt->course, COURSE_INTERRUPTED);
    ac_wakeup_ring(&ac_runtime_of(rt)->poller.wakeup);
    return ACTIUM_OK;
}

static int64_t run(actium_runtime *rt, const char *verb, int64_t duration, bool serves) {
    int32_t status = ACTIUM_OK;
    struct frame *frame = ac_run_open(rt, verb, &status);
    if (!frame)
        return status;
    ac_run_begin(rt, frame, duration, serves);
    return ac_frame_drive(rt);
}

int64_t actium_run(actium_runtime *rt) {
    CHECK(ac_enter(rt));
    return run(rt, "run", AC_FOREVER, false);
}

int64_t actium_run_for(actium_runtime *rt, int64_t duration) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_delay(rt, duration));
    return run(rt, "run_for", duration, true);
}

int64_t actium_serve(actium_runtime *rt) {
    CHECK(ac_enter(rt));
    return ac_serve(rt);
}

int32_t actium_serve_in_thread(actium_runtime *rt) {
    CHECK(ac_enter(rt));
    return ac_serve_in_thread(rt);
}

int32_t actium_disown(actium_runtime *rt) {
    CHECK(ac_enter_closed(rt));
    return ac_disown(rt);
}

int32_t actium_adopt(actium_runtime *rt) {
    CHECK(check_process(rt));
    return ac_adopt(rt);
}

int32_t actium_shutdown(actium_runtime *rt, int64_t deadline) {
    CHECK(ac_check_timeout(rt, &deadline));
    if (ac_is_remote(rt))
        return ac_remote_shutdown(rt, deadline);
    CHECK(ac_enter_closed(rt));
    /* Mail that other threads sent before now is not new. */
    ac_runtime_collect(rt);
    ac_shutdown_begin(rt, deadline);
    ac_stir(rt);
    return ACTIUM_OK;
}

int64_t actium_flush(actium_runtime *rt) {
    CHECK(ac_enter_closed(rt));
    if (rt->frame)
        return ACTIUM_OK;
    ac_notice_echo(rt);
    ac_frame_open(rt);
    return ac_frame_drive(rt);
}

int64_t actium_now(actium_runtime *rt) {
    CHECK(ac_enter_closed(rt));
    return rt->ops.now(rt);
}

int32_t actium_date(actium_runtime *rt, int64_t *date) {
    CHECK(ac_enter_closed(rt));
    CHECK(ac_require(rt, date != NULL, "there is nowhere to store the date"));
    bool is_virtual = ac_runtime_of(rt)->kind == ACTIUM_RUNTIME_STEP;
    *date = is_virtual ? ac_step_date(rt) : ac_clock_read(CLOCK_REALTIME);
    return ACTIUM_OK;
}

int64_t actium_pending_message_count(actium_runtime *rt) {
    CHECK(ac_enter_closed(rt));
    rt->ops.collect(rt);
    return rt->pending_messages;
}

int32_t actium_is_idle(actium_runtime *rt) {
    CHECK(ac_enter_closed(rt));
    rt->ops.collect(rt);
    return ac_turn_peek(rt) == NULL;
}

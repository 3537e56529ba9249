/* The real clock's loop: fairness, waiting without the CPU, and timers that are never early. */
#include "fixture.h"
#include "process.h"

#include <time.h>

enum { LONGEST_RUN = 256 };

static void block_thread(int64_t duration) {
    EXPECT_OK(nanosleep(&(struct timespec){.tv_nsec = duration}, NULL));
}

static int64_t handled[3], run_length, last_handler;

CALLBACK(count_runs) {
    run_length = event->context == last_handler ? run_length + 1 : 1;
    last_handler = event->context;
    bool others_wait = handled[0] + handled[1] + handled[2] - handled[last_handler] < 2 * 5000;
    EXPECT(run_length <= LONGEST_RUN || !others_wait);
    return ++handled[last_handler] < 5000 ? actium_tell(runtime, event->self, 0, 0) : ACTIUM_DONE;
}

TEST(ON_REAL_CLOCKS, busy_actors_take_turns) {
    actium_runtime *runtime = fixture_open(kind);
    for (int at = 0; at < 3; at++)
        EXPECT_OK(actium_tell(runtime, SPAWN(runtime, count_runs, at, .flags = NO_HOOKS), 0, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(handled[0] + handled[1] + handled[2], 3 * 5000);
}

CALLBACK(yield_until_seen) {
    while (!seen.count)
        EXPECT_OK(actium_wait(runtime, actium_yield(runtime), NULL));
    return ACTIUM_DONE;
}

CALLBACK(defer_until_seen) {
    return seen.count ? ACTIUM_DONE : actium_defer(runtime, defer_until_seen, 0);
}

CALLBACK(sleep_until_seen) {
    while (!seen.count)
        EXPECT_OK(actium_wait(runtime, actium_sleep(runtime, 0), NULL));
    return ACTIUM_DONE;
}

TEST(ON_REAL_CLOCKS, endless_yields_defers_and_sleeps_do_not_starve_a_timer) {
    actium_runtime *runtime = fixture_open(kind);
    const actium_callback spinners[] = {yield_until_seen, defer_until_seen, sleep_until_seen};
    for (int at = 0; at < 3; at++) {
        seen.count = 0;
        EXPECT_HANDLE(actium_spawn_task(runtime, spinners[at], 0, ACTIUM_WITH_STACK));
        EXPECT_HANDLE(actium_schedule_once(runtime, 2 * MILLISECOND, probe, 0));
        EXPECT_OK(actium_run(runtime));
        EXPECT_SEEN(ACTIUM_EVENT_TIMER);
    }
}

CALLBACK(lose_mail_until_seen) {
    return seen.count ? ACTIUM_DONE : actium_tell(runtime, event->subject, 0, 0);
}

TEST(ON_REAL_CLOCKS, an_observer_that_makes_endless_dead_letters_does_not_starve_a_timer) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, sink, 0, .flags = 0);
    EXPECT_OK(actium_stop(runtime, actor));
    EXPECT_OK(actium_on_dead_letter(runtime, lose_mail_until_seen, 0));
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_HANDLE(actium_schedule_once(runtime, 2 * MILLISECOND, probe, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_TIMER);
}

TEST(ON_REAL_CLOCKS, waiting_uses_no_cpu_and_no_tick) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_HANDLE(actium_schedule_once(runtime, 300 * MILLISECOND, probe, 0));
    int64_t used = process_cpu_time();
    int64_t sleeps = process_sleep_count();
    EXPECT_OK(actium_run(runtime));
    EXPECT(process_cpu_time() - used < 30 * MILLISECOND);
    EXPECT(process_sleep_count() - sleeps < 10);
}

TEST(ON_ALL, a_serving_thread_with_nothing_to_do_uses_no_cpu) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, echo, 0, .flags = 0);
    EXPECT_OK(actium_serve_in_thread(runtime));
    EXPECT_OK(actium_result(runtime, actium_ask(runtime, actor, 0, 0, HOUR), ACTIUM_NEVER, NULL));
    int64_t used = process_cpu_time();
    block_thread(200 * MILLISECOND);
    EXPECT(process_cpu_time() - used < 20 * MILLISECOND);
    EXPECT_OK(actium_close(runtime));
}

CALLBACK(expect_not_early) {
    EXPECT(process_monotonic_time() >= event->context);
    return probe(runtime, event);
}

static void schedule_checked(actium_runtime *runtime, int64_t delay) {
    int64_t earliest = process_monotonic_time() + delay;
    EXPECT_HANDLE(actium_schedule_once(runtime, delay, expect_not_early, earliest));
}

CALLBACK(block_and_schedule) {
    block_thread(5 * MILLISECOND);
    for (int at = 0; at < 50; at++)
        schedule_checked(runtime, at * 137000);
    return ACTIUM_DONE;
}

TEST(ON_REAL_CLOCKS, a_timer_made_late_in_a_long_turn_is_not_early) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_defer(runtime, block_and_schedule, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, 50);
}

TEST(ON_REAL_CLOCKS, a_timer_made_between_runs_is_not_early) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_run(runtime));
    block_thread(10 * MILLISECOND);
    schedule_checked(runtime, 5 * MILLISECOND);
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, 1);
}

TEST(ON_REAL_CLOCKS, delays_from_before_the_first_run_count_from_its_start) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_HANDLE(actium_schedule_once(runtime, 10 * MILLISECOND, probe, 0));
    block_thread(15 * MILLISECOND);
    int64_t began = process_monotonic_time();
    EXPECT_OK(actium_run(runtime));
    EXPECT(process_monotonic_time() - began >= 10 * MILLISECOND);
}

CALLBACK(block_and_ask) {
    block_thread(10 * MILLISECOND);
    int64_t began = process_monotonic_time();
    actium_future answer = actium_ask(runtime, event->context, 0, 0, 5 * MILLISECOND);
    EXPECT_EQUAL(actium_wait(runtime, answer, NULL), ACTIUM_TIMEOUT);
    EXPECT(process_monotonic_time() - began >= 5 * MILLISECOND);
    return probe(runtime, event);
}

TEST(ON_REAL_CLOCKS, an_ask_made_late_in_a_long_turn_does_not_time_out_early) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor silent = SPAWN(runtime, sink, 0, .flags = 0);
    EXPECT_HANDLE(actium_spawn_task(runtime, block_and_ask, silent, ACTIUM_WITH_STACK));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, 1);
}

CALLBACK(expect_full_silence) {
    static int64_t silent_since;
    if (event->type == ACTIUM_EVENT_MESSAGE) {
        EXPECT_OK(actium_set_receive_timeout(runtime, event->self, 5 * MILLISECOND));
        block_thread(10 * MILLISECOND);
        silent_since = process_monotonic_time();
    } else {
        EXPECT(process_monotonic_time() - silent_since >= 5 * MILLISECOND);
    }
    return probe(runtime, event);
}

TEST(ON_REAL_CLOCKS, a_long_turn_is_not_silence) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(
        actium_tell(runtime, SPAWN(runtime, expect_full_silence, 0, .flags = NO_HOOKS), 0, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_RECEIVE_TIMEOUT);
}

TEST(ON_REAL_CLOCKS, run_for_lasts_its_time_with_nothing_to_do) {
    actium_runtime *runtime = fixture_open(kind);
    int64_t began = process_monotonic_time();
    EXPECT_OK(actium_run_for(runtime, 10 * MILLISECOND));
    EXPECT(process_monotonic_time() - began >= 10 * MILLISECOND);
    EXPECT(actium_now(runtime) >= 10 * MILLISECOND);
}

TEST(ON_REAL_CLOCKS, the_date_is_the_systems) {
    actium_runtime *runtime = fixture_open(kind);
    int64_t before = time(NULL);
    int64_t date = 0;
    EXPECT_OK(actium_date(runtime, &date));
    EXPECT(date / SECOND >= before && date / SECOND <= time(NULL) + 1);
}

TEST(ON_REAL_CLOCKS, the_step_runtimes_calls_are_unsupported) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(actium_step(runtime), ACTIUM_UNSUPPORTED);
    EXPECT_EQUAL(actium_drain(runtime, 0), ACTIUM_UNSUPPORTED);
    EXPECT_EQUAL(actium_advance_time(runtime, 1), ACTIUM_UNSUPPORTED);
    EXPECT_EQUAL(actium_clock_advance(runtime, 1), ACTIUM_UNSUPPORTED);
    EXPECT_EQUAL(actium_clock_set(runtime, 1), ACTIUM_UNSUPPORTED);
}

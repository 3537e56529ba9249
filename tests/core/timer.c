/* Timers to the nanosecond, in numbers, and at the ends of time. */
#include "fixture.h"
#include "random.h"

enum { TIMERS = 20000 };

static struct {
    actium_timer timer;
    int64_t deadline;
    bool is_open;
} planned[TIMERS];
static int64_t planned_count, last_fired = -1;

static void plan(actium_runtime *runtime);

CALLBACK(expect_on_time) {
    int64_t at = event->context;
    EXPECT(planned[at].is_open);
    EXPECT_EQUAL(event->subject, planned[at].timer);
    EXPECT_EQUAL(actium_now(runtime), planned[at].deadline);
    EXPECT(last_fired < at || planned[last_fired].deadline < planned[at].deadline);
    planned[at].is_open = false;
    last_fired = at;
    plan(runtime);
    return ACTIUM_DONE;
}

/* Delays of every order of magnitude, and many ties, so that any structure behind them is tried. */
static void plan(actium_runtime *runtime) {
    if (planned_count == TIMERS)
        return;
    int64_t at = planned_count++;
    int64_t now = actium_now(runtime);
    int64_t tie = at ? planned[random_below(at)].deadline - now : 0;
    int64_t delay =
        tie > 0 && random_below(3) == 0 ? tie : 1 + random_below(INT64_C(1) << random_below(50));
    planned[at].timer = EXPECT_HANDLE(actium_schedule_once(runtime, delay, expect_on_time, at));
    planned[at].deadline = now + delay;
    planned[at].is_open = true;
    if (random_below(3) == 0) {
        int64_t victim = random_below(planned_count);
        EXPECT_EQUAL(actium_cancel(runtime, planned[victim].timer), planned[victim].is_open);
        planned[victim].is_open = false;
    }
}

TEST(ON_STEP, random_timers_fire_at_their_deadlines_and_in_order) {
    actium_runtime *runtime = fixture_open(kind);
    random_seed(1);
    while (planned_count < TIMERS) {
        for (int64_t more = random_below(100); more > 0; more--)
            plan(runtime);
        EXPECT_OK(actium_advance_time(runtime, random_below(INT64_C(1) << random_below(45))));
    }
    EXPECT_OK(actium_run(runtime));
    for (int at = 0; at < TIMERS; at++)
        EXPECT(!planned[at].is_open);
}

TEST(ON_ALL, a_negative_time_or_a_period_under_a_nanosecond_is_an_error) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, sink, 0, .flags = 0);
    actium_message message = {0};
    const int64_t statuses[] = {
        actium_schedule_once(runtime, -1, probe, 0),
        actium_schedule_repeatedly(runtime, -1, 1, probe, 0),
        actium_schedule_repeatedly(runtime, 1, 0, probe, 0),
        actium_schedule_repeatedly(runtime, 1, INT64_MIN, probe, 0),
        actium_start_timer(runtime, actor, "k", 1, &message, -1, 0),
        actium_start_timer(runtime, actor, "k", 1, &message, 1, -1),
        actium_set_receive_timeout(runtime, actor, -2),
        actium_ask(runtime, actor, 0, 0, -2),
        actium_sleep(runtime, -2),
        actium_timeout(runtime, actium_deferred(runtime), -2),
        actium_run_for(runtime, -2),
        actium_shutdown(runtime, -2),
    };
    for (int64_t at = 0; at < COUNT_OF(statuses); at++)
        EXPECT_EQUAL(statuses[at], ACTIUM_INVALID_ARGUMENT);
}

TEST(ON_STEP, time_neither_goes_back_nor_wraps) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(actium_advance_time(runtime, -1), ACTIUM_INVALID_ARGUMENT);
    EXPECT_EQUAL(actium_clock_advance(runtime, -1), ACTIUM_INVALID_ARGUMENT);
    EXPECT_HANDLE(actium_schedule_once(runtime, INT64_MAX, probe, 0));
    EXPECT_OK(actium_advance_time(runtime, HOUR));
    int64_t date = 0;
    for (int round = 0; round < 2; round++) {
        actium_advance_time(runtime, INT64_MAX);
        actium_clock_advance(runtime, INT64_MAX);
        EXPECT(actium_now(runtime) >= HOUR);
        EXPECT(actium_date(runtime, &date) < 0 || date > 0);
    }
    EXPECT_EQUAL(seen.count, 0);
}

TEST(ON_ALL, a_time_too_large_to_count_is_never_and_not_work) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_run_for(runtime, MILLISECOND));
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    EXPECT_HANDLE(actium_schedule_once(runtime, INT64_MAX - 1, probe, 0));
    EXPECT_HANDLE(actium_schedule_repeatedly(runtime, 0, INT64_MAX, probe, 0));
    EXPECT_OK(actium_start_timer(runtime, actor, "k", 1, &(actium_message){0}, INT64_MAX, 1));
    EXPECT_OK(actium_set_receive_timeout(runtime, actor, INT64_MAX));
    EXPECT_HANDLE(actium_sleep(runtime, INT64_MAX));
    EXPECT_HANDLE(actium_ask(runtime, SPAWN(runtime, sink, 0, .flags = 0), 0, 0, INT64_MAX));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_TIMER);
}

TEST(ON_STEP, a_period_of_one_nanosecond_is_exact) {
    actium_runtime *runtime = fixture_open(kind);
    actium_timer timer = actium_schedule_repeatedly(runtime, 1, 1, probe, 0);
    EXPECT_OK(actium_advance_time(runtime, 1000));
    EXPECT_EQUAL(seen.count, 1000);
    EXPECT_EQUAL(actium_cancel(runtime, timer), 1);
    EXPECT_EQUAL(actium_cancel(runtime, timer), 0);
}

TEST(ON_STEP, a_key_is_any_bytes_up_to_255) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    char key[ACTIUM_MAX_NAME + 1] = {0};
    actium_message message = {0};
    for (int64_t size = 0; size <= ACTIUM_MAX_NAME; size++)
        EXPECT_OK(actium_start_timer(runtime, actor, key, size, &message, SECOND, 0));
    EXPECT_EQUAL(actium_start_timer(runtime, actor, key, sizeof key, &message, SECOND, 0),
                 ACTIUM_INVALID_ARGUMENT);
    EXPECT_EQUAL(actium_cancel_timer(runtime, actor, key, -1), ACTIUM_INVALID_ARGUMENT);
    EXPECT_OK(actium_cancel_timer(runtime, actor, key, 100));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, ACTIUM_MAX_NAME);
}

CALLBACK(wait_one_hour) {
    return actium_wait(runtime, actium_sleep(runtime, HOUR), NULL) < 0 ? ACTIUM_DONE
                                                                       : ACTIUM_FAILED;
}

TEST(ON_STEP, cancelling_takes_back_all_the_mail_of_a_timer_whose_actor_is_behind) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, wait_one_hour, 0, .flags = NO_HOOKS | ACTIUM_WITH_STACK);
    EXPECT_OK(actium_start_timer(runtime, actor, "k", 1, &(actium_message){0}, 0, SECOND));
    EXPECT_OK(actium_run_for(runtime, 1000 * SECOND));
    EXPECT_OK(actium_cancel_timer(runtime, actor, "k", 1));
    EXPECT_EQUAL(actium_pending_message_count(runtime), 0);
}

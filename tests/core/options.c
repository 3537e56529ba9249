/* Option structs start with their size, are zero by default, and refuse what makes no sense. */
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

/* On the heap and no longer than it says, so that AddressSanitizer sees a read past its end. */
static void *resized(const void *options, size_t from, size_t to) {
    int64_t *copy = calloc(1, to);
    EXPECT(copy);
    memcpy(copy, options, from < to ? from : to);
    copy[0] = (int64_t)to;
    return copy;
}

TEST(ON_STEP, no_options_give_a_fiber_runtime) {
    actium_runtime *runtime = NULL;
    EXPECT_OK(actium_create(NULL, &runtime));
    EXPECT_EQUAL(actium_step(runtime), ACTIUM_UNSUPPORTED);
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(actium_destroy(runtime));
}

TEST(ON_STEP, structs_of_an_older_or_newer_header_are_understood) {
    for (size_t size = 16; size <= 256; size += 8) {
        actium_runtime_options for_runtime = {.kind = ACTIUM_RUNTIME_STEP};
        actium_supervision supervision = {.directive = ACTIUM_STOP};
        actium_supervision *given = resized(&supervision, sizeof supervision, size);
        actium_spawn_options for_spawn = {.flags = NO_HOOKS, .supervision = given};
        void *options[] = {resized(&for_runtime, sizeof for_runtime, size),
                           resized(&for_spawn, sizeof for_spawn, size)};
        actium_runtime *runtime = NULL;
        EXPECT_OK(actium_create(options[0], &runtime));
        EXPECT_HANDLE(actium_spawn(runtime, probe, 0, options[1]));
        EXPECT_HANDLE(fixture_spawn(runtime, probe, 0, for_spawn));
        EXPECT_EQUAL(actium_step(runtime), 0);
        EXPECT_OK(actium_destroy(runtime));
        free(options[0]);
        free(options[1]);
        free(given);
    }
    EXPECT_EQUAL(seen.count, 0);
}

TEST(ON_STEP, a_newer_option_that_is_set_is_not_ignored) {
    actium_runtime *runtime = fixture_open(kind);
    actium_runtime *other = NULL;
    int64_t newer[32] = {sizeof newer, [31] = 1};
    EXPECT(actium_create((const actium_runtime_options *)newer, &other) < 0);
    EXPECT(actium_spawn(runtime, probe, 0, (const actium_spawn_options *)newer) < 0);
    actium_spawn_options options = {.supervision = (const actium_supervision *)newer};
    EXPECT(fixture_spawn(runtime, probe, 0, options) < 0);
}

TEST(ON_STEP, runtime_options_that_make_no_sense_are_refused) {
    const int64_t size = sizeof(actium_runtime_options);
    const actium_runtime_options wrong[] = {
        {.size = 0},
        {.size = -8},
        {.size = 12},
        {.size = INT64_MAX},
        {size, .kind = 3},
        {size, .kind = -1},
        {size, .flags = 1 << 20},
        {size, .default_mailbox_capacity = -2},
        {size, .max_coroutines = -2},
        {size, .stack_size = -2},
        {size, .stack_size = INT64_MAX},
    };
    for (int64_t at = 0; at < COUNT_OF(wrong); at++) {
        actium_runtime *runtime = NULL;
        EXPECT_EQUAL(actium_create(&wrong[at], &runtime), ACTIUM_INVALID_ARGUMENT);
        EXPECT(!runtime);
    }
}

TEST(ON_STEP, spawn_options_that_make_no_sense_are_refused_before_any_event) {
    actium_runtime *runtime = fixture_open(kind);
    const int64_t size = sizeof(actium_spawn_options);
    const actium_spawn_options wrong[] = {
        {.size = 0},
        {size, .flags = 1 << 20},
        {size, .mailbox_capacity = -2},
        {size, .overflow = 3},
        {size, .overflow = -1},
        {size, .supervision = &(actium_supervision){0}},
        {size, .supervision = SUPERVISION(.directive = 5)},
        {size, .supervision = SUPERVISION(.scope = 3)},
        {size, .supervision = SUPERVISION(.max_restarts = -2)},
        {size, .supervision = SUPERVISION(.within = -2)},
        {size, .supervision = SUPERVISION(.backoff = -2)},
        {size, .supervision = SUPERVISION(.max_backoff = -2)},
    };
    for (int64_t at = 0; at < COUNT_OF(wrong); at++)
        EXPECT_EQUAL(actium_spawn(runtime, probe, 0, &wrong[at]), ACTIUM_INVALID_ARGUMENT);
    EXPECT(fixture_spawn(runtime, probe, 0, (actium_spawn_options){.name = "a", .name_size = -1}) <
           0);
    EXPECT_EQUAL(seen.count, 0);
}

TEST(ON_STEP, a_capacity_beyond_32_bits_is_not_cut_short) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, sink, 0, .mailbox_capacity = (INT64_C(1) << 32) + 1);
    for (int at = 0; at < 3; at++)
        EXPECT_OK(actium_tell(runtime, actor, 0, 0));
}

TEST(ON_STEP, the_largest_supervision_values_do_not_overflow) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_advance_time(runtime, HOUR));
    actium_actor patient =
        SPAWN(runtime, bomb, 0,
              .supervision = SUPERVISION(.max_restarts = INT64_MAX, .within = INT64_MAX));
    actium_actor slow =
        SPAWN(runtime, bomb, 0,
              .supervision = SUPERVISION(.backoff = INT64_MAX, .max_backoff = INT64_MAX));
    for (int at = 0; at < 1000; at++)
        EXPECT_OK(actium_tell(runtime, at < 2 ? slow : patient, 0, 0));
    EXPECT_OK(actium_run_for(runtime, HOUR));
    EXPECT_EQUAL(actium_failure_count(runtime), 999);
    EXPECT_EQUAL(actium_is_alive(runtime, patient), 1);
}

TEST(ON_STEP, supervision_is_copied) {
    actium_runtime *runtime = fixture_open(kind);
    actium_supervision *supervision = SUPERVISION(.directive = ACTIUM_STOP);
    actium_actor stops = SPAWN(runtime, bomb, 0, .supervision = supervision);
    supervision->directive = ACTIUM_RESUME;
    actium_actor resumes = SPAWN(runtime, bomb, 0, .supervision = supervision);
    EXPECT_OK(actium_tell(runtime, stops, 0, 0));
    EXPECT_OK(actium_tell(runtime, resumes, 0, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(actium_is_alive(runtime, stops), 0);
    EXPECT_EQUAL(actium_is_alive(runtime, resumes), 1);
}

CALLBACK(record_and_fail) {
    record_add(&seen, event);
    return bomb(runtime, event);
}

static void live_through_a_restart(actium_runtime *runtime, int64_t flags) {
    actium_actor actor = SPAWN(runtime, record_and_fail, 0, .flags = flags,
                               .supervision = SUPERVISION(.directive = ACTIUM_DECIDE));
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(actium_stop(runtime, actor));
}

TEST(ON_ALL, an_actor_gets_every_event_by_default_and_restarts_if_it_does_not_decide) {
    live_through_a_restart(fixture_open(kind), 0);
    EXPECT_SEEN(ACTIUM_EVENT_START, ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_DECIDE,
                ACTIUM_EVENT_PRE_RESTART, ACTIUM_EVENT_STOP, ACTIUM_EVENT_START, ACTIUM_EVENT_STOP,
                ACTIUM_EVENT_FREE);
    EXPECT_EQUAL(record_at(&seen, 0)->detail, 0);
    EXPECT_EQUAL(record_at(&seen, 5)->detail, 1);
    EXPECT_TEXT(record_at(&seen, 2)->text, "boom");
    EXPECT_TEXT(record_at(&seen, 3)->text, "boom");
    EXPECT(ledger_is_out(record_at(&seen, 3)->error));
}

TEST(ON_ALL, flags_leave_out_every_hook_but_the_start_of_a_restart) {
    live_through_a_restart(fixture_open(kind), NO_HOOKS);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_DECIDE, ACTIUM_EVENT_START);
}

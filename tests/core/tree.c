/* The tree of actors: its depth and width, its names and its paths. */
#include "fixture.h"

#include <stdio.h>
#include <string.h>

enum { DEPTH = 1000000 };

static int64_t next_to_stop;

CALLBACK(expect_stop_order) {
    static intptr_t first_frame;
    if (event->type == ACTIUM_EVENT_STOP) {
        EXPECT_EQUAL(event->context, next_to_stop--);
        first_frame = first_frame ? first_frame : (intptr_t)__builtin_frame_address(0);
        EXPECT(first_frame - (intptr_t)__builtin_frame_address(0) < 4096);
    }
    return event->type == ACTIUM_EVENT_MESSAGE ? bomb(runtime, event) : ACTIUM_DONE;
}

/* Returns the deepest. */
static actium_actor spawn_chain(actium_runtime *runtime, actium_actor *top, int64_t depth) {
    actium_actor actor = 0;
    for (next_to_stop = 1; next_to_stop <= depth; next_to_stop++) {
        actor = SPAWN(runtime, expect_stop_order, next_to_stop, .parent = actor,
                      .supervision = SUPERVISION(.directive = ACTIUM_ESCALATE));
        if (next_to_stop == 1)
            *top = actor;
    }
    next_to_stop = depth;
    return actor;
}

TEST(ON_STEP, a_tree_a_million_deep_stops_from_the_bottom) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor top = 0;
    actium_actor deepest = spawn_chain(runtime, &top, DEPTH);
    EXPECT(actium_path(runtime, deepest, NULL, 0) > DEPTH);
    EXPECT_OK(actium_stop(runtime, top));
    EXPECT_EQUAL(next_to_stop, 0);
}

TEST(ON_FIBER, a_tree_a_million_deep_is_destroyed) {
    actium_actor top = 0;
    spawn_chain(fixture_open(kind), &top, DEPTH);
    fixture_destroy();
    EXPECT_EQUAL(next_to_stop, 0);
}

TEST(ON_FIBER, an_error_escalates_through_many_parents) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor top = 0;
    EXPECT_OK(actium_tell(runtime, spawn_chain(runtime, &top, 1000), 0, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
    EXPECT_EQUAL(next_to_stop, 0);
}

CALLBACK(stop_the_next) {
    if (event->type == ACTIUM_EVENT_STOP && event->context)
        EXPECT_OK(actium_stop(runtime, event->context));
    return ACTIUM_DONE;
}

TEST(ON_STEP, stop_hooks_that_stop_the_next_actor_do_not_exhaust_the_c_stack) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor last = 0;
    for (int at = 0; at < 100000; at++)
        last = SPAWN(runtime, stop_the_next, last, .flags = 0);
    EXPECT_OK(actium_stop(runtime, last));
    EXPECT_EQUAL(actium_children(runtime, 0, NULL, 0), 0);
}

static actium_actor child_named(actium_runtime *runtime, actium_actor parent, int number) {
    char name[16];
    return actium_child(runtime, parent, name, snprintf(name, sizeof name, "%d", number));
}

TEST(ON_STEP, each_of_many_named_children_is_found_while_others_stop) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor parent = SPAWN(runtime, sink, 0, .flags = 0);
    for (int at = 0; at < 100000; at++) {
        char name[16];
        snprintf(name, sizeof name, "%d", at);
        SPAWN(runtime, sink, 0, .parent = parent, .name = name);
    }
    for (int at = 0; at < 100000; at += 3)
        EXPECT_OK(actium_stop(runtime, EXPECT_HANDLE(child_named(runtime, parent, at))));
    for (int at = 0; at < 100000; at++) {
        actium_actor child = child_named(runtime, parent, at);
        EXPECT_EQUAL(child ? actium_serial(runtime, child) : 0, at % 3 ? at + 2 : 0);
        EXPECT_EQUAL(child_named(runtime, 0, at), 0);
    }
}

TEST(ON_STEP, children_are_listed_oldest_first_as_far_as_there_is_room) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor spawned[3];
    actium_actor listed[3] = {0};
    for (int at = 0; at < 3; at++)
        spawned[at] = SPAWN(runtime, sink, 0, .flags = 0);
    EXPECT_HANDLE(actium_spawn_task(runtime, sink, 0, 0));
    EXPECT_EQUAL(actium_children(runtime, 0, listed, 2), 3);
    EXPECT(listed[0] == spawned[0] && listed[1] == spawned[1] && listed[2] == 0);
}

TEST(ON_STEP, a_path_is_stored_only_if_it_fits_with_its_nul) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor parent = SPAWN(runtime, sink, 0, .name = "orders");
    actium_actor child = SPAWN(runtime, sink, 0, .parent = parent);
    char path[20];
    memset(path, '#', sizeof path);
    EXPECT_EQUAL(actium_path(runtime, child, path, 15), 15);
    EXPECT_EQUAL(path[15], '#');
    EXPECT_EQUAL(actium_path(runtime, child, path, 16), 15);
    EXPECT_EQUAL(strcmp(path, "/user/orders/$2"), 0);
    EXPECT_EQUAL(path[16], '#');
}

TEST(ON_STEP, the_paths_of_the_last_256_that_stopped_are_known) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor parent = SPAWN(runtime, sink, 0, .name = "orders");
    actium_actor child = SPAWN(runtime, sink, 0, .parent = parent, .name = "42");
    EXPECT_OK(actium_stop(runtime, parent));
    for (int more = 0; more < 254; more++)
        EXPECT_OK(actium_stop(runtime, SPAWN(runtime, sink, 0, .flags = 0)));
    char path[32];
    EXPECT_EQUAL(actium_path(runtime, child, path, sizeof path), 15);
    EXPECT_EQUAL(strcmp(path, "/user/orders/42"), 0);
}

TEST(ON_STEP, a_name_that_is_not_utf8_or_holds_a_nul_is_refused) {
    actium_runtime *runtime = fixture_open(kind);
    static const char *const names[] = {
        "\x80",         "\xc3",     "\xc0\xaf",         "\xe0\x80\xaf",
        "\xed\xa0\x80", "\xe2\x82", "\xf0\x80\x80\xaf", "\xf4\x90\x80\x80",
        "\xff",         "a\n",
    };
    for (int64_t at = 0; at < COUNT_OF(names); at++)
        EXPECT_EQUAL(fixture_spawn(runtime, probe, 0, (actium_spawn_options){.name = names[at]}),
                     ACTIUM_INVALID_NAME);
    actium_spawn_options cut = {.name = "\xc3\xa9", .name_size = 1};
    EXPECT_EQUAL(fixture_spawn(runtime, probe, 0, cut), ACTIUM_INVALID_NAME);
    actium_spawn_options with_nul = {.name = "a\0b", .name_size = 3};
    EXPECT_EQUAL(fixture_spawn(runtime, probe, 0, with_nul), ACTIUM_INVALID_NAME);
    EXPECT_EQUAL(seen.count, 0);
    SPAWN(runtime, sink, 0, .name = "\xf4\x8f\xbf\xbf \xf0\x9f\x8e\xad");
}

CALLBACK(spawn_while_stopping) {
    if (event->type == ACTIUM_EVENT_STOP)
        *(actium_actor *)(intptr_t)event->context =
            fixture_spawn(runtime, sink, 0, (actium_spawn_options){.parent = event->self});
    return ACTIUM_DONE;
}

TEST(ON_ALL, a_stop_hook_leaves_no_orphan) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor child = 0;
    actium_actor parent = SPAWN(runtime, spawn_while_stopping, (intptr_t)&child, .flags = 0);
    EXPECT_OK(actium_stop(runtime, parent));
    EXPECT(child < 0 || actium_is_alive(runtime, child) == 0);
    EXPECT(fixture_spawn(runtime, probe, 0, (actium_spawn_options){.parent = parent}) < 0);
    EXPECT_EQUAL(seen.count, 0);
}

TEST(ON_STEP, a_handle_stays_stale_however_often_its_memory_is_reused) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor first = SPAWN(runtime, sink, 0, .flags = NO_HOOKS);
    EXPECT_OK(actium_stop(runtime, first));
    for (int64_t left = suite_size(300000, 300000000); left > 0; left--) {
        actium_actor actor = SPAWN(runtime, sink, 0, .flags = NO_HOOKS);
        EXPECT(actor != first);
        EXPECT_OK(actium_stop(runtime, actor));
    }
}

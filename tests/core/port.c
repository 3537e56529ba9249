/* The port: events as results, nested calls, posts, credit and batches. */
#include "host.h"

static actium_runtime *open_port(int kind, actium_callback callback) {
    return host_open((actium_runtime_options){.kind = kind}, callback);
}

/* Records only what reaches actors. */
CALLBACK(record_actors) {
    bool is_for_runtime = event->type >= ACTIUM_EVENT_LOG;
    return is_for_runtime ? sink(runtime, event) : probe(runtime, event);
}

static actium_actor spawn_quiet(actium_runtime *runtime, int64_t context, int64_t capacity) {
    return SPAWN(runtime, NULL, context, .flags = NO_HOOKS, .mailbox_capacity = capacity);
}

static void tell_objects(actium_runtime *runtime, actium_actor actor, int64_t count) {
    while (count-- > 0)
        EXPECT_OK(actium_tell(runtime, actor, ACTIUM_OBJECT, ledger_issue()));
}

static void run(actium_runtime *runtime) {
    EXPECT_OK(host_finish(runtime, actium_run(runtime)));
}

/* The ledger issues tokens from 1, so these are the first objects, in the order told. */
static void expect_objects_in_order(int64_t count) {
    EXPECT_EQUAL(seen.count, count);
    for (int64_t at = 0; at < count; at++)
        EXPECT_EQUAL(record_at(&seen, at)->message.value, at + 1);
}

TEST(ON_ALL, a_runtime_has_no_port_unless_asked) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT(!actium_port_of(runtime));
    EXPECT_EQUAL(actium_continue(runtime), ACTIUM_INVALID_STATE);
    EXPECT_EQUAL(actium_spawn(runtime, NULL, 0, NULL), ACTIUM_INVALID_ARGUMENT);
}

TEST(ON_ALL, hooks_come_as_results_and_the_last_result_is_the_calls_own) {
    actium_runtime *runtime = open_port(kind, record_actors);
    EXPECT_EQUAL(actium_spawn(runtime, NULL, 7, NULL), ACTIUM_CONTINUE);
    actium_actor actor = port->event.self;
    EXPECT_EQUAL(port->event.type, ACTIUM_EVENT_START);
    EXPECT_EQUAL(port->event.context, 7);
    EXPECT_EQUAL(port->serial, 1);
    EXPECT_EQUAL(actium_continue(runtime), actor);
    EXPECT_EQUAL(actium_continue(runtime), ACTIUM_INVALID_STATE);
    EXPECT_OK(host_finish(runtime, actium_stop(runtime, actor)));
    EXPECT_SEEN(ACTIUM_EVENT_STOP, ACTIUM_EVENT_FREE);
    spawn_quiet(runtime, 0, 0);
    EXPECT_EQUAL(port->serial, 2);
}

TEST(ON_ALL, an_outcome_counts_for_one_event_only) {
    actium_runtime *runtime = open_port(kind, record_actors);
    EXPECT_EQUAL(actium_spawn(runtime, NULL, 0, NULL), ACTIUM_CONTINUE);
    int64_t error = ledger_issue();
    port->outcome = actium_fail(runtime, error, "boom");
    EXPECT_EQUAL(host_finish(runtime, actium_continue(runtime)), ACTIUM_USER_ERROR);
    EXPECT_EQUAL(actium_last_error(runtime), error);
    EXPECT_SEEN(ACTIUM_EVENT_FREE);
    EXPECT_HANDLE(host_finish(runtime, actium_spawn(runtime, NULL, 0, NULL)));
}

TEST(ON_ALL, the_outcome_of_a_nested_call_is_not_taken_for_that_of_the_outer) {
    actium_runtime *runtime = open_port(kind, record_actors);
    EXPECT_EQUAL(actium_spawn(runtime, NULL, 0, NULL), ACTIUM_CONTINUE);
    actium_spawn_options options = {.flags = ACTIUM_SKIP_FREE};
    EXPECT_EQUAL(fixture_spawn(runtime, NULL, 0, options), ACTIUM_CONTINUE);
    port->outcome = ACTIUM_FAILED;
    EXPECT_EQUAL(actium_continue(runtime), ACTIUM_USER_ERROR);
    EXPECT_HANDLE(host_finish(runtime, actium_continue(runtime)));
}

CALLBACK(spawn_chain) {
    if (event->type == ACTIUM_EVENT_START && event->context > 0) {
        actium_actor child = EXPECT_HANDLE(
            host_finish(runtime, fixture_spawn(runtime, NULL, event->context - 1,
                                               (actium_spawn_options){.parent = event->self})));
        EXPECT_EQUAL(actium_parent(runtime, child), event->self);
    }
    return record_actors(runtime, event);
}

TEST(ON_ALL, calls_nest) {
    actium_runtime *runtime = open_port(kind, spawn_chain);
    actium_actor top = host_finish(runtime, actium_spawn(runtime, NULL, 49, NULL));
    EXPECT_EQUAL(seen.count, 50);
    EXPECT_EQUAL(record_at(&seen, 49)->self, top);
}

TEST(ON_ALL, c_callbacks_run_beside_the_host) {
    actium_runtime *runtime = open_port(kind, record_actors);
    actium_message object = new_object();
    actium_future answer =
        actium_ask_message(runtime, SPAWN(runtime, echo, 0, .flags = 0), &object, HOUR);
    run(runtime);
    EXPECT_EQUAL(seen.count, 0);
    ledger_return(result_of(runtime, answer).message.value);
}

TEST(ON_ALL, host_code_is_never_put_on_a_stack_of_the_librarys) {
    actium_runtime *runtime = open_port(kind, record_actors);
    EXPECT_EQUAL(
        fixture_spawn(runtime, NULL, 0, (actium_spawn_options){.flags = ACTIUM_WITH_STACK}),
        ACTIUM_INVALID_ARGUMENT);
    EXPECT_EQUAL(actium_spawn_task(runtime, NULL, 0, ACTIUM_WITH_STACK), ACTIUM_INVALID_ARGUMENT);
    EXPECT(actium_serve_in_thread(runtime) < 0);
}

TEST(ON_STEP, only_a_plain_object_takes_the_short_result) {
    actium_runtime *runtime = open_port(kind, record_actors);
    actium_actor actor = spawn_quiet(runtime, 7, 0);
    actium_message messages[] = {new_object(), {.tag = 1}, new_object(), new_object()};
    messages[2].tag = -2;
    messages[3].data = "bytes";
    messages[3].size = 5;
    for (int at = 0; at < 4; at++)
        EXPECT_OK(actium_tell_message(runtime, actor, &messages[at]));
    for (int at = 0; at < 4; at++) {
        int64_t status = actium_step(runtime);
        EXPECT_EQUAL(status, at == 0 ? ACTIUM_CONTINUE_MAIL : ACTIUM_CONTINUE);
        EXPECT_EQUAL(port->event.context, 7);
        EXPECT_EQUAL(port->event.self, actor);
        EXPECT_EQUAL(host_finish(runtime, status), 1);
    }
}

TEST(ON_STEP, a_step_is_one_message_however_many_are_queued) {
    actium_runtime *runtime = open_port(kind, record_actors);
    tell_objects(runtime, spawn_quiet(runtime, 0, 0), 10);
    EXPECT_EQUAL(host_finish(runtime, actium_step(runtime)), 1);
    EXPECT_EQUAL(seen.count, 1);
    EXPECT_EQUAL(host_finish(runtime, actium_drain(runtime, 0)), 9);
}

TEST(ON_ALL, posts_are_carried_out_in_order_by_the_next_call_and_zeroed) {
    actium_runtime *runtime = open_port(kind, record_actors);
    actium_actor actor = spawn_quiet(runtime, 0, 0);
    EXPECT(port->credit >= 3 && port->credit <= ACTIUM_PORT_POSTS);
    for (int posts = 0; posts < 3; posts++)
        host_post(actor, ledger_issue());
    tell_objects(runtime, actor, 1);
    for (int at = 0; at < 8; at += 2)
        EXPECT_EQUAL(port->posts[at], 0);
    host_post(actor, ledger_issue());
    EXPECT_EQUAL(actium_pending_message_count(runtime), 5);
    run(runtime);
    expect_objects_in_order(5);
}

TEST(ON_ALL, credit_never_promises_room_that_a_mailbox_lacks) {
    actium_runtime *runtime = open_port(kind, record_actors);
    spawn_quiet(runtime, 0, ACTIUM_UNBOUNDED);
    actium_actor small = spawn_quiet(runtime, 0, 300);
    int64_t accepted = 0;
    for (;; accepted++) {
        for (int64_t credit = port->credit; credit > 0; credit--, accepted++)
            host_post(small, ledger_issue());
        actium_message object = new_object();
        if (actium_try_tell(runtime, small, &object) == 0) {
            ledger_return(object.value);
            break;
        }
    }
    EXPECT_EQUAL(accepted, 300);
    EXPECT_EQUAL(port->credit, 0);
    run(runtime);
    expect_objects_in_order(300);
    EXPECT(port->credit > 0);
}

TEST(ON_ALL, a_posted_tell_to_a_stopped_or_made_up_actor_is_a_dead_letter) {
    actium_runtime *runtime = open_port(kind, record_actors);
    actium_actor actor = spawn_quiet(runtime, 0, 0);
    EXPECT_OK(host_finish(runtime, actium_stop(runtime, actor)));
    host_post(actor, ledger_issue());
    host_post(12345, ledger_issue());
    EXPECT_EQUAL(actium_dead_letter_count(runtime), 2);
}

TEST(ON_ALL, there_is_no_credit_after_close) {
    actium_runtime *runtime = open_port(kind, record_actors);
    EXPECT_OK(host_finish(runtime, actium_close(runtime)));
    EXPECT_EQUAL(port->credit, 0);
}

TEST(ON_ALL, destroy_carries_out_the_last_posts) {
    actium_runtime *runtime = open_port(kind, record_actors);
    host_post(spawn_quiet(runtime, 0, 0), ledger_issue());
    EXPECT_OK(actium_hold(runtime));
    int64_t status = actium_destroy(runtime);
    EXPECT_OK(host_finish(runtime, status));
    EXPECT_EQUAL(ledger_count_out(), 0);
    EXPECT_EQUAL(port->credit, 0);
    fixture_forget();
    EXPECT_OK(actium_unhold(runtime));
}

/* The actor whose context is another's handle asks it and stops. The other replies. */
CALLBACK(ask_by_posts) {
    if (event->type == ACTIUM_EVENT_RESUME) {
        ledger_return(event->message.value);
        host_post(ACTIUM_POST_STOP_SELF, event->self);
    } else if (event->type == ACTIUM_EVENT_MESSAGE && event->context) {
        actium_future answer = actium_ask_message(runtime, event->context, &event->message, HOUR);
        host_post(ACTIUM_POST_AWAIT, answer);
        host_post(ACTIUM_POST_RELEASE, answer);
        return ACTIUM_PENDING;
    } else if (event->type == ACTIUM_EVENT_MESSAGE) {
        host_post(ACTIUM_POST_REPLY, event->message.value);
    }
    return ACTIUM_DONE;
}

TEST(ON_ALL, posts_reply_await_release_cancel_and_stop) {
    actium_runtime *runtime = open_port(kind, ask_by_posts);
    actium_actor asker = spawn_quiet(runtime, spawn_quiet(runtime, 0, 0), 0);
    host_post(ACTIUM_POST_CANCEL, actium_schedule_once(runtime, HOUR, probe, 0));
    tell_objects(runtime, asker, 1);
    run(runtime);
    EXPECT_EQUAL(seen.count, 0);
    EXPECT_EQUAL(ledger_count_out(), 0);
    EXPECT_EQUAL(actium_is_alive(runtime, asker), 0);
}

CALLBACK(await_nonsense) {
    record_actors(runtime, event);
    if (event->type != ACTIUM_EVENT_START)
        return ACTIUM_DONE;
    host_post(ACTIUM_POST_AWAIT, 12345);
    return ACTIUM_PENDING;
}

TEST(ON_ALL, the_error_of_a_posted_await_comes_as_a_resume) {
    actium_runtime *runtime = open_port(kind, await_nonsense);
    EXPECT_OK(actium_defer(runtime, NULL, 0));
    run(runtime);
    EXPECT_SEEN(ACTIUM_EVENT_START, ACTIUM_EVENT_RESUME);
    EXPECT_EQUAL(record_at(&seen, 1)->detail, ACTIUM_INVALID_HANDLE);
}

TEST(ON_ALL, posts_that_make_no_sense_do_no_harm) {
    actium_runtime *runtime = open_port(kind, record_actors);
    actium_actor actor = spawn_quiet(runtime, 0, 0);
    host_post(ACTIUM_POST_REPLY, ledger_issue());
    for (int64_t post = ACTIUM_POST_AWAIT; post >= ACTIUM_POST_STOP_SELF - 1; post--)
        host_post(post, 12345);
    run(runtime);
    EXPECT_EQUAL(actium_is_alive(runtime, actor), 1);
}

static actium_runtime *open_batch(int kind, actium_actor *actor) {
    actium_runtime *runtime = open_port(kind, record_actors);
    *actor = SPAWN(runtime, NULL, 0, .flags = NO_HOOKS,
                   .supervision = SUPERVISION(.directive = ACTIUM_RESUME));
    tell_objects(runtime, *actor, 10);
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_CONTINUE_BATCH);
    EXPECT(port->batch_size >= 3 && port->batch_size <= 10);
    EXPECT_EQUAL(port->batch_at, 0);
    for (int at = 0; at < 2; at++)
        ledger_return(port->batch[at]);
    port->batch_at = 1;
    return runtime;
}

static void expect_rest_of_batch(actium_runtime *runtime) {
    EXPECT_OK(host_finish(runtime, actium_continue(runtime)));
    EXPECT_EQUAL(seen.count, 8);
    EXPECT_EQUAL(record_at(&seen, 0)->message.value, 3);
}

TEST(ON_REAL_CLOCKS, a_host_handles_a_batch_as_far_as_it_likes) {
    actium_actor actor = 0;
    expect_rest_of_batch(open_batch(kind, &actor));
}

TEST(ON_REAL_CLOCKS, a_call_ends_a_batch_and_sees_the_rest_in_the_mailbox) {
    actium_actor actor = 0;
    actium_runtime *runtime = open_batch(kind, &actor);
    EXPECT_EQUAL(actium_pending_message_count(runtime), 8);
    expect_rest_of_batch(runtime);
}

TEST(ON_REAL_CLOCKS, a_failure_in_a_batch_costs_only_its_own_message) {
    actium_actor actor = 0;
    actium_runtime *runtime = open_batch(kind, &actor);
    port->outcome = ACTIUM_FAILED;
    expect_rest_of_batch(runtime);
    EXPECT_EQUAL(actium_failure_count(runtime), 1);
}

TEST(ON_REAL_CLOCKS, a_stop_in_a_batch_makes_dead_letters_of_the_rest) {
    actium_actor actor = 0;
    actium_runtime *runtime = open_batch(kind, &actor);
    host_post(ACTIUM_POST_STOP_SELF, actor);
    EXPECT_OK(host_finish(runtime, actium_continue(runtime)));
    EXPECT_EQUAL(seen.count, 0);
    EXPECT_EQUAL(actium_dead_letter_count(runtime), 8);
}

CALLBACK(reply_to_odd) {
    if (event->type != ACTIUM_EVENT_MESSAGE || event->message.value % 2 == 0)
        return sink(runtime, event);
    host_post(ACTIUM_POST_REPLY, event->message.value);
    return ACTIUM_DONE;
}

TEST(ON_ALL, each_message_of_a_batch_keeps_its_own_sender) {
    actium_runtime *runtime = open_port(kind, reply_to_odd);
    actium_actor actor = spawn_quiet(runtime, 0, 0);
    actium_future answers[20];
    for (int at = 0; at < 20; at++)
        answers[at] = actium_ask(runtime, actor, ACTIUM_OBJECT, ledger_issue(), ACTIUM_NEVER);
    run(runtime);
    EXPECT_OK(host_finish(runtime, actium_stop(runtime, actor)));
    for (int at = 0; at < 20; at += 2) {
        EXPECT_EQUAL(result_of(runtime, answers[at]).message.value, at + 1);
        EXPECT_EQUAL(result_of(runtime, answers[at + 1]).detail, ACTIUM_ACTOR_STOPPED);
        ledger_return(at + 1);
    }
}

TEST(ON_REAL_CLOCKS, idle_comes_before_a_wait_and_can_end_the_run) {
    actium_runtime *runtime = open_port(kind, record_actors);
    EXPECT_HANDLE(actium_schedule_once(runtime, HOUR, NULL, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_CONTINUE);
    EXPECT_EQUAL(port->event.type, ACTIUM_EVENT_IDLE);
    port->outcome = ACTIUM_ABORTED;
    EXPECT_EQUAL(actium_continue(runtime), ACTIUM_INTERRUPTED);
}

TEST(ON_REAL_CLOCKS, mail_posted_at_idle_is_handled_before_the_wait) {
    actium_runtime *runtime = open_port(kind, record_actors);
    actium_actor actor = spawn_quiet(runtime, 0, 0);
    EXPECT_EQUAL(actium_serve(runtime), ACTIUM_CONTINUE);
    host_post(actor, ledger_issue());
    int64_t status = actium_continue(runtime);
    EXPECT_EQUAL(status, ACTIUM_CONTINUE_MAIL);
    EXPECT_OK(actium_shutdown(runtime, HOUR));
    EXPECT_OK(host_finish(runtime, status));
}

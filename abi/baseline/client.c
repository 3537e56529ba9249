/* A program that was compiled for the recorded ABI, and must go on working with every later
 * library. It passes each struct that crosses the boundary. */
#include <actium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)

enum { ADD = 1, TOTAL, FAIL };

static void expect(int holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "the old client expected that %s\n", condition);
        exit(EXIT_FAILURE);
    }
}

static int32_t add_up(actium_runtime *runtime, const actium_event *event) {
    int64_t *total = (int64_t *)(intptr_t)event->context;
    if (event->type == ACTIUM_EVENT_START)
        *total = 0;
    if (event->type != ACTIUM_EVENT_MESSAGE)
        return ACTIUM_DONE;
    if (event->message.tag == FAIL)
        return actium_fail(runtime, 0, event->message.data);
    if (event->message.tag == TOTAL)
        EXPECT(actium_reply(runtime, event->self, TOTAL, *total) == ACTIUM_OK);
    *total += event->message.value;
    return ACTIUM_DONE;
}

static int64_t total_of(actium_runtime *runtime, actium_actor actor) {
    actium_future answer = actium_ask(runtime, actor, TOTAL, 0, ACTIUM_NEVER);
    actium_event result;
    EXPECT(actium_run(runtime) >= 0);
    EXPECT(actium_result(runtime, answer, 0, &result) == ACTIUM_OK);
    EXPECT(result.type == ACTIUM_EVENT_SETTLED && result.subject == answer);
    EXPECT(actium_release(runtime, answer) == ACTIUM_OK);
    return result.message.value;
}

static actium_actor spawn_adder(actium_runtime *runtime, int64_t *total) {
    actium_supervision supervision = {.size = sizeof supervision, .directive = ACTIUM_RESUME};
    actium_spawn_options options = {.size = sizeof options,
                                    .name = "adder",
                                    .name_size = 5,
                                    .mailbox_capacity = 2,
                                    .supervision = &supervision};
    actium_actor adder = actium_spawn(runtime, add_up, (intptr_t)total, &options);
    char path[32];
    EXPECT(actium_path(runtime, adder, path, sizeof path) > 0);
    EXPECT(strcmp(path, "/user/adder") == 0);
    return adder;
}

static void check_mail(actium_runtime *runtime, actium_actor adder) {
    EXPECT(actium_tell(runtime, adder, ADD, 40) == ACTIUM_OK);
    EXPECT(actium_tell(runtime, adder, ADD, 2) == ACTIUM_OK);
    EXPECT(actium_tell(runtime, adder, ADD, 1) == ACTIUM_MAILBOX_FULL);
    EXPECT(actium_run(runtime) >= 0);
    EXPECT(total_of(runtime, adder) == 42);
}

static void check_failure(actium_runtime *runtime, actium_actor adder) {
    actium_message poison = {.tag = FAIL, .data = "poison", .size = sizeof "poison"};
    actium_event failure;
    EXPECT(actium_tell_message(runtime, adder, &poison) == ACTIUM_OK);
    EXPECT(total_of(runtime, adder) == 42);
    EXPECT(actium_failure_at(runtime, 0, &failure) >= 0);
    EXPECT(failure.subject == adder && strstr(failure.text, "poison") != NULL);
}

static void check_port(void) {
    actium_runtime_options options = {.size = sizeof options, .flags = ACTIUM_WITH_PORT};
    actium_runtime *runtime = NULL;
    EXPECT(actium_create(&options, &runtime) == ACTIUM_OK);
    actium_port *port = actium_port_of(runtime);
    EXPECT(actium_spawn(runtime, NULL, 7, NULL) == ACTIUM_CONTINUE);
    EXPECT(port->event.type == ACTIUM_EVENT_START && port->event.context == 7);
    EXPECT(actium_continue(runtime) == port->spawned);
    for (int64_t status = actium_destroy(runtime); status == ACTIUM_CONTINUE;)
        status = actium_continue(runtime);
}

int main(void) {
    EXPECT(actium_abi_version() / 65536 == ACTIUM_ABI_MAJOR);
    EXPECT(actium_abi_version() % 65536 >= ACTIUM_ABI_MINOR);
    for (int64_t kind = ACTIUM_RUNTIME_FIBER; kind <= ACTIUM_RUNTIME_REACTOR; kind++) {
        actium_runtime_options options = {.size = sizeof options, .kind = kind};
        actium_runtime *runtime = NULL;
        int64_t total = -1;
        EXPECT(actium_create(&options, &runtime) == ACTIUM_OK);
        actium_actor adder = spawn_adder(runtime, &total);
        check_mail(runtime, adder);
        check_failure(runtime, adder);
        EXPECT(actium_close(runtime) == ACTIUM_OK);
        EXPECT(actium_destroy(runtime) == ACTIUM_OK);
    }
    check_port();
    return EXIT_SUCCESS;
}

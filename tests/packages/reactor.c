#include <actium.h>
#include <stdio.h>

static int32_t twice(actium_runtime *runtime, const actium_event *event) {
    if (event->type == ACTIUM_EVENT_MESSAGE)
        actium_reply(runtime, event->self, 0, 2 * event->message.value);
    return ACTIUM_DONE;
}

static int64_t on_the_pool(int64_t number) {
    return number + 1;
}

static int64_t value_of(actium_runtime *runtime, actium_future future) {
    actium_event result = {0};
    actium_run(runtime);
    actium_result(runtime, future, 0, &result);
    return result.message.value;
}

int main(void) {
    actium_runtime_options options = {.size = sizeof options, .kind = ACTIUM_RUNTIME_REACTOR};
    actium_runtime *runtime = NULL;
    if (actium_create(&options, &runtime) < 0)
        return 1;
    actium_actor doubler = actium_spawn(runtime, twice, 0, NULL);
    int64_t half = value_of(runtime, actium_run_blocking(runtime, on_the_pool, 20, 0));
    int64_t answer = value_of(runtime, actium_ask(runtime, doubler, 0, half, ACTIUM_NEVER));
    printf("%d from %s\n", (int)answer, actium_version());
    return actium_destroy(runtime) < 0;
}

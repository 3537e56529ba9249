#include "classic.h"

bool repaired;
struct world world;

const struct classic *classic_at(int index) {
    const struct classic *lists[] = {race_classics, protocol_classics, fault_classics};
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++)
        for (const struct classic *classic = lists[list]; classic->name; classic++)
            if (index-- == 0)
                return classic;
    return NULL;
}

static const char *play(actium_runtime *runtime, int64_t classic) {
    world = (struct world){0};
    return ((const struct classic *)(intptr_t)classic)->play(runtime);
}

actium_finding classic_explore(const struct classic *classic, bool is_repaired, int64_t seed) {
    actium_explore_options options = {
        .size = sizeof options, .flags = classic->faults, .seed = seed};
    actium_finding finding = {.verdict = ACTIUM_VERDICT_INVALID};
    actium_explorer *explorer = NULL;
    repaired = is_repaired;
    if (actium_explorer_create(&options, &explorer) == ACTIUM_OK) {
        actium_explore(explorer, NULL, play, (intptr_t)classic, &finding);
        actium_explorer_destroy(explorer);
    }
    finding.schedule = finding.text = finding.diagram = "";
    return finding;
}

actium_actor spawn(actium_runtime *runtime, actium_callback handler, int64_t context) {
    actium_spawn_options options = {.size = sizeof options,
                                    .flags = ACTIUM_WITH_STACK | ACTIUM_SKIP_FIRST_START |
                                             ACTIUM_SKIP_STOP | ACTIUM_SKIP_FREE |
                                             ACTIUM_SKIP_PRE_RESTART};
    return actium_spawn(runtime, handler, context, &options);
}

void start_task(actium_runtime *runtime, actium_callback task, int64_t context) {
    actium_spawn_task(runtime, task, context, ACTIUM_WITH_STACK);
}

int64_t ask(actium_runtime *runtime, actium_actor to, enum tag tag, int64_t value) {
    actium_event result;
    int32_t status =
        actium_wait(runtime, actium_ask(runtime, to, tag, value, ACTIUM_NEVER), &result);
    return status < 0 ? status : result.message.value;
}

int32_t answer(actium_runtime *runtime, const actium_event *event, int64_t value) {
    return actium_reply(runtime, event->self, DONE, value);
}

int32_t cell(actium_runtime *runtime, const actium_event *event) {
    int64_t *value = &world.values[event->context];
    if (event->type != ACTIUM_EVENT_MESSAGE)
        return ACTIUM_DONE;
    if (event->message.tag != GET)
        *value = event->message.value + (event->message.tag == ADD ? *value : 0);
    return answer(runtime, event, *value);
}

const char *run(actium_runtime *runtime) {
    int64_t status = actium_run(runtime);
    return status < 0 ? actium_status_name(status) : NULL;
}

const char *run_and_expect(actium_runtime *runtime, int index, int64_t value,
                           const char *complaint) {
    const char *failure = run(runtime);
    return failure || world.values[index] == value ? failure : complaint;
}

/* Usage: report mermaid|perfetto|metrics TEXT...
 *
 * Prints the report of a run in which each text is a message, a dead letter and a failure, and if
 * it can be, an actor's name. */
#include "../../examples/must.h"

#include <actium.h>
#include <stdio.h>
#include <string.h>

static int32_t describe(actium_runtime *runtime, const actium_event *event) {
    must(runtime, actium_describe(runtime, event->message.data));
    return ACTIUM_DONE;
}

static int32_t fail_with_message(actium_runtime *runtime, const actium_event *event) {
    if (event->type != ACTIUM_EVENT_MESSAGE)
        return ACTIUM_DONE;
    return actium_fail(runtime, 0, event->message.data);
}

static void play(actium_runtime *runtime, const char *text) {
    actium_supervision stop = {.size = sizeof stop, .directive = ACTIUM_STOP};
    actium_spawn_options options = {.size = sizeof options, .supervision = &stop};
    actium_spawn_options named = options;
    named.name = text;
    named.name_size = (int64_t)strlen(text);
    actium_actor actor = actium_spawn(runtime, fail_with_message, 0, &named);
    if (actor == ACTIUM_INVALID_NAME)
        actor = actium_spawn(runtime, fail_with_message, 0, &options);

    actium_message message = {.data = text, .size = named.name_size + 1};
    must(runtime, actium_tell_message(runtime, must(runtime, actor), &message));
    must(runtime, actium_tell_message(runtime, actor, &message));
    must(runtime, actium_drain(runtime, 0));
}

int main(int argc, char **argv) {
    if (argc < 2)
        return 2;
    actium_runtime_options options = {
        .size = sizeof options, .kind = ACTIUM_RUNTIME_STEP, .describe = describe};
    actium_runtime *runtime = NULL;
    must(NULL, actium_create(&options, &runtime));
    must(runtime, actium_trace(runtime, 10000));
    for (int i = 2; i < argc; i++)
        play(runtime, argv[i]);

    int64_t kind = strcmp(argv[1], "mermaid") == 0    ? ACTIUM_REPORT_MERMAID
                   : strcmp(argv[1], "perfetto") == 0 ? ACTIUM_REPORT_PERFETTO
                                                      : ACTIUM_REPORT_METRICS;
    const char *text = NULL;
    must(runtime, actium_report(runtime, kind, &text));
    fputs(text, stdout);
    must(runtime, actium_close(runtime));
    actium_destroy(runtime);
    return 0;
}

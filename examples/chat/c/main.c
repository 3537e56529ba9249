/* Usage: chat [ADDRESS]. Serves the chat until SIGINT or SIGTERM. */
#include "../../must.h"
#include "chat.h"

#include <actium.h>
#include <stdio.h>

static int32_t log_line(actium_runtime *runtime, const actium_event *event) {
    (void)runtime;
    fprintf(stderr, "%s\n", event->text);
    return ACTIUM_DONE;
}

/* This runs inside actium_serve(), so whoever reads it may send SIGTERM at once. */
static int32_t announce(actium_runtime *runtime, const actium_event *event) {
    char address[ACTIUM_MAX_ADDRESS];
    must(runtime, actium_address(runtime, event->context, 0, address));
    printf("listening on %s\n", address);
    fflush(stdout);
    return ACTIUM_DONE;
}

int main(int argc, char **argv) {
    actium_runtime_options options = {
        .size = sizeof options, .kind = ACTIUM_RUNTIME_REACTOR, .log = log_line};
    actium_runtime *runtime = NULL;
    must(NULL, actium_create(&options, &runtime));

    actium_socket listener = actium_listen(runtime, argc > 1 ? argv[1] : "127.0.0.1:0");
    must(runtime, chat_start(runtime, must(runtime, listener)));
    must(runtime, actium_defer(runtime, announce, listener));
    must(runtime, actium_serve(runtime));

    must(runtime, actium_close(runtime));
    actium_destroy(runtime);
    return 0;
}

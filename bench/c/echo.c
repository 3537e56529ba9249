/* The echo workloads on Actium, with one actor for each connection. */
#include "echo.h"
#include "workload.h"

#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

echo_load echo_load_start(int port, int idle, int64_t round_trips) {
    char numbers[4][24];
    const int64_t values[4] = {port, ECHO_BUSY, idle, round_trips};
    for (int i = 0; i < 4; i++)
        snprintf(numbers[i], sizeof numbers[i], "%" PRId64, values[i]);
    char *arguments[] = {ECHO_CLIENT, numbers[0], numbers[1], numbers[2], numbers[3], NULL};
    char *environment[] = {NULL};

    echo_load load = {.round_trips = round_trips};
    int error = posix_spawn(&load.client, ECHO_CLIENT, NULL, NULL, arguments, environment);
    expect("the error of starting echo-client", error, 0);
    load.start = cpu_nanoseconds();
    return load;
}

double echo_load_finish(const echo_load *load) {
    double elapsed = cpu_nanoseconds() - load->start;
    int status = -1;
    waitpid(load->client, &status, 0);
    expect("the status of echo-client", status, 0);
    return elapsed / (double)load->round_trips;
}

static int32_t echo_back(actium_runtime *runtime, const actium_event *event) {
    const actium_message *bytes = &event->message;
    if (event->type == ACTIUM_EVENT_DATA)
        must(runtime, actium_try_write(runtime, event->subject, bytes->data, bytes->size));
    else
        must(runtime, actium_stop(runtime, event->self));
    return ACTIUM_DONE;
}

static int32_t take_connections(actium_runtime *runtime, const actium_event *event) {
    if (event->type != ACTIUM_EVENT_ACCEPTED)
        return ACTIUM_DONE;
    int *awaited = (int *)(intptr_t)event->context;
    actium_actor owner = spawn_plain(runtime, echo_back, NULL);
    must(runtime, actium_deliver(runtime, event->message.value, owner));
    if (--*awaited == 0)
        must(runtime, actium_close_socket(runtime, event->subject));
    return ACTIUM_DONE;
}

static double echo_on_actium(actium_runtime *runtime, int idle, int64_t round_trips) {
    int awaited = ECHO_BUSY + idle;
    char address[ACTIUM_MAX_ADDRESS];
    actium_socket listener = must(runtime, actium_listen(runtime, "127.0.0.1:0"));
    must(runtime, actium_address(runtime, listener, 0, address));
    actium_actor server = spawn_plain(runtime, take_connections, &awaited);
    must(runtime, actium_deliver(runtime, listener, server));

    int port = (int)strtol(strchr(address, ':') + 1, NULL, 10);
    echo_load load = echo_load_start(port, idle, round_trips);
    must(runtime, actium_run(runtime));
    return echo_load_finish(&load);
}

double bench_echo(actium_runtime *runtime, int64_t size) {
    return echo_on_actium(runtime, 0, size);
}

double bench_echo_idle(actium_runtime *runtime, int64_t size) {
    return echo_on_actium(runtime, ECHO_IDLE, size);
}

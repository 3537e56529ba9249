/* Bugs that show only when time passes, an actor fails or the network misbehaves. */
#include "classic.h"

enum { MILLISECOND = 1000000, TIMEOUT = 50 * MILLISECOND };

/* The answer carries the number of its request. */
HANDLER(number_server) {
    return answer(runtime, event, event->message.value);
}

/* It makes two requests, one at a time, and goes on at an answer or at RESET from its timer. */
HANDLER(impatient_client) {
    int64_t *request = &world.values[1];
    bool is_stale = event->message.tag == DONE && event->message.value != *request;
    if (is_stale && repaired)
        return ACTIUM_DONE;
    world.values[0] += is_stale;
    if (++*request > 2)
        return actium_cancel_timer(runtime, event->self, "k", 1);
    actium_start_timer(runtime, event->self, "k", 1, &(actium_message){.tag = RESET}, TIMEOUT, 0);
    return actium_tell(runtime, world.actors[0], GET, *request);
}

static const char *reply_after_timeout(actium_runtime *runtime) {
    world.actors[0] = spawn(runtime, number_server, 0);
    actium_tell(runtime, spawn(runtime, impatient_client, 0), GO, 0);
    return run_and_expect(runtime, 0, 0, "a late reply was taken for the next one");
}

/* The repair remembers the key of the payment. */
HANDLER(till) {
    world.values[0] += !repaired || world.values[1] != event->message.value;
    world.values[1] = event->message.value;
    return answer(runtime, event, 0);
}

HANDLER(pay_until_answered) {
    while (actium_wait(runtime, actium_ask(runtime, world.actors[0], ADD, 1, TIMEOUT), NULL) ==
           ACTIUM_TIMEOUT)
        continue;
    return ACTIUM_DONE;
}

static const char *retry_charges_twice(actium_runtime *runtime) {
    world.actors[0] = spawn(runtime, till, 0);
    start_task(runtime, pay_until_answered, 0);
    return run_and_expect(runtime, 0, 1, "a retry charged twice");
}

/* The repair waits for each acknowledgement, and sends the job again if its worker has failed. */
HANDLER(hand_out_jobs) {
    for (int jobs = 0; jobs < 3; jobs++)
        while ((repaired ? ask(runtime, world.actors[0], ADD, 1)
                         : actium_tell(runtime, world.actors[0], ADD, 1)) == ACTIUM_ACTOR_FAILED)
            continue;
    return ACTIUM_DONE;
}

static const char *unacknowledged_job(actium_runtime *runtime) {
    world.actors[0] = spawn(runtime, cell, 0);
    start_task(runtime, hand_out_jobs, 0);
    return run_and_expect(runtime, 0, 3, "a job was lost in a restart");
}

static actium_socket connection_of(actium_runtime *runtime, actium_future future) {
    actium_event result;
    int32_t status = actium_wait(runtime, future, &result);
    return status < 0 ? status : result.message.value;
}

/* Returns the number of bytes, or a negative status. */
static int64_t read_some(actium_runtime *runtime, actium_socket socket, int64_t timeout) {
    actium_event result;
    int32_t status = actium_wait(runtime, actium_read(runtime, socket, 100, timeout), &result);
    return status < 0 ? status : result.message.size;
}

HANDLER(send_frame) {
    actium_socket socket =
        connection_of(runtime, actium_connect(runtime, "server:1", ACTIUM_NEVER));
    actium_try_write(runtime, socket, "12345678", 8);
    return actium_close_socket(runtime, socket);
}

/* Starts a client that sends one frame of eight bytes, and returns the server's end. */
static actium_socket meet_client(actium_runtime *runtime) {
    actium_socket listener = actium_listen(runtime, "server:1");
    start_task(runtime, send_frame, 0);
    return connection_of(runtime, actium_accept(runtime, listener, ACTIUM_NEVER));
}

HANDLER(read_one_frame) {
    actium_socket socket = meet_client(runtime);
    int64_t size = 0;
    do
        world.values[0] += size = read_some(runtime, socket, ACTIUM_NEVER);
    while (repaired && size > 0);
    return ACTIUM_DONE;
}

static const char *one_read_for_one_frame(actium_runtime *runtime) {
    start_task(runtime, read_one_frame, 0);
    return run_and_expect(runtime, 0, 8, "half a frame was taken for a whole one");
}

const struct classic fault_classics[] = {
    {"reply after timeout", reply_after_timeout, ACTIUM_FAULT_TIME},
    {"retry that charges twice", retry_charges_twice, ACTIUM_FAULT_TIME},
    {"unacknowledged job lost in a restart", unacknowledged_job, ACTIUM_FAULT_FAIL},
    {"one read taken for one frame", one_read_for_one_frame, ACTIUM_FAULT_SPLIT},
    {NULL, NULL, 0},
};

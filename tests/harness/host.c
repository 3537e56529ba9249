#include "host.h"

actium_port *port;
static actium_callback dispatch;
static int64_t batch_endings;

void host_attach(actium_runtime *runtime, actium_callback callback) {
    port = actium_port_of(runtime);
    dispatch = callback;
}

actium_runtime *host_open(actium_runtime_options options, actium_callback callback) {
    options.flags |= ACTIUM_WITH_PORT;
    actium_runtime *runtime = fixture_open_with(options);
    host_attach(runtime, callback);
    EXPECT(port);
    return runtime;
}

void host_end_batch(void) {
    batch_endings++;
}

void host_post(int64_t first, int64_t second) {
    int64_t at = 0;
    while (port->posts[at])
        at += 2;
    EXPECT(at < 2 * ACTIUM_PORT_POSTS);
    port->posts[at + 1] = second;
    port->posts[at] = first;
    if (first < 0)
        host_end_batch();
}

/* Takes only the fields that the short results promise. */
static actium_event mail_event(int64_t value) {
    return (actium_event){.type = ACTIUM_EVENT_MESSAGE,
                          .context = port->event.context,
                          .self = port->event.self,
                          .message = {.tag = ACTIUM_OBJECT, .value = value}};
}

static int32_t handle_batch(actium_runtime *runtime) {
    int64_t endings = batch_endings;
    int64_t size = port->batch_size;
    int32_t outcome = ACTIUM_DONE;
    EXPECT(size > 0 && size <= ACTIUM_PORT_BATCH);
    for (int64_t at = 0; at < size && outcome == ACTIUM_DONE && endings == batch_endings; at++) {
        actium_event event = mail_event(port->batch[at]);
        port->batch_at = at;
        outcome = dispatch(runtime, &event);
    }
    return outcome;
}

static int32_t handle(actium_runtime *runtime, int64_t status) {
    if (status == ACTIUM_CONTINUE_BATCH)
        return handle_batch(runtime);
    actium_event event =
        status == ACTIUM_CONTINUE_MAIL ? mail_event(port->event.message.value) : port->event;
    return dispatch(runtime, &event);
}

int64_t host_finish(actium_runtime *runtime, int64_t status) {
    while (status <= ACTIUM_CONTINUE && status >= ACTIUM_CONTINUE_BATCH) {
        int32_t outcome = handle(runtime, status);
        if (outcome != ACTIUM_DONE)
            port->outcome = outcome;
        status = actium_continue(runtime);
    }
    return status;
}

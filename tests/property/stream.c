#include "stream.h"

#include "pick.h"
#include "wire.h"

#include <string.h>

enum { MAX_STREAMS = 1024 };

static struct stream {
    actium_socket handle;
    bool is_listener;
    bool was_closed;
    /* A read's future may have taken bytes that nobody looked at. */
    bool has_gaps;
    int64_t position;
    const struct agent *receiver;
} streams[MAX_STREAMS];
static int64_t stream_count;

void streams_reset(void) {
    stream_count = 0;
}

static void close_stream(struct stream *stream) {
    int32_t status = actium_close_socket(program.runtime, stream->handle);
    HOLDS(status == ACTIUM_OK || status == ACTIUM_CLOSED);
    stream->was_closed = true;
}

void streams_close(void) {
    for (int64_t at = 0; at < stream_count; at++)
        close_stream(&streams[at]);
}

static void add(actium_socket handle, bool is_listener) {
    HOLDS(stream_count < MAX_STREAMS);
    if (handle > 0)
        streams[stream_count++] = (struct stream){.handle = handle, .is_listener = is_listener};
}

static void expect_connection(actium_future future) {
    if (hold(future) > 0)
        program.futures[program.future_count - 1].gives_stream = true;
}

static void collect_connections(void) {
    for (int64_t at = 0; at < program.future_count; at++) {
        struct held_future *held = &program.futures[at];
        actium_event result;
        if (!held->gives_stream || held->is_released ||
            actium_result(program.runtime, held->handle, 0, &result) != ACTIUM_OK)
            continue;
        held->gives_stream = false;
        add(result.detail == ACTIUM_OK ? result.message.value : 0, false);
    }
}

static int64_t some_timeout(void) {
    return one_in(2) ? ACTIUM_NEVER : some_time();
}

/* Each write is whole periods of the stream, so the stream holds whichever writes are taken. Only
 * in memory are they large enough to fill a socket, whose lingering takes seconds. */
static void write_to(const struct stream *stream) {
    int64_t periods = random_below(program.kind == ACTIUM_RUNTIME_STEP && one_in(2) ? 1200 : 4);
    const char *bytes = wire_stream_at(0);
    if (one_in(2))
        program_call(
            actium_try_write(program.runtime, stream->handle, bytes, periods * WIRE_PERIOD));
    else
        hold(actium_write(program.runtime, stream->handle, bytes, periods * WIRE_PERIOD,
                          some_timeout()));
}

static void give(struct stream *stream, const struct agent *owner) {
    bool delivers = !one_in(4);
    int64_t status = delivers
                         ? actium_deliver(program.runtime, stream->handle, owner->self)
                         : actium_own(program.runtime, stream->handle, one_in(2) ? owner->self : 0);
    if (program_call(status) == ACTIUM_OK)
        stream->receiver = delivers ? owner : NULL;
}

static void use(struct stream *stream) {
    if (one_in(10)) {
        close_stream(stream);
    } else if (one_in(3)) {
        give(stream, some_actor());
    } else if (stream->is_listener) {
        expect_connection(actium_accept(program.runtime, stream->handle, some_timeout()));
    } else if (one_in(4)) {
        int64_t most = 1 + random_below(100000);
        stream->has_gaps |=
            hold(actium_read(program.runtime, stream->handle, most, some_timeout())) > 0;
    } else {
        write_to(stream);
    }
}

void stream_move(struct agent *agent) {
    (void)agent;
    const char *address = one_in(4) ? "unix:rare" : "unix:common";
    if (one_in(2))
        collect_connections();
    if (stream_count == 0 || one_in(10))
        add(program_call(actium_listen(program.runtime, address)), true);
    else if (one_in(8))
        expect_connection(actium_connect(program.runtime, address, some_timeout()));
    else
        use(&streams[random_below(stream_count)]);
}

void stream_check_mail(const struct agent *agent, const actium_event *event) {
    struct stream *stream = streams;
    while (stream < streams + stream_count && stream->handle != event->subject)
        stream++;
    HOLDS(stream < streams + stream_count);
    if (event->type == ACTIUM_EVENT_CLOSED) {
        stream->receiver = stream->receiver == agent ? NULL : stream->receiver;
        return;
    }
    HOLDS(stream->receiver == agent && !stream->was_closed);
    HOLDS(stream->is_listener == (event->type == ACTIUM_EVENT_ACCEPTED));
    if (stream->is_listener) {
        add(event->message.value, false);
        return;
    }
    if (stream->has_gaps || program.lacks_memory)
        stream->position = *(const unsigned char *)event->message.data;
    HOLDS(memcmp(event->message.data, wire_stream_at(stream->position),
                 (size_t)event->message.size) == 0);
    stream->position += event->message.size;
}

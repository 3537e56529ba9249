#include "wire.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PIECE = 10000 };

struct wire wire_listen(int kind) {
    struct wire wire = {.runtime = fixture_open(kind)};
    wire.listener = EXPECT_HANDLE(actium_listen(wire.runtime, "127.0.0.1:0"));
    EXPECT(actium_address(wire.runtime, wire.listener, 0, wire.address) > 0);
    return wire;
}

struct wire wire_open(int kind) {
    struct wire wire = wire_listen(kind);
    wire_connect(&wire);
    return wire;
}

static actium_socket connection_of(const struct wire *wire, actium_future future) {
    actium_event result = run_for_result(wire->runtime, future);
    EXPECT_OK(result.detail);
    EXPECT_OK(actium_release(wire->runtime, future));
    return EXPECT_HANDLE(result.message.value);
}

actium_socket wire_dial(const struct wire *wire) {
    return connection_of(wire, actium_connect(wire->runtime, wire->address, ACTIUM_NEVER));
}

void wire_connect(struct wire *wire) {
    wire->client = wire_dial(wire);
    wire->server = connection_of(wire, actium_accept(wire->runtime, wire->listener, ACTIUM_NEVER));
}

int wire_dial_by_hand(const struct wire *wire) {
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)strtol(strchr(wire->address, ':') + 1, NULL, 10)),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    EXPECT_OK(connect(descriptor, (const struct sockaddr *)&address, sizeof address));
    return descriptor;
}

void wire_reset(int descriptor) {
    struct linger none = {.l_onoff = 1};
    EXPECT_OK(setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &none, sizeof none));
    EXPECT_OK(close(descriptor));
}

void wire_say(const struct wire *wire, actium_socket socket, const char *text) {
    EXPECT_OK(actium_try_write(wire->runtime, socket, text, (int64_t)strlen(text)));
}

void wire_expect(const struct wire *wire, actium_socket socket, const char *text) {
    int64_t left = (int64_t)strlen(text);
    do {
        actium_future read = actium_read(wire->runtime, socket, left ? left : 1, ACTIUM_NEVER);
        actium_event result = run_for_result(wire->runtime, read);
        int64_t size = result.message.size;
        EXPECT_OK(result.detail);
        EXPECT(left ? size > 0 && memcmp(result.message.data, text, (size_t)size) == 0 : size == 0);
        EXPECT_OK(actium_release(wire->runtime, read));
        text += size;
        left -= size;
    } while (left > 0);
}

const char *wire_stream_at(int64_t position) {
    static char stream[WIRE_LONGEST_PIECE + WIRE_PERIOD];
    if (!stream[1])
        for (size_t at = 0; at < sizeof stream; at++)
            stream[at] = (char)(at % WIRE_PERIOD);
    return stream + position % WIRE_PERIOD;
}

void wire_check_stream(const actium_message *piece, int64_t position) {
    EXPECT(piece->size > 0 && piece->size <= ACTIUM_MAX_READ);
    EXPECT(memcmp(piece->data, wire_stream_at(position), (size_t)piece->size) == 0);
}

int64_t wire_fill(const struct wire *wire, actium_socket socket) {
    int64_t taken = 0;
    /* The system's buffers go on moving and growing for a while after they first fill. */
    for (int quiet_rounds = 0; quiet_rounds < 4;) {
        int32_t status = actium_try_write(wire->runtime, socket, wire_stream_at(taken), PIECE);
        if (status == ACTIUM_SOCKET_FULL) {
            EXPECT_OK(actium_run_for(wire->runtime, 20 * MILLISECOND));
            quiet_rounds++;
            continue;
        }
        EXPECT_OK(status);
        EXPECT(taken < 256 * (INT64_C(1) << 20));
        quiet_rounds = 0;
        taken += PIECE;
    }
    return taken;
}

void wire_expect_stream(const struct wire *wire, actium_socket socket, int64_t from, int64_t to) {
    while (from < to) {
        actium_future read = actium_read(wire->runtime, socket, to - from, ACTIUM_NEVER);
        actium_event result = run_for_result(wire->runtime, read);
        EXPECT_OK(result.detail);
        wire_check_stream(&result.message, from);
        from += result.message.size;
        EXPECT_OK(actium_release(wire->runtime, read));
    }
}

bool wire_is_closed(const struct wire *wire, actium_socket socket) {
    char address[ACTIUM_MAX_ADDRESS];
    return actium_address(wire->runtime, socket, 0, address) == ACTIUM_SOCKET_CLOSED;
}

/* A connection for tests: on the loopback interface, or in memory on the step runtime. */
#ifndef WIRE_H
#define WIRE_H

#include "fixture.h"

struct wire {
    actium_runtime *runtime;
    actium_socket listener;
    char address[ACTIUM_MAX_ADDRESS];
    /* The two ends of the latest connection. */
    actium_socket client;
    actium_socket server;
};

/* Opens the fixture and listens on a free port. wire_open() also makes one connection. */
struct wire wire_listen(int kind);
struct wire wire_open(int kind);

/* The first makes a client's end only. The second accepts it too. */
actium_socket wire_dial(const struct wire *wire);
void wire_connect(struct wire *wire);

/* A blocking socket of the system's, connected to the listener. */
int wire_dial_by_hand(const struct wire *wire);
/* Closes such a socket so that its peer is reset. */
void wire_reset(int descriptor);

void wire_say(const struct wire *wire, actium_socket socket, const char *text);
/* Reads exactly this text, or with "" the end of the stream. */
void wire_expect(const struct wire *wire, actium_socket socket, const char *text);

/* The stream's byte at each position is fixed, so that a reader can check order and loss. */
const char *wire_stream_at(int64_t position);
/* The period is a prime, so that no buffer's size hides a slip. */
enum { WIRE_PERIOD = 251, WIRE_LONGEST_PIECE = 1 << 20 };
void wire_check_stream(const actium_message *piece, int64_t position);
/* Writes the stream until the socket is full, and stays so. Returns how much it took. */
int64_t wire_fill(const struct wire *wire, actium_socket socket);
/* Reads the stream from one position up to another. */
void wire_expect_stream(const struct wire *wire, actium_socket socket, int64_t from, int64_t to);

bool wire_is_closed(const struct wire *wire, actium_socket socket);

#endif

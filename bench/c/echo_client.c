/* The load for every language's echo server.
 *
 * Usage: echo-client PORT BUSY IDLE ROUND_TRIPS
 *
 * Opens IDLE and then BUSY connections to 127.0.0.1. Each busy one keeps one message on its way,
 * until they have made ROUND_TRIPS in all. Every byte that comes back is checked. */
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/socket.h>

enum { MESSAGE_SIZE = 64, MOST_BUSY = 1000, PATIENCE_MS = 30000 };

typedef struct {
    int descriptor;
    size_t echoed;
    unsigned char message[MESSAGE_SIZE];
} connection;

static _Noreturn void die(const char *reason) {
    fprintf(stderr, "echo-client: %s\n", reason);
    exit(EXIT_FAILURE);
}

static long checked(const char *call, long result) {
    if (result < 0) {
        perror(call);
        die("a system call failed");
    }
    return result;
}

static long number(const char *text, long most) {
    char *rest = NULL;
    long value = strtol(text, &rest, 10);
    if (rest == text || *rest || value < 0 || value > most)
        die("an argument is not a number in its range");
    return value;
}

static int connect_to(long port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int descriptor = (int)checked("socket", socket(AF_INET, SOCK_STREAM, 0));
    checked("connect", connect(descriptor, (struct sockaddr *)&address, sizeof address));
    checked("setsockopt", setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)));
    return descriptor;
}

/* No two messages are alike, so an echo that is stale or meant for another connection is caught. */
static void send_message(connection *line, long serial) {
    for (size_t i = 0; i < MESSAGE_SIZE; i++)
        line->message[i] = (unsigned char)(((uint64_t)serial >> (i % 8 * 8)) + i);
    line->echoed = 0;
    checked("send", send(line->descriptor, line->message, MESSAGE_SIZE, MSG_NOSIGNAL));
}

/* Returns whether the whole message is back. */
static bool receive_echo(connection *line) {
    unsigned char echo[MESSAGE_SIZE + 1];
    size_t size = (size_t)checked("recv", recv(line->descriptor, echo, sizeof echo, 0));
    if (size == 0)
        die("the server closed a connection");
    if (size > MESSAGE_SIZE - line->echoed || memcmp(echo, line->message + line->echoed, size) != 0)
        die("the server sent back something else");
    line->echoed += size;
    return line->echoed == MESSAGE_SIZE;
}

static void make_round_trips(long port, long busy, long round_trips) {
    static connection lines[MOST_BUSY];
    static struct epoll_event ready[MOST_BUSY];
    int poller = (int)checked("epoll_create1", epoll_create1(0));
    for (long i = 0; i < busy; i++) {
        lines[i] = (connection){.descriptor = connect_to(port), .echoed = MESSAGE_SIZE};
        struct epoll_event wish = {.events = EPOLLIN, .data.ptr = &lines[i]};
        checked("epoll_ctl", epoll_ctl(poller, EPOLL_CTL_ADD, lines[i].descriptor, &wish));
    }

    long sent = 0;
    for (; sent < busy && sent < round_trips; sent++)
        send_message(&lines[sent], sent);
    for (long done = 0; done < round_trips;) {
        long count = checked("epoll_wait", epoll_wait(poller, ready, MOST_BUSY, PATIENCE_MS));
        if (count == 0)
            die("the server does not answer");
        for (long i = 0; i < count; i++) {
            if (!receive_echo(ready[i].data.ptr))
                continue;
            done++;
            if (sent < round_trips)
                send_message(ready[i].data.ptr, sent++);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 5)
        die("usage: echo-client PORT BUSY IDLE ROUND_TRIPS");
    long port = number(argv[1], UINT16_MAX);
    long busy = number(argv[2], MOST_BUSY);
    long idle = number(argv[3], UINT16_MAX);
    long round_trips = number(argv[4], busy > 0 ? INT32_MAX : 0);

    struct rlimit descriptors;
    checked("getrlimit", getrlimit(RLIMIT_NOFILE, &descriptors));
    descriptors.rlim_cur = descriptors.rlim_max;
    checked("setrlimit", setrlimit(RLIMIT_NOFILE, &descriptors));

    for (long i = 0; i < idle; i++)
        connect_to(port);
    make_round_trips(port, busy, round_trips);
    return EXIT_SUCCESS;
}

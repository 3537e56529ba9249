/* What the echo servers share. Each serves echo-client until all its connections have closed. */
#ifndef BENCH_ECHO_H
#define BENCH_ECHO_H

#include <stdint.h>
#include <sys/types.h>

enum { ECHO_BUSY = 100, ECHO_IDLE = 900, ECHO_BUFFER = 65536, ECHO_BACKLOG = 4096 };

typedef struct {
    pid_t client;
    int64_t round_trips;
    double start;
} echo_load;

/* Starts the client, and the count of this process's CPU time. */
echo_load echo_load_start(int port, int idle, int64_t round_trips);

/* Checks that the client was satisfied, and returns the CPU time of a round trip. */
double echo_load_finish(const echo_load *load);

/* The peers. */
double echo_on_epoll(int idle, int64_t round_trips);
double echo_on_libuv(int idle, int64_t round_trips);

#endif

/* The floor under any echo server: a bare epoll loop, which has no output buffer. */
#include "echo.h"
#include "workload.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_EVENTS = 1024 };

static void watch(int poller, int descriptor) {
    struct epoll_event wish = {.events = EPOLLIN, .data.fd = descriptor};
    expect("epoll_ctl", epoll_ctl(poller, EPOLL_CTL_ADD, descriptor, &wish), 0);
}

/* Its connections inherit TCP_NODELAY. */
static int listen_on_loopback(int *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    expect("setsockopt", setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)), 0);
    expect("bind", bind(listener, (struct sockaddr *)&address, size), 0);
    expect("listen", listen(listener, ECHO_BACKLOG), 0);
    expect("getsockname", getsockname(listener, (struct sockaddr *)&address, &size), 0);
    *port = ntohs(address.sin_port);
    return listener;
}

/* Returns 1 if the connection has closed, or else 0. */
static int echo_or_close(int connection) {
    static char buffer[ECHO_BUFFER];
    ssize_t size = recv(connection, buffer, sizeof buffer, 0);
    if (size > 0)
        expect("bytes sent", send(connection, buffer, (size_t)size, MSG_NOSIGNAL), size);
    else
        close(connection);
    return size <= 0;
}

double echo_on_epoll(int idle, int64_t round_trips) {
    int port = 0;
    int listener = listen_on_loopback(&port);
    int poller = epoll_create1(EPOLL_CLOEXEC);
    watch(poller, listener);

    echo_load load = echo_load_start(port, idle, round_trips);
    for (int closed = 0; closed < ECHO_BUSY + idle;) {
        struct epoll_event ready[MOST_EVENTS];
        int count = epoll_wait(poller, ready, MOST_EVENTS, -1);
        for (int i = 0; i < count; i++) {
            if (ready[i].data.fd == listener)
                watch(poller, accept(listener, NULL, NULL));
            else
                closed += echo_or_close(ready[i].data.fd);
        }
    }
    return echo_load_finish(&load);
}

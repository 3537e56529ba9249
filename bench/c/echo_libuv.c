/* An echo server on plain libuv streams, with one read buffer and no write requests. */
#include "echo.h"
#include "workload.h"

#include <stdlib.h>
#include <uv.h>

static void lend_buffer(uv_handle_t *connection, size_t suggested, uv_buf_t *buffer) {
    static char bytes[ECHO_BUFFER];
    (void)connection;
    (void)suggested;
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void free_connection(uv_handle_t *connection) {
    free(connection);
}

static void on_read(uv_stream_t *connection, ssize_t size, const uv_buf_t *buffer) {
    if (size < 0) {
        uv_close((uv_handle_t *)connection, free_connection);
    } else if (size > 0) {
        uv_buf_t echo = uv_buf_init(buffer->base, (unsigned)size);
        expect("bytes sent", uv_try_write(connection, &echo, 1), size);
    }
}

static void on_connection(uv_stream_t *listener, int status) {
    expect("the listener's status", status, 0);
    uv_tcp_t *connection = allocate(1, sizeof *connection);
    uv_tcp_init(listener->loop, connection);
    expect("uv_accept", uv_accept(listener, (uv_stream_t *)connection), 0);
    uv_tcp_nodelay(connection, 1);
    uv_read_start((uv_stream_t *)connection, lend_buffer, on_read);
    int *awaited = listener->data;
    if (--*awaited == 0)
        uv_close((uv_handle_t *)listener, NULL);
}

double echo_on_libuv(int idle, int64_t round_trips) {
    int awaited = ECHO_BUSY + idle;
    struct sockaddr_in address;
    int size = sizeof address;
    uv_tcp_t listener = {.data = &awaited};
    uv_tcp_init(uv_default_loop(), &listener);
    uv_ip4_addr("127.0.0.1", 0, &address);
    expect("uv_tcp_bind", uv_tcp_bind(&listener, (struct sockaddr *)&address, 0), 0);
    expect("uv_listen", uv_listen((uv_stream_t *)&listener, ECHO_BACKLOG, on_connection), 0);
    uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &size);

    echo_load load = echo_load_start(ntohs(address.sin_port), idle, round_trips);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    return echo_load_finish(&load);
}

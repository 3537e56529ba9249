#include "abi/entry.h"

#include "runtimes/io/connect.h"
#include "runtimes/io/delivery.h"
#include "runtimes/io/input.h"
#include "runtimes/io/output.h"

static int32_t enter_socket(actium_runtime *rt, actium_socket handle, struct socket **socket) {
    CHECK(ac_enter(rt));
    return ac_socket_find(rt, handle, socket);
}

static int32_t enter_connection(actium_runtime *rt, actium_socket handle, struct socket **socket) {
    CHECK(enter_socket(rt, handle, socket));
    return ac_require(rt, !(*socket)->is_listener, "a listener cannot be read or written");
}

actium_socket actium_listen(actium_runtime *rt, const char *address) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, address != NULL, "the address is NULL"));
    return ac_socket_listen(rt, address);
}

actium_future actium_accept(actium_runtime *rt, actium_socket handle, int64_t timeout) {
    struct socket *listener;
    CHECK(enter_socket(rt, handle, &listener));
    CHECK(ac_require(rt, listener->is_listener, "only a listener can accept"));
    CHECK(ac_check_timeout(rt, &timeout));
    return ac_accept(rt, listener, timeout);
}

actium_future actium_connect(actium_runtime *rt, const char *address, int64_t timeout) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, address != NULL, "the address is NULL"));
    CHECK(ac_check_timeout(rt, &timeout));
    return ac_connect(rt, address, timeout);
}

actium_future actium_read(actium_runtime *rt, actium_socket handle, int64_t most, int64_t timeout) {
    struct socket *socket;
    CHECK(enter_connection(rt, handle, &socket));
    CHECK(ac_require(rt, most > 0, "a read must be for at least 1 byte"));
    CHECK(ac_check_timeout(rt, &timeout));
    return ac_read(rt, socket, most < ACTIUM_MAX_READ ? (size_t)most : ACTIUM_MAX_READ, timeout);
}

int32_t actium_deliver(actium_runtime *rt, actium_socket socket, actium_actor handle) {
    struct actor *actor;
    CHECK(ac_enter(rt));
    CHECK(ac_check_living_actor(rt, handle, &actor));
    return ac_deliver(rt, socket, actor);
}

int32_t actium_own(actium_runtime *rt, actium_socket handle, actium_actor owner) {
    struct socket *socket;
    struct actor *actor = NULL;
    CHECK(enter_socket(rt, handle, &socket));
    if (owner)
        CHECK(ac_check_living_actor(rt, owner, &actor));
    return ac_own(rt, socket, actor);
}

int32_t actium_try_write(actium_runtime *rt, actium_socket handle, const void *data, int64_t size) {
    struct socket *socket;
    CHECK(enter_connection(rt, handle, &socket));
    CHECK(ac_check_message(rt, &(actium_message){.data = data, .size = size}));
    return ac_try_write(rt, socket, data, (size_t)size);
}

actium_future actium_write(actium_runtime *rt, actium_socket handle, const void *data, int64_t size,
                           int64_t timeout) {
    struct socket *socket;
    CHECK(enter_connection(rt, handle, &socket));
    CHECK(ac_check_message(rt, &(actium_message){.data = data, .size = size}));
    CHECK(ac_check_timeout(rt, &timeout));
    return ac_write(rt, socket, data, (size_t)size, timeout);
}

int32_t actium_close_socket(actium_runtime *rt, actium_socket handle) {
    struct socket *socket;
    CHECK(ac_enter_closed(rt));
    int32_t status = ac_socket_find(rt, handle, &socket);
    if (status < 0)
        return status == ACTIUM_SOCKET_CLOSED ? ACTIUM_OK : status;
    ac_stir(rt);
    ac_socket_close(rt, socket);
    return ACTIUM_OK;
}

int32_t actium_address(actium_runtime *rt, actium_socket handle, int32_t peer, char *address) {
    struct socket *socket;
    CHECK(ac_enter_closed(rt));
    CHECK(ac_socket_find(rt, handle, &socket));
    CHECK(ac_require(rt, address != NULL, "there is nowhere to store the address"));
    return ac_socket_address(rt, socket, peer != 0, address);
}

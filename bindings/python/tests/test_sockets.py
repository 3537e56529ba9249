import contextvars
import errno
import os
import signal
import socket
import struct
import threading

import pytest
from marks import on_real_clocks, on_step

import actium
from actium import Accepted, Closed, Data

ANY_PORT = "127.0.0.1:0"


def complete(runtime, coroutine):
    task = runtime.spawn(coroutine)
    runtime.run()
    return task.result()


async def pair(runtime, address=ANY_PORT):
    with runtime.listen(address) as listener:
        return await runtime.all([runtime.connect(listener.address), listener.accept()])


@pytest.mark.parametrize("address", [ANY_PORT, "unix:{}/s"])
def test_bytes_cross_a_connection_and_then_its_end(system, runtime, address, tmp_path_factory):
    async def main():
        near, far = await pair(runtime, address.format(tmp_path_factory.mktemp("u")))
        assert near.peer_address == far.address
        with near:
            await near.write(bytearray(b"a\0b"))
            assert near.try_write(memoryview(b"cxd")[::2])
        received = [await far.read(1)]
        while received[-1]:
            received.append(await far.read())
        far.close()
        return received[0], b"".join(received)

    assert complete(runtime, main()) == (b"a", b"a\0bcd")


def test_a_socket_delivers_mail_to_its_owner(system, runtime):
    got, listener = [], runtime.listen(ANY_PORT)

    def serve(ctx, message):
        got.append(message)
        match message:
            case Accepted(_, connection):
                connection.deliver_to(ctx.self)
                assert ctx.runtime is runtime
            case Data(connection, data):
                connection.try_write(data.upper())
            case Closed(actium.Socket()):
                listener.close()

    async def client():
        with await runtime.connect(listener.address) as connection:
            await connection.write(b"hello")
            return await connection.read()

    listener.deliver_to(system.spawn(serve))
    assert complete(runtime, client()) == b"HELLO"
    served = got[0].socket
    assert got == [
        Accepted(listener, served),
        Data(served, b"hello"),
        Closed(served, None),
        Closed(listener, None),
    ]
    assert isinstance(got[-1].socket, actium.Listener)


def test_a_socket_closes_with_the_actor_that_was_given_it(system, runtime):
    async def main():
        near, far = await pair(runtime)
        owner = system.spawn(print)
        near.give_to(owner)
        system.stop(owner)
        with pytest.raises(actium.SocketClosed):
            near.try_write(b"late")
        with far:
            return await far.read()

    assert complete(runtime, main()) == b""


def test_a_slow_peer_holds_writes_back(system, runtime):
    async def main():
        near, far = await pair(runtime)
        with near, far:
            while near.try_write(bytes(65536)):
                pass
            with pytest.raises(TimeoutError):
                await near.write(bytes(2**23), timeout=0.01)
            with pytest.raises(actium.Timeout):
                await near.read(timeout=0.001)

    complete(runtime, main())


def test_the_systems_errors_are_pythons_own(system, runtime, tmp_path):
    async def main():
        with runtime.listen(ANY_PORT) as listener:
            address = listener.address
            with pytest.raises(OSError, match=address) as caught:
                runtime.listen(address)
            assert caught.value.errno == errno.EADDRINUSE
        with pytest.raises(ConnectionRefusedError):
            await runtime.all([runtime.connect(address)])
        with pytest.raises(FileNotFoundError, match="missing"):
            await runtime.read_file(tmp_path / "missing")

    complete(runtime, main())


@on_real_clocks
def test_a_reset_is_the_error_of_closed(system, runtime):
    got = []
    with runtime.listen(ANY_PORT) as listener, socket.socket() as client:
        client.connect(("127.0.0.1", int(listener.address.split(":")[1])))
        accepted = listener.accept()
        runtime.run()
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    accepted.result().deliver_to(system.spawn(lambda ctx, message: got.append(message)))
    runtime.run()
    assert isinstance(got[0].error, ConnectionResetError)


def test_files_are_written_and_read(system, runtime, tmp_path):
    async def main(path):
        await runtime.write_file(path, b"one")
        await runtime.write_file(str(path), b"two", append=True)
        return [await runtime.read_file(path, *span) for span in [(), (2, 3), (9,)]]

    assert complete(runtime, main(tmp_path / "é")) == [b"onetwo", b"etw", b""]


def test_a_name_is_looked_up(system, runtime):
    addresses = runtime.lookup("localhost")
    runtime.run()
    assert "127.0.0.1" in addresses.result()


@on_real_clocks
@pytest.mark.parametrize("number", [signal.SIGUSR1, signal.SIGINT])
def test_a_signal_settles_its_future_in_every_run(system, runtime, number):
    for _ in range(2):
        caught = runtime.signal(number)
        runtime.defer(lambda: os.kill(os.getpid(), number))
        runtime.run()
        assert caught.done()


@on_real_clocks
def test_blocking_work_runs_beside_the_runtime(system, runtime):
    tenant, barrier = contextvars.ContextVar("tenant"), threading.Barrier(3, timeout=10)

    def work(word, *, times):
        barrier.wait()
        return tenant.get() + word * times

    async def main():
        tenant.set("t")
        with pytest.raises(ZeroDivisionError):
            await runtime.run_blocking(divmod, 1, 0)
        return await runtime.all(runtime.run_blocking(work, word, times=2) for word in "abc")

    assert complete(runtime, main()) == ["taa", "tbb", "tcc"]


@on_step
def test_blocking_work_on_step_is_done_inside_the_call(system, runtime):
    assert runtime.run_blocking(threading.get_ident).result() == threading.get_ident()


@on_step
@pytest.mark.parametrize(
    ("kind", "words", "call"),
    [
        (TypeError, "address", lambda runtime: runtime.listen(("127.0.0.1", 0))),
        (ValueError, "NUL", lambda runtime: runtime.listen("127.0.0.1:0\0x")),
        (ValueError, "address", lambda runtime: runtime.listen("nonsense")),
        (TypeError, "data", lambda runtime: runtime.write_file("unwritten", 5)),
        (ValueError, "offset", lambda runtime: runtime.read_file("unread", -1)),
        (ValueError, "signal", lambda runtime: runtime.signal(2**32 + 2)),
        (TypeError, "function", lambda runtime: runtime.run_blocking(None)),
    ],
)
def test_a_bad_argument_is_named(system, runtime, kind, words, call):
    with pytest.raises(kind, match=words):
        call(runtime)

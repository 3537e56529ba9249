"""The chats that speak lines, each as a real server with real clients."""

import os
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SERVERS = {
    "c": [Path(os.environ.get("ACTIUM_BUILD", ROOT / "build"), "examples/chat-example")],
    "rust": [ROOT / "bindings/rust/run-example", "chat"],
    "php": [ROOT / "bindings/php/run-example", "chat"],
}
PATIENCE = 20
LONGEST_LINE = 4096


class Client:
    def __init__(self, address):
        self.socket = socket.create_connection(address, timeout=PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.socket.makefile("r", encoding="utf-8", newline="\n")
        self.greeting = self.hear()

    def say(self, *lines):
        self.socket.sendall("".join(f"{line}\n" for line in lines).encode())

    def hear(self):
        return self.lines.readline().removesuffix("\n")

    def exchange(self, line):
        self.say(line)
        return self.hear()

    def read_until_closed(self):
        size = 0
        with suppress(ConnectionResetError):
            while data := self.socket.recv(1 << 20):
                size += len(data)
        return size

    def close(self):
        self.lines.close()
        self.socket.close()


@pytest.fixture(params=SERVERS, ids=lambda language: f"in_{language}")
def server(request):
    with subprocess.Popen(SERVERS[request.param], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
            process.terminate()
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()


@pytest.fixture
def connect(server):
    announcement = server.stdout.readline()
    assert announcement.startswith("listening on 127.0.0.1:")
    address = ("127.0.0.1", int(announcement.rpartition(":")[2]))
    with ExitStack() as clients:

        def connect():
            client = Client(address)
            clients.callback(client.close)
            return client

        yield connect


def test_a_line_reaches_its_room_and_no_other(connect):
    one, two = connect(), connect()
    assert one.greeting == "* you are guest1 in lobby"
    assert two.greeting == "* you are guest2 in lobby"
    assert one.exchange("/name zoë") == "* you are zoë in lobby"
    assert one.exchange("hello") == two.hear() == "zoë: hello"
    assert one.exchange("/join attic") == "* you are zoë in attic"
    assert one.exchange("alone") == "zoë: alone"
    assert two.exchange("still here") == "guest2: still here"
    assert two.exchange("/join attic") == "* you are guest2 in attic"
    assert two.exchange("found you") == one.hear() == "guest2: found you"


def test_joining_the_same_room_again_hears_each_line_once(connect):
    client = connect()
    assert client.exchange("/join lobby") == "* you are guest1 in lobby"
    assert client.exchange("one") == "guest1: one"
    assert client.exchange("two") == "guest1: two"


def test_a_line_may_arrive_in_pieces(connect):
    client = connect()
    for byte in "né\n".encode():
        client.socket.sendall(bytes([byte]))
        time.sleep(0.01)
    assert client.hear() == "guest1: né"


def test_a_line_that_is_too_long_closes_only_its_sender(connect):
    rude, polite = connect(), connect()
    rude.say("x" * (LONGEST_LINE + 1))
    assert rude.read_until_closed() == 0
    assert polite.exchange("y" * LONGEST_LINE) == "guest2: " + "y" * LONGEST_LINE


@pytest.mark.parametrize("junk", [b"\xff\xfe\0\n", b"/join a/b\n/join $\n/join \n/name \n\n"])
def test_junk_harms_nobody_else(connect, junk):
    rude, polite = connect(), connect()
    assert polite.exchange("/join attic") == "* you are guest2 in attic"
    rude.socket.sendall(junk)
    rude.socket.shutdown(socket.SHUT_WR)
    rude.read_until_closed()
    assert polite.exchange("hello") == "guest2: hello"
    assert connect().exchange("hello") == "guest3: hello"


def test_a_flood_loses_no_line_and_leaves_room_for_others(connect):
    flooder, other = connect(), connect()
    flood = [str(number) for number in range(20_000)]
    with ThreadPoolExecutor() as threads:
        heard = [
            threads.submit(lambda client: [client.hear() for _ in range(len(flood) + 1)], client)
            for client in (flooder, other)
        ]
        flooder.say(*flood)
        other.say("hello")
    for lines in (future.result() for future in heard):
        lines.remove("guest2: hello")
        assert lines == [f"guest1: {line}" for line in flood]


def test_a_client_that_stops_reading_is_closed_and_harms_nobody_else(connect):
    deaf, talker, listener = connect(), connect(), connect()
    # Four times what Linux and Actium buffer for one connection between them, by default.
    line, count = "x" * 4000, 5000
    for _ in range(count):
        assert talker.exchange(line) == listener.hear() == f"guest2: {line}"
    assert deaf.read_until_closed() < len(line) * count


def test_sigterm_closes_the_clients_that_are_connected(server, connect):
    client = connect()
    server.terminate()
    assert client.read_until_closed() == 0
    assert server.wait(PATIENCE) == 0

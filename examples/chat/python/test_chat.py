"""The chat's logic, on the step runtime's network: no port, no thread and no sleep."""

import chat
import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from actium import ActorSystem, StepRuntime

ADDRESS = "127.0.0.1:8000"


class Guest:
    def __init__(self, runtime):
        self.runtime = runtime
        connecting = runtime.connect(ADDRESS)
        runtime.drain()
        self.socket = connecting.result()
        self.protocol = ClientProtocol(parse_uri(f"ws://{ADDRESS}/"))
        self.protocol.send_request(self.protocol.connect())
        self.flush()
        self.closed = False
        [self.greeting] = self.hear()

    def flush(self):
        assert self.socket.try_write(b"".join(self.protocol.data_to_send()))
        self.runtime.drain()

    def say(self, *lines):
        for line in lines:
            self.protocol.send_text(line.encode())
        self.flush()

    def hear(self):
        while not self.closed:
            reading = self.socket.read()
            self.runtime.drain()
            if reading.cancel():
                break
            self.closed = not reading.result()
            self.protocol.receive_data(reading.result())
        frames = [event for event in self.protocol.events_received() if isinstance(event, Frame)]
        return [frame.data.decode() for frame in frames if frame.opcode is Opcode.TEXT]


@pytest.fixture
def guests():
    runtime = StepRuntime(default_mailbox_capacity=1000)
    with ActorSystem("chat", runtime) as system:
        chat.start(system, ADDRESS)
        yield [Guest(runtime) for _ in range(3)]
        assert (system.failures.count, system.dead_letters.count) == (0, 0)


def test_a_line_goes_to_everyone_in_its_room(guests):
    ann, bob, cy = guests
    assert bob.greeting == "* you are guest2 in lobby"
    cy.say("/join attic", "alone")
    ann.say("/name ann", "hello")
    assert ann.hear() == ["* you are ann in lobby", "ann: hello"]
    assert bob.hear() == ["ann: hello"]
    assert cy.hear() == ["* you are guest3 in attic", "guest3: alone"]


def test_a_room_that_has_emptied_can_be_joined_again(guests):
    guests[0].say("/join attic", "/join attic", "back")
    assert guests[0].hear()[-1] == "guest1: back"


def test_a_line_that_is_too_long_closes_only_its_client(guests):
    ann, bob, _ = guests
    ann.say("x" * 4097)
    bob.say("y" * 4096)
    assert (ann.hear(), ann.closed) == ([], True)
    assert bob.hear() == ["guest2: " + "y" * 4096]


def test_a_flood_arrives_whole_and_in_order(guests):
    ann, bob, _ = guests
    ann.say(*map(str, range(5000)))
    assert bob.hear() == [f"guest1: {number}" for number in range(5000)]


def test_a_client_that_stops_reading_is_closed_and_harms_nobody(guests):
    ann, bob, deaf = guests
    for _ in range(300):
        ann.say("x" * 4000)
        assert len(ann.hear()) == len(bob.hear()) == 1
    assert len(deaf.hear()) < 300
    assert deaf.closed

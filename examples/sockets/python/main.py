"""Three tasks wait on a socket each, on one thread, while a fourth writes."""

import socket

from actium import FiberRuntime

runtime = FiberRuntime()


async def read(number: int, connection: socket.socket) -> None:
    with connection:
        await runtime.readable(connection)
        print(f"reader {number} got: {connection.recv(100).decode()}")


async def write(connections: dict[int, socket.socket]) -> None:
    for number, word in ((3, b"gamma"), (1, b"alpha"), (2, b"beta")):
        await runtime.sleep(0.02)
        with connections[number] as connection:
            await runtime.writable(connection)
            connection.sendall(word)


writing_ends = {}
for number in (1, 2, 3):
    reading_end, writing_ends[number] = socket.socketpair()
    runtime.spawn(read(number, reading_end))
runtime.spawn(write(writing_ends))
runtime.run()

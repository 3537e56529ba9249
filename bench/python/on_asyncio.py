"""The workloads on asyncio or uvloop. An actor is a task that reads a queue."""

import asyncio
import sys
import time
from asyncio import Queue, create_task
from collections.abc import Awaitable, Callable

import load
from workload import (
    BURST,
    EACH_ROUND,
    RING,
    SENDERS,
    TIMEOUT,
    WAVE,
    WIDTH,
    Meter,
    count_total,
    delays,
    fanin_total,
    resident_bytes,
    skynet_nodes,
    sum_below,
)

default_loop = asyncio.new_event_loop


def run(
    new_loop: Callable[[], asyncio.AbstractEventLoop],
    workload: Callable[[int], Awaitable[float]],
    size: int,
) -> float:
    loop = new_loop()
    figure = loop.run_until_complete(workload(size))
    for task in asyncio.all_tasks(loop):
        task.cancel()
    loop.run_until_complete(asyncio.sleep(0))
    loop.close()
    return figure


async def pingpong(size: int) -> float:
    return await ring(size, members=2)


async def ring(size: int, members: int = RING) -> float:
    finisher: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    async def member(index: int, inbox: Queue[int], following: Queue[int]) -> None:
        while left := await inbox.get():
            following.put_nowait(left - 1)
        finisher.set_result(index)

    queues: list[Queue[int]] = [Queue() for _ in range(members)]
    tasks = [create_task(member(i, queues[i], queues[(i + 1) % members])) for i in range(members)]
    await asyncio.sleep(0)
    meter = Meter()
    queues[0].put_nowait(size - 1)
    return meter.each(size, got=await finisher, expected=(size - 1) % len(tasks))


async def _add_up(size: int, senders: int, each_round: int) -> tuple[Meter, int]:
    numbers: Queue[int] = Queue()

    async def send(inbox: Queue[None]) -> None:
        while True:
            await inbox.get()
            for number in range(each_round):
                numbers.put_nowait(number)

    inboxes: list[Queue[None]] = [Queue() for _ in range(senders)]
    tasks = [create_task(send(inbox)) for inbox in inboxes]
    await asyncio.sleep(0)
    meter, total = Meter(), 0
    for _ in range(size // BURST):
        for inbox in inboxes:
            inbox.put_nowait(None)
        for _ in range(BURST):
            total += await numbers.get()
    for task in tasks:
        task.cancel()
    return meter, total


async def count(size: int) -> float:
    meter, total = await _add_up(size, 1, BURST)
    return meter.each(size, got=total, expected=count_total(size))


async def fanin(size: int) -> float:
    meter, total = await _add_up(size, SENDERS, EACH_ROUND)
    return meter.each(size, got=total, expected=fanin_total(size))


async def ask(size: int) -> float:
    loop = asyncio.get_running_loop()
    requests: Queue[tuple[int, asyncio.Future[int]]] = Queue()

    async def answer() -> None:
        while True:
            number, reply = await requests.get()
            reply.set_result(number)

    echo = create_task(answer())
    meter, total = Meter(), 0
    for number in range(size):
        reply = loop.create_future()
        requests.put_nowait((number, reply))
        if sys.version_info >= (3, 11):
            async with asyncio.timeout(TIMEOUT):
                total += await reply
        else:
            total += await asyncio.wait_for(reply, TIMEOUT)
    echo.cancel()
    return meter.each(size, got=total, expected=sum_below(size))


async def _node(parent: Queue[int], first: int, leaves: int) -> None:
    if leaves == 1:
        parent.put_nowait(first)
        return
    inbox: Queue[int] = Queue()
    share, total = leaves // WIDTH, 0
    children = [create_task(_node(inbox, first + index * share, share)) for index in range(WIDTH)]
    for _ in children:
        total += await inbox.get()
    parent.put_nowait(total)


async def skynet(size: int) -> float:
    sums: Queue[int] = Queue()
    meter = Meter()
    await _node(sums, 0, size)
    return meter.each(skynet_nodes(size), got=await sums.get(), expected=sum_below(size))


async def spawn(size: int) -> float:
    handled = 0

    async def once(inbox: Queue[int]) -> None:
        nonlocal handled
        message = await inbox.get()
        handled += message

    meter = Meter()
    for _ in range(size // WAVE):
        tasks = []
        for _ in range(WAVE):
            inbox: Queue[int] = Queue()
            tasks.append(create_task(once(inbox)))
            inbox.put_nowait(1)
        for task in tasks:
            await task
    return meter.each(size, got=handled, expected=size)


async def memory(size: int) -> float:
    async def idle(inbox: Queue[object]) -> None:
        await inbox.get()

    meter = Meter(resident_bytes)
    inboxes: list[Queue[object]] = [Queue() for _ in range(size)]
    tasks = [create_task(idle(inbox)) for inbox in inboxes]
    await asyncio.sleep(0)
    return meter.each(size, got=sum(not task.done() for task in tasks), expected=size)


async def timers(size: int) -> float:
    loop, times, fired = asyncio.get_running_loop(), delays(size), 0
    done, expected = asyncio.Event(), size // 10

    def fire() -> None:
        nonlocal fired
        fired += 1
        if fired == expected:
            done.set()

    meter = Meter(time.process_time_ns)
    scheduled = [loop.call_later(delay, fire) for delay in times]
    for index, timer in enumerate(scheduled):
        if index % 10:
            timer.cancel()
    await done.wait()
    return meter.each(size, got=fired, expected=expected)


ask_asyncio = ask


async def echo(size: int, idle: int = 0) -> float:
    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
        writer.close()

    server = await asyncio.start_server(serve, "127.0.0.1", 0, backlog=load.BUSY + idle)
    figure = await asyncio.to_thread(load.measure, server.sockets[0].getsockname()[1], idle, size)
    server.close()
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
    return figure


async def echo_idle(size: int) -> float:
    return await echo(size, load.IDLE)

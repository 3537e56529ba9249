"""Backpressure: a fast producer waits for room in the mailbox of a slow consumer."""

from actium import ActorRef, ActorSystem, Context, FiberRuntime, Mailbox

ITEMS = list(range(10))

runtime = FiberRuntime()
consumed: list[int] = []
waiting: list[int] = []


async def consume(ctx: Context, item: int) -> None:
    await runtime.sleep(0.01)
    consumed.append(item)
    # This is the only mailbox, so all pending mail is in it.
    waiting.append(runtime.pending_message_count())


async def produce(consumer: ActorRef) -> None:
    for item in ITEMS:
        # A tell would fail on a full mailbox. A send waits for room.
        await consumer.send(item)


with ActorSystem("backpressure", runtime) as system:
    runtime.spawn(produce(system.spawn(consume, mailbox=Mailbox(capacity=2))))
    runtime.run()
    print(f"consumed {len(consumed)} items {'in' if consumed == ITEMS else 'out of'} order")
    print(f"at most {max(waiting)} waited in the mailbox")
    print(f"{system.dead_letters.count} dead letters")

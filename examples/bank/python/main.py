"""Request and reply: a task asks an account, and waits for each answer."""

from dataclasses import dataclass

from actium import Actor, ActorRef, ActorSystem, Context, FiberRuntime


@dataclass
class Deposit:
    amount: int


@dataclass
class Withdraw:
    amount: int


class GetBalance:
    pass


class Account(Actor):
    """Replies with the balance, or with None when it refuses."""

    def __init__(self) -> None:
        self.balance = 0

    def receive(self, ctx: Context, message: Deposit | Withdraw | GetBalance) -> None:
        match message:
            case Deposit(amount):
                self.balance += amount
            case Withdraw(amount) if amount > self.balance:
                ctx.reply(None)
                return
            case Withdraw(amount):
                self.balance -= amount
        ctx.reply(self.balance)


async def customer(account: ActorRef) -> None:
    requests: list[Deposit | Withdraw] = [Deposit(100), Withdraw(30), Withdraw(500)]
    for request in requests:
        balance = await account.ask(request)
        outcome = "refused" if balance is None else f"balance {balance}"
        print(f"{type(request).__name__.lower()} {request.amount}: {outcome}")
    print(f"final balance {await account.ask(GetBalance())}")


runtime = FiberRuntime()
with ActorSystem("bank", runtime) as system:
    runtime.spawn(customer(system.spawn(Account, name="savings")))
    runtime.run()

//! Request and reply: a task asks an account, and waits for each answer.

use actium::{Actor, ActorRef, ActorSystem, Context, FiberRuntime, Outcome, Request};

enum Order {
    Deposit(u64),
    Withdraw(u64),
    Balance,
}

impl Request for Order {
    /// The new balance, or `None` if the order is refused.
    type Reply = Option<u64>;
}

#[derive(Default)]
struct Account {
    balance: u64,
}

impl Actor for Account {
    type Message = Order;

    fn receive(&mut self, ctx: &Context<Order>, order: Order) -> Outcome {
        let balance = match order {
            Order::Deposit(amount) => self.balance.checked_add(amount),
            Order::Withdraw(amount) => self.balance.checked_sub(amount),
            Order::Balance => Some(self.balance),
        };
        self.balance = balance.unwrap_or(self.balance);
        Ok(ctx.reply(balance)?)
    }
}

async fn customer(account: ActorRef<Order>) -> Outcome {
    let orders = [
        ("deposit 100:", Order::Deposit(100)),
        ("withdraw 30:", Order::Withdraw(30)),
        ("withdraw 500:", Order::Withdraw(500)),
        ("final", Order::Balance),
    ];
    for (title, order) in orders {
        match account.ask(order)?.await? {
            Some(balance) => println!("{title} balance {balance}"),
            None => println!("{title} refused"),
        }
    }
    Ok(())
}

fn main() -> Outcome {
    let runtime = FiberRuntime::new()?;
    let system = ActorSystem::new("bank", &runtime)?;
    let account = system.spawn_with(Account::default, "account")?;
    runtime.spawn(customer(account))?;
    Ok(runtime.run()?)
}

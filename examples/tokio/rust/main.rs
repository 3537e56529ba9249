//! Actors inside a tokio program. Tokio's tasks, on other threads, ask an actor for tickets, and
//! the actor's handler awaits tokio's I/O to record each one in a ledger.

use std::net::SocketAddr;

use actium::{ActorRef, ActorSystem, AsyncActor, Context, FiberRuntime, Outcome, Request};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

struct TakeTicket;

impl Request for TakeTicket {
    type Reply = u32;
}

/// It takes no other mail while it waits, so no two customers get the same number.
struct Dispenser {
    ledger: SocketAddr,
    last: u32,
}

impl AsyncActor for Dispenser {
    type Message = TakeTicket;

    async fn receive(&mut self, ctx: &Context<TakeTicket>, _: TakeTicket) -> Outcome {
        let mut ledger = TcpStream::connect(self.ledger).await?;
        ledger.write_u32(self.last + 1).await?;
        self.last = ledger.read_u32().await?;
        Ok(ctx.reply(self.last)?)
    }
}

/// Starts a plain tokio server that confirms each number.
async fn start_ledger() -> Outcome<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let number = stream.read_u32().await?;
            stream.write_u32(number).await?;
        }
        Outcome::Ok(())
    });
    Ok(address)
}

async fn customers(dispenser: ActorRef<TakeTicket>) -> Outcome<Vec<u32>> {
    let customer = |()| tokio::spawn(async move { Outcome::Ok(dispenser.ask(TakeTicket)?.await?) });
    let mut tickets = Vec::new();
    for customer in [(); 5].map(customer) {
        tickets.push(customer.await??);
    }
    tickets.sort_unstable();
    Ok(tickets)
}

async fn sell_tickets(runtime: &actium::Runtime) -> Outcome<Vec<u32>> {
    let system = ActorSystem::new("tickets", runtime)?;
    let ledger = start_ledger().await?;
    let dispenser = system.spawn(move || Dispenser { ledger, last: 0 })?;
    let tickets = tokio::select! {
        served = runtime.serve_async() => served.map(|()| Vec::new())?,
        tickets = customers(dispenser) => tickets?,
    };
    system.close_async().await?;
    Ok(tickets)
}

#[tokio::main]
async fn main() -> Outcome {
    let runtime = FiberRuntime::new()?;
    println!("tickets {:?}", sell_tickets(&runtime).await?);
    Ok(())
}

#[tokio::test]
async fn each_customer_gets_a_ticket_of_its_own() -> Outcome {
    let runtime = actium::StepRuntime::new()?;
    assert_eq!(sell_tickets(&runtime).await?, [1, 2, 3, 4, 5]);
    Ok(())
}

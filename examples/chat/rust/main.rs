//! A chat with rooms, in lines over TCP. Its argument is the address to listen on.

mod chat;
#[cfg(test)]
mod test;

use actium::{ActorSystem, Outcome, ReactorRuntime};

fn main() -> Outcome {
    let address = std::env::args().nth(1).unwrap_or("127.0.0.1:0".into());
    let runtime = ReactorRuntime::new()?;
    let system = ActorSystem::new("chat", &runtime)?;
    let address = chat::start(&system, &address)?;
    // As a turn, this comes when `serve` is already handling SIGTERM.
    runtime.defer(move || {
        println!("listening on {address}");
        Ok(())
    })?;
    Ok(runtime.serve()?)
}
